"""A quick test for text that could hold a rule. Most text holds none, and this spares it the grammar."""

import re

from converter.arithmetic.names import word_set

_WORDS = word_set(
    "equal equals equaling equalling equivalent multiplied multiply multiplying multiplies divided divide dividing "
    "divides minus subtract subtracts subtracting subtracted deduct adding halve halving doubling averaging sum "
    "whichever affects influences contributes modifies influenced formula calculation equation capped squared cubed "
    "absolute digit product median combined averaged combine totaling totalling"
)
# Words that are common in other uses, each with what must stand around it. A pattern that starts with its word is fast.
_OF_A_VALUE = (
    r" (?:(?:of|your|their|the|its|his|her|an?|that|(?:[a-z]+ )?(?:level|speed|score|rating|value|rank))\b|[A-Z])"
)
_CONTEXTS = {
    words: context
    for group, context in {
        "half": rf"(?<!up to half)(?<!only half){_OF_A_VALUE}",
        "third quarter fifth tenth thirds quarters twice double triple percent": _OF_A_VALUE,
        "times": rf"(?:{_OF_A_VALUE}| (?:\d|two|three|four|five|six|ten|twenty|half))",
        "plus": r" (?!\d+ \(|\[\[|\d+d\d+ \w+ damage| )",
        "higher lower greater lesser better best worse larger smaller highest lowest middle total": r" (?:of|value)",
        "average mean difference": r" (?:of|between|your|their)",
        "base default starting initial": r" [^.]{1,50} (?:of|is|are) (?:\d|zero|one)",
        "each every": r"(?:(?<=For each)|(?<=For every)| (?:point|rank|dot|level) (?:of|in))",
        "cannot can't can’t not never": (
            r" (?:exceed|(?:be|go|drop|fall|rise|increase|raise|reduce|lower|bring|ever)\b[^.,]{0,50}(?:above"
            r"|over|beyond|below|than))"
        ),
        "must": r" (?:always )?be (?:at (?:least|most)|no \w+ than) ",
        "starts begins": r" (?:at|with)",
        "same": r" as",
        "which": r"(?<= by which) ",
        "less": r" (?:your|their|the)\b",
        "number": r" of (?:\w+ ){1,3}up to",
        "many": r" (?:\w+ ){1,4}as",
        "carry up": r" (?:up )?(?:to )?(?:your|their|half|twice)\b[^.]{0,40}(?: in |[+×]| plus )",
        "is are": r" (?:(?:your|their|the \w+['’]s) [A-Z]|modified|affected)",
        "add adds": (
            r"(?:(?<=[nd,:] add)|(?<=d adds)|(?<=simply add)|(?<=Add)"
            r"| [^.]{0,80}(?: and | to (?:get|find|determine|calculate)|, then))"
        ),
        "added": r" to (?:this|that|your|their|[A-Z])| together",
        "halved doubled tripled": r"(?:[.,]| \(|$)",
    }.items()
    for words in group.split()
}
_PHRASES = {word: re.compile(f"(?:{word}|{word.capitalize()}){context}") for word, context in _CONTEXTS.items()}
_PHRASES["than"] = re.compile(
    r" (?:(?:\d+|one|two|three|four|five|ten) \w+ than (?:your|their|its|the)|no \w+ than (?:your|their|half|twice)) "
)
_RATE = re.compile(
    r" (?<!by )[-−–+]?(?:\d+|one|two|three|four|five|ten)\b[^.,]{0,40}? (?:for each|for every"
    r"|per(?! day| turn| round| hour)) "
)
# A sign that has a name on one side of it: "Wits + 2" and "2 + Wits", but not "2d6 + 2" or "+2 to hit".
_SIGN = re.compile(
    r"[-−–+×*/÷=←½¼⅓%xX^²$✕·⁄±](?:(?<=[=←×÷½¼⅓^²✕⁄±])|(?<=\w·)\w|(?<=\$)[^$]{0,80}\\|(?<=%) of|(?<=/)\d+th"
    r"|(?<=\+)(?<!evel \d\+)(?: ?(?!d\d)[^\W\d]| ?[(\[#&]|/-| ?\d+ ?[*/x]|(?<=[^\W\d]\+)|(?<=[^\W\d] \+) |(?<=[).] \+))"
    r"|(?<=[*/])(?: ?[\d(]|(?<= .) |(?<=\d.)(?![Dd]ay)[A-Za-z]|level)"
    r"|(?<=[xX])(?:(?<=[\d A-Z)].)[ \d(A-Z]|\d)"
    r"|(?<=[-−–])(?:(?<= .)[ \d]|(?<=[\dA-Z].)[A-Z]{2}|(?<=[A-Z].)\d))"
)


_SEQUEL = re.compile(
    r"round|fraction|minimum|maximum|result|total|negative|remainder|subtract|this|then|finally|next|add|at least",
    re.IGNORECASE,
)


def may_finish_a_rule(sentence: str) -> bool:
    return bool(_SEQUEL.search(sentence)) or sentence.startswith(("Divide", "Multiply", "Min", "Max", "That"))


def may_hold_a_rule(text: str) -> bool:
    plain = text.lower()
    for mark in ".,:(-":
        plain = plain.replace(mark, " ")
    words = set(plain.split())
    if not _WORDS.isdisjoint(words) or _SIGN.search(text):
        return True
    if not words.isdisjoint(("per", "each", "every")) and _RATE.search(f" {text}"):
        return True
    return any(_PHRASES[word].search(text) for word in words.intersection(_PHRASES))
