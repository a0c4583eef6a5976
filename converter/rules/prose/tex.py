r"""Reads the TeX that Markdown rulebooks often use: `$\lfloor \frac{\text{Wits}}{2} \rfloor$`."""

import re

_TEXT = re.compile(r"(\\(?:text|math|operatorname)[a-z]{0,4}\{)([^{}]*)\}")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_COMMANDS = {"times": "*", "cdot": "*", "div": "/", "left": "", "right": "", "min": "min", "max": "max"}
_COMMANDS |= {"lfloor": "floor(", "rfloor": ")", "lceil": "ceil(", "rceil": ")"}
_COMMAND = re.compile(rf"\$|\\({'|'.join(_COMMANDS)})(?![a-z])")


def without_tex(text: str) -> str:
    """Rewrites TeX in plain signs, padded to the same length so that offsets hold."""
    text = _TEXT.sub(lambda found: f"{' ' * len(found[1])}{found[2]} ", text)
    text = _FRACTION.sub(lambda found: f"(({found[1]})/({found[2]}))".ljust(len(found[0])), text)
    return _COMMAND.sub(lambda found: _COMMANDS.get(found[1], "").ljust(len(found[0])), text)
