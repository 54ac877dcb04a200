"""The outlines that students' code is held against: this project's own, and the starter code."""
import re
from pathlib import Path

from ..building.projects import LANGUAGES, Project
from ..files import files_in, start_of, temporary_folder
from ..intake.unpack import Unpacker
from ..rubric import Running
from .outline import cpp_files_in, outline_of_files, outline_of_project

PACKAGE = Path(__file__).resolve().parents[1]
INSTALLED_OUTLINE = PACKAGE / "matching/project.outline"
MOST_BYTES = 1 << 20  # Of a student's sources. More than this is data or a library.
LICENCE, LICENCE_BYTES = re.compile(rb"(?i)\blicen[cs]e|public domain|permission is hereby"), 2000


def outline_of_work(project: Project) -> list[str]:
    """Without the libraries that came with it. Call it before the student's code has run, and can have made links."""
    paths, size = [], 0
    # Unless the program itself has a licence, a file that starts with one is somebody's library.
    unlicensed = [source for source in project.own_sources if not LICENCE.search(start_of(source.path, LICENCE_BYTES))]
    sources = unlicensed if any(source.has_main for source in unlicensed) else project.own_sources
    for source in sorted(sources, key=lambda source: source.path.stat().st_size):
        if source.language == project.language and (size := size + source.path.stat().st_size) <= MOST_BYTES:
            paths.append(source.path)
    return outline_of_files(sorted(paths))


def our_outline() -> list[str]:
    """An installation has no sources, so `make install` leaves it their outline."""
    if INSTALLED_OUTLINE.exists():
        return INSTALLED_OUTLINE.read_text().splitlines()
    return outline_of_project(PACKAGE.parents[1])


def kit_outline() -> list[str]:
    return outline_of_files(cpp_files_in(PACKAGE / "kit"))


def starter_outline(starter: Path, running: Running, scratch: Path) -> list[str]:
    """`starter` is a folder, an archive or one source file."""
    with temporary_folder(scratch) as folder:
        Unpacker(running.unpacked_megabytes, running.stale_files).add(starter, starter.name, folder)
        return outline_of_files(path for path, _ in files_in(folder) if path.suffix.lower() in LANGUAGES)
