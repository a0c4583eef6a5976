"""Control characters that stand in Markdown for what is not yet known. `tidy` removes any that the text had.

A text is converted once however many pages show it, but its links differ from page to page.
"""

import re

PAGE, ASSET = "page:", "asset:"
"""URL schemes, followed by the number of a document or of a file to copy."""
OWN_ADDRESS = rf"(?-i:{PAGE}[0-9]{{1,9}}#[\w%./~-]*|{ASSET}[0-9]{{1,9}})\Z"

LINK_START, LINK_END = "\x01", "\x03"
LINK = re.compile("\x01([^\x02]*)\x02([^\x02]*)\x02([^\x03]*)\x03")
URL = re.compile("\x04([^\x05]*)\x05")
HEADING = re.compile("\x06([^\x02]*)\x02([^\x07]*)\x07")


def link(target: str, label: str, in_table: bool) -> str:
    return f"\x01{target}\x02{'table' if in_table else ''}\x02{label}\x03"


def url(target: str) -> str:
    return f"\x04{target}\x05"


def heading(anchor: str, words: str) -> str:
    return f"\x06{anchor}\x02{words}\x07"
