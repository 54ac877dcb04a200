"""Does the grader's long jobs side by side, each in a process of its own.

Memory then does not grow with the class, and the main process is free to hear Ctrl-C and to keep the deadline.
"""
import contextlib
import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import time
import traceback
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

from . import CannotGrade, MachineFailure

Item = TypeVar("Item")
Value = TypeVar("Value")
LISTENING_SECONDS = 0.1
received_signals: list[int] = []


class PastDeadline(CannotGrade):
    def __init__(self) -> None:
        super().__init__("the run's deadline came")


def listen_for_signals() -> None:
    """The handler only takes note. An exception from it would be lost if it came while Python ran a finaliser."""
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGINT:  # nohup ignores SIGHUP.
            signal.signal(number, lambda received, frame: received_signals.append(received))


def exit_if_signalled() -> None:
    if received_signals:
        raise SystemExit(128 + received_signals[0])


def work(function: Callable[[Item], Value], item: Item, pipe: Connection) -> None:
    os.setsid()
    gc.freeze()  # Collecting what it has inherited would copy every page of that.
    try:
        pipe.send(function(item))
    except (CannotGrade, MachineFailure, OSError) as error:
        pipe.send(CannotGrade(str(error)))
    except Exception:
        traceback.print_exc()


def end(process: BaseProcess, pipe: Connection) -> None:
    """Waits for a worker's warden too, which holds the pipe until the student's processes have ended."""
    process.kill()
    with contextlib.suppress(ProcessLookupError, PermissionError):
        assert process.pid
        os.killpg(process.pid, signal.SIGTERM)  # Its Xvfb, and this project's programs.
    with pipe:
        while os.read(pipe.fileno(), 1 << 16):
            pass
    process.join()


def in_parallel(function: Callable[[Item], Value], items: Sequence[Item], jobs: int,
                deadline: float) -> Generator[tuple[Item, "Value | CannotGrade | None"], None, None]:
    """In the order that they finish. The value is None if the process died, which does not stop the others."""
    context, waiting = multiprocessing.get_context("fork"), list(items)[::-1]
    running: dict[Connection, tuple[Item, BaseProcess]] = {}
    try:
        while waiting or running:
            exit_if_signalled()
            if time.monotonic() > deadline:
                raise PastDeadline
            while waiting and len(running) < jobs:
                reader, writer = context.Pipe(duplex=False)
                item = waiting.pop()
                process: BaseProcess = context.Process(target=work, args=(function, item, writer))
                with writer:
                    process.start()
                running[reader] = item, process
            ready = multiprocessing.connection.wait(list(running), LISTENING_SECONDS)
            for reader in [reader for reader in running if reader in ready]:
                value = None
                with contextlib.suppress(EOFError):
                    value = reader.recv()
                item, process = running.pop(reader)
                end(process, reader)
                yield item, value
    finally:
        for reader, (_, process) in running.items():
            end(process, reader)


def in_worker(function: Callable[[], Value], deadline: float) -> Value:
    """One job, whose failure stops the run."""
    [(_, outcome)] = in_parallel(lambda _: [function()], [None], 1, deadline)
    if not isinstance(outcome, list):
        raise outcome or CannotGrade("one of the grader's processes died")
    return outcome[0]
