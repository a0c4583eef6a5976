"""What the system's sheets show from data alone: stat blocks, spell headers, class tables and spell lists."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from converter.markup.enrichers import spaced
from converter.model import Document, dig
from converter.systems.base import Setting, capitalized, text
from converter.systems.dnd5e import terms
from converter.systems.dnd5e.numbers import Creature, Data, data_of, listed, whole

_FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}
_UNITS = {"inst": "Instantaneous", "perm": "Permanent", "disp": "Until dispelled", "spec": "Special"}
_UNITS |= {"dstr": "Until dispelled or triggered", "bonus": "Bonus action", "any": "Unlimited"}
_DEFENCES = {"dv": "Vulnerabilities", "dr": "Resistances", "di": "Immunities", "ci": "Condition Immunities"}
_ACTIVATIONS = {"bonus": "Bonus Action", "reaction": "Reaction", "legendary": "Legendary Action", "lair": "Lair Action"}
_PERIODS = {"day": "Day", "dawn": "Day", "dusk": "Day", "lr": "Long Rest", "sr": "Short Rest"}
_HIGHEST_LEVEL = 20


def generated(setting: Setting) -> tuple[str, str]:
    document = setting.document
    match document.kind, document.subtype:
        case "Actor", "npc" | "character":
            return _stat_block(Creature(document), setting), ""
        case "Item", "spell":
            return _spell_header(data_of(document), setting), ""
        case "Item", "class" | "subclass":
            return "", _progression(document, setting)
        case "Item", _ if not document.parent:
            return _item_header(data_of(document), setting), ""
        case "Item", "feat":
            return _feature_header(data_of(document)), ""
        case "JournalEntryPage", "class" | "subclass":
            item = setting.index.find(str(data_of(document).get("item")), document)
            if item:
                return "", f"{_progression(item, setting)}<p>See {_linked(item.uuid, setting)} for the details.</p>"
        case "JournalEntryPage", "spells":
            return "", _spell_list(data_of(document), setting)
    return "", ""


def _facts(setting: Setting, facts: Iterable[tuple[str, object]]) -> str:
    lines = [
        f"<strong>{terms.term(setting, '', name.replace(' ', ''), name)}</strong> {value}"
        for name, value in facts
        if value
    ]
    return f"<p>{'<br>'.join(lines)}</p>" if lines else ""


def _table(rows: Sequence[Sequence[object]]) -> str:
    cells = [["th" if number == 0 else "td", row] for number, row in enumerate(rows)]
    body = "".join(f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in row)}</tr>" for tag, row in cells)
    return f"<table>{body}</table>"


def _stat_block(creature: Creature, setting: Setting) -> str:
    data = creature.data
    if not isinstance(data.get("abilities"), dict):
        return ""
    size = terms.SIZES.get(dig(data, "traits.size"), "")
    kind = f"{size and terms.term(setting, 'Size', size)} {text(capitalized(dig(data, 'details.type.value') or ''))}"
    subtitle = ", ".join(filter(None, (kind.strip(), text(dig(data, "details.alignment")))))
    health, dice = whole(dig(data, "attributes.hp.max")), dig(data, "attributes.hp.formula")
    top = [
        ("Armor Class", creature.armor_class),
        ("Hit Points", health and text(f"{health} ({dice})" if dice else health)),
        ("Speed", _distances(dig(data, "attributes.movement"))),
    ]
    names = {
        each: text(setting.labels.get(f"DND5E.Ability{each.title()}Abbr", each).upper()) for each in terms.ABILITIES
    }
    scores = [f"{whole(dig(data, f'abilities.{each}.value'))} ({creature.modifier(each):+})" for each in names]
    saves = [each for each in names if dig(data, f"abilities.{each}.proficient")]
    skills = [skill for skill in terms.SKILLS if dig(data, f"skills.{skill}.value")]
    rating = dig(data, "details.cr")
    bottom = [
        ("Saving Throws", ", ".join(f"{names[each]} {creature.save(each):+}" for each in saves)),
        ("Skills", ", ".join(f"{terms.skill_name(setting, skill)} {creature.skill(skill):+}" for skill in skills)),
        *((name, _traits(dig(data, f"traits.{key}"))) for key, name in _DEFENCES.items()),
        ("Senses", _distances(dig(data, "attributes.senses.ranges") or dig(data, "attributes.senses"))),
        ("Languages", _traits(dig(data, "traits.languages"))),
        ("Challenge Rating", text(_FRACTIONS.get(rating, rating))),
    ]
    abilities = _table([list(names.values()), scores])
    return f"<p><em>{subtitle}</em></p>{_facts(setting, top)}{abilities}{_facts(setting, bottom)}"


def _distances(ranges: object) -> str:
    pairs = ranges.items() if isinstance(ranges, dict) else ()
    units = dig(ranges, "units") or "ft"
    found = sorted((name != "walk", name, whole(value)) for name, value in pairs if whole(value))
    return text(", ".join(f"{name.title() if named else ''} {value} {units}".strip() for named, name, value in found))


def _traits(trait: object) -> str:
    names = [*(spaced(str(name)).title() for name in listed(dig(trait, "value"))), dig(trait, "custom")]
    return text(", ".join(map(str, filter(None, names))))


def _amount(group: object, unit_key: str = "units") -> str:
    value, unit = dig(group, "value"), str(dig(group, unit_key) or "")
    if unit in _UNITS or not value:
        return text(_UNITS.get(unit) or capitalized(unit))
    plural = "s" if whole(value) > 1 and unit.isalpha() and len(unit) > 2 else ""
    return text(f"{value} {unit}{plural}")


def _level_name(level: int, setting: Setting) -> str:
    return terms.term(setting, "SpellLevel", str(level), f"Level {level}" if level else "Cantrip")


def _spell_header(data: Data, setting: Setting) -> str:
    if "level" not in data:
        return ""
    properties, school, materials = listed(data.get("properties")), data.get("school"), dig(data, "materials.value")
    components = ", ".join(name[0].upper() for name in ("vocal", "somatic", "material") if name in properties)
    duration = _amount(data.get("duration"))
    facts = [
        ("Casting Time", _amount(data.get("activation"), "type") + (" or Ritual" if "ritual" in properties else "")),
        ("Range", _amount(data.get("range"))),
        ("Components", text(f"{components} ({materials})" if materials else components)),
        ("Duration", f"Concentration, up to {duration}" if "concentration" in properties else duration),
    ]
    kind = [_level_name(whole(data["level"]), setting)]
    kind += [terms.term(setting, "School", school, terms.SCHOOLS.get(school))] if school else []
    return f"<p><em>{', '.join(kind)}</em></p>{_facts(setting, facts)}"


def _item_header(data: Data, setting: Setting) -> str:
    base, price, weight = dig(data, "damage.base"), dig(data, "price.value"), dig(data, "weight.value")
    dice = dig(base, "denomination") and text(f"{base.get('number') or 1}d{base['denomination']}")
    kinds = " or ".join(terms.damage_name(setting, str(kind)) for kind in listed(dig(base, "types")))
    facts = [
        ("Rarity", text(capitalized(spaced(str(data.get("rarity") or "")).lower()))),
        ("Damage", dice and f"{dice} {kinds}"),
        ("Armor Class", text(dig(data, "armor.value") or None)),
        ("Price", price and text(f"{price} {str(dig(data, 'price.denomination') or 'gp').upper()}")),
        ("Weight", weight and text(f"{weight} {dig(data, 'weight.units') or 'lb'}")),
    ]
    return _facts(setting, facts)


def _feature_header(data: Data) -> str:
    """When a creature can use it, and how often."""
    activation = next((dig(activity, "activation.type") for activity in listed(data.get("activities"))), None)
    recovery = next(iter(listed(dig(data, "uses.recovery"))), None)
    uses, period, least = whole(dig(data, "uses.max")), dig(recovery, "period"), whole(dig(recovery, "formula"))
    if period == "recharge" and least:
        often = f"Recharge {least}{'–6' if least < 6 else ''}"
    else:
        often = f"{uses}/{_PERIODS[period]}" if uses and period in _PERIODS else ""
    facts = ", ".join(filter(None, (_ACTIVATIONS.get(activation or ""), often)))
    return f"<p><em>{facts}</em></p>" if facts else ""


def _linked(uuid: object, setting: Setting) -> str:
    document = setting.index.find(str(uuid), setting.document)
    return setting.link(document, text(document.name)) if document else ""


def _progression(item: Document, setting: Setting) -> str:
    """The features gained and the values that grow, level by level."""
    features: dict[int, list[str]] = defaultdict(list)
    scales = {}
    for step in listed(data_of(item).get("advancement")):
        if dig(step, "type") == "ItemGrant":
            granted = (dig(each, "uuid") or each for each in listed(dig(step, "configuration.items")))
            features[whole(step.get("level"))] += filter(None, (_linked(uuid, setting) for uuid in granted))
        elif dig(step, "type") == "ScaleValue" and isinstance(scale := dig(step, "configuration.scale"), dict):
            scales[text(step.get("title"))] = {whole(level): value for level, value in scale.items()}
        elif dig(step, "type") in ("AbilityScoreImprovement", "Subclass"):
            features[whole(step.get("level"))].append(text(step.get("title") or spaced(step["type"])))
    levels = range(1, _HIGHEST_LEVEL + 1) if item.subtype == "class" else sorted(features)
    rows = [
        [level, ", ".join(_each_once(features[level])), *(_scaled(each, level) for each in scales.values())]
        for level in levels
    ]
    header = [terms.term(setting, "", "level"), terms.term(setting, "", "features"), *scales]
    title = f"{item.subtype.title()} Features"
    return f"<h2>{title}</h2>{_table([header, *rows])}" if any(features.values()) else ""


def _each_once(features: list[str]) -> list[str]:
    """A choice often has the name of the feature that explains it."""
    return [name for name in dict.fromkeys(features) if not any(f">{name}<" in other for other in features)]


def _scaled(scale: dict[int, object], level: int) -> str:
    step = scale.get(max((reached for reached in scale if reached <= level), default=0))
    faces = dig(step, "faces")
    return text(f"{dig(step, 'number') or ''}d{faces}" if faces else dig(step, "value") or "—")


def _spell_list(data: Data, setting: Setting) -> str:
    by_level = defaultdict(list)
    for uuid in listed(data.get("spells")):
        if spell := setting.index.find(str(uuid), setting.document):
            by_level[whole(data_of(spell).get("level"))].append(spell)
    return "".join(
        f"<h2>{_level_name(level, setting)}</h2><ul>"
        + "".join(f"<li>{setting.link(each, text(each.name))}</li>" for each in sorted(spells, key=lambda s: s.name))
        + "</ul>"
        for level, spells in sorted(by_level.items())
    )
