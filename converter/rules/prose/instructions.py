"""Reads sentences that tell how to work a value out: "To find your Guard, add ...", "Roll 1d20 and add ..."."""

from collections.abc import Iterator

from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import TENTATIVE, Claim, Subject, formula, has_inputs
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import ANAPHORS
from converter.rules.prose.procedures import STEP, passive_step, procedure_at
from converter.rules.prose.subjects import FIND, goal_at, is_in_a_condition

_CHANGES = r"(?:multiply|divide) the |^multiply your |(?<!not )(?<!n't )subtracts? .* from (?:\w+ ){0,2}damage "
_YIELDS = (
    rf"(?:, )?(?:in order |(?:each|every) \w+ )?to {FIND}|(?:, )?(?:giving|yielding) (?:you )?(?!them )"
    r"|(?:, )?(?:for|as) (?=(?:your|their|his|her) (?:\w+ ){1,3}$|the number of )"
    r"|[,;:—-] (?:and )?(?:this|that|the (?:result|total|sum|remainder)) (?:is|gives(?: you)?|becomes) "
    r"|(?:, )?(?:and |then )+\w+ the (?:result|total|remainder|difference) as "
)


def instructions(sentence: Sentence) -> Iterator[Claim]:
    """Reads "To find your Guard, add ...", "Find your Guard by adding ..." and "Add ... to find your Guard"."""
    for start, _ in sentence.find(f"(?<!the )(?<!their )(?<!your ){STEP}"):
        value = procedure_at(sentence, start)
        if value and value.is_worked_out and has_inputs(sentence, value) and not is_in_a_condition(sentence, start):
            subject = _purpose(sentence, start, value.end) or _occasion(sentence, start, value)
            if subject:
                yield formula(sentence, subject, start, value)


def unnamed_steps(sentence: Sentence) -> Iterator[Claim]:
    """Reads steps that are a rule only if a later sentence names the result: "Soak is subtracted from damage."."""
    steps = [(start, procedure_at(sentence, start)) for _, start in sentence.find(f"(?:^|[,:] )(?={STEP})")]
    for start, value in (*steps, (0, passive_step(sentence))):
        if value and has_inputs(sentence, value):
            subject = _purpose(sentence, start, value.end) if value.is_worked_out else None
            yield formula(sentence, subject or TENTATIVE, start, value)


def _purpose(sentence: Sentence, start: int, end: int) -> Subject | None:
    """Finds the value that the steps are said to give."""
    if at := sentence.match(_YIELDS, end):
        return goal_at(sentence, at)
    is_introduced = sentence[start - 1].word in (",", "by", ":", "you", "simply", "just", "first")
    for verb, at in sentence.find(FIND, 0, start):
        if (is_introduced and sentence[verb].word != "get") or sentence[verb - 1].word == "to":
            return goal_at(sentence, at)
    is_fronted = sentence.match(r"for (?:your|their) (?:\w+ ){1,3}, ", 0) == start
    return goal_at(sentence, 1) if is_fronted else None


def _occasion(sentence: Sentence, start: int, value: Phrase) -> Subject | None:
    """Names a roll after what it is made for, and "multiply the cost by your level" after the value that it changes."""
    changed = value.nouns[0]
    is_an_order = sentence.match("(?:just |simply )?(?=multiply |divide )", 0) == start
    if sentence.match(_CHANGES, start) and (value.nouns[1:] or is_an_order) and changed.name not in ANAPHORS:
        return Subject(changed.name if sentence[changed.start].word == "the" else "", is_effect=True)
    is_a_roll = sentence.match(r"roll\w* ", start) or sentence[0].word == "to"
    if not is_a_roll or not sentence.has("(?:§|die) ", start, value.end) or not value.names_a_term:
        return None
    before = sentence.find(r"(?:mak(?:e|es|ing)|attempts?|performs?|for|rolls?|rolling) ", 0, start)
    for _, at in sentence.find("(?:for|as) ", value.end, value.end + 1) + before:
        if subject := goal_at(sentence, at):
            return subject
    name = f"{sentence[1].word} roll" if sentence.match(r"to \w+ , ", 0) else ""
    return Subject(name, fallback="roll", is_effect=not name)
