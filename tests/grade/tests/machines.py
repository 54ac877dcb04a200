"""Commands that make this machine seem to lack something, for whatever is put after them."""
import os
import subprocess
import sys

IS_ROOT = os.geteuid() == 0
# A filter makes the kernel answer some calls as one without them would.
WITHOUT_CALLS = """
import errno, os, sys
from grade.containing.seccomp import Filter, refused, where
rules = {"namespaces": [refused(name, errno.EPERM, where(0, 0x20000, 0x20000)) for name in ("clone", "unshare")],
         "landlock": [refused("landlock_create_ruleset", errno.ENOSYS)],
         "seccomp": [refused("seccomp", errno.ENOSYS), refused("prctl", errno.EINVAL, where(0, 22))],
         "users": [refused("setgroups", errno.EPERM)]}
Filter([rule for name in sys.argv[1].split() for rule in rules[name]]).enforce()
os.execvp(sys.argv[2], sys.argv[2:])
"""


def without(*features):
    return [sys.executable, "-B", "-c", WITHOUT_CALLS, " ".join(features)]


def with_mounts(script):
    """The mounts that `script` makes are seen by the command alone."""
    return ["unshare", "--mount", *["--map-root-user"] * (not IS_ROOT), "sh", "-ec", f'{script}; exec "$@"', "sh"]


def works(command):
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


HAS_BUBBLEWRAP = works(["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"])
HAS_LANDLOCK = sys.platform == "linux" and works(
    [sys.executable, "-c", "import ctypes; assert ctypes.CDLL(None).syscall(444, 0, 0, 1) > 0"])
CAN_MOUNT = works([*with_mounts("mount -t tmpfs none /tmp"), "true"])
