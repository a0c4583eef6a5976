"""The English of rulebooks, for the grammar and for its cues. No word here belongs to one game."""

import re
from fractions import Fraction
from functools import cached_property
from typing import Self

from converter.arithmetic.names import word_set


class Words(frozenset[str]):
    """Phrases that mean the same, written with commas between them. In an f-string it is a pattern for any of them."""

    def __new__(cls, *phrases: str) -> Self:
        return super().__new__(cls, (phrase.strip() for phrase in ",".join(phrases).split(",")))

    def __str__(self) -> str:
        return self._pattern

    @cached_property
    def _pattern(self) -> str:
        longest_first = sorted(self, key=lambda phrase: (-len(phrase), phrase))
        return f"(?:{'|'.join(map(re.escape, longest_first))}) "

    def then(self, following: "Words") -> "Words":
        """Joins each of these phrases to each of the `following` ones."""
        words = Words(*(f"{first} {second}" for first in self for second in following))
        words._pattern = f"{self}{following}"  # much quicker to compile than all the pairs
        return words


def _inflected(verbs: str) -> frozenset[str]:
    return frozenset(form for verb in verbs.split() for form in (verb, f"{verb}s", f"{verb}es", f"{verb[:-1]}ies"))


_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
_SMALL += "seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
CARDINALS = {word: Fraction(value) for value, word in enumerate(_SMALL.split())}
CARDINALS |= {word: Fraction(10 * value) for value, word in enumerate(_TENS.split(), 2)} | {"thousand": Fraction(1000)}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8}
ORDINALS |= {"ninth": 9, "tenth": 10, "twelfth": 12, "twentieth": 20, "hundredth": 100}
DENOMINATORS = {word: value for word, value in ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}
MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "treble": 3, "quadruple": 4}
POSTFIXES = {"squared": ("**", 2), "²": ("**", 2), "cubed": ("**", 3), "³": ("**", 3)}
POSTFIXES |= {"halved": ("/", 2), "doubled": ("*", 2), "tripled": ("*", 3)}

