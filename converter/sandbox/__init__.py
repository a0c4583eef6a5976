"""Runs a game system's own code under Deno, on the stand-in for Foundry that is in `js/`.

`start_system` gives a `RunningSystem`, whose methods take their work in batches.
"""

from converter.sandbox.answers import Blank, Complaint, Loaded, Unknown
from converter.sandbox.system import RunningSystem, start_system

__all__ = ["Blank", "Complaint", "Loaded", "RunningSystem", "Unknown", "start_system"]
