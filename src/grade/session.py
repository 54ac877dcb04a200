"""One run of the grader: the project itself, one student, or a class."""
import argparse
import contextlib
import hashlib
import math
import time
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import CannotGrade, NeedsPerson
from .building.toolchain import find_compilers
from .classroom import PastDeadline, in_parallel, in_worker
from .containing.sandbox import OFF, Sandbox
from .containing.view import neighbours_of, view_of
from .grader import UNFINISHED, Grader, cut_short
from .intake.overrides import Override, read_overrides
from .intake.roster import Roster, RosterReader, one_submission, read_class
from .intake.submission import Submission, digest_of
from .judging.expected import expected_pictures
from .judging.judge import Judge
from .raytracer import Raytracer
from .reporting.gradebook import Gradebook
from .reporting.record import Record
from .reporting.reports import class_line, doubt_lines, gradescope_results, row_lines
from .reporting.safe_files import write_whole
from .reporting.terminal import Progress, say
from .results import Result, printable
from .rows import SceneRow
from .rubric import Rubric
from .running.choice import choose_sandbox
from .running.machine import check_machine
from .running.shortage import failed_write
from .running.workspace import open_workspace
from .settings import name_among

PACKAGE = Path(__file__).resolve().parent
# The class's files are written again at most this share of the time, and always at the end.
WRITING_SHARE = 0.02
REPORTING_SECONDS = 30  # Students' code is stopped this long before the deadline, or a tenth of the run's time.
GRADER_FAILED = NeedsPerson("the grader itself failed on this work", "grade it alone, to see the error")

# The record that stands, and what this run made of the work, which is None if the last grade was reused.
Outcome = tuple[Record, "Result | None"]


def rubric_digest(rubric: Rubric) -> str:
    """The same wherever the rubric is kept."""
    rows = [replace(row, scene=replace(row.scene, path=Path(), keywords=frozenset()), image=None)
            if isinstance(row, SceneRow) else row for row in rubric.rows]
    # Stored grades hold this digest, so a rubric that has only the keys of format 2 keeps the text that it had there.
    text = ascii((rubric.running, rows, digest_of(rubric.files))).replace("SceneRow(", "Row(")
    text += "".join(f" {row.name} {row.visibility}" for row in rows if row.visibility)
    text += f" {rubric.ladder.course} {rubric.ladder.seed}" if rubric.ladder else ""
    return hashlib.sha256(text.encode()).hexdigest()


