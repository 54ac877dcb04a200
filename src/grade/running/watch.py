"""Holds a command and its descendants to their limits."""
import time
from dataclasses import dataclass

from .disk import Disk
from .shortage import full_disk, machine_megabytes
from .usage import CAN_SEE_PROCESSES, Usage, ended_seconds, nameless_bytes, usage_of

POLL_SECONDS = 0.05
MEASURING_SHARE = 0.03  # The files are measured at most this share of the time.
FIRST_LOOK_SECONDS = 0.2  # Most probes are drawn by then, and files are measured at a command's end anyway.
PAST_DEADLINE = "the run's deadline came"


@dataclass(frozen=True)
class Limits:
    seconds: float  # Of computing or sleeping. Waiting for a processor is free, so the machine's load plays no part.
    megabytes: float
    processes: float
    disk: Disk
    deadline: float  # By `time.monotonic`. Unlike the other limits, it is no fault of the student's.


class Watch:
    """It is made just before the command starts."""

    def __init__(self, warden: int, limits: Limits) -> None:
        self.warden, self.limits, self.last_look = warden, limits, time.monotonic()
        self.earlier_seconds = ended_seconds(warden)  # What the commands before this one computed.
        self.computed = self.slept = 0.0
        self.asleep_for = 0.0  # Since it last computed.
        self.next_measuring = self.last_look
        self.exceeded = ""  # The limit that the command has passed, in words.
        self.machine_failure = ""

    @property
    def timed_out(self) -> bool:
        return self.computed + self.slept > self.limits.seconds

    def look(self) -> None:
        limits = self.limits
        usage = usage_of(self.warden, limits.processes)
        self.count_time(usage)
        if len(usage.processes) > limits.processes:
            self.exceeded = f"at more than {limits.processes:g} processes"
        elif usage.megabytes > limits.megabytes:
            self.exceeded = f"at more than {limits.megabytes:g} MB of memory"
        elif self.timed_out:
            self.exceeded = f"after {limits.seconds:g} s"
        elif usage.megabytes > machine_megabytes():
            self.machine_failure = f"the machine has only {machine_megabytes():.0f} MB of memory for the program"
        elif self.last_look > limits.deadline:
            self.machine_failure = PAST_DEADLINE
        elif self.last_look > self.next_measuring:
            self.measure_files(nameless_bytes(usage.processes))
            self.next_measuring = self.last_look + (time.monotonic() - self.last_look) / MEASURING_SHARE
        self.machine_failure = self.machine_failure or full_disk(limits.disk.folder)

    def count_time(self, usage: Usage) -> None:
        now = time.monotonic()
        elapsed, self.last_look = now - self.last_look, now
        if not CAN_SEE_PROCESSES:  # Then a command is never taken to be asleep, and its time is the clock's.
            self.computed += elapsed
            return
        # A look that comes late, because the grader itself had to wait, counts as one on time.
        elapsed = min(elapsed, 4 * POLL_SECONDS)
        # The kernel counts in ticks, so rounding leaves exactly 0 for a command that has not computed.
        computed = max(0.0, round(usage.processor_seconds - self.earlier_seconds - self.computed, 6))
        self.computed += computed
        if not usage.is_runnable:
            self.slept += max(0.0, elapsed - computed)
        is_asleep = usage.processes and not (usage.is_runnable or usage.awaits_disk or computed)
        self.asleep_for = self.asleep_for + elapsed if is_asleep else 0

    def measure_files(self, nameless: int = 0) -> bool:
        """True if they are over their limit."""
        disk = self.limits.disk
        if is_over := disk.is_over_limit(nameless):
            self.exceeded = f"at more than {disk.most_bytes / 2**20:g} MB of files"
        return is_over
