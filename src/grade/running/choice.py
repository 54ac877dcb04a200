"""Chooses the strongest sandbox that works on this machine, by trying each."""
import os
import shlex
import sys
from pathlib import Path

from .. import CannotGrade, MachineFailure
from ..containing.bubblewrap import bubblewrap_for
from ..containing.sandbox import BUBBLEWRAP, LANDLOCK, SECCOMP, USER, Sandbox
from ..containing.view import View
from ..rubric import Running
from .workspace import open_workspace

CHOICES = ((BUBBLEWRAP,), (LANDLOCK, SECCOMP, USER), (LANDLOCK, SECCOMP), (SECCOMP, USER))
FILES_ONLY = ((LANDLOCK, USER), (USER,))  # These leave the network open.
REMEDY = ("Install bubblewrap (sudo apt-get install bubblewrap), or grade on Linux 5.13 or later. In a virtual machine "
          "with nothing to lose, SANDBOX=off or --sandbox off runs students' code with your rights")
PROBE_SECONDS = 120


def probe_script(sandbox: Sandbox) -> str:
    """Prints what is wrong. A user's rights are the files' own affair, so each file is tried."""
    lines = ["echo > made && command -p chmod +x made || exit"]
    if USER in sandbox.layers:
        lines += [f"[ -r {path} ] || {{ echo that user cannot read {path}; exit 1; }}"
                  for path in map(shlex.quote, map(str, sandbox.view.shared))]
    if USER in sandbox.layers and LANDLOCK not in sandbox.layers:
        lines += [f"[ -r {path} ] || [ -x {path} ] && {{ echo any user can read {path}, so chmod 700 it or a folder "
                  "above it; exit 1; }" for path in map(shlex.quote, map(str, sandbox.view.secrets))]
    return "\n".join([*lines, "exit 0"])


def problem_with(sandbox: Sandbox, scratch: Path, running: Running) -> str:
    """Why it does not work on this machine, or ""."""
    if BUBBLEWRAP in sandbox.layers and not sandbox.bubblewrap:
        return "it is not installed"
    try:
        with open_workspace(scratch, running, sandbox) as workspace:
            (script := workspace.aids / "probe.sh").write_bytes(os.fsencode(probe_script(sandbox)))
            ending = workspace.run(f". {shlex.quote(str(script))}", workspace.writable, PROBE_SECONDS)
    except (MachineFailure, OSError) as error:
        return str(error)
    return "" if ending.status == 0 else ending.log.strip() or ending.machine_failure or f"it {ending.describe()}"


def choose_sandbox(view: View, scratch: Path, private: Path, running: Running, allows_network: bool) -> Sandbox:
    """No student's code can enter the folder `private`, which lasts as long as the sandbox is used."""
    if sys.platform != "linux":
        raise CannotGrade(f"students' code can be contained only on Linux, so none was run. {REMEDY}")
    problems = []
    for layers in CHOICES + FILES_ONLY * allows_network:
        if USER not in layers or os.geteuid() == 0:
            sandbox = Sandbox(layers, view, bubblewrap_for(view, private) if BUBBLEWRAP in layers else None)
            if not (problem := problem_with(sandbox, scratch, running)):
                return sandbox
            problems.append(f"  {sandbox.name}: {problem}")
    raise CannotGrade("\n".join(["nothing on this machine can contain students' code, so none was run.", *problems,
                                 REMEDY]))
