"""Bubblewrap gives a command namespaces of its own: only the view is mounted, and there is no network."""
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from .view import Places, View


def wrap(command: Sequence[str], view: View, places: Places) -> list[str]:
    """The command's temporary folder becomes /tmp and /dev/shm."""
    mounts = {path: ["--ro-bind", path, path] for path in (*view.shared, places.aids, places.display) if path}
    mounts.update({path: ["--bind", path, path] for path in (places.writable, places.temporary)})
    read_only = [Path("/dev"), Path("/")]
    for seen_at, path in view.covered:
        mounts[seen_at] = ["--tmpfs", seen_at] if path.is_dir() else ["--ro-bind", os.devnull, seen_at]
        read_only += [seen_at] * path.is_dir()
    words = [shutil.which("bwrap"), "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc",
             "--dev", "/dev", "--bind", places.temporary, "/tmp", "--bind", places.temporary, "/dev/shm",
             *(word for path in sorted(mounts) for word in mounts[path]),
             *(word for path in read_only for word in ("--remount-ro", path))]
    return [*map(str, words), *command]
