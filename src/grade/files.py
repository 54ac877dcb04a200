"""Looking into folders that a student's code can write to. No link is ever followed."""
import contextlib
import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

Stamps = dict[str, tuple[int, int]]  # Each file's time and size, by its path.


def entries(root: str, enters: Callable[[str], bool] = lambda folder: True,
            on_error: Callable[[str, OSError], None] = lambda path, error: None
            ) -> Iterator[tuple[str, os.stat_result]]:
    """Everything under `root`, in a fixed order, with a folder before what it holds.

    It does not recurse as `os.walk` does, since folders may be nested more deeply than Python allows. The paths are
    text, since a workspace is walked for every run and making a `Path` takes longer than `lstat`.
    """
    unvisited = [root]
    while unvisited:
        folder, subfolders = unvisited.pop(), []
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            on_error(folder, error)
            continue
        prefix = os.path.join(folder, "")
        for name in names:
            try:
                status = os.lstat(path := prefix + name)
            except OSError as error:
                on_error(path, error)
                continue
            if stat.S_ISDIR(status.st_mode):
                if not enters(path):
                    continue
                subfolders.append(path)
            yield path, status
        unvisited += subfolders[::-1]


def walk(root: Path, enters: Callable[[Path], bool] = lambda folder: True,
         on_error: Callable[[str, OSError], None] = lambda path, error: None) -> Iterator[tuple[Path, os.stat_result]]:
    """The same as `entries`, with each as a `Path`."""
    return ((Path(path), status) for path, status in entries(str(root), lambda folder: enters(Path(folder)), on_error))


def files_in(root: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """The regular files under `root`, in a fixed order. There are none if a link has been put on the way to it."""
    found = entries(str(root)) if os.path.realpath(root) == str(root) else ()
    return ((Path(path), status) for path, status in found if stat.S_ISREG(status.st_mode))


def stamps(root: Path, endings: tuple[str, ...] = ("",)) -> Stamps:
    """Of the regular files whose names, in lower case, have one of these endings. The others cost no system call."""
    found, unvisited = {}, [str(root)] * (os.path.realpath(root) == str(root))
    while unvisited:
        with contextlib.suppress(OSError), os.scandir(unvisited.pop()) as folder:
            for entry in folder:
                if entry.is_dir(follow_symlinks=False):
                    unvisited.append(entry.path)
                elif entry.name.lower().endswith(endings) and entry.is_file(follow_symlinks=False):
                    with contextlib.suppress(FileNotFoundError):
                        status = entry.stat(follow_symlinks=False)
                        found[entry.path] = status.st_mtime_ns, status.st_size
    return found


def is_written_since(before: Stamps, path: Path) -> bool:
    with contextlib.suppress(OSError):
        status = path.lstat()
        return before.get(str(path)) != (status.st_mtime_ns, status.st_size)
    return False


def written_since(before: Stamps, root: Path, endings: tuple[str, ...] = ("",)) -> list[Path]:
    """Newest first."""
    changed = {path: stamp for path, stamp in sorted(stamps(root, endings).items())
               if before.get(path) != stamp}
    return list(map(Path, sorted(changed, key=changed.__getitem__, reverse=True)))


def open_beneath(root: Path, path: Path, mode: str = "rb") -> BinaryIO:
    """Opens a regular file to read it, or with "xb" makes it anew. Raises OSError at a link anywhere below `root`."""
    *folders, name = path.relative_to(root).parts
    parent = os.open(root, os.O_RDONLY)
    try:
        for folder in folders:
            inner = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
            os.close(parent)
            parent = inner
        if mode == "xb":
            if name in os.listdir(parent):
                os.unlink(name, dir_fd=parent)
            return open(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644, dir_fd=parent), "wb")
        descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=parent)
    finally:
        os.close(parent)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise FileNotFoundError(f"{name} is not a regular file")
    return open(descriptor, "rb")


def start_of(path: Path, size: int) -> bytes:
    """Nothing if it is not a regular file. A build may have removed a source, or put a pipe in its place."""
    if not os.path.isfile(path):
        return b""
    with path.open("rb") as file:
        return file.read(size)


def remove_tree(path: Path) -> None:
    """The commands take any depth and any mode, as Python does not. In their own session, Ctrl-C spares them."""
    with contextlib.suppress(OSError, RecursionError):
        shutil.rmtree(path)
    for command in (["rm", "-rf"], ["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
        if os.path.lexists(path):
            subprocess.run([*command, path], env={"PATH": f"{os.defpath}:{os.getenv('PATH', '')}"},
                           stderr=subprocess.DEVNULL, start_new_session=True)


@contextlib.contextmanager
def temporary_folder(parent: "Path | None" = None) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="grade-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        remove_tree(folder)
