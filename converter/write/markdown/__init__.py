"""HTML to Markdown. `tidy` reduces any HTML to a small regular subset, and `converter` writes that subset."""

from converter.write.flavors import FLAVORS
from converter.write.markdown.converter import Converter
from converter.write.markdown.shortcut import convert_if_simple
from converter.write.markdown.tidy import tidy


def to_markdown(flavor: str, texts: list[str]) -> list[str]:
    """Converts texts to Markdown with the marks of `marks.py`. A block that several share is converted once."""
    converter = Converter(FLAVORS[flavor])
    tidied = list(map(tidy, texts))
    blocks = dict.fromkeys(block for each in tidied for block in each)
    markdown = {block: simple for block in blocks if (simple := convert_if_simple(block, converter)) is not None}
    markdown |= converter.convert_blocks([block for block in blocks if block not in markdown])
    return ["\n\n".join(markdown[block] for block in each) for each in tidied]
