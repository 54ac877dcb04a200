"""Runs one program on a rubric's scenes in turn, and shares the time before the deadline among them."""
import statistics
import time
import zlib
from collections.abc import Iterable, Sequence

from ..results import NEEDS_PERSON
from ..scene import Scene
from .attempt import Attempt
from .runner import Runner

NOT_RUN = f"not run: {NEEDS_PERSON}"
LEAST_SCENE_SECONDS, LEAST_PROBE_SECONDS = 5, 1  # Under a deadline, at least this is kept for each later one.
# The largest probe has 16 times the pixels of most, and the fullest has dozens of times their shapes.
HARDEST_PROBE_RATIO, MOST_STRETCH = 100, 10


def probe_seconds(limit: float, earlier: Sequence[float]) -> float:
    """A probe tests what a program draws, not its speed. So a program whose `earlier` ones were slow gets longer."""
    return min(max(limit, HARDEST_PROBE_RATIO * statistics.median_low(earlier or [0])), MOST_STRETCH * limit)


def scene_deadline(deadline: float, scenes: int, probes: int, earlier: Sequence[float]) -> float:
    """A scene that hangs must leave each later one twice as long as any `earlier` picture took, or an equal share.

    A later probe is left only the median, since most are small and many are never asked for.
    """
    now, earlier = time.monotonic(), earlier or [0]
    kept = (scenes * max(LEAST_SCENE_SECONDS, 2 * max(earlier)) +
            probes * max(LEAST_PROBE_SECONDS, statistics.median_low(earlier)))
    return max(deadline - kept, now + (deadline - now) / (scenes + probes + 1))


class Drawings:
    def __init__(self, runner: Runner, scenes: Iterable[Scene], seconds: float, deadline: float) -> None:
        """`seconds` is the limit for one scene, and `deadline` is by `time.monotonic`."""
        self.runner, self.seconds, self.deadline = runner, seconds, deadline
        self.waiting = list(scenes)  # Time is kept for each of these.
        self.dialect = runner.program.dialect
        self.checksums: list[int] = []  # One for each picture.
        self.spent: list[float] = []  # The seconds of each picture that was drawn in time.
        self.waited: list[float] = []  # The same, by the clock.
        self.timeouts = 0  # That left no picture.
        self.runs = 0

    @property
    def are_all_alike(self) -> bool:
        return len(self.checksums) > 1 and len(set(self.checksums)) == 1

    @property
    def only_timed_out(self) -> bool:
        return self.runner.is_hopeless or self.timeouts == self.runs

    def pass_over(self, scenes: Iterable[Scene]) -> None:
        """Keeps no more time for these."""
        for scene in scenes:
            # Two rows may have equal scenes, and each of them is drawn.
            self.waiting = [later for later in self.waiting if later is not scene]

    def draw(self, scene: Scene) -> Attempt:
        """The attempt's departures from the hand-in rules include those of the program's build."""
        self.pass_over([scene])
        if self.runner.is_hopeless:
            return Attempt(problem=NOT_RUN)
        workspace, start = self.runner.workspace, time.monotonic()
        probes = sum(later.text is not None for later in self.waiting)
        workspace.deadline = scene_deadline(self.deadline, len(self.waiting) - probes, probes, self.waited)
        attempt = self.runner.attempt(scene, probe_seconds(self.seconds, self.spent) if scene.text else self.seconds)
        workspace.deadline = self.deadline

        self.runs += 1
        attempt.departures = {**self.runner.program.departures, **attempt.departures}
        if attempt.picture is None:
            self.timeouts += attempt.timed_out
        else:
            self.checksums.append(zlib.crc32(attempt.picture.tobytes()))
            self.spent += [attempt.seconds] * (not attempt.timed_out)
            self.waited += [time.monotonic() - start] * (not attempt.timed_out)
        return attempt
