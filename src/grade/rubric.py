"""Reads a rubric: an INI file, or a folder of scenes. docs/rubrics.md explains the keys."""
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import CannotGrade
from .raytracer import Raytracer, RaytracerFailed, answer_of
from .scene import SCENE_SUFFIXES, Scene, read_scene
from .settings import Section, sections_of

MEASURES = ("colors", "outline", "file", "orientation", "edges", "diagnosis")
# The hand-in rules, each of which a row can require.
RULES = ("build", "program-name", "arguments", "picture-name", "picture-format")
IMAGE_SUFFIXES = (".png", ".bmp", ".ppm")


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
class Tolerances:
    levels: int = 2
    picture_percent: float = 99
    mistake_percent: float = 75
    least_grey_ratio: float = 0.75
    most_grey_ratio: float = 2.5
    partial_percent: float = 100  # Credit rises from this share of matching pixels to `picture_percent`.
    charge_once: bool = True


@dataclass(frozen=True)
class Row:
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


@dataclass(frozen=True)
class Rubric:
    folder: Path
    running: Running
    rows: list[Row]

    @property
    def keywords(self) -> frozenset[str]:
        return frozenset(keyword for row in self.rows for keyword in row.scene.keywords)

    @property
    def files(self) -> list[Path]:
        """The scenes, their assets and the instructor's pictures."""
        return [file for row in self.rows for file in
                (row.scene.path, row.image, *(row.scene.path.parent / asset for asset in row.scene.assets)) if file]


def read_running(section: Section, rows: list[Row]) -> Running:
    unpacked = section.number("unpacked_megabytes", 1024)
    return Running(section.number("build_seconds", 600), section.number("scene_seconds", 60),
                   section.number("memory_megabytes", 4096), section.number("processes", 256),
                   unpacked, section.number("disk_megabytes", unpacked + 1024),
                   shlex.split(section.text("retry_flags", "")),
                   section.text("stale_files", "*.o *.gch *.exe *.bmp *.png *.ppm CMakeCache.txt").split(),
                   section.text("program", "raytracer"),
                   section.text("arguments", "{scene}" if rows[0].scene.kind == ".test" else "{scene} {image}"))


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


def read_row(raytracer: Raytracer, section: Section, folder: Path, tolerances: Tolerances) -> Row:
    name = section.name
    named = [folder / "scenes" / (name + suffix) for suffix in SCENE_SUFFIXES]
    path = folder / section.path("scene", str(next((file for file in named if file.is_file()), named[0])))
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
    return Row(name, scene, section.text("title", name), section.number("points"), measure, tuple(mistakes),
               (*mistakes, *pays_for),
               section.choices("requires", RULES, "arguments picture-name picture-format" * (measure == "file")),
               image, section.choice("drawn_by", ("reference", "raytracer"),
                                     "reference" if scene.kind == ".scd" else "raytracer"),
               read_tolerances(section, tolerances), frozenset({**mistakes, **pays_for}.values()))


def from_sections(raytracer: Raytracer, sections: dict[str, Section], folder: Path) -> Rubric:
    running, tolerances = (sections.pop(name, Section(name, {})) for name in ("running", "tolerances"))
    usual = read_tolerances(tolerances, Tolerances())
    rows = [read_row(raytracer, section, folder, usual) for section in sections.values()]
    if not rows:
        raise ValueError("there are no rows")
    return Rubric(folder, read_running(running, rows), rows)


def from_scenes(raytracer: Raytracer, folder: Path) -> Rubric:
    """Ten points a scene. A picture of the same name beside it is the expected one."""
    sections: dict[str, Section] = {}
    files = sorted(path for path in folder.iterdir() if path.name[0] != ".")
    pictures = {path.stem: path for path in files if path.suffix.lower() in IMAGE_SUFFIXES}
    for scene in (path for path in files if path.suffix.lower() in SCENE_SUFFIXES):
        keys = {"scene": scene.name, "points": "10", "drawn_by": "raytracer"}
        if scene.stem in pictures:
            keys["image"] = pictures[scene.stem].name
        name = scene.name if scene.stem in (*sections, "running", "tolerances") else scene.stem
        sections[name] = Section(name, keys)
    if not sections:
        raise CannotGrade(f"{folder} holds no rubric.ini and no scenes")
    try:
        return from_sections(raytracer, sections, folder)
    except ValueError as error:
        raise CannotGrade(f"{folder}: {error}") from error


def read_rubric(raytracer: Raytracer, path: Path) -> Rubric:
    if path.is_dir() and not (path / "rubric.ini").exists():
        return from_scenes(raytracer, path.resolve())
    path = path / "rubric.ini" if path.is_dir() else path
    with sections_of(path, comment_prefixes=("#",)) as sections:
        return from_sections(raytracer, sections, path.resolve().parent)


def shipped_rubrics(folder: Path) -> dict[str, Path]:
    """By the course's name."""
    return {"cs184": folder / "rubric.ini", **{path.parent.name: path for path in sorted(folder.glob("*/rubric.ini"))}}
