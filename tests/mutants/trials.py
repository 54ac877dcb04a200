"""Drawing the pictures of edited programs, and scoring what diagnose says of them."""

import json
import os
import random
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from scenes import Scene
from sites import Site

SCENES_TRIED = 6  # For one that shows an edit.


@dataclass(frozen=True)
class Program:
    name: str
    sites: list[Site]
    make_scene: Callable[[int], Scene]
    command: Callable[[Scene, Path], list[str]]  # Draws the scene's file as picture.png in the working folder.


@dataclass(frozen=True)
class Trial:
    program: str
    edit: str
    stages: list[str]  # Empty for a right program.
    mistake: str
    scene: str
    picture: str
    is_held_out: bool


def draw(program: Program, scene: Scene, edit: str, picture: Path) -> bool:
    """False if the program crashed or hung."""
    path = picture.with_name(scene.name)
    path.write_text(scene.text)
    try:
        subprocess.run(program.command(scene, path), cwd=path.parent, env=os.environ | {"EDIT": edit}, check=True,
                       capture_output=True, timeout=30)
    except subprocess.SubprocessError:
        return False
    path.with_name("picture.png").replace(picture)
    return True


def is_visible(raytracer: Path, picture: Path, right: Path) -> bool:
    """Whether over 1 pixel in 200 is over 4 levels outside the range of the right ones around it."""
    done = subprocess.run([raytracer, "diff", picture, right, "--level", "4", "--shift", "1", "--share", "99.5",
                           "--json"], stdout=subprocess.PIPE)
    return not json.loads(done.stdout)["alike"]


def make_trials(raytracer: Path, program: Program, folder: Path, kinds_per_site: int, repeats: int) -> list[Trial]:
    """A third are held out, and have scenes of their own. Listed mistakes and right choices come `repeats` times."""
    folder.mkdir(parents=True, exist_ok=True)
    trials = []
    names = [site.name for site in program.sites]
    for number, site in enumerate(program.sites):
        if names.index(site.name) != number:
            continue
        dice = random.Random(f"{program.name} {site.name}")
        kinds = dice.sample(range(len(site.kinds)), min(kinds_per_site, len(site.kinds)))
        for turn, kind in enumerate(kinds * (repeats if site.mistake or not site.stages else 1)):
            is_held_out = dice.random() < 1 / 3
            edit = f"{site.name}-{site.kinds[kind] or turn}"
            picture = folder / f"{edit}.png"
            for seed in dice.sample(range(100, 124) if is_held_out else range(24), SCENES_TRIED):
                scene, right = program.make_scene(seed), folder / f"right{seed}.png"
                if not right.exists():
                    draw(program, scene, "", right)
                is_drawn = draw(program, scene, f"{number} {kind}", picture)
                if is_drawn and (not site.stages or is_visible(raytracer, picture, right)):
                    trials.append(Trial(program.name, edit, site.stages.split(), site.mistake,
                                        str(folder / scene.name), str(picture), is_held_out))
                    break
    (folder / "trials.json").write_text(json.dumps([asdict(trial) for trial in trials], indent=1))
    return trials


def read_trials(folder: Path) -> list[Trial]:
    return [Trial(**fields) for fields in json.loads((folder / "trials.json").read_text())]


def score(raytracer: Path, trials: list[Trial]) -> None:
    """Prints each miss, and then the totals."""
    tried: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    for trial in trials:
        done = subprocess.run([raytracer, "diagnose", trial.scene, trial.picture, "--json"], capture_output=True)
        answer = json.loads(done.stdout)
        ids = [name for finding in answer["findings"] for name in (finding["id"], *finding["alternatives"])]
        checks = {"A right program is called correct": answer["verdict"] == "correct"}
        if trial.stages:
            checks = {f"The first suspect is right, {'listed' if trial.mistake else 'other'} edits":
                      bool(set(answer["suspects"][:1]) & set(trial.stages))}
            checks["No faulty stage is cleared"] = not set(answer["cleared"]) & set(trial.stages)
            if answer["lead"]:
                checks["A lead, where one is given, is right"] = answer["lead"] in trial.stages
        if trial.mistake:
            checks["A listed mistake gets its id, as the only finding"] = (
                trial.mistake in ids and len(answer["findings"]) == 1)
        tried.update(checks.keys())
        passed.update(check for check, holds in checks.items() if holds)
        if not all(checks.values()):
            print(f"{trial.program} {trial.edit} ({' '.join(trial.stages)}), {Path(trial.scene).name}:",
                  answer["verdict"], *answer["suspects"], ids or "", flush=True)
    for check in sorted(tried):
        print(f"{check}: {passed[check]} of {tried[check]} ({passed[check] / tried[check]:.0%})")
