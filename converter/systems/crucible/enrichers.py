"""What each of Crucible's enrichers displays."""

import re
from collections.abc import Iterator

from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher, spaced
from converter.model import dig
from converter.systems.base import Argument, Renderer, Setting, capitalized, joined, looked_up, text
from converter.systems.core import path_words
from converter.systems.crucible import terms
from converter.systems.crucible.terms import term

_NOUN_GESTURES = ("aspect", "aura", "cone", "conjure")
_ADJECTIVE_GESTURES = ("blast", "create", "influence", "sense", "step", "strike", "surge")
_ADJECTIVE_RUNES = ("earth", "illumination", "illusion", "kinesis", "storm")
_CURSES = {
    "control": "Paranoia",
    "death": "Mortality",
    "earth": "Porosity",
    "flame": "Flammability",
    "frost": "Frostbite",
    "illumination": "Radiance",
    "illusion": "Figments",
    "life": "Toxicity",
    "oblivion": "Nullification",
    "soul": "Cowardice",
    "storm": "Conductivity",
}
_SPELL_PARTS = {"RUNES": terms.RUNES, "GESTURES": terms.GESTURES, "INFLECTIONS": terms.INFLECTIONS}
_COINS = re.compile(r"(?<=\d)(?=[cspg]p\b)")


def _condition_named(identifier: str, setting: Setting, label: str | None = None) -> str:
    pages = (page for page in setting.index.named(identifier) if page.kind == "JournalEntryPage")
    return setting.link(next(pages, None), text(label) or terms.condition_name(setting, identifier))


def _condition(enricher: Enricher, setting: Setting) -> str:
    return _condition_named(enricher.body, setting, enricher.label)


def _rule(enricher: Enricher, setting: Setting) -> str:
    group, _, identifier = enricher.body.rpartition(".")
    if group == "condition":
        return _condition_named(identifier, setting, enricher.label)
    return text(enricher.label) or terms.tag_name(setting, identifier)


def _ref(enricher: Enricher, setting: Setting) -> str:
    owners = {"actor": setting.actor, "item": setting.item}
    head, _, rest = enricher.body.partition(".")
    owner, path = (owners[head], rest) if head in owners else (setting.document, enricher.body)
    value = None
    if owner and path == "name":
        value = owner.name
    elif owner:
        data = owner.fields()
        value = dig(data, path) or dig(data, f"system.details.{path}")
    return text(looked_up(value) or enricher.label or path_words(enricher.body))


def _action(enricher: Enricher, setting: Setting) -> str:
    owner_id, _, identifier = enricher.body.rpartition(" ")
    if owner := setting.index.find(owner_id, setting.document):
        for action in owner.walk():
            if action.kind == "Action" and action.id == identifier and action.name:
                return setting.link(action, text(action.name))
    return term(setting, "ACTION.DEFAULT_ACTIONS", identifier)


def _spell_name(setting: Setting, rune: str, gesture: str, inflection: str) -> str:
    names = {"rune": term(setting, "SPELL.RUNES", rune), "gesture": term(setting, "SPELL.GESTURES", gesture)}
    if not gesture:
        name = names["rune"]
    elif gesture in _ADJECTIVE_GESTURES or (gesture not in _NOUN_GESTURES and rune in _ADJECTIVE_RUNES):
        names["rune"] = setting.labels.get(f"SPELL.RUNES.{capitalized(rune)}Adj") or names["rune"]
        name = setting.label("SPELL.NameFormatAdj", "{rune} {gesture}", **names)
    else:
        name = setting.label("SPELL.NameFormatNoun", "{gesture} of {rune}", **names)
    if not inflection:
        return name
    participle = f"{inflection.title().removesuffix('e')}ed"
    return f"{setting.label(f'SPELL.INFLECTIONS.{capitalized(inflection)}Adj', participle)} {name}"


def _spell(enricher: Enricher, setting: Setting) -> str:
    rune, gesture, inflection, *_ = [*enricher.body.removeprefix("spell.").split("."), "", ""]
    if (gesture, inflection) == ("aspect", "negate") and rune in _CURSES:
        return setting.label(f"SPELL.NAMES.Curse{_CURSES[rune]}", f"Curse of {_CURSES[rune]}")
    return _spell_name(setting, rune, gesture, inflection)


def _scroll(enricher: Enricher, setting: Setting) -> str:
    """Names a scroll after its first rune, gesture and inflection, which may come in any order."""
    words = enricher.body.split()
    parts = {group: [word for word in words if word in known] for group, known in _SPELL_PARTS.items()}
    runes, gestures, inflections = parts.values()
    if runes and gestures:
        spell = _spell_name(setting, runes[0], gestures[0], inflections[0] if inflections else "")
    else:
        names = [term(setting, f"SPELL.{group}", word) for group, found in parts.items() for word in found]
        spell = ", ".join(names) or text(enricher.body.title())
    return text(enricher.label) or setting.label("CONSUMABLE.SCROLL.ScrollName", "Scroll of {scroll}", scroll=spell)


def _specific(key: str, group: str, noun: str) -> Renderer:
    def render(enricher: Enricher, setting: Setting) -> str:
        return setting.label(key, f"{noun.title()}: {{{noun}}}", **{noun: term(setting, group, enricher.body)})

    return render


def _hazard(enricher: Enricher, setting: Setting) -> str:
    """Gives the tags too. Foundry has them in a tooltip, and they say what the hazard attacks."""
    rank, *tags = enricher.body.split() or [""]
    hazard = setting.label("HAZARD.Rank", "Hazard {rank}", rank=text(rank), danger=text(rank))
    details = joined(", ", enricher.label and hazard, *(terms.tag_name(setting, tag) for tag in tags))
    name = text(enricher.label) or hazard
    return f"{name} ({details})" if details else name


def _dc(setting: Setting, value: str) -> str:
    return setting.label("DICE.DCSpecific", "DC {dc}", dc=text(value))


def _skill_check(enricher: Enricher, setting: Setting) -> str:
    skill, *rest = enricher.body.split() or [""]
    details = ", ".join(_dc(setting, word) for word in rest if word.isdigit())
    for mode in ("Passive", "Group"):
        if mode.lower() in rest:
            details = setting.label(f"DICE.DCAdditional{mode}", f"{{dcLabel}}, {mode}", dcLabel=details)
    name = term(setting, "SKILL.LABELS", terms.SKILL_IDS.get(skill, skill))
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
    names = [term(setting, f"SPELL.{part.upper()}S", pairs[part]) for part in parts]
    details = ", ".join([*names, _dc(setting, pairs.get("dc", "15"))])
    return setting.label("SPELL.COUNTERSPELL.Detailed", "Counterspell ({details})", details=details)


def unknown_arguments(enricher: Enricher) -> Iterator[Argument]:
    word = enricher.body.partition(" ")[0]
    group, _, rule = word.rpartition(".")
    if enricher.name == "Condition" and word not in terms.CONDITIONS:
        yield Argument(word, "condition", terms.CONDITIONS, ("conditions",))
    elif enricher.name == "Rule" and group == "condition" and rule not in terms.CONDITIONS:
        yield Argument(rule, "condition", terms.CONDITIONS, ("conditions",))
    elif enricher.name in ("/skill", "/skillCheck") and word not in terms.SKILL_IDS:
        yield Argument(word, "skill", terms.SKILL_IDS)
    elif enricher.name == "/knowledge" and word not in terms.KNOWLEDGE:
        yield Argument(word, "knowledge", terms.KNOWLEDGE, ("knowledge",))


ENRICHERS: dict[str, Renderer] = {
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
}
