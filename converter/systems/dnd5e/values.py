"""What the system's templates read as `game`: a creature's totals, a class's table and a spell list."""

import math
from collections import defaultdict

from converter.markup.enrichers import spaced
from converter.model import Document, dig
from converter.systems.base import Data, RenderContext, as_int, as_list
from converter.systems.dnd5e import terms
from converter.systems.dnd5e.numbers import Creature

_HIGHEST_LEVEL = 20
_SLOT_LEVELS = (
    *((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18)),
    *((11, 19), (13, 20), (15,), (17,)),
)
"""For each level of spell, the caster levels at which one more slot is gained."""
_CASTER_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_PACT_SLOT_LEVELS = (1, 2, 11, 17)


def computed(context: RenderContext) -> Data:
    document = context.document.untranslated
    data = context.data_of(document)
    match document.kind, document.subtype:
        case "Actor", "npc" | "character":
            return _creature(Creature(document, context))
        case "Item", "class" | "subclass":
            return {"levels": _levels(document, context)}
        case "JournalEntryPage", "class" | "subclass":
            item = context.index.find(str(data.get("item")), document)
            return {"levels": _levels(item, context) if item else []}
        case "JournalEntryPage", "spells":
            return {"spells": _spells_by_level(data, context)}
    return {}


def _creature(creature: Creature) -> Data:
    data = creature.data
    skills = [skill for skill in terms.SKILLS if dig(data, f"skills.{skill}.value")]
    return {
        "armor_class": creature.armor_class,
        "proficiency": creature.proficiency,
        "level": creature.level,
        "modifiers": {ability: creature.modifier(ability) for ability in terms.ABILITIES},
        "saves": {each: creature.save(each) for each in terms.ABILITIES if dig(data, f"abilities.{each}.proficient")},
        "skills": {terms.SKILLS[skill][0]: creature.skill(skill) for skill in skills},
        "passive_perception": 10 + creature.skill("prc"),
    }


def _levels(item: Document, context: RenderContext) -> list[Data]:
    """Gives a row for each level, with the features that are gained and the values that grow."""
    data = context.data_of(item)
    steps = [step for step in as_list(data.get("advancement")) if isinstance(step, dict)]
    features = _features(steps, context)
    if not any(features.values()):
        return []
    scales = {
        str(step.get("title")): dig(step, "configuration.scale") for step in steps if step.get("type") == "ScaleValue"
    }
    return [
        {
            "level": level,
            "features": features[level],
            "columns": {title: _scaled(scale, level) for title, scale in scales.items()} | _slots(data, level),
        }
        for level in (range(1, _HIGHEST_LEVEL + 1) if item.subtype == "class" else sorted(features))
    ]


def _features(steps: list[Data], context: RenderContext) -> dict[int, list[str]]:
    """Gives, by level, the UUIDs of what is granted and the titles of the choices."""
    features: dict[int, dict[str, str]] = defaultdict(dict)
    for step in steps:
        level = as_int(step.get("level"))
        if step.get("type") == "ItemGrant":
            for granted in as_list(dig(step, "configuration.items")):
                uuid = str(dig(granted, "uuid") or granted)
                if target := context.index.find(uuid, context.document):
                    features[level][target.name] = uuid
        elif step.get("type") in ("AbilityScoreImprovement", "Subclass"):
            # A choice often has the name of the feature that explains it.
            title = str(step.get("title") or spaced(step["type"]))
            features[level].setdefault(title, title)
    return defaultdict(list, {level: list(named.values()) for level, named in features.items()})


def _scaled(scale: object, level: int) -> object:
    steps = {as_int(reached): step for reached, step in scale.items()} if isinstance(scale, dict) else {}
    step = steps.get(max((reached for reached in steps if reached <= level), default=0))
    faces = dig(step, "faces")
    return f"{dig(step, 'number') or ''}d{faces}" if faces else dig(step, "value")


def _slots(data: Data, level: int) -> dict[str, int]:
    """Gives the spell slots at a level, by the heading of their column."""
    progression = dig(data, "spellcasting.progression")
    if progression == "pact":
        return {"Spell Slots": sum(level >= each for each in _PACT_SLOT_LEVELS), "Slot Level": min((level + 1) // 2, 5)}
    if progression not in _CASTER_DIVISORS:
        return {}
    divisor = _CASTER_DIVISORS[progression]
    starts_late = progression == "third" or (progression == "half" and dig(data, "source.rules") == "2014")
    caster = 0 if starts_late and level < divisor else math.ceil(level / divisor)
    highest = math.ceil(_HIGHEST_LEVEL / divisor)
    return {
        _ordinal(number): sum(caster >= each for each in gained)
        for number, gained in enumerate(_SLOT_LEVELS, 1)
        if gained[0] <= highest
    }


def _ordinal(number: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def _spells_by_level(data: Data, context: RenderContext) -> dict[int, list[str]]:
    by_level = defaultdict(list)
    for uuid in map(str, as_list(data.get("spells"))):
        if spell := context.index.find(uuid, context.document):
            by_level[as_int(context.data_of(spell).get("level"))].append((spell.name, uuid))
    return {level: [uuid for _, uuid in sorted(spells)] for level, spells in sorted(by_level.items())}
