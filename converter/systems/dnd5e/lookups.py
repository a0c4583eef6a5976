"""`[[lookup @path]]`: a value from the actor, the item or one of its activities."""

from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher, spaced
from converter.model import dig
from converter.systems.base import RenderContext, as_int, capitalized, escaped, looked_up
from converter.systems.conventions import styled
from converter.systems.dnd5e.numbers import Usage, described
from converter.systems.dnd5e.terms import term

_COUNTS = ("each", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ROUND_SHAPES = {"sphere": "Sphere", "cylinder": "Cylinder", "circle": "Circle"}


def lookup(enricher: Enricher, context: RenderContext) -> str:
    options = options_of(enricher.body)
    written = options.pairs.get("path") or next((word for word in options.words if word.startswith("@")), "")
    path = written.removeprefix("@")
    if path in ("name", "item.name"):
        owner = context.actor if path == "name" else context.item
        value: object = owner and owner.name
    else:
        value = _value(path, Usage(context, options.pairs.get("activity")), context)
    return escaped(styled(looked_up(value) or enricher.label or described(path), options))


def _value(path: str, usage: Usage, context: RenderContext) -> object:
    group, _, rest = path.partition(".")
    if path in ("save.dc.value", "check.dc.value"):
        return usage.dc(group) or usage.dc_words(group)
    if path in ("labels.description.affects", "target.affects.labels.statblock", "target.affects.labels.description"):
        return _affected(usage, context)
    if path == "labels.description.template":
        return _area(usage, context)
    if path == "healing.formula":
        return " + ".join(part.formula for part in usage.damage())
    if path == "resources.legact.label" and (uses := usage.value("resources.legact.max")):
        return f"Legendary action uses: {uses}. Each is taken after another creature's turn, and all return on its own."
    if path == "item.range.reach":
        return usage.value(path) or 5
    inherited = group in ("range", "target", "duration", "activation")
    found = dig(usage.inherited(group), rest) if inherited else dig(usage.activity, path)
    return usage.filled(found) if isinstance(found, str | int | float) else usage.value(path)


def _affected(usage: Usage, context: RenderContext) -> str:
    target = usage.inherited("target")
    kind = str(dig(target, "affects.type") or "creature")
    count = as_int(dig(target, "affects.count")) or (0 if dig(target, "template.type") else 1)
    number = _COUNTS[count] if 0 <= count < len(_COUNTS) else str(count)
    form = {0: "each", 1: "one"}.get(abs(count), "other")
    noun = "willing creature" if kind == "willing" else spaced(kind).lower()
    english = f"{number} {noun}{'s' if count > 1 else ''}"
    return context.label(f"DND5E.TARGET.Type.{capitalized(kind)}.Counted.{form}", english, number=number)


def _area(usage: Usage, context: RenderContext) -> str | None:
    template = usage.inherited("target").get("template")
    shape, units = dig(template, "type"), dig(template, "units") or "ft"
    if not isinstance(shape, str) or not shape:
        return None
    size, width, height = (usage.filled(dig(template, key)) for key in ("size", "width", "height"))
    unit = {"ft": "foot", "mi": "mile", "m": "meter"}.get(units, units)
    sizes = f"{size}-{unit}{'-radius' if shape in _ROUND_SHAPES else ''}"
    if shape == "line" and width:
        sizes += f"-long, {width}-{unit}-wide"
    elif shape == "cylinder" and height:
        sizes += f", {height}-{unit}-high"
    name = "Emanation" if shape == "radius" else shape.title()
    return f"{sizes} {term(context, 'TARGET.Type.', f'{name}.Label', name)}"
