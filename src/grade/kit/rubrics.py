"""The rubrics of a kit. Each step is worth the same in its milestone's rubric as in the course's shipped one."""
import re
from pathlib import Path

from ..rows import StepRow
from ..rubric import Rubric
from .handout import Milestone


def step_rows(rubric: Rubric) -> list[StepRow]:
    return [row for row in rubric.rows if isinstance(row, StepRow)]


def points_of_steps(rubric: Rubric) -> dict[str, float]:
    """What each step earns. A step that can only cost points is left out."""
    return {step: row.points * share / sum(row.shares.values())
            for row in step_rows(rubric) for step, share in row.shares.items()}


def milestone_rows(milestone: Milestone, rubric: Rubric) -> str:
    """A row for each step that earns points. What the other steps can cost comes off the largest row."""
    points = {step: worth for step, worth in points_of_steps(rubric).items() if step in milestone.steps}
    lines = {step: [f"[{step}]", f"points = {points[step]:g}"] for step in milestone.steps if step in points}
    largest = max(points, key=points.__getitem__)
    deductions = []
    for row in step_rows(rubric):
        for step in row.shares:
            if step in lines and row.requires:
                lines[step].append(f"requires = {' '.join(row.requires)}")
        deductions += [f"{step}:{row.points * share / sum(row.shares.values()):g}"
                       for step, share in row.deductions.items() if step in milestone.steps]
    if deductions:  # With as many shares as points, a share that is deducted is a point.
        lines[largest] += [f"steps = {largest}:{points[largest]:g}", f"deducts = {' '.join(deductions)}"]
    return "\n".join("\n".join(section) + "\n" for section in lines.values())


def write_rubrics(folder: Path, shipped: Path, rubric: Rubric, seed: int, milestones: list[Milestone]) -> Path:
    """Returns the rubric of the whole assignment. It keeps the text of the file `shipped`, which `rubric` is from."""
    folder.mkdir()
    text = shipped.read_text(encoding="utf-8").replace("\n[rubric]\n", f"\n[rubric]\nseed = {seed}\n")
    (whole := folder / "rubric.ini").write_text(text, encoding="utf-8")
    settings = "".join(part for part in re.split(r"(?m)^(?=\[)", text) if re.match(r"\[(rubric|running)]", part))
    for milestone in milestones:
        heading = f"# Milestone {milestone.number}: {milestone.title}. Earlier steps are run too, but earn nothing.\n\n"
        (folder / f"milestone-{milestone.number}.ini").write_text(
            heading + settings + milestone_rows(milestone, rubric), encoding="utf-8")
    return whole
