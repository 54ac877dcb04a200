"""The project's own program. The grader reads no scene and judges no picture: it asks this."""
import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from . import CannotGrade


class RaytracerFailed(CannotGrade):
    """It refused the question, crashed or was killed. That is no answer, so it must never decide a grade."""


@dataclass(frozen=True)
class Conversation:
    """A command that takes several turns, of one line each."""
    process: "subprocess.Popen[bytes]"
    messages: IO[bytes]

    def say(self, line: str) -> None:
        assert self.process.stdin
        with contextlib.suppress(BrokenPipeError):  # Its exit code says why it has gone.
            os.write(self.process.stdin.fileno(), line.encode(errors="replace") + b"\n")

    def next_line(self) -> bytes:
        assert self.process.stdout
        return self.process.stdout.readline()

    def answer_in(self, line: bytes) -> Any:
        """A line that is not JSON means that the command has failed."""
        with contextlib.suppress(ValueError):
            return json.loads(line)
        self.process.communicate()
        self.messages.seek(0)
        raise failure_of(subprocess.CompletedProcess(self.process.args, self.process.returncode, line,
                                                     self.messages.read()))


@dataclass(frozen=True)
class Raytracer:
    path: Path

    def run(self, *arguments: "str | Path", folder: "Path | None" = None,
            exit_codes: tuple[int, ...] = (0, 1)) -> "subprocess.CompletedProcess[bytes]":
        """By default, exit code 1 is an answer too: the picture is wrong, or the scene has errors."""
        try:
            done = subprocess.run([self.path, *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
        except OSError as error:
            raise RaytracerFailed(f"{self.path} cannot be run: {error.strerror}") from error
        if done.returncode not in exit_codes:
            raise failure_of(done)
        return done

    @contextlib.contextmanager
    def start(self, *arguments: "str | Path") -> Iterator[Conversation]:
        with tempfile.TemporaryFile() as messages:
            try:
                process = subprocess.Popen([self.path, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                           stderr=messages)
            except OSError as error:
                raise RaytracerFailed(f"{self.path} cannot be run: {error.strerror}") from error
            with process:
                yield Conversation(process, messages)


def messages_of(done: "subprocess.CompletedProcess[bytes]") -> str:
    return done.stderr.decode(errors="replace").strip()


def failure_of(done: "subprocess.CompletedProcess[bytes]") -> RaytracerFailed:
    """If it said why it refused, its own words are the whole message."""
    if done.returncode > 0 and "error: " in messages_of(done):
        return RaytracerFailed(messages_of(done).replace("raytracer: error: ", ""))
    ending = f"signal {-done.returncode}" if done.returncode < 0 else f"exit code {done.returncode}"
    return RaytracerFailed(f"`raytracer {done.args[1]}` gave no answer, and ended with {ending}")


def answer_of(done: "subprocess.CompletedProcess[bytes]") -> Any:
    try:
        return json.loads(done.stdout)
    except ValueError as error:
        raise failure_of(done) from error
