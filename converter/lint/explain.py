"""The description of each check, for `compendium explain` and for docs/checks.md."""

from converter.lint.check import Code, Files
from converter.lint.checks import CODES


def explanation(code: Code) -> str:
    """Describes one code in Markdown, with its examples."""
    command = "" if code.arguments == (".",) else f"With `compendium lint {' '.join(code.arguments)}`:\n\n"
    changed = {name: text for name, text in code.good.items() if code.bad.get(name) != text}
    removed = ", ".join(f"`{name}`" for name in code.bad if name not in code.good)
    good = f"Good without {removed}" if removed else "Good"
    good += ":" if changed else "."
    article = "an" if code.severity == "error" else "a"
    return (
        f"## {code.name}\n\n{code.summary} Usually {article} {code.severity}.\n\n"
        f"{code.explanation}\n\n{command}Bad:\n\n{_listed(code.bad)}\n{good}\n\n{_listed(changed)}"
    ).rstrip() + "\n"


def overview() -> str:
    width = max(map(len, CODES))
    return "".join(f"{code.name:<{width}} {code.severity:<8} {code.summary}\n" for code in CODES.values())


def manual() -> str:
    rows = "".join(f"| [`{each.name}`](#{each.name}) | {each.severity} | {each.summary} |\n" for each in CODES.values())
    return (
        "# Checks\n\n<!-- Written by `make docs` from converter/lint/checks/. -->\n\n"
        "`compendium explain CODE` prints the same. A test lints every example on this page.\n\n"
        f"| Code | Severity | Fault |\n| --- | --- | --- |\n{rows}\n" + "\n".join(map(explanation, CODES.values()))
    )


def _listed(files: Files) -> str:
    lines = [line for name, text in files.items() for line in (f"# {name}", *text.strip().split("\n"))]
    return "".join(f"    {line}".rstrip() + "\n" for line in lines)
