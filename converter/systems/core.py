"""What Foundry itself provides, whatever the game."""

import re

from converter.arithmetic.rolls import fill_references, roll_value
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import Document, dig
from converter.systems.base import Field, RenderContext, System, as_list, escaped

ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll")
RANDOM_ID = re.compile(r"(?=\w*\d[A-Za-z]|(?:[a-z\d]*[A-Z]){6})[A-Za-z0-9]{16}")
"""An id that Foundry made, as opposed to a key of 16 letters such as `gmNotesOnTactics`."""

_DESCRIPTION = (Field("description"),)
_PRIVATE = re.compile(r"\b(?:gm|dm(?!g)|keeper|referee|secret(?!ar|ion)|private|hidden)")
_GROUPS = ("system", "abilities", "attributes", "classes", "details", "labels", "skills", "traits")
_ABBREVIATIONS = ("str", "dex", "con", "int", "wis", "cha", "ac", "cl", "cr", "dc", "hp")
_SHORT_FORMS = {"mod": "modifier", "prof": "proficiency", "value": "", "config": "", "label": ""}


def path_words(path: str) -> str:
    """Gives a path such as `abilities.wis.mod` as words, for a value that only a running game knows."""
    *above, last = path.strip(".").split(".")
    steps = [step for step in above if step not in _GROUPS] + [last]
    words = " ".join(spaced(_SHORT_FORMS.get(step, step)) for step in steps).split()
    shown = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in words)
    return shown or spaced(path.partition(".")[0])


def worked_out(formula: str) -> str:
    """Gives the value of a formula if that is one whole number. Otherwise gives the formula."""
    value = roll_value(formula)
    return str(value) if value is not None and value.denominator == 1 else formula


def formula_words(formula: str, context: RenderContext) -> str:
    """Gives a roll formula with each `@path` replaced: by the number in the actor or item, or else by words."""

    def value(path: str) -> object:
        owner = context.item if path.startswith("item.") else context.actor or context.item
        found = dig(context.data_of(owner), path.removeprefix("item."))
        return found if type(found) in (int, float) else path_words(path)

    return worked_out(fill_references(formula, value)) if "@" in formula else formula


def changes_of(effect: Document) -> list[object]:
    """Gives the changes of an active effect, which newer versions of Foundry keep under `system`."""
    fields = effect.fields()
    return as_list(fields.get("changes") or dig(fields, "system.changes"))


def _roll(enricher: Enricher, context: RenderContext) -> str:
    return escaped(enricher.label or formula_words(shown_formula(enricher.body), context))


CORE = System(
    id="",
    fields={
        "ActiveEffect": _DESCRIPTION,
        "Adventure": (Field("caption"), Field("description")),
        "Card": (Field("description"), Field("faces.*.text"), Field("back.text")),
        "Cards": _DESCRIPTION,
        "Folder": _DESCRIPTION,
        "JournalEntry": (Field("content"),),
        "JournalEntryPage": (Field("text.content"),),
        "Playlist": _DESCRIPTION,
        "PlaylistSound": _DESCRIPTION,
        "RollTable": _DESCRIPTION,
        "TableResult": (Field("description"), Field("text")),
    },
    enrichers={"[[": _roll} | {f"[[/{command}": _roll for command in ROLL_COMMANDS},
    ignores_case=True,
)


def is_private(key: str) -> bool:
    """Whether a field's name marks it as the game master's. A random id may start with `Gm` by chance."""
    return not RANDOM_ID.fullmatch(key) and bool(_PRIVATE.search(spaced(key).lower()))
