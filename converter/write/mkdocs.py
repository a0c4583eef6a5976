"""The project around the docs of the mkdocs flavour, ready for MkDocs Material or Zensical."""

import json
from collections.abc import Iterator

from converter.write.flavors import MkDocs
from converter.write.layout import ASSETS, Page

_STYLESHEET = f"{ASSETS}/compendium.css"
_SETTINGS = f"""\
theme:
  name: material
  font: false
  features: [navigation.indexes, navigation.prune, navigation.footer, navigation.top, search.highlight]
extra_css: [{_STYLESHEET}]
markdown_extensions:
  - admonition
  - footnotes
  - sane_lists
  - tables
  - toc:
      permalink: true
      toc_depth: 3
      slugify: !!python/object/apply:pymdownx.slugs.slugify
        kwds:
          case: lower
  - pymdownx.betterem
  - pymdownx.details
  - pymdownx.tasklist:
      custom_checkbox: true
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
"""
_STYLES = """\
/* Markdown's tables must have a header row, so a table that had none gets an empty one. */
thead:not(:has(th:not(:empty))) { display: none; }
.md-typeset table:not([class]) th { min-width: 0; }
"""


def project_files(root: Page, docs: str) -> dict[str, str]:
    return {"mkdocs.yml": _settings(root, docs), f"{docs}/{_STYLESHEET}": _STYLES}


def _settings(root: Page, docs: str) -> str:
    navigation = [f"  - Home: {root.path}", *(line for page in root.children for line in _entries(page, "  "))]
    settings = f"site_name: {_string(root.title)}\ndocs_dir: {docs}\n{_SETTINGS}nav:\n" + "\n".join(navigation)
    return f"{settings}\n"


def _entries(page: Page, indent: str) -> Iterator[str]:
    title = _string(page.title)
    if not page.children:
        yield f"{indent}- {title}: {json.dumps(page.path, ensure_ascii=False)}"
        return
    yield f"{indent}- {title}:"
    yield f"{indent}    - {json.dumps(page.path, ensure_ascii=False)}"
    for child in page.children:
        yield from _entries(child, f"{indent}    ")


def _string(title: str) -> str:
    return json.dumps(MkDocs().front_matter(title)["title"], ensure_ascii=False)
