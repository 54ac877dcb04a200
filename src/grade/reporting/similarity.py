"""similar.json: whose code matches whose. It is worked out from the outline that is kept with each student's record."""
import contextlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from .. import CannotGrade, MissingPackage, NeedsPerson
from ..matching.known_code import kit_outline, our_outline, starter_outline
from ..matching.matcher import FEWEST_STATEMENTS, find_matches
from ..rubric import Running
from .safe_files import write_whole
from .terminal import say

MATCHES_FILE = "similar.json"
OUTLINE_FILE = ".outline"


def write_outline(folder: Path, outline: Iterable[str]) -> None:
    write_whole(folder / OUTLINE_FILE, "\n".join(outline))


def read_outlines(folders: Mapping[str, Path]) -> dict[str, list[str]]:
    """By the student. Work that an earlier release graded has none."""
    outlines = {}
    for name, folder in folders.items():
        with contextlib.suppress(FileNotFoundError):
            outlines[name] = (folder / OUTLINE_FILE).read_text().splitlines()
    return {name: outline for name, outline in outlines.items() if len(outline) >= FEWEST_STATEMENTS}


def compare(outlines: Mapping[str, list[str]], starter: "Path | None", running: Running,
            scratch: Path) -> dict[str, list[str]]:
    if not outlines:
        return {}
    try:
        given = starter_outline(starter, running, scratch) if starter else None
        if not (ours := our_outline()):
            say("no one's code was compared with the grader's own, since it was installed without Python. Install it "
                "again")
        matches = find_matches(outlines, ours, kit_outline(), given, scratch)
        if undecided := sorted(set(matches.undecided) - matches.reasons.keys()):
            say(f"most of the code of {', '.join(undecided)} is also a classmate's, which may be what was handed out. "
                "To tell, set `starter` in assignment.ini, to an empty folder if there was none")
        return matches.reasons
    except MissingPackage as problem:
        say(f"no one's code was compared with anyone's, since that {problem}")
        return {}
    except NeedsPerson as problem:
        raise CannotGrade(f"the starter {problem}") from problem


def write_matches(results: Path, matches: Mapping[str, list[str]]) -> None:
    write_whole(results / MATCHES_FILE, json.dumps(matches, indent=1) + "\n")


def read_matches(results: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads((results / MATCHES_FILE).read_text()))
    except (FileNotFoundError, ValueError, TypeError):  # The end of the run writes it anew.
        return {}
