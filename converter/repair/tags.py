"""Repairs tags in the raw string, since every parser swallows the sentence in `</dlThe scores...</p>`.

Three promises hold: no word is lost, sound HTML is left byte for byte, and a second repair changes nothing.
"""

import re

from converter.markup.parsed import parse
from converter.markup.scanner import markup_end
from converter.markup.tags import BLOCKS, HEADINGS, KNOWN, RAW_TEXT, TAG, VOID
from converter.offsets import Edit, OffsetMap, apply_edits
from converter.repair.balance import Balancer, Repair, is_plainly_sound

_MARKUP_START = re.compile(r"<[a-zA-Z/!?]")
_DECLARATION = re.compile(r"<(?:!doctype\b|!\[(?:if\b|endif)|\?xml\b)[^<>]*+>", re.IGNORECASE)
_END_TAG_NAME = re.compile(r"</([a-zA-Z][a-zA-Z0-9:_-]*+)\s*+>")
_FUSED_HEADING = re.compile(r"h[1-6]+([1-6])")
_FRAGMENT = re.compile(r"</?(\w{0,40})")
_QUOTED_ATTRIBUTES = r"""(?:\s++[\w-]++=(?:"[^"<>]*+"|'[^'<>]*+'))"""
_UNFINISHED = re.compile(
    rf"""<([a-zA-Z0-9]++)(?:{_QUOTED_ATTRIBUTES}*+\s++[\w-]++=(["'])[^"'<>]*+>|{_QUOTED_ATTRIBUTES}++)"""
)
# A word processor or a translator's keyboard curls the quotes, and French puts spaces inside them.
_CURLED = re.compile(r"""(\s[\w-]++=)\s?[«“”„‘’]([^"<>«»“”=]*)[»“”’](?=[\s/>])""")
_STRAIGHT = re.compile(r"""=(?:"[^"]*+"|'[^']*+')""")
_WITH_ATTRIBUTES = re.compile(r"<([a-z][a-z0-9]*+)\s[^<>]{1,2000}+>")
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]++[.,;!?]?(?!\S)")
_WORDS_IN_A_SENTENCE = 4
_LONGEST_NAME = max(map(len, KNOWN))


def find_repairs(html: str) -> list[Repair]:
    """Gives the repairs that a text needs, in the order of their edits. Raises TooDeepError."""
    return [] if "<" not in html or is_plainly_sound(parse(html)) else _Repairer(html).run()


def apply_repairs(html: str, repairs: list[Repair]) -> tuple[str, OffsetMap]:
    return apply_edits(html, (repair.edit for repair in repairs))


def _intended(name: str) -> str | None:
    """Gives the tag that a mangled name means. A flattened diff has the old name, then the new: `h43` is `h3`."""
    if heading := _FUSED_HEADING.fullmatch(name):
        return f"h{heading[1]}"
    splits = range(1, len(name)) if len(name) <= 2 * _LONGEST_NAME else ()
    return next((name[at:] for at in splits if name[:at] in KNOWN and name[at:] in KNOWN - RAW_TEXT), None)


