"""HTML to Markdown. `tidy` reduces any HTML to a small regular subset, and `converter` writes that subset."""

from converter.write.flavors import FLAVORS
from converter.write.markdown.converter import Converter
from converter.write.markdown.tidy import tidy


def to_markdown(flavor: str, texts: list[str]) -> list[str]:
    """With the marks of `marks.py`. Neighbouring texts share many blocks, and each of those is converted once."""
    tidied = list(map(tidy, texts))
    blocks = list(dict.fromkeys(block for each in tidied for block in each))
    markdown = Converter(FLAVORS[flavor]).convert_blocks(blocks)
    return ["\n\n".join(markdown[block] for block in each) for each in tidied]