POSSESSIVES = word_set("your their his her its my our whose his/her")
DETERMINERS = POSSESSIVES | word_set("the a an any each every all this that these those")
PRONOUNS = word_set(
    "you he she it they we i them him who whom which what whatever whichever yours yourself itself themselves there"
)
PREPOSITIONS = word_set(
    "of to for in on at by with from as into onto per against versus vs over under above below beyond after before "
    "during within without between among upon up down out off than through toward towards until via past outside away"
)
CONDITIONALS = word_set("if when whenever unless whether until")
SUBORDINATORS = CONDITIONALS | word_set("while once since because although though provided")
CONJUNCTIONS = SUBORDINATORS | word_set("and or but nor so then where how why however otherwise instead thus therefore")
AUXILIARIES = word_set(
    "is are was were be been being has have had having do does did can cannot can't could may might must shall should "
    "will won't would isn't aren't doesn't don't you're you've you'll they'll they're that's not never no"
)
ADVERBS = word_set(
    "always also around usually normally typically generally initially simply just only now still both again together "
    "immediately automatically exactly roughly approximately about effectively respectively here even ever afterward"
)
OPERATOR_WORDS = word_set(
    "plus minus times multiplied divided added subtracted less more half twice thrice equal equals equivalent rounded "
    "rounding squared cubed halved doubled tripled averaged combined increased reduced decreased modified equaling "
    "equalling amounting depending based including using either such except many several ignoring dropping scaled"
)
FUNCTION_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | ADVERBS | OPERATOR_WORDS
# Those that rulebooks also use as nouns (roll, check, cost, attack) are left out.
VERBS = _inflected(
    "add affect allow apply become begin calculate carry cause choose compare confer consist contain create deal "
    "decrease depend describe determine divide drop earn endure exceed expend fall find gain get give go grant heal "
    "hold impose improve include increase indicate inflict know learn let lose make mean multiply need pay possess "
    "prepare provide receive recover reduce reflect regain remain represent require restore see spend start subtract "
    "succeed suffer sustain take tell treat raise contribute modify govern protect absorb accrue acquire bestow "
    "bring keep consume convert destroy emit extend generate grow incur last maintain obtain offer perform prevent "
    "produce remove sell survive transport weigh yield"
) | word_set(
    "comes comprises defaults exceeded reaches refreshes resets rises beat beats influences lowers assume "
    "dealing gaining granting giving knowing regaining receiving suffering inflicting providing causing adding doing "
    "taking paying"
)
_MEASURED_BY = {
    "carrying capacity": "carry haul",
    "lift capacity": "lift",
    "drag capacity": "drag push pull",
    "jump distance": "jump leap jumping",
    "movement": "move run travel swim climb sprint fly moving running swimming climbing flying",
    "cost": "cost pay spend charge buy hire purchase costing paying",
    "sale price": "sell sold fetch",
    "price": "worth priced valued",
    "weight": "weigh weighing",
    "duration": "last lasting",
    "time": "take require need",
    "healing": "heal healed cure",
    "damage": "deal inflict dealing inflicting doing",
}
MEASURING_VERBS = {verb: name for name, verbs in _MEASURED_BY.items() for verb in _inflected(verbs)}
"""Each verb with the name of what it measures, for a sentence that does not say what it counts."""
MEASURES = _inflected(
    "modifier mod bonus penalty score rating value level lvl rank tier point total die dice skill stat attribute "
    "ability characteristic trait dot grade size speed cost price weight number maximum max base threshold limit pool "
    "rate factor multiplier adjustment result proficiency capacity distance difficulty"
)
"""A phrase that ends in one of these names a quantity."""
CLASSIFIERS = word_set("characteristics attributes stats traits abilities statistics aptitudes")
ANYONE = word_set("character pc player creature hero adventurer person individual one someone everyone anyone user")
"""An owner that adds nothing to a name: "the character's level" is the level."""
ANAPHORS = word_set("score value result total number amount formula calculation sum figure rating stat attribute")
"""After "the" or "this", these stand for a value that was named before."""
LISTINGS = word_set(
    "gear equipment loot encounter encounters features qualities properties tags keywords example examples controls "
    "shortcut shortcuts ingredients components prerequisite prerequisites adjustments bonuses benefits skills attacks"
)
"""A label or a column that ends in one of these lists things, and its "+" means "and"."""
VAGUE_NAMES = ANAPHORS | word_set(
    "bonus penalty modifier damage healing difficulty dc tn save saving throw target uses times of cost price range "
    "duration radius distance roll check test chance increase reduction extra additional maximum limit"
)
"""A name made only of these means nothing outside the feature that states it."""

SECONDS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400, "week": 604_800}
SECONDS |= {f"{unit}s": length for unit, length in SECONDS.items()}

