"""Takes one student's work through every row of the rubric."""
import hashlib
import math
import shlex
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import MachineFailure, NeedsPerson, blame_machine
from .building.builder import Builder
from .containing.copies import is_our_program
from .containing.sandbox import Sandbox
from .files import files_in
from .intake.overrides import Override
from .intake.submission import Submission
from .judging.judge import Judge
from .judging.marker import Marker
from .results import NEEDS_PERSON, Result, RowResult
from .rubric import Row, Rubric
from .running.attempt import Attempt
from .running.program import Program
from .running.runner import Runner
from .running.shortage import failed_write
from .running.workspace import Workspace, open_workspace

MOST_PROGRAMS = 3  # That are run for one student.
LEAST_ROW_SECONDS = 5  # Under a deadline, at least this is kept for each later row.
UNFINISHED = NeedsPerson("grading was stopped before it finished", "grade it again, with more time")


def cut_short(cause: str) -> NeedsPerson:
    return NeedsPerson(f"was cut short: {cause}", "give the grader more of what it lacked, and grade again")


def row_deadline(deadline: float, rows_left: int, longest_seconds: float) -> float:
    """A scene that hangs must leave each later one twice as long as any picture has taken, or else an equal share."""
    now = time.monotonic()
    kept = (rows_left - 1) * max(LEAST_ROW_SECONDS, 2 * longest_seconds)
    return max(deadline - kept, now + (deadline - now) / rows_left)


@dataclass(frozen=True)
class Grader:
    rubric: Rubric
    judge: Judge
    sandbox: Sandbox
    scratch: Path
    deadline: float = math.inf  # By `time.monotonic`.
    on_row: Callable[[Result], None] = lambda result: None  # Hears of the result so far, after each row.

    def grade_own_program(self, name: str, program: Path) -> Result:
        """The project's own, which needs no sandbox, and is always told what to write."""
        with open_workspace(self.scratch, self.rubric.running, Sandbox()) as workspace:
            own = Program(shlex.quote(str(program)), program.name, workspace.writable)
            result, _ = self.grade_program(name, workspace, own, Override(run="exec {program} {scene} {image}"))
            return replace(result, steps=[])

    def grade(self, submission: Submission, override: Override) -> Result:
        with open_workspace(self.scratch, self.rubric.running, self.sandbox) as workspace:
            workspace.deadline = self.deadline
            builder, steps = Builder(workspace, self.rubric, override), []
            try:
                try:
                    steps = submission.unpack(workspace.copy, self.rubric.running)
                    result = self.grade_first_that_draws(submission.name, workspace, builder, override)
                except OSError as error:
                    blame_machine(error)
                    raise NeedsPerson(f"left files that the grader cannot use ({error.strerror})",
                                      "see what its build and its program do to their folder") from error
            except NeedsPerson as problem:
                result = self.ungraded(submission.name, problem)
            except MachineFailure as failure:
                result = replace(self.ungraded(submission.name, cut_short(str(failure))), is_cut_short=True)
            return replace(result, notes=[*submission.notes, *result.notes], steps=steps + result.steps,
                           build_log=builder.log, sandbox=self.sandbox.name, files=submission.files)

    def grade_first_that_draws(self, name: str, workspace: Workspace, builder: Builder, override: Override) -> Result:
        for path in filter(is_our_program, (path for path, _ in files_in(workspace.copy))):
            raise NeedsPerson(f"holds a copy of the grader's own renderer, as {workspace.shown(path)}",
                              "see whether the work uses it, and grade a copy without that file")
        results = []
        for program in builder.programs():
            result, is_final = self.grade_program(name, workspace, program, override)
            if not result.needs_person or result.is_cut_short:
                return result
            results.append(result)
            # A function without its `return` can loop for ever once it is optimised.
            if is_final and not builder.lacks_return or len(results) == MOST_PROGRAMS:
                break
        if not results:
            raise builder.why_no_program()
        return results[0]

    def grade_program(self, name: str, workspace: Workspace, program: Program,
                      override: Override) -> tuple[Result, bool]:
        """The result, and whether it ran out of time, which another build would too."""
        runner = Runner(workspace, program, override.scene_seconds or self.rubric.running.scene_seconds, override.run)
        marker, rows = Marker(self.rubric, self.judge), list[RowResult]()
        pictures, timeouts, longest_seconds = [], 0, 0.0
        for row in self.rubric.rows:
            if runner.is_hopeless:
                rows.append(RowResult(row, 0, f"not run: {NEEDS_PERSON}"))
                continue
            start = time.monotonic()
            workspace.deadline = row_deadline(self.deadline, len(self.rubric.rows) - len(rows), longest_seconds)
            attempt = runner.attempt(row.scene)
            rows.append(self.mark(marker, row, program, attempt))
            if attempt.picture is None:
                timeouts += attempt.timed_out
            else:
                pictures.append(hashlib.sha256(attempt.picture.tobytes()).digest())
                longest_seconds = max(longest_seconds, 0 if attempt.timed_out else time.monotonic() - start)
            self.on_row(replace(unrun := self.ungraded(name, UNFINISHED), rows=rows + unrun.rows[len(rows):]))
        workspace.deadline = self.deadline
        marker.charge_once(rows)

        result = Result(name, rows, marker.notes(), program.steps + runner.picture_steps)
        if cut := [row for row in rows if row.machine_failure]:
            result.is_cut_short, names = True, ", ".join(row.row.name for row in cut)
            result.needs_person = str(cut_short(f"{cut[0].machine_failure}, which left {names} unmarked"))
        elif not pictures:
            result.needs_person = str(runner.why_no_picture())
        elif len(pictures) > 1 and len(set(pictures)) == 1 and not any(row.credit for row in rows):
            result.needs_person = str(NeedsPerson("drew the same picture for every scene", "see in its main whether it "
                                                  "reads this rubric's kind of scene, and from where"))
        elif timeouts:
            result.notes.append(f"ran out of time on {timeouts} of the scenes")
        return result, runner.is_hopeless

    def mark(self, marker: Marker, row: Row, program: Program, attempt: Attempt) -> RowResult:
        """A row can be earned while the machine is failing, but not lost."""
        result = RowResult(row, 0, attempt.problem, attempt.log)
        if attempt.picture is not None:
            result = marker.mark(row, attempt.picture, attempt.log, {**program.departures, **attempt.departures})
        if not result.passed and (failure := attempt.machine_failure or failed_write(self.scratch)):
            return RowResult(row, 0, f"not marked: {failure}", attempt.log, machine_failure=failure)
        return result

    def ungraded(self, name: str, problem: NeedsPerson) -> Result:
        rows = [RowResult(row, 0, f"not run: {NEEDS_PERSON}") for row in self.rubric.rows]
        return Result(name, rows, needs_person=str(problem), sandbox=self.sandbox.name)
