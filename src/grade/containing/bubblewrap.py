"""Bubblewrap gives a command namespaces of its own: only the view is mounted, and there is no network.

It reads the whole table of mounts again after each one, which is most of the time that it takes. So they are kept few.
"""
import contextlib
import os
import shutil
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..files import entries
from .view import DEVICES, Places, View

SETTINGS, TEMPORARY = Path("/etc"), Path("/tmp")
STREAMS = {"/dev/fd": "/proc/self/fd", "/dev/stdin": "fd/0", "/dev/stdout": "fd/1", "/dev/stderr": "fd/2"}


def copy_settings(paths: Sequence[Path], folder: Path) -> None:
    """Whatever the grader's user cannot read is left out, since the command could not read it either."""
    folder.mkdir()
    for path in paths:
        with contextlib.suppress(PermissionError, shutil.Error):
            if path.is_dir():
                shutil.copytree(path, folder / path.name, symlinks=True)
            else:
                shutil.copy(path, folder)


@dataclass(frozen=True)
class Bubblewrap:
    """What is the same for every command of a run."""
    program: str
    mounts: dict[Path, list[str]]  # The words that make each place.
    read_only: list[str]  # The words that come after all the mounts.

    def wrap(self, command: Sequence[str], places: Places) -> list[str]:
        """The command's temporary folder becomes /tmp and /dev/shm."""
        mounts = {path: ["--bind", str(places.temporary), str(path)] for path in (TEMPORARY, Path("/dev/shm"))}
        mounts.update({path: ["--ro-bind", str(path), str(path)] for path in (places.aids, places.display) if path})
        mounts.update({**self.mounts, places.writable: ["--bind", str(places.writable), str(places.writable)]})
        return [self.program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc",
                "--setenv", "TMPDIR", str(TEMPORARY),
                *(word for device in DEVICES for word in ("--dev-bind", device, device)),
                *(word for link, target in STREAMS.items() for word in ("--symlink", target, link)),
                *(word for path in sorted(mounts) for word in mounts[path]), *self.read_only, *command]

    def has_left_only_mount_points(self, places: Places) -> bool:
        """Whether the temporary folder can serve the next command. Making those again would take a third of a run."""
        mounts = (f"{path}/" for path in (*self.mounts, places.aids, places.display, places.writable))
        points = tuple(mount.replace(str(TEMPORARY), str(places.temporary), 1) for mount in mounts
                       if mount.startswith(f"{TEMPORARY}/"))

        def is_as_made(path: str, status: os.stat_result) -> bool:
            is_open_folder = stat.S_ISDIR(status.st_mode) and status.st_mode & stat.S_IRWXU == stat.S_IRWXU
            is_empty_file = stat.S_ISREG(status.st_mode) and status.st_size == 0 and f"{path}/" in points
            return is_empty_file or is_open_folder and any(point.startswith(f"{path}/") for point in points)

        top = str(places.temporary)
        return is_as_made(top, os.lstat(top)) and all(is_as_made(*entry) for entry in entries(top))


def bubblewrap_for(view: View, private: Path) -> "Bubblewrap | None":
    """None if it is not installed. The shared parts of /etc are copied into `private`, where one mount serves all."""
    if not (program := shutil.which("bwrap")):
        return None
    settings = [path for path in view.shared if path.parent == SETTINGS]
    mounts = {path: ["--ro-bind", str(path), str(path)] for path in view.shared}
    if all(path in settings or not path.is_relative_to(SETTINGS) for path in view.shared):
        copy_settings(settings, copy := private / "etc")
        mounts = {path: words for path, words in mounts.items() if path not in settings}
        mounts[SETTINGS] = ["--ro-bind", str(copy), str(SETTINGS)]
    # Such as /bin, which leads to /usr/bin.
    links = {path for path in mounts if path.parent == Path("/") and Path("/usr") in path.resolve().parents}
    mounts.update({path: ["--symlink", str(path.resolve()), str(path)] for path in links})
    read_only = ["/"]
    for seen_at, path in view.covered:
        if links.isdisjoint(seen_at.parents):
            mounts[seen_at] = ["--tmpfs", str(seen_at)] if path.is_dir() else ["--ro-bind", os.devnull, str(seen_at)]
            read_only += [str(seen_at)] * path.is_dir()
    return Bubblewrap(program, mounts, [word for path in read_only for word in ("--remount-ro", path)])
