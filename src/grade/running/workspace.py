"""The scratch space of one student, and the one way to run a command in it."""
import contextlib
import math
import os
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path

from .. import MissingPackage
from ..containing.sandbox import USER, Sandbox
from ..containing.user import unused_user
from ..containing.view import SEARCH_PATHS, Places
from ..files import remove_tree, temporary_folder
from ..rubric import Running
from .disk import Disk
from .display import Display, Screen, display_for_students
from .process import KEPT_BYTES, Ending, run
from .warden import Command, Warden
from .watch import Limits, Watch


class Workspace:
    def __init__(self, folder: Path, running: Running, sandbox: Sandbox, stack: contextlib.ExitStack) -> None:
        self.running, self.sandbox, self.stack = running, sandbox, stack
        self.folder = folder
        self.writable = folder / "work"
        self.copy = self.writable / "submission"
        self.aids = folder / "aids"  # What the grader adds to a build. The student's code can only read it.
        self.display: "Display | None" = None
        self.user = stack.enter_context(unused_user()) if USER in sandbox.layers else None
        self.warden = stack.enter_context(contextlib.closing(Warden(sandbox, running.memory_megabytes)))
        self.deadline = math.inf  # Of the next command, by `time.monotonic`.
        for made in (self.writable / "home", self.aids):
            made.mkdir(parents=True)
        # Whatever else is in the grader's environment, such as make's own variables, must not reach a submission.
        self.environment = {name: os.environ[name] for name in ("PATH", *SEARCH_PATHS) if name in os.environ}
        self.environment.update(HOME=str(self.writable / "home"), MPLBACKEND="Agg")
        if sandbox.layers:
            self.environment["PATH"] = sandbox.view.search_path

    @property
    def screen(self) -> "Screen | None":
        return self.display.screen if self.display else None

    def open_display(self) -> None:
        if self.display is None:
            self.display = self.stack.enter_context(
                display_for_students(self.folder, self.aids / "Xauthority", may_use_own=not self.sandbox.layers))
            if self.display is None:
                raise MissingPackage("a display", "xvfb libgl1-mesa-dri")
            self.environment.update(self.display.environment)

    def run(self, script: str, folder: Path, seconds: float, is_done: Callable[[Watch], bool] = lambda watch: False,
            kept_bytes: int = KEPT_BYTES) -> Ending:
        """Runs a shell command."""
        # The folder is entered from within the sandbox, since the student's code may have made it a link.
        words = ["/bin/sh", "-c", f"cd {shlex.quote(str(folder))} || exit\n{script}"]
        places = Places(self.writable, self.folder / "temporary", self.aids,
                        self.display.socket if self.display else None, self.user)
        places.temporary.mkdir(0o700, exist_ok=True)
        disk = Disk((self.writable, places.temporary), self.user, self.running.disk_megabytes * 2**20)
        limits = Limits(seconds, self.running.memory_megabytes, self.running.processes, disk, self.deadline)
        try:
            command = Command(words, {**self.environment, "TMPDIR": str(places.temporary)}, places)
            return run(self.warden, command, limits, kept_bytes, is_done)
        finally:
            if not (self.sandbox.bubblewrap and self.sandbox.bubblewrap.has_left_only_mount_points(places)):
                remove_tree(places.temporary)

    def shown(self, path: Path) -> str:
        """As the student knows it."""
        return os.path.relpath(path, self.copy)


@contextlib.contextmanager
def open_workspace(scratch: Path, running: Running, sandbox: Sandbox) -> Iterator[Workspace]:
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(temporary_folder(scratch))
        try:
            yield Workspace(folder, running, sandbox, stack)
        finally:
            folder.chmod(0o700)  # Its user is given up before it is removed, and may go to another student.
