"""The project around the docs of the mkdocs flavour, ready for MkDocs Material or Zensical."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from converter.write.flavors import MkDocs
from converter.write.front_matter import as_yaml
from converter.write.layout import ASSETS, Page, top_pages

_STYLESHEET = f"{ASSETS}/compendium.css"
_SETTINGS = f"""\
theme:
  name: material
  font: false
  features: [navigation.indexes, navigation.prune, navigation.footer, navigation.top, navigation.path, search.highlight]
extra_css: [{_STYLESHEET}]
markdown_extensions:
  - admonition
  - footnotes
  - md_in_html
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
_NESTED_LEVELS = 2
"""Below these levels of the menu, all folders stand side by side, so no page is more than four levels deep."""


def project_files(root: Page, docs: str, footer: str | None) -> dict[str, str]:
    styles = files(__package__).joinpath("compendium.css").read_text("utf-8")
    return {"mkdocs.yml": _settings(root, docs, footer), f"{docs}/{_STYLESHEET}": styles}


def _settings(root: Page, docs: str, footer: str | None) -> str:
    lines = [f"site_name: {_title(root.title)}", f"docs_dir: {docs}"]
    if footer:
        lines.append(f"copyright: {as_yaml(escape(footer, quote=False))}")
    lines += [f"{_SETTINGS}nav:", f"  - Home: {root.path}"]
    for page in top_pages(root):
        lines += _entries(page, page.title, level=1)
    return "\n".join([*lines, ""])


def _entries(page: Page, title: str, level: int) -> Iterator[str]:
    """Yields the lines of the menu for a page and all that is below it."""
    indent = "  " + "    " * (level - 1)
    if not page.children:
        yield f"{indent}- {_title(title)}: {as_yaml(page.path)}"
        return
    yield f"{indent}- {_title(title)}:"
    yield f"{indent}    - {as_yaml(page.path)}"
    lifted = [child for child in page.children if child.children and level > _NESTED_LEVELS]
    for child in page.children:
        if not child.children or not lifted:
            yield from _entries(child, child.title, level + 1)
    for folder in lifted:
        yield from _entries(folder, f"{page.title} › {folder.title}", level)


def _title(title: str) -> str:
    return as_yaml(MkDocs().front_matter(title)["title"])
