"""What each of the system's enrichers displays."""

import re
from collections.abc import Iterator

from converter.foundry.index import squashed
from converter.foundry.links import ID, Options, options_of
from converter.foundry.suggestions import one_slip_from
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import Document, dig
from converter.systems.base import (
    Argument,
    RenderContext,
    Renderer,
    as_list,
    capitalized,
    escaped,
    joined,
    unless_labelled,
)
from converter.systems.conventions import split_formula
from converter.systems.dnd5e import terms
from converter.systems.dnd5e.lookups import lookup
from converter.systems.dnd5e.numbers import Damage, Usage, average, has_dice

_FLAGS = (
    *("average", "extended", "hideDC", "long", "short", "passive"),
    *("twoHanded", "oneHanded", "thrown", "thrown-offhand", "offhand", "ranged"),
)
_TYPE_WORD = re.compile(r"[A-Za-z/]{3,}")
_NAME = re.compile(r"[A-Za-z][A-Za-z -]*")
_PASSIVE_FORMS = {
    (False, False): ("PassiveShort", "passive {check}"),
    (False, True): ("PassiveLong", "passive {check} score"),
    (True, False): ("DCPassiveShort", "DC {dc} passive {check}"),
    (True, True): ("DCPassiveLong", "passive {check} score of {dc} or higher"),
}
"""The key and the English of a passive check, by whether it has a DC and whether its format is long."""


def _inline(context: RenderContext, key: str, english: str, **values: object) -> str:
    return " ".join(context.label(f"EDITOR.DND5E.Inline.{key}", english, **values).split())


def _usage(options: Options, context: RenderContext, *types: str) -> Usage:
    return Usage(context, options.pairs.get("activity"), *types)


def _has_format(options: Options, name: str) -> bool:
    return name in options.words or options.pairs.get("format") == name


def _has_old_rules(options: Options, usage: Usage) -> bool:
    """Whether the wording is that of 2014. The enricher decides, then the actor, then the item."""
    of_actor = usage.creature and dig(usage.creature.data, "source.rules")
    return (options.pairs.get("rules") or of_actor or dig(usage.item, "source.rules")) == "2014"


def _attack(enricher: Enricher, context: RenderContext) -> str:
    options = options_of(enricher.body)
    usage = _usage(options, context, "attack")
    old_rules = _has_old_rules(options, usage)
    shown = _attack_bonus(options, usage)
    if shown and (old_rules or _has_format(options, "long")):
        shown = _inline(context, "AttackLong", "{formula} to hit", formula=shown)
    if not _has_format(options, "extended"):
        return shown or "attack"
    details = joined(", ", shown or escaped(usage.attack_words), _distance(usage, context))
    return f"<em>{_attack_heading(usage, context, old_rules)}</em>: {details}"


def _attack_bonus(options: Options, usage: Usage) -> str:
    formula = usage.filled(options.pairs.get("formula") or " ".join(_without_flags(options.words)))
    if has_dice(formula):
        return escaped(formula)
    bonus = average(formula) if formula else usage.attack_bonus
    return escaped(formula) if bonus is None else f"{bonus:+}"


def _attack_heading(usage: Usage, context: RenderContext, old_rules: bool) -> str:
    kind = terms.term(context, "ATTACK.Type.", "ranged" if usage.is_ranged else "melee")
    if not usage.is_ranged and "thr" in usage.properties:
        kind += f" or {terms.term(context, 'ATTACK.Type.', 'ranged')}"
    style = terms.term(context, "ATTACK.Classification.", dig(usage.activity, "attack.type.classification") or "weapon")
    year, english = ("2014", "{type} {classification} Attack") if old_rules else ("2024", "{type} Attack Roll")
    return context.label(f"DND5E.ATTACK.Formatted.{year}", english, type=kind, classification=style)


