"""Characters that stand in a text for what cannot be written yet. `tidy` removes any that the text had.

A delimiter of emphasis depends on its neighbours, and a link on the page, while a text is converted only once.
"""

import re

PAGE, ASSET = "page:", "asset:"
"""URL schemes, followed by the number of a document or of a file to copy."""
OWN_ADDRESS = rf"(?-i:{PAGE}[0-9]{{1,9}}#[\w%./~-]*|{ASSET}[0-9]{{1,9}})\Z"

# Emphasis and breaks are over half of all tags, and far cheaper as characters. These must survive a parser, so they
# are from the range that Unicode keeps for a program's own use.
BREAK = "\ufdd0"
OPEN = {"strong": "\ufdd1", "em": "\ufdd2", "del": "\ufdd3"}
CLOSE = {"strong": "\ufdd4", "em": "\ufdd5", "del": "\ufdd6"}
EMPHASIS = re.compile("[\ufdd1-\ufdd6][\ufdd1-\ufdd6]*")
RESERVED = re.compile("[\x00-\x08\x0b\x0e-\x1f\ufdd0-\ufdd6]")
RESERVED_ENTITY = re.compile(
    r"&#(?:0*(?:[0-8]|1[1245-9]|2\d|3[01]|6497[6-9]|6498[0-2])(?!\d)|x0*(?:[0-8bef]|1[\da-f]|fdd[0-6])(?![\da-f]));?",
    re.IGNORECASE,
)

LINK_START, LINK_END, URL_START = "\x01", "\x03", "\x04"
LINK = re.compile("\x01([^\x02]*)\x02([^\x02]*)\x02([^\x03]*)\x03")
URL = re.compile("\x04([^\x05]*)\x05")
HEADING = re.compile("\x06([1-6])([^\x02]*)\x02([^\x07]*)\x07")


def link(target: str, label: str, in_table: bool) -> str:
    return f"\x01{target}\x02{'table' if in_table else ''}\x02{label}\x03"


def url(target: str) -> str:
    return f"\x04{target}\x05"


def heading(level: int, anchor: str, words: str) -> str:
    return f"\x06{level}{anchor}\x02{words}\x07"


def without_headings(markdown: str) -> str:
    """Removes the marks of headings, and keeps the headings."""
    return HEADING.sub("", markdown)
