"""Words for the enrichers of a system that we do not know.

Systems borrow enrichers from each other, so the usual names have a usual meaning. Any other enricher keeps its
name and its arguments as words.
"""

import re
from collections.abc import Callable

from converter.foundry.links import ID, Options, options_of
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import Document, dig
from converter.systems.base import RenderContext, capitalized, escaped, joined, looked_up
from converter.systems.core import RANDOM_ID, formula_words

_DISPLAY_FLAGS = frozenset(("average", "extended", "long", "short", "hideDC", "lowercase", "uppercase", "capitalize"))
_DISPLAY_KEYS = frozenset(("format", "style", "average", "evaluate", "activity", "apply", "showDC", "show-dc"))
_PIPED_PARAMETER = re.compile(r"(?:^|\|)\s*([A-Za-z][\w-]*):")
_TYPE_WORD = re.compile(r"[A-Za-z][A-Za-z/|]{2,}")
_ID_ALONE = re.compile(rf"\S*\.{ID.pattern}|{RANDOM_ID.pattern}|(?=\w*00$){ID.pattern}")
_LONGEST_ABBREVIATION = 3


def has_usual_name(enricher: Enricher) -> bool:
    return _name(enricher).lower() in _USUAL


def usual_words(enricher: Enricher, context: RenderContext) -> str:
    """Gives the HTML for an enricher that no system of ours has."""
    name = _name(enricher)
    options = _options(enricher)
    if name.lower() in _LOOKUPS:
        return escaped(looked_up_words(options, context, enricher.label))
    if name.lower() in _REFERENCES:
        return _reference(options, context, enricher.label) or escaped(spaced(name).lower())
    if enricher.label:
        return escaped(enricher.label)
    return escaped(_USUAL.get(name.lower(), _named)(spaced(name).lower(), options, context))


def rule_named(name: str, context: RenderContext) -> Document | None:
    """Finds the only journal page that has this name."""
    pages = [each for each in context.index.named(name) if each.kind == "JournalEntryPage" and not each.original]
    return context.index.translations.get(pages[0], pages[0]) if len(pages) == 1 else None


def styled(words: str, options: Options) -> str:
    """Applies a lookup's `lowercase`, `uppercase` or `capitalize`."""
    styles = {*options.words, options.pairs.get("style")}
    if "lowercase" in styles:
        return words.lower()
    if "uppercase" in styles:
        return words.upper()
    return capitalized(words) if "capitalize" in styles else words


def split_formula(words: list[str], options: Options, is_type: re.Pattern[str]) -> tuple[str, list[str]]:
    """Splits the `words` of a body such as `2d6 + 1 fire/cold` into the formula and the types."""
    types = [word for word in words if is_type.fullmatch(word)]
    formula = options.pairs.get("formula") or " ".join(word for word in words if word not in types)
    return formula, re.findall(r"\w+", " ".join([*types, options.pairs.get("type", "")]))


def part_with_id(identifier: str, context: RenderContext) -> Document | None:
    """Finds an effect, an item or another part of the text's document, or of one around that."""
    parts = (part for owner in context.document.lineage() for part in owner.children)
    return next((part for part in parts if part.id == identifier), None)


def looked_up_words(options: Options, context: RenderContext, fallback: str | None) -> str:
    """Gives the value of a lookup if the data has it, or else its fallback, or else its formula as words."""
    formula = options.pairs.get("formula") or options.pairs.get("path") or " ".join(_arguments(options))
    if formula == "@name":
        value = looked_up(context.actor.name) if context.actor else None
        return styled(value or fallback or "creature", options)
    value = looked_up(dig(context.data_of(context.actor or context.item), formula.removeprefix("@")))
    computed = formula_words(formula, context)
    is_number = computed.lstrip("-").isdigit()
    return styled(value or (computed if is_number else fallback or computed), options)


def _name(enricher: Enricher) -> str:
    return enricher.name.removeprefix("/").rpartition(".")[2]


def _options(enricher: Enricher) -> Options:
    """Reads a body that is written as `a b=c`, or as `a|b:c`."""
    if enricher.sigil == "[[" or not ("|" in enricher.body or _PIPED_PARAMETER.match(enricher.body)):
        return options_of(shown_formula(enricher.body))
    options = Options([], {})
    for parameter in re.split(r"[|,]", shown_formula(enricher.body)):
        key, colon, value = parameter.strip().partition(":")
        if colon:
            options.pairs[key] = value.strip()
        elif key:
            options.words.append(key)
    return options


