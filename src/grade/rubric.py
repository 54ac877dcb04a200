"""Reads a rubric: an INI file, or a folder of scenes. docs/rubrics.md explains the keys."""
import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import CannotGrade
from .ladder import MOST_SEED, Ladder, read_ladder
from .raytracer import Raytracer, RaytracerFailed
from .rows import (HandRow, Row, SceneRow, StepRow, Tolerances, read_scene_row, read_shares, read_step_row,
                   read_tolerances, read_visibility, usual_scene)
from .scene import SCENE_SUFFIXES, Scene
from .settings import Section, is_saved, name_among, sections_of

IMAGE_SUFFIXES = (".png", ".bmp", ".ppm")
USUAL_POINTS = "10"  # Of a row that has no section of its own.
MOST_PARTIAL_PERCENT = 75


@dataclass(frozen=True)
class Running:
    build_seconds: float
    scene_seconds: float
    memory_megabytes: float
    processes: float
    unpacked_megabytes: float
    disk_megabytes: float  # Of the unpacked work and all that its code writes.
    retry_flags: list[str]
    stale_files: list[str]
    program: str
    arguments: str  # With {scene}, {image}, {width} and {height}.


@dataclass(frozen=True)
class Rubric:
    folder: Path
    running: Running
    rows: list[Row]
    ladder: "Ladder | None"  # There is one if any row is earned by steps.

    @property
    def scene_rows(self) -> list[SceneRow]:
        return [row for row in self.rows if isinstance(row, SceneRow)]

    @property
    def step_rows(self) -> list[StepRow]:
        return [row for row in self.rows if isinstance(row, StepRow)]

    @property
    def judged_rows(self) -> list[Row]:
        """All but those that a person marks."""
        return [row for row in self.rows if not isinstance(row, HandRow)]

    @property
    def scenes(self) -> list[Scene]:
        """All that a program may be given, in the order in which it would be."""
        return scenes_of(self.rows, self.ladder)

    @property
    def keywords(self) -> frozenset[str]:
        return frozenset(keyword for scene in self.scenes for keyword in scene.keywords)

    @property
    def files(self) -> list[Path]:
        """The instructor's own scenes, their assets and their pictures."""
        return [file for row in self.scene_rows for file in
                (row.scene.path, row.image, *(row.scene.path.parent / asset for asset in row.scene.assets)) if file]


@dataclass(frozen=True)
class Seeds:
    """Where the seed of the probes comes from, besides the rubric."""
    given: "int | None" = None  # It outranks the rubric's.
    usual: Callable[[], int] = lambda: 0  # It is called only if there is neither.


def scenes_of(rows: list[Row], ladder: "Ladder | None") -> list[Scene]:
    steps = [step for row in rows if isinstance(row, StepRow) for step in row.steps]
    return (ladder.probes_for(steps) if ladder else []) + [row.scene for row in rows if isinstance(row, SceneRow)]


def read_running(section: Section, first: Scene) -> Running:
    unpacked = section.number("unpacked_megabytes", 1024)
    return Running(section.number("build_seconds", 600), section.number("scene_seconds", 60),
                   section.number("memory_megabytes", 4096), section.number("processes", 256),
                   unpacked, section.number("disk_megabytes", unpacked + 1024),
                   shlex.split(section.command("retry_flags", "")),
                   section.text("stale_files", "*.o *.gch *.exe *.bmp *.png *.ppm CMakeCache.txt").split(),
                   section.text("program", "raytracer"),
                   section.command("arguments", "{scene}" if first.kind == ".test" else "{scene} {image}"))


def ladder_of(raytracer: Raytracer, whole: Section, seeds: Seeds) -> "Ladder | None":
    if "course" not in whole.unread:
        if seeds.given is not None or whole.unread.keys() & {"seed", "steps", "most_partial_percent"}:
            raise ValueError("steps and their seed need a `course` under [rubric]")
        return None
    if "seed" not in whole.unread and seeds.given is None:
        seeds = Seeds(seeds.usual())
    if (written := whole.number("seed", 0, MOST_SEED)) % 1:
        raise ValueError(f"[rubric] seed must be a whole number, not {written:g}")
    try:
        return read_ladder(raytracer, whole.text("course"), int(written) if seeds.given is None else seeds.given)
    except RaytracerFailed as error:
        raise ValueError(f"[rubric] course: {str(error).removeprefix('--course: ').splitlines()[0]}") from error


