"""How some languages write numbers in words. Another language is one more entry."""

from typing import NamedTuple


class Language(NamedTuple):
    """Spaces part the values of a list, and `|` the spellings of one value."""

    common: str
    """Frequent words that tell it from the others."""
    units: str = ""
    """From zero up."""
    tens: str = ""
    """From twenty up."""
    scales: str = ""
    """A hundred, a thousand and a million."""
    joiner: str = ""
    """The word inside "twenty and one"."""
    endings: str = ""
    """A pattern for what makes an ordinal or the like of a number word."""
    hints: str = ""
    """`values=pattern` for each word that may stand for a number, and as often does not."""
    compounds: bool = False
    """Whether a long number is written as one word."""


HALF, THIRD, QUARTER = "0.5,2,50", "3,0.333", "4,0.25,25"

LANGUAGES = {
    "en": Language(
        common="the and you your with that this from their of to when which can are is",
        units="zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen",
        tens="twenty thirty forty fifty sixty seventy eighty ninety",
        scales="hundred thousand million",
        joiner="and",
        endings="th|ths|s|es|fold",
        hints=rf"1=an?|once|single|first|per|each|every 2,200=twice|doubl\w+|both|pairs?|couple|second|dual|twin"
        r"|either "
        rf"{HALF}=half|halve[sd]?|halving|halfway {THIRD}=thirds?|thrice|tripl\w+|trio|trebl\w+ "
        rf"{QUARTER}=quarter\w*|quadrupl\w+ 5=fifths?|quintupl\w+ 8=eighths? 9=ninths? 10=decades? "
        r"12=twelfth|dozens?|noon|midnight 14,15=fortnight 20=twentieth 100=century|centuries|percentile "
        r"1000=millenni\w+ 24=daily",
    ),
    "fr": Language(
        common="le les des du et est vous votre une pour dans qui sur avec au aux par pas cette",
        units="zéro un|une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
        tens="vingt|vingts trente quarante cinquante soixante septante huitante|octante nonante",
        scales="cent|cents mille|millier|milliers million|millions",
        joiner="et",
        endings="i?èmes?|aines?",
        hints=rf"1=premi\w+|seule?|unique|chaque|par 2,200=doubl\w+|paires?|seconde?s?|couple|duo|jume\w+ "
        rf"{HALF}=moitiés?|demie?s?|mi {THIRD}=tiers|tripl\w+|trio {QUARTER}=quarts?|quatrièmes?|quadrupl\w+ "
        r"5=cinquièmes?|quintupl\w+ 9=neuvièmes? 10=dizaines?|décennies?|décupl\w+ 11=onzième "
        r"12=douz(?:aine|ième)s?|midi|minuit 13=treizième 14=quatorzième 15,14=quinz(?:aine|ième)s? 16=seizième "
        r"30=trent(?:aine|ième) 40=quarantaine 50=cinquantaine 60=soixantaine 100=siècles? 1000=millénaires? "
        r"24=quotidien\w*",
    ),
    "de": Language(
        common="der die das und ist mit von den dem nicht eine einen wenn für auf du wird",
        units="null eins|ein zwei|zwo drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn "
        "sechzehn siebzehn achtzehn neunzehn",
        tens="zwanzig dreißig|dreissig vierzig fünfzig sechzig siebzig achtzig neunzig",
        scales="hundert tausend million|millionen",
        joiner="und",
        endings=r"\w+",
        hints=rf"1=erste\w?|pro|jede\w? 2,200=\w*doppel\w*|beid\w+|paar {HALF}=halb\w*|hälfte "
        rf"{THIRD}=dritt\w+|verdreifach\w+ {QUARTER}=viertel\w*|vervierfach\w+ 1.5=anderthalb|eineinhalb 7=siebte\w? "
        r"10=jahrzehnt\w* 12=dutzend\w*|mittag|mitternacht 100=jahrhundert\w* 1000=jahrtausend\w*",
        compounds=True,
    ),
    "es": Language(
        common="el los las del y es una con por para que tu tus puedes al su",
        units="cero uno|un|una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
        "dieciséis diecisiete dieciocho diecinueve",
        tens="veinte|veinti treinta cuarenta cincuenta sesenta setenta ochenta noventa",
        scales="cien|ciento|cientos|cientas mil|miles millón|millones",
        joiner="y",
        hints=rf"1=primer\w*|cada 2,200=dobl\w+|duplic\w+|amb[oa]s|par|segund[oa] {HALF}=mitad|medi[oa] "
        rf"{THIRD}=terc\w+|tripl\w+ {QUARTER}=cuart[oa]s?|cuádrupl\w+ 5=quint[oa] 6=sext[oa] 7=séptim[oa] "
        r"8=octav[oa] 9=noven[oa] 10=décim[oa]|de[cn]enas?|décadas? 12=docenas? 22=veintidós 23=veintitrés "
        r"26=veintiséis 100=siglos? 500=quinient[oa]s 700=setecient[oa]s 900=novecient[oa]s",
        compounds=True,
    ),
    "it": Language(
        common="il gli della di che è una con per non puoi tuo dei alla nel",
        units="zero uno|un|una due tre|tré quattro cinque sei sette otto nove dieci undici dodici tredici quattordici "
        "quindici sedici diciassette diciotto diciannove",
        tens="venti|vent trenta|trent quaranta|quarant cinquanta|cinquant sessanta settanta ottanta novanta",
        scales="cento mille|mila milione|milioni",
        hints=rf"1=prim[oa]|ogni 2,200=\w*doppi\w*|entramb[ie]|paio|second[oa] {HALF}=metà|mezz[oa]|dimezz\w+ "
        rf"{THIRD}=terz[oai]|tripl\w+ {QUARTER}=quart[oai]|quadrupl\w+ 5=quint[oa] 6=sest[oa] 7=settim[oa] "
        r"8=ottav[oa] 9=non[oa] 10=decim[oa]|decin[ae] 12=dozzin[ae] 100=secol[oi]|centinai[oa]",
        compounds=True,
    ),
    "pt": Language(
        common="os do da dos não é uma com você seu sua em ao pode",
        units="zero um|uma dois|duas três quatro cinco seis sete oito nove dez onze doze treze catorze|quatorze quinze "
        "dezesseis|dezasseis dezessete|dezassete dezoito dezenove|dezanove",
        tens="vinte trinta quarenta cinquenta sessenta setenta oitenta noventa",
        scales="cem|cento mil|milhares milhão|milhões",
        joiner="e",
        hints=rf"1=primeir[oa]|cada 2,200=dobr\w+|dupl\w+|amb[oa]s|par|segund[oa] {HALF}=metade|mei[oa] "
        rf"{THIRD}=terceir[oa]|terços?|tripl\w+ {QUARTER}=quart[oa]s? 5=quint[oa] 6=sext[oa] 7=sétim[oa] 8=oitav[oa] "
        r"9=non[oa] 10=décim[oa]|dezenas?|décadas? 12=dúzias? 100=séculos? 200=duzent[oa]s 300=trezent[oa]s "
        r"500=quinhent[oa]s",
    ),
}
"""By code. Chinese and Japanese need no entry: their numerals are read in any text."""
