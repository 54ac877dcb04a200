"""Takes one student's work through every row of the rubric."""
import math
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from . import MachineFailure, NeedsPerson, blame_machine
from .building.builder import Builder
from .building.projects import text_of
from .containing.copies import is_our_program
from .containing.sandbox import Sandbox
from .doubts import doubts_about
from .files import files_in
from .intake.overrides import Override
from .intake.submission import Submission
from .judging.coach import Coach
from .judging.judge import Judge
from .judging.marker import Marker
from .judging.step_marker import mark_steps
from .matching.known_code import outline_of_work
from .results import Result, RowResult
from .rows import HandRow, StepRow
from .rubric import Rubric
from .running.drawings import NOT_RUN, Drawings
from .running.picture_file import picture_reader
from .running.program import Program
from .running.renderers import renderers_named_in, watching_for_renderers
from .running.runner import Runner
from .running.shortage import failed_write
from .running.workspace import Workspace, open_workspace

MOST_PROGRAMS = 3  # That are run for one student.
UNFINISHED = NeedsPerson("grading was stopped before it finished", "grade it again, with more time")


def cut_short(cause: str) -> NeedsPerson:
    return NeedsPerson(f"was cut short: {cause}", "give the grader more of what it lacked, and grade again")


def earns_nothing_by_scenes(rows: list[RowResult]) -> bool:
    """Any picture at all earns the ladder's first step, so that shows nothing, unless it is all that was asked for."""
    return (any(row.is_lost for row in rows) and
            not any(row.credit for row in rows if not isinstance(row.row, StepRow)))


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
            outline: list[str] = []
            try:
                try:
                    unpacked = submission.unpack(workspace.copy, self.rubric.running)
                    steps = unpacked.steps
                    builder.find_projects(unpacked.made_on_mac)
                    outline = [statement for project in builder.projects[:1] for statement in outline_of_work(project)]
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
                           build_log=builder.log, sandbox=self.sandbox.name, files=submission.files, outline=outline)

    def grade_first_that_draws(self, name: str, workspace: Workspace, builder: Builder, override: Override) -> Result:
        for path in filter(is_our_program, (path for path, _ in files_in(workspace.copy))):
            raise NeedsPerson(f"holds a copy of the grader's own renderer, as {workspace.shown(path)}",
                              "see whether the work uses it, and grade a copy without that file")
        results = []
        named = renderers_named_in(text_of(source.path) for project in builder.projects
                                   for source in project.own_sources)
        for program in builder.programs():
            with watching_for_renderers(workspace) as called:
                result, is_final = self.grade_program(name, workspace, program, override)
            renderers = named | called | renderers_named_in(row.log for row in result.rows)
            result.doubts = doubts_about(result, program, renderers)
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
        seconds = override.scene_seconds or self.rubric.running.scene_seconds
        marker = Marker(self.rubric.scene_rows, self.judge)
        rows = {row.row.name: row for row in self.ungraded(name, UNFINISHED).rows}
        with picture_reader(self.judge.raytracer, self.judge.folder) as reader:
            runner = Runner(reader, workspace, program, override.run)
            drawings = Drawings(runner, self.rubric.scenes, seconds, self.deadline)
            for marked in self.marked_rows(drawings, marker):
                rows.update({result.row.name: result for result in marked})
                self.on_row(replace(self.ungraded(name, UNFINISHED), rows=list(rows.values())))
        marker.charge_once(list(rows.values()))

        result = Result(name, list(rows.values()), marker.notes(), program.steps + runner.picture_steps)
        if cut := [row for row in result.rows if row.machine_failure]:
            result.is_cut_short, names = True, ", ".join(row.row.name for row in cut)
            result.needs_person = str(cut_short(f"{cut[0].machine_failure}, which left {names} unmarked"))
        elif not drawings.checksums:
            result.needs_person = str(runner.why_no_picture())
        elif drawings.are_all_alike and earns_nothing_by_scenes(result.rows):
            result.rows = [replace(row, credit=0) for row in result.rows]
            result.needs_person = str(NeedsPerson("drew the same picture for every scene", "see in its main whether it "
                                                  "reads this rubric's kind of scene, and whether any ray hits"))
        elif drawings.timeouts:
            result.notes.append(f"ran out of time on {drawings.timeouts} of the scenes")
            program.doubts.append("it ran out of time, and may only be slow")
        return result, drawings.only_timed_out

    def marked_rows(self, drawings: Drawings, marker: Marker) -> Iterator[list[RowResult]]:
        """The rows of the ladder come together, since a later probe may show an earlier step's mistake."""
        if ladder := self.rubric.ladder:
            coach = Coach(self.judge.raytracer, self.judge.folder, ladder)
            yield list(map(self.unless_machine_failed, mark_steps(coach, self.rubric.step_rows, drawings)))
        for row in self.rubric.scene_rows:
            attempt = drawings.draw(row.scene)
            result = RowResult(row, 0, attempt.problem, attempt.log)
            if attempt.picture is not None:
                result = marker.mark(row, attempt.picture, attempt.log, attempt.departures)
            result.machine_failure = attempt.machine_failure
            yield [self.unless_machine_failed(result)]

    def unless_machine_failed(self, result: RowResult) -> RowResult:
        """A row can be earned while the machine is failing, but not lost."""
        if not result.passed and (failure := result.machine_failure or failed_write(self.scratch)):
            return RowResult(result.row, 0, f"not marked: {failure}", result.log, machine_failure=failure)
        result.machine_failure = ""
        return result

    def ungraded(self, name: str, problem: NeedsPerson) -> Result:
        rows = [RowResult(row, 0, "a person marks this row" if isinstance(row, HandRow) else NOT_RUN)
                for row in self.rubric.rows]
        return Result(name, rows, needs_person=str(problem), sandbox=self.sandbox.name)
