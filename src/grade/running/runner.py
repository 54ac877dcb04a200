"""Works out, once for each program, which arguments make it draw."""
import re

from .. import MissingPackage, NeedsPerson
from ..scene import Scene
from .attempt import Attempt, attempt_scene
from .picture_file import PictureReader, is_flat
from .program import Program
from .workspace import Workspace

# Tried in order, after the rubric's own. A lone 1 serves for a count of threads or samples.
FORMS = ("{scene} {image}", "{scene}", "{scene} {image.png}", "{scene} {image.ppm}", "{scene} 1",
         "{scene} {image} {width} {height}", "{scene} {width} {height} {image}", "{scene} {width} {height}",
         "{width} {height} {scene} {image}", "{scene} {image} 1", "{scene} {image} {width}", "{scene} -o {image}",
         "-i {scene} -o {image}", "--input {scene} --output {image}", "{scene} > {image.ppm}",
         "< {scene} > {image.ppm}")
PROBED_SCENES = 2  # On later scenes, only the likeliest forms are tried.
LIKELIEST_FORMS = 2
MOST_TIMEOUTS = 3  # Before the first picture.
# A write just past the pixels is harmless at the course's size, where glibc maps them apart from the heap. A probe's
# smaller picture lies in the heap, and the same write is fatal. These settings of mallopt(3) map that one apart too.
HEAP_DAMAGE = re.compile(r"malloc\(\)|sysmalloc|free\(\)|munmap_chunk|corrupted|double free")
OWN_PAGES = "export MALLOC_MMAP_THRESHOLD_=4096 MALLOC_TOP_PAD_=0; "
PYTHON_PACKAGES = {"PIL": "pil", "cv2": "opencv", "glm": "pyglm", "OpenGL": "opengl", "skimage": "skimage"}
GIVE_COMMAND = "read its README and its main, and give its `run` command in the overrides file"
COPY_SCENE = "give it a `run` command in the overrides file that first copies {scene} there"
FIND_CRASH = ("run it on the scene in its report in a debugger, or built with -g -fsanitize=address. If the fault is "
              "small, mend it in a copy and grade that")


def other_scene_in(log: str) -> str:
    """The path of a scene that a program failed to open, unless that is the one that it was given."""
    complaints = re.findall(r"(?im)^.*(?:not open|n't open|to open|not ?found|no such file|not exist).*", log)
    paths = (path for line in complaints for path in re.findall(r"""[^\s'"(]*\.(?:test|scd)\b""", line))
    return next((path for path in paths if not re.fullmatch(r"(\./)?scene\.\w+", path)), "")


class Runner:
    def __init__(self, reader: PictureReader, workspace: Workspace, program: Program, seconds: float,
                 given: str) -> None:
        """A command that is `given` by a person is run as it is."""
        self.reader = reader
        self.workspace, self.program, self.seconds, self.given = workspace, program, seconds, given
        self.forms = [""] if given else list(dict.fromkeys((workspace.running.arguments, *FORMS)))
        self.form: "str | None" = None  # The one that works.
        self.failures: list[Attempt] = []  # Before it was found: one for each scene.
        self.never_exits = program.opens_window
        self.preamble = ""  # For the shell, before the command.
        self.picture_steps: list[str] = []  # What was done to get at the first picture that was not as asked.
        program.steps += [f"ran it with `{given}`"] * bool(given)
        if program.opens_window:
            workspace.open_display()

    @property
    def is_hopeless(self) -> bool:
        return self.form is None and sum(attempt.timed_out for attempt in self.failures) >= MOST_TIMEOUTS

    def attempt(self, scene: Scene) -> Attempt:
        attempt = self.probe(scene) if self.form is None else self.run(self.form, scene)
        self.never_exits = self.never_exits or attempt.timed_out and attempt.picture is not None
        self.picture_steps = self.picture_steps or [f"took its picture, although {how}"
                                                    for how in attempt.departures.values()]
        if self.form not in (None, self.forms[0]):
            attempt.departures["arguments"] = f"the program does not draw with the arguments {self.forms[0]}"
        return attempt

    def run(self, form: str, scene: Scene) -> Attempt:
        command = self.given.replace("{program}", self.program.command) or f"exec {self.program.command} {form}"

        def attempt_after(preamble: str) -> Attempt:
            return attempt_scene(self.reader, self.workspace, self.program, preamble + command, scene, self.seconds,
                                 self.never_exits)

        attempt = attempt_after(self.preamble)
        if attempt.picture is None and attempt.crashed and not self.preamble and HEAP_DAMAGE.search(attempt.log):
            if (again := attempt_after(OWN_PAGES)).picture is not None:
                self.preamble, attempt = OWN_PAGES, again
                self.program.steps.append("gave its arrays pages of their own, as a large picture has, because it "
                                          "writes past the end of one and crashed")
                self.program.doubts.append("it writes past the end of an array")
        return attempt

    def probe(self, scene: Scene) -> Attempt:
        """A blank picture may come of a misread argument, so it counts only if no form does better."""
        tried: dict[str, Attempt] = {}
        for form in self.forms[:None if len(self.failures) < PROBED_SCENES else LIKELIEST_FORMS]:
            tried[form] = attempt = self.run(form, scene)
            if attempt.picture is not None and not is_flat(attempt.picture):
                self.form = form
                break
            if attempt.machine_failure:
                return attempt
            if attempt.timed_out:
                break
        else:
            self.form = next((form for form, attempt in tried.items() if attempt.picture is not None), None)
        if self.form is None:
            crashes = (crash for crash in tried.values() if crash.crashed)
            self.failures.append(attempt if attempt.timed_out else next(crashes, tried[self.forms[0]]))
            return self.failures[-1]
        if self.form != self.forms[0]:
            self.program.steps.append(f"ran it as `{self.program.name} {self.form}`")
        return tried[self.form]

    def why_no_picture(self) -> NeedsPerson:
        first = self.failures[0]
        if module := re.search(r"No module named '(\w+)", first.log):
            package = PYTHON_PACKAGES.get(module[1], module[1].lower())
            return MissingPackage(f"the Python module {module[1]}", f"python3-{package}")
        if first.timed_out:
            waits = " or waits for a key" * self.program.opens_window
            return NeedsPerson(f"ran out of time with no picture: {first.problem}",
                               f"see whether it is slow{waits}, "
                               "and give it `scene_seconds` or a `run` command in the overrides file")
        last_words = "".join(f' (it printed "{line[:120]}")' for line in first.log.strip().splitlines()[-1:])
        if other := other_scene_in(first.log):
            return NeedsPerson(f"looks for its scene in a place of its own: {other[:120]}", COPY_SCENE)
        if first.crashed:
            return NeedsPerson(f"crashed before it drew anything: {first.problem}{last_words}", FIND_CRASH)
        return NeedsPerson(f"left no picture: {first.problem}{last_words}", GIVE_COMMAND)
