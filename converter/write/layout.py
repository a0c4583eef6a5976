"""Which file each document goes to: packs and folders as folders, and pages in the order that Foundry shows."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from converter.model import Document, Pack, Package
from converter.write.flavors import Flavor
from converter.write.names import Namer, natural_order

INDEX, ASSETS = "index", "assets"

# MkDocs takes a README for the index, and leaves out a folder of templates.
_RESERVED = (INDEX, "readme")
_RESERVED_AT_TOP = (*_RESERVED, ASSETS, "templates")
_ALWAYS_SHOWN = ("Text", "JournalEntry", "JournalEntryPage", "Item", "Actor", "RollTable", "Adventure", "Entry")
_DEEPEST_FOLDER = 12


@dataclass(eq=False)
class Page:
    """One Markdown file. With children it is the index of a folder."""

    title: str
    document: Document | None = None
    children: list["Page"] = field(default_factory=list)
    category: str = ""
    path: str = ""
    """Under docs/."""

    def walk(self) -> Iterator["Page"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def folder(self, title: str) -> "Page":
        found = next((child for child in self.children if child.title == title and not child.document), None)
        if not found:
            self.children.append(found := Page(title))
        return found


def top_pages(root: Page) -> list[Page]:
    """Gives the pages that head the contents and the menu. A lone folder that holds all the packs is opened."""
    folders = [page for page in root.children if page.children]
    if len(folders) != 1 or not all(pack.children for pack in folders[0].children):
        return root.children
    return [*folders[0].children, *(page for page in root.children if not page.children)]


def title_of(document: Document) -> str:
    return " ".join(document.name.split()) or "Untitled"


def is_shown(document: Document) -> bool:
    if document.kind in _ALWAYS_SHOWN:
        return True
    has_text = any(passage.role == "body" for member in document.walk() for passage in member.passages)
    return has_text and document.kind not in ("Folder", "JournalEntryCategory")


def is_one_page(journal: Document) -> bool:
    """Whether a journal has only one page, of the same name. Such a journal needs no index."""
    return [title_of(child) for child in journal.children if child.kind == "JournalEntryPage"] == [title_of(journal)]


def pages_in_order(journal: Document) -> list[tuple[str, Document]]:
    """Gives each page with the name of its category. Those that have none come last."""
    source = journal.untranslated
    names = {child.untranslated: child.name for child in (*source.children, *journal.children)}
    kinds = sorted((each for each in source.children if each.kind == "JournalEntryCategory"), key=lambda c: c.sort)
    categories = {category.id: (rank, names[category]) for rank, category in enumerate(kinds)}

    def category_of(page: Document) -> tuple[int, str]:
        return categories.get(str(page.fields().get("category")) if categories else "", (len(categories), ""))

    pages = (child for child in journal.children if child.kind == "JournalEntryPage")
    return [(category_of(page)[1], page) for page in sorted(pages, key=lambda page: (category_of(page)[0], page.sort))]


class Layout:
    """The tree of pages. `pictured` are the documents that get a page for their picture, even if they have no text."""

    def __init__(
        self,
        packages: Sequence[Package],
        flavor: Flavor,
        one_file: bool,
        pictured: Container[Document] = (),
        title: str | None = None,
    ) -> None:
        self._flavor, self._one_file, self._pictured = flavor, one_file, pictured
        self._world_folders = {package: _world_folders(package) for package in packages}
        own_title = packages[0].title if len(packages) == 1 else ""
        self.root = Page(title or own_title or "Compendium", path=f"{INDEX}.md")
        for package in packages:
            top = self.root.folder(package.title) if len(packages) > 1 and package.title else self.root
            for pack in package.packs:
                self._add_pack(top, pack)
        _prune(self.root)
        self._top_names = Namer(_RESERVED_AT_TOP)
        self._name_children(self.root, "", self._top_names)
        _put_rules_first(self.root)
        self.homes = _homes(self.root)
        """The page that shows each document."""
        self.numbers = {document: number for number, document in enumerate(self.homes)}
        """What stands for each of those documents in a draft."""

    def _has_page(self, document: Document) -> bool:
        return is_shown(document) or document in self._pictured

    def add_at_top(self, title: str) -> Page:
        self.root.children.append(page := Page(title))
        page.path = f"{self._top_names.unique(self._flavor.file_stem(title))}.md"
        return page

    def _add_pack(self, top: Page, pack: Pack) -> None:
        languages = {other.folder_path for other in pack.package.packs if other.form == "translation"}
        # The folder that holds a package's only translation says nothing to its readers.
        titles = () if pack.form == "translation" and pack.package.id and len(languages) == 1 else pack.folder_path
        source = next((document.original.pack for document in pack.documents if document.original), pack)
        if source is not pack and source.form == "compendium":
            titles += tuple(pack.folder_names.get(title, title) for title in source.folder_path)
        for title in filter(None, (*titles[:_DEEPEST_FOLDER], pack.label)):
            top = top.folder(title)
        folders = self._world_folders.get(pack.package, {}) | _folders_in(source.documents)
        self._add_documents(top, pack.documents, folders, pack.folder_names)

    def _add_documents(
        self, top: Page, documents: list[Document], folders: dict[str, Document], translated: dict[str, str]
    ) -> None:
        made: dict[str | None, Page] = {None: top}

        def page_of_folder(identifier: str | None, depth: int) -> Page:
            if identifier not in made and identifier in folders and depth < _DEEPEST_FOLDER:
                folder = folders[identifier]
                made[identifier] = page = Page(translated.get(folder.name) or title_of(folder), folder)
                # Folders that hold each other stand at the top.
                parent = page_of_folder(folder.folder, depth + 1)
                (top if parent in page.walk() else parent).children.append(page)
            return made.get(identifier, top)

        first_new = len(top.children)
        for document in filter(self._has_page, documents):
            page_of_folder(document.folder, 0).children.append(self._page(document))
        for page in made.values():
            start = first_new if page is top else 0
            page.children[start:] = _in_display_order(page, page.children[start:])

    def _page(self, document: Document) -> Page:
        page = Page(title_of(document), document)
        if document.kind == "Adventure":
            source = document.untranslated
            for kind in dict.fromkeys(child.kind for child in document.children if self._has_page(child)):
                members = [child for child in document.children if child.kind == kind]
                self._add_documents(page.folder(_plural(kind)), members, _folders_in(source.children), {})
        elif document.kind == "JournalEntry" and not self._one_file and not is_one_page(document):
            page.children = [Page(title_of(each), each, category=name) for name, each in pages_in_order(document)]
        return page

    def _name_children(self, parent: Page, folder: str, namer: Namer) -> None:
        # By id, so that which namesake gets the plain name does not depend on their order.
        for page in sorted(parent.children, key=lambda page: page.document.id if page.document else ""):
            identifier = page.document.id if page.document and page.document.id != page.document.name else ""
            stem = namer.unique(self._flavor.file_stem(page.title), identifier)
            page.path = f"{folder}{stem}/{INDEX}.md" if page.children else f"{folder}{stem}.md"
            self._name_children(page, f"{folder}{stem}/", Namer(_RESERVED))


def _homes(root: Page) -> dict[Document, Page]:
    homes = {}
    for page in root.walk():
        if page.document:
            inside = [page.document] if page.children else page.document.walk()
            homes.update(dict.fromkeys(inside, page))
    return homes


def _put_rules_first(page: Page) -> None:
    """Moves packs of rules to the front, and then other journals. The order inside a pack stays as Foundry has it."""
    packs = [child for child in page.children if child.children and not child.document]
    if len(packs) == len(page.children):
        for pack in packs:
            _put_rules_first(pack)
        page.children.sort(key=_rank)


def _rank(page: Page) -> int:
    first = next((each.document for each in page.walk() if each.document and not each.children), None)
    if not first or first.kind not in ("JournalEntry", "JournalEntryPage"):
        return 2
    return 0 if "rule" in first.pack.name.lower() else 1


def _world_folders(package: Package) -> dict[str, Document]:
    """Gives a world's folders, which it keeps apart from the documents in them."""
    return _folders_in(document for pack in package.packs if pack.form == "world" for document in pack.documents)


def _folders_in(documents: Iterable[Document]) -> dict[str, Document]:
    return {document.id: document for document in documents if document.kind == "Folder"}


def _prune(page: Page) -> None:
    for child in page.children:
        _prune(child)
    page.children = [child for child in page.children if child.children or child.document]


def _plural(kind: str) -> str:
    return {"JournalEntry": "Journals", "RollTable": "Tables"}.get(kind, f"{kind.removesuffix('s')}s")


def _in_display_order(parent: Page, pages: list[Page]) -> list[Page]:
    """Sorts as Foundry does, folders first. A folder says whether it is sorted by hand; at the top, journals are."""
    sorting = parent.document.fields().get("sorting") if parent.document else None

    def position(page: Page) -> tuple[bool, float, list[str]]:
        kind, sort = (page.document.kind, page.document.sort) if page.document else ("Folder", 0)
        by_hand = sorting == "m" if sorting else kind in ("JournalEntry", "Folder")
        return kind != "Folder", sort if by_hand else 0, natural_order(page.title)

    return sorted(pages, key=position)
