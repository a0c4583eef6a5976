"""Classes of words in the English of rulebooks. None of them belongs to one game."""

from fractions import Fraction

from converter.arithmetic.names import word_set

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
CARDINALS = {word: Fraction(value) for value, word in enumerate(_SMALL.split())}
CARDINALS |= {word: Fraction(10 * value) for value, word in enumerate(_TENS.split(), 2)} | {"thousand": Fraction(1000)}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
ORDINALS |= {"ninth": 9, "tenth": 10, "twelfth": 12, "twentieth": 20, "hundredth": 100}
DENOMINATORS = {word: value for word, value in ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}
MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "treble": 3, "quadruple": 4}

NOTE_WORD = r"(?:round(?:ed|ing|s)?|min|minimum|max|maximum) "
"""A pattern for what opens a note on a value."""

POSSESSIVES = word_set("your their his her its my our whose his/her")
DETERMINERS = POSSESSIVES | word_set("the a an any each every all this that these those")
PRONOUNS = word_set(
    "you he she it they we i them him who whom which what whatever whichever yours yourself itself themselves"
)
PREPOSITIONS = word_set(
    "of to for in on at by with from as into onto per against versus vs over under above below beyond after before "
    "during within without between among upon up down out off than through toward towards until via past"
)
CONDITIONALS = word_set("if when whenever unless whether until")
SUBORDINATORS = CONDITIONALS | word_set("while once since because although though provided")
CONJUNCTIONS = SUBORDINATORS | word_set("and or but nor so then where how why however otherwise instead thus therefore")
AUXILIARIES = word_set(
    "is are was were be been being has have had having do does did can cannot can't could may might must shall should "
    "will won't would isn't aren't doesn't don't you're you've you'll that's there not never no"
)
ADVERBS = word_set(
    "always also usually normally typically generally initially simply just only now still both again together "
    "immediately automatically exactly roughly approximately about effectively respectively here even ever"
)
OPERATOR_WORDS = word_set(
    "plus minus times multiplied divided added subtracted less more half twice equal equals equivalent rounded "
    "rounding squared halved doubled tripled increased reduced decreased modified depending based including using "
    "either such except many several"
)


def _inflected(verbs: str) -> frozenset[str]:
    return frozenset(form for verb in verbs.split() for form in (verb, f"{verb}s", f"{verb}es", f"{verb[:-1]}ies"))


# Those that rulebooks also use as nouns (roll, check, cost, attack) are left out.
VERBS = _inflected(
    "add affect allow apply become begin calculate carry cause choose compare confer contain create deal decrease "
    "depend describe determine divide drop earn endure exceed expend fall find gain get give go grant heal hold impose "
    "improve include increase indicate inflict know learn let lose make mean multiply need pay possess prepare "
    "provide receive recover reduce reflect regain remain represent require restore see spend start subtract succeed "
    "suffer sustain take tell treat raise contribute modify govern protect"
) | word_set(
    "exceeded beats influences lowers assume taking dealing gaining granting giving regaining receiving suffering "
    "inflicting providing causing"
)
FUNCTION_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | ADVERBS | OPERATOR_WORDS

MEASURES = _inflected(
    "modifier mod bonus penalty score rating value level rank tier point total die dice skill stat attribute ability "
    "characteristic trait dot grade size speed cost price weight number maximum max base threshold limit pool rate "
    "factor multiplier adjustment result proficiency capacity distance difficulty"
)
"""A phrase that ends in one of these names a quantity."""
CLASSIFIERS = word_set("characteristics attributes stats traits abilities statistics aptitudes")
ANYONE = word_set("character pc player creature hero adventurer person individual one someone everyone anyone user")
"""Whose value it is says nothing when it is one of these."""
ANAPHORS = word_set("score value result total number amount formula calculation sum figure rating stat attribute")
"""After "the" or "this", these stand for a value that was named before."""
LISTINGS = word_set(
    "gear equipment loot encounter encounters features qualities properties tags keywords example examples controls "
    "shortcut shortcuts ingredients components prerequisite prerequisites adjustments bonuses benefits"
)
"""A label or a column that ends in one of these lists things, and its "+" means "and"."""
VAGUE_NAMES = ANAPHORS | word_set(
    "bonus penalty modifier damage healing difficulty dc tn save saving throw target uses times of cost price range "
    "duration radius distance roll check test chance increase reduction extra additional maximum limit"
)
"""A name made only of these means nothing outside the feature that states it."""
