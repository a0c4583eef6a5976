"""The description of each check, for `compendium explain` and for docs/checks.md."""

from converter.lint.check import Code, Files
from converter.lint.checks import CODES


def explanation(code: Code) -> str:
    """As Markdown."""
    command = "" if code.arguments == (".",) else f"With `compendium lint {' '.join(code.arguments)}`:\n\n"
    changed = {name: text for name, text in code.good.items() if code.bad.get(name) != text}
    removed = ", ".join(f"`{name}`" for name in code.bad if name not in code.good)
    good = f"{f' without {removed}' if removed else ''}{':' if changed else '.'}"
    return (
        f"## {code.name}\n\n{code.summary} Usually {'an' if code.severity == 'error' else 'a'} {code.severity}.\n\n"
        f"{code.explanation}\n\n{command}Bad:\n\n{_listed(code.bad)}\nGood{good}\n\n{_listed(changed)}"
    ).rstrip() + "\n"


def overview() -> str:
    return "".join(f"{code.name:<22} {code.severity:<8} {code.summary}\n" for code in CODES.values())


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
