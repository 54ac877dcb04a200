"""What a grader says about single students, in a file outside their work."""
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..scene import DIALECTS
from ..settings import Section, sections_of


@dataclass(frozen=True)
class Override:
    """Whatever is empty or 0 is worked out as for anyone else."""
    folder: str = ""  # Within the submission.
    build: str = ""  # A shell command.
    run: str = ""  # A shell command, with {scene}, {image}, {width} and {height}.
    scene_seconds: float = 0
    dialect: str = ""  # Of SCD.


def read_override(section: Section) -> Override:
    override = Override(section.path("folder", ""), section.command("build", ""), section.command("run", ""),
                        section.number("scene_seconds", 0),
                        section.choice("dialect", DIALECTS, "") if "dialect" in section.unread else "")
    folder = PurePosixPath(override.folder)
    if folder.is_absolute() or ".." in folder.parts:
        raise ValueError(f"[{section.name}] folder must lie within the submission, not at '{folder}'")
    return override


def read_overrides(path: Path) -> dict[str, Override]:
    with sections_of(path) as sections:
        return {name: read_override(section) for name, section in sections.items()}
