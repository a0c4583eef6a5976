"""The docs as files in memory."""

from collections.abc import Iterator, Sequence
from functools import partial

from converter.foundry.index import Index
from converter.model import CompendiumError, Document, Package
from converter.references import Validation
from converter.rules.records import Rule
from converter.sheets import SheetOptions, localize_names
from converter.systems.display import Settings
from converter.workers import Workers
from converter.write import mkdocs
from converter.write.assets import Assets
from converter.write.compose import compose
from converter.write.diagram import diagrams
from converter.write.disk import Content
from converter.write.enrich import Enrichment
from converter.write.flavors import FLAVORS, MkDocs
from converter.write.formulas import formulas_html
from converter.write.layout import Layout, Page
from converter.write.linker import Linker
from converter.write.markdown import to_markdown
from converter.write.pieces import Piece

DOCS = "docs"


class Site:
    """Starts converting at once. The page of formulas needs the later stages, and is made by `files`."""

    def __init__(
        self,
        packages: Sequence[Package],
        index: Index,
        workers: Workers,
        flavor: str,
        one_file: bool,
        sheets: SheetOptions,
    ) -> None:
        if flavor not in FLAVORS:
            raise CompendiumError(f"there is no flavor {flavor}; choose one of {', '.join(FLAVORS)}")
        self._flavor = FLAVORS[flavor]
        localize_names(packages, Settings(index, sheets.language))
        self._layout, self._assets = Layout(packages, self._flavor, one_file), Assets(packages)
        self._formulas = self._layout.add_at_top("Formulas")
        self._enrichment = Enrichment(index, self._layout, self._assets, sheets)
        self._pieces: dict[Page, list[Piece]] = {}
        self._markdown = workers.start_batches("Converting", partial(to_markdown, flavor), self._composed())
        for document in _unpublished(packages, self._layout):
            self._enrichment.omit("document", document, f"this {document.kind} has no text to show")
        self.paths = {document: f"{DOCS}/{page.path}" for document, page in self._layout.homes.items()}
        self.omissions = list(self._enrichment.omissions)

    def _composed(self) -> Iterator[str]:
        for page in self._layout.root.walk():
            self._pieces[page] = compose(page, self._enrichment)
            yield from (piece.html for piece in self._pieces[page])

    def files(self, rules: Sequence[Rule], validation: Validation | None) -> dict[str, Content]:
        """By their paths in the output folder."""
        table = to_markdown(self._flavor.name, [formulas_html(rules, validation, self._enrichment.link)])
        markdown, homes = dict(self._markdown), self._layout.homes
        linker = Linker(self._flavor, self._assets, [(homes[each], each) for each in self._enrichment.targets])
        drafts = {}
        for page, pieces in self._pieces.items():
            generated = [*table, *diagrams(rules)] if page is self._formulas else linker.contents(page)
            drafts[page] = [(markdown[piece.html], piece.owner) for piece in pieces] + [
                (each, None) for each in generated
            ]
            linker.learn_headings(page, drafts[page])
        files: dict[str, Content] = {
            f"{DOCS}/{page.path}": partial(linker.finished, page, draft) for page, draft in drafts.items()
        }
        files |= {f"{DOCS}/{path}": file for file, path in self._assets.copies}
        if isinstance(self._flavor, MkDocs):
            files |= mkdocs.project_files(self._layout.root, DOCS)
        return files


def _unpublished(packages: Sequence[Package], layout: Layout) -> Iterator[Document]:
    for document in (document for package in packages for document in package.documents()):
        is_primary = not document.parent or document.parent.kind == "Adventure"
        if is_primary and document not in layout.homes and (document.kind != "Folder" or document.passages):
            yield document
