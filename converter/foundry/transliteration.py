"""How Foundry spells other scripts and signs in an anchor. It has a fixed list, so `é` becomes `e` but `ō` stays."""

import unicodedata

# Each of these is spelled as the letter without its marks.
_MARKED = (
    "àáâãäåçèéêëìíîïñòóôõöùúûüýÿāăąćčďēėęěğģĩīįķļľńņňőŕřśşšţťũūůűųŵŷźżžơưșțẁẃẅ"
    "ạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ"
    "άέήίόύώϊϋΐΰİ"
)
_LETTERS = (
    "ß:ss ẞ:ss æ:ae œ:oe ø:o ð:d đ:dj þ:th ł:l ı:i ƒ:f ǈ:lj ǉ:lj ǋ:nj ǌ:nj "
    "α:a β:b γ:g δ:d ε:e ζ:z η:h θ:8 ι:i κ:k λ:l μ:m ν:n ξ:3 ο:o π:p ρ:r σ:s ς:s τ:t υ:y φ:f χ:x ψ:ps ω:w "
    "а:a б:b в:v г:g д:d е:e ё:yo ж:zh з:z и:i й:j к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:c ч:ch ш:sh "
    "щ:sh ъ:u ы:y ь: э:e ю:yu я:ya є:ye і:i ї:yi ґ:g ђ:dj ј:j љ:lj њ:nj ћ:c џ:dz ѝ:u "
    "ғ:gh қ:kh ң:ng ү:ue ұ:u һ:h ә:ae ө:oe "
    "ა:a ბ:b გ:g დ:d ე:e ვ:v ზ:z თ:t ი:i კ:k ლ:l მ:m ნ:n ო:o პ:p ჟ:zh რ:r ს:s ტ:t უ:u ფ:f ქ:k ღ:gh ყ:q შ:sh ჩ:ch "
    "ც:ts ძ:dz წ:ts ჭ:ch ხ:kh ჯ:j ჰ:h"
)
_SIGNS = (
    "&:and %:percent <:less >:greater |:or ª:a º:o ˚:o ‘:' ’:' “:\" ”:\" †:+ •:* …:... ©:(c) ®:(r) ℠:sm ™:tm "
    "∂:d ∆:delta ∑:sum ∞:infinity ♥:love "
    "$:dollar ¢:cent £:pound ¤:currency ¥:yen ฿:baht ₠:ecu ₢:cruzeiro ₣:french-franc ₤:lira ₥:mill ₦:naira ₧:peseta "
    "₨:rupee ₩:won ₪:new-shequel ₫:dong €:euro ₭:kip ₮:tugrik ₯:drachma ₰:penny ₱:peso ₲:guarani ₳:austral ₴:hryvnia "
    "₵:cedi ₸:kazakhstani-tenge ₹:indian-rupee ₽:russian-ruble ₿:bitcoin 元:yuan 円:yen ﷼:rial"
)
_LAST_LATIN = "\u024f"


def _table() -> dict[int, str]:
    spellings = {pair[0]: pair[2:] for pair in f"{_LETTERS} {_SIGNS}".split()}
    for letter in _MARKED:
        base = unicodedata.normalize("NFD", letter)[0]
        spellings[letter] = spellings.get(base, base)
    capitals = {small.upper(): spelling for small, spelling in spellings.items() if len(small.upper()) == 1}
    return {ord(character): spelling for character, spelling in (capitals | spellings).items()}


_TABLE = _table()


def transliterate(text: str) -> str:
    """Spells out the characters on Foundry's list, without regard to their case, and keeps all others."""
    return text.translate(_TABLE)


def without_marks(text: str) -> str:
    """Takes the accents and other marks off all Latin letters, also those that are not on Foundry's list."""
    return "".join(unicodedata.normalize("NFD", each)[0] if each <= _LAST_LATIN else each for each in text)
