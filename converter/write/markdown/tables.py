"""Tables: with pipes where Markdown can say it, and as HTML where cells are merged."""

from typing import NamedTuple


class Cell(NamedTuple):
    text: str
    """On one line."""
    is_header: bool
    columns: int = 1
    rows: int = 1


def pipe_table(rows: list[list[Cell]], has_header: bool) -> str:
    """Markdown's tables must have a header, so one without gets an empty one."""
    grid = _grid(rows)
    width = max(map(len, grid))
    header, *body = grid if has_header else [[], *grid]
    return "\n".join(
        f"| {' | '.join([*row, *[''] * (width - len(row))])} |" for row in (header, ["---"] * width, *body)
    )


def _grid(rows: list[list[Cell]]) -> list[list[str]]:
    """A cell that spans rows is repeated in each, and one that spans columns is followed by empty ones."""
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
