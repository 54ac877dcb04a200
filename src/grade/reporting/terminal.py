"""What the grader tells the person who runs it, on standard error."""
import sys
import time

from ..results import printable

PROGRESS_SECONDS = 15  # Between lines in a log file.


def say(message: str) -> None:
    print(printable(f"grade: {message}", keep="\n"), file=sys.stderr, flush=True)


class Progress:
    """One line on standard error. In a terminal it stays below the table."""

    def __init__(self, total: int) -> None:
        self.total, self.done, self.start = total, 0, time.monotonic()
        self.last_shown = self.start
        self.show()

    def show(self) -> None:
        self.last_shown = time.monotonic()
        line = f"grade: {self.done} of {self.total} graded"
        if 0 < self.done < self.total:
            left = (self.last_shown - self.start) / self.done * (self.total - self.done)
            line += f", about {left / 60:.0f} min left" if left > 90 else f", about {left:.0f} s left"
        print(line, end="" if sys.stderr.isatty() and self.done < self.total else "\n", file=sys.stderr, flush=True)

    def advance(self, table_line: str) -> None:
        self.done += 1
        if sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        print(table_line, flush=True)
        if sys.stderr.isatty() or self.done == self.total or time.monotonic() > self.last_shown + PROGRESS_SECONDS:
            self.show()
