"""Units of measure, and whether one amount is another one converted."""

import re
from typing import Literal, NamedTuple


class Unit(NamedTuple):
    dimension: Literal["length", "area", "bulk", "time", "heat"]
    """Weights and volumes are both `bulk`, a litre to the kilogram, since an ounce can be either."""
    size: float


FOOT, INCH, YARD, MILE = (Unit("length", size) for size in (0.3048, 0.0254, 0.9144, 1609.3))
METRE, CENTIMETRE, KILOMETRE = (Unit("length", size) for size in (1, 0.01, 1000))
GRID_SQUARE = Unit("length", 1.524)
POUND, GALLON, KILOGRAM = (Unit("bulk", size) for size in (0.4536, 3.785, 1))
HOUR = Unit("time", 3600)
FAHRENHEIT, CELSIUS = Unit("heat", 5 / 9), Unit("heat", 1)
DEGREES = Unit("heat", 0)
"""On a scale that the text does not name."""

_DEGREES = r"(?:degrees?|degrés?|grad(?:os?|i)?|graus?|stopni\w*|градус\w*)"
_METRES = r"m[eè]t(?:er|r)\w{0,3}"
_FEET = r"(?:feet|foot|ft|pieds?|fu(?:ß|ss)|pies?|pied[ei]|pés?|st[oó]p[ay]?)"
# The longer of two names that start alike comes first.
_NAMES = {
    Unit("area", 0.0929): rf"(?:square|sq\.?) {_FEET}|{_FEET} carrés?|quadratfuß|平方(?:フィート|英尺)",
    Unit("area", 1): rf"m[²2]|square {_METRES}|{_METRES} (?:carrés?|cuadrados?|quadr\w+)|quadratmetern?"
    r"|平方(?:メートル|米)",
    Unit("bulk", 28.32): rf"cubic {_FEET}|pieds? cubes?|kubikfuß|立方(?:フィート|英尺)",
    Unit("bulk", 1000): rf"m[³3]|cubic {_METRES}|mètres? cubes?|metr\w+ c[uú]bi\w+|kubikmetern?|立方(?:メートル|米)"
    r"|ton(?:ne)?[sn]?|toneladas?|トン|吨",
    FOOT: rf"{_FEET}|pi|['’′](?!\d{{3}})|фут\w*|フィート|英?尺|呎|피트",
    INCH: r"inch(?:es)?|in(?=\.)|pouces?|zoll|pulgadas?|pollic[ei]|polegadas?|[″]|インチ|英?寸",
    YARD: r"yards?|yds?|verges?|ヤード|码",
    MILE: r"miles?|mi|meilen?|millas?|migli[ao]|milhas?|マイル|英里",
    Unit("length", 4400): r"leagues?|lieues?|leguas?",
    KILOMETRE: rf"km|(?:k|ch|qu)il[oóô]{_METRES}|км|километр\w*|キロメートル|公里|千米",
    CENTIMETRE: rf"cm|[cz]ent[iíy]{_METRES}|см|сантиметр\w*|センチ|厘米",
    Unit("length", 0.001): rf"mm|mill?[ií]{_METRES}|ミリ|毫米",
    METRE: rf"m|{_METRES}|м|метр\w*|メートル|米|미터",
    GRID_SQUARE: r"squares?|spaces?|cases?|feld(?:ern?)?|casillas?|quadretti|マス|格",
    POUND: r"pounds?|lbs?|livres?|pfund|libb?r(?:as?|e)|фунт\w*|ポンド|磅",
    Unit("bulk", 0.0284): r"ounces?|oz|onces|unzen?|onzas?|オンス|盎司",
    Unit("bulk", 6.35): r"stones?",
    GALLON: r"gall?on(?:e?[sn]|[ei])?|ガロン|加仑",
    Unit("bulk", 0.473): r"pint(?:e?s|e)?|パイント|品脱",
    Unit("bulk", 0.946): r"quarts?",
    KILOGRAM: r"kg|(?:k|ch|qu)il(?:os?|i|ogram\w*)|кг|キログラム|キロ|公斤|千克|l|lit(?:er|r)\w{0,2}|リットル|升",
    Unit("bulk", 0.01): r"cl|centilit\w+",
    Unit("bulk", 0.001): r"g|gram(?:m?[eoi]?s?)|グラム|克|ml|millilit\w+|毫升",
    Unit("time", 1): r"second[eio]?s?|sec|sekunden?|segundos?|秒",
    Unit("time", 60): r"minut[eio][sn]?|min|分",
    HOUR: r"hours?|h|heures?|stunden?|h?or[ae]s?|時間|小时",
    Unit("time", 86_400): r"days?|jours?|journées?|tag(?:en?)?|d[ií]as?|giorn[oi]|日|天",
    Unit("time", 7 * 86_400): r"weeks?|semaines?|wochen?|semanas?|settiman[ae]|週|周",
    Unit("time", 30 * 86_400): r"months?|mois|monat(?:en?)?|m[eê]s(?:es|[ei])?|[ヶか個个]月",
    Unit("time", 365 * 86_400): r"years?|ans?|années?|jahr(?:en?)?|a[ñn]n?(?:os?|i)|年",
    FAHRENHEIT: rf"[°º] ?f|℉|(?:{_DEGREES} )?fahrenheit\w?",
    CELSIUS: rf"[°º] ?[cс]|℃|(?:{_DEGREES} )?(?:cel[sz]\w+|centígrad\w+|цельси\w)",
    DEGREES: rf"°|{_DEGREES}|度",
}
_UNITS = list(_NAMES)
_ANY = "|".join(f"({names})" for names in _NAMES.values())
# A name in an alphabet ends with its word. Chinese and Japanese go straight on.
_END = r"(?:(?<=[\u2e80-\ud7ff])|(?![^\W\d\u2e80-\ud7ff]))"
# Left for `re` to compile when first used: that takes a twentieth of a second, and most runs have no translation.
_AFTER_NUMBER = rf"(?i)[ -]?(?:de |d['’]|个)?(?:{_ANY}){_END}"
_MENTION = rf"(?i)(?<![^\W\u2e80-\ud7ff])(?<!['’])(?!['’])(?:{_ANY}){_END}(?!['’])"

