"""The data of the systems for Pathfinder and Starfinder."""

import re
from collections.abc import Iterator

from converter.facts import Data
from converter.model import dig
from converter.systems.data.base import Conventions, Save, texts, whole_number

_SAVE_NAMES = {"fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
_FUNCTION_AS_DICE_COUNT = re.compile(r"\b\w+\((?:[^()]|\([^()]*\))*\)(?=d[\d(])")


def _pf2e_saves(item: Data) -> Iterator[Save]:
    if abilities := texts(dig(item, "system.defense.save.statistic")):
        yield Save(("system", "defense", "save"), abilities)


def _sfrpg_saves(item: Data) -> Iterator[Save]:
    if abilities := texts(dig(item, "system.save.type")):
        yield Save(("system", "save"), abilities, whole_number(dig(item, "system.save.dc")))


PF2E = Conventions(
    references=("actor.level", "item.level", "item.rank", "origin", "self.level", "spell", "target", "weapon"),
    save_names=_SAVE_NAMES,
    saves=_pf2e_saves,
)

SFRPG = Conventions(
    rewrite_formula=lambda formula: _FUNCTION_AS_DICE_COUNT.sub(r"(\g<0>)", formula),
    save_names=_SAVE_NAMES,
    saves=_sfrpg_saves,
)
