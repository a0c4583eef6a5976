"""Runs a game system's own code under Deno, on the stand-in for Foundry that is in `js/`.

`start_system` in `system.py` is the way in. Only the types of its answers are exported here, so that a run without
`--run-system` does not load the rest.
"""

from converter.sandbox.answers import Complaint, Loaded, Unknown

__all__ = ["Complaint", "Loaded", "Unknown"]
