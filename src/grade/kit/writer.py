"""Writes a kit: the folder `student` to hand out, and the folder `staff` to keep."""
import shutil
from collections.abc import Mapping
from pathlib import Path

from . import COURSES, SOURCES
from .. import CannotGrade
from ..autograder import can_carry_program, program_files, write_autograder
from ..ladder import new_seed
from ..raytracer import Raytracer
from ..reporting.terminal import say
from ..rubric import Seeds, read_rubric
from .folder import replacing
from .handout import Milestone, handout_page, read_milestones
from .rubrics import points_of_steps, write_rubrics
from .starter import write_starter


def draw(raytracer: Raytracer, scene: str, picture: Path, options: list[str]) -> Path:
    raytracer.run(SOURCES / "scenes" / scene, picture, "--strict", *options, exit_codes=(0,))
    return picture


def write_scenes(folder: Path, raytracer: Raytracer, milestones: list[Milestone]) -> None:
    folder.mkdir()
    for scene in {milestone.scene for milestone in milestones}:
        shutil.copyfile(SOURCES / "scenes" / scene, folder / scene)
        draw(raytracer, scene, (folder / scene).with_suffix(".png"), [])


def write_coach(folder: Path, raytracer: Raytracer) -> None:
    folder.mkdir()
    for name, file in program_files(raytracer).items():
        shutil.copy(file, folder / name)


def write_kit(folder: Path, course: str, shipped: Mapping[str, Path], raytracer: Raytracer, scratch: Path,
              seed: "int | None", deadline: float) -> None:
    """`shipped` has each course's rubric. A seed is drawn if none is given."""
    if course not in COURSES:
        raise CannotGrade(f"there is no kit for {course}. The courses that have one are {' and '.join(COURSES)}")
    seed = new_seed() if seed is None else seed
    rubric = read_rubric(raytracer, shipped[course], Seeds(seed))
    assert rubric.ladder
    milestones = read_milestones(rubric.ladder)
    with replacing(folder) as kit:
        student, staff = kit / "student", kit / "staff"
        write_starter(student, course, milestones[0].scene)
        write_scenes(student / "scenes", raytracer, milestones)
        raytracer.run("coach", "--course", course, "--scenes", student / "tools/probes", exit_codes=(0,))
        pictures = [draw(raytracer, milestone.scene, scratch / "milestone.png", milestone.options).read_bytes()
                    for milestone in milestones]
        page = handout_page(course, milestones, pictures, points_of_steps(rubric), can_carry_program())
        (student / "handout.html").write_text(page, encoding="utf-8")

        whole = write_rubrics(staff, shipped[course], rubric, seed, milestones)
        if can_carry_program():
            write_coach(student / "tools/Linux-x86_64", raytracer)
            write_autograder(staff / "autograder.zip", whole, read_rubric(raytracer, whole), raytracer, scratch,
                             deadline)
        else:
            say("this kit has no coach for students and no autograder.zip, since those are made only on x86-64 Linux")
