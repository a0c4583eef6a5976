"""What is known of some languages. text2num reads their number words, and these are the words that it leaves."""

from typing import NamedTuple


class Language(NamedTuple):
    common: str
    """Frequent words that tell it from the others."""
    endings: str = ""
    """A pattern for what may follow a number word, as in "sixfold"."""
    hints: str = ""
    """`values=pattern` for each word that may stand for a number, and as often does not."""


HALF, THIRD, QUARTER = "0.5,2,50", "3,0.333", "4,0.25,25"

LANGUAGES = {
    "en": Language(
        common="the and you your with that this from their of to when which can are is",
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
        endings="i?èmes?|aines?",
        hints=rf"1=premi\w+|seule?|unique|chaque|par 2,200=doubl\w+|paires?|seconde?s?|couple|duo|jume\w+ "
        rf"{HALF}=moitiés?|demie?s?|mi {THIRD}=tiers|tripl\w+|trio {QUARTER}=quarts?|quatrièmes?|quadrupl\w+ "
        r"5=cinquièmes?|quintupl\w+ 9=neuvièmes? 10=dizaines?|décennies?|décupl\w+ 11=onzième "
        r"12=douz(?:aine|ième)s?|midi|minuit 13=treizième 14=quatorzième 15,14=quinz(?:aine|ième)s? 16=seizième "
        r"30=trent(?:aine|ième) 40=quarantaine 50=cinquantaine 60=soixantaine 100=siècles? 1000=millénaires?|milliers? "
        r"24=quotidien\w*",
    ),
    "de": Language(
        common="der die das und ist mit von den dem nicht eine einen wenn für auf du wird",
        endings=r"\w+",
        hints=rf"1=erste\w?|pro|jede\w? 2,200=\w*doppel\w*|beid\w+|paar {HALF}=halb\w*|hälfte "
        rf"{THIRD}=dritt\w+|verdreifach\w+ {QUARTER}=viertel\w*|vervierfach\w+ 1.5=anderthalb|eineinhalb 7=siebte\w? "
        r"10=jahrzehnt\w* 12=dutzend\w*|mittag|mitternacht 100=jahrhundert\w* 1000=jahrtausend\w*",
    ),
    "es": Language(
        common="el los las del y es una con por para que tu tus puedes al su",
        hints=rf"1=primer\w*|cada 2,200=dobl\w+|duplic\w+|amb[oa]s|par|segund[oa] {HALF}=mitad|medi[oa] "
        rf"{THIRD}=terc\w+|tripl\w+ {QUARTER}=cuart[oa]s?|cuádrupl\w+ 5=quint[oa] 6=sext[oa] 7=séptim[oa] "
        r"8=octav[oa] 9=noven[oa] 10=décim[oa]|de[cn]enas?|décadas? 12=docenas? "
        r"100=siglos?|cientos 1000=miles",
    ),
    "it": Language(
        common="il gli della di che è una con per non puoi tuo dei alla nel",
        hints=rf"1=prim[oa]|ogni 2,200=\w*doppi\w*|entramb[ie]|paio|second[oa] {HALF}=metà|mezz[oa]|dimezz\w+ "
        rf"{THIRD}=terz[oai]|tripl\w+ {QUARTER}=quart[oai]|quadrupl\w+ 5=quint[oa] 6=sest[oa] 7=settim[oa] "
        r"8=ottav[oa] 9=non[oa] 10=decim[oa]|decin[ae] 12=dozzin[ae] 100=secol[oi]|centinai[oa]",
    ),
    "pt": Language(
        common="os do da dos não é uma com você seu sua em ao pode",
        hints=rf"1=primeir[oa]|cada 2,200=dobr\w+|dupl\w+|amb[oa]s|par|segund[oa] {HALF}=metade|mei[oa] "
        rf"{THIRD}=terceir[oa]|terços?|tripl\w+ {QUARTER}=quart[oa]s? 5=quint[oa] 6=sext[oa] 7=sétim[oa] 8=oitav[oa] "
        r"9=non[oa] 10=décim[oa]|dezenas?|décadas? 12=dúzias? 100=séculos? 1000=milhares",
    ),
    "nl": Language(
        common="het een van je jouw zijn niet voor wordt dat met op deze",
        endings="maal|tal|voudige?",
        hints=rf"1=elke?|iedere?|per 2,200=\w*dubbel\w*|beide|paar {HALF}=hal[fv]\w*|helft {QUARTER}=kwart 12=dozijn",
    ),
    "da": Language(
        common="og af til ikke på har hvis eller som dit kan at er",
        hints=rf"1=hvert?|pr 2,200=\w*dobbel\w*|begge|par {HALF}=halv\w* {QUARTER}=kvart 12=dusin",
    ),
}
"""By code. Chinese and Japanese need no entry: their numerals are read in any text."""
