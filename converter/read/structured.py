"""Parses JSON and YAML within the limits."""

import json
import re
from typing import Any

import yaml_rs

from converter import limits
from converter.model import File, Pointer
from converter.read.files import UnreadableError, read_text

MERGE_KEY = "<<"
TOO_DEEP = f"it is nested too deeply; the limit is {limits.DATA_DEPTH} levels"
# The YAML library bounds brackets but not indentation, where some thousand levels overflow its stack.
_DEEP_LINE = re.compile(rf"\n[ \t?:-]{{{4 * limits.DATA_DEPTH}}}")
# An id such as 12e4567890123456 is a number to YAML.
_NUMERIC_ID = re.compile(r": ([0-9][0-9e]{15})(?=\r?\n|\Z)")
_ID_KEYS = ("_id", "folder", "category", "documentId")
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)
_YAML_PLACE = re.compile(r"line (\d+), column (\d+)")


def value_at(data: Any, pointer: Pointer) -> Any:
    """Gives the value at the end of a pointer, or None if there is none."""
    try:
        for step in pointer:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        _refuse_conflict(text)
        raise UnreadableError(f"invalid JSON: {_json_cause(error)}", (error.lineno, error.colno)) from error
    except RecursionError as error:
        raise UnreadableError(TOO_DEEP) from error
    except ValueError as error:
        raise UnreadableError(f"invalid JSON: {error}") from error


def _json_cause(error: json.JSONDecodeError) -> str:
    """Names the usual slips of editing by hand, for which the parser says only what it expected."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not before and not after:
        return "the file is empty"
    if after.startswith(("//", "/*")):
        return "comments are not allowed"
    if before.endswith(",") and after.startswith(("}", "]")):
        return f"a comma is not allowed before {after[0]}"
    return error.msg.removesuffix(" at").removesuffix(" starting")


def _refuse_conflict(text: str) -> None:
    if marker := _CONFLICT.search(text):
        raise UnreadableError("it has an unresolved merge conflict", (text.count("\n", 0, marker.start()) + 1, 1))


def parse_yaml(text: str) -> Any:
    """Parses YAML. A stream of several documents gives a list of them."""
    if _DEEP_LINE.search(text) or _DEEP_LINE.match(f"\n{text[: 4 * limits.DATA_DEPTH]}"):
        raise UnreadableError(TOO_DEEP)
    # Each alias may repeat nearly the whole file, so the larger the file, the fewer it may have.
    values = min(limits.YAML_ALIAS_VALUES, limits.UNPACKED_BYTES // (4 * len(text) + 1))
    try:
        quoted = _NUMERIC_ID.sub(_quoted_id, text)
        data = yaml_rs.loads(quoted, parse_datetime=False, alias_limits=yaml_rs.AliasLimits(values))
    except ValueError as error:
        _refuse_conflict(text)
        message = str(error)
        place, cause = _YAML_PLACE.search(message), message.rpartition("\n")[2]
        if "alias" in cause and "exceed" in cause:
            cause = f"its aliases repeat more than the limit of {values} values"
        raise UnreadableError(f"invalid YAML: {cause}", (int(place[1]), int(place[2])) if place else None) from error
    return _merged(data) if MERGE_KEY in text else data


def _merged(data: Any) -> Any:
    """Applies YAML's merge keys, which the library leaves as they are. An object's own keys win, then earlier ones."""
    if isinstance(data, list):
        return [_merged(member) for member in data]
    if not isinstance(data, dict):
        return data
    own = {key: _merged(value) for key, value in data.items()}
    value = own.get(MERGE_KEY)
    bases: list[Any] = value if isinstance(value, list) else [value]
    if all(isinstance(base, dict) for base in bases):
        own.pop(MERGE_KEY)
        for base in bases:
            own = base | own
    return own


def read_data(file: File) -> Any:
    """Reads a file of settings or labels, as JSON or YAML by its name."""
    parse = parse_json if ".json" in file.name.rpartition("/")[2].lower() else parse_yaml
    return parse(read_text(file))


def _quoted_id(found: re.Match[str]) -> str:
    return f": '{found[1]}'" if found.string.endswith(_ID_KEYS, 0, found.start()) else found[0]
