"""The numbers that Crucible derives for weapons, armour and other physical items."""

from typing import NamedTuple

from converter.model import Document, dig
from converter.systems.base import Data, RenderContext, as_int, as_list


class _Category(NamedTuple):
    name: str
    hands: int
    damage: int
    cost: int
    range: int
    scaling: tuple[str, ...]
    block: int = 0


class _Magic(NamedTuple):
    """What an item's affixes or its enchantment add."""

    bonus: int
    rarity: int


_STRENGTH, _DEXTERITY, _BOTH, _PRESENCE = ("strength",), ("dexterity",), ("strength", "dexterity"), ("presence",)
_WEAPONS = {
    "unarmed": _Category("Unarmed", 1, 3, 2, 1, _BOTH),
    "light1": _Category("Light", 1, 3, 2, 1, _DEXTERITY),
    "simple1": _Category("Simple", 1, 4, 2, 1, _STRENGTH),
    "simple2": _Category("Simple", 2, 6, 3, 2, _STRENGTH),
    "balanced1": _Category("Balanced", 1, 5, 2, 2, _BOTH),
    "balanced2": _Category("Balanced", 2, 7, 3, 3, _BOTH),
    "heavy1": _Category("Heavy", 1, 6, 3, 2, _STRENGTH),
    "heavy2": _Category("Heavy", 2, 8, 3, 3, _STRENGTH),
    "projectile1": _Category("Projectile", 1, 4, 2, 60, _BOTH),
    "projectile2": _Category("Projectile", 2, 6, 3, 120, _BOTH),
    "talisman1": _Category("Talisman", 1, 2, 2, 30, _PRESENCE),
    "talisman2": _Category("Talisman", 2, 3, 3, 30, _PRESENCE),
    "mechanical1": _Category("Mechanical", 1, 4, 2, 60, _DEXTERITY),
    "mechanical2": _Category("Mechanical", 2, 6, 2, 120, _DEXTERITY),
    "shieldLight": _Category("Light Shield", 1, 2, 2, 1, _DEXTERITY, block=2),
    "shieldHeavy": _Category("Heavy Shield", 1, 3, 2, 1, _STRENGTH, block=4),
}
_LONGEST_REACH = 3
_TWO_HANDED_SLOT = 3
# For each category: the least and the greatest Armor, the Dexterity from which Dodge grows, and its bulk.
_ARMORS = {"light": (4, 8, 4, 0), "medium": (9, 13, 6, 1), "heavy": (14, 18, 8, 2), "natural": (4, 18, 2, 0)}
_UNARMORED_DODGE = 8
_QUALITY_BONUS = {"shoddy": -2, "fine": 1, "superior": 2, "masterwork": 3}
_QUALITY_RARITY = {"shoddy": -1, "fine": 1, "superior": 2, "masterwork": 4}
_ENCHANTMENTS = {"minor": 1, "major": 2, "legendary": 3}
_AFFIXABLE = ("weapon", "armor", "accessory")
_COINS = {"gp": 100, "sp": 10, "cp": 1}


class Equipment:
    def __init__(self, item: Document | None, context: RenderContext) -> None:
        self._item, self._setting = item, context
        self._data = context.data_of(item)
        self._properties = as_list(self._data.get("properties"))
        self._quality = _QUALITY_BONUS.get(self._data.get("quality", ""), 0)
        self._is_broken = bool(self._data.get("broken"))

    @property
    def price(self) -> str:
        """The base price, adjusted for rarity, in coins."""
        rarity = _QUALITY_RARITY.get(self._data.get("quality", ""), 0) + self._magic().rarity
        if self._is_broken and self._item and self._item.subtype in ("weapon", "armor"):
            rarity -= 2
        base = as_int(self._data.get("price"))
        left = base // (1 - rarity) if rarity < 0 else base * (rarity + 1) ** 3
        coins = []
        for coin, worth in _COINS.items():
            count, left = divmod(left, worth)
            if count:
                coins.append(f"{count:,} {coin}")
        return " ".join(coins)

    @property
    def weapon(self) -> Data:
        category = self._weapon_category()
        if not category:
            return {}
        damage = category.damage + self._quality
        if "oversized" in self._properties:
            damage += category.hands
        if "blocking" in self._properties or "engaging" in self._properties:
            damage -= category.hands
        reach = category.range
        if "ambush" in self._properties:
            reach = max(reach - (10 if reach > _LONGEST_REACH else 1), 1)
        values = category._asdict() | {"damage": damage, "range": reach}
        if self._is_broken:
            return values | {"damage": damage // 2, "block": 0, "parry": 0}
        block = category.block + ("blocking" in self._properties)
        return values | {"block": block, "parry": int("parrying" in self._properties)}

    @property
    def armor(self) -> Data:
        """Its Armor, its Dodge, and the Dexterity above which each point adds to that Dodge."""
        if self._data.get("category") not in _ARMORS:
            return {"armor": 0, "dodge": _UNARMORED_DODGE, "scaling": 0}
        least, greatest, scaling, bulk = _ARMORS[self._data["category"]]
        base = min(max(as_int(dig(self._data, "armor.base")), least), greatest)
        armor = base // 2 + self._quality // 2 if self._is_broken else base + self._quality
        dodge = 10 - (base + bulk) // 2 + self._magic().bonus
        return {"armor": armor, "base": base, "dodge": dodge, "scaling": scaling}

    def _weapon_category(self) -> _Category | None:
        name = str(self._data.get("category"))
        if "versatile" in self._properties and name[-1:].isdigit():
            hands = 2 if self._data.get("slot") == _TWO_HANDED_SLOT else 1
            return _WEAPONS.get(f"{name[:-1]}{hands}") or _WEAPONS.get(name)
        return _WEAPONS.get(name)

    def _magic(self) -> _Magic:
        stated = _ENCHANTMENTS.get(self._data.get("enchantment", ""), 0)
        if not self._item or self._item.subtype not in _AFFIXABLE or "unique" in self._properties:
            return _Magic(stated, 2 * stated)
        affixes = [effect for effect in self._item.children if effect.subtype == "affix"]
        tiers = sum(as_int(dig(self._setting.data_of(affix), "tier.value")) for affix in affixes)
        return _Magic(min((tiers + 1) // 2, 3) or stated, tiers)
