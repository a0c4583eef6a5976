"""An index that notes which documents it has handed out, since a page may show anything from those."""

from converter.foundry.index import Index, Target
from converter.foundry.links import Link
from converter.model import Document


class WatchedIndex(Index):
    """Overrides every method by which an `Index` gives a document. `find` and `translated_target` use these."""

    def __init__(self, index: Index) -> None:
        vars(self).update(vars(index))
        self.handed_out: set[Document | None] = set()

    def resolve(self, link: Link, origin: Document) -> Target:
        target = super().resolve(link, origin)
        self.handed_out.add(target.document)
        return target

    def resolve_untranslated(self, link: Link, origin: Document) -> Target:
        target = super().resolve_untranslated(link, origin)
        self.handed_out.add(target.document)
        return target

    def named(self, name: str) -> list[Document]:
        documents = super().named(name)
        self.handed_out.update(documents)
        return documents

    def having_id(self, identifier: str) -> list[Document]:
        documents = super().having_id(identifier)
        self.handed_out.update(documents)
        return documents

    def translated_as(self, name: str) -> Document | None:
        document = super().translated_as(name)
        self.handed_out.add(document)
        return document
