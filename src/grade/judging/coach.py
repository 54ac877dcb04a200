"""Has `raytracer coach` judge a program's steps. It names each probe, and the grader has the program draw it."""
import tempfile
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..ladder import Ladder
from ..raytracer import Raytracer
from ..scene import Scene, Size

REQUEST = b"draw "


@dataclass(frozen=True)
class Finding:
    ids: list[str]  # The mistake's, and then those of others that give the same picture.
    advice: str


@dataclass(frozen=True)
class WrongPixel:
    place: Size
    right_place: Size  # The same point of the right picture, since the program's may be flipped.
    levels: list[int]
    expected: list[int]
    is_mean: bool  # The levels are those of a region around it, since the picture has noise.


@dataclass(frozen=True)
class StepVerdict:
    outcome: str  # "right", "unwritten", "wrong", "blocked" or "failed".
    stage: str
    blocked_by: str
    closeness: float  # From 0 to 1: how much of a wrong step is shown to work.
    account: str
    findings: list[Finding]
    probe: str  # The name of the one that shows why the step is not right, or "".
    pixel: "WrongPixel | None"


def verdict_of(step: dict[str, Any]) -> StepVerdict:
    evidence, pixel = step["evidence"] or {}, None
    if at := evidence.get("pixel"):
        pixel = WrongPixel((at["x"], at["y"]), (at["right_x"], at["right_y"]), at["levels"], at["expected"],
                           evidence["has_noise"])
    findings = [Finding([each["id"], *each["alternatives"]], each["advice"]) for each in step["findings"]]
    return StepVerdict(step["outcome"], step["stage"], step["blocked_by"] or "", step["closeness"],
                       step["account"], findings, evidence.get("scene", ""), pixel)


@dataclass(frozen=True)
class Coach:
    raytracer: Raytracer
    folder: Path  # All the jobs of a run share it, and no student's code can enter it.
    ladder: Ladder

    def judge(self, steps: Collection[str], pictures: Path, draw: Callable[[Scene], str]) -> dict[str, StepVerdict]:
        """`draw` leaves a picture of any format in `pictures`, as NAME.bmp, and returns "".

        If there is none, it returns the words that complete "The program ...".
        """
        probes = {probe.path.stem: probe for step in self.ladder.steps.values() for probe in step.probes + step.detours}
        with self.raytracer.start("coach", f"--course={self.ladder.course}", f"--seed={self.ladder.seed}",
                                  f"--step={','.join(steps)}", f"--pictures={pictures}", "--ask", "--json") as coach:
            while (line := coach.next_line()).startswith(REQUEST):
                coach.say(" ".join(draw(probes[line.removeprefix(REQUEST).strip().decode()]).split()))
            answer = coach.answer_in(line)
        return {step["id"]: verdict_of(step) for step in answer["steps"]}

    def right_picture(self, probe: Scene, size: Size) -> Path:
        """A PNG, which is drawn once in a run. Other jobs see it only when it is whole."""
        path = self.folder / "right-{}-{}x{}.png".format(probe.path.stem, *size)
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=self.folder) as folder:
                (scene := folder / probe.path).write_bytes(probe.contents())
                self.raytracer.run(scene, whole := Path(folder, path.name), "--size={}x{}".format(*size),
                                   exit_codes=(0,))
                whole.replace(path)
        return path
