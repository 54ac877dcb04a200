"""Turns one program's pictures into points, so that one mistake costs once."""
import io
from collections.abc import Mapping
from dataclasses import replace

from PIL import Image

from ..results import RowResult
from ..rubric import Row, Rubric
from .diagnosis import Diagnosis
from .judge import Correction, Judge

SHOWN_SIDE = 1024


def as_png(picture: Image.Image) -> bytes:
    shown = picture.copy()
    shown.thumbnail((3 * SHOWN_SIDE, SHOWN_SIDE))
    shown.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


class Marker:
    def __init__(self, rubric: Rubric, judge: Judge) -> None:
        self.rubric, self.judge = rubric, judge
        self.corrections: list[Correction] = []
        self.payers: dict[str, Row] = {}  # The row that each correction costs.
        self.has_seen_picture = False
        self.explained: list[tuple[RowResult, Diagnosis]] = []  # Lost rows whose mistakes are all known.

    def mark(self, row: Row, picture: Image.Image, log: str, departures: Mapping[str, str]) -> RowResult:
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

        pictures = {"Theirs": verdict.judged, "Expected": verdict.expected, "Heat map": verdict.heat_map}
        result = RowResult(row, verdict.credit, verdict.reason, log,
                           {caption: as_png(image) for caption, image in pictures.items() if image})
        if diagnosis and not verdict.passed:
            result.diagnosis, result.suspects = diagnosis.paragraphs, diagnosis.suspects
            result.side_by_side = as_png(diagnosis.side_by_side) if diagnosis.side_by_side else b""
            result.mistakes = ([ids[0] for ids in diagnosis.findings] or
                               [name for name, payer in self.payers.items() if payer is row] or
                               [f"unnamed, in the {stage} stage" for stage in diagnosis.suspects[:1]])
        if broken := [how for rule, how in departures.items() if rule in row.requires]:
            result.credit, result.reason = 0, "; ".join(broken)
        elif diagnosis and diagnosis.verdict == "explained" and not verdict.passed and not verdict.is_blank:
            self.explained.append((result, diagnosis))
        return result

    def learn_corrections(self, row: Row, picture: Image.Image) -> None:
        self.corrections = self.judge.judge(row, picture, self.corrections, find_corrections=True).corrections
        for correction in self.corrections:
            listing = (other for other in self.rubric.rows if correction.id in other.paid_ids)
            self.payers.setdefault(correction.id, next(listing, row))

    def notes(self) -> list[str]:
        faults = " and ".join(each.summary[0].lower() + each.summary[1:].rstrip(".") for each in self.corrections)
        return [f"{faults}, which is undone for the later rows"] * bool(faults)

    def charge_once(self, results: list[RowResult]) -> None:
        """Gives back each row whose only mistakes have cost another: one that pays for them, or else the first."""
        paid = {name: result.row for result in results[::-1] if not result.passed for name in result.row.paid_ids}
        paid.update(self.payers)
        proven = {ids[0]: result.row for result, diagnosis in self.explained for ids in diagnosis.findings
                  if ids[0] in result.row.paid_ids}

        def payer_of(ids: list[str], row: Row) -> Row:
            """Of mistakes that look the same, one that another row has shown is likelier than this row's own."""
            others = [name for name in ids if name not in row.paid_ids]
            known = paid if others == ids else proven
            return next((known[name] for name in others if name in known), row)

        for result, diagnosis in self.explained:
            row = result.row
            payers = [payer_of(ids, row) for ids in diagnosis.findings]
            for ids, payer in zip(diagnosis.findings, payers):
                paid.update({name: payer for name in ids if name not in paid})
            if payers and row.tolerances.charge_once and all(payer is not row for payer in payers):
                result.credit = 1
                result.reason = "right but for " + " and ".join(
                    f"{ids[0]}, which costs the row {payer.name}" for ids, payer in zip(diagnosis.findings, payers))
