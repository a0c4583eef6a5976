"""Tells a Handlebars template from HTML. Foundry's packages keep them in files named `.html`."""

import re

_BLOCK_OR_PARTIAL = r"\{\{~?(?:[#/>] ?[A-Za-z\"']|!--)"
_INSIDE_A_TAG = r"<[a-zA-Z][^<>{]{0,2000}+\{\{"
_HANDLEBARS = re.compile(f"{_BLOCK_OR_PARTIAL}|{_INSIDE_A_TAG}")


def is_template(text: str) -> bool:
    """Whether a text is a template. Braces in running text do not count, as a roll or a label can have them."""
    return "{{" in text and bool(_HANDLEBARS.search(text))
