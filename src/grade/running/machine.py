"""What the grading machine must have. It is checked first, so that a missing package never fails a class."""
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from .. import CannotGrade, MissingPackage
from ..files import files_in
from .workspace import Workspace

GLUT_PROBE = """#include <GL/glut.h>
int main(int argc, char** argv) { glutInit(&argc, argv); glutCreateWindow("probe"); }
"""


def missing(what: str, packages: str) -> CannotGrade:
    return CannotGrade(f"{what}. On Debian or Ubuntu: sudo apt-get install {packages}")


def links_glut(folder: Path) -> bool:
    """True if a makefile does. On macOS, GLUT and a display are always there."""
    makefiles = (path for path, status in files_in(folder.resolve()) if status.st_mode & 0o044 and
                 (path.name.lower().endswith("makefile") or path.suffix == ".mk"))
    return sys.platform != "darwin" and any(re.search(rb"-l(free)?glut", path.read_bytes()) for path in makefiles)


def check_glut(workspace: Workspace) -> None:
    folder = workspace.writable
    (folder / "probe.cpp").write_text(GLUT_PROBE)
    if workspace.run("g++ probe.cpp -o probe -lglut -lGLU -lGL", folder, 120).status != 0:
        raise missing("a submission needs GLUT, which is not installed", "freeglut3-dev libglu1-mesa-dev")
    try:
        workspace.open_display()
    except MissingPackage as error:
        raise missing("a submission needs a display, and Xvfb is not installed", "xvfb") from error
    ending = workspace.run("./probe", folder, 120)
    if ending.status != 0:
        raise missing(f"a submission needs GLUT, which cannot open a window ({ending.log.strip()})",
                      "xvfb libgl1-mesa-dri")


def check_machine(workspace: Workspace, submitted: Iterable[Path]) -> None:
    for tool in ("make", "g++"):
        if not shutil.which(tool):
            raise missing(f"{tool} is not installed", tool)
        if workspace.run(f"command -v {tool}", workspace.writable, 120).status != 0:
            raise CannotGrade(f"{shutil.which(tool)} is outside the sandbox. Name its folder with SHARE= or --share")
    if any(map(links_glut, submitted)):
        check_glut(workspace)
