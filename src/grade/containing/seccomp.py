"""A seccomp filter, which refuses the system calls that reach past Landlock or a user's rights. See seccomp(2).

libseccomp is called directly. Every Debian and Ubuntu has it, since apt needs it, but few have its Python package.
"""
import ctypes
import errno
import fcntl
import os
import socket
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from .broker import BROKERED_CALLS

ALLOW, ASK_BROKER, RETURN_ERROR = 0x7FFF0000, 0x7FC00000, 0x00050000
NOT_EQUAL, MASKED_EQUAL = 1, 7
WHOLE_INT, SOCKET_KIND = 0xFFFFFFFF, 0xF
F_SETOWN_EX, FIOSETOWN, SIOCSPGRP = 15, 0x8901, 0x8902

# io_uring makes calls that no filter sees. Keys and System V's objects are not files, and outlive their process.
MISSING_CALLS = ("io_uring_setup", "add_key", "keyctl", "request_key", "shmget", "shmat", "shmctl", "semget", "semop",
                 "semtimedop", "semctl", "msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink")
# The newer calls have these numbers on every processor, and an older libseccomp lacks their names.
NEWER_CALLS = {"fchmodat2": 452, "setxattrat": 463, "removexattrat": 466, "file_setattr": 469}


@dataclass(frozen=True)
class Rule:
    call: str
    action: int
    condition: bytes = b""  # A scmp_arg_cmp of libseccomp.


def where(argument: int, equals: int, mask: int = WHOLE_INT) -> bytes:
    return struct.pack("IIQQ", argument, MASKED_EQUAL, mask, equals)


def where_not(argument: int, equals: int) -> bytes:
    return struct.pack("IIQQ", argument, NOT_EQUAL, equals, 0)


def refused(call: str, error: int, condition: bytes = b"") -> Rule:
    """With an error of 0, the call does nothing and seems to succeed."""
    return Rule(call, RETURN_ERROR | error, condition)


def network_rules(has_display: bool) -> Iterator[Rule]:
    """The only sockets are streams within this machine: a connected pair, or one for the display."""
    yield from (refused(call, errno.ENOSYS) for call in MISSING_CALLS)
    if not has_display:
        yield refused("socket", errno.EACCES)
    for call in ("socket", "socketpair") if has_display else ("socketpair",):
        yield refused(call, errno.EACCES, where_not(0, socket.AF_UNIX))
        yield from (refused(call, errno.EACCES, where(1, kind, SOCKET_KIND))
                    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW))
    yield refused("listen", errno.EACCES)


def same_user_rules() -> Iterator[Rule]:
    """What Landlock leaves open to a process of the grader's own user, in its first version or in all."""
    yield from (Rule(call, ASK_BROKER) for call in BROKERED_CALLS)
    yield refused("setsid", 0)  # The broker knows the command's processes by their session.
    # These would signal or limit other processes.
    yield from (refused("fcntl", errno.EPERM, where(1, command)) for command in (fcntl.F_SETOWN, F_SETOWN_EX))
    yield from (refused("ioctl", errno.EPERM, where(1, request)) for request in (FIOSETOWN, SIOCSPGRP))
    yield refused("prlimit64", errno.EPERM, where_not(0, 0))
    # These would change files that the process cannot open for writing.
    yield from (refused(call, errno.EPERM) for call in ("truncate", "chown", "lchown", "fchown", "fchownat"))
    yield from (refused(f"{prefix}{verb}xattr", errno.ENOTSUP) for prefix in ("", "l", "f")
                for verb in ("set", "remove"))
    yield from (refused(call, errno.EACCES, where(flags, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE))
                for call, flags in (("open", 1), ("openat", 2)) for mode in (os.O_RDONLY, os.O_ACCMODE))
    yield from (refused(call, errno.ENOSYS) for call in ("openat2", "pidfd_send_signal", *NEWER_CALLS))


class Filter:
    """It is made before the command's process gives up its rights, and enforced after."""

    def __init__(self, rules: list[Rule]) -> None:
        self.library = ctypes.CDLL("libseccomp.so.2")
        self.library.seccomp_init.restype = ctypes.c_void_p
        self.context = ctypes.c_void_p(self.library.seccomp_init(ALLOW))
        self.has_broker = any(rule.action == ASK_BROKER for rule in rules)
        if self.has_broker:
            self.library.seccomp_api_get()  # Until it has asked the kernel, libseccomp does not know of brokers.
        self.calls: dict[int, str] = {}  # By their numbers on this processor.
        for rule in rules:
            number = NEWER_CALLS.get(rule.call) or self.library.seccomp_syscall_resolve_name(rule.call.encode())
            self.calls[number] = rule.call
            self.call("seccomp_rule_add_array", rule.action, number, int(bool(rule.condition)), rule.condition)

    def call(self, function: str, *arguments: "int | bytes") -> int:
        result: int = getattr(self.library, function)(self.context, *arguments)
        if result < 0:
            raise OSError(-result, f"seccomp: {os.strerror(-result)}")
        return result

    def close(self) -> None:
        self.library.seccomp_release(self.context)

    def enforce(self) -> list[int]:
        """Binds this process and all its descendants. Gives the broker's file descriptor, if the rules have one."""
        self.call("seccomp_load")
        return [self.call("seccomp_notify_fd")] if self.has_broker else []
