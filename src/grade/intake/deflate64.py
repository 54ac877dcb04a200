"""Deflate64, which Windows uses for large zips and Python's `zipfile` cannot read. Info-ZIP's `unzip` can."""
import io
import itertools
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from .. import MissingPackage

DEFLATE64 = 9
CHUNK_BYTES = 1 << 20


class Unzip:
    """`unzip -p` prints the members one after another, so it never chooses a name or writes a file itself.

    Members must be opened in their order.
    """

    def __init__(self, path: Path, members: Sequence[zipfile.ZipInfo]) -> None:
        self.path, self.position = path, 0
        self.starts = dict(zip(members, itertools.accumulate((member.file_size for member in members), initial=0)))
        self.process: "subprocess.Popen[bytes] | None" = None

    def __enter__(self) -> "Unzip":
        return self

    def __exit__(self, *exception: object) -> None:
        if self.process:
            with self.process:
                self.process.kill()

    def chunks_up_to(self, end: int) -> Iterator[bytes]:
        if self.process is None:
            if not shutil.which("unzip"):
                raise MissingPackage("unzip", "unzip")
            with self.path.open("rb") as archive:  # In a name, `unzip` would take brackets and stars for a pattern.
                self.process = subprocess.Popen(["unzip", "-p", "/dev/stdin"], stdin=archive, stdout=subprocess.PIPE,
                                                stderr=subprocess.DEVNULL)
        assert isinstance(self.process.stdout, io.BufferedReader)
        while chunk := self.process.stdout.read(min(CHUNK_BYTES, end - self.position)):
            self.position += len(chunk)
            yield chunk

    def open(self, member: zipfile.ZipInfo) -> IO[bytes]:
        for _ in self.chunks_up_to(self.starts[member]):
            pass
        contents, checksum = tempfile.SpooledTemporaryFile(CHUNK_BYTES), 0
        for chunk in self.chunks_up_to(self.starts[member] + member.file_size):
            contents.write(chunk)
            checksum = zlib.crc32(chunk, checksum)
        if checksum != member.CRC:
            raise zipfile.BadZipFile(f"{member.filename} is damaged")
        contents.seek(0)
        return contents
