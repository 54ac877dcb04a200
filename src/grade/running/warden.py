"""The warden is a process that stands between the grader and one command, outside the command's sandbox.

It adopts the command's orphans, so that they count toward the limits. It ends them all when the command exits, when the
grader asks, or when the grader itself has been killed.
"""
import contextlib
import os
import resource
import select
import signal
import socket
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path

from .. import MachineFailure
from ..containing.broker import Broker
from ..containing.libc import adopt_orphans
from ..containing.sandbox import Confinement
from ..containing.user import end_processes_of
from .shortage import MOST_FILE_BYTES
from .usage import CAN_SEE_PROCESSES, descendants_of

MOST_THREADS = 4096


def set_kernel_limits(megabytes: float) -> None:
    """These catch what grows too fast for `Watch`. Where the machine's own limit is lower, that one stays."""
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MOST_FILE_BYTES}
    with contextlib.suppress(OSError):
        # The kernel counts all of a user's threads, so those that exist already are added.
        threads = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
        limits[resource.RLIMIT_NPROC] = threads + MOST_THREADS
        limits[resource.RLIMIT_DATA] = int(2 * megabytes) + 8192 << 20
        Path("/proc/self/oom_score_adj").write_text("1000")  # If memory runs out, the kernel spares the grader.
    for kind, limit in limits.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, 2 * (limit if hard == resource.RLIM_INFINITY else min(limit, hard),))


def start(confinement: Confinement, environment: Mapping[str, str], megabytes: float,
          output: int) -> tuple["subprocess.Popen[bytes]", "Broker | None"]:
    """Starts the command in its sandbox, as the leader of a session."""
    ours, theirs = socket.socketpair()

    def prepare() -> None:
        try:
            set_kernel_limits(megabytes)
            socket.send_fds(theirs, [b"ready"], confinement.enter())
        except OSError as error:
            theirs.send(str(error.strerror).encode())
            raise

    with ours, theirs:
        try:
            process = subprocess.Popen(confinement.command, cwd="/", env=environment, stdin=subprocess.DEVNULL,
                                       stdout=output, stderr=output, start_new_session=True, preexec_fn=prepare)
        except subprocess.SubprocessError as error:
            theirs.close()
            raise MachineFailure(ours.recv(1000).decode()) from error
        listeners = socket.recv_fds(ours, 1000, 1)[1]
    calls = confinement.filter.calls if confinement.filter else {}
    return process, Broker(listeners[0], calls, confinement.places, process.pid) if listeners else None


def await_exit(command: int, broker: "Broker | None", grader: socket.socket, child_ended: int) -> "int | None":
    """The command's status, or None if the grader has hung up first."""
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


def guard(confine: Callable[[], Confinement], environment: Mapping[str, str], megabytes: float, output: int,
          grader: socket.socket) -> "int | None":
    """All that the warden does. It gives the command's status, or None if the command was stopped."""
    os.setsid()
    if CAN_SEE_PROCESSES:
        adopt_orphans()
    child_ended, wake_up = os.pipe()
    os.set_blocking(wake_up, False)
    signal.set_wakeup_fd(wake_up, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    confinement = confine()
    process, broker = start(confinement, environment, megabytes, output)
    try:
        return await_exit(process.pid, broker, grader, child_ended)
    finally:
        end_all(process.pid, confinement.places.user)


class Warden:
    """The grader's end. `connection` becomes readable when the command and all its descendants have ended."""

    def __init__(self, confine: Callable[[], Confinement], environment: Mapping[str, str], megabytes: float,
                 output: int) -> None:
        self.connection, wardens_end = socket.socketpair()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                self.connection.close()
                wardens_end.send(f"status {guard(confine, environment, megabytes, output, wardens_end)}".encode())
            except Exception as error:
                wardens_end.send(str(error).encode(errors="replace"))
            finally:
                os._exit(0)
        wardens_end.close()

    def finish(self) -> "int | None":
        """Ends the command if it is still running. Gives its status as `subprocess` would, or None if it was."""
        with self.connection:
            with contextlib.suppress(OSError):  # macOS objects if the warden has gone.
                self.connection.shutdown(socket.SHUT_WR)
            answer = self.connection.recv(1000).decode(errors="replace")
        os.waitpid(self.pid, 0)
        word, _, status = answer.partition(" ")
        if word != "status":
            raise MachineFailure(f"a command could not be run ({answer or 'the process that guards it was killed'})")
        return None if status == "None" else int(status)
