"""Makes the files of the docs: lays out the pages, has them drafted, and finishes them."""

from collections.abc import Iterator, Sequence

from converter.cache import Cache
from converter.foundry.index import Index
from converter.model import CompendiumError, Document, File, Package
from converter.references import Validation
from converter.rules.records import Rule
from converter.sheets import SheetOptions
from converter.workers import Workers
from converter.write import home, mkdocs
from converter.write.addresses import Addresses
from converter.write.assets import Assets, Copies
from converter.write.diagram import diagrams
from converter.write.draft_cache import DraftCache
from converter.write.drafts import Draft, Sources
from converter.write.flavors import FLAVORS, MkDocs
from converter.write.formulas import formulas_html
from converter.write.indexes import Indexes
from converter.write.layout import Layout, Page
from converter.write.linker import Linker
from converter.write.markdown import marks, to_markdown
from converter.write.omissions import Omission, omission
from converter.write.pictures import Pictures
from converter.write.scenes import map_of
from converter.write.settings import SiteSettings

DOCS = "docs"


class Site:
    """The docs of some packages. Call `start`, do other work while the workers draft, and then call `finish`."""

    def __init__(
        self,
        packages: Sequence[Package],
        index: Index,
        flavor: str,
        one_file: bool,
        settings: SiteSettings,
        options: SheetOptions,
        cache: Cache,
    ) -> None:
        if flavor not in FLAVORS:
            raise CompendiumError(f"there is no flavor {flavor}; choose one of {', '.join(FLAVORS)}")
        self._packages, self._flavor, self._settings = packages, FLAVORS[flavor], settings
        self._introduction = home.read_introduction(settings.home) if settings.home else None
        assets = Assets(packages)
        scenes = (each for package in packages for each in package.documents() if each.kind == "Scene")
        self._maps = {each: found for each in scenes if (found := map_of(each, index, assets, options.for_players))}
        self._layout = Layout(packages, self._flavor, one_file, self._maps, settings.title)
        self._sources = Sources(index, self._layout, assets, flavor, options)
        self._formulas = self._layout.add_at_top("Formulas") if settings.formulas else None
        self._pages = list(self._layout.root.walk())
        self._draft_cache = DraftCache(cache, self._sources, self._pages)
        self._cached = self._draft_cache.load()
        self._pending: Iterator[tuple[int, Draft]] = iter(())
        self.paths = {document: f"{DOCS}/{page.path}" for document, page in self._layout.homes.items()}
        self.omissions: list[Omission] = []
        """What the docs leave out. It is complete after `finish`."""

    def start(self, workers: Workers) -> None:
        missing = [number for number in range(len(self._pages)) if number not in self._cached]
        self._pending = workers.start_shared("Converting", self._sources.drafter, missing)

    def _drafts(self) -> dict[Page, Draft]:
        """Waits for the workers, and gives the draft of every page."""
        drafts = self._cached | dict(self._draft_cache.kept(self._pending))
        return {page: drafts[number] for number, page in enumerate(self._pages)}

    def finish(self, rules: Sequence[Rule], validation: Validation | None) -> dict[str, str | File]:
        """Gives the text of each file, or the file to copy, by its path in the output folder."""
        flavor, layout, assets = self._flavor, self._layout, self._sources.assets
        copies = Copies(assets)
        drafts = self._drafts()
        linker = Linker(flavor, layout, copies, drafts)
        left_out = (each for draft in drafts.values() for each in draft.omissions)
        self.omissions = list(dict.fromkeys([*left_out, *self._unpublished()]))

        indexes = Indexes(flavor, drafts, self._sources.options.profiles)
        pictures = Pictures(flavor, assets, copies, linker, drafts, self._maps)
        files: dict[str, str | File] = {}
        for page, draft in drafts.items():
            if page is layout.root:
                blocks = self._home(draft.title, indexes)
            elif page is self._formulas:
                blocks = [draft.title, *self._formula_blocks(rules, validation)]
            else:
                blocks = [draft.title, *pictures.portrait(page), draft.body]
                blocks += [*pictures.scene(page), *indexes.contents(page)]
            files[page.path] = f"{draft.front_matter}\n{linker.finished(page, blocks)}\n"

        files |= copies.files()
        files |= pictures.drawn
        beside = mkdocs.project_files(layout.root, DOCS, self._settings.footer) if isinstance(flavor, MkDocs) else {}
        return {**{f"{DOCS}/{path}": content for path, content in files.items()}, **beside}

    def _home(self, title: str, indexes: Indexes) -> list[str]:
        introduction, footer = self._introduction, self._settings.footer
        blocks = list(home.about(self._packages, self._flavor)) if introduction is None else [introduction]
        blocks += home.contents(self._layout.root, indexes)
        # A site has the footer on every page.
        if footer and not isinstance(self._flavor, MkDocs):
            blocks += ["---", home.as_paragraph(footer, self._flavor)]
        has_own_title = introduction and introduction.startswith("# ")
        return blocks if has_own_title else [title, *blocks]

    def _formula_blocks(self, rules: Sequence[Rule], validation: Validation | None) -> list[str]:
        addresses = Addresses(self._sources.index, self._layout, self._sources.assets, omit=lambda *_: None)
        [tables] = to_markdown(self._flavor.name, [formulas_html(rules, validation, addresses.link)])
        return [marks.without_headings(tables), *diagrams(rules)]

    def _unpublished(self) -> Iterator[Omission]:
        for package in self._packages:
            for document in package.documents():
                if _could_have_a_page(document) and document not in self._layout.homes:
                    yield omission("document", document, f"this {document.kind} has no text to show")


def _could_have_a_page(document: Document) -> bool:
    is_primary = not document.parent or document.parent.kind == "Adventure"
    return is_primary and (document.kind != "Folder" or bool(document.passages))
