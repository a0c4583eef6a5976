"""What a container's reader is given and what it gives back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from converter.model import Document, Fault, File


class Job(NamedTuple):
    """One container to read, with what a manifest or an Adventure says it holds."""

    file: File
    kind: str | None = None
    system: str = ""
    companions: tuple[File, ...] = ()
    """The other files of a container that is a folder."""
    only_translations: bool = False


@dataclass
class Translation:
    """What a Babele file says of its pack as a whole."""

    label: str = ""
    mapping: dict[str, str] = field(default_factory=dict)
    folder_names: dict[str, str] = field(default_factory=dict)


@dataclass
class Haul:
    documents: list[Document] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    from_pack: bool = False
    """The documents have database keys, so they are a pack's and not a world's exports."""
    translation: Translation | None = None
    for_its_folder: Translation | None = None
    """What a Babele project's mappings or pack folders add to each translation beside them."""
    labels: dict[str, str] | None = None
    """A language file's strings."""
    includes: list[tuple[Document, str, str]] = field(default_factory=list)
    """For an expanded Adventure: the Adventure, and the class and relative path of a document that belongs in it."""
