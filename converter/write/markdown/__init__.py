"""HTML to Markdown. `tidy` reduces any HTML to a small regular subset, and `converter` writes that subset."""

from functools import cache

from converter.write.flavors import FLAVORS
from converter.write.markdown.converter import Converter
from converter.write.markdown.tidy import tidy


def to_markdown(flavor: str, html: str) -> str:
    """Links to pages and images, and headings, carry the marks of `marks.py`, to be resolved once all is placed."""
    regular = tidy(html)
    return _converter(flavor).convert(regular) if regular else ""


@cache
def _converter(flavor: str) -> Converter:
    return Converter(FLAVORS[flavor])
