"""What each of the system's enrichers displays."""

import re
from collections.abc import Callable

from converter.foundry.links import ID, Options, options_of
from converter.markup.enrichers import Enricher, shown_formula, spaced
from converter.model import Document, dig
from converter.systems.base import Renderer, Setting, capitalized, text
from converter.systems.dnd5e import terms
from converter.systems.dnd5e.lookups import lookup
from converter.systems.dnd5e.numbers import Damage, Usage, average, data_of, listed

_FLAGS = ("average", "extended", "long", "short", "passive", "twoHanded", "oneHanded", "thrown", "offhand", "ranged")
_FLAGS += ("hideDC",)


def _inline(setting: Setting, key: str, english: str, **values: object) -> str:
    return " ".join(setting.label(f"EDITOR.DND5E.Inline.{key}", english, **values).split())


def _unless_labelled(render: Callable[[Options, Setting], str]) -> Renderer:
    return lambda enricher, setting: text(enricher.label) or render(options_of(enricher.body), setting)


def _usage(options: Options, setting: Setting, *types: str) -> Usage:
    return Usage(setting.actor, setting.item, options.pairs.get("activity"), *types)


def _has_format(options: Options, name: str) -> bool:
    return name in options.words or options.pairs.get("format") == name


def _attack(options: Options, setting: Setting) -> str:
    usage = _usage(options, setting, "attack")
    formula = usage.filled(options.pairs.get("formula") or " ".join(w for w in options.words if w not in _FLAGS))
    bonus = average(formula) if formula and "d" not in formula else None if formula else usage.attack_bonus
    shown = text(formula) if bonus is None else f"{bonus:+}"
    old_rules = (dig(usage.item, "source.rules") or options.pairs.get("rules")) == "2014"
    if shown and (old_rules or _has_format(options, "long")):
        shown = _inline(setting, "AttackLong", "{formula} to hit", formula=shown)
    if not _has_format(options, "extended"):
        return shown or "attack"
    kind = terms.term(setting, "ATTACK.Type.", "ranged" if usage.is_ranged else "melee")
    if not usage.is_ranged and "thr" in listed(usage.item.get("properties")):
        kind += f" or {terms.term(setting, 'ATTACK.Type.', 'ranged')}"
    style = terms.term(setting, "ATTACK.Classification.", dig(usage.activity, "attack.type.classification") or "weapon")
    year, english = ("2014", "{type} {classification} Attack") if old_rules else ("2024", "{type} Attack Roll")
    heading = setting.label(f"DND5E.ATTACK.Formatted.{year}", english, type=kind, classification=style)
    return f"<em>{heading}</em>: {', '.join(filter(None, (shown, _reach(usage, setting))))}"


def _reach(usage: Usage, setting: Setting) -> str:
    # A weapon's own range counts unless the activity overrides it.
    weapon = "damage" in usage.item and not dig(usage.activity, "range.override")
    reach = usage.item.get("range") if weapon else usage.inherited("range")
    value, long = usage.filled(dig(reach, "value")), dig(reach, "long")
    units = text(dig(reach, "units") if dig(reach, "units") in ("ft", "m", "mi", "km") else "ft")
    parts = []
    if not usage.is_ranged:
        distance = text((dig(reach, "reach") if weapon else value) or (10 if "rch" in _properties(usage) else 5))
        parts.append(setting.label("DND5E.RANGE.Formatted.Reach", "reach {reach}", reach=f"{distance} {units}"))
    if value and (usage.is_ranged or "thr" in _properties(usage)):
        distance = text(f"{value}/{long}" if long and str(long) != value else value)
        parts.append(setting.label("DND5E.RANGE.Formatted.Range", "range {range}", range=f"{distance} {units}"))
    return " or ".join(parts)


def _properties(usage: Usage) -> list[str]:
    return listed(usage.item.get("properties"))


