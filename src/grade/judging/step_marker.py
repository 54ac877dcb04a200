"""Turns the coach's verdicts on one program into points, and into what its student is told."""
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from ..ladder import Ladder, Step
from ..results import EXPECTED, YOURS, Explanation, RowResult, printable
from ..rows import StepRow
from ..running.attempt import Attempt
from ..running.drawings import Drawings
from ..scene import Scene, Size
from .coach import Coach, StepVerdict
from .pictures import SHOWN_SIZE, THUMBNAIL_SIZE, as_png, shrunk


def credit_of(verdict: StepVerdict, row: StepRow) -> float:
    """Only a picture that shows the step working earns anything, and a bug always costs something."""
    if verdict.outcome == "wrong":
        return min(verdict.closeness * row.most_partial_percent / 100, 0.999)
    return float(verdict.outcome == "right")


def outcome_words(verdict: StepVerdict) -> str:
    """These complete "The step ..."."""
    if verdict.outcome == "blocked":
        return f"is blocked by {verdict.blocked_by}"
    names = ", ".join(finding.ids[0] for finding in verdict.findings)
    return "failed" if verdict.outcome == "failed" else f"is {verdict.outcome}" + f" ({names})" * bool(names)


def probes_of(ladder: Ladder, row: StepRow) -> list[Scene]:
    """The first of them stands for the row, where the class's pictures are side by side."""
    return [probe for step in row.shares for probe in ladder.own_probes(step)]


class StepMarker:
    """The program's pictures are kept in `folder`, since they may be large."""

    def __init__(self, coach: Coach, drawings: Drawings, folder: Path) -> None:
        self.coach, self.ladder, self.drawings, self.folder = coach, coach.ladder, drawings, folder
        self.probes: dict[str, Scene] = {}  # Those that were run, by name.
        self.attempts: dict[str, Attempt] = {}  # Likewise, without their pictures.
        self.sizes: dict[str, Size] = {}  # Of those that gave a picture.
        self.thumbnails: dict[str, Image.Image] = {}  # Likewise.

    def draw(self, probe: Scene) -> str:
        if (name := probe.path.stem) not in self.attempts:
            attempt = self.drawings.draw(probe)
            if attempt.picture is not None:
                # The coach gets the file as it was written, so that it sees the file's own faults too.
                (self.folder / f"{name}.bmp").write_bytes(attempt.picture_file)
                self.sizes[name], self.thumbnails[name] = attempt.picture.size, shrunk(attempt.picture, THUMBNAIL_SIZE)
            self.probes[name], self.attempts[name] = probe, replace(attempt, picture=None, picture_file=b"")
        return "" if name in self.sizes else printable(self.attempts[name].problem.removeprefix("the program "))

    def beside_right_one(self, name: str, yours: Image.Image) -> dict[str, bytes]:
        return {YOURS: as_png(yours), EXPECTED: self.coach.right_picture(self.probes[name], yours.size).read_bytes()}

    def large_pictures(self, name: str) -> dict[str, bytes]:
        if name not in self.sizes:
            return {}
        with (self.folder / f"{name}.bmp").open("rb") as file:
            return self.beside_right_one(name, shrunk(self.drawings.runner.reader.read(file).image, SHOWN_SIZE))

    def explain(self, step: Step, verdict: StepVerdict) -> Explanation:
        told = Explanation(f"{step.title}: {outcome_words(verdict).removeprefix('is ')}", [verdict.account])
        told.paragraphs += [f"{' or '.join(finding.ids)}: {finding.advice}" for finding in verdict.findings]
        if verdict.outcome in ("wrong", "unwritten"):
            told.paragraphs.append(f"A right program: {step.formula}")
        if probe := self.probes.get(verdict.probe):
            told.pictures, told.log = self.large_pictures(verdict.probe), self.attempts[verdict.probe].log
            told.scene_name, told.scene = probe.path.name, probe.contents(self.drawings.dialect).decode()
        if probe and (pixel := verdict.pixel):
            told.paragraphs.append("{} {} {} is {}, and should be {}.".format(
                "The mean around pixel" if pixel.is_mean else "Pixel", *pixel.place, tuple(pixel.levels),
                tuple(pixel.expected)))
            told.command = "raytracer explain {} {} {} --size {}x{} --samples 1".format(
                probe.path.name, *pixel.right_place, *self.sizes[verdict.probe])
        return told

    def mark(self, row: StepRow, verdicts: dict[str, StepVerdict]) -> RowResult:
        earned = sum(share * credit_of(verdicts[step], row) for step, share in row.shares.items())
        faults = {step: verdicts[step] for step in row.shares if verdicts[step].outcome != "right"}
        for step, share in row.deductions.items():
            if verdicts[step].outcome in ("wrong", "failed"):
                faults[step] = verdicts[step]
                earned = max(0, earned - share * (1 - credit_of(verdicts[step], row)))
        reason = "; ".join(f"{step} {outcome_words(verdict)}" for step, verdict in faults.items())
        result = RowResult(row, earned / sum(row.shares.values()), reason or "right")
        result.explanations = [self.explain(self.ladder.steps[step], verdict) for step, verdict in faults.items()]
        result.blocked = [step for step, verdict in faults.items() if verdict.outcome == "blocked"]
        for step, verdict in faults.items():
            if verdict.outcome == "wrong":
                result.mistakes += [finding.ids[0] for finding in verdict.findings] or [f"unnamed, in the step {step}"]
                result.suspects += [verdict.stage] * (verdict.stage not in result.suspects)

        runs = (self.attempts.get(probe.path.stem) for probe in self.ladder.probes_for(row.steps))
        result.machine_failure = next((run.machine_failure for run in runs if run and run.machine_failure), "")
        drawn = [name for probe in probes_of(self.ladder, row) if (name := probe.path.stem) in self.sizes]
        if drawn:
            result.pictures = self.beside_right_one(drawn[0], self.thumbnails[drawn[0]])
        departures = {rule: how for name in drawn[::-1] for rule, how in self.attempts[name].departures.items()}
        if broken := [how for rule, how in departures.items() if rule in row.requires]:
            result.credit, result.reason = 0, "; ".join(filter(None, (*broken, reason)))
        return result


def mark_steps(coach: Coach, rows: Sequence[StepRow], drawings: Drawings) -> list[RowResult]:
    steps = [step for row in rows for step in row.steps]
    with tempfile.TemporaryDirectory(dir=coach.folder) as folder:
        marker = StepMarker(coach, drawings, Path(folder))
        # The program's arguments are found by which give a picture that is not blank. The first step's last probe has
        # lights, so it serves a program that has no ambient term too.
        marker.draw(next(iter(coach.ladder.steps.values())).probes[-1])
        verdicts = coach.judge(steps, marker.folder, marker.draw)
        drawings.pass_over(coach.ladder.probes_for(steps))
        return [marker.mark(row, verdicts) for row in rows]
