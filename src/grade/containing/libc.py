"""The calls of Linux that Python does not offer."""
import ctypes
import os
import struct

PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 36, 38
CAPABILITY_VERSION_3 = 0x20080522


def call(function: str, *arguments: "int | bytes | None") -> int:
    """Calls the C library, and raises OSError if that fails."""
    passed = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*passed)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def adopt_orphans() -> None:
    """From now on, a descendant whose parent ends becomes this process's child."""
    call("prctl", PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def give_up_privileges() -> None:
    """Drops root's capabilities, if there are any. No program, not even a setuid one, can bring any back."""
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call("capset", struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24))
