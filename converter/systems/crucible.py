"""Crucible."""

import re

from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher, spaced
from converter.model import dig
from converter.systems.base import Callout, Field, Renderer, Setting, System, capitalized, looked_up, text
from converter.systems.core import path_words

_STATUS_KEYS = {"blinded": "Blind", "deafened": "Deaf", "silenced": "Mute", "frightened": "Fear"}
_TAG_KEYS = {
    "dualwield": "DualWield",
    "onehand": "OneHand",
    "twohand": "TwoHanded",
    "mainhand": "MainHand",
    "offhand": "OffHand",
    "noncombat": "NonCombat",
}
_DND5E_SKILLS = {
    "athletics": "acr acrobatics ath",
    "wilderness": "ani nat sur animalhandling nature survival",
    "arcana": "arc rel religion",
    "deception": "dec ins insight",
    "society": "his history",
    "intimidation": "itm",
    "awareness": "inv prc investigation perception",
    "medicine": "med",
    "performance": "prf",
    "diplomacy": "per persuasion",
    "stealth": "slt ste sleightofhand",
}
_SKILLS = {theirs: ours for ours, names in _DND5E_SKILLS.items() for theirs in names.split()}
_NOUN_GESTURES = ("aspect", "aura", "cone", "conjure")
_ADJECTIVE_GESTURES = ("blast", "create", "influence", "sense", "step", "strike", "surge")
_ADJECTIVE_RUNES = ("earth", "illumination", "illusion", "kinesis", "storm")
_COINS = re.compile(r"(?<=\d)(?=[cspg]p\b)")


def _term(setting: Setting, group: str, identifier: str, key: str | None = None) -> str:
    """The label of an id, which language files key with a capital letter or as it is."""
    key = key or capitalized(identifier)
    keys = (f"{group}.{key}", f"{group}.{key}.Name", f"{group}.{identifier}")
    return setting.label(next((each for each in keys if each in setting.labels), ""), spaced(identifier).title())


def _condition_named(identifier: str, setting: Setting, label: str | None = None) -> str:
    name = text(label) or _term(setting, "ACTIVE_EFFECT.STATUSES", identifier, _STATUS_KEYS.get(identifier))
    pages = (page for page in setting.index.named(identifier) if page.kind == "JournalEntryPage")
    return setting.link(next(pages, None), name)


def _condition(enricher: Enricher, setting: Setting) -> str:
    return _condition_named(enricher.body, setting, enricher.label)


def _rule(enricher: Enricher, setting: Setting) -> str:
    group, _, identifier = enricher.body.rpartition(".")
    if group == "condition":
        return _condition_named(identifier, setting, enricher.label)
    group = "DEFENSES" if f"DEFENSES.{capitalized(identifier)}" in setting.labels else "ACTION.TAG"
    key = _TAG_KEYS.get(identifier)
    return text(enricher.label) or _term(setting, group, key or identifier)


def _ref(enricher: Enricher, setting: Setting) -> str:
    owners = {"actor": setting.actor, "item": setting.item}
    head, _, rest = enricher.body.partition(".")
    owner, path = (owners[head], rest) if head in owners else (setting.document, enricher.body)
    value = None
    if owner:
        data = owner.fields()
        value = owner.name if path == "name" else dig(data, path) or dig(data, f"system.details.{path}")
    return text(looked_up(value) or enricher.label or path_words(enricher.body))


def _action(enricher: Enricher, setting: Setting) -> str:
    owner_id, _, identifier = enricher.body.rpartition(" ")
    owner = setting.index.find(owner_id, setting.document)
    for action in owner.walk() if owner else ():
        if action.kind == "Action" and action.id == identifier and action.name:
            return setting.link(action, text(action.name))
    return _term(setting, "ACTION.DEFAULT_ACTIONS", identifier)


def _spell_name(parts: list[str], setting: Setting) -> str:
    rune, gesture, inflection = [*parts, "", "", ""][:3]
    names = {"rune": _term(setting, "SPELL.RUNES", rune), "gesture": _term(setting, "SPELL.GESTURES", gesture)}
    adjective = setting.labels.get(f"SPELL.RUNES.{capitalized(rune)}Adj")
    if not gesture:
        name = names["rune"]
    elif gesture in _ADJECTIVE_GESTURES or (gesture not in _NOUN_GESTURES and rune in _ADJECTIVE_RUNES):
        name = setting.label("SPELL.NameFormatAdj", "{rune} {gesture}", **names | {"rune": adjective or names["rune"]})
    else:
        name = setting.label("SPELL.NameFormatNoun", "{gesture} of {rune}", **names)
    if not inflection:
        return name
    participle = f"{inflection.title().removesuffix('e')}ed"
    return f"{setting.label(f'SPELL.INFLECTIONS.{capitalized(inflection)}Adj', participle)} {name}"


def _spell(enricher: Enricher, setting: Setting) -> str:
    return _spell_name(enricher.body.removeprefix("spell.").split("."), setting)


def _scroll(enricher: Enricher, setting: Setting) -> str:
    spell = _spell_name(enricher.body.split(), setting)
    template = setting.label("CONSUMABLE.SCROLL.ScrollName", "Scroll of {scroll}")
    return text(enricher.label) or re.sub(r"\{\w+\}", lambda _: spell, template)


