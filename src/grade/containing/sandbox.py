"""Bubblewrap, set up so that a student's code sees the system's programs and libraries, and its own work."""
import glob
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

SYSTEM = ("/usr", "/bin", "/sbin", "/lib*", "/opt", "/nix/store", "/etc/alternatives", "/etc/ld.so.*", "/etc/fonts",
          "/etc/glvnd", "/etc/matplotlibrc", "/etc/python3*", "/etc/java*", "/etc/openmpi", "/etc/passwd", "/etc/group")
# A course may offer libraries through these.
SEARCH_PATHS = ("CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH")
MOST_THREADS = 4096


@dataclass(frozen=True)
class Sandbox:
    mounts: tuple[str, ...]  # Bubblewrap's options.

    def wrap(self, command: Sequence[str], folder: Path, temporary: Path, writable: Path, readable: Iterable[Path],
             megabytes: float) -> list[str]:
        """`temporary` becomes /tmp. The kernel's limits catch what grows too fast for `Watch`."""
        return ["bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev",
                "--bind", str(temporary), "/tmp", "--bind", str(temporary), "/dev/shm", *self.mounts,
                *(word for path in readable for word in ("--ro-bind-try", str(path), str(path))),
                "--bind", str(writable), str(writable), "--remount-ro", "/dev", "--remount-ro", "/",
                "--chdir", str(folder),
                "prlimit", f"--nproc={MOST_THREADS}", f"--data={int(2 * megabytes) + 8192 << 20}", *command]

    def problem(self, scratch: Path) -> str:
        """Why it does not work on this machine, or ""."""
        if not shutil.which("bwrap"):
            return "bubblewrap is not installed"
        (folder := scratch / "probe").mkdir()
        done = subprocess.run(self.wrap(["sh", "-c", "(true)"], folder, folder, folder, (), 0), capture_output=True,
                              text=True, errors="replace")
        return f"bubblewrap does not work here ({done.stderr.strip()})" if done.returncode else ""


def sandbox_that(shares: Iterable[Path], hides: Iterable[Path]) -> Sandbox:
    """Of a shared path and a hidden one that holds it, or the reverse, the inner one decides."""
    offered = [Path(folder) for name in SEARCH_PATHS for folder in os.environ.get(name, "").split(":")]
    shared = {Path(path) for pattern in SYSTEM for path in glob.glob(pattern)}
    shared |= {path for path in (*offered, *shares, Path(sys.prefix), Path(sys.base_prefix))
               if path.is_absolute() and path.exists()}
    mounts = {path: ["--ro-bind", str(path), str(path)] for path in shared}
    for secret in (path.resolve() for path in hides if path.exists()):
        for path in shared:
            if secret.is_relative_to(path.resolve()):
                inside = path / secret.relative_to(path.resolve())
                mounts[inside] = ["--tmpfs", str(inside)] if secret.is_dir() else ["--ro-bind", os.devnull, str(inside)]
    return Sandbox(tuple(word for path in sorted(mounts) for word in mounts[path]))
