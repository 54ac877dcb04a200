"""A student's program, ready to run."""
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Program:
    command: str  # For the shell.
    name: str
    folder: Path  # Where it is run.
    opens_window: bool = False
    dialect: str = ""  # Of SCD, if its loader shows which.
    named_scenes: list[str] = field(default_factory=list)  # The paths of scenes that its sources have in quotes.
    steps: list[str] = field(default_factory=list)  # What was done for the student.
    doubts: list[str] = field(default_factory=list)  # Why it may not draw what the student's own build drew.
    doubted_mistakes: dict[str, str] = field(default_factory=dict)  # By id: why that build may not have had each.
    departures: dict[str, str] = field(default_factory=dict)  # By the hand-in rule.
