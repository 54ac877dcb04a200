"""The results folder, which outlives a run. Each change is made under its lock, from what is on disk at that moment."""
import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from .. import CannotGrade, NeedsPerson
from ..intake.roster import Roster
from ..intake.submission import Receipt, Submission, as_file_name
from ..judging.pictures import THUMBNAIL_SIZE
from ..results import NEEDS_PERSON, Result
from ..rubric import Rubric
from .assignment import FILE_NAME, Assignment, read_assignment
from .bare_table import adopt_bare_table
from .canvas_table import canvas_text, rival_rows
from .class_list import ClassList, Seat, read_class_list, write_class_list
from .class_page import class_page
from .grades_table import GradesTable
from .marked_reports import show_marks
from .marks import WHOLE_WORK, Mark, Marks, read_marks, with_marks, write_marks
from .record import Record, read_record, record_of, thumbnail_name
from .reports import write_student
from .safe_files import locked, write_keeping_edits, write_whole
from .similarity import compare, read_matches, read_outlines, write_matches, write_outline
from .terminal import say

NO_WORK = NeedsPerson("is named in marks.csv, but has no graded work", "see whether the name is spelt as in the table")


class Gradebook:
    def __init__(self, folder: Path, rubric: Rubric, rubric_digest: str) -> None:
        self.folder, self.rubric, self.rubric_digest = folder, rubric, rubric_digest
        self.rows = [row.name for row in rubric.rows]
        self.marks_file = folder / "marks.csv"
        # These are as they were when they were last read.
        self.marks: Marks = {}
        self.assignment = Assignment()
        self.receipts: dict[str, Receipt] = {}

    def folder_of(self, name: str) -> Path:
        return self.folder / "reports" / name

    def record_of(self, name: str) -> "Record | None":
        return read_record(self.folder_of(name))

    def records_of(self, listed: ClassList) -> list[Record]:
        """Of those that have been graded."""
        return list(filter(None, map(self.record_of, sorted(listed.seats))))

    def write_expected(self, pictures: dict[str, Image.Image]) -> None:
        """They are by the row's name."""
        (folder := self.folder / "expected").mkdir(parents=True, exist_ok=True)
        for row, picture in pictures.items():
            picture.thumbnail(THUMBNAIL_SIZE)
            picture.save(png := io.BytesIO(), "PNG")
            write_whole(folder / thumbnail_name(row), png.getvalue())

    def collect_marks(self, listed: ClassList, table: GradesTable) -> None:
        """Reads marks.csv, and adds to it what has been typed into grades.csv."""
        typed = table.typed_marks()
        is_other_rubric = 2 * len(set(table.rows) & set(self.rows)) < min(len(table.rows), len(self.rows))
        if is_other_rubric and (typed or self.marks_file.exists()):
            raise CannotGrade(f"{self.folder} holds a person's marks for another rubric. Give this assignment a "
                              "folder of its own, with RESULTS= or --out")
        old = read_marks(self.marks_file, listed.seats, self.rows)
        self.marks = {student: dict(own) for student, own in old.items()}
        for student, own in typed.items():
            for row, mark in own.items():
                self.marks.setdefault(student, {})[row] = self.marks.get(student, {}).get(row, Mark()).then(mark)
        if self.marks != old:
            write_marks(self.marks_file, self.marks)
            say(f"what was typed into {table.path} for {', '.join(typed)} is now in {self.marks_file}")

    def read_settings(self, listed: ClassList) -> None:
        self.assignment = read_assignment(self.folder, listed.seats)
        self.receipts = {name: seat.receipt for name, seat in listed.seats.items()}

    def warn_of_unused_settings(self) -> None:
        """A penalty or an extension that applies to no one must not pass unnoticed."""
        assignment, file = self.assignment, self.folder / FILE_NAME
        for name in sorted({*assignment.extensions, *assignment.days_late} - self.receipts.keys()):
            say(f"{file} has [{name}], who is not in the table")
        unknown = [name for name, receipt in self.receipts.items() if not assignment.can_tell_lateness(name, receipt)]
        if unknown and assignment.has_penalty:
            lacks = "their export gives no time" if assignment.due else "it has no `due`"
            say(f"{file} sets a late penalty, but {len(unknown)} of the class count as on time, since {lacks}. A "
                "student's own section can give `days_late`")

    def enrol(self, roster: Roster, class_origin: str = "", name: str = "") -> list[Submission]:
        """Gives the students with their names in the table. A `name` puts one student's work in that row."""
        with locked(self.folder):
            adopt_bare_table(self.folder)
            listed = read_class_list(self.folder)
            table = GradesTable(self.folder, self.records_of(listed))
            self.collect_marks(listed, table)
            table.remember()  # Before any record changes.
            if class_origin:
                listed.make_way_for(class_origin, roster.students)
                listed.unassigned[class_origin] = roster.unassigned
            if name:
                [student] = roster.students
                listed.seats.setdefault(name := as_file_name(name), Seat(student.origin, "", student.receipt))
            names = [name] if name else listed.seat(roster.students, class_origin)
            self.read_settings(listed)
            write_class_list(self.folder, listed)
        self.warn_of_unused_settings()
        return [replace(student, name=name) for student, name in zip(roster.students, names)]

    def enrol_project(self, name: str) -> tuple[str, bool]:
        """The name for this project's own report, and whether it is in the table. It joins no class's."""
        with locked(self.folder):
            adopt_bare_table(self.folder)
            listed = read_class_list(self.folder)
            if listed.seats in ({}, {name: Seat()}):
                write_class_list(self.folder, replace(listed, seats={name: Seat()}))
                return name, True
            return f"{name} (this project)" if listed.seats.get(name, Seat()).origin else name, False

    def save(self, result: Result, work_digest: str = "") -> Record:
        record = record_of(result, self.rubric_digest, work_digest)
        with locked(self.folder):
            write_student(self.folder_of(result.name), result, record)
            write_outline(self.folder_of(result.name), result.outline)
        return record

    def outlines(self) -> dict[str, list[str]]:
        return read_outlines({name: self.folder_of(name) for name in sorted(read_class_list(self.folder).seats)})

    def compare_code(self, scratch: Path) -> None:
        """It takes too long to hold the lock. If another grader has added work meanwhile, that one compares anew."""
        outlines = self.outlines()
        matches = compare(outlines, self.assignment.starter, self.rubric.running, scratch)
        with locked(self.folder):
            if self.outlines() == outlines:
                write_matches(self.folder, matches)

    def shown(self, record: Record, more_doubts: Sequence[str] = ()) -> Record:
        """As the table has it. A person's points for the whole work are final: no penalty or doubt is added to them."""
        if record.rows and record.rubric_digest != self.rubric_digest:
            note = "graded with another rubric" if record.rubric_digest else "graded by an earlier release"
            record = replace(record, summary="; ".join(filter(None, (note, record.summary))))
        marks, receipt = self.marks.get(record.name, {}), self.receipts.get(record.name, Receipt())
        record = replace(with_marks(record, marks), doubts=[*record.doubts, *more_doubts],
                         id=" & ".join(person.id for person in receipt.people if person.id),
                         address=" & ".join(person.address for person in receipt.people if person.address))
        if marks.get(WHOLE_WORK, Mark()).points is not None:
            return replace(record, doubts=[])
        return record if record.needs_person else self.assignment.with_penalty(record, receipt)

    def update_reports(self, listed: ClassList, records: Sequence[Record]) -> None:
        """Makes each student's own reports show their marks and their penalty, and no longer those that are gone."""
        shown = {record.name: self.shown(record) for record in records}
        marked = sorted({*self.marks, *(name for name, record in shown.items() if record.penalty)})
        for record in (record for record in records if record.name in marked or record.name in listed.marked):
            try:
                show_marks(self.folder_of(record.name), record, self.marks.get(record.name, {}), shown[record.name])
            except (FileNotFoundError, ValueError, KeyError, TypeError):
                say(f"the reports of {record.name} are damaged, and cannot show the marks. Grade that work again")
        if listed.marked != marked:
            write_class_list(self.folder, replace(listed, marked=marked))

    def without_work(self, name: str) -> Record:
        return Record(name, 0, sum(row.points for row in self.rubric.rows), {}, [], [], [],
                      f"{NEEDS_PERSON}: {NO_WORK}", str(NO_WORK), "", "", "")

    def write(self) -> Sequence[Record]:
        """Writes the class's files, and gives the table's lines."""
        with locked(self.folder):
            listed = read_class_list(self.folder)
            records = self.records_of(listed)
            table = GradesTable(self.folder, records)
            self.collect_marks(listed, table)
            self.read_settings(listed)
            self.update_reports(listed, records)
            records += map(self.without_work, sorted(self.marks.keys() - listed.seats.keys()))
            matches = read_matches(self.folder)
            records = [self.shown(record, matches.get(record.name, ())) for record in records]
            rivals = rival_rows(records, self.receipts)
            records = [replace(record, doubts=record.doubts + rivals.get(record.name, [])) for record in records]
            table.write(records, self.rows)
            write_keeping_edits(self.folder / "canvas.csv", canvas_text(self.assignment.title, records, self.receipts))
            unassigned = {path: why for files in listed.unassigned.values() for path, why in files.items()}
            write_keeping_edits(self.folder / "index.html", class_page(self.rubric, records, unassigned))
        return records
