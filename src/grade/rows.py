"""The three kinds of row, and how each is read from its section of a rubric. docs/rubrics.md explains the keys."""
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Union

from .ladder import Ladder
from .raytracer import Raytracer, RaytracerFailed, answer_of
from .scene import SCENE_SUFFIXES, Scene, read_scene
from .settings import Section

MEASURES = ("colors", "outline", "file", "orientation", "edges", "diagnosis")
# The hand-in rules, each of which a row can require.
RULES = ("build", "program-name", "arguments", "picture-name", "picture-format")
PICTURE_RULES = "arguments picture-name picture-format"
VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")  # These are Gradescope's words.


@dataclass(frozen=True)
class Tolerances:
    levels: int = 2
    picture_percent: float = 99
    mistake_percent: float = 75
    least_grey_ratio: float = 0.75
    most_grey_ratio: float = 2.5
    partial_percent: float = 100  # Credit rises from this share of matching pixels to `picture_percent`.
    charge_once: bool = True


@dataclass(frozen=True)
class SceneRow:
    """It is earned by one picture of an instructor's own scene."""
    name: str
    scene: Scene
    title: str
    points: float
    measure: str
    mistakes: tuple[str, ...]  # The pixels that each of these would change are tested apart.
    pays_for: tuple[str, ...]  # Mistakes that cost this row and no other. It includes `mistakes`.
    requires: tuple[str, ...]  # Of RULES.
    image: "Path | None"  # The instructor's own expected picture.
    drawn_by: str  # Otherwise, the tool that draws it.
    tolerances: Tolerances
    paid_ids: frozenset[str] = field(repr=False)  # `pays_for`, as `diagnose` spells them.
    visibility: str = field(default="", repr=False)


@dataclass(frozen=True)
class StepRow:
    """It is earned by steps of the course's ladder."""
    name: str
    title: str
    points: float
    shares: dict[str, float]  # By the step's id. The points are divided in these proportions.
    deductions: dict[str, float]  # Shares that these steps take off the row if they are wrong or fail.
    most_partial_percent: float  # What a wrong step earns if it is as close as can be.
    requires: tuple[str, ...]
    visibility: str = field(default="", repr=False)

    @property
    def steps(self) -> list[str]:
        return [*self.shares, *self.deductions]


@dataclass(frozen=True)
class HandRow:
    """A person gives its points, in marks.csv."""
    name: str
    title: str
    points: float
    visibility: str = field(default="", repr=False)


Row = Union[SceneRow, StepRow, HandRow]


def read_tolerances(section: Section, usual: Tolerances) -> Tolerances:
    return Tolerances(int(section.number("levels", usual.levels, 255)),
                      section.number("picture_percent", usual.picture_percent, 100),
                      section.number("mistake_percent", usual.mistake_percent, 100),
                      section.number("least_grey_ratio", usual.least_grey_ratio),
                      section.number("most_grey_ratio", usual.most_grey_ratio),
                      section.number("partial_percent", usual.partial_percent, 100),
                      section.choice("charge_once", ("yes", "no"), "yes" if usual.charge_once else "no") == "yes")


def read_mistakes(raytracer: Raytracer, section: Section, key: str) -> dict[str, str]:
    """Each id as it is written, with the program's own for that mistake."""
    if not (written := section.text(key, "").replace(",", " ").split()):
        return {}
    try:
        known = answer_of(raytracer.run("mistakes", "--json", "--", ",".join(written), exit_codes=(0,)))
    except RaytracerFailed as error:
        raise ValueError(f"[{section.name}] {key}: {error}") from error
    return {name: mistake["id"] for name, mistake in zip(written, known)}


def usual_scene(folder: Path, row: str) -> Path:
    named = [folder / "scenes" / (row + suffix) for suffix in SCENE_SUFFIXES]
    return next((file for file in named if file.is_file()), named[0])


def read_scene_row(raytracer: Raytracer, section: Section, folder: Path, tolerances: Tolerances) -> SceneRow:
    name = section.name
    path = folder / section.path("scene", str(usual_scene(folder, name)))
    image = folder / section.path("image") if "image" in section.unread else None
    for kind, file in (("scene", path), ("image", image)):
        if file and not file.is_file():
            raise ValueError(f"[{name}] has no {kind} {file}")
    try:
        scene = read_scene(raytracer, path)
    except RaytracerFailed as error:
        raise ValueError(f"[{name}] {error}") from error
    if image:  # The answer never goes with the scene, even if the scene mentions it.
        scene = replace(scene, assets=tuple(file for file in scene.assets if not image.samefile(path.parent / file)))
    measure = section.choice("measure", MEASURES, "diagnosis" if scene.is_sampled and not image else "colors")
    mistakes, pays_for = (read_mistakes(raytracer, section, key) for key in ("mistakes", "pays_for"))
    return SceneRow(name, scene, section.text("title", name), section.number("points"), measure, tuple(mistakes),
                    (*mistakes, *pays_for), section.choices("requires", RULES, PICTURE_RULES * (measure == "file")),
                    image, section.choice("drawn_by", ("reference", "raytracer"),
                                          "reference" if scene.kind == ".scd" else "raytracer"),
                    read_tolerances(section, tolerances), frozenset({**mistakes, **pays_for}.values()))


def read_shares(section: Section, ladder: Ladder, key: str, default: str = "") -> dict[str, float]:
    """Reads a key whose words are `id` or `first..last`, with or without `:share`."""
    shares = {}
    for word in section.text(key, default).replace(",", " ").split():
        steps, has_share, share = word.partition(":")
        number = Section(section.name, {word: share if has_share else "1"}).number(word)
        try:
            shares.update(dict.fromkeys(ladder.between(steps), number))
        except ValueError as error:
            raise ValueError(f"[{section.name}] {key}: {error}") from error
    return shares


def read_step_row(section: Section, ladder: Ladder, most_partial_percent: float) -> StepRow:
    shares = read_shares(section, ladder, "steps", section.name)
    if not sum(shares.values()):
        raise ValueError(f"[{section.name}] steps must name a step that has a share of the points")
    title = ladder.steps[section.name].title if list(shares) == [section.name] else section.name
    return StepRow(section.name, section.text("title", title), section.number("points"), shares,
                   read_shares(section, ladder, "deducts"),
                   section.number("most_partial_percent", most_partial_percent, 100),
                   section.choices("requires", RULES, PICTURE_RULES * (list(shares) == ["output"])))


def read_visibility(section: Section, usual: str) -> str:
    """It is "" where the rubric leaves it to Gradescope."""
    return section.choice("visibility", VISIBILITIES, "") if "visibility" in section.unread else usual