OWNER = Words("your, their, its, his, her, the")
PLUS = Words("plus, added to, combined with, increased by, modified by, adjusted by, to which you add")
MINUS = Words("minus, less, reduced by, decreased by")
TIMES = Words("times, multiplied by, multiplied with")
DIVIDED = Words("divided by")
EACH = Words("per, for each, for every")
HIGHER = Words("higher, highest, greater, greatest, larger, largest, better, best, more, bigger, biggest")
LOWER = Words("lower, lowest, lesser, least, less, smaller, smallest, worse, worst, fewer")
COMPARATIVE = Words(*HIGHER, *LOWER)
_AMONG = Words("of, among, between, from, out of, value of, value among")
AGGREGATES = {
    "sum": Words("sum of, sum total of, total of, total, combination of, combined, combined total of"),
    "mean": Words("average, mean").then(_AMONG),
    "max": Words(*HIGHER, "maximum").then(_AMONG),
    "min": Words(*LOWER, "minimum").then(_AMONG),
    "median": Words("middle, median").then(_AMONG),
    "difference": Words("difference between, difference of"),
    "product": Words("product of"),
}
FUNCTIONS_OF = Words("tens digit of, absolute value of, square of")
GATHERED = Words("added together, combined, averaged")
STEPS = {
    "+": Words("add, adds, adding, summing, totaling, totalling, combine, combining, add up, sum, total"),
    "-": Words("subtract, subtracts, subtracting, deduct, deducts, deducting"),
    "*": Words("multiply, multiplies, multiplying"),
    "/": Words("divide, divides, dividing"),
    "halved": Words("halve, halves, halving"),
    "doubled": Words("double, doubles, doubling"),
    "tripled": Words("triple, triples, tripling"),
    "mean": Words("average, averaging"),
}
"""The verbs of an instruction, by their sign or their key in `POSTFIXES`."""
PASSIVE_STEPS = {"added to": "+", "subtracted from": "-", "deducted from": "-", "multiplied by": "*", "divided by": "/"}
ROUNDED = Words("round, rounds, rounded, rounding")
NOTE_WORD = Words(*ROUNDED, "min, minimum, max, maximum")
EQUAL_TO = Words("equal to, equaling, equalling, equivalent to, amounting to")
SAME_AS = Words("identical to, same as")
NEVER = Words("cannot, can't, can not, may not, must not, will not, should not, never")
GOES_DOWN = r"(?:(?:reduc|decreas|lower)\w+|drops|falls|shrinks|goes down) "
GOES_UP = r"(?:(?:increas|rais|ris|improv|boost)\w+|grows|goes up) "
MOVES = Words("be, go, goes, drop, drops, fall, falls, rise, rises, increase, raise, reduce, lower, bring")
ABOVE = Words("above, over, beyond, past, more than, higher than, greater than")
BELOW = Words("below, under, less than, lower than, fewer than")
BOUNDED = {
    "max": Words("capped at, is at most, are at most, be at most", *Words("be no").then(ABOVE)),
    "min": Words("always at least, must be at least, always be at least", *Words("be no").then(BELOW)),
}
BASE = Words("base, default, starting, initial")
STARTS_AT = Words("starts at, begins at")
AFFECTS = Words("affects, influences, contributes to, modifies")
AFFECTED = Words("is, are").then(Words("affected by, influenced by, modified by"))
EACH_POINT = Words("each, every").then(Words("point, rank, dot, level")).then(Words("of, in"))
DECLARING = Words("formula, calculation, equation")

FURTHER = Words("additional, extra, further, subsequent")
STEPS_OF_A_SCALE = Words(*_inflected("level rank tier dot point die dice success degree magnitude"))
GRADES = MEASURES.union(CARDINALS, FURTHER, STEPS_OF_A_SCALE, Words("#, ##, ###, ##%, full, beyond, above, after"))
"""After "per", one of these or a capital shows a rate of the game: "per level", "per 2 tons", but not "per hour"."""
VALUE_OPENERS = DETERMINERS | Words("of, half, twice, them, it, together, up, in, by, either, both, might, will")
CUES_BEFORE_A_VALUE = Words(
    *(*TIMES, *FUNCTIONS_OF, *PASSIVE_STEPS, *MULTIPLES, *SAME_AS, "half, set to"),
    *(verb for verbs in STEPS.values() for verb in verbs - MEASURES - {"average"}),
)
CUES_BEFORE_A_TERM = Words(
    *Words("is, are").then(Words("your, their", *(f"the {owner}'s" for owner in ANYONE))),
    *(*AFFECTS, *AFFECTED, "combination of"),
)
CUES_THAT_OPEN = Words("take your, take the, start with your")
CUES = Words(
    *(*CUES_BEFORE_A_VALUE, *CUES_BEFORE_A_TERM, *CUES_THAT_OPEN),
    *(*EACH, *BASE, *PLUS, *(MINUS - {"less"}), *POSTFIXES, *GATHERED),
    *(phrase for words in (*AGGREGATES.values(), *BOUNDED.values()) for phrase in words - MEASURES),
    *Words(*DENOMINATORS, "thirds, quarters, fifths, percent").then(Words(*OWNER, "of")),
    *Words("less", *COMPARATIVE.then(Words("than"))).then(OWNER),
    *ROUNDED.then(Words("up, down, to the")),
    *NEVER.then(Words("exceed, exceeds, ever", *(MOVES - {"be"}), "be reduced, be raised, be increased")),
    *NEVER.then(Words("be")).then(Words(*ABOVE, *BELOW)),
    *(*EQUAL_TO, *STARTS_AT, *EACH_POINT, *DECLARING),
    "equal, equals, whichever, by which, as many, a number of, carry your, carry up to, average your",
    *Words("in").then(Words("hit points, hp, damage, metres, meters, rounds, minutes, hours, days, kilograms")),
    "less any, to find your, to calculate, negative result, is negative, treat it as",
)
"""Text with no sign and none of these phrases holds no rule."""
IDIOMS = Words(
    "equal to or, equal or, equals or, an equal, of equal, or more, or less, or higher, or lower, or greater",
    "half damage, half cover, half speed, is halved, are halved, is doubled, double damage, best of its ability",
    "twice a day, twice in, times a day, times in, number of times, multiple times, all times, can combine",
    "plus # #d, plus ## #d, damage plus #, reduced by #, total of #, maximum of #, can add, may add, adds #",
    "lets you add, you to add, don't add, to add a, as many as, up to half its speed, up to half your speed",
)
"""Common phrases that contain a cue, and are none. `#` is a digit."""

