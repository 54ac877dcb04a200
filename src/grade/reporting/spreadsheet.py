"""CSV files as spreadsheets read and save them."""
import csv
import io
import math
from collections.abc import Iterable, Sequence

from ..results import printable

FORMULA_STARTS = ("=", "+", "-", "@")


def as_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(FORMULA_STARTS) else text


def from_cell(cell: str) -> str:
    text = " ".join(cell.split())
    return text[1:] if text.startswith("'") and text[1:].lstrip().startswith(FORMULA_STARTS) else text


def number_in(cell: str) -> "float | None":
    """Much of the world writes 12,5."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def csv_text(lines: Iterable[Sequence[str]]) -> str:
    """Excel takes the file for UTF-8 only if it starts with a byte order mark."""
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(lines)
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def csv_lines(text: str) -> list[list[str]]:
    """Where numbers have commas, a spreadsheet puts semicolons between the cells."""
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    lines: list[list[str]] = []
    try:
        lines.extend(reader)
    except csv.Error as error:  # A quote that is never closed would swallow the lines after it.
        raise ValueError(f"line {len(lines) + 1} has a quote that does not enclose a whole cell ({error})") from error
    return lines
