"""Calls the functions of a Python reference. As a script, it serves one reference to process.py.

It imports only the standard library, so that it starts quickly and hides none of the reference's own modules.
runner.mjs does the same for JavaScript, with the same messages.
"""

import inspect
import json
import math
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

Message = dict[str, Any]

_MOST_BITS = 4_096


def describe(module: ModuleType) -> Message:
    """Lists the rules of a module: the functions in `__all__`, or else the public ones that it defines itself."""
    exported = getattr(module, "__all__", None)
    functions = {}
    for name, value in vars(module).items():
        if not callable(value) or not inspect.isfunction(inspect.unwrap(value)):
            continue
        is_own = value.__module__ == module.__name__ and not name.startswith("_")
        is_rule = name in exported if exported else is_own
        if is_rule:
            parameters = _parameters(value)
            functions[name] = {
                "parameters": [each.name for each in parameters],
                "defaults": [each.name for each in parameters if each.default is not each.empty],
            }
    ranges = getattr(module, "RANGES", {})
    return {
        "functions": functions,
        "ranges": dict(ranges) if isinstance(ranges, Mapping) else ranges,
        "optional": getattr(module, "OPTIONAL", []),
        "superseded": getattr(module, "SUPERSEDED", None),
    }


def answer(module: ModuleType, request: Message) -> Message:
    """Calls one function at each point of a request."""
    function = getattr(module, request["name"])
    parameters = _parameters(function)
    return {"outcomes": [_outcome(function, parameters, point) for point in request["points"]]}


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    every = inspect.signature(function).parameters.values()
    return [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def _outcome(function: Callable[..., object], parameters: list[inspect.Parameter], point: list[Any]) -> Message:
    positional, keywords = [], {}
    for parameter, value in zip(parameters, point, strict=True):
        if value is None:
            value = parameter.default
        elif isinstance(value, list):
            value = Fraction(*value)
        if parameter.kind is parameter.KEYWORD_ONLY:
            keywords[parameter.name] = value
        else:
            positional.append(value)
    try:
        result = function(*positional, **keywords)
    except (Exception, SystemExit) as error:
        return _failure(error, _place_of(function))
    return _result(result) or {"error": f"it returned {_shown(result)}", **_place_of(function)}


def _result(value: object) -> Message | None:
    if isinstance(value, str) and value == "out of range":
        return {"refused": True}
    if isinstance(value, float) and math.isfinite(value):
        return {"float": value}
    if isinstance(value, Decimal) and value.is_finite():
        value = Fraction(value)
    if isinstance(value, Rational):
        ratio = [int(value.numerator), int(value.denominator)]
        return {"ratio": ratio} if max(map(int.bit_length, ratio)) <= _MOST_BITS else None
    return None


def _shown(value: object) -> str:
    if isinstance(value, Rational):
        return f"a number of over {_MOST_BITS} bits"
    return f"{value!r:.40}, which is not a number"


def _place_of(function: Callable[..., object]) -> Message:
    code = inspect.unwrap(function).__code__
    return {"file": code.co_filename, "line": code.co_firstlineno}


def _failure(error: BaseException, start: Message) -> Message:
    """Describes an error, with the last line that ran in the folder of the file where the call started."""
    folder = Path(start["file"]).parent
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    cause = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        cause = error.msg
    own = [{"file": file, "line": line} for file, line in places if Path(file).is_relative_to(folder)]
    return {"error": f"{type(error).__name__}: {cause}", **(own[-1] if own else start)}


def _load(path: Path) -> ModuleType:
    module = ModuleType(f"_reference_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up by name
    sys.path.insert(0, str(path.parent))
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _read_requests(lines: TextIO, requests: queue.SimpleQueue[Message]) -> None:
    """Ends the process when its parent has gone, even while a function is still running."""
    for line in lines:
        requests.put(json.loads(line))
    os._exit(0)


def _serve(path: Path, mark: str) -> None:
    # The pipes are moved out of the reference's reach: it reads nothing, and what it prints goes to standard error.
    lines, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[Message] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=(lines, requests), daemon=True).start()

    def reply(message: Message) -> None:
        replies.write(f"{mark}{json.dumps(message, default=_as_json, skipkeys=True)}\n")
        replies.flush()

    try:
        module = _load(path)
        reply(describe(module))
        while True:
            reply(answer(module, requests.get()))
    except (Exception, SystemExit) as error:
        reply(_failure(error, {"file": str(path), "line": None}))
    except KeyboardInterrupt:
        return  # Ctrl-C reaches the parent too, which reports it.


def _as_json(value: object) -> object:
    return list(value) if isinstance(value, set | frozenset) else repr(value)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), sys.argv[2])
