"""The warden is a process that stands between the grader and one student's commands, outside their sandboxes.

It starts each command in a new sandbox, and adopts the command's orphans, so that they count toward the limits. It ends
them all when the command exits, when the grader asks, or when the grader itself has been killed.
"""
import contextlib
import multiprocessing
import os
import resource
import select
import signal
import socket
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle
from pathlib import Path

from .. import MachineFailure
from ..containing.broker import Broker
from ..containing.libc import adopt_orphans
from ..containing.sandbox import Confinement, Sandbox
from ..containing.user import end_processes_of
from ..containing.view import Places
from .shortage import MOST_FILE_BYTES
from .usage import CAN_SEE_PROCESSES, descendants_of

MOST_THREADS = 4096
OUT_OF_MEMORY_SCORE = Path("/proc/self/oom_score_adj")


@dataclass(frozen=True)
class Command:
    words: Sequence[str]
    environment: Mapping[str, str]
    places: Places


def set_kernel_limits(megabytes: float) -> None:
    """These catch what grows too fast for `Watch`. Where the machine's own limit is lower, that one stays."""
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MOST_FILE_BYTES}
    with contextlib.suppress(OSError):
        # The kernel counts all of a user's threads, so those that exist already are added.
        threads = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
        limits[resource.RLIMIT_NPROC] = threads + MOST_THREADS
        limits[resource.RLIMIT_DATA] = int(2 * megabytes) + 8192 << 20
    for kind, limit in limits.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, 2 * (limit if hard == resource.RLIM_INFINITY else min(limit, hard),))


@contextlib.contextmanager
def first_to_be_killed() -> Iterator[None]:
    """If memory runs out, the kernel takes what was started meanwhile, and spares the grader."""
    own = None
    with contextlib.suppress(OSError):
        own = OUT_OF_MEMORY_SCORE.read_bytes()
        OUT_OF_MEMORY_SCORE.write_bytes(b"1000")
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            if own:
                OUT_OF_MEMORY_SCORE.write_bytes(own)


def start(confinement: Confinement, environment: Mapping[str, str],
          output: int) -> tuple["subprocess.Popen[bytes]", list[int]]:
    """Starts the command as the leader of a session. The list has the broker's file descriptor, if there is one."""
    ours, theirs = socket.socketpair()

    def enter() -> None:
        try:
            socket.send_fds(theirs, [b"ready"], confinement.enter())
        except OSError as error:
            theirs.send(str(error.strerror).encode())
            raise

    with ours, theirs, first_to_be_killed():
        try:
            # With nothing to call in the new process, Python starts it without copying this one, which is much faster.
            process = subprocess.Popen(confinement.command, cwd="/", env=environment, stdin=subprocess.DEVNULL,
                                       stdout=output, stderr=output, start_new_session=True,
                                       preexec_fn=enter if confinement.must_be_entered else None)
        except subprocess.SubprocessError as error:
            theirs.close()
            raise MachineFailure(ours.recv(1000).decode()) from error
        return process, socket.recv_fds(ours, 1000, 1)[1] if confinement.must_be_entered else []


def await_exit(command: int, broker: "Broker | None", grader: Connection, child_ended: int) -> "int | None":
    """The command's status, or None if the grader has spoken or hung up first."""
    events = select.poll()
    for descriptor in (grader.fileno(), child_ended, *([broker.listener] if broker else [])):
        events.register(descriptor, select.POLLIN)
    while True:
        ended, status = os.waitpid(-1, os.WNOHANG)
        if ended == command:
            return os.waitstatus_to_exitcode(status)
        ready = dict(events.poll(0 if ended else None))
        if grader.fileno() in ready:
            return None
        if child_ended in ready:
            os.read(child_ended, 1000)
        if broker and ready.get(broker.listener, 0) & select.POLLIN:
            broker.answer()


def end_all(group: int, user: "int | None") -> None:
    """Returns when the warden has no descendant left."""
    # macOS refuses, rather than misses, a group of which only zombies are left.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
    if user is not None:
        with contextlib.suppress(BlockingIOError):
            end_processes_of(user)
    with contextlib.suppress(ChildProcessError):
        while True:
            for process in descendants_of(os.getpid()):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(os.getpgid(process), signal.SIGKILL)  # A group cannot outrun this by forking.
            os.wait()


def guard(sandbox: Sandbox, command: Command, output: int, grader: Connection, child_ended: int) -> "int | None":
    """Gives the command's status, or None if it was stopped."""
    confinement = Confinement(sandbox, command.places, command.words)
    process, listeners = start(confinement, command.environment, output)
    process.returncode = 0  # The warden waits for all its children itself, so `subprocess` must not.
    try:
        calls = confinement.filter.calls if confinement.filter else {}
        broker = Broker(listeners[0], calls, command.places, process.pid) if listeners else None
        return await_exit(process.pid, broker, grader, child_ended)
    finally:
        end_all(process.pid, command.places.user)
        confinement.close()
        for descriptor in (output, *listeners):
            os.close(descriptor)


def serve(sandbox: Sandbox, megabytes: float, grader: Connection) -> None:
    """All that the warden does. It ends with an error when the grader hangs up."""
    os.setsid()
    if CAN_SEE_PROCESSES:
        adopt_orphans()
    set_kernel_limits(megabytes)  # Each command inherits them.
    child_ended, wake_up = os.pipe()
    os.set_blocking(wake_up, False)
    signal.set_wakeup_fd(wake_up, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    while True:
        command = grader.recv()
        grader.send(guard(sandbox, command, recv_handle(grader), grader, child_ended))
        grader.recv()  # The grader tells it to stop each command, even one that has just ended.


class Warden:
    """The grader's end. `connection` becomes readable when a command and all its descendants have ended."""

    def __init__(self, sandbox: Sandbox, megabytes: float) -> None:
        self.connection, wardens_end = multiprocessing.Pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                self.connection.close()
                serve(sandbox, megabytes, wardens_end)
            except Exception as error:
                wardens_end.send(str(error))
            finally:
                os._exit(0)
        wardens_end.close()

    def start(self, command: Command, output: int) -> None:
        with contextlib.suppress(ConnectionError):  # `finish` says why the warden has gone.
            self.connection.send(command)
            send_handle(self.connection, output, self.pid)

    def finish(self) -> "int | None":
        """Ends the command if it is still running. Gives its status as `subprocess` would, or None if it was."""
        with contextlib.suppress(ConnectionError):
            self.connection.send("stop")
        answer: "int | str | None" = "the process that guards it was killed"
        with contextlib.suppress(EOFError, ConnectionError):
            answer = self.connection.recv()
        if isinstance(answer, str):
            raise MachineFailure(f"a command could not be run ({answer})")
        return answer

    def close(self) -> None:
        self.connection.close()
        os.waitpid(self.pid, 0)