def _damage(enricher: Enricher, setting: Setting) -> str:
    options, healing = options_of(enricher.body), enricher.name.lower() != "/damage"
    if enricher.label:
        return text(enricher.label)
    usage = _usage(options, setting, *(("heal",) if healing else ("attack", "damage", "save")))
    stated = [_stated_damage(options_of(part), usage, healing) for part in enricher.body.split("&")]
    two_handed = "twoHanded" in (*options.words, options.pairs.get("attackMode"))
    parts = [part for part in stated if part.formula] or usage.damage(two_handed)
    extended = _has_format(options, "extended")
    shown = ""
    for part in parts:
        one = _damage_part(part, setting, options.flag("average") or extended, options.pairs.get("average", ""))
        shown = _inline(setting, "DamageDouble", "{first} plus {second}", first=shown, second=one) if shown else one
    if not extended:
        return shown or ("healing" if healing else "weapon")
    return _inline(setting, "DamageExtended", "Hit: {damage} damage", damage=shown)


def _stated_damage(options: Options, usage: Usage, healing: bool) -> Damage:
    words = [word for word in options.words if word not in _FLAGS]
    types = [word for word in words if re.fullmatch(r"[A-Za-z/]{3,}", word)]
    formula = options.pairs.get("formula") or " ".join(word for word in words if word not in types)
    types = re.findall(r"\w+", " ".join([*types, options.pairs.get("type", "")]))
    return Damage(usage.filled(shown_formula(formula)), types or (["healing"] if healing else []))


def _damage_part(part: Damage, setting: Setting, averaged: bool, stated_mean: str) -> str:
    kinds = " or ".join(terms.damage_name(setting, kind) for kind in part.types)
    mean = int(stated_mean) if re.fullmatch(r"\d{1,9}", stated_mean) else average(part.formula)
    if mean is not None and "d" not in part.formula:
        return _inline(setting, "DamageShort", "{formula} {type}", formula=mean, type=kinds)
    key, english = ("DamageShort", "{formula} {type}")
    if averaged and mean is not None:
        key, english = ("DamageLong", "{average} ({formula}) {type}")
    return _inline(setting, key, english, average=mean, formula=text(part.formula), type=kinds)


def _words_of(options: Options, *keys: str) -> list[str]:
    values = [*options.words, *(options.pairs.get(key, "") for key in keys)]
    return [word for value in values for word in re.split(r"[/|,]", value) if word]


def _dc(options: Options, usage: Usage, group: str) -> int | None:
    stated = options.pairs.get("dc") or next((word for word in options.words if word.isdigit()), None)
    if stated:
        return average(usage.filled(stated))
    # A hidden DC that is written in the text is taken out for players. One that is in the data is never shown.
    return None if options.flag("hideDC") else usage.dc(group)


def _with_dc(setting: Setting, dc: int | None, check: str) -> str:
    return _inline(setting, "DC", "DC {dc} {check}", dc=dc, check=check) if dc else check


def _save(options: Options, setting: Setting, name: str = "") -> str:
    abilities = [ability for ability in map(terms.ability_id, _words_of(options, "ability")) if ability]
    usage = _usage(options, setting, *(() if abilities or name else ("save",)))
    abilities = abilities or listed(dig(usage.activity, "save.ability"))
    name = name or " or ".join(terms.ability_name(setting, str(ability)) for ability in abilities)
    shown = _with_dc(setting, _dc(options, usage, "save"), name)
    long = _has_format(options, "long") or not shown
    return _inline(setting, "SaveLong", "{save} saving throw", save=shown) if long else shown


def _concentration(options: Options, setting: Setting) -> str:
    return _save(options, setting, terms.term(setting, "", "concentration"))


def _check(options: Options, setting: Setting) -> str:
    words = [word for word in _words_of(options, "ability", "skill", "tool") if word.isalpha() and word not in _FLAGS]
    usage = _usage(options, setting, *(() if words else ("check",)))
    if not words:
        stored = [dig(usage.activity, "check.ability"), *listed(dig(usage.activity, "check.associated"))]
        words = [word for word in stored if word and isinstance(word, str)]
    ability = next(filter(None, map(terms.ability_id, words)), None)
    names = [_proficiency(word, ability, setting) for word in words if not terms.ability_id(word)]
    name = " or ".join(names) or (terms.ability_name(setting, ability) if ability else "")
    dc, long = _dc(options, usage, "check"), _has_format(options, "long")
    if not options.flag("passive"):
        shown = _with_dc(setting, dc, name)
        return _inline(setting, "CheckLong", "{check} check", check=shown) if long or not shown else shown
    key, english = {
        (False, False): ("PassiveShort", "passive {check}"),
        (False, True): ("PassiveLong", "passive {check} score"),
        (True, False): ("DCPassiveShort", "DC {dc} passive {check}"),
        (True, True): ("DCPassiveLong", "passive {check} score of {dc} or higher"),
    }[bool(dc), long]
    return _inline(setting, key, english, dc=dc, check=name)