class Session:
    def __init__(self, options: argparse.Namespace, rubric: Rubric, raytracer: Raytracer, scratch: Path) -> None:
        self.options, self.rubric, self.raytracer, self.scratch = options, rubric, raytracer.path, scratch
        self.deadline = time.monotonic() + options.deadline
        self.overrides = read_overrides(options.overrides) if options.overrides else {}
        self.grader_digest = digest_of([*sorted(PACKAGE.rglob("*.py")), self.raytracer])
        self.book = Gradebook(options.out, rubric, rubric_digest(rubric))
        # A user of no rights must pass through the scratch folder to its workspace, and must not enter this.
        scratch.chmod(0o711)
        self.private = scratch / "private"
        self.private.mkdir(0o700)
        self.grader = Grader(rubric, Judge(raytracer, self.private), Sandbox(), scratch,
                             self.deadline - min(REPORTING_SECONDS, options.deadline / 10))
        self.own_files = [options.out, options.rubric_path, *rubric.files, *filter(None, [options.overrides])]
        self.reader = RosterReader(self.private, rubric.running, [*self.own_files, *options.share, scratch],
                                   self.overrides.keys())

    def prepare(self, submissions: Sequence[Submission]) -> Sandbox:
        """Whatever would stop the run is found before anyone is graded."""
        if failure := failed_write(self.scratch):
            raise CannotGrade(f"{failure}. Make room in {self.scratch.parent}, or name another folder with TMPDIR")
        self.options.out.mkdir(parents=True, exist_ok=True)
        parts = [part for submission in submissions for part in submission.parts.values()]
        sandbox = self.sandbox_hiding(parts) if parts and self.options.sandbox != OFF else Sandbox()
        expected = expected_pictures(self.grader.judge, self.rubric, self.options.jobs)
        if parts:
            with open_workspace(self.scratch, self.rubric.running, sandbox) as workspace:
                check_machine(workspace, parts)
        self.book.write_expected(expected)
        return sandbox

    def sandbox_hiding(self, submitted: list[Path]) -> Sandbox:
        options = self.options
        secrets = [*self.own_files, self.raytracer, PACKAGE, self.private, *submitted,
                   *filter(None, [options.results and options.results.parent])]
        neighbours = [options.submissions] if options.submissions else neighbours_of(submitted[0])
        view = view_of(options.share, secrets, neighbours, [Path.home(), self.scratch.parent, self.rubric.folder])
        return choose_sandbox(view, self.scratch, self.private, self.rubric.running,
                              allows_network=options.sandbox == "files")

    def start(self, submissions: Sequence[Submission]) -> None:
        self.grader = replace(self.grader, sandbox=in_worker(partial(self.prepare, submissions), self.deadline))

    def override_of(self, submission: Submission) -> Override:
        return self.overrides.get(submission.name, Override())

    def work_digest(self, submission: Submission) -> str:
        return hashlib.sha256(ascii((submission.digest(), submission.notes, self.override_of(submission),
                                     self.grader_digest)).encode()).hexdigest()

    def standing_grade(self, submission: Submission, work_digest: str) -> "Record | None":
        """The last grade, if it is of the same work, rubric and grader, and was contained as this run would be."""
        last = self.book.record_of(submission.name)
        if last and (last.work_digest, last.rubric_digest) == (work_digest, self.book.rubric_digest):
            return last if not last.needs_person and self.grader.sandbox.name in (last.sandbox, OFF) else None
        return None

    def grade_and_save(self, submission: Submission, may_reuse: bool) -> Outcome:
        """Runs in a worker. A result that was cut short never replaces a grade of the same work."""
        standing = self.standing_grade(submission, digest := self.work_digest(submission))
        if standing and may_reuse:
            return standing, None
        result = self.grader.grade(submission, self.override_of(submission))
        self.grader.on_row(result)
        record = standing if standing and result.is_cut_short else self.book.save(result, digest)
        return record, replace(result, rows=[replace(row, pictures={}, explanations=[]) for row in result.rows])

    def give_up(self, submission: Submission, problem: NeedsPerson) -> Outcome:
        result = self.grader.ungraded(submission.name, problem)
        return self.standing_grade(submission, self.work_digest(submission)) or self.book.save(result), result

    def graded(self, submissions: Sequence[Submission], may_reuse: bool) -> Generator[Outcome, None, None]:
        """Gives each student once. Those whom the machine failed are graded again at the end, one at a time."""
        unfinished = {submission.name: submission for submission in submissions}
        find_compilers()
        try:
            for jobs, is_last_try in ((self.options.jobs, self.deadline < math.inf), (1, True)):
                with contextlib.closing(in_parallel(partial(self.grade_and_save, may_reuse=may_reuse),
                                                    list(unfinished.values()), jobs, self.deadline)) as outcomes:
                    for submission, outcome in outcomes:
                        if is_last_try and isinstance(outcome, CannotGrade):
                            raise outcome
                        if isinstance(outcome, tuple) and (is_last_try or not (outcome[1] and outcome[1].is_cut_short)):
                            del unfinished[submission.name]
                            yield outcome
                        elif is_last_try:
                            yield self.give_up(unfinished.pop(submission.name), GRADER_FAILED)
        except PastDeadline as reason:
            yield from (self.give_up(submission, cut_short(str(reason))) for submission in unfinished.values())

    def compare_code(self) -> None:
        try:
            in_worker(partial(self.book.compare_code, self.private), self.deadline)
        except PastDeadline:
            say("no one's code was compared with anyone's, since the run's deadline came")

    def show(self, result: Result, record: Record) -> None:
        report = self.book.folder_of(result.name) / "report.html"
        print(*row_lines(result, self.book.shown(record)), printable(f"See {report}"), sep="\n")
        if result.needs_person and not record.needs_person:
            say(f"the earlier grade of this same work stands: {record.points:g}")

    def grade_project(self) -> bool:
        """True for full marks."""
        self.start([])
        name, is_listed = self.book.enrol_project(self.raytracer.name)
        result = in_worker(partial(self.grader.grade_own_program, name, self.raytracer), self.deadline)
        record = self.book.save(result)
        if is_listed:
            self.book.write()
        self.show(result, record)
        return not any(row.is_lost for row in result.rows)

    def grade_one(self, path: Path) -> None:
        if results := self.options.results:
            self.grader = replace(self.grader, on_row=lambda result: write_whole(results, gradescope_results(result)))
            self.grader.on_row(self.grader.ungraded(path.name, UNFINISHED))
        found = in_worker(partial(one_submission, path, self.reader), self.deadline)
        self.start([found])
        [(record, result)] = self.graded(self.book.enrol(Roster([found]), name=self.options.name), may_reuse=False)
        if not results:  # On Gradescope there is no class, and no one reads the table.
            self.compare_code()
        records = self.book.write()
        assert result
        self.show(result, record)
        for line in doubt_lines(shown for shown in records if shown.name == record.name):
            print(line)

    def chosen_from(self, path: Path) -> list[Submission]:
        roster = in_worker(partial(read_class, path, self.reader), self.deadline)
        for file, reason in roster.unassigned.items():
            say(f"{file} is unassigned: {reason}")
        if not roster.students:
            raise CannotGrade(f"{path} holds no students' folders or archives")
        self.start(roster.students)
        students = self.book.enrol(roster, str(path.resolve()))
        names = {student.name for student in students}
        self.overrides = {name_among(name, names): override for name, override in self.overrides.items()}
        for name in sorted(self.overrides.keys() - names):
            say(f"{self.options.overrides} has [{name}], who is not in this class")
        chosen = [student for student in students if self.options.only in (None, student.name)]
        if not chosen:
            raise CannotGrade(f"{path} has no student named {self.options.only}")
        return chosen

    def grade_class(self, path: Path) -> None:
        chosen = self.chosen_from(path)
        name_width = min(40, max(len(submission.name) for submission in chosen))
        progress, next_writing = Progress(len(chosen)), 0.0
        try:
            with contextlib.closing(self.graded(chosen, not (self.options.fresh or self.options.only))) as graded:
                for record, _ in graded:
                    if (start := time.monotonic()) > next_writing:
                        with contextlib.suppress(CannotGrade, OSError):  # If that lasts, the last writing reports it.
                            self.book.write()
                        next_writing = start + (time.monotonic() - start) / WRITING_SHARE
                    progress.advance(class_line(self.book.shown(record), name_width))
            self.compare_code()
        finally:
            records = self.book.write()
        for line in doubt_lines(records):
            print(line)
        if waiting := sum(bool(record.needs_person) for record in records):
            print(f"{waiting} of {len(records)} could not be graded. Their points are not a grade")
        print(printable(f"See {self.options.out / 'index.html'} and {self.options.out / 'grades.csv'}"))
