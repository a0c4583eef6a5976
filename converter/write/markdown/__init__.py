"""HTML to Markdown. `tidy` reduces any HTML to a small regular subset, and `converter` writes that subset."""

from collections.abc import Iterable
from functools import partial

from converter.workers import Workers
from converter.write.flavors import FLAVORS
from converter.write.markdown.converter import Converter
from converter.write.markdown.tidy import tidy


def to_markdown(texts: Iterable[str], flavor: str, workers: Workers) -> dict[str, str]:
    """Each text as Markdown, with the marks of `marks.py`. Texts share many blocks, and each is converted once."""
    tidied = workers.each("Tidying", tidy, texts)
    blocks = (block for each in tidied.values() for block in each)
    markdown = workers.in_batches("Converting", partial(_converted, flavor), blocks)
    return {html: "\n\n".join(markdown[block] for block in each) for html, each in tidied.items()}


def _converted(flavor: str, blocks: list[str]) -> list[str]:
    return Converter(FLAVORS[flavor]).convert_blocks(blocks)
