"""Tables: with pipes where Markdown can say it, and as HTML where cells are merged."""

import re
from typing import NamedTuple


class Cell(NamedTuple):
    text: str
    """On one line."""
    is_header: bool
    columns: int = 1
    rows: int = 1


def pipe_table(rows: list[list[Cell]], opens_in_bold: bool) -> str:
    """Editors with no header cells make do with bold ones. Markdown must have a header, if only an empty one."""
    has_header = (opens_in_bold and len(rows) > 1) or all(cell.is_header for cell in rows[0])
    grid = _grid([*rows[:has_header], *(list(map(_in_body, row)) for row in rows[has_header:])])
    width = max(map(len, grid))
    header, *body = grid if has_header else [[], *grid]
    return "\n".join(
        f"| {' | '.join([*row, *[''] * (width - len(row))])} |" for row in (header, ["---"] * width, *body)
    )


def _in_body(cell: Cell) -> Cell:
    """Below the first row, only bold can mark a header."""
    if not cell.is_header or not cell.text or re.fullmatch(r"\*\*[^*]+\*\*", cell.text):
        return cell
    return cell._replace(text=f"<strong>{cell.text}</strong>" if re.search(r"[*<]", cell.text) else f"**{cell.text}**")


def _grid(rows: list[list[Cell]]) -> list[list[str]]:
    """A cell that spans rows is repeated in each, and one that spans columns is followed by empty ones."""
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
