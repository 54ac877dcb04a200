"""Asks `raytracer judge` whether a picture earns the row of an instructor's own scene."""
import hashlib
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from .. import CannotGrade
from ..raytracer import Raytracer, answer_of
from ..rows import SceneRow
from .diagnosis import Diagnosis, diagnose
from .pictures import CHECKED_SIZE, read_image

# The measures `file` and `orientation` differ from `outline` only in what the grader does with the verdict.
COMPARED = {"colors": "colors", "diagnosis": "colors", "outline": "outline", "file": "outline",
            "orientation": "outline", "edges": "edges"}


@dataclass(frozen=True)
class Correction:
    """A mistake that spoils every picture alike, and that can be undone."""
    id: str
    summary: str
    undo: str  # The value for `--undo`, with what was measured.


@dataclass(frozen=True)
class Verdict:
    credit: float  # From 0 to 1.
    reason: str
    is_blank: bool
    corrections: list[Correction]  # Those that were applied.
    judged: Image.Image  # The picture at the expected size, with the corrections.
    to_diagnose: Image.Image  # The same, without any correction that would blur it.
    expected: Image.Image
    heat_map: "Image.Image | None"

    @property
    def passed(self) -> bool:
        return self.credit == 1


class Judge:
    """Each row's drawings are made once in a run, and kept in a folder that all its jobs share."""

    def __init__(self, raytracer: Raytracer, folder: Path) -> None:
        self.raytracer, self.folder = raytracer, folder
        self.agrees_with_image: dict[SceneRow, bool] = {}

    def options_for(self, row: SceneRow) -> list[str]:
        (cache := self.folder / hashlib.sha256(ascii(row).encode()).hexdigest()).mkdir(exist_ok=True)
        tolerances = ("levels", "picture_percent", "mistake_percent", "partial_percent", "least_grey_ratio",
                      "most_grey_ratio")
        options = {"cache": cache, "measure": COMPARED[row.measure], "drawn-by": row.drawn_by,
                   **{key.replace("_", "-"): getattr(row.tolerances, key) for key in tolerances}}
        if row.mistakes:
            options["mistakes"] = ",".join(row.mistakes)
        if row.image:
            options["image"] = as_bmp(row.image, cache / "image.bmp")
        return [f"--{key}={value}" for key, value in options.items()]

    def check(self, row: SceneRow) -> Image.Image:
        """Finds the row's own faults before anyone is graded, and gives its expected picture."""
        with tempfile.TemporaryDirectory(dir=self.folder) as out:
            try:
                if row.measure == "diagnosis" and row.scene.errors:
                    raise CannotGrade(row.scene.errors)
                self.raytracer.run("judge", *self.options_for(row), f"--out={out}",
                                   "--size={}x{}".format(*row.scene.size or CHECKED_SIZE), "--", row.scene.path.name,
                                   folder=row.scene.path.parent, exit_codes=(0,))
            except CannotGrade as error:
                raise CannotGrade(f"[{row.name}] {row.scene.path}: {error}") from error
            return read_image(Path(out, "expected.bmp"))

    def judge(self, row: SceneRow, picture: Image.Image, corrections: Sequence[Correction] = (),
              find_corrections: bool = False) -> Verdict:
        options = self.options_for(row) + ["--find-corrections"] * find_corrections
        if corrections:
            options.append("--undo=" + ",".join(correction.undo for correction in corrections))
        with tempfile.TemporaryDirectory(dir=self.folder) as out:
            picture.save(theirs := Path(out, "theirs.bmp"))
            answer = answer_of(self.raytracer.run("judge", *options, f"--out={out}", "--", row.scene.path.name, theirs,
                                                  folder=row.scene.path.parent))
            return Verdict(answer["credit"], answer["reason"], answer["is_blank"],
                           [Correction(each["id"], each["summary"], each["undo"]) for each in answer["corrections"]],
                           *(read_image(Path(out, f"{name}.bmp"))
                             for name in ("judged", "to-diagnose", "expected", "heat-map")))

    def diagnose(self, row: SceneRow, verdict: Verdict) -> "Diagnosis | None":
        """Where the instructor's picture is not ours, what we would call a mistake may be what the course asks for."""
        if row.image and row.measure != "diagnosis":
            if row not in self.agrees_with_image:
                self.agrees_with_image[row] = (not row.scene.errors and
                                               diagnose(self.raytracer, row.scene.path, verdict.expected).is_correct)
            if not self.agrees_with_image[row]:
                return None
        return diagnose(self.raytracer, row.scene.path, verdict.to_diagnose)


def as_bmp(image: Path, copy: Path) -> Path:
    """An instructor's picture may be in any format that Pillow reads. Other jobs see the copy only when it is whole."""
    if not copy.exists():
        try:
            picture = read_image(image)
        except (OSError, ValueError) as error:
            raise CannotGrade(f"{image} is not a picture that can be read") from error
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
            picture.save(whole := Path(folder, copy.name))
            whole.replace(copy)
    return copy