class _Repairer:
    def __init__(self, html: str) -> None:
        self.html = html
        self.balancer = Balancer(html)
        self._last_ends: dict[str, int] | None = None
        # A comment that starts after this is never closed. The dashes of "<!--" count for "-->", but not for "--!>".
        self._last_closed_comment = max(html.rfind("-->") - 2, html.rfind("--!>") - 4)

    def run(self) -> list[Repair]:
        html, cursor = self.html, 0
        has_curls = "=" in html and _CURLED.search(html)
        while found := _MARKUP_START.search(html, cursor):
            start = found.start()
            tag = TAG.match(html, start)
            cursor = (has_curls and self._uncurled(start)) or (tag and self._whole(tag)) or self._not_a_tag(start)
        self.balancer.finish()
        return sorted(self.balancer.repairs, key=lambda repair: repair.edit[:2])

    def _closed_later(self, name: str, offset: int) -> bool:
        if self._last_ends is None:
            self._last_ends = {found[1].lower(): found.start() for found in _END_TAG_NAME.finditer(self.html)}
        return self._last_ends.get(name, -1) > offset

    def _uncurled(self, start: int) -> int | None:
        """Mends a tag whose attributes stand in typographic quotes, and gives its end."""
        tag = _WITH_ATTRIBUTES.match(self.html, start)
        if not tag or tag[1] not in KNOWN - RAW_TEXT:
            return None
        mended = _CURLED.sub(lambda found: f'{found[1]}"{found[2].strip()}"', tag[0])
        sound = TAG.fullmatch(mended)
        # Inside straight quotes, the same characters are only text.
        if not sound or not _CURLED.search(_STRAIGHT.sub("", tag[0])):
            return None
        message = f"<{tag[1]}> has typographic quotes, which do not delimit an attribute"
        self.balancer.repairs.append(Repair(*tag.span(), message, Edit(*tag.span(), mended)))
        self.balancer.open(tag[1], *tag.span(), void=bool(sound["void"]) or tag[1] in VOID)
        return tag.end()

    def _whole(self, tag: re.Match[str]) -> int | None:
        """Takes in a tag and gives where to go on, unless it only looks like one."""
        name, (start, end), damage = tag["name"].lower(), tag.span(), None
        if tag["attributes"] and self._holds_prose(tag, name):
            return None
        if name not in KNOWN and (meant := self._mangled(tag["name"], tag)):
            name, damage = meant, f"<{tag['slash']}{tag['name']}> is a mangled <{tag['slash']}{meant}>"
        if tag["slash"]:
            self.balancer.close(name, start, end, damage)
            return end
        if name in RAW_TEXT:
            return markup_end(self.html, start) if self._closed_later(name, start) else None
        if name not in KNOWN and not self._is_custom_element(tag, name):
            return None
        if damage:
            self.balancer.repairs.append(Repair(start, end, damage, Edit(*tag.span("name"), name)))
        self.balancer.open(name, start, end, void=bool(tag["void"]) or name in VOID)
        return end

    def _holds_prose(self, tag: re.Match[str], name: str) -> bool:
        """Whether its attributes are really the words of a sentence, as in `<b then stop>`."""
        if "=" in tag["attributes"]:
            return False
        words = len(_PLAIN_WORD.findall(tag["attributes"]))
        is_unpaired = words > 1 and not self._closed_later(name, tag.start())
        return bool(tag["slash"]) or words >= _WORDS_IN_A_SENTENCE or is_unpaired

    def _is_custom_element(self, tag: re.Match[str], name: str) -> bool:
        """Tells `<document-embed uuid="x">` from a word in angle brackets, such as `<Name>`."""
        return bool(tag["void"]) or "=" in tag["attributes"] or self._closed_later(name, tag.start())

    def _mangled(self, written: str, tag: re.Match[str]) -> str | None:
        meant = _intended(written)
        if not meant or meant in HEADINGS:
            return meant
        # Two short names also spell words, as in <is>, so the tag must have a partner.
        if tag["slash"]:
            return meant if self.balancer.is_open(meant) and not self.balancer.is_open(written) else None
        return meant if self._closed_later(written, tag.start()) else None

    def _not_a_tag(self, start: int) -> int:
        """Passes over a comment, mends a tag that was cut short, or else escapes the `<`."""
        html = self.html
        # The scanner lets an unclosed comment run to the end, and takes any <!...> or <?...> for a comment.
        is_comment = html.startswith("<!--", start) and start <= self._last_closed_comment
        if is_comment or _DECLARATION.match(html, start):
            return markup_end(html, start) or len(html)
        fragment = _FRAGMENT.match(html, start)
        assert fragment
        word = fragment[1]
        names = [word[:length] for length in range(min(len(word), _LONGEST_NAME), 0, -1) if word[:length] in KNOWN]
        mend = self._cut_end_tag if html[start + 1] == "/" else self._cut_start_tag
        if end := mend(start, word, [name for name in names if name not in RAW_TEXT]):
            return end
        self.balancer.escape(start, max(fragment.end(), start + 2))
        return start + 1

    def _cut_end_tag(self, start: int, word: str, names: list[str]) -> int | None:
        """Mends `</dlThe scores`, where `names` are the tags that `word` starts with."""
        # Before a small letter, a name of one letter is more likely a word's first: </ability.
        names = [name for name in names if len(name) > 1 or name == "p" or not word[1:2].islower()]
        name = next((name for name in names if self.balancer.is_open(name) or name in HEADINGS), None)
        if not name:
            return None
        end = start + 2 + len(word if _FUSED_HEADING.fullmatch(word) else name)
        self.balancer.close(name, start, end, f"</{name} lacks its >, so a browser would hide the words after it")
        return end

    def _cut_start_tag(self, start: int, word: str, names: list[str]) -> int | None:
        """Mends `<strongbold</strong>`, where `names` are the tags that `word` starts with."""
        if end := self._cut_after_attributes(start, word):
            return end
        paired = self._closed_next(start, names)
        name = paired or self._block_at(start, word, names)
        if not name:
            return None
        end, message = start + 1 + len(name), f"<{name} lacks its >, so a browser would hide the words after it"
        if name in HEADINGS and not paired:
            # The rest of a heading that a diff deleted. The words are a paragraph's.
            self.balancer.remove(start, end, message)
        else:
            self.balancer.repairs.append(Repair(start, end, message, Edit(start, end, f"<{name}>")))
            self.balancer.open(name, start, end, void=name in VOID)
        return end

    def _cut_after_attributes(self, start: int, word: str) -> int | None:
        """Mends `<p class="a"Words` and `<p class="a>`."""
        unfinished = _UNFINISHED.match(self.html, start)
        name = word if word in KNOWN else _intended(word)
        if not unfinished or not name or name in RAW_TEXT:
            return None
        end, quote = unfinished.end(), unfinished[2] or ""
        attributes = self.html[start + 1 + len(word) : end - len(quote)]
        message = f"<{word} lacks its {'closing quote' if quote else '>'}, so a browser would hide what follows"
        self.balancer.repairs.append(Repair(start, end, message, Edit(start, end, f"<{name}{attributes}{quote}>")))
        self.balancer.open(name, start, end, void=name in VOID)
        return end

    def _closed_next(self, start: int, names: list[str]) -> str | None:
        """Gives the one of `names` whose end tag is the next tag, if that has nothing else to close."""
        following = _END_TAG_NAME.match(self.html, max(self.html.find("<", start + 1), 0))
        name = following[1] if following else ""
        return name if name in names and name not in VOID and not self.balancer.is_open(name) else None

    def _block_at(self, start: int, word: str, names: list[str]) -> str | None:
        """Gives the block that starts here, if this is where a block would start and `word` is not simply a word."""
        follows_a_tag = self.html[max(start - 1, 0) : start] in ("", ">", "\n")
        if not names or names[0] not in BLOCKS or not follows_a_tag:
            return None
        is_one_word = word[len(names[0]) :].islower()
        return names[0] if names[0] in HEADINGS or not is_one_word else None
