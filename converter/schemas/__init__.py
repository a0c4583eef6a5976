"""The JSON Schemas of what the product writes."""

import json
from importlib.resources import files
from typing import Any

VERSION = 1


def load(name: str) -> Any:
    return json.loads(files(__name__).joinpath(f"{name}.schema.json").read_text("utf-8"))


def violation(name: str, data: Any) -> str | None:
    """How `data` breaks the schema `<name>.schema.json`, or None if it does not."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match
    from referencing import Registry, Resource

    # One schema refers to another by its file name.
    registry = Registry[Any](retrieve=lambda uri: Resource.from_contents(load(uri.removesuffix(".schema.json"))))  # type: ignore[call-arg]
    error = best_match(Draft202012Validator(load(name), registry=registry).iter_errors(data))
    return f"{error.json_path}: {error.message[:200]}" if error else None
