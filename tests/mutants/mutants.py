"""Measures `raytracer diagnose` on small edits of the textbook renderer. `make bench-diagnose` runs both steps."""

import argparse
from pathlib import Path

from reference_sites import SITES
from scenes import scd_scene
from sites import write_edited
from trials import Program, make_trials, read_trials, score

SOURCES = [*(path for path in Path("src/reference").glob("*.cpp") if path.stem != "main"),
           Path("tests/mutants/draw.cpp")]
KINDS_PER_SITE, REPEATS = 4, 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["edit", "draw", "score"])
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--program", type=Path, default="./raytracer", help="whose diagnose is scored")
    parser.add_argument("--held-out", action="store_true", help="score the third that is not for tuning")
    options = parser.parse_args()
    pictures = options.folder / "pictures"
    if options.step == "edit":
        write_edited(SOURCES, SITES, options.folder)
    elif options.step == "draw":
        draw = str(options.folder / "draw")
        program = Program("reference", SITES, scd_scene, lambda scene, path: [
            draw, str(path), "picture.png", *map(str, (scene.width, scene.height, scene.depth))])
        make_trials(options.program.resolve(), program, pictures, KINDS_PER_SITE, REPEATS)
    else:
        trials = [trial for trial in read_trials(pictures) if trial.is_held_out == options.held_out]
        score(options.program.resolve(), trials)


if __name__ == "__main__":
    main()