def _distance(usage: Usage, context: RenderContext) -> str:
    """Gives an attack's reach, its range, or both. A weapon's own count unless the activity overrides them."""
    of_weapon = "damage" in usage.item and not dig(usage.activity, "range.override")
    stored = usage.item.get("range") if of_weapon else usage.inherited("range")
    value = usage.filled(dig(stored, "value"))
    units = dig(stored, "units") if dig(stored, "units") in ("m", "mi", "km") else "ft"
    parts = []
    if not usage.is_ranged:
        reach = _reach(dig(stored, "reach") if of_weapon else value, usage)
        parts.append(context.label("DND5E.RANGE.Formatted.Reach", "reach {reach}", reach=f"{reach} {units}"))
    if value and (usage.is_ranged or "thr" in usage.properties):
        distance = escaped(joined("/", *dict.fromkeys((value, usage.filled(dig(stored, "long"))))))
        parts.append(context.label("DND5E.RANGE.Formatted.Range", "range {range}", range=f"{distance} {units}"))
    return " or ".join(parts)


def _reach(stated: object, usage: Usage) -> str:
    return escaped(stated or (10 if "rch" in usage.properties else 5))


def _without_flags(words: list[str]) -> list[str]:
    return [word for word in words if word not in _FLAGS]


def _damage(enricher: Enricher, context: RenderContext) -> str:
    options, healing = options_of(enricher.body), enricher.name.lower() != "/damage"
    extended = _has_format(options, "extended")
    shown = ""
    for part in _damage_parts(enricher.body, context, healing):
        one = _damage_part(part, context, options.flag("average") or extended, options.pairs.get("average", ""))
        shown = _inline(context, "DamageDouble", "{first} plus {second}", first=shown, second=one) if shown else one
    if not extended:
        return shown or ("healing" if healing else "weapon")
    return _inline(context, "DamageExtended", "Hit: {damage} damage", damage=shown)


def _damage_parts(body: str, context: RenderContext, healing: bool) -> list[Damage]:
    """Gives the parts that the enricher states, or else those of the item's activity."""
    options = options_of(body)
    usage = _usage(options, context, *(("heal",) if healing else ("attack", "damage", "save")))
    stated = [_stated_damage(options_of(part), usage, healing) for part in body.split("&")]
    two_handed = "twoHanded" in (*options.words, options.pairs.get("attackMode"))
    return [part for part in stated if part.formula] or usage.damage(two_handed)


def _stated_damage(options: Options, usage: Usage, healing: bool) -> Damage:
    formula, types = split_formula(_without_flags(options.words), options, _TYPE_WORD)
    return Damage(usage.filled(shown_formula(formula)), types or (["healing"] if healing else []))


def _damage_part(part: Damage, context: RenderContext, averaged: bool, stated_mean: str) -> str:
    kinds = " or ".join(terms.damage_name(context, kind) for kind in part.types)
    if _has_old_rules(Options([], {}), Usage(context, None)):
        kinds = kinds.lower()
    mean = int(stated_mean) if re.fullmatch(r"\d{1,9}", stated_mean) else average(part.formula)
    if mean is not None and not has_dice(part.formula):
        return _inline(context, "DamageShort", "{formula} {type}", formula=mean, type=kinds)
    key, english = ("DamageShort", "{formula} {type}")
    if averaged and mean is not None:
        key, english = ("DamageLong", "{average} ({formula}) {type}")
    return _inline(context, key, english, average=mean, formula=escaped(part.formula), type=kinds)


def _words_of(options: Options, *keys: str) -> list[str]:
    values = [*options.words, *(options.pairs.get(key, "") for key in keys)]
    return [word for value in values for word in re.split(r"[/|,]", value) if word]


def _dc(options: Options, usage: Usage, group: str) -> int | None:
    stated = options.pairs.get("dc") or next((word for word in options.words if word.isdigit()), None)
    if stated:
        return average(usage.filled(stated))
    # A hidden DC that is written in the text is taken out for players. One that is in the data is never shown.
    return None if options.flag("hideDC") else usage.dc(group)


