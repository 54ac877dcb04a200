"""Builds students' ray tracers, runs them on a rubric of scenes, and reports. See docs/grader.md.

A submission goes through the folders in this order: intake, building, running, judging, reporting. Whatever builds or
runs it goes through containing. Once a class is graded, matching compares its code.
"""
import errno

# The errors that say that the machine is short of something, whoever met them.
MACHINE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO, errno.ESTALE, errno.ENOMEM,
                  errno.EAGAIN, errno.EMFILE, errno.ENFILE)


class CannotGrade(Exception):
    """A fault of the machine, the rubric or the command line. It stops the run, and costs no student a point."""


class MachineFailure(Exception):
    """The machine, or the run's deadline, cut one student's grading short. What came of it is not a grade."""


class NeedsPerson(Exception):
    """Why one student's work could not be built or run, and the next thing to try.

    The class's page groups students by the cause up to its first colon, so one student's details come after that.
    """

    def __init__(self, cause: str, next_step: str) -> None:
        super().__init__(f"{cause}. Next: {next_step}")


class KnownCause(NeedsPerson):
    """The grader knows what is wrong, and not only that a tool failed."""


class MissingPackage(KnownCause):
    """The student's work needs something that this machine lacks."""

    def __init__(self, what: str, packages: str) -> None:
        super().__init__(f"needs {what}, which is not installed", f"sudo apt-get install {packages}, and grade again")


def blame_machine(error: BaseException) -> None:
    """Raises MachineFailure if `error` is the machine's fault. Call it before an error is put down to a student."""
    if isinstance(error, OSError) and error.errno in MACHINE_ERRORS:
        raise MachineFailure(f"the machine failed ({error.strerror})") from error
