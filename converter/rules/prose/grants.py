"""Sentences that hand a value over: "You start with 10 + Vigor hit points", "one slot for every 2 levels"."""

from collections.abc import Iterator

from converter.rules.expression import Number
from converter.rules.notation import UNITS
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import Claim, Subject, formula, is_whole, is_worked_out, stands_alone
from converter.rules.prose.notes import Phrase, note_at
from converter.rules.prose.nouns import noun_at
from converter.rules.prose.subjects import clause_start
from converter.rules.prose.tokens import Sentence

# Each verb with the name of what it measures, for a sentence that counts only in units or in nothing.
_VERBS = {
    r"carry|carries": "carrying capacity",
    r"lifts?": "lifting capacity",
    r"jumps?|leaps?": "jump distance",
    r"moves?|runs?|travels?|swims?|climbs?|sprints?": "movement",
    r"costs?|pays?|spends?": "cost",
    r"lasts?(?: for)?": "duration",
    r"heals?|healed": "healing",
    r"deals?|dealing|inflicts?|does|causes?": "damage",
    r"(?:starts?|begins?)(?: play| the game| out| off| each \w+)? with|has|have|gains?|gets?|receives?|regains?|"
    r"recovers?|restores?|takes?|suffers?|loses?|endures?|holds?|knows?|prepares?|learns?|grants?(?: you)?|"
    r"gives?(?: you)?|sustains?|earns?|requires?|and": "",
}
_ANY_VERB = rf"(?:{'|'.join(_VERBS)}) (?:up to |a (?:total|maximum) of |an? (?=\+ ))?"


def grants(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    measure: str | None = None
    for verb, start in sentence.find(_ANY_VERB):
        if sentence[verb].word == "and" and measure is None:
            continue
        value = reader.value(start)
        if not value or not is_worked_out(value) or not is_whole(reader, value) or _is_a_condition(sentence, verb):
            continue
        if sentence[verb].word != "and":
            measure = next(name for words, name in _VERBS.items() if sentence.match(f"(?:{words}) ", verb))
        is_rate = sentence.has("(?:per|for each|for every) ", start, value.end)
        is_share = sentence.match("(?:half|twice|double) ", start) and not sentence.has(r"\+ |plus ", start, value.end)
        if is_share and not (measure or "").endswith("capacity"):
            continue  # "takes half damage", "moves up to half its speed"
        if (is_rate or stands_alone(reader, start, value)) and (claim := _granted(reader, start, value, measure)):
            yield claim


def _is_a_condition(sentence: Sentence, verb: int) -> bool:
    return sentence[clause_start(sentence, verb)].word in ("if", "unless", "until", "when", "whenever")


def _granted(reader: Arithmetic, start: int, value: Phrase, measure: str | None) -> Claim | None:
    sentence = reader.sentence
    first = reader.factor(start)
    leading = sentence.skip(r"(?:\+ )?[#§] (?:points? of )?", start)
    counted = noun_at(sentence, leading) if first and start < leading < first.end else None
    if not counted and (counted := noun_at(sentence, sentence.skip("(?:points? )?(?:of|in) ", value.end))):
        value = Phrase(value.expression, counted.end)
        value = note_at(sentence, value, reader.sum) or value
    if counted and counted.words[0].lower() in ("extra", "additional") and first and isinstance(first[0], Number):
        return None  # an increment to something else
    if counted and counted.words[0].lower() not in UNITS:
        return formula(reader, Subject(counted.name, counted.alias), start, value)
    claim = formula(reader, Subject(measure or "", fallback=counted.name if counted else None), start, value)
    return claim if measure or claim.unit else None
