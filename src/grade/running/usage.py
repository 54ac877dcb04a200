"""What a command's processes are using, from Linux's /proc."""
import contextlib
import os
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

PROC = "/proc"
CAN_SEE_PROCESSES = os.path.exists(f"{PROC}/self/stat")
LISTS_CHILDREN = os.path.exists(f"{PROC}/thread-self/children")  # It is an option of the kernel.
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
ENDED = (OSError, IndexError)  # What comes of reading about a process that has just ended.


@dataclass
class Usage:
    processor_seconds: float = 0
    megabytes: float = 0
    processes: list[int] = field(default_factory=list)
    is_runnable: bool = False  # A thread is computing, or waiting its turn to.
    awaits_disk: bool = False


def contents_of(name: str) -> bytes:
    """A file of /proc. These are read many times a second, so no `Path` and no buffer is made for them."""
    with open(f"{PROC}/{name}", "rb", buffering=0) as file:
        return file.readall()


def stat_fields(process: "int | str") -> list[bytes]:
    """Of a process or a thread, numbered as proc(5) has them."""
    return [b""] * 3 + contents_of(f"{process}/stat").rpartition(b")")[2].split()


def threads_of(process: int) -> list[str]:
    """Their folders within /proc."""
    with contextlib.suppress(OSError):
        return [f"{process}/task/{thread}" for thread in os.listdir(f"{PROC}/{process}/task")]
    return []


def descendants_of(root: int) -> Iterator[int]:
    children = defaultdict(list)
    for name in filter(str.isdigit, os.listdir(PROC) if CAN_SEE_PROCESSES and not LISTS_CHILDREN else ()):
        with contextlib.suppress(*ENDED):
            children[int(stat_fields(name)[4])].append(int(name))
    unvisited = [root]
    while unvisited:
        process = unvisited.pop()
        for thread in threads_of(process) if LISTS_CHILDREN else ():
            with contextlib.suppress(*ENDED):
                children[process] += map(int, contents_of(f"{thread}/children").split())
        yield from children[process]
        unvisited += children.pop(process)


def ended_seconds(warden: int) -> float:
    """The processor time of all the warden's children that have ended."""
    with contextlib.suppress(*ENDED):
        return sum(map(int, stat_fields(warden)[16:18])) / TICKS_PER_SECOND
    return 0


def usage_of(warden: int, most_processes: float) -> Usage:
    """The usage of the warden's descendants, living or ended. It stops counting past `most_processes`."""
    usage = Usage(ended_seconds(warden))
    for process in descendants_of(warden):
        with contextlib.suppress(*ENDED):
            fields = stat_fields(process)
            usage.processes.append(process)
            usage.processor_seconds += sum(map(int, fields[14:18])) / TICKS_PER_SECOND  # With its ended children's.
            usage.megabytes += int(fields[24]) * PAGE_BYTES / 2**20
        for thread in threads_of(process):
            with contextlib.suppress(*ENDED):
                state = stat_fields(thread)[3]
                usage.is_runnable |= state == b"R"
                usage.awaits_disk |= state == b"D"
        if len(usage.processes) > most_processes:
            break
    return usage


def nameless_bytes(processes: Iterable[int]) -> int:
    """The size of the files that these processes have removed and still hold open."""
    sizes = {}
    for process in processes:
        with contextlib.suppress(OSError):
            for descriptor in Path(PROC, str(process), "fd").iterdir():
                status = descriptor.stat()
                if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
                    sizes[status.st_dev, status.st_ino] = 512 * status.st_blocks
    return sum(sizes.values())
