"""Writes and starts small systems."""

import json
from contextlib import closing
from pathlib import Path

from converter.read.inputs import read_inputs
from converter.sandbox.system import start_system

SKIFF = Path(__file__).parents[2] / "fixtures" / "skiff"

MANIFEST = {"id": "raft", "title": "Raft", "esmodules": ["raft.mjs"], "documentTypes": {"Actor": {"rower": {}}}}


def packages_in(path):
    return read_inputs([str(path)])[0]


def write_system(root, files, **manifest):
    """Writes the system `raft`. A file that is not given as text is written as JSON."""
    for name, content in ({"system.json": MANIFEST | manifest} | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return root


def started(path, entry=None, language=None):
    return closing(start_system(packages_in(path), entry, language))


def deriving(expression, before=""):
    """Gives a script in which each rower has the value of an expression as its `system.found`."""
    return f"""{before}
Hooks.once("init", () => {{
  CONFIG.Actor.documentClass = class extends Actor {{
    prepareDerivedData() {{ this.system.found = {expression}; }}
  }};
}});"""


def found_by(system):
    """Gives what the script of `deriving` found."""
    return system.probe("Actor", [{"type": "rower"}], ["system.found"])[0][0]
