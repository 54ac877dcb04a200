"""Writing in the results folder, which several graders may share and a person may edit."""
import contextlib
import fcntl
import hashlib
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from .terminal import say


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One process at a time, on any machine that shares the folder. The kernel frees the lock however that ends."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("a") as file:
        fcntl.lockf(file, fcntl.LOCK_EX)
        yield


def write_whole(path: Path, contents: "str | bytes") -> None:
    """An interrupted run or a full disk leaves the old file or the new one."""
    partial = path.with_name(f".{uuid.uuid4()}.partial")
    try:
        partial.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def stamp_of(path: Path) -> Path:
    """The file that holds the digest of what the grader last wrote at `path`."""
    return path.with_name(f".{path.name}.sha256")


def is_edited(path: Path) -> bool:
    """Also true of a file that has no digest, since nothing is known of it."""
    stamp = stamp_of(path)
    return path.exists() and not (stamp.exists() and stamp.read_text() == hashlib.sha256(path.read_bytes()).hexdigest())


def write_keeping_edits(path: Path, text: str) -> None:
    """A file that is not as the grader left it is first copied into the folder `kept` beside it."""
    contents = text.encode()
    if is_edited(path) and (old := path.read_bytes()) != contents:
        (folder := path.parent / "kept").mkdir(exist_ok=True)
        when, digest = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(os.path.getmtime(path))), hashlib.sha256(old)
        shutil.copy2(path, copy := folder / f"{path.stem}-{when}-{digest.hexdigest()[:6]}{path.suffix}")
        if stamp_of(path).exists():
            say(f"{path} was edited, and that version is kept as {copy}")
    write_whole(path, contents)
    write_whole(stamp_of(path), hashlib.sha256(contents).hexdigest())
