"""Landlock, with which a process that has no privileges limits the files that it can open. See landlock(7)."""
import contextlib
import os
import stat
import struct
from collections.abc import Iterator
from pathlib import Path

from .libc import call
from .view import DEVICES, Places, View

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # System calls, which have these numbers on every processor.
ASK_VERSION, PATH_BENEATH = 1, 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
REMOVE_FILE, MAKE_REG, REFER, TRUNCATE = 1 << 5, 1 << 8, 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
RIGHTS_OF_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE  # The others apply only to folders.


def known_rights() -> int:
    """Those of the kernel's version of Landlock. Raises OSError if it has none."""
    try:
        version = call("syscall", CREATE_RULESET, None, 0, ASK_VERSION)
    except OSError as error:
        raise OSError(f"the kernel offers no Landlock: {error.strerror}") from error
    return (REFER - 1) | REFER * (version >= 2) | TRUNCATE * (version >= 3)


def readable_parts(view: View) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so a folder that holds something hidden is allowed entry by entry."""
    hidden = set(view.hidden)
    holders = {folder for path in hidden for folder in path.parents}
    # The right to list a folder reaches all those below it.
    unlisted = {folder for path in hidden if path.is_dir() for folder in path.parents}
    unvisited = list({path.resolve() for path in view.shared})
    while unvisited:
        path = unvisited.pop()
        if path in hidden or path.is_symlink():
            continue
        if path not in holders:
            yield path, READ
            continue
        if path not in unlisted:
            yield path, READ_DIR
        with contextlib.suppress(PermissionError):
            unvisited += path.iterdir()


def ruleset_of(view: View, places: Places) -> int:
    """A file descriptor, for `enforce`."""
    known = known_rights()
    rules = [*readable_parts(view), (Path("/proc"), READ), (places.aids, READ), (places.writable, known),
             (places.temporary, known), *((Path(device), READ_FILE | WRITE_FILE | TRUNCATE) for device in DEVICES)]
    # Semaphores are files there. Only a user of its own keeps a command from those of other programs.
    if places.user is not None and not any(path.is_relative_to("/dev/shm") for path in view.hidden):
        rules.append((Path("/dev/shm"), READ_FILE | WRITE_FILE | TRUNCATE | MAKE_REG | REMOVE_FILE))
    ruleset = call("syscall", CREATE_RULESET, struct.pack("Q", known), 8, 0)
    for path, rights in rules:
        with contextlib.suppress(FileNotFoundError, PermissionError):
            descriptor = os.open(path, os.O_PATH)
            if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
                rights &= RIGHTS_OF_FILES
            call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights & known, descriptor), 0)
            os.close(descriptor)
    return ruleset


def enforce(ruleset: int) -> None:
    """Binds this process and all its descendants."""
    call("syscall", RESTRICT_SELF, ruleset, 0)
