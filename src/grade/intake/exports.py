"""The names that Canvas, Moodle, Blackboard and Gradescope give to what students hand in."""
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os.path import commonprefix
from pathlib import Path
from typing import Any

from .. import CannotGrade
from ..files import start_of
from .contents import GRADESCOPE_METADATA, READ_BYTES, names_a_part
from .submission import BLACKBOARD, CANVAS, GRADESCOPE, MOODLE, Person, Receipt

# Canvas's lib/content_zipper.rb: NAME_[LATE_]USER_FILE_ORIGINAL, where NAME has only lower-case letters, digits and _.
# Anonymous grading has [LATE_]anon_ID in place of both. A link or a text has no file's id.
CANVAS_NAME = re.compile(r"(?:(?P<late_anon>LATE_)?(?P<anon>anon_[0-9A-Za-z]{5})|"
                         r"(?P<name>[^\WA-Z]+?)_(?P<late>LATE_|late_)?(?P<user>[1-9]\d*))_"
                         r"(?:(?P<file>[1-9]\d{2,})_(?P<original>.+)|(?P<page>(?:link|text)\.html))", re.DOTALL)
# Canvas's app/models/attachment.rb: a name that was used before gains -1 to -7, and after that a UUID.
CANVAS_REPEAT = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.[A-Za-z]\w*)*(\.\w*)?$)")
# Moodle's mod/assign/classes/downloader.php: a folder for each way to hand in, or else a prefix for each file.
MOODLE_NAME = re.compile(r"(?P<name>.+?)(?:_(?P<user>\d+))?_assignsubmission_(?P<way>[a-z]+)_?(?P<original>.*)",
                         re.DOTALL)
# ASSIGNMENT_USER_attempt_TIME_ORIGINAL, beside a receipt that ends in TIME.txt.
BLACKBOARD_NAME = re.compile(r"(?P<key>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<original>.+)|\.txt)",
                             re.DOTALL)


@dataclass(frozen=True)
class Claim:
    """Says whose a file or a folder is."""
    path: Path
    name: str
    key: str  # A longer name, which no other student has.
    original: str  # The name that the student gave it.
    receipt: Receipt = Receipt()
    is_guess: bool = False  # A name that someone typed can have this form too.
    attempt: str = ""  # Of one student's attempts, the later has the greater.


def canvas_claims(entries: Sequence[Path]) -> Iterator[Claim]:
    """No two files of an export have one id, and no two people. Names that break that are not Canvas's."""
    matches = {path: match for path in entries if path.is_file() and (match := CANVAS_NAME.fullmatch(path.name))}
    file_uses = Counter(match["file"] for match in matches.values() if match["file"])
    name_counts = Counter(user for user, _ in {(match["user"], match["name"]) for match in matches.values()})
    students = defaultdict(list)
    for path, match in matches.items():
        if file_uses[match["file"]] < 2 and name_counts[match["user"]] < 2:
            key = match["anon"] or f"{match['name']}_{match['user']}"
            name = match["anon"] or match["name"]
            # In hw_4_1001_ann.zip, the 4 is no one's id, and must not send a score to Canvas's user 4.
            people = () if match["anon"] or names_a_part(name, "") else (Person(name, match["user"]),)
            receipt = Receipt(CANVAS, people, is_late=bool(match["late"] or match["late_anon"]))
            students[key].append(Claim(path, name, key, match["original"] or match["page"], receipt,
                                       is_guess=not match["anon"]))
    for claims in students.values():
        yield from with_first_names(claims)


def with_first_names(claims: list[Claim]) -> Iterator[Claim]:
    """Takes off what Canvas added, unless another of the student's files refers to the name as it is."""
    texts = b"".join(start_of(claim.path, READ_BYTES) for claim in claims) if len(claims) > 1 else b""
    for claim in claims:
        is_named = claim.original.encode(errors="replace") in texts
        yield claim if is_named else replace(claim, original=CANVAS_REPEAT.sub("", claim.original, count=1))


def moodle_claims(entries: Sequence[Path]) -> Iterator[Claim]:
    for path in entries:
        if match := MOODLE_NAME.fullmatch(path.name):
            key = "_".join(filter(None, (match["name"], match["user"])))
            yield Claim(path, match["name"], key, match["original"] or match["way"],
                        Receipt(MOODLE, (Person(match["name"], match["user"] or ""),)))


def blackboard_claims(entries: Sequence[Path]) -> Iterator[Claim]:
    """The assignment's name is what all the files start with. Both it and a user's name may hold _."""
    matches = {path: match for path in entries if (match := BLACKBOARD_NAME.fullmatch(path.name))}
    assignment = commonprefix([match["key"] for match in matches.values()]).rfind("_") + 1
    for path, match in matches.items():
        user, time = match["key"][assignment:], "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
        yield Claim(path, user, match["key"], match["original"] or "receipt.txt",
                    Receipt(BLACKBOARD, (Person(user, user),), time=time), attempt=time)


def gradescope_receipt(submission: Mapping[str, Any]) -> Receipt:
    people = (Person(*(str(text) for text in (person[":name"], person.get(":sid", ""), person.get(":email", ""))))
              for person in submission[":submitters"])
    return Receipt(GRADESCOPE, tuple(people), time=str(submission.get(":created_at", "")))


def gradescope_claims(entries: Sequence[Path]) -> Iterator[Claim]:
    """A group's names are joined."""
    for metadata in (path for path in entries if path.name == GRADESCOPE_METADATA):
        try:
            import yaml  # type: ignore[import]
        except ImportError as error:
            raise CannotGrade("a Gradescope export needs the package PyYAML. On Debian or Ubuntu: "
                              "sudo apt-get install python3-yaml") from error
        try:
            # The base loader keeps every value as text, and so also takes the tags of Ruby's classes.
            submissions = yaml.load(metadata.read_bytes(), yaml.BaseLoader)
            receipts = {folder: gradescope_receipt(submission) for folder, submission in submissions.items()}
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError) as error:
            raise CannotGrade(f"{metadata} is not Gradescope's list of submitters: {error}") from error
        for path in (path for path in entries if path.name in receipts):
            if name := " & ".join(person.name for person in receipts[path.name].people):
                yield Claim(path, name, f"{name} ({path.name})", path.name, receipts[path.name])


def claims_among(entries: Sequence[Path]) -> list[list[Claim]]:
    """For each student of an export, their files. The systems with the most telling names go first."""
    students: dict[tuple[object, str], list[Claim]] = defaultdict(list)
    for system in (gradescope_claims, moodle_claims, blackboard_claims, canvas_claims):
        claimed = {claim.path for claims in students.values() for claim in claims}
        for claim in system([path for path in entries if path not in claimed]):
            students[system, claim.key].append(claim)
    return list(students.values())
