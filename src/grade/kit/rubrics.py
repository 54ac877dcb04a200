"""The rubrics of a kit. Each step is worth the same in its milestone's rubric as in the course's shipped one."""
import re
from collections import defaultdict
from pathlib import Path

from ..rows import StepRow
from ..rubric import Rubric
from .handout import Milestone


def points_of_steps(rubric: Rubric) -> dict[str, float]:
    points: dict[str, float] = defaultdict(float)
    for row in rubric.rows:
        if isinstance(row, StepRow):
            for step, share in row.shares.items():
                points[step] += row.points * share / sum(row.shares.values())
    return points


def section_of(step: str, rubric: Rubric) -> str:
    """A row for one step, with the points and the hand-in rules that the step has in `rubric`."""
    rules = [rule for row in rubric.rows if isinstance(row, StepRow) and step in row.shares for rule in row.requires]
    return f"[{step}]\npoints = {points_of_steps(rubric)[step]:g}\n" + f"requires = {' '.join(rules)}\n" * bool(rules)


def write_rubrics(folder: Path, shipped: Path, rubric: Rubric, seed: int, milestones: list[Milestone]) -> Path:
    """Returns the rubric of the whole assignment. It keeps the text of the file `shipped`, which `rubric` is from."""
    folder.mkdir()
    text = shipped.read_text(encoding="utf-8").replace("\n[rubric]\n", f"\n[rubric]\nseed = {seed}\n")
    (whole := folder / "rubric.ini").write_text(text, encoding="utf-8")
    settings = [section for section in re.split(r"(?m)^(?=\[)", text) if re.match(r"\[(rubric|running)]", section)]
    for milestone in milestones:
        heading = f"# Milestone {milestone.number}: {milestone.title}. Earlier steps are run too, but earn nothing.\n\n"
        rows = "\n".join(section_of(step, rubric) for step in milestone.steps if points_of_steps(rubric)[step])
        (folder / f"milestone-{milestone.number}.ini").write_text(heading + "".join(settings) + rows, encoding="utf-8")
    return whole
