"""Asks `raytracer diagnose` what is wrong with a picture."""
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from ..raytracer import Raytracer, answer_of
from .pictures import read_image


@dataclass(frozen=True)
class Diagnosis:
    verdict: str  # "correct", "explained" or "unexplained".
    findings: list[list[str]] = field(default_factory=list)  # Each mistake's id, then those that look the same.
    paragraphs: list[str] = field(default_factory=list)
    suspects: list[str] = field(default_factory=list)  # Stages of the program, the likeliest first.
    side_by_side: "Image.Image | None" = None  # The student's picture, ours and the wrong pixels.
    explain: str = ""  # The command that shows how one wrong pixel should come out.
    lead: str = ""  # The stage at fault, if the picture singles one out.

    @property
    def is_correct(self) -> bool:
        return self.verdict == "correct"


def diagnose(raytracer: Raytracer, scene: Path, picture: Image.Image) -> Diagnosis:
    """It runs beside the scene, so that no path of the grader's machine gets into a student's report."""
    with tempfile.TemporaryDirectory() as folder:
        theirs, sheet = Path(folder, "theirs.bmp"), Path(folder, "sheet.bmp")
        picture.save(theirs)
        answer = answer_of(raytracer.run("diagnose", "--json", "--out", sheet, "--", scene.name, theirs,
                                         folder=scene.parent))
        if answer["verdict"] == "correct":
            return Diagnosis("correct")
        side_by_side = read_image(sheet)

    findings = [[finding["id"], *finding["alternatives"]] for finding in answer["findings"]]
    paragraphs = [f"{' or '.join(ids)}: {finding['summary']} {finding['advice']}"
                  for ids, finding in zip(findings, answer["findings"])]
    paragraphs += [answer["account"],
                   answer["lead"] and f"Suspects, the likeliest first: {', '.join(answer['suspects'])}."]
    return Diagnosis(answer["verdict"], findings, list(filter(None, paragraphs)), answer["suspects"], side_by_side,
                     answer["explain"] or "", answer["lead"] or "")
