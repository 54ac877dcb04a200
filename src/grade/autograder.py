"""Writes the zip that Gradescope builds an autograder from: this grader, one rubric, and the project's program."""
import math
import platform
import re
import subprocess
import zipfile
from pathlib import Path

from . import CannotGrade
from .judging.judge import Judge
from .raytracer import Raytracer
from .rubric import Rubric

PACKAGE = Path(__file__).resolve().parent
LOADER = "ld-linux-x86-64.so.2"
LAUNCHER = f"""#!/bin/sh
lib=$(dirname "$0")/../lib
exec "$lib/{LOADER}" --library-path "$lib" "$lib/$(basename "$0")" "$@"
"""


def can_carry_program() -> bool:
    return (platform.system(), platform.machine()) == ("Linux", "x86_64")


def program_files(raytracer: Raytracer) -> dict[str, Path]:
    """The program and its libraries. The C library and its loader are among them, so it runs on any Linux."""
    listing = subprocess.run(["ldd", raytracer.path], capture_output=True, text=True).stdout
    libraries = {Path(path).name: Path(path) for path in re.findall(r"(/\S.*) \(0x", listing)}
    return {**libraries, "raytracer": raytracer.path}


def write_autograder(path: Path, rubric_path: Path, rubric: Rubric, raytracer: Raytracer, scratch: Path,
                     deadline: float) -> None:
    """`deadline` is in seconds, or infinite for the one that suits Gradescope's default."""
    if not can_carry_program():
        raise CannotGrade("the autograder carries this machine's programs, so it must be made on x86-64 Linux")
    for row in rubric.scene_rows:
        Judge(raytracer, scratch).check(row)
    files = {f"grade/{file.relative_to(PACKAGE)}": file for file in sorted(PACKAGE.rglob("*.py"))}
    rubric_file = rubric_path / "rubric.ini" if rubric_path.is_dir() else rubric_path
    for file in rubric.files:
        if ".." in file.parts or not file.is_relative_to(rubric.folder):
            raise CannotGrade(f"{file} is outside the rubric's folder, so the autograder would lack it")
        files[f"rubric/{file.relative_to(rubric.folder)}"] = file
    if rubric_file.exists():
        files["rubric/rubric.ini"] = rubric_file
    scripts = {script.name: script.read_text() for script in (PACKAGE / "gradescope").iterdir()}
    if deadline < math.inf:
        scripts["run_autograder"] = re.sub(r"--deadline \d+", f"--deadline {deadline:.0f}", scripts["run_autograder"])
    if rubric.ladder:
        scripts["run_autograder"] = scripts["run_autograder"].replace(
            "--deadline ", f"--seed {rubric.ladder.seed} --deadline ")
    files.update({f"lib/{name}": file for name, file in program_files(raytracer).items()})
    scripts["bin/raytracer"] = LAUNCHER

    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=2, strict_timestamps=False) as archive:
        for name, text in scripts.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, text)
        for name, file in files.items():
            archive.write(file, name)
