"""A sandbox is a view, and the layers that enforce it."""
import os
from collections.abc import Sequence
from dataclasses import dataclass

from . import landlock
from .bubblewrap import Bubblewrap
from .libc import give_up_privileges
from .seccomp import Filter, network_rules, same_user_rules
from .user import become, hand_over
from .view import Places, View

BUBBLEWRAP, LANDLOCK, SECCOMP, USER = "bubblewrap", "Landlock", "seccomp", "a user of no rights"
OFF = "off"


@dataclass(frozen=True)
class Sandbox:
    """With no layers, it is off."""
    layers: tuple[str, ...] = ()
    view: View = View()
    bubblewrap: "Bubblewrap | None" = None  # If that is one of the layers.

    @property
    def name(self) -> str:
        return ", ".join(self.layers) or OFF


class Confinement:
    """One command's sandbox. The warden makes it, and the command's process enters it."""

    def __init__(self, sandbox: Sandbox, places: Places, command: Sequence[str]) -> None:
        self.places, layers = places, sandbox.layers
        self.command = sandbox.bubblewrap.wrap(command, places) if sandbox.bubblewrap else command
        self.ruleset = landlock.ruleset_of(sandbox.view, places) if LANDLOCK in layers else None
        self.filter = None
        if SECCOMP in layers:
            rules = [*network_rules(places.display is not None), *(() if USER in layers else same_user_rules())]
            self.filter = Filter(rules)
        if places.user is not None:
            hand_over(places, places.user)
        self.must_be_entered = bool({LANDLOCK, SECCOMP, USER}.intersection(layers))  # Bubblewrap is in `command`.

    def close(self) -> None:
        if self.ruleset is not None:
            os.close(self.ruleset)
        if self.filter:
            self.filter.close()

    def enter(self) -> list[int]:
        """Gives the broker's file descriptor, if there must be a broker."""
        if self.places.user is not None:
            os.fchmod(1, 0o666)  # Opening /dev/stdout takes the right to the pipe.
            become(self.places.user)
        if self.places.user is not None or self.ruleset is not None:
            give_up_privileges()
        if self.ruleset is not None:
            landlock.enforce(self.ruleset)
        return self.filter.enforce() if self.filter else []