def _proficiency(word: str, ability: str | None, setting: Setting) -> str:
    skill = terms.skill_id(word)
    name = terms.skill_name(setting, skill) if skill else text(terms.TOOLS.get(word) or spaced(word).title())
    if not (ability := ability or (skill and terms.SKILLS[skill][1])):
        return name
    return _inline(
        setting, "SpecificCheck", "{ability} ({type})", ability=terms.ability_name(setting, ability), type=name
    )


def _item(enricher: Enricher, setting: Setting) -> str:
    reference, _, activity = (part.strip(' "') for part in enricher.body.partition("activity="))
    reference, _, activity_id = reference.partition(".Activity.")
    item = _item_meant(reference, setting)
    name = text(item.name if item else "item" if ID.search(reference) or not reference else reference)
    activity = activity or dig(data_of(item), f"activities.{activity_id}.name")
    if activity and text(activity) != name:
        name = _inline(setting, "ItemActivity", "{item} ({activity})", item=name, activity=text(activity))
    return setting.link(item, text(enricher.label) or name)


def _item_meant(reference: str, setting: Setting) -> Document | None:
    for item in setting.actor.children if setting.actor else ():
        if reference.removeprefix(".") in (item.id, item.name):
            return item
    return setting.index.find(reference, setting.item or setting.document) if reference else setting.item


def _reference(enricher: Enricher, setting: Setting) -> str:
    words, pairs = options_of(enricher.body)
    keys = [value for key, value in pairs.items() if key != "apply"]
    key = " ".join(word for word in (*keys, *words) if word != "apply")
    ability, skill = terms.ability_id(key), terms.skill_id(key)
    name = terms.ABILITIES[ability] if ability else terms.SKILLS[skill][0] if skill else spaced(key)
    found = [page for page in setting.index.named(name) if page.subtype == "rule" and not page.original]
    # Editions share rule names, so prefer a page from the pack or folder that the text itself is on.
    pack = (setting.document.original or setting.document).pack
    page = max(
        found, key=lambda page: (page.pack is pack, page.pack.folder_path[:1] == pack.folder_path[:1]), default=None
    )
    page = page and setting.index.translations.get(page, page)
    shown = page.name if page else setting.labels.get(f"DND5E.Con{key.title()}") or capitalized(name)
    return setting.link(page, text(enricher.label or shown))


def _award(enricher: Enricher, setting: Setting) -> str:
    amounts = re.findall(r"([\d(][\dd+*()., -]{0,60}?) ?([A-Za-z]{2})\b", enricher.body)
    award = ", ".join(text(f"{amount} {unit.upper()}") for amount, unit in amounts)
    return _inline(setting, "AwardEach", "{award} each", award=award) if "each" in enricher.body.split() else award


def _language(options: Options, setting: Setting) -> str:
    return terms.term(setting, "Language.Language.", options.pairs.get("language") or " ".join(options.words))


ENRICHERS: dict[str, Renderer] = {
    "&Reference": _reference,
    "[[/attack": _unless_labelled(_attack),
    "[[/award": _award,
    "[[/concentration": _unless_labelled(_concentration),
    "[[/item": _item,
    "[[/save": _unless_labelled(_save),
    "[[language": _unless_labelled(_language),
    "[[lookup": lookup,
    **dict.fromkeys(("[[/check", "[[/skill", "[[/tool"), _unless_labelled(_check)),
    **dict.fromkeys(("[[/damage", "[[/heal", "[[/healing"), _damage),
}