def _specific(key: str, group: str, noun: str) -> Renderer:
    def render(enricher: Enricher, setting: Setting) -> str:
        return setting.label(key, f"{noun.title()}: {{{noun}}}", **{noun: _term(setting, group, enricher.body)})

    return render


def _hazard(enricher: Enricher, setting: Setting) -> str:
    rank, *tags = enricher.body.split() or [""]
    hazard = setting.label("HAZARD.Rank", "Hazard {rank}", rank=text(rank), danger=text(rank))
    details = [_term(setting, "ACTION.TAG", "severe")] if "severe" in tags else []
    name, details = (text(enricher.label), [hazard, *details]) if enricher.label else (hazard, details)
    return f"{name} ({', '.join(details)})" if details else name


def _dc(setting: Setting, value: str) -> str:
    return setting.label("DICE.DCSpecific", "DC {dc}", dc=text(value))


def _skill_check(enricher: Enricher, setting: Setting) -> str:
    skill, *rest = enricher.body.split() or [""]
    details = ", ".join(_dc(setting, word) for word in rest if word.isdigit())
    for mode in ("passive", "group"):
        if mode in rest:
            added = setting.label(f"DICE.DCAdditional{mode.title()}", f"{{dc}}, {mode.title()}", dc=details)
            details = added if details in added else f"{details}, {added.lstrip(', ')}"
    name = _term(setting, "SKILL.LABELS", _SKILLS.get(skill.lower(), skill) if enricher.name == "/skill" else skill)
    return f"{name} ({details.lstrip(', ')})" if details else name


def _award(enricher: Enricher, setting: Setting) -> str:
    words = enricher.body.split()
    amounts = ", ".join(text(_COINS.sub(" ", word)) for word in words if word != "each")
    if "each" not in words:
        return amounts
    each = setting.label("AWARD.Each", "{award} each", award=amounts)
    return each if amounts in each else f"{amounts} {each}"


def _milestone(enricher: Enricher, setting: Setting) -> str:
    count = text(enricher.body or "1")
    form, noun = ("one", "Milestone") if count == "1" else ("other", "Milestones")
    label = re.sub(r"\{\w+\}", lambda _: count, setting.label(f"AWARD.MILESTONE.{form}", noun))
    return label if count in label else f"{count} {label}"


def _talent(enricher: Enricher, setting: Setting) -> str:
    talent = setting.index.find(enricher.body, setting.document)
    return setting.link(talent, f"Talent: {text(talent.name)}") if talent else "Talent"


def _loot(enricher: Enricher, setting: Setting) -> str:
    words, pairs = options_of(enricher.body)
    item = setting.index.find(words[0], setting.document) if words else None
    traits = [pairs.pop("quality", ""), *pairs, *words[1:]]
    name = " ".join([*(spaced(trait).title() for trait in traits if trait), item.name if item else "Item"])
    return setting.link(item, text(enricher.label or name))


def _counterspell(enricher: Enricher, setting: Setting) -> str:
    pairs = options_of(enricher.body).pairs
    parts = [part for part in ("rune", "gesture", "inflection") if part in pairs]
    terms = [_term(setting, f"SPELL.{part.upper()}S", pairs[part]) for part in parts]
    details = ", ".join([*terms, _dc(setting, pairs.get("dc", "15"))])
    template = setting.label("SPELL.COUNTERSPELL.Detailed", "Counterspell ({details})")
    return re.sub(r"\{\w+\}", lambda _: details, template, count=1)


_DESCRIPTION = (
    Field("system.description"),
    Field("system.description.public"),
    Field("system.description.private", private=True),
)

CRUCIBLE = System(
    id="crucible",
    fields={
        "Item": (*_DESCRIPTION, Field("system.description.value"), Field("system.description.secret", private=True)),
        "Actor": (
            Field("system.details.biography.public"),
            Field("system.details.biography.appearance", "Appearance"),
            Field("system.details.biography.private", private=True),
            *(
                Field(f"system.details.{detail}.description", detail.title())
                for detail in ("ancestry", "background", "archetype", "taxonomy")
            ),
        ),
        "Action": (Field("description"), Field("condition", "Condition")),
        "RegionBehavior": _DESCRIPTION,
    },
    parts={"system.actions": "Action"},
    enrichers={
        "@Action": _action,
        "@Condition": _condition,
        "@Loot": _loot,
        "@ref": _ref,
        "@Rule": _rule,
        "@Scroll": _scroll,
        "@Spell": _spell,
        "[[/award": _award,
        "[[/counterspell": _counterspell,
        "[[/hazard": _hazard,
        "[[/knowledge": _specific("ACTOR.KnowledgeSpecific", "KNOWLEDGE", "knowledge"),
        "[[/language": _specific("ACTOR.LanguageSpecific", "LANGUAGES", "language"),
        "[[/milestone": _milestone,
        "[[/skill": _skill_check,
        "[[/skillCheck": _skill_check,
        "[[/talent": _talent,
    },
    unlabelled=frozenset(("@Action", "@Condition", "@Spell", "[[/knowledge", "[[/language", "[[/skillCheck")),
    callouts={
        "gameplay": Callout("note", "Gameplay"),
        "foundryvtt": Callout("tip", "In Foundry VTT"),
        "construction": Callout("warning", "Under construction"),
    },
)
