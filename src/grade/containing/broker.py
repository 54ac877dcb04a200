"""Answers the system calls whose safety depends on their target, which a filter cannot see. See seccomp_unotify(2).

A command of the grader's own user could otherwise signal the grader, change the mode of its files, or ask the desktop's
services to act for it. A path is read from the caller's memory once, and the broker then does the work itself, so that
the caller cannot change the path after the check.
"""
import contextlib
import ctypes
import errno
import fcntl
import os
import socket
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

from .view import Places

SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
# `setpgid` is always allowed, but waits for the broker. So no process can slip into a new group while they are ended.
CHECKED_CALLS = (*SIGNALS, "setpgid")
BROKERED_CALLS = (*CHECKED_CALLS, "chmod", "fchmod", "fchmodat", "connect")
RECEIVE, SEND, ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
REQUEST = struct.Struct("QI4xi12x6Q")  # Its id, the thread, the call and the arguments.
CONTINUE, AT_DESCRIPTOR, AT_FDCWD, PATH_MAX = 1, 1, -100, 4096


def as_int(argument: int) -> int:
    return ctypes.c_int(argument).value


def text_at(thread: int, address: int, length: int = PATH_MAX) -> str:
    """Up to its first zero byte."""
    with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
        return os.fsdecode(os.pread(memory.fileno(), length, address).partition(b"\0")[0])


def path_at(thread: int, folder: int, name: str) -> Path:
    """As the broker reaches what `thread` means by a name, relative to one of its descriptors."""
    start = Path(f"/proc/{thread}", "cwd" if as_int(folder) == AT_FDCWD else f"fd/{as_int(folder)}")
    return start / name.replace("/proc/self/", f"/proc/{thread}/")


class Broker:
    def __init__(self, listener: int, calls: Mapping[int, str], places: Places, session: int) -> None:
        self.listener, self.calls, self.places, self.session = listener, calls, places, session

    def answer(self) -> None:
        """Answers one waiting call, unless its caller has since ended or been interrupted."""
        with contextlib.suppress(FileNotFoundError, InterruptedError):
            request, thread, number, *arguments = REQUEST.unpack(fcntl.ioctl(self.listener, RECEIVE,
                                                                             bytes(REQUEST.size)))
            call, error = self.calls[number], 0
            try:
                if call in CHECKED_CALLS:
                    self.check_target(as_int(arguments[0]))
                elif call == "connect":
                    self.connect(request, thread, arguments)
                else:
                    self.change_mode(call, thread, arguments)
            except (OSError, OverflowError) as failure:
                error = getattr(failure, "errno", errno.EFAULT)
            flags = CONTINUE if call in CHECKED_CALLS and not error else 0
            fcntl.ioctl(self.listener, SEND, struct.pack("QqiI", request, 0, -error, flags))

    def check_target(self, target: int) -> None:
        """0 is the caller's own, and a negative number is the group that is led by that process."""
        if target != 0 and os.getsid(abs(target)) != self.session:
            raise OSError(errno.EPERM, "the process is not the command's")

    def change_mode(self, call: str, thread: int, arguments: Sequence[int]) -> None:
        if call == "fchmod":
            path, mode = path_at(thread, arguments[0], ""), arguments[1]
        else:
            folder, name, mode = (AT_FDCWD, *arguments[:2]) if call == "chmod" else arguments[:3]
            path = path_at(thread, folder, text_at(thread, name))
        opened = Path("/proc/self/fd", str(os.open(path, os.O_PATH)))
        try:
            if not any(map(opened.readlink().is_relative_to, (self.places.writable, self.places.temporary))):
                raise OSError(errno.EPERM, "the file is not the command's")
            opened.chmod(mode & 0o777)
        finally:
            os.close(int(opened.name))

    def connect(self, request: int, thread: int, arguments: Sequence[int]) -> None:
        """The caller's socket is replaced by one that is connected to its display."""
        descriptor, address, length = map(int, arguments[:3])
        if text_at(thread, address + 2, min(max(as_int(length) - 2, 0), PATH_MAX)) != str(self.places.display):
            raise OSError(errno.ECONNREFUSED, "the socket is not the command's display")
        with socket.socket(socket.AF_UNIX) as display:
            display.connect(str(self.places.display))
            fcntl.ioctl(self.listener, ADD_DESCRIPTOR,
                        struct.pack("QIIiI", request, AT_DESCRIPTOR, display.fileno(), as_int(descriptor), 0))