def _with_dc(context: RenderContext, dc: int | None, check: str) -> str:
    return _inline(context, "DC", "DC {dc} {check}", dc=dc, check=check) if dc else check


def _save(enricher: Enricher, context: RenderContext, name: str = "") -> str:
    options = options_of(enricher.body)
    abilities = list(filter(None, map(terms.ability_id, _words_of(options, "ability"))))
    usage = _usage(options, context) if abilities or name else _usage(options, context, "save")
    abilities = abilities or as_list(dig(usage.activity, "save.ability"))
    name = name or " or ".join(terms.ability_name(context, str(ability)) for ability in abilities)
    shown = _with_dc(context, _dc(options, usage, "save"), name)
    long = _has_format(options, "long") or not shown
    return _inline(context, "SaveLong", "{save} saving throw", save=shown) if long else shown


def _concentration(enricher: Enricher, context: RenderContext) -> str:
    return _save(enricher, context, terms.term(context, "", "concentration"))


def _check(enricher: Enricher, context: RenderContext) -> str:
    options = options_of(enricher.body)
    words = _check_words(options)
    usage = _usage(options, context) if words else _usage(options, context, "check")
    stored = [dig(usage.activity, "check.ability"), *as_list(dig(usage.activity, "check.associated"))]
    name = _check_name(words or [str(word) for word in stored if word], context)
    dc, long = _dc(options, usage, "check"), _has_format(options, "long")
    if options.flag("passive"):
        return _inline(context, *_PASSIVE_FORMS[bool(dc), long], dc=dc, check=name)
    shown = _with_dc(context, dc, name)
    return _inline(context, "CheckLong", "{check} check", check=shown) if long or not shown else shown


def _check_words(options: Options) -> list[str]:
    words = _without_flags(_words_of(options, "ability", "skill", "tool"))
    return [word for word in words if _NAME.fullmatch(word) and word.upper() != "DC"]


def _check_name(words: list[str], context: RenderContext) -> str:
    ability = next(filter(None, map(terms.ability_id, words)), None)
    names = [_proficiency(word, ability, context) for word in words if not terms.ability_id(word)]
    return " or ".join(names) or (terms.ability_name(context, ability) if ability else "")


def _proficiency(word: str, ability: str | None, context: RenderContext) -> str:
    """Gives a skill or a tool with its ability, as in `Dexterity (Stealth)`."""
    if skill := terms.skill_id(word):
        name, ability = terms.skill_name(context, skill), ability or terms.SKILLS[skill][1]
    else:
        name, ability = escaped(terms.TOOL_NAMES.get(word) or spaced(word).title()), ability or terms.TOOLS.get(word)
    if not ability:
        return name
    ability_name = terms.ability_name(context, ability)
    return _inline(context, "SpecificCheck", "{ability} ({type})", ability=ability_name, type=name)


def _item(enricher: Enricher, context: RenderContext) -> str:
    reference, _, activity = (part.strip(' "') for part in enricher.body.partition("activity="))
    reference, _, activity_id = reference.partition(".Activity.")
    item = _item_meant(reference, context)
    is_name = reference and not ID.search(reference)
    stated_name = reference if is_name else "item"
    name = escaped(item.name if item else stated_name)
    # The activity is given by its id or by its name.
    activity = dig(context.data_of(item), f"activities.{activity or activity_id}.name") or activity
    if activity and escaped(activity) != name:
        name = _inline(context, "ItemActivity", "{item} ({activity})", item=name, activity=escaped(activity))
    return context.link(item, escaped(enricher.label) or name)


def _item_meant(reference: str, context: RenderContext) -> Document | None:
    if not reference:
        return context.item
    if context.actor:
        for item in context.actor.children:
            if reference.removeprefix(".") in (item.id, item.name):
                return item
    return context.index.find(reference, context.item or context.document)