_ADVERB = r"(?:(?:[a-z]+(?:al|p|ct|te|gh|ve)ly|always|also|just|only|now|still|then|each|both|instead|about) )*"
BE = (
    rf"(?:(?:is|are) (?:assumed|considered|taken|treated) (?:to be|as)|is|are|becomes?"
    rf"|(?:will|would|should|must|shall) {_ADVERB}be|(?:start|begin)s?(?: out| off| play)?) {_ADVERB}"
)
FOLLOWS = r"(?:(?:the following|this|the) (?:\w+ )?(?=: |$)|(?:as )?follows |so )?(?:[:,] )?"
STATED = (
    rf"{BE}(?:(?:(?:at |with )?an? (?:value|score|rating|number) )?{EQUAL_TO}|(?:the )?{SAME_AS}"
    rf"|set (?:equal )?(?:to|at) )|(?:{BE})?(?:equals (?:to )?|equal (?={OWNER}|# |half |twice ))|= "
    r"|(?:will|should|must|each|always|both) equal |(?<=[s)] )equal (?!to |or )|(?:^|(?<=: ))(?:the )?same as "
)
"""The words between a name and its value that always mean equality."""
_DERIVED = Words(
    "calculated, determined, computed, derived, found, figured, figured out, obtained, worked out, decided, given, "
    "generated, rolled, set, defined, formed, built, assembled, established, arrived at, estimated"
)
CALCULATED = rf"(?:{BE}|can be ){_DERIVED}(?:(?:as|by|from|with|using|like|in|thus|according to) )?"
_LOOSE = (
    rf"{BE}(?:(?<!is )(?<!are )(?:at|as) |based on |up to |(?:made|made up|composed) of )?|totals? (?=# )|comprises "
    r"|(?:comes|runs|amounts|defaults|resets|(?:increas|improv|ris|refresh)es) to (?:a maximum of )?|consists of "
)
COPULA = rf"(?:{STATED}|{CALCULATED}|{_LOOSE}){FOLLOWS}"
COMPARING = rf"(?:{ABOVE}|{BELOW}|{COMPARATIVE}|(?:than|to|exceeds?|beats?|meets?) )(?:, )?or $|not $|at least $"
"""Before "equal to", these make it a comparison."""
TIMES_A_VALUE = rf"{TIMES}(?!per |a (?!\S+'s )|each |equal |between )"
OPERATOR = rf"(?:[-+*/^] |plus |minus |{TIMES_A_VALUE}|{DIVIDED})"
IN_TWO_UNITS = rf"# {Words(*SECONDS)}(?:, )?(?:\+|plus) (?:(?!per |each |an? )\S+ ){{1,3}}?(?={Words(*SECONDS)})"
SPECIAL_CASE = (
    r", (?:and )?(?:plus|minus|[-+]) [^,(]*(?:if|when|while|against|on a) (?!any |app)"
    r"|(?:, )?(?:halved|doubled|tripled) (?:if|when|while|against|for|on|in) "
    r"|(?:, )?or (?:half|twice|double) (?:that|this) "
)
"""What holds only in some cases is no part of the base rule: ", plus 2 if you are mounted", ", doubled for giants"."""
