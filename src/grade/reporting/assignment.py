"""assignment.ini: what an instructor says about the assignment as a whole, and what late work loses."""
import math
import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

from ..intake.submission import CANVAS, Receipt
from ..settings import DASHES, Section, is_saved, name_among, sections_of
from .record import Record

FILE_NAME = "assignment.ini"
TIME = re.compile(r"(19[7-9]\d|2\d{3})-(\d\d?)-(\d\d?)(?:[ T](\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?)?"
                  r" ?(?:(Z|UTC)|([+-]\d\d):?(\d\d))?")
UNKNOWN_DAYS = "its export does not say how late it is, so one day was charged"
UNKNOWN_EXCUSE = "its export does not say how late it is, so its extension was taken to cover that"


@dataclass(frozen=True)
class Assignment:
    title: str = "Ray tracer"  # Of its column in Canvas.
    starter: "Path | None" = None
    due: "datetime | None" = None
    # Percentages of the possible points.
    late_percent: float = 0
    late_percent_per_day: float = 0
    most_late_percent: float = 100
    # Days, by the student.
    extensions: dict[str, float] = field(default_factory=dict)
    days_late: dict[str, float] = field(default_factory=dict)

    @property
    def has_penalty(self) -> bool:
        return bool(self.late_percent or self.late_percent_per_day)

    def days_after_due(self, name: str, receipt: Receipt) -> "float | None":
        """Before any extension. None if nothing says."""
        if name in self.days_late:
            return self.days_late[name]
        if not self.due or not (time := time_in(receipt.time)):
            return None
        time = time if time.tzinfo else time.replace(tzinfo=self.due.tzinfo)
        return (time.timestamp() - self.due.timestamp()) / timedelta(days=1).total_seconds()

    def can_tell_lateness(self, name: str, receipt: Receipt) -> bool:
        return receipt.system == CANVAS or self.days_after_due(name, receipt) is not None

    def with_penalty(self, record: Record, receipt: Receipt) -> Record:
        """A day that has begun counts whole. Canvas says only that work is late, which any extension excuses."""
        days, extension = self.days_after_due(record.name, receipt), self.extensions.get(record.name, 0)
        charged = int(receipt.is_late and not extension) if days is None else math.ceil(days - extension)
        if not self.has_penalty:
            return record
        if charged <= 0:
            return replace(record, doubts=record.doubts + [UNKNOWN_EXCUSE] * (days is None and receipt.is_late))
        percent = min(self.most_late_percent, self.late_percent + charged * self.late_percent_per_day)
        lost = min(max(0, record.points), round(record.possible * percent / 100, 2))
        lateness = "late" if days is None else f"{charged} day{'s' * (charged > 1)} late"
        note = f"{lateness}, which costs {lost:g} of its {record.points:g} points"
        return replace(record, points=round(record.points - lost, 6), penalty=note,
                       summary="; ".join(filter(None, (note, record.summary.removeprefix("late").lstrip("; ")))),
                       doubts=record.doubts + [UNKNOWN_DAYS] * (days is None and self.late_percent_per_day > 0))


def time_in(text: str) -> "datetime | None":
    """To the minute, so that 23:59:30 meets 23:59. A date alone is its last minute, and no zone is this machine's."""
    if not (found := TIME.fullmatch(" ".join(re.sub(f"[{DASHES}]", "-", text).split()))):
        return None
    year, month, day, hour, minute, utc, zone_hours, zone_minutes = found.groups()
    try:
        zone = timezone.utc if utc else zone_hours and timezone(
            timedelta(hours=int(zone_hours), minutes=int(zone_hours[0] + zone_minutes)))
        return datetime(int(year), int(month), int(day), int(hour or 23), int(minute or 59), tzinfo=zone or None)
    except ValueError:
        return None


def read_whole(section: Section, folder: Path) -> Assignment:
    due, starter = section.text("due", ""), section.path("starter", "")
    assignment = Assignment(
        section.text("title", Assignment.title).strip('"\u201c\u201d'),
        folder / os.path.expanduser(starter) if starter else None, time_in(due),
        section.number("late_percent", 0, 100), section.number("late_percent_per_day", 0, 100),
        section.number("most_late_percent", 100, 100))
    if due and not assignment.due:
        raise ValueError(f"[assignment] due must be written like 2026-10-05 23:59 -07:00, not '{due}'")
    if assignment.starter and not assignment.starter.exists():
        raise ValueError(f"[assignment] starter is {assignment.starter}, which does not exist")
    return assignment


def read_assignment(folder: Path, students: Collection[str]) -> Assignment:
    """Each section but [assignment] is a student's."""
    if not is_saved(folder / FILE_NAME):
        return Assignment()
    with sections_of(folder / FILE_NAME) as sections:
        whole = sections.pop(name_among("assignment", sections), Section("assignment", {}))
        assignment = read_whole(whole, folder)
        for name, section in sections.items():
            for key, days in (("extension_days", assignment.extensions), ("days_late", assignment.days_late)):
                if key in section.unread:
                    days[name_among(name, students)] = section.number(key)
        return assignment
