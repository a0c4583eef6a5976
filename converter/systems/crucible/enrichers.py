"""What each of Crucible's enrichers displays."""

import re
from collections.abc import Iterator

from converter.foundry.links import options_of
from converter.markup.enrichers import Enricher, spaced
from converter.model import dig
from converter.systems.base import Argument, RenderContext, Renderer, capitalized, escaped, joined, looked_up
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


def _condition_named(identifier: str, context: RenderContext, label: str | None = None) -> str:
    pages = (page for page in context.index.named(identifier) if page.kind == "JournalEntryPage")
    return context.link(next(pages, None), escaped(label) or terms.condition_name(context, identifier))


def _condition(enricher: Enricher, context: RenderContext) -> str:
    return _condition_named(enricher.body, context, enricher.label)


def _rule(enricher: Enricher, context: RenderContext) -> str:
    group, _, identifier = enricher.body.rpartition(".")
    if group == "condition":
        return _condition_named(identifier, context, enricher.label)
    return escaped(enricher.label) or terms.tag_name(context, identifier)


def _ref(enricher: Enricher, context: RenderContext) -> str:
    owners = {"actor": context.actor, "item": context.item}
    head, _, rest = enricher.body.partition(".")
    owner, path = (owners[head], rest) if head in owners else (context.document, enricher.body)
    value = None
    if owner and path == "name":
        value = owner.name
    elif owner:
        data = owner.fields()
        value = dig(data, path) or dig(data, f"system.details.{path}")
    return escaped(looked_up(value) or enricher.label or path_words(enricher.body))


def _action(enricher: Enricher, context: RenderContext) -> str:
    owner_id, _, identifier = enricher.body.rpartition(" ")
    if owner := context.index.find(owner_id, context.document):
        for action in owner.walk():
            if action.kind == "Action" and action.id == identifier and action.name:
                return context.link(action, escaped(action.name))
    return term(context, "ACTION.DEFAULT_ACTIONS", identifier)


def _spell_name(context: RenderContext, rune: str, gesture: str, inflection: str) -> str:
    names = {"rune": term(context, "SPELL.RUNES", rune), "gesture": term(context, "SPELL.GESTURES", gesture)}
    if not gesture:
        name = names["rune"]
    elif gesture in _ADJECTIVE_GESTURES or (gesture not in _NOUN_GESTURES and rune in _ADJECTIVE_RUNES):
        names["rune"] = context.labels.get(f"SPELL.RUNES.{capitalized(rune)}Adj") or names["rune"]
        name = context.label("SPELL.NameFormatAdj", "{rune} {gesture}", **names)
    else:
        name = context.label("SPELL.NameFormatNoun", "{gesture} of {rune}", **names)
    if not inflection:
        return name
    participle = f"{inflection.title().removesuffix('e')}ed"
    return f"{context.label(f'SPELL.INFLECTIONS.{capitalized(inflection)}Adj', participle)} {name}"


def _spell(enricher: Enricher, context: RenderContext) -> str:
    rune, gesture, inflection, *_ = [*enricher.body.removeprefix("spell.").split("."), "", ""]
    if (gesture, inflection) == ("aspect", "negate") and rune in _CURSES:
        return context.label(f"SPELL.NAMES.Curse{_CURSES[rune]}", f"Curse of {_CURSES[rune]}")
    return _spell_name(context, rune, gesture, inflection)


def _scroll(enricher: Enricher, context: RenderContext) -> str:
    """Names a scroll after its first rune, gesture and inflection, which may come in any order."""
    words = enricher.body.split()
    parts = {group: [word for word in words if word in known] for group, known in _SPELL_PARTS.items()}
    runes, gestures, inflections = parts.values()
    if runes and gestures:
        spell = _spell_name(context, runes[0], gestures[0], inflections[0] if inflections else "")
    else:
        names = [term(context, f"SPELL.{group}", word) for group, found in parts.items() for word in found]
        spell = ", ".join(names) or escaped(enricher.body.title())
    return escaped(enricher.label) or context.label("CONSUMABLE.SCROLL.ScrollName", "Scroll of {scroll}", scroll=spell)


def _specific(key: str, group: str, noun: str) -> Renderer:
    def render(enricher: Enricher, context: RenderContext) -> str:
        return context.label(key, f"{noun.title()}: {{{noun}}}", **{noun: term(context, group, enricher.body)})

    return render


def _hazard(enricher: Enricher, context: RenderContext) -> str:
    """Gives the tags too. Foundry has them in a tooltip, and they say what the hazard attacks."""
    rank, *tags = enricher.body.split() or [""]
    hazard = context.label("HAZARD.Rank", "Hazard {rank}", rank=escaped(rank), danger=escaped(rank))
    details = joined(", ", enricher.label and hazard, *(terms.tag_name(context, tag) for tag in tags))
    name = escaped(enricher.label) or hazard
    return f"{name} ({details})" if details else name


def _dc(context: RenderContext, value: str) -> str:
    return context.label("DICE.DCSpecific", "DC {dc}", dc=escaped(value))


def _skill_check(enricher: Enricher, context: RenderContext) -> str:
    skill, *rest = enricher.body.split() or [""]
    details = ", ".join(_dc(context, word) for word in rest if word.isdigit())
    for mode in ("Passive", "Group"):
        if mode.lower() in rest:
            details = context.label(f"DICE.DCAdditional{mode}", f"{{dcLabel}}, {mode}", dcLabel=details)
    name = term(context, "SKILL.LABELS", terms.SKILL_IDS.get(skill, skill))
    return f"{name} ({details.lstrip(', ')})" if details else name


def _award(enricher: Enricher, context: RenderContext) -> str:
    words = enricher.body.split()
    amounts = ", ".join(escaped(_COINS.sub(" ", word)) for word in words if word != "each")
    if "each" not in words:
        return amounts
    each = context.label("AWARD.Each", "{award} each", award=amounts)
    return each if amounts in each else f"{amounts} {each}"


def _milestone(enricher: Enricher, context: RenderContext) -> str:
    count = escaped(enricher.body or "1")
    form, noun = ("one", "Milestone") if count == "1" else ("other", "Milestones")
    label = re.sub(r"\{\w+\}", lambda _: count, context.label(f"AWARD.MILESTONE.{form}", noun))
    return label if count in label else f"{count} {label}"


def _talent(enricher: Enricher, context: RenderContext) -> str:
    talent = context.index.find(enricher.body, context.document)
    return context.link(talent, f"Talent: {escaped(talent.name)}") if talent else "Talent"


def _loot(enricher: Enricher, context: RenderContext) -> str:
    words, pairs = options_of(enricher.body)
    item = context.index.find(words[0], context.document) if words else None
    traits = [pairs.pop("quality", ""), *pairs, *words[1:]]
    name = " ".join([*(spaced(trait).title() for trait in traits if trait), item.name if item else "Item"])
    return context.link(item, escaped(enricher.label or name))


def _counterspell(enricher: Enricher, context: RenderContext) -> str:
    pairs = options_of(enricher.body).pairs
    parts = [part for part in ("rune", "gesture", "inflection") if part in pairs]
    names = [term(context, f"SPELL.{part.upper()}S", pairs[part]) for part in parts]
    details = ", ".join([*names, _dc(context, pairs.get("dc", "15"))])
    return context.label("SPELL.COUNTERSPELL.Detailed", "Counterspell ({details})", details=details)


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
