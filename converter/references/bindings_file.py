"""Reads and writes a .toml reference, which binds rules to a running system."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from converter import schemas
from converter.model import CompendiumError
from converter.references.binding import Binding, Bindings, Choice, Input, Setup
from converter.references.reference import parameter_key
from converter.references.results import Result
from converter.rules.calculation import nearest

MOST_BYTES = 1 << 20

_HEADING = "# Guessed by `compendium validate --run-system`. Check and edit this file, and pass it with --reference.\n"
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def read_bindings(path: Path, name: str) -> Bindings:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise CompendiumError(f"it is over the limit of {MOST_BYTES >> 20} MB")
        tables = tomllib.loads(path.read_text("utf-8-sig"))
        _check(tables)
        return Bindings(name, {rule: _binding(rule, table) for rule, table in tables.items()})
    except UnicodeDecodeError as error:
        raise CompendiumError(f"{name}: the file is not UTF-8. Save it as UTF-8.") from error
    except (ValueError, RecursionError, CompendiumError) as error:
        raise CompendiumError(f"{name}: {error}") from error


def _check(tables: dict[str, Any]) -> None:
    """Explains the usual mistakes in plain words, and leaves the others to the schema."""
    schema = schemas.load("bindings")
    keys = list(schema["additionalProperties"]["properties"])
    if not tables:
        raise CompendiumError("the file binds no rules")
    if len(tables) > schema["maxProperties"]:
        raise CompendiumError(f"it is over the limit of {schema['maxProperties']} bindings")
    for rule, table in tables.items():
        if not isinstance(table, dict):
            raise CompendiumError(f"{rule} must be under the id of a rule, such as [guard]")
        if unknown := [key for key in table if key not in keys]:
            meant = nearest(unknown[0], keys, whole=True)
            advice = f"Did you mean {meant}?" if meant else f"The keys are {', '.join(keys)}."
            raise CompendiumError(f"[{rule}] has the unknown key {unknown[0]}. {advice}")
        if ("actor" in table) == ("item" in table):
            raise CompendiumError(f'[{rule}] needs one type of document: actor = "..." or item = "..."')
    # Only for its errors: TOML has dates and infinite numbers, and the system is sent JSON.
    json.dumps(tables, allow_nan=False, default=_refuse_date)
    if violation := schemas.violation("bindings", tables):
        raise CompendiumError(violation.removeprefix("$."))


def _refuse_date(value: object) -> None:
    raise CompendiumError(f"{value} is a date or a time, which a document cannot hold. Put it in quotes.")


def _binding(rule: str, table: dict[str, Any]) -> Binding:
    inputs = {name: _input(rule, written) for name, written in table.get("inputs", {}).items()}
    names = {parameter_key(name): name for name in inputs}
    if len(names) < len(inputs):
        raise CompendiumError(f"[{rule}] has two inputs for one variable")
    ranges = {}
    for name, (low, high) in table.get("ranges", {}).items():
        if parameter_key(name) not in names:
            raise CompendiumError(f"[{rule}] has a range for {name}, which is not one of its inputs")
        if low > high:
            raise CompendiumError(f"[{rule}] must give the range of {name} with the lowest value first")
        ranges[names[parameter_key(name)]] = range(int(low), int(high) + 1)
    if "item" in table and "items" in table:
        raise CompendiumError(f"[{rule}] has items, but only an actor can have them")
    setup = Setup(
        "Actor" if "actor" in table else "Item",
        table.get("actor") or table["item"],
        by_path(table.get("fixed", {})),
        table.get("items", ()),
        by_path(table.get("settings", {}), most_parts=2),
    )
    return Binding(setup, table["value"], inputs, ranges)


def _input(rule: str, written: str | int | dict[str, str]) -> Input | int:
    if isinstance(written, str):
        written = {"path": written}
    if not isinstance(written, dict):
        return int(written)
    choices: list[Choice] = ["highest", "lowest"]
    given = [key for key in ("path", *choices) if key in written]
    if len(given) != 1:
        raise CompendiumError(f"[{rule}] has an input that needs exactly one of path, highest and lowest")
    choice = next((each for each in choices if each in written), None)
    path = written[given[0]]
    if choice and "*" not in path:
        raise CompendiumError(f"[{rule}] reads {path}, but {choice} needs a * in the path")
    if not choice and "*" in path:
        raise CompendiumError(f"[{rule}] reads {path}, but a path with a * needs highest or lowest")
    return Input(path, choice, written.get("moved_by"))


def by_path(table: Mapping[str, Any], most_parts: int | None = None, prefix: str = "") -> dict[str, Any]:
    """Flattens a table, since TOML reads `system.size = 1` as nested tables and `"system.size" = 1` as one key."""
    flat = {}
    for key, value in table.items():
        path = prefix + key
        is_complete = most_parts is not None and len(path.split(".")) >= most_parts
        if isinstance(value, dict) and value and not is_complete:
            flat.update(by_path(value, most_parts, f"{path}."))
        else:
            flat[path] = value
    return flat


def save_bindings(results: Iterable[Result], path: Path) -> None:
    """Writes the bindings of some results. A file with other content is kept, since the user may have edited it."""
    text = _bindings_text(results).encode()
    try:
        if path.exists() and path.read_bytes().replace(b"\r\n", b"\n") != text:
            raise CompendiumError(f"{path} exists, and was not overwritten. Delete it, or choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
    except OSError as error:
        raise CompendiumError(f"{path} could not be written: {error.strerror}") from error


def _bindings_text(results: Iterable[Result]) -> str:
    """Gives the text of the file. A binding that gave no verdict becomes a comment, with the reason."""
    parts = [_HEADING]
    for result in results:
        if not result.rule or not result.binding:
            continue
        lines = [f"[{_key(result.rule.id)}]"]
        lines += [f"{key} = {_value(value)}" for key, value in result.binding.to_json().items()]
        if result.status == "unchecked":
            reason = " ".join(result.explanation.split())
            lines = [f"# {line}" for line in (f"Unchecked: {reason}", *lines)]
        parts.append("\n".join([f"# {result.rule.expression}", *lines, ""]))
    return "\n".join(parts)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(member)}" for key, member in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    # TOML writes strings, numbers and booleans as JSON does, but also escapes the character DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
