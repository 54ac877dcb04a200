"""A user of no rights, for one student alone. Only root can run a command as one."""
import contextlib
import os
import pwd
import signal
import socket
import stat
from collections.abc import Iterator
from pathlib import Path

from .. import MachineFailure
from ..files import entries, remove_tree
from .view import Places

# Neither Debian nor systemd gives these out, and a container's usual 65,536 users include them.
USERS = range(60600, 61100)
# Any user can write in these, unless Landlock forbids it.
PUBLIC_FOLDERS = (Path("/tmp"), Path("/var/tmp"), Path("/dev/shm"), Path("/run/lock"))


def files_left_by(user: int) -> Iterator[Path]:
    """What the user has put in the public folders."""
    for folder in PUBLIC_FOLDERS:
        for name in os.listdir(folder) if folder.is_dir() else ():
            with contextlib.suppress(FileNotFoundError):
                if (folder / name).lstat().st_uid == user:
                    yield folder / name


def remove_files_left_by(user: int) -> None:
    for path in list(files_left_by(user)):
        remove_tree(path)


@contextlib.contextmanager
def unused_user() -> Iterator[int]:
    """Graders keep out of each other's way by holding a socket's name, which the kernel frees however they end."""
    with socket.socket(socket.AF_UNIX) as claim:
        for user in sorted(set(USERS) - {account.pw_uid for account in pwd.getpwall()}):
            with contextlib.suppress(OSError):
                claim.bind(f"\0raytracer-grade-{user}")
                break
        else:
            raise MachineFailure("no user is free")
        remove_files_left_by(user)
        try:
            yield user
        finally:
            remove_files_left_by(user)


def hand_over(places: Places, user: int) -> None:
    """Gives the user what the grader has put in place since the last command. None of its processes is running."""
    os.chown(places.writable.parent, 0, user)
    places.writable.parent.chmod(0o710)
    for root in (places.writable, places.temporary):
        for path, status in ((str(root), root.lstat()), *entries(str(root))):
            # A second link may have been made to someone else's file.
            if status.st_uid != user and (stat.S_ISDIR(status.st_mode) or status.st_nlink == 1):
                os.chown(path, user, user, follow_symlinks=False)
    for path, status in ((str(places.aids), places.aids.lstat()), *entries(str(places.aids))):
        os.chmod(path, 0o755 if status.st_mode & stat.S_IXUSR else 0o644)


def become(user: int) -> None:
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def end_processes_of(user: int) -> None:
    """One signal to all that the user may signal, which no process escapes by forking."""
    if (helper := os.fork()) == 0:
        try:
            become(user)
            os.kill(-1, signal.SIGKILL)
        finally:
            os._exit(0)
    os.waitpid(helper, 0)
