"""What HTML's tags are, for the code that must read them with their offsets, which parsers do not give."""

import re


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
VOID = _names("area base br col embed hr img input link meta param source track wbr")
RAW_TEXT = _names("script style textarea title")
OPTIONAL_END = _names("body caption colgroup dd dt head html li optgroup option p rp rt tbody td tfoot th thead tr")
BLOCKS = HEADINGS | _names(
    "address article aside blockquote body caption center colgroup dd details dialog div dl dt fieldset figcaption "
    "figure footer form head header hgroup hr html legend li main menu nav ol p pre section summary table tbody td "
    "tfoot th thead tr ul"
)
INLINE = _names(
    "a abbr audio b bdi bdo big button canvas cite code data del dfn em font i iframe ins kbd label map mark math "
    "meter noscript object output picture progress q ruby s samp select small span strike strong sub sup svg template "
    "time tt u var video"
)
KNOWN = BLOCKS | INLINE | VOID | RAW_TEXT | OPTIONAL_END

# Possessive and bounded, so that no input makes a failed match slow.
ATTRIBUTE = r"""(?:[^\s"'<>/=\\]|\\["']?)++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|(?!["'])[^\s<>]*+))?+"""
TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[a-zA-Z][a-zA-Z0-9:_-]*+)(?=[\s/>])"
    rf"(?P<attributes>(?:\s*+{ATTRIBUTE}){{0,64}}+)\s*+(?P<void>/?)\s*+>"
)
_VALUED = re.compile(r"""(?<![^\s"'])([^\s"'<>/=]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s<>]*+))""")


def parse_attributes(attribute_text: str) -> dict[str, str]:
    """Gives the values as written, entities included. Of two with one name the first counts, as in a browser."""
    if not attribute_text:
        return {}
    pairs = _VALUED.findall(attribute_text)
    return {name.lower(): double or single or bare for name, double, single, bare in reversed(pairs)}
