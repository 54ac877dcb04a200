"""grades.csv: writing it, and finding what a person has typed into it since."""
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import CannotGrade
from ..settings import read_text
from .marks import WHOLE_WORK, Mark, Marks, StudentMarks, student_named
from .record import Record
from .safe_files import is_edited, write_keeping_edits, write_whole
from .spreadsheet import as_cell, csv_lines, csv_text, from_cell, number_in
from .terminal import say

# A line's cells, by column. A row's column is ROW and its name, since a row may be named "points".
Line = dict[str, str]
ROW = "row "
FIRST_COLUMNS = ("student", "points", "possible")
LAST_COLUMNS = ("notes", "needs_a_person", "comment", "sandbox", "check_this_score", "id", "address")
REMEMBERED_LINES = 8


def line_of(record: Record) -> Line:
    return {"student": as_cell(record.name), "points": f"{record.points:g}", "possible": f"{record.possible:g}",
            **{ROW + row: "" if row in record.unmarked else f"{points:g}" for row, points in record.rows.items()},
            "notes": as_cell("; ".join(filter(None, (*record.steps, record.summary)))),
            "needs_a_person": as_cell(record.needs_person), "comment": as_cell(record.comment),
            "sandbox": record.sandbox, "check_this_score": as_cell("; ".join(record.doubts)), "id": as_cell(record.id),
            "address": as_cell(record.address)}


def changes(typed: Line, written: Line) -> Line:
    """The cells that say something new. A spreadsheet may save 10 as 10.0, and a long id as 1.2E+11."""
    def value(cell: str) -> "float | str":
        number = number_in(cell)
        return from_cell(cell) if number is None else number

    return {column: from_cell(cell) for column, cell in typed.items()
            if column != "student" and not (column == "id" and written.get(column)) and cell.strip() and
            value(cell) != value(written.get(column, ""))}


def marks_in(typed: Line, written: Line) -> StudentMarks:
    """A number in place of points is a mark. Any other new text is a comment."""
    marks: StudentMarks = {}
    for column, cell in changes(typed, written).items():
        row = column.removeprefix(ROW) if column.startswith(ROW) else WHOLE_WORK
        if (row or column == "points") and number_in(cell) is not None:
            mark = Mark(number_in(cell))
        else:
            comment = cell.replace(from_cell(written.get(column, "")), "", 1).strip(" ;,") if not row else cell
            is_named = row or column in ("", "notes", "comment", "needs_a_person", "check_this_score")
            mark = Mark(comment=comment if is_named else f"{column}: {cell}")
        marks[row] = marks.get(row, Mark()).then(mark)
    # A total that only adds up the changed rows must not hold the other rows still.
    rows_sum = sum(number_in(cell) or 0 for column, cell in typed.items() if column.startswith(ROW))
    if (whole := marks.get(WHOLE_WORK)) and whole.points is not None and abs(whole.points - rows_sum) < 1e-6:
        if any(row and mark.points is not None for row, mark in marks.items()):
            marks[WHOLE_WORK] = Mark(comment=whole.comment)
    return {row: mark for row, mark in marks.items() if mark != Mark()}


class GradesTable:
    """Beside the file, it remembers the last few lines that it wrote for each student.

    A spreadsheet that was open during a run saves the old lines again, and those are no one's marks.
    """

    def __init__(self, folder: Path, records: Sequence[Record]) -> None:
        """A folder of format 1 remembers no lines, but its table was written from its `records`."""
        self.path, self.memory = folder / "grades.csv", folder / ".grades.json"
        self.rows = list(dict.fromkeys(row for record in records for row in record.rows))
        self.written: dict[str, list[Line]] = {record.name: [line_of(record)] for record in records}
        try:
            if self.memory.exists():
                self.rows, self.written = json.loads(self.memory.read_text())
        except (ValueError, TypeError, RecursionError) as error:
            raise CannotGrade(f"{self.memory} is damaged. Put any marks that are only in grades.csv into marks.csv, "
                              f"remove grades.csv and {self.memory.name}, and grade again") from error

    @property
    def columns(self) -> list[str]:
        return [*FIRST_COLUMNS, *(ROW + row for row in self.rows), *LAST_COLUMNS]

    def typed_lines(self) -> Iterator[Line]:
        """Columns may have been moved, removed or added."""
        try:
            header, *lines = csv_lines(read_text(self.path)) or [[]]
        except ValueError as error:
            raise CannotGrade(f"{self.path}: {error}") from error
        unseen, columns = self.columns, []
        for title in map(from_cell, header):
            columns.append(next((column for column in unseen if column.removeprefix(ROW) == title), title))
            unseen = [column for column in unseen if column != columns[-1]]
        for line in (line for line in lines if any(line)):
            yield {**dict(zip(columns, line)), "": " ".join(
                cell for column, cell in zip([*columns, *[""] * len(line)], line) if not column)}

    def typed_marks(self) -> Marks:
        marks: Marks = {}
        for typed in self.typed_lines() if is_edited(self.path) else ():
            student = student_named(typed.get("student", ""), self.written)
            if student not in self.written:
                say(f"{self.path} has a line for '{student}', who is not in the table. Put that mark in marks.csv")
                continue
            written = min(self.written[student], key=lambda line: len(changes(typed, line)))
            if own := marks_in(typed, written):
                marks[student] = own
        return marks

    def remember(self) -> None:
        write_whole(self.memory, json.dumps([self.rows, self.written]))

    def write(self, records: Sequence[Record], rows: Sequence[str]) -> None:
        self.rows, lines = list(rows), {record.name: line_of(record) for record in records}
        for student, line in lines.items():
            older = [other for other in self.written.get(student, ()) if other != line]
            self.written[student] = [line, *older][:REMEMBERED_LINES]
        self.remember()
        write_keeping_edits(self.path, csv_text([[as_cell(column.removeprefix(ROW)) for column in self.columns], *(
            [line.get(column, "") for column in self.columns] for line in lines.values())]))
