"""Which files a student's code may reach. Every kind of sandbox enforces the same view."""
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .copies import copies_under

SYSTEM = ("/usr", "/bin", "/sbin", "/lib*", "/opt", "/nix/store", "/etc/alternatives", "/etc/ld.so.*", "/etc/fonts",
          "/etc/glvnd", "/etc/matplotlibrc", "/etc/python3*", "/etc/java*", "/etc/openmpi", "/etc/passwd", "/etc/group")
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
# A course may offer libraries through these.
SEARCH_PATHS = ("CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH")


@dataclass(frozen=True)
class View:
    """Of a shared path and a hidden one that holds it, or the reverse, the inner one decides."""
    shared: tuple[Path, ...] = ()  # As they were named, which may be through links.
    secrets: tuple[Path, ...] = ()  # These must be out of reach.
    private: tuple[Path, ...] = ()  # These are hidden too, where the sandbox can hide files.
    covered: tuple[tuple[Path, Path], ...] = ()  # The hidden paths within shared ones, each after where it is seen.
    search_path: str = ""  # PATH without the other folders, where Landlock lets a command find what it cannot run.

    @property
    def hidden(self) -> tuple[Path, ...]:
        return self.secrets + self.private


@dataclass(frozen=True)
class Places:
    """What one command has besides the view."""
    writable: Path
    temporary: Path
    aids: Path  # What the grader adds to a build, which the command can only read.
    display: "Path | None"  # The socket of its X server.
    user: "int | None"  # The user that it runs as, if that is not the grader's.


def neighbours_of(submission: Path) -> Iterator[Path]:
    """Where classmates' work may lie: for class/ann/hw4, those are class/ann/* and class/*/hw4."""
    yield from map(Path, glob.glob(f"{glob.escape(str(submission.parent))}/*"))
    for folder in list(submission.parents)[1:-1]:
        rest = Path(*submission.relative_to(folder).parts[1:])
        yield from map(Path, glob.glob(f"{glob.escape(str(folder))}/*/{glob.escape(str(rest))}"))


def covered_paths(shared: Iterable[Path], hidden: set[Path]) -> dict[Path, Path]:
    """Each hidden path, by where it would be seen. One inside another that is hidden needs no cover of its own."""
    covered = {}
    for seen in shared:
        real = seen.resolve()
        for path in (path for path in hidden if path.is_relative_to(real)):
            if not any(folder in hidden and folder.is_relative_to(real) for folder in path.parents):
                covered[seen / path.relative_to(real)] = path
    return covered


def outermost(hidden: set[Path], shared: set[Path]) -> set[Path]:
    """Without those that a hidden folder hides anyway. So a command costs the same in a class of any size."""
    deciding, closed = hidden | shared, hidden - shared
    return {path for path in hidden if path in shared or
            next((folder for folder in path.parents if folder in deciding), None) not in closed}


def view_of(shares: Iterable[Path], secrets: Iterable[Path], neighbours: Iterable[Path],
            private: Iterable[Path]) -> View:
    """`neighbours` may be secrets, and `private` folders may hold some. Either may also be something that is shared."""
    offered = [Path(folder) for name in SEARCH_PATHS for folder in os.environ.get(name, "").split(":")]
    system = {Path(path) for pattern in SYSTEM for path in glob.glob(pattern)}
    system |= {path for path in (*offered, Path(sys.prefix), Path(sys.base_prefix)) if path.is_absolute()}
    shared = sorted(path for path in {*system, *shares} if os.path.exists(path))

    def real(paths: Iterable[Path]) -> set[Path]:
        return {path.resolve() for path in paths if os.path.exists(path)}

    reachable = real(shared)
    hidden = outermost(real((*secrets, *copies_under(real(system)))) | (real(neighbours) - reachable), reachable)
    own = real(private) - reachable
    search_path = (folder for folder in os.environ.get("PATH", os.defpath).split(":")
                   if not reachable.isdisjoint(Path(os.path.realpath(folder), "program").parents))
    return View(tuple(shared), tuple(sorted(hidden)), tuple(sorted(own)),
                tuple(covered_paths(shared, hidden | own).items()), ":".join(search_path))
