"""Lays out the starter code, whose files are in starter/.

starter/project/ becomes the top of the student's folder, starter/support/ keeps its name, and the course's own folder
becomes src/.
"""
from pathlib import Path

from . import SOURCES, filled

WINDOWS_SUFFIXES = (".bat", ".sln", ".vcxproj")  # Their lines end in CR LF.


def write_starter(student: Path, course: str, first_scene: str) -> None:
    starter = SOURCES / "starter"
    values = {"COURSE": course, "FIRST_SCENE": first_scene, "SCENE": Path(first_scene).suffix}
    for source, target in (("project", "."), ("support", "support"), (course, "src")):
        for file in filter(Path.is_file, (starter / source).rglob("*")):
            copy = student / target / file.relative_to(starter / source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            with copy.open("w", encoding="utf-8", newline="\r\n" if file.suffix in WINDOWS_SUFFIXES else "\n") as out:
                out.write(filled(file.read_text(encoding="utf-8"), values))
