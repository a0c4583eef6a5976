"""What a conversion leaves out, so that nothing is lost in silence."""

from typing import Literal, NamedTuple

from converter.model import Document, Passage

Kind = Literal["document", "field", "image", "link", "embed", "page"]


class Omission(NamedTuple):
    kind: Kind
    file: str
    key: str
    reason: str


def omission(kind: Kind, where: Document | Passage, reason: str) -> Omission:
    return Omission(kind, where.file.name, where.key if isinstance(where, Passage) else where.uuid, reason)
