"""One run of a student's program on one scene."""
import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from .. import blame_machine
from ..files import is_written_since, open_beneath, stamps, written_since
from ..scene import SCENE_SUFFIXES, Scene
from ..settings import without_mark
from .display import Screen
from .picture_file import FORMATS, LEAST_SIDE, Picture, PictureReader, Unfinished, is_flat
from .process import signal_of
from .program import Program
from .usage import CAN_SEE_PROCESSES
from .watch import Watch
from .workspace import Workspace

USUAL_SIZE = (256, 256)  # For a program that wants to be told, when the scene does not say.
SETTLED_SECONDS = 0.3  # A program that has slept this long with its picture whole is done.
WINDOW_SECONDS = 2  # One that has slept this long with no file has only its window to show.
SEARCH_SECONDS = 0.25
PICTURE_ENDINGS = tuple(f".{format}" for format in FORMATS)
TEXT_SUFFIXES = (*SCENE_SUFFIXES, ".obj", ".mtl")
UNCAUGHT = re.compile(r"^(Traceback \(most recent|Exception in thread|thread '.*' .*panicked|panic: )", re.MULTILINE)


@dataclass
class Attempt:
    picture: "Image.Image | None" = None
    picture_file: bytes = b""  # As the program wrote it, or a BMP of its window.
    problem: str = ""  # Why there is no picture.
    log: str = ""
    seconds: float = 0  # As they count toward its limit.
    timed_out: bool = False
    crashed: bool = False  # A signal, or an error that nothing caught, ended the program.
    machine_failure: str = ""  # If there was one, neither a wrong picture nor the lack of one proves anything.
    departures: dict[str, str] = field(default_factory=dict)  # What the program did, by the hand-in rule it broke.


def picture_name(scene: Scene) -> str:
    return scene.output or ("out.png" if scene.kind == ".test" else "out.bmp")


def place_scene(workspace: Workspace, folder: Path, scene: Scene, dialect: str) -> str:
    """Copies the scene and its assets into `folder`, and gives its name there."""
    name = "scene" + scene.kind
    copies = {folder / name: scene.path, **{folder / asset: scene.path.parent / asset for asset in scene.assets}}
    for copy, original in copies.items():
        if copy.parent.resolve() == copy.parent:
            copy.parent.mkdir(parents=True, exist_ok=True)
        contents = scene.contents(dialect) if original == scene.path else original.read_bytes()
        if original.suffix.lower() in TEXT_SUFFIXES:  # How the instructor saved it must not trip a student's loader.
            contents = re.sub(rb"\r\n?", b"\n", without_mark(contents)).removesuffix(b"\n") + b"\n"
        with open_beneath(workspace.writable, copy, "xb") as target:
            target.write(contents)
    return name


class PictureSearch:
    """Finds the picture among the files that a run writes, wherever in the workspace it is and whatever its name."""

    def __init__(self, reader: PictureReader, root: Path, asked: Path, screen: "Screen | None") -> None:
        self.reader = reader
        self.root, self.asked, self.screen = root, asked, screen
        self.before = stamps(root, (*PICTURE_ENDINGS, asked.name.lower()))
        self.window: "Image.Image | None" = None
        self.found: "tuple[Path, Picture] | None" = None
        self.problem = f"there is no {asked.name}"
        self.next_search = 0.0

    def written(self) -> Iterator[Path]:
        """The file that was asked for comes first, so that a large workspace is walked only if that one is no good."""
        if is_written_since(self.before, self.asked):
            yield self.asked
        yield from (path for path in written_since(self.before, self.root, PICTURE_ENDINGS) if path != self.asked)

    def search(self) -> bool:
        """A whole picture is kept until there is another, since a GLUT program writes again whenever it redraws."""
        for path in self.written():
            try:
                with open_beneath(self.root, path) as file:
                    self.found = path, self.reader.read(file)
                    break
            except Unfinished as reason:
                if self.problem.startswith("there is no") or path == self.asked:
                    self.problem = f"{path.name} {reason}"
            except OSError as error:
                blame_machine(error)
        return self.found is not None

    def is_done(self, watch: Watch, never_exits: bool) -> bool:
        """A program that is still computing may have saved only a preview, unless it is known never to exit."""
        spent = watch.computed + watch.slept
        if spent < self.next_search or not (never_exits or watch.asleep_for >= SETTLED_SECONDS):
            return False
        self.next_search = spent + SEARCH_SECONDS
        return self.search() or watch.asleep_for >= WINDOW_SECONDS and self.look_at_window()

    def look_at_window(self) -> bool:
        """CS184's framework draws there, and saves only when a key is pressed."""
        window = self.screen.window() if self.screen else None
        if window and min(window.size) >= LEAST_SIDE and not is_flat(window):
            self.window = window
        return self.window is not None


def attempt_scene(reader: PictureReader, workspace: Workspace, program: Program, command: str, scene: Scene,
                  seconds: float, never_exits: bool) -> Attempt:
    """`command` is for the shell, with {scene}, {image}, {width} and {height}. {image.png} names a PNG."""
    folder, asked = program.folder, picture_name(scene)
    width, height = scene.size or USUAL_SIZE
    try:
        # An odd `output` is the instructor's, and still must not be read as shell text.
        image = re.sub(r"[^\w.-]", "_", asked)
        values = {"scene": place_scene(workspace, folder, scene, program.dialect), "width": width, "height": height,
                  "image": image, **{f"image.{format}": f"{Path(image).stem}.{format}" for format in FORMATS}}
        script = re.sub(r"\{([\w.]+)\}", lambda match: str(values.get(match[1], match[0])), command)
        search = PictureSearch(reader, workspace.writable, folder / asked, workspace.screen)
        ending = workspace.run(script, folder, seconds, lambda watch: search.is_done(watch, never_exits))
    except OSError as error:
        blame_machine(error)
        return Attempt(problem=f"the program could not be run: {error}")

    attempt = Attempt(log=ending.log, seconds=ending.seconds, timed_out=ending.timed_out,
                      machine_failure=ending.machine_failure,
                      crashed=bool(signal_of(ending.status) or ending.status and UNCAUGHT.search(ending.log)))
    if not search.search() or search.found is None:
        if ending.timed_out and not CAN_SEE_PROCESSES:  # The program may have been asleep all along.
            search.look_at_window()
        if search.window:
            search.window.save(file := io.BytesIO(), "BMP")
            attempt.picture, attempt.picture_file = search.window, file.getvalue()
            attempt.departures["picture-name"] = f"the program drew in its window and wrote no {asked}"
        else:
            attempt.problem = f"the program {ending.describe()}, and {search.problem}"
        return attempt
    path, picture = search.found
    attempt.picture, attempt.picture_file = picture.image, picture.contents
    if path != search.asked:
        attempt.departures["picture-name"] = f"the program wrote {os.path.relpath(path, folder)} and not {asked}"
    if Path(asked).suffix[1:].lower() in set(FORMATS) - {picture.format}:
        attempt.departures["picture-format"] = f"its picture is a {picture.format.upper()}"
    if path.parent.resolve() == path.parent:
        path.unlink(missing_ok=True)  # Some programs append to it, or will not replace it.
    return attempt
