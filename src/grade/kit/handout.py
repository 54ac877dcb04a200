"""Puts the handout together, in the order of the course's ladder.

Its text is in handout/shared.html and handout/COURSE.html. There, each of these comments starts a piece:

    <!-- step: ID -->                               what to write for that step of the ladder
    <!-- milestone: ID | TITLE | SCENE OPTIONS -->  a milestone that starts at the step ID, and how to draw its picture
    <!-- part: some name -->                        text that the page or another piece takes in as @SOME_NAME@
"""
import base64
import html
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from . import SOURCES, filled
from ..ladder import Ladder

PIECE = re.compile(r"^<!-- (step|milestone|part): (.*) -->\n", re.MULTILINE)


@dataclass
class Milestone:
    number: int
    title: str
    scene: str  # A file of scenes/.
    options: list[str]  # They make the renderer leave out what later milestones add.
    introduction: str
    steps: dict[str, str] = field(default_factory=dict)  # Titles by id, in the ladder's order.


def read_pieces(course: str, kind: str) -> dict[str, str]:
    """The text of each piece of that kind, by what its comment says after the colon."""
    pieces = {}
    for name in ("shared", course):
        _, *fields = PIECE.split((SOURCES / f"handout/{name}.html").read_text(encoding="utf-8"))
        pieces.update({key: text.strip() for its_kind, key, text in zip(fields[::3], fields[1::3], fields[2::3])
                       if its_kind == kind})
    return pieces


def read_milestones(ladder: Ladder) -> list[Milestone]:
    """Cuts the ladder before each step that starts a milestone."""
    starts = {}
    for key, introduction in read_pieces(ladder.course, "milestone").items():
        first_step, title, drawing = key.split(" | ")
        starts[first_step] = title, drawing.split(), introduction
    milestones: list[Milestone] = []
    for step in ladder.steps.values():
        if step.id in starts:
            title, (scene, *options), introduction = starts[step.id]
            milestones.append(Milestone(len(milestones) + 1, title, scene, options, introduction))
        milestones[-1].steps[step.id] = step.title
    return milestones


def figure(png: bytes, caption: str) -> str:
    """The picture is part of the page, so that the handout can be posted alone."""
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return (f'<figure>\n<img src="{source}" alt="{re.sub("<.*?>", "", caption)}">\n'
            f"<figcaption>{caption}</figcaption>\n</figure>")


def contents(milestones: list[Milestone], points: Mapping[str, float]) -> str:
    lines = ["<table>", "<tr><th>Milestone</th><th>Steps</th><th>Points</th></tr>"]
    for milestone in milestones:
        steps = ", ".join(f'<a href="#step-{step}">{step}</a>' for step in milestone.steps)
        lines.append(f'<tr><td><a href="#milestone-{milestone.number}">{milestone.number}. {milestone.title}</a></td>'
                     f"<td>{steps}</td><td>{sum(points.get(step, 0) for step in milestone.steps):g}</td></tr>")
    return "\n".join([*lines, "</table>"])


def chapter(milestone: Milestone, picture: bytes, step_texts: Mapping[str, str]) -> str:
    lines = [f'<h2 id="milestone-{milestone.number}">Milestone {milestone.number}: {milestone.title}</h2>',
             figure(picture, f"<code>scenes/{milestone.scene}</code>, as your program draws it after this milestone."),
             milestone.introduction]
    for step, title in milestone.steps.items():
        lines += [f'<h3 id="step-{step}">{html.escape(title)} <code>{step}</code></h3>', step_texts[step]]
    return "\n".join(lines)


def handout_page(course: str, milestones: list[Milestone], pictures: list[bytes], points: Mapping[str, float],
                 has_coach: bool) -> str:
    """`pictures` has a PNG for each milestone, and `points` the worth of each step."""
    values = {name.upper().replace(" ", "_"): text for name, text in read_pieces(course, "part").items()}
    step_texts = read_pieces(course, "step")
    chapters = (chapter(milestone, picture, step_texts) for milestone, picture in zip(milestones, pictures))
    values |= {"MILESTONES": filled("\n\n".join(chapters), values), "CONTENTS": contents(milestones, points),
               "COVER": figure(pictures[-1], "Your finished program will draw this."),
               "FIRST_SCENE": milestones[0].scene, "SYSTEMS": values["WITH_COACH" if has_coach else "WITHOUT_COACH"]}
    return filled((SOURCES / "handout/page.html").read_text(encoding="utf-8"), values)
