"""The syntax that the rubric and the overrides share."""
import codecs
import configparser
import contextlib
import functools
import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from . import CannotGrade

# A word processor, and TextEdit, put these in place of the quotes and spaces that were typed.
AS_TYPED = str.maketrans("\u2018\u2019\u201c\u201d\u201e\u00a0", "''\"\"\" ")
MOST_NUMBER = 10**9  # Sums and products of such numbers stay finite, and fit the kernel's limits.
DASHES = "\u2013\u2014\u2212"
SPREADSHEET_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers")


def without_mark(contents: bytes) -> bytes:
    """Text that starts with the byte order mark of UTF-8 or UTF-16 becomes plain UTF-8."""
    if contents.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return contents.decode("utf-16", "replace").encode()
    return contents.removeprefix(codecs.BOM_UTF8)


def read_text(path: Path, errors: str = "strict") -> str:
    """Raises ValueError unless it is UTF-8, or UTF-16 with its mark."""
    contents = without_mark(path.read_bytes())
    if contents.startswith((b"{\\rtf", b"PK\3\4")):
        raise ValueError(f"{path.name} is a word processor's or a spreadsheet's own kind of file. Save it as plain "
                         "text, or as CSV UTF-8")
    if b"\0" in contents:
        raise ValueError(f"{path.name} is UTF-16 without its mark, or is not text. Save it as UTF-8")
    try:
        return re.sub(r"\r\n?", "\n", contents.decode("utf-8", errors))
    except UnicodeDecodeError as error:
        line = len(contents[:error.start + 1].splitlines())
        raise ValueError(f"line {line} is not UTF-8. Save the file as UTF-8") from error


def is_saved(path: Path) -> bool:
    """Whether a file that a person may write is there. One that was saved under nearly its name stops the run."""
    if path.exists() or not path.parent.is_dir():
        return path.exists()
    near = {path.name + ending for ending in ("", path.suffix, ".txt", ".rtf")}
    near |= {path.stem + ending for ending in SPREADSHEET_ENDINGS if path.suffix == ".csv"}
    for other in (other for other in path.parent.iterdir() if other.name.lower() in near):
        raise CannotGrade(f"{other} is not read. Save it as plain text, under the name {path.name}")
    return False


def plain_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).translate(AS_TYPED).casefold()


@functools.lru_cache(8)
def by_plain_name(names: tuple[str, ...]) -> dict[str, list[str]]:
    """A file may name everyone in a large class, so this is worked out once."""
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(plain_name(name), []).append(name)
    return alike


def name_among(typed: str, names: Collection[str]) -> str:
    """The one name that differs from `typed` only in letter case, kind of apostrophe or encoding of accents, if any."""
    alike = [] if typed in names else by_plain_name(tuple(names)).get(plain_name(typed), [])
    return alike[0] if len(alike) == 1 else typed


class Section:
    """Hands out each key once, so that those left over can be reported."""

    def __init__(self, name: str, values: Mapping[str, str]) -> None:
        self.name, self.unread = name, dict(values)

    def text(self, key: str, default: "str | None" = None) -> str:
        value = self.unread.pop(key, default)
        if value is None:
            raise ValueError(f"[{self.name}] needs '{key}'")
        if swallowed := re.search(r"\n(\w+) +=", value):
            raise ValueError(f"[{self.name}] the line of '{swallowed[1]}' is indented, which makes it part of '{key}'")
        return value

    def command(self, key: str, default: str) -> str:
        """Text for the shell, which knows only straight quotes and hyphens."""
        text = self.text(key, default).translate(AS_TYPED)
        if re.search(rf"(^|\s)[{DASHES}]", text):
            raise ValueError(f"[{self.name}] {key} has a long dash, which an editor has put in place of - or --")
        return text

    def path(self, key: str, default: "str | None" = None) -> str:
        """As Windows copies one too: in quotes, and with backslashes."""
        is_given, text = key in self.unread, self.text(key, default)
        return text.strip('"\u201c\u201d').replace("\\", "/") if is_given else text

    def number(self, key: str, default: "float | None" = None, most: float = MOST_NUMBER) -> float:
        text = self.text(key, None if default is None else str(default))
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 <= value <= most:
            bounds = "from 0 up" if most == MOST_NUMBER and not value > most else f"from 0 to {most:.10g}"
            raise ValueError(f"[{self.name}] {key} must be a number {bounds}, not '{text}'")
        return value

    def choices(self, key: str, allowed: Sequence[str], default: str) -> tuple[str, ...]:
        return tuple(self.checked(key, word, allowed) for word in self.text(key, default).split())

    def choice(self, key: str, allowed: Sequence[str], default: str) -> str:
        return self.checked(key, self.text(key, default), allowed)

    def checked(self, key: str, word: str, allowed: Sequence[str]) -> str:
        if word not in allowed:
            raise ValueError(f"[{self.name}] {key} must be one of {', '.join(allowed)}, not '{word}'")
        return word


@contextlib.contextmanager
def sections_of(path: Path, comment_prefixes: Sequence[str] = ()) -> Iterator[dict[str, Section]]:
    """An INI file's sections. A ValueError while they are read, or a key that nothing read, stops the run."""
    file = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=comment_prefixes)
    try:
        file.read_string(read_text(path), source=path.name)
        sections = {name: Section(name, file[name]) for name in file.sections()}
        yield dict(sections)
        for section in sections.values():
            for key in section.unread:
                raise ValueError(f"[{section.name}] has the unknown key '{key}'")
    except (OSError, ValueError, configparser.Error) as error:
        raise CannotGrade(f"{path}: {error}") from error
