"""Times the Markdown writer with and without its shortcut for plain blocks.

Usage: python -m benchmarks.shortcut DIR/pages.json
"""

import json
import sys
import time
from pathlib import Path
from unittest.mock import patch

from converter.workers import BATCH, tune_interpreter
from converter.write import markdown


def seconds_to_convert(texts: list[str]) -> float:
    start = time.process_time()
    for first in range(0, len(texts), BATCH):
        markdown.to_markdown("gfm", texts[first : first + BATCH])
    return time.process_time() - start


def main(pages_json: str) -> None:
    tune_interpreter()
    pages = json.loads(Path(pages_json).read_text("utf-8"))["pages"]
    texts = list(dict.fromkeys(page["html"] for page in pages))
    with_shortcut = min(seconds_to_convert(texts) for _ in range(3))
    with patch.object(markdown, "convert_if_simple", lambda *_: None):
        without = min(seconds_to_convert(texts) for _ in range(3))
    print(f"{len(texts)} texts: {with_shortcut:.2f} s with the shortcut, {without:.2f} s without")


if __name__ == "__main__":
    main(*sys.argv[1:])
