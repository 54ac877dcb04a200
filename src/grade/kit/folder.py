"""Puts a new kit in its place, without ever replacing a person's work."""
import contextlib
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from .. import CannotGrade
from ..files import remove_tree, temporary_folder

RECORD = ".written.json"  # The digest of each file, as the kit was written.


def digests_in(folder: Path) -> dict[str, str]:
    return {str(path.relative_to(folder)): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(folder.rglob("*")) if path.is_file() and path != folder / RECORD}


def check_replaceable(folder: Path) -> None:
    """It may be absent, empty, or an earlier kit in which no file was added or changed."""
    if not folder.exists():
        return
    if not (folder / RECORD).is_file():
        if any(folder.iterdir()):
            raise CannotGrade(f"{folder} is not empty, and is not a kit. Choose another folder")
        return
    written = json.loads((folder / RECORD).read_text())
    for name, digest in digests_in(folder).items():
        if written.get(name) != digest:
            raise CannotGrade(f"{folder / name} was added or changed since that kit was written. "
                              f"Choose another folder, or delete {folder}")


@contextlib.contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields an empty folder. Once that is filled without an error, what it holds becomes all that `folder` holds."""
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with temporary_folder(folder.parent) as draft:
        yield draft
        (draft / RECORD).write_text(json.dumps(digests_in(draft), indent=1))
        folder.mkdir(exist_ok=True)
        for path in sorted(draft.iterdir(), key=lambda path: path.name == RECORD):
            remove_tree(folder / path.name)
            path.rename(folder / path.name)
