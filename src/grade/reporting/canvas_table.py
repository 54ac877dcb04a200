"""canvas.csv: the scores, in the form that Canvas's gradebook imports.

The rules are those of Canvas's lib/gradebook_importer.rb. It wants `Student` and `ID` first and `Section` last of the
columns about a student. It finds a student by Canvas's own id, then by the two SIS columns, and then by name.
"""
import csv
import io
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..intake.submission import CANVAS, GRADESCOPE, Person, Receipt
from .record import Record
from .spreadsheet import as_cell

# Canvas takes a blank score as the order to erase a student's grade. But it reads a line that has "Points Possible" in
# its first cell as the assignment's own, and there a blank changes nothing.
SKIPPED = " [no score yet; the words Points Possible make Canvas skip this line]"


def student_cells(person: Person, system: str) -> tuple[str, str, str, str]:
    """Another system's number in the `ID` column would give the score to whoever has that number in Canvas."""
    name = person.name.replace("Points Possible", "points possible")  # Such a line would set the assignment's points.
    if system == GRADESCOPE:
        return name, "", person.id, person.address
    return name, person.id * (system == CANVAS), "", ""


def lines_by_student(records: Sequence[Record], receipts: Mapping[str, Receipt]) -> dict[tuple[str, ...], list[Record]]:
    """Each member of a group has a line. One student may have several pieces of work."""
    lines: dict[tuple[str, ...], list[Record]] = defaultdict(list)
    for record in (record for record in records if record.name in receipts):
        receipt = receipts[record.name]
        for person in receipt.people or [Person(record.name)]:
            cells = student_cells(person, receipt.system)
            # Two students may have one name. The table's own names are all different.
            lines[(*cells, "" if any(cells[1:]) else record.name)].append(record)
    return lines


def score_of(works: Sequence[Record]) -> str:
    """Blank, and never 0, while a person still has something to decide."""
    is_final = len({record.points for record in works}) == 1 and all(record.is_final for record in works)
    return f"{works[0].points:g}" if is_final else ""


def rival_rows(records: Sequence[Record], receipts: Mapping[str, Receipt]) -> dict[str, list[str]]:
    """Why to check each row that disagrees with another row of the same student."""
    return {record.name: [f"the same student has the rows {' and '.join(work.name for work in works)}, so canvas.csv "
                          "has no score until they agree"]
            for works in lines_by_student(records, receipts).values() if len({work.points for work in works}) > 1
            for record in works}


def canvas_text(title: str, records: Sequence[Record], receipts: Mapping[str, Receipt]) -> str:
    """It has no byte order mark, which Ruby would take for part of the first cell."""
    lines = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", as_cell(title)]]
    for (name, *ids, _), works in lines_by_student(records, receipts).items():
        score = score_of(works)
        lines.append([as_cell(name) + SKIPPED * (not score), *map(as_cell, ids), "", score])
    if not any(line[2] or line[3] for line in lines[1:]):
        lines = [line[:2] + line[4:] for line in lines]
    csv.writer(text := io.StringIO()).writerows(lines)
    return text.getvalue()