USUAL_CONVERSIONS = (
    (FOOT, METRE),
    (FOOT, GRID_SQUARE),
    (YARD, METRE),
    (INCH, CENTIMETRE),
    (MILE, KILOMETRE),
    (POUND, KILOGRAM),
    (GALLON, KILOGRAM),
    (FAHRENHEIT, CELSIUS),
)
"""What a number with no unit beside it is taken to be in, if the other side has one of these."""

# Games convert by round factors: a pound is half a kilogram, and 30 feet are 9 or 10 metres.
_TOLERANCE = 0.12
_TIME_TOLERANCE = 0.075


def unit_at(text: str, offset: int) -> tuple[Unit | None, int]:
    """Gives the unit that follows a number, and where it ends."""
    found = re.compile(_AFTER_NUMBER).match(text, offset)
    return (_UNITS[found.lastindex - 1], found.end()) if found and found.lastindex else (None, offset)


def units_in(text: str) -> set[Unit]:
    return {_UNITS[found.lastindex - 1] for found in re.finditer(_MENTION, text) if found.lastindex}


def is_converted(amount: float, unit: Unit, other: float, other_unit: Unit) -> bool:
    if unit.dimension != other_unit.dimension or (unit == other_unit and unit != DEGREES):
        return False
    if unit.dimension == "heat":
        from_celsius = unit == CELSIUS or other_unit == FAHRENHEIT
        return _is_same_heat(other, amount) if from_celsius else _is_same_heat(amount, other)
    exact = amount * unit.size / other_unit.size
    if unit.dimension == "time":
        return abs(other - exact) <= exact * _TIME_TOLERANCE
    is_rounded = other >= 1 and other == int(exact + 0.5)
    return is_rounded or (exact > 0 and abs(other - exact) <= exact * _TOLERANCE)


def _is_same_heat(fahrenheit: float, celsius: float) -> bool:
    # Amounts come without their signs.
    return any(abs(abs(sign * fahrenheit - 32) * FAHRENHEIT.size - celsius) <= 3 for sign in (1, -1))
