"""Chooses the files that a system's code may read for an audience of players.

Secrets are taken out of the documents, and stay in their files. An enricher that read one could put it on a page.
"""

import json

from converter.model import File, Package
from converter.read.files import UnreadableError, read_text
from converter.sandbox.fonts import STYLE_SUFFIXES
from converter.sandbox.imports import SCRIPT_SUFFIXES


def public_files(package: Package) -> dict[str, File]:
    """Gives the scripts, the style sheets, and the JSON files that hold no document.

    The manifest and the language files are written anew, from what redaction has left of them.
    """
    redacted: dict[str, object] = {file.name: package.languages.get(code, {}) for code, file in package.language_files}
    if package.manifest_file:
        redacted[package.manifest_file.name] = package.manifest
    with_documents = {document.file.name for document in (*package.documents(), *package.withheld)}
    files = {}
    for name, file in package.files.items():
        if name in redacted:
            files[name] = File(name, data=json.dumps(redacted[name], default=str).encode())
        elif name not in with_documents and _is_public(file):
            files[name] = file
    return files


def _is_public(file: File) -> bool:
    if not file.name.endswith(".json"):
        return file.name.endswith((*SCRIPT_SUFFIXES, *STYLE_SUFFIXES))
    # A file that gave no document may have one all the same, as a draft or a second copy does.
    try:
        return '"_id"' not in read_text(file)
    except UnreadableError:
        return False
