"""The pictures that a page shows from its document's data: a portrait, or a scene's map."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from converter.model import CompendiumError, Document
from converter.read.files import UnreadableError
from converter.write.assets import Assets, Copies
from converter.write.drafts import Draft
from converter.write.flavors import Flavor, MkDocs
from converter.write.layout import Page
from converter.write.linker import Linker
from converter.write.markdown.converter import as_markdown
from converter.write.markdown.inline import escape_line_starts
from converter.write.scenes import SceneMap, with_pins

_MOST_NAMES_FOR_A_PORTRAIT = 10
"""A picture that more documents share is their type's usual icon."""


class Pictures:
    def __init__(
        self,
        flavor: Flavor,
        assets: Assets,
        copies: Copies,
        linker: Linker,
        drafts: Mapping[Page, Draft],
        maps: Mapping[Document, SceneMap],
    ) -> None:
        self._flavor, self._assets, self._copies, self._linker = flavor, assets, copies, linker
        self._drafts, self._maps = drafts, maps
        self._names_by_portrait: dict[int | None, set[str]] = defaultdict(set)
        for page, draft in drafts.items():
            self._names_by_portrait[draft.portrait].add(page.title)
        self.drawn: dict[str, str] = {}
        """The maps that were drawn with their pins, by their paths under docs/."""

    def portrait(self, page: Page) -> Iterator[str]:
        portrait = self._drafts[page].portrait
        if portrait is not None and len(self._names_by_portrait[portrait]) <= _MOST_NAMES_FOR_A_PORTRAIT:
            yield self._flavor.portrait(self._flavor.url(page.path, self._copies.path_of(portrait)))

    def scene(self, page: Page) -> Iterator[str]:
        """Yields a scene's map and the list of its pins."""
        scene_map = self._maps.get(page.document) if page.document else None
        if scene_map:
            yield self._map(page, scene_map)
            labels = [
                self._linker.link(page, pin.target, as_markdown(pin.label, self._flavor)) for pin in scene_map.pins
            ]
            yield "\n".join(f"{number}. {escape_line_starts(label)}" for number, label in enumerate(labels, 1))

    def _map(self, page: Page, scene_map: SceneMap) -> str:
        if scene_map.image is None:
            return "*The map is not included.*"
        if not self._assets.is_picture(scene_map.image):
            return f"[The map, as a video]({self._flavor.url(page.path, self._copies.path_of(scene_map.image))})"
        if not scene_map.pins:
            return self._image(page, self._copies.path_of(scene_map.image))
        if not isinstance(self._flavor, MkDocs):
            return self._image(page, self._draw(scene_map, scene_map.image))
        # A site has a style sheet, so its pins can be links that lie on the map.
        pins = []
        for number, pin in enumerate(scene_map.pins, 1):
            link = self._linker.link(page, pin.target, str(number))
            pins.append(f'<span style="left: {pin.left:.2%}; top: {pin.top:.2%}">{link}</span>')
        image = self._image(page, self._copies.path_of(scene_map.image))
        return f'<div class="map" markdown>\n\n{image}{"".join(pins)}\n\n</div>'

    def _image(self, page: Page, path: str) -> str:
        return f"![{as_markdown(page.title, self._flavor)}]({self._flavor.url(page.path, path)})"

    def _draw(self, scene_map: SceneMap, number: int) -> str:
        file, relative = self._assets.files[number]
        path = self._copies.reserve(f"{relative.rpartition('.')[0]}-pins.svg")
        try:
            self.drawn[path] = with_pins(scene_map, file)
        except UnreadableError as error:
            raise CompendiumError(f"cannot copy {file.name}: {error}") from error
        return path
