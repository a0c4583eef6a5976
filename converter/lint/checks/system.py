"""The system's own code, where it could not be run. The sandbox finds these faults."""

from converter.lint.check import Check, Code

_SYSTEM = {
    "system.json": '{"id": "skiff", "title": "Skiff", "esmodules": ["skiff.mjs"], '
    '"packs": [{"name": "lore", "type": "JournalEntry"}]}',
    "packs/lore/tides.json": '{"_id": "tides00000000000", "name": "Tides", "pages": []}',
}

CODES = (
    Code(
        "system-failed",
        "error",
        "The system's code, or a part of it, could not be run.",
        "With `--run-system`, the code threw an error, exited, or passed the limit on time or memory. The cause may "
        "be a fault in the system, or a part of Foundry that the stand-in lacks. The run goes on with what is known "
        "without the code. It is a note if the system started, and only some documents or enrichers failed.",
        bad=_SYSTEM | {"skiff.mjs": 'Hooks.once("init", () => CONFIG.SKIFF.tides = {});'},
        good=_SYSTEM | {"skiff.mjs": 'Hooks.once("init", () => CONFIG.SKIFF = {tides: {}});'},
        arguments=(".", "--run-system"),
    ),
)

CHECKS: tuple[Check, ...] = ()
