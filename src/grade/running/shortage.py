"""Tells when it is the machine that has failed, and not the student's code. Each function gives the cause, or ""."""
import contextlib
import functools
import math
import os
import re
import resource
import signal
import tempfile
from pathlib import Path

from .. import MACHINE_ERRORS

MOST_FILE_BYTES = 512 << 20
SPARE_BYTES, SPARE_ENTRIES = 16 << 20, 16  # With less, a write may have failed since the last look.
GRADER_MEGABYTES = 200  # The grader and Xvfb take about this much of a container's memory.
CONTAINER_MEMORY = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
COMPLAINTS = re.compile(r"No space left on device|Disk quota exceeded|Input/output error|Too many open files in system|"
                        r"Resource temporarily unavailable|Cannot fork|Killed signal terminated program|^bwrap: .*",
                        re.MULTILINE)


@functools.cache
def machine_megabytes() -> float:
    """The memory that the grader's container leaves for a command. Gradescope's has 768 MB in all, by default."""
    for path in CONTAINER_MEMORY:
        with contextlib.suppress(OSError, ValueError):
            return int(Path(path).read_text()) / 2**20 - GRADER_MEGABYTES
    return math.inf


def full_disk(folder: Path) -> str:
    disk = os.statvfs(folder)
    is_full = disk.f_blocks and disk.f_bavail * disk.f_frsize < min(SPARE_BYTES, disk.f_blocks * disk.f_frsize / 20)
    return "the scratch disk was full" if is_full or disk.f_files and disk.f_favail < SPARE_ENTRIES else ""


def failed_write(folder: Path) -> str:
    """A quota shows only when something is written."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(1 << 16))
    except OSError as error:
        if error.errno in MACHINE_ERRORS:
            return f"the scratch disk failed ({error.strerror})"
        raise
    return full_disk(folder)


def outside_cause(signal_number: int, log: str) -> str:
    """Of a command that failed by itself."""
    file_limit = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    if signal_number == signal.SIGKILL:
        return "the system killed the program, as it does when its memory runs out"
    if signal_number == signal.SIGXCPU or signal_number == signal.SIGXFSZ and 0 <= file_limit < MOST_FILE_BYTES:
        return f"the machine's own `ulimit` stopped the program ({signal.strsignal(signal_number)})"
    complaint = COMPLAINTS.search(log)
    return f"the machine failed ({complaint[0][:120]})" if complaint else ""
