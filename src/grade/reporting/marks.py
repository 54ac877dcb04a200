"""marks.csv: the points and comments that a person gives. They outrank the grader's, and survive every regrade."""
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from .. import CannotGrade
from ..results import NEEDS_PERSON
from ..settings import is_saved, name_among, read_text
from .record import Record
from .safe_files import write_keeping_edits
from .spreadsheet import as_cell, csv_lines, csv_text, from_cell, number_in

COLUMNS = ("student", "row", "points", "comment")
WHOLE_WORK = ""  # In place of a row's name.


@dataclass(frozen=True)
class Mark:
    points: "float | None" = None
    comment: str = ""

    def then(self, later: "Mark") -> "Mark":
        comments = dict.fromkeys(filter(None, (self.comment, later.comment)))
        return Mark(self.points if later.points is None else later.points, "; ".join(comments))


StudentMarks = dict[str, Mark]  # By the row.
Marks = dict[str, StudentMarks]  # By the student.


def student_named(cell: str, students: Collection[str]) -> str:
    """The student's own name, if the cell is one's. A spreadsheet drops the zeros that a number starts with."""
    name = name_among(from_cell(cell), students)
    if name in students:
        return name
    alike = [student for student in students if from_cell(as_cell(student)).lstrip("0") == name.lstrip("0")]
    return alike[0] if len(alike) == 1 else name


def read_marks(path: Path, students: Collection[str], rows: Collection[str]) -> Marks:
    marks: Marks = {}
    try:
        header, *lines = csv_lines(read_text(path)) or [[]] if is_saved(path) else [[]]
        header = [column.strip().lower() for column in header]
        if any(header) and not ("student" in header and set(header) <= {*COLUMNS, ""}):
            raise ValueError(f"line 1 must name the columns, which are {', '.join(COLUMNS)}")
        for number, line in enumerate(lines, 2):
            cells = dict(zip(header, line))
            student, row, points, comment = (from_cell(cells.get(column, "")) for column in COLUMNS)
            row = name_among(row, rows)  # A spreadsheet may give a word a capital.
            if any(cell.strip() for cell in line[len(header):]):
                raise ValueError(f"line {number} has more cells than line 1. Put a comment with a comma in straight "
                                 "quotes")
            if not (points or comment):
                continue
            if not student:
                raise ValueError(f"line {number} names no student")
            if row and row not in rows:
                raise ValueError(f"line {number}: the rubric has no row '{row}'. Leave it empty for the whole work")
            if points and number_in(points) is None:
                raise ValueError(f"line {number}: points must be a number, not '{points}'")
            own = marks.setdefault(student_named(student, students), {})
            if points and own.get(row, Mark()).points not in (None, number_in(points)):
                raise ValueError(f"line {number} gives {student} other points than an earlier line does")
            own[row] = own.get(row, Mark()).then(Mark(number_in(points), comment))
    except ValueError as error:
        raise CannotGrade(f"{path}: {error}") from error
    return marks


def write_marks(path: Path, marks: Marks) -> None:
    lines = [[as_cell(student), as_cell(row), "" if mark.points is None else f"{mark.points:g}", as_cell(mark.comment)]
             for student, own in marks.items() for row, mark in own.items()]
    write_keeping_edits(path, csv_text([COLUMNS, *lines]))


def with_marks(record: Record, marks: StudentMarks) -> Record:
    """Points for the whole work outrank the rows' sum. They, or points for every row, settle a need for a person."""
    if not marks and not record.unmarked:
        return record
    given = {row: mark.points for row, mark in marks.items() if mark.points is not None}
    comment = "; ".join(f"{row}: " * bool(row) + mark.comment for row, mark in marks.items() if mark.comment)
    rows = {row: given.get(row, points) for row, points in record.rows.items()}
    is_settled = WHOLE_WORK in given or bool(rows) and rows.keys() <= given.keys()
    summary = record.summary.replace(f"{NEEDS_PERSON}: ", "the grader could not grade it: ", is_settled)
    note = f"marked by hand, where the grader gave {record.points:g}" if given.keys() - record.unmarked else ""
    unmarked = [row for row in record.unmarked if row not in given and WHOLE_WORK not in given]
    waiting = f"waits for a mark in {', '.join(unmarked)}" if unmarked else ""
    return replace(record, rows=rows, points=given.get(WHOLE_WORK, round(sum(rows.values()), 6)),
                   is_marked=bool(marks), unmarked=unmarked, comment=comment,
                   needs_person="" if is_settled else record.needs_person,
                   summary="; ".join(filter(None, (note, waiting, summary))))
