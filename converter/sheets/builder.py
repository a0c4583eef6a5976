"""Builds one sheet. Its public methods are the functions that a template can call."""

from collections.abc import Iterable, Mapping

from converter.model import Document, Passage, dig
from converter.profile import FieldProfile
from converter.profile.keys import looks_like_id
from converter.sheets.generic import Entry, Mechanics, effects_html, entry_html, rows_html
from converter.sheets.phrases import phrase
from converter.sheets.selection import Selection
from converter.sheets.sheet import Placed, PropertyValue, Sheet, as_html, facts_html, grid_html, is_set, tags_html
from converter.sheets.subject import Subject, from_system, path_of, repeats_main_text
from converter.systems.base import escaped

_PLAIN_LABELS = ("Notes", "Description")
_EMPTY_CELL = "—"


class Builder:
    """Builds a sheet. `chosen` has the user's properties for the type: the path of each value, by its label."""

    def __init__(self, subject: Subject, chosen: Mapping[str, str] | None = None) -> None:
        self.subject, self._chosen = subject, chosen
        self._sheet = Sheet()
        self._placed: set[Passage | Document] = set()
        self._other_texts: list[Placed] | None = None
        self._other_parts: list[Placed] | None = None
        self._mechanics: Mechanics | None = None

    def finish(self, html: str) -> Sheet:
        """Gives the sheet. What was not placed by itself goes where `texts` and `parts` were called."""
        document = self.subject.document
        if self._other_texts is not None:
            texts = [passage for passage in self.subject.texts.values() if passage not in self._placed]
            texts = [passage for passage in texts if not (passage.label and repeats_main_text(passage, document))]
            self._other_texts += [Placed(passage, self._label_of(passage)) for passage in texts]
        if self._other_parts is not None:
            self._other_parts += [Placed(part) for part in document.children if part not in self._placed]
        self._sheet.html = html
        return self._sheet

    def default(self) -> Sheet:
        """Gives the sheet of a type that has no template."""
        return self.finish(self.mechanics() + self.texts() + self.entries() + self.parts())

    def plain(self) -> Sheet:
        """Gives the sheet of a document that has no mechanics."""
        return self.finish(self.texts() + self.parts())

    def mechanics(self, *left_out: str) -> str:
        """Gives the properties that the user chose, or else the values that tell the document apart."""
        if self._chosen is not None:
            return self._chosen_facts(self._chosen)
        self._mechanics = Mechanics(self.subject, frozenset(left_out))
        has_only_effects = not self.subject.texts and self.subject.source.kind != "Actor"
        return self._mechanics.html(self._sheet) + (effects_html(self.subject) if has_only_effects else "")

    def entries(self) -> str:
        """Gives the long lists in the data, such as what a class grants at each level."""
        if self._chosen is not None:
            return ""
        mechanics = self._mechanics or Mechanics(self.subject)
        sections = [(label, self._entries(entries)) for label, entries in mechanics.lists]
        sections += [(label, rows_html(table)) for label, table in mechanics.tables]
        return "".join(f"<h2>{escaped(label)}</h2>{html}" for label, html in sections)

    def tags(self, *values: PropertyValue | None) -> str:
        flat = [each for value in values for each in (value if isinstance(value, list) else [value])]
        return tags_html([str(each) for each in flat if is_set(each)])

    def facts(self, values: Mapping[str, PropertyValue | None]) -> str:
        return facts_html(self._recorded(values).items())

    def grid(self, values: Mapping[str, PropertyValue | None]) -> str:
        shown = self._recorded(values)
        labels = map(self.subject.language.translate, values)
        return grid_html({label: shown.get(label, _EMPTY_CELL) for label in labels}) if shown else ""

    def properties(self, values: Mapping[str, PropertyValue | None]) -> str:
        """Records values for front matter and index tables, without showing them."""
        self._recorded(values)
        return ""

    def text(self, path: str) -> str:
        passage = self.subject.texts.get(path)
        return self._place([Placed(passage, nested=True)]) if passage else ""

    def part(self, part: Document) -> str:
        is_own = part.parent is self.subject.document
        return self._place([Placed(part, nested=True)]) if is_own else ""

    def texts(self) -> str:
        if self._other_texts is not None:
            return ""
        self._other_texts = []
        return self._sheet.slot(self._other_texts)

    def parts(self) -> str:
        if self._other_parts is not None:
            return ""
        self._other_parts = []
        return self._sheet.slot(self._other_parts)

    def _place(self, contents: Iterable[Placed]) -> str:
        new = [each for each in contents if each.what not in self._placed]
        self._placed.update(each.what for each in new)
        return self._sheet.slot(new) if new else ""

    def _recorded(self, values: Mapping[str, PropertyValue | None]) -> dict[str, PropertyValue]:
        shown = {}
        for name, value in values.items():
            if value is not None and is_set(value):
                label = self.subject.language.translate(name)
                shown[label] = value
                self._sheet.record(name, label, value)
        return shown

    def _entries(self, entries: list[Entry]) -> str:
        subject = self.subject
        if not any(subject.texts_under(entry.path) for entry in entries):
            return f"<ul>{''.join(dict.fromkeys(entry_html(entry) for entry in entries))}</ul>"
        blocks = []
        for entry in entries:
            texts = self._place(Placed(passage, nested=True) for passage in subject.texts_under(entry.path))
            blocks.append(f"<h3>{escaped(entry.title)}</h3>{texts}<p>{as_html(entry.summary)}</p>")
        return "".join(blocks)

    def _label_of(self, passage: Passage) -> str | None:
        """Gives the heading of a text: the name of the entry that it is in, or the label of its field."""
        is_only_text = len(self.subject.texts) == 1
        if not passage.label or (is_only_text and passage.label in _PLAIN_LABELS):
            return None
        *above, _ = path = path_of(passage).split(".")
        for length in range(len(above), 1, -1):
            name = self._stored([*above[:length], "name"])
            is_entry = above[length - 1].isdigit() or looks_like_id(above[length - 1])
            if is_entry and isinstance(name, str) and name:
                return self.subject.language.localize(name)
        return self.subject.language.translate(passage.label) if not any(map(looks_like_id, path[-2:])) else None

    def _stored(self, path: list[str]) -> object:
        subject = self.subject
        value: object = {"system": subject.values} if path[0] == "system" else subject.source.fields()
        for key in path:
            if isinstance(value, list):
                value = dict(zip(map(str, range(len(value))), value, strict=True))
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def _chosen_facts(self, chosen: Mapping[str, str]) -> str:
        shown, private = [], []
        selection = Selection(self.subject, everything=True)
        for label, path in chosen.items():
            steps = from_system(path).split(".")
            profile = self.subject.profile.field_at(steps) or FieldProfile()
            derived = dig({"system": self.subject.derived}, from_system(path))
            value = derived if isinstance(derived, int | float) else self._stored(steps)
            node = selection.node("", value, profile, path)
            if not node:
                continue
            if self._is_private(steps):
                private.append((label, phrase(node)))
                continue
            shown.append((label, phrase(node)))
            is_typed = isinstance(node.raw, bool)
            self._sheet.record(label, label, node.raw if is_typed else phrase(node))
        private += [(node.label, phrase(node)) for node in selection.private]
        return facts_html(shown) + self.subject.secret(facts_html(private))

    def _is_private(self, path: list[str]) -> bool:
        subject = self.subject
        return any(subject.is_private(key, subject.profile.field_at(path[:end])) for end, key in enumerate(path, 1))