def _arguments(options: Options) -> list[str]:
    """Gives the bare words that are neither an id nor a flag about the enricher's looks."""
    return [word for word in options.words if word not in _DISPLAY_FLAGS and not _ID_ALONE.fullmatch(word)]


def _pairs(options: Options) -> dict[str, str]:
    """Gives the `key=value` pairs that say something to a reader."""
    return {
        key: value
        for key, value in options.pairs.items()
        if key not in _DISPLAY_KEYS and value not in ("", "true", "false") and not _ID_ALONE.fullmatch(value)
    }


def _target(options: Options, context: RenderContext) -> Document | None:
    """Finds the document that an argument names by its UUID, or by the id of a part of the item or actor."""
    for word in filter(_ID_ALONE.fullmatch, (*options.words, *options.pairs.values())):
        if found := part_with_id(word, context) or context.index.find(word, context.document):
            return found
    return None


def _term(word: str) -> str:
    """Writes `con` as CON and `sleight-of-hand` as Sleight of Hand."""
    if len(word) <= _LONGEST_ABBREVIATION and word.isalpha():
        return word.upper()
    return spaced(word).title().replace(" Of ", " of ").replace("/", " or ")


def _reference(options: Options, context: RenderContext, label: str | None) -> str:
    words = " ".join(spaced(word) for word in (*_arguments(options), *_pairs(options).values()))
    target = _target(options, context) or rule_named(words, context)
    shown = label or (target.name if target else words)
    return context.link(target, escaped(shown)) if shown else ""


def _check(name: str, options: Options, context: RenderContext) -> str:
    pairs, words = _pairs(options), _arguments(options)
    numbers = [word for word in words if word.isdigit()]
    dc = formula_words(pairs.pop("dc", numbers[0] if numbers else ""), context)
    terms = [_term(word) for word in (*words, *pairs.values()) if word not in numbers[:1]]
    is_long = "long" in (*options.words, options.pairs.get("format"))
    noun = "save" if name == "save" else "check"
    return joined(" ", dc and f"DC {dc}", *terms, noun if is_long or not terms else "")


def _damage(name: str, options: Options, context: RenderContext) -> str:
    words = _arguments(options)
    kinds = [word for word in words if _TYPE_WORD.fullmatch(word)]
    formula = options.pairs.get("formula") or " ".join(word for word in words if word not in kinds)
    kind = re.sub(r"[/|]", " or ", joined(" ", *kinds, options.pairs.get("type")))
    # Without a formula, the system takes it from the item, whose numbers stand above the text.
    return joined(" ", formula_words(formula, context), kind) if formula else "the listed"


def _attack(name: str, options: Options, context: RenderContext) -> str:
    bonus = formula_words(options.pairs.get("formula") or " ".join(_arguments(options)), context)
    return f"+{bonus}" if bonus.isdigit() else bonus or f"its {name} bonus"


def _icon(name: str, options: Options, context: RenderContext) -> str:
    return f"({joined(', ', *_arguments(options), *_pairs(options).values()) or name})"


def _named(name: str, options: Options, context: RenderContext) -> str:
    """Gives the enricher's name with its arguments, such as `corruption (minor)`."""
    target = _target(options, context)
    words = [formula_words(word, context) for word in _arguments(options)]
    pairs = [f"{spaced(key).lower()} {formula_words(value, context)}" for key, value in _pairs(options).items()]
    details = joined(", ", target and target.name, " ".join(words), *pairs).replace("{", "").replace("}", "")
    return f"{name} ({details})" if details else name


_LOOKUPS = ("lookup", "calc")
# These names only say what kind of thing the argument is, so the argument reads well alone.
_REFERENCES = (
    *("action", "apply", "condition", "effect", "item", "keyword", "language"),
    *("ref", "reference", "rule", "spell", "status", "tag", "term", "trait"),
)
_USUAL: dict[str, Callable[[str, Options, RenderContext], str]] = {
    **dict.fromkeys((*_LOOKUPS, *_REFERENCES), _named),
    **dict.fromkeys(("check", "request", "save", "skill", "tool"), _check),
    **dict.fromkeys(("damage", "heal", "healing"), _damage),
    "attack": _attack,
    "icon": _icon,
}