def _reference(enricher: Enricher, context: RenderContext) -> str:
    words, pairs = options_of(enricher.body)
    keys = [value for key, value in pairs.items() if key != "apply"]
    key = " ".join(word for word in (*keys, *words) if word != "apply")
    name = _rule_name(key)
    page = _rule_page(name, context)
    shown = page.name if page else context.labels.get(f"DND5E.Con{key.title()}") or capitalized(name)
    return context.link(page, escaped(enricher.label or shown))


def _rule_name(key: str) -> str:
    if ability := terms.ability_id(key):
        return terms.ABILITIES[ability]
    if skill := terms.skill_id(key):
        return terms.SKILLS[skill][0]
    return spaced(key)


def _rule_page(name: str, context: RenderContext) -> Document | None:
    """Finds a rule by its name. Editions share names, so a page from the text's own pack or folder is preferred."""
    own = context.document.untranslated.pack

    def nearness(page: Document) -> tuple[bool, bool]:
        return page.pack is own, page.pack.folder_path[:1] == own.folder_path[:1]

    found = [page for page in context.index.named(name) if page.subtype == "rule" and not page.original]
    if not found:
        return None
    page = max(found, key=nearness)
    return context.index.translations.get(page, page)


def _award(enricher: Enricher, context: RenderContext) -> str:
    amounts = re.findall(r"([\d(][\dd+*()., -]{0,60}?) ?([A-Za-z]{2})\b", enricher.body)
    award = ", ".join(escaped(f"{amount} {unit.upper()}") for amount, unit in amounts)
    return _inline(context, "AwardEach", "{award} each", award=award) if "each" in enricher.body.split() else award


def _language(enricher: Enricher, context: RenderContext) -> str:
    options = options_of(enricher.body)
    return terms.term(context, "Language.Language.", options.pairs.get("language") or " ".join(options.words))


def unknown_arguments(enricher: Enricher) -> Iterator[Argument]:
    name, options = enricher.name.lower(), options_of(enricher.body.replace("&", " "))
    if name in ("/save", "/concentration"):
        words = [word for word in _check_words(options) if not terms.ability_id(word)]
        yield from (Argument(word, "ability", terms.ABILITY_IDS, ("abilities",)) for word in words)
    elif name in ("/check", "/skill", "/tool"):
        known = {*terms.ABILITY_IDS, *terms.SKILL_IDS, *terms.TOOLS}
        words = [word for word in _check_words(options) if squashed(word) not in known]
        yield from (Argument(word, "ability, skill or tool", known, ("abilities", "skills", "tools")) for word in words)
    elif name in ("/damage", "/heal", "/healing"):
        yield from _unknown_damage_types(options)
    elif name == "reference":
        yield from _unknown_conditions(options)


def _unknown_damage_types(options: Options) -> Iterator[Argument]:
    known = (*terms.DAMAGE_TYPES, *terms.HEALING)
    _, types = split_formula(_without_flags(options.words), options, _TYPE_WORD)
    for word in types:
        if word.lower() not in known:
            yield Argument(word, "damage type", known, ("damageTypes", "healingTypes"))


def _unknown_conditions(options: Options) -> Iterator[Argument]:
    """Yields an unknown condition. A bare word may name any rule, so it counts only if it is nearly a condition."""
    stated = options.pairs.get("condition")
    word = stated or " ".join(options.words)
    if squashed(word) not in terms.CONDITIONS and (stated or one_slip_from(word.lower(), terms.CONDITIONS, most=1)):
        yield Argument(word, "condition", terms.CONDITIONS, ("conditions", "rules"))


ENRICHERS: dict[str, Renderer] = {
    "&Reference": _reference,
    "[[/attack": unless_labelled(_attack),
    "[[/award": _award,
    "[[/concentration": unless_labelled(_concentration),
    "[[/item": _item,
    "[[/save": unless_labelled(_save),
    "[[language": unless_labelled(_language),
    "[[lookup": lookup,
    **dict.fromkeys(("[[/check", "[[/skill", "[[/tool"), unless_labelled(_check)),
    **dict.fromkeys(("[[/damage", "[[/heal", "[[/healing"), unless_labelled(_damage)),
}
