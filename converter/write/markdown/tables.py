"""Tables: with pipes where Markdown can say it, and as HTML where cells are merged."""

import re
from typing import NamedTuple

from converter import limits
from converter.write.markdown.marks import CLOSE, OPEN

_BOLD = re.compile(f"{OPEN['strong']}.*?{CLOSE['strong']}")


class Cell(NamedTuple):
    text: str
    """On one line."""
    is_header: bool
    columns: int = 1
    rows: int = 1


def is_bold(words: str) -> bool:
    """Whether all of a text with the marks of emphasis is bold."""
    return not _BOLD.sub("", words).strip()


def pipe_table(rows: list[list[Cell]], opens_in_bold: bool) -> str:
    """Writes a Markdown table. A first row in bold counts as the header; with no header, it gets an empty one."""
    has_header = (opens_in_bold and len(rows) > 1) or all(cell.is_header for cell in rows[0])
    header_rows, body_rows = (rows[:1], rows[1:]) if has_header else ([], rows)
    grid = _grid([*header_rows, *(list(map(_in_body, row)) for row in body_rows)])
    header, *body = grid if has_header else [[], *grid]
    width = max(map(len, grid))
    # Renderers fill short rows themselves. Doing it under one very wide row would square the size of the page.
    body_width = width if width <= limits.TABLE_SPAN else 0
    return "\n".join([_row(header, width), _row(["---"] * width, width), *(_row(row, body_width) for row in body)])


def _row(cells: list[str], width: int) -> str:
    padding = [""] * (width - len(cells))
    return f"| {' | '.join(cells + padding)} |"


def _in_body(cell: Cell) -> Cell:
    """Makes a header cell bold, as only the first row can have true headers."""
    if not cell.is_header or not cell.text or re.fullmatch(r"\*\*[^*]+\*\*", cell.text):
        return cell
    return cell._replace(text=f"<strong>{cell.text}</strong>" if re.search(r"[*<]", cell.text) else f"**{cell.text}**")


def _grid(rows: list[list[Cell]]) -> list[list[str]]:
    """Splits merged cells. One that spans rows is repeated, and one that spans columns is followed by empty ones."""
    if all(cell.columns == cell.rows == 1 for row in rows for cell in row):
        return [[cell.text for cell in row] for row in rows]
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            for covered in grid[number : number + cell.rows]:
                covered.update(dict.fromkeys(range(column, column + cell.columns), "") | {column: cell.text})
    return [[row.get(column, "") for column in range(max(row) + 1)] for row in grid]


def html_table(rows: list[list[Cell]], separator: str) -> str:
    lines = (f"<tr>{''.join(map(_html_cell, row))}</tr>" for row in rows)
    return separator.join(("<table>", *lines, "</table>"))


def _html_cell(cell: Cell) -> str:
    name = "th" if cell.is_header else "td"
    spans = "".join(f' {key}="{span}"' for key, span in (("colspan", cell.columns), ("rowspan", cell.rows)) if span > 1)
    return f"<{name}{spans}>{cell.text}</{name}>"
