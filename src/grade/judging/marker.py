"""Turns one program's pictures of an instructor's own scenes into points, so that one mistake costs once."""
from collections.abc import Mapping, Sequence
from dataclasses import replace

from PIL import Image

from ..results import EXPECTED, YOURS, Explanation, RowResult
from ..rows import SceneRow
from .diagnosis import Diagnosis
from .judge import Correction, Judge
from .pictures import as_png

SIDE_BY_SIDE = "Yours, the expected one and the wrong pixels, as the diagnosis sees them"
SMALL_SHIFTS = ("pixel-corners", "rows-off-by-one")
MOST_SCENE_BYTES = 1 << 16  # That a report holds.


def explanation_of(row: SceneRow, diagnosis: Diagnosis) -> Explanation:
    """It tells the student to run the scene only if it can hold the whole of that scene."""
    pictures = {SIDE_BY_SIDE: as_png(diagnosis.side_by_side)} if diagnosis.side_by_side else {}
    explanation, scene = Explanation("", diagnosis.paragraphs, pictures), row.scene
    if diagnosis.explain and not scene.assets and len(text := scene.contents()) <= MOST_SCENE_BYTES:
        explanation.command = diagnosis.explain
        explanation.scene_name, explanation.scene = scene.path.name, text.decode("utf-8-sig", errors="replace")
    return explanation


class Marker:
    def __init__(self, rows: Sequence[SceneRow], judge: Judge) -> None:
        self.rows, self.judge = rows, judge
        self.corrections: list[Correction] = []
        self.payers: dict[str, SceneRow] = {}  # The row that each correction costs.
        self.has_seen_picture = False
        self.explained: list[tuple[SceneRow, RowResult, Diagnosis]] = []  # Lost rows with only known mistakes.

    def mark(self, row: SceneRow, picture: Image.Image, log: str, departures: Mapping[str, str]) -> RowResult:
        """`departures` are the hand-in rules that were broken, with how."""
        may_learn, self.has_seen_picture = not self.has_seen_picture or row.measure == "orientation", True
        verdict, diagnosis = self.judge.judge(row, picture), None
        if not verdict.passed:
            if may_learn and row.measure != "diagnosis":
                self.learn_corrections(row, picture)
            if excused := [each for each in self.corrections if self.payers[each.id] is not row]:
                verdict = self.judge.judge(row, picture, excused)
        if not verdict.passed or row.measure == "diagnosis":
            diagnosis = self.judge.diagnose(row, verdict)
        if diagnosis and row.measure == "diagnosis":
            verdict = replace(verdict, credit=float(diagnosis.is_correct), heat_map=None,
                              reason=f"a right program could {'' if diagnosis.is_correct else 'not '}have drawn this")

        pictures = {YOURS: verdict.judged, EXPECTED: verdict.expected, "Heat map": verdict.heat_map}
        result = RowResult(row, verdict.credit, verdict.reason, log,
                           {caption: as_png(image) for caption, image in pictures.items() if image})
        if diagnosis and not verdict.passed:
            result.explanations, result.suspects = [explanation_of(row, diagnosis)], diagnosis.suspects
            result.mistakes = ([ids[0] for ids in diagnosis.findings] or
                               [name for name, payer in self.payers.items() if payer is row] or
                               [f"unnamed, in the {stage} stage" for stage in [diagnosis.lead] if stage])
        if broken := [how for rule, how in departures.items() if rule in row.requires]:
            result.credit, result.reason = 0, "; ".join(broken)
        elif diagnosis and diagnosis.verdict == "explained" and not verdict.passed and not verdict.is_blank:
            # Rows allow a shift of one pixel, so that mistake is not why this one was lost.
            costly = [ids for ids in diagnosis.findings if ids[0] not in SMALL_SHIFTS]
            self.explained.append((row, result, replace(diagnosis, findings=costly)))
        return result

    def learn_corrections(self, row: SceneRow, picture: Image.Image) -> None:
        self.corrections = self.judge.judge(row, picture, self.corrections, find_corrections=True).corrections
        for correction in self.corrections:
            listing = (other for other in self.rows if correction.id in other.paid_ids)
            self.payers.setdefault(correction.id, next(listing, row))

    def notes(self) -> list[str]:
        faults = " and ".join(each.summary[0].lower() + each.summary[1:].rstrip(".") for each in self.corrections)
        return [f"{faults}, which is undone for the later rows"] * bool(faults)

    def charge_once(self, results: list[RowResult]) -> None:
        """Gives back each row whose only mistakes have cost another: one that pays for them, or else the first."""
        lost = {result.row.name for result in results if not result.passed}
        paid = {name: row for row in reversed(self.rows) if row.name in lost for name in row.paid_ids}
        paid.update(self.payers)
        proven = {ids[0]: row for row, _, diagnosis in self.explained for ids in diagnosis.findings
                  if ids[0] in row.paid_ids}

        def payer_of(ids: list[str], row: SceneRow) -> SceneRow:
            """Of mistakes that look the same, one that another row has shown is likelier than this row's own."""
            others = [name for name in ids if name not in row.paid_ids]
            known = paid if others == ids else proven
            return next((known[name] for name in others if name in known), row)

        for row, result, diagnosis in self.explained:
            payers = [payer_of(ids, row) for ids in diagnosis.findings]
            for ids, payer in zip(diagnosis.findings, payers):
                paid.update({name: payer for name in ids if name not in paid})
            if payers and row.tolerances.charge_once and all(payer is not row for payer in payers):
                result.credit = 1
                result.reason = "right but for " + " and ".join(
                    f"{ids[0]}, which costs the row {payer.name}" for ids, payer in zip(diagnosis.findings, payers))
