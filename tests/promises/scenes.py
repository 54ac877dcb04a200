"""Scenes that a release read, and those that its `convert` wrote, open whole and give the last release's pictures."""
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .corrections import CORRECTED_SCENES, CORRECTIONS, NOT_CORRECTED
from .likeness import SAME_PICTURE, picture_difference
from .versions import Result, Version, failure_of

RELEASED_SCENES = ("scd/examples", "tests/bench/scenes", "tests/fuzz/seeds", "tests/grade", "tests/promises/corrected")
# What the first release's `convert` made of its fuzzing seeds, whose files they name.
FIRST_CONVERSIONS = Path(__file__).resolve().parent / "converted-by-acd373e"
SCENES, MODELS = (".scd", ".test", ".json", ".xml"), (".obj", ".ply", ".stl", ".smf")
SCENE_IN_MANUAL = re.compile(r"^```scd\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WARNING = re.compile(r"warning: (.*)")
OPTIONS = ("--size", "96", "--samples", "4")


def scenes_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in (*SCENES, *MODELS))


def write_scenes_of_manual(tree: Path, folder: Path) -> None:
    for page in (tree / "docs").glob("*.md"):
        for number, text in enumerate(SCENE_IN_MANUAL.findall(page.read_text(encoding="utf-8"))):
            (folder / f"{page.stem}-{number}.scd").write_text(text, encoding="utf-8")


def check_scene(released: Version, present: Version, scene: Path, folder: Path, scratch: Path) -> Iterator[Result]:
    """`folder` is the working folder, where a scene's files are looked for last."""
    name = f"{scene.parent.name}/{scene.name}"
    correction = CORRECTIONS.get(name)
    new_warning = correction.new_warning if correction else ""
    old, new, converted = scratch / "old.bmp", scratch / "new.bmp", scratch / "converted.scd"
    before = released.run(folder, scene, old, *OPTIONS)
    if before.returncode:
        return  # Nothing is promised of a scene that the release refused.

    def difference(source: Path, share: float = SAME_PICTURE) -> str:
        after = present.run(folder, source, new, *OPTIONS)
        if after.returncode:
            return failure_of(after)
        if set(WARNING.findall(after.stderr)) - {new_warning} and "warning:" not in before.stderr:
            return f"--strict would now refuse it: {after.stderr}"
        return picture_difference(released, old, new, share)

    if scene.suffix.lower() in MODELS:  # A model alone has other lights now. Its converted scene keeps the old ones.
        checked = present.run(folder, "check", scene)
        yield name, failure_of(checked) or ("" if new_warning in checked.stderr else NOT_CORRECTED)
    elif not correction:
        yield name, difference(scene)
    else:
        yield name, difference(scene, correction.share_kept) if difference(scene) else NOT_CORRECTED
    if correction and correction.restored_by:
        restored = scratch / "restored.scd"
        restored.write_bytes(scene.read_bytes() + f"\n(Settings {correction.restored_by})".encode())
        yield f"{name}, with {correction.restored_by}", difference(restored)
    # A converted scene spells out what the release drew, so a corrected default does not excuse it.
    if released.run(folder, "convert", scene, converted).returncode == 0:
        yield f"{name}, as the release converted it", difference(converted)


def check_scenes(released: Version, present: Version, first_tree: Path, more: list[Path]) -> Iterator[Result]:
    folders = [tree / name for tree in (first_tree, released.tree) for name in RELEASED_SCENES]
    scenes = [(folder, scene) for folder in [*folders, CORRECTED_SCENES, *more] for scene in scenes_under(folder)]
    # A scene that the last release ships unchanged is checked only once.
    scenes = list({(scene.name, scene.read_bytes()): (folder, scene) for folder, scene in scenes}.values())
    for scene in scenes_under(FIRST_CONVERSIONS):
        seeds = first_tree / "tests/fuzz/seeds"
        yield f"the release opens {scene.name}", failure_of(released.run(seeds, "check", scene))
        scenes.append((seeds, scene))
    with tempfile.TemporaryDirectory() as shown:
        (manual := Path(shown, "manual")).mkdir()
        write_scenes_of_manual(released.tree, manual)
        yield "the release's manual shows scenes", "" if scenes_under(manual) else "none was found"
        for folder, scene in [*scenes, *((released.tree, scene) for scene in scenes_under(manual))]:
            with tempfile.TemporaryDirectory() as scratch:
                yield from check_scene(released, present, scene, folder, Path(scratch))
