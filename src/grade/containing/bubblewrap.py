"""Bubblewrap gives a command namespaces of its own: only the view is mounted, and there is no network."""
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from .view import Places, View


def hidden_mounts(view: View) -> dict[Path, Path]:
    """Each hidden path, by where it would be seen. One inside another that is hidden needs no mount of its own."""
    mounts, hidden = {}, set(view.hidden)
    for shared in view.shared:
        real = shared.resolve()
        for path in (path for path in hidden if path.is_relative_to(real)):
            if not any(folder in hidden and folder.is_relative_to(real) for folder in path.parents):
                mounts[shared / path.relative_to(real)] = path
    return mounts


def wrap(command: Sequence[str], view: View, places: Places) -> list[str]:
    """The command's temporary folder becomes /tmp and /dev/shm."""
    mounts = {path: ["--ro-bind", path, path] for path in (*view.shared, places.aids, places.display) if path}
    mounts.update({path: ["--bind", path, path] for path in (places.writable, places.temporary)})
    read_only = [Path("/dev"), Path("/")]
    for seen_at, path in hidden_mounts(view).items():
        mounts[seen_at] = ["--tmpfs", seen_at] if path.is_dir() else ["--ro-bind", os.devnull, seen_at]
        read_only += [seen_at] * path.is_dir()
    words = [shutil.which("bwrap"), "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc",
             "--dev", "/dev", "--bind", places.temporary, "/tmp", "--bind", places.temporary, "/dev/shm",
             *(word for path in sorted(mounts) for word in mounts[path]),
             *(word for path in read_only for word in ("--remount-ro", path))]
    return [*map(str, words), *command]
