"""A scene as its map, with numbered pins that lead to their journal pages."""

import base64
import math
from typing import Any, NamedTuple

from converter.foundry.index import Index
from converter.model import Document, File, dig
from converter.read.files import read_bytes
from converter.read.manifests import objects
from converter.write.assets import Assets
from converter.write.names import natural_order

_USUAL_GRID = 100
_USUAL_PADDING = 0.25
_LARGEST_SIDE = 1_000_000
_PICTURE_TYPES = {"jpg": "jpeg", "svg": "svg+xml"}
"""Where a picture's media type differs from its ending."""
_PIN_RADIUS = 1 / 60
"""As a share of the map's width."""


class Pin(NamedTuple):
    left: float
    top: float
    """As shares of the map's width and height."""
    label: str
    target: Document | None


class SceneMap(NamedTuple):
    image: int | None
    """Its number among the assets; None if it is not in the input."""
    width: float
    height: float
    pins: list[Pin]


def map_of(scene: Document, index: Index, assets: Assets, for_players: bool) -> SceneMap | None:
    """Gives a scene's map and pins, or None if it has neither. Players get only the pins whose pages they may read."""
    data = scene.fields()
    source = _background(data)
    image = assets.number_of(source, scene) if source else None
    width, height = _number(data.get("width"), 1) or 1, _number(data.get("height"), 1) or 1
    left, top = _corner(data, width, height)
    pins = []
    for note in objects(data.get("notes")):
        target = _target(note, scene, index)
        text = note.get("text")
        label = text.strip() if isinstance(text, str) else ""
        if target or (label and not for_players):
            place = (_number(note.get("x"), 0) - left) / width, (_number(note.get("y"), 0) - top) / height
            pins.append(Pin(_clamped(place[0]), _clamped(place[1]), label or (target.name if target else ""), target))
    pins.sort(key=lambda pin: natural_order(pin.label))
    return SceneMap(image, width, height, pins) if pins or image is not None else None


def with_pins(scene_map: SceneMap, image: File) -> str:
    """Draws the pins on the map, as SVG. The map is inside the file, since an image may not load another."""
    width, height = scene_map.width, scene_map.height
    radius = width * _PIN_RADIUS
    ending = image.name.lower().rpartition(".")[2]
    kind = f"image/{_PICTURE_TYPES.get(ending, ending)}"
    address = f"data:{kind};base64,{base64.b64encode(read_bytes(image)).decode()}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" width="{width:g}"'
        f' font-family="sans-serif" font-size="{radius * 1.1:g}" font-weight="bold" text-anchor="middle">',
        f'<image href="{address}" width="{width:g}" height="{height:g}" preserveAspectRatio="none"/>',
    ]
    for number, pin in enumerate(scene_map.pins, 1):
        x, y = pin.left * width, pin.top * height
        lines.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="#b71c1c" stroke="#fff"/>')
        lines.append(f'<text x="{x:g}" y="{y + radius * 0.4:g}" fill="#fff">{number}</text>')
    return "\n".join([*lines, "</svg>\n"])


def _background(data: dict[str, Any]) -> str:
    """Finds the picture: on a level since Foundry 14, in `background` since 10, and before that in `img`."""
    on_levels = [dig(level, "background.src") for level in objects(data.get("levels"))]
    places = (dig(data, "background.src"), *on_levels, data.get("img"))
    return next((place for place in places if place and isinstance(place, str)), "")


def _corner(data: dict[str, Any], width: float, height: float) -> tuple[float, float]:
    """Gives the place of the map's corner on the canvas, which has a margin of whole grid squares."""
    grid = _number(dig(data, "grid.size") or data.get("grid"), _USUAL_GRID)
    grid = max(grid, 1)
    padding = _number(data.get("padding"), _USUAL_PADDING)
    shift_x = _number(dig(data, "background.offsetX") or data.get("shiftX"), 0)
    shift_y = _number(dig(data, "background.offsetY") or data.get("shiftY"), 0)
    return math.ceil(padding * width / grid) * grid - shift_x, math.ceil(padding * height / grid) * grid - shift_y


def _target(note: dict[str, Any], scene: Document, index: Index) -> Document | None:
    entry, page = note.get("entryId"), note.get("pageId")
    if not entry:
        return None
    path = f"JournalEntry.{entry}.JournalEntryPage.{page}" if page else f"JournalEntry.{entry}"
    # A pack's scenes and journals keep their ids when they are imported together.
    journals = [each for each in index.having_id(str(entry)) if each.kind == "JournalEntry"]
    in_packs = [each.uuid.replace(f"JournalEntry.{entry}", path) for each in journals]
    return next(filter(None, (index.find(uuid, scene) for uuid in (path, *in_packs))), None)


def _number(value: object, default: float) -> float:
    return value if isinstance(value, int | float) and abs(value) <= _LARGEST_SIDE else default


def _clamped(share: float) -> float:
    return min(max(share, 0), 1)
