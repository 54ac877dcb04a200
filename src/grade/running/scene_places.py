"""Some programs open a scene of their own choosing, as `readfile("testscenes/scene4.test")` does."""
import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from ..files import files_in

MOST_PLACES = 40
# The group has the text of a string. Comments are matched too, so that the strings within them are passed over.
STRING = re.compile(r"""//[^\n]*|/\*.*?\*/|#[^\n]*|"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'""", re.DOTALL)
COMPLAINT = re.compile(r"(?im)^.*(?:not open|n't open|to open|not ?found|no such file|not exist).*")


def scenes_named_in(sources: Iterable[str]) -> list[str]:
    """The paths of scenes that these texts have in quotes."""
    strings = ("".join(groups).replace("\\\\", "\\") for source in sources for groups in STRING.findall(source))
    return sorted({text for text in strings if re.fullmatch(r"(?!.*(?i:usage))[^\0%{}*<>]*\w\.(test|scd)", text)})


def other_scene_in(log: str) -> str:
    """The path of a scene that a program failed to open, unless that is the one that it was given."""
    paths = (path for line in COMPLAINT.findall(log) for path in re.findall(r"""[^\s'"(\0]*\.(?:test|scd)\b""", line))
    return next((path for path in paths if not re.fullmatch(r"(\./)?scene\.\w+", path)), "")


def places_of(names: Iterable[str], folder: Path, root: Path) -> list[str]:
    """Where under `root` a program that runs in `folder` may look for scenes of these names, relative to `folder`.

    It may put a folder before a name, so the files that have that name count too.
    """
    names = list(names)
    endings = {os.path.basename(name) for name in names}
    found = [os.path.relpath(path, folder) for path, _ in (files_in(root) if names else ()) if path.name in endings]
    paths = {name: Path(os.path.normpath(folder / name)) for name in (*names, *found)}
    return [name for name, path in paths.items()
            if path.is_relative_to(root) and (path.parent, path.stem) != (folder, "scene")][:MOST_PLACES]


def removing(places: Iterable[str]) -> str:
    """Shell commands, to go before the program's. A program that then draws has read the scene that it was given."""
    return "".join(f"rm -f -- {shlex.quote(place)}; " for place in places)


def copying_to(places: Iterable[str]) -> str:
    """Likewise. They run in the sandbox, since the student's code may have made any of these paths a link."""
    return "".join(f"mkdir -p -- {shlex.quote(os.path.dirname(place) or '.')}; "
                   f"cp -f -- {{scene}} {shlex.quote(place)}; " for place in places)