def with_chosen_steps(sections: dict[str, Section], chosen: list[str], ladder: Ladder) -> list[Section]:
    """Each chosen step that no section lists is a row of its own. These rows come first, in the ladder's order."""
    listed = {step for name, section in sections.items() for key in ("steps", "deducts")
              for step in read_shares(Section(name, section.unread), ladder, key)}
    first = {step: sections.get(step, Section(step, {})) for step in ladder.steps
             if step in chosen and step not in listed}
    for step, section in first.items():
        if section.unread.keys() & {"steps", "scene", "by_hand"}:
            raise ValueError(f"[{step}] needs another name, since [rubric] steps makes a row of the step '{step}'")
        section.unread.setdefault("points", USUAL_POINTS)
    return list({**first, **sections}.values())


def check_steps_count_once(rows: list[Row]) -> None:
    homes: dict[str, str] = {}
    for row in rows:
        for step in row.steps if isinstance(row, StepRow) else ():
            if step in homes:
                raise ValueError(f"the step '{step}' is in both [{homes[step]}] and [{row.name}], so a bug in it would "
                                 "cost twice")
            homes[step] = row.name


def from_sections(raytracer: Raytracer, sections: dict[str, Section], folder: Path, seeds: Seeds) -> Rubric:
    settings = [name for name, section in sections.items() if "points" not in section.unread]  # The others are rows.
    whole, running, tolerances = (sections.pop(typed) if (typed := name_among(name, settings)) in settings else
                                  Section(name, {}) for name in ("rubric", "running", "tolerances"))
    ladder, usual = ladder_of(raytracer, whole, seeds), read_tolerances(tolerances, Tolerances())
    most_partial_percent = whole.number("most_partial_percent", MOST_PARTIAL_PERCENT, 100)
    visibility = read_visibility(whole, "")

    def read_row(section: Section) -> Row:
        if section.choice("by_hand", ("yes", "no"), "no") == "yes":
            return HandRow(section.name, section.text("title", section.name), section.number("points"))
        if ladder and "scene" not in section.unread and ("steps" in section.unread or section.name in ladder.steps):
            return read_step_row(section, ladder, most_partial_percent)
        if "steps" in section.unread:
            raise ValueError(f"[{section.name}] steps needs a `course` under [rubric], and no `scene`")
        if ladder and "scene" not in section.unread and not usual_scene(folder, section.name).is_file():
            raise ValueError(f"[{section.name}] is no step of {ladder.course}, and has no scene. The steps are "
                             f"{', '.join(ladder.steps)}")
        return read_scene_row(raytracer, section, folder, usual)

    in_order = list(sections.values())
    if ladder:
        chosen = read_shares(whole, ladder, "steps")
        if any(share != 1 for share in chosen.values()):
            raise ValueError("[rubric] steps takes no shares. Give the step a section, with its `points`")
        in_order = with_chosen_steps(sections, list(chosen), ladder)
    rows = [replace(read_row(section), visibility=read_visibility(section, visibility)) for section in in_order]
    check_steps_count_once(rows)
    if not (scenes := scenes_of(rows, ladder)):
        raise ValueError("there are no rows" + " that the grader can judge" * bool(rows))
    has_steps = any(isinstance(row, StepRow) for row in rows)
    return Rubric(folder, read_running(running, scenes[0]), rows, ladder if has_steps else None)


def from_scenes(raytracer: Raytracer, folder: Path, seeds: Seeds) -> Rubric:
    """Ten points a scene. A picture of the same name beside it is the expected one."""
    sections: dict[str, Section] = {}
    files = sorted(path for path in folder.iterdir() if path.name[0] != ".")
    pictures = {path.stem: path for path in files if path.suffix.lower() in IMAGE_SUFFIXES}
    for scene in (path for path in files if path.suffix.lower() in SCENE_SUFFIXES):
        keys = {"scene": scene.name, "points": USUAL_POINTS, "drawn_by": "raytracer"}
        if scene.stem in pictures:
            keys["image"] = pictures[scene.stem].name
        name = scene.name if scene.stem in (*sections, "running", "tolerances") else scene.stem
        sections[name] = Section(name, keys)
    if not sections:
        raise CannotGrade(f"{folder} holds no rubric.ini and no scenes")
    try:
        return from_sections(raytracer, sections, folder, seeds)
    except ValueError as error:
        raise CannotGrade(f"{folder}: {error}") from error


def read_rubric(raytracer: Raytracer, path: Path, seeds: Seeds = Seeds()) -> Rubric:
    if path.is_dir() and not is_saved(path / "rubric.ini"):
        return from_scenes(raytracer, path.resolve(), seeds)
    path = path / "rubric.ini" if path.is_dir() else path
    with sections_of(path, comment_prefixes=("#",)) as sections:
        return from_sections(raytracer, sections, path.resolve().parent, seeds)


def shipped_rubrics(folder: Path) -> dict[str, Path]:
    """By the course's name."""
    return {"cs184": folder / "rubric.ini", **{path.parent.name: path for path in sorted(folder.glob("*/rubric.ini"))}}
