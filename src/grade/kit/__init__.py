"""Writes an assignment that an instructor can hand out as it stands. See docs/kit.md."""
import re
from collections.abc import Mapping
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
COURSES = ("cs184", "cse167")


def filled(template: str, values: Mapping[str, str]) -> str:
    """Replaces each @NAME@. A dollar sign would not do, since make, the shell and MSBuild all use that."""
    return re.sub(r"@([A-Z_]+)@", lambda mark: values[mark[1]], template)
