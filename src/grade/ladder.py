"""A course's steps and their probes, as `raytracer coach --list` gives them."""
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .raytracer import Raytracer, answer_of
from .scene import Scene, scene_from_facts

MOST_SEED = 2**32 - 1
# A program that keeps a pointer to a string that has ended gets away with it only if the string is short, and what is
# short depends on the library: 15 letters with GCC, and 22 on a Mac. Nor is this a name that a program would choose.
PROBE_OUTPUT = "probe.png"


def new_seed() -> int:
    """Anyone can have the right pictures of seed 0, so a program could hold them."""
    return 1 + secrets.randbelow(MOST_SEED)


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    formula: str  # What a right program does.
    needs: tuple[str, ...]  # The steps that are run before it can be judged.
    probes: tuple[Scene, ...]  # A program draws only those that the coach asks for.
    detours: tuple[Scene, ...]  # It asks for these only if a part of the program does not work.


@dataclass(frozen=True)
class Ladder:
    course: str
    seed: int
    steps: dict[str, Step]  # By id, in the order in which a student writes them.

    def between(self, word: str) -> list[str]:
        """The ids that a rubric means by `id` or `first..last`."""
        ids, ends = list(self.steps), word.split("..", 1)
        for end in (end for end in ends if end not in ids):
            raise ValueError(f"{self.course} has no step '{end}'. It has {', '.join(ids)}")
        if not (chosen := ids[ids.index(ends[0]):ids.index(ends[-1]) + 1]):
            raise ValueError(f"'{ends[-1]}' comes before '{ends[0]}' in {self.course}")
        return chosen

    def probes_for(self, ids: Collection[str]) -> list[Scene]:
        """Those of these steps and of all that they need."""
        wanted = {*ids, *(need for id in ids for need in self.steps[id].needs)}
        return [probe for step in self.steps.values() if step.id in wanted for probe in step.probes]

    def own_probes(self, id: str) -> tuple[Scene, ...]:
        """A step that has none is judged from those of the last step that it needs."""
        step = self.steps[id]
        return step.probes or self.own_probes(step.needs[-1])


def probe_of(listed: dict[str, Any]) -> Scene:
    texts = {dialect: text.encode() for dialect, text in listed["in_dialect"].items()}
    probe, text = scene_from_facts(Path(listed["file"]), listed["facts"], texts), listed["text"]
    if probe.output:
        probe, text = replace(probe, output=PROBE_OUTPUT), text.replace(probe.output, PROBE_OUTPUT)
    return replace(probe, text=text.encode())


def read_ladder(raytracer: Raytracer, course: str, seed: int) -> Ladder:
    listing = answer_of(raytracer.run("coach", f"--course={course}", f"--seed={seed}", "--list", exit_codes=(0,)))
    return Ladder(listing["course"], seed, {
        step["id"]: Step(step["id"], step["title"], step["formula"], tuple(step["needs"]),
                         tuple(map(probe_of, step["scenes"])), tuple(map(probe_of, step["detours"])))
        for step in listing["steps"]})
