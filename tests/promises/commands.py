"""Command lines of the release give the same exit codes, JSON and files."""
import json
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .corrections import CORRECTED_SCENES, CORRECTIONS, NOT_CORRECTED, Correction
from .likeness import SAME_PICTURE, json_difference, picture_difference
from .versions import Finished, Result, Version

COMMANDS = ("", "check", "flatten", "explain", "diff", "diagnose", "reduce", "convert")
# It never ends, so it is only looked for in the help. `make test-preview` runs it.
NOT_RUN = {"--watch"}
WRONG_LINE = "the release itself gives exit code"

# Pictures that the lines take as input.
PICTURES = ("owl.scd right.bmp --size 64", "owl.scd unshadowed.bmp --size 64 --no-shadows",
            "owl.scd small.png --size 8", "geospheres.scd other.bmp --size 16x16")


def read_lines() -> list[str]:
    lines = Path(__file__).with_name("commands.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def make_inputs(released: Version, folder: Path) -> None:
    released_folders = ("scd/examples", "tests/fuzz/seeds", "tests/promises/corrected")
    for source in (*(released.tree / name for name in released_folders), CORRECTED_SCENES):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    (folder / "broken.scd").write_text("(Sphere ball (radius 1,5)")
    (folder / "doubtful.scd").write_text("(Sphere ball (material none)) (G all (I a ball (T 0 0 -4))) (Render all)")
    for line in PICTURES:
        released.run(folder, *line.split()).check_returncode()


def flags_in(text: str) -> set[str]:
    return set(re.findall(r"--[a-z][a-z-]*", text))


def files_written(inputs: Path, folder: Path) -> list[Path]:
    def is_new(name: Path) -> bool:
        return not (inputs / name).exists() or (inputs / name).read_bytes() != (folder / name).read_bytes()

    return sorted(filter(is_new, (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())))


def output_difference(line: str, old: Finished, new: Finished, free: tuple[str, ...]) -> str:
    if old.returncode != new.returncode:
        return f"the exit code was {old.returncode}, and is {new.returncode}: {new.stderr}"
    for name, before, after in (("output", old.stdout, new.stdout), ("error", old.stderr, new.stderr)):
        if bool(before) != bool(after):
            return f"standard {name} had {before[:200]!r}, and has {after[:200]!r}"
    if "--json" in line and old.stdout:
        return json_difference(json.loads(old.stdout), json.loads(new.stdout), free)
    if "--dot" in line and old.stdout != new.stdout:
        return "the graph has changed"
    if "--stats" in line:
        old_names, new_names = ({row.split(":")[0] for row in done.stderr.splitlines()} for done in (old, new))
        return ", ".join(f"'{name}' is gone" for name in sorted(old_names - new_names))
    return ""


def line_difference(released: Version, present: Version, inputs: Path, line: str,
                    allowed: Correction = Correction("", share_kept=SAME_PICTURE)) -> str:
    expected_code, *arguments = shlex.split(line)
    with tempfile.TemporaryDirectory() as scratch:
        old_folder, new_folder = (Path(shutil.copytree(inputs, Path(scratch, name))) for name in ("old", "new"))
        old, new = released.run(old_folder, *arguments), present.run(new_folder, *arguments)
        if old.returncode != int(expected_code):
            return f"{WRONG_LINE} {old.returncode}: {old.stderr}"
        if difference := output_difference(line, old, new, allowed.json_places):
            return difference
        old_files, new_files = files_written(inputs, old_folder), files_written(inputs, new_folder)
        if old_files != new_files:
            return f"it wrote {list(map(str, old_files))}, and writes {list(map(str, new_files))}"
        for name in old_files:
            if name.suffix == ".scd":  # Its spelling is free, so it is judged by its picture.
                for version, folder in ((released, old_folder), (present, new_folder)):
                    version.run(folder, name, name.with_suffix(".bmp"), "--size", "64").check_returncode()
                name = name.with_suffix(".bmp")
            if difference := picture_difference(released, old_folder / name, new_folder / name,
                                                allowed.share_kept or SAME_PICTURE):
                return f"{name}: {difference}"
    return ""


def check_line(released: Version, present: Version, inputs: Path, line: str) -> Result:
    difference, correction = line_difference(released, present, inputs, line), CORRECTIONS.get(line)
    if not correction or difference.startswith(WRONG_LINE):
        return line, difference
    if not difference:
        return line, NOT_CORRECTED
    is_bounded = correction.share_kept or correction.json_places
    return line, line_difference(released, present, inputs, line, correction) if is_bounded else ""


def check_commands(released: Version, present: Version) -> Iterator[Result]:
    lines = read_lines()
    with tempfile.TemporaryDirectory() as scratch:
        inputs = Path(scratch, "inputs")
        make_inputs(released, inputs)
        for command in COMMANDS:
            old, new = (flags_in(version.run(inputs, *command.split(), "--help").stdout)
                        for version in (released, present))
            yield f"flags of raytracer {command}", " ".join(sorted(old - new)) if old else "the release lists none"
            yield f"commands.txt has those of raytracer {command}", " ".join(old - flags_in(" ".join(lines)) - NOT_RUN)
        for line in lines:
            yield check_line(released, present, inputs, line)
