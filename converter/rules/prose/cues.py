"""A quick test for text that could hold a rule. Most text holds none, and this spares it the grammar."""

import re

from converter.rules.names import word_set

_WORDS = word_set(
    "equal equals equaling equalling equivalent plus minus multiplied multiply multiplying divided divide dividing "
    "subtract subtracting subtracted deduct adding halve halving doubling average averaging sum whichever twice "
    "affects influences contributes modifies influenced formula formula: calculation: exceed capped squared product "
    "highest lowest median difference"
)
_PHRASES = (
    r"(?:half|third|quarter|fifth|tenth|thirds|quarters|double|triple|times|percent) (?:of|your|their|the|its|his|her|an?|[A-Z])",
    r"(?:higher|lower|greater|lesser|better|best|worse|larger|smaller|middle|total) (?:of|value)",
    r"(?:base|default|starting|initial) [^.]{1,50} (?:of|is|are) (?:\d|zero|one)",
    r"(?:per|for each|for every) (?!day|turn|round|hour|minute|week)",
    r"(?:each|every) (?:point|rank|dot|level) (?:of|in)",
    r"(?:cannot|can.t|not|never) (?:\w+ ){1,6}(?:above|over|beyond|below|than)",
    r"(?:starts|begins) at|same as|(?:is|are) (?:your|their|half|modified|affected)|to [-−–]\d|add (?:your|the|\d|up|tog|half|[A-Z])",
)
_PHRASE = re.compile(rf"[ (-](?:{'|'.join(_PHRASES)})|^(?:Add|Half|Each|Every|Double|Base|Starting) ")
# A sign that has a name on one side of it: "Wits + 2" and "2 + Wits", but not "2d6 + 2" or "+2 to hit".
_SIGN = re.compile(
    r"[-−–+×*/÷=←½¼⅓%x](?:(?<=[=←×÷½¼⅓])|(?<=\+)(?: ?(?!d\d)[^\W\d]| ?[(\[]| ?\d+ ?[*/x])|(?<=[^\W\d]\+)|(?<=[^\W\d] \+) "
    r"|(?<=[*/]) ?[\d(]|(?<= [*/]) |(?<=\d[*/])[A-Za-z]|(?<=[\d A-Z)]x)[ \d(A-Z]|(?<=[a-z]x)\d|(?<=%) of"
    r"|(?<= [-−–])[ \d]|(?<=[\dA-Z][-−–])[A-Z]|(?<=[A-Z][-−–])\d)"
)


def may_hold_a_rule(text: str) -> bool:
    return not _WORDS.isdisjoint(text.lower().split()) or bool(_SIGN.search(text) or _PHRASE.search(text))
