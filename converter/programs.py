"""Finds the programs that our extras install."""

from importlib import metadata
from pathlib import Path


def installed_program(name: str) -> str | None:
    """Gives the path of the program in the distribution of that name, wherever pip put it. It need not be on PATH."""
    try:
        files = metadata.files(name) or []
    except metadata.PackageNotFoundError:
        return None
    program = next((file for file in files if file.name in (name, f"{name}.exe")), None)
    return str(Path(str(program.locate())).resolve()) if program else None
