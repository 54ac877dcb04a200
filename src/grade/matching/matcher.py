"""Compares outlines with SIM, Dick Grune's similarity tester, once the code that everyone was given is taken out."""
import itertools
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import MissingPackage
from ..files import temporary_folder

Outline = Sequence[str]
PROGRAM = "sim_c++"
OURS = "ours"  # The file of this project's outline. The students' are numbered.
RUN_TOKENS = 40  # A shorter run of equal tokens is chance.
PASSAGE = 4  # Code that was given is recognised by this many statements in a row.
FEWEST_STATEMENTS = 50  # Less code than this proves nothing.
CLOSE_PERCENT = 60
LEAST_PARTNER_PERCENT = 10
# A passage that more students have than this many was given to them. If the instructor has said what was given, it
# must also be more than this share of the class.
MOST_SHARERS, MOST_SHARE = 4, 0.1
# In a class of this size, enough students use each version of the starter code to show it. In a smaller one, honest
# work on a framework that few used can match by 94%, so there work is close only if it also has little of its own.
TELLING_CLASS, MOST_OWN_STATEMENTS = 30, 100
NEXT_TO_NOTHING = 20  # Statements.


@dataclass
class Matches:
    reasons: dict[str, list[str]] = field(default_factory=dict)  # What to tell a person, by the student.
    undecided: list[str] = field(default_factory=list)  # These share much code, which may be a starter's.

    def add(self, name: str, reason: str) -> None:
        self.reasons.setdefault(name, []).append(reason)


def passages_of(outline: Outline) -> list[int]:
    """The hash of the passage that starts at each statement."""
    return list(map(hash, zip(*(outline[start:] for start in range(PASSAGE)))))


def without(outline: Outline, given: Collection[int]) -> Outline:
    is_kept = [True] * len(outline)
    for start, passage in enumerate(passages_of(outline)):
        if passage in given:
            is_kept[start:start + PASSAGE] = PASSAGE * [False]
    return list(itertools.compress(outline, is_kept))


def percentages(outlines: Mapping[str, Outline], ours: "Outline | None", scratch: Path) -> dict[str, dict[str, int]]:
    """For each outline, how much of it is in each of the others, or else in `ours`. A token counts for one of them."""
    names = {str(number): name for number, name in enumerate(outlines) if len(outlines[name]) >= FEWEST_STATEMENTS}
    if len(names) < (2 if ours is None else 1):
        return {}
    if not shutil.which(PROGRAM):
        raise MissingPackage("SIM", "similarity-tester")
    with temporary_folder(scratch) as folder:
        for file, outline in (*((file, outlines[name]) for file, name in names.items()), (OURS, ours or ())):
            (folder / file).write_text("\n".join(outline) + "\n")
        files = ["-a", *names] if ours is None else ["-S", *names, "/", OURS]
        report = subprocess.run([PROGRAM, "-p", "-T", f"-t{LEAST_PARTNER_PERCENT}", f"-r{RUN_TOKENS}", *files],
                                cwd=folder, capture_output=True, text=True, check=True).stdout
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for file, percent, other in re.findall(r"(?m)^(\d+) consists for (\d+) % of (\w+) material", report):
        found[names[file]][names.get(other, OURS)] = int(percent)
    return found


def matches_with_ours(outlines: Mapping[str, Outline], ours: Outline, scratch: Path) -> Iterator[tuple[str, str]]:
    """Work that has few of our passages cannot match, and would take SIM most of its time."""
    known = set(passages_of(ours))
    near = {name: outline for name, outline in outlines.items()
            if 100 * sum(map(known.__contains__, passages_of(outline))) >= LEAST_PARTNER_PERCENT * len(outline)}
    for name, shares in percentages(near, ours, scratch).items():
        if shares[OURS] >= CLOSE_PERCENT:
            yield name, f"{shares[OURS]}% of its code matches the source of the grader's own ray tracer"


def matches_in_class(outlines: Mapping[str, Outline], is_starter_named: bool, scratch: Path) -> Matches:
    """Both sides of a match are flagged, since nothing here tells who wrote the code."""
    sharers = Counter(passage for outline in outlines.values() for passage in set(passages_of(outline)))

    def shared_by_more_than(share: float) -> set[int]:
        return {passage for passage, count in sharers.items() if count > max(MOST_SHARERS, share * len(outlines))}

    given = shared_by_more_than(MOST_SHARE if is_starter_named else 0)
    own, matches = {name: without(outline, given) for name, outline in outlines.items()}, Matches()
    # A solution that many have copied looks like starter code, except that they have added nothing to it.
    surely_given = set() if is_starter_named else shared_by_more_than(0.5)
    for name, outline in outlines.items():
        if len(own[name]) < NEXT_TO_NOTHING and len(without(outline, surely_given)) >= 2 * FEWEST_STATEMENTS:
            matches.add(name, f"next to all of its code is also in the work of {MOST_SHARERS} or more classmates")

    close = {}
    for name, shares in percentages(own, None, scratch).items():
        if (percent := min(100, sum(shares.values()))) < CLOSE_PERCENT:
            continue
        unmatched = len(own[name]) * (1 - percent / 100)
        if is_starter_named or len(outlines) >= TELLING_CLASS or unmatched <= MOST_OWN_STATEMENTS:
            close[name] = shares
            matches.add(name, f"{percent}% of its code matches that of {' and '.join(shares)}")
        else:
            matches.undecided.append(name)
    for name, shares in close.items():
        for other in (other for other in shares if name not in close.get(other, ())):
            matches.add(other, f"its code matches {shares[other]}% of that of {name}")
    return matches


def find_matches(outlines: Mapping[str, Outline], ours: Outline, kit: Outline, starter: "Outline | None",
                 scratch: Path) -> Matches:
    """`kit` is this project's starter code, and `starter` the instructor's."""
    given = {*passages_of(kit), *passages_of(starter or ())}
    own = {name: without(outline, given) for name, outline in outlines.items()}
    matches = matches_in_class(own, starter is not None, scratch)
    for name, reason in matches_with_ours(own, ours, scratch):
        matches.add(name, reason)
    return matches
