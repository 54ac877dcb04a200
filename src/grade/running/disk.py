"""How much of the scratch disk one student's files take."""
import errno
import math
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..containing.user import files_left_by
from ..files import entries

LEAST_BYTES = 4096  # Even an empty file uses up one of the disk's entries.


@dataclass(frozen=True)
class Disk:
    folders: tuple[Path, ...]  # Those that the student's command can write in.
    user: "int | None"  # A user of their own may have files elsewhere too.
    most_bytes: float

    @property
    def folder(self) -> Path:
        """One on the same disk, which the command can neither remove nor close."""
        return self.folders[0].parent

    def sizes(self) -> Iterator[tuple[str, float]]:
        """Files that lie too deep to be measured count as endless."""
        roots = list(map(str, (*self.folders, *(files_left_by(self.user) if self.user is not None else ()))))
        unmeasured, opened = [], set()

        def open_up(path: str, error: OSError) -> None:
            folder = path if os.path.isdir(path) else os.path.dirname(path)
            if error.errno == errno.ENAMETOOLONG:
                unmeasured.append(path)
            elif error.errno == errno.EACCES and folder not in opened:
                opened.add(folder)
                os.chmod(folder, stat.S_IRWXU)
                roots.append(folder)

        for root in roots:
            try:
                status = os.lstat(root)
                found = entries(root, on_error=open_up) if stat.S_ISDIR(status.st_mode) else [(root, status)]
                for path, status in found:
                    yield path, max(LEAST_BYTES, 512 * status.st_blocks / max(1, status.st_nlink))
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                continue  # The student's code is changing it at this moment.
        yield from ((path, math.inf) for path in unmeasured)

    def is_over_limit(self, nameless_bytes: int = 0) -> bool:
        return nameless_bytes + sum(size for _, size in self.sizes()) > self.most_bytes

    def make_room(self) -> None:
        """Removes the largest files until half of the limit is free, so that one scene's log does not cost the next."""
        sizes = sorted(self.sizes(), key=lambda entry: -entry[1])
        total = sum(size for _, size in sizes)
        for path, size in sizes:
            if self.most_bytes / 2 < total < math.inf and size > self.most_bytes / 1000 and os.path.isfile(path):
                os.unlink(path)
                total -= size
