"""Notices a program that tries to have another renderer draw for it."""
import contextlib
import re
import shlex
from collections.abc import Iterable, Iterator

from ..files import open_beneath
from .workspace import Workspace

RENDERERS = ("raytracer", "raytracer-grade", "povray", "pbrt", "mitsuba", "blender", "luxcoreconsole", "nori")
# Where one would be installed. A student's own program, which often has one of these names, is never there.
INSTALLED = re.compile(rf"""(?:^|["'\s])(/(?:usr|opt|autograder)/(?:[\w.-]+/)*(?:{"|".join(RENDERERS)}))(?=["'\s:])""")


def renderers_named_in(texts: Iterable[str]) -> set[str]:
    """`texts` are sources, or what a program printed when the sandbox refused it."""
    return {path for text in texts for path in INSTALLED.findall(text)}


@contextlib.contextmanager
def watching_for_renderers(workspace: Workspace) -> Iterator[set[str]]:
    """Meanwhile each renderer's command only takes a note and fails. Afterwards the set has those that were called."""
    folder, notes, called = workspace.aids / "renderers", workspace.writable / ".renderers", set[str]()
    folder.mkdir(exist_ok=True)
    for name in RENDERERS:
        (folder / name).write_text(f"#!/bin/sh\necho {name} >> {shlex.quote(str(notes))}\n"
                                   f"echo '{name}: not found' >&2\nexit 127\n")
        (folder / name).chmod(0o755)
    search_path = workspace.environment.get("PATH", "")
    workspace.environment["PATH"] = f"{folder}:{search_path}"
    try:
        yield called
    finally:
        workspace.environment["PATH"] = search_path
    with contextlib.suppress(OSError), open_beneath(workspace.writable, notes) as file:
        called.update(set(file.read(4096).decode(errors="replace").split()).intersection(RENDERERS))
