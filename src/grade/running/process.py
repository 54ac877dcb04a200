"""Runs a student's command, which may crash, flood its output, leave children behind or never end."""
import multiprocessing
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from .shortage import failed_write, full_disk, outside_cause
from .warden import Command, Warden
from .watch import FIRST_LOOK_SECONDS, POLL_SECONDS, Limits, Watch

KEPT_BYTES = 4000  # Of each end of the output.


def signal_of(status: "int | None") -> int:
    """The signal that ended a command, or 0. A shell and bubblewrap report one as 128 more."""
    number = 0 if status is None else -status if status < 0 else status - 128
    return number if 0 < number < 32 else 0


@dataclass(frozen=True)
class Ending:
    status: "int | None"  # As subprocess gives it. None if the command was stopped from here.
    exceeded: str  # The limit at which it was stopped, in words.
    timed_out: bool
    machine_failure: str  # What the machine lacked while it ran.
    log: str
    seconds: float  # As they count toward its limit.

    def describe(self) -> str:
        if self.status is None:
            return f"was stopped {self.exceeded}".rstrip()
        number = signal_of(self.status)
        return f"crashed ({signal.strsignal(number)})" if number else f"exited with status {self.status}"


class Log:
    """The start and the end of a stream, in bounded memory."""

    def __init__(self, kept_bytes: int) -> None:
        self.end = kept_bytes
        self.kept = bytearray()
        self.dropped = 0

    def read_from(self, pipe: int) -> None:
        self.kept += os.read(pipe, 1 << 20)
        self.dropped += max(0, len(self.kept) - 2 * self.end)
        del self.kept[self.end:-self.end]

    def text(self) -> str:
        gap = f"\n[{self.dropped:,} bytes left out]\n".encode() if self.dropped else b""
        return (self.kept[:self.end] + gap + self.kept[self.end:]).decode(errors="replace")


def follow(warden: Warden, pipe: int, log: Log, watch: Watch, is_done: Callable[[Watch], bool]) -> None:
    """Keeps the log until the command exits, `is_done` or must be stopped."""
    interval = FIRST_LOOK_SECONDS
    while not (watch.exceeded or watch.machine_failure or is_done(watch)):
        next_look, interval = time.monotonic() + interval, POLL_SECONDS
        while (wait := next_look - time.monotonic()) > 0:
            ready = select.select([pipe, warden.connection], [], [], wait)[0]
            if pipe in ready:
                log.read_from(pipe)
            if warden.connection in ready:
                return
        if (grader := multiprocessing.parent_process()) and not grader.is_alive():
            sys.exit("the grader was killed")
        watch.look()


def run(warden: Warden, command: Command, limits: Limits, kept_bytes: int, is_done: Callable[[Watch], bool]) -> Ending:
    """When it returns, none of the command's processes is left."""
    log, watch, (pipe, output) = Log(kept_bytes), Watch(warden.pid, limits), os.pipe()
    try:
        warden.start(command, output)
        try:
            follow(warden, pipe, log, watch, is_done)
        finally:
            status = warden.finish()
        if select.select([pipe], [], [], 0)[0]:
            log.read_from(pipe)
    finally:
        os.close(pipe)
        os.close(output)

    failure = watch.machine_failure or failed_write(limits.disk.folder)
    if full_disk(limits.disk.folder):
        time.sleep(10 * POLL_SECONDS)  # Those who watch other students must see this, before any file is removed.
    if watch.measure_files():
        limits.disk.make_room()
        status = None
    if status:
        failure = failure or outside_cause(signal_of(status), log.text())
    return Ending(status, watch.exceeded, watch.timed_out and status is None, failure, log.text(),
                  watch.computed + watch.slept)
