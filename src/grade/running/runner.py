"""Works out, once for each program, which arguments make it draw."""
import re
from dataclasses import dataclass

from .. import MissingPackage, NeedsPerson
from ..scene import Scene
from .attempt import Attempt, attempt_scene
from .picture_file import PictureReader, is_flat
from .program import Program
from .scene_places import copying_to, other_scene_in, places_of, removing
from .workspace import Workspace

# Tried in order, after the rubric's own. A lone 0 turns a feature off, and a 1 is a count of threads or samples.
FORMS = ("{scene} {image}", "{scene}", "{scene} {image.png}", "{scene} {image.ppm}", "{scene} 1", "{scene} {image} 0",
         "{scene} {image} {width} {height}", "{scene} {width} {height} {image}", "{scene} {width} {height}",
         "{width} {height} {scene} {image}", "{scene} {image} 1", "{scene} {image} {width}",
         "{scene} -o {image}", "-i {scene} -o {image}", "--input {scene} --output {image}",
         "{scene} > {image.ppm}", "< {scene} > {image.ppm}")
PROBED_SCENES = 2  # On later scenes, only the likeliest forms are tried.
LIKELIEST_FORMS = 2
MOST_TIMEOUTS = 3  # Before the first picture.
# A write just past the pixels is harmless at the course's size, where glibc maps them apart from the heap. A probe's
# smaller picture lies in the heap, and the same write is fatal. These settings of mallopt(3) map that one apart too.
HEAP_DAMAGE = re.compile(r"malloc\(\)|sysmalloc|free\(\)|munmap_chunk|corrupted|double free")
OWN_PAGES = "export MALLOC_MMAP_THRESHOLD_=4096 MALLOC_TOP_PAD_=0; "
PYTHON_PACKAGES = {"PIL": "pil", "cv2": "opencv", "glm": "pyglm", "OpenGL": "opengl", "skimage": "skimage"}
GIVE_COMMAND = "read its README and its main, and give its `run` command in the overrides file"
CHANGE_PATH = "change that path to scene.scd or scene.test in a copy, and grade that"
FIND_CRASH = ("run it on the scene in its report in a debugger, or built with -g -fsanitize=address. If the fault is "
              "small, mend it in a copy and grade that")


@dataclass(frozen=True)
class Form:
    """One way to give a program its scene."""
    arguments: str
    copies_scene: bool = False  # The scene is also put in the places where the program looks for one of its own.


def last_words_of(attempt: Attempt) -> str:
    return "".join(f' (it printed "{line[:120]}")' for line in attempt.log.strip().splitlines()[-1:])


class Runner:
    def __init__(self, reader: PictureReader, workspace: Workspace, program: Program, given: str) -> None:
        """A command that is `given` by a person is run as it is."""
        self.reader, self.workspace, self.program, self.given = reader, workspace, program, given
        self.forms = [Form("")] if given else list(map(Form, dict.fromkeys((workspace.running.arguments, *FORMS))))
        self.form: "Form | None" = None  # The one that works.
        self.places = [] if given else places_of(program.named_scenes, program.folder, workspace.writable)
        self.failures: list[Attempt] = []  # Before it was found: one for each scene.
        self.slow_guess = ""  # What came of the rubric's arguments, if a form after them ran out of time.
        self.never_exits = program.opens_window
        self.preamble = ""  # For the shell, before the command.
        self.picture_steps: list[str] = []  # What was done to get at the first picture that was not as asked.
        program.steps += [f"ran it with `{given}`"] * bool(given)
        if program.opens_window:
            workspace.open_display()

    @property
    def is_hopeless(self) -> bool:
        return self.form is None and sum(attempt.timed_out for attempt in self.failures) >= MOST_TIMEOUTS

    def attempt(self, scene: Scene, seconds: float) -> Attempt:
        attempt = self.find_form(scene, seconds) if self.form is None else self.run(self.form, scene, seconds)
        self.never_exits = self.never_exits or attempt.timed_out and attempt.picture is not None
        self.picture_steps = self.picture_steps or [f"took its picture, although {how}"
                                                    for how in attempt.departures.values()]
        if self.form and self.form.copies_scene:
            attempt.departures["arguments"] = "the program does not open the scene that it is given"
        elif self.form not in (None, self.forms[0]):
            attempt.departures["arguments"] = f"the program does not draw with the arguments {self.forms[0].arguments}"
        return attempt

    def run(self, form: Form, scene: Scene, seconds: float) -> Attempt:
        command = self.given.replace("{program}", self.program.command)
        command = command or f"exec {self.program.command} {form.arguments}"
        if form.copies_scene or self.form is None:
            command = (copying_to if form.copies_scene else removing)(self.places) + command

        def attempt_after(preamble: str) -> Attempt:
            return attempt_scene(self.reader, self.workspace, self.program, preamble + command, scene, seconds,
                                 self.never_exits)

        attempt = attempt_after(self.preamble)
        if attempt.picture is None and attempt.crashed and not self.preamble and HEAP_DAMAGE.search(attempt.log):
            if (again := attempt_after(OWN_PAGES)).picture is not None:
                self.preamble, attempt = OWN_PAGES, again
                self.program.steps.append("gave its arrays pages of their own, as a large picture has, because it "
                                          "writes past the end of one and crashed")
                self.program.doubts.append("it writes past the end of an array")
        return attempt

    def forms_with_copies(self, failed: Form, attempt: Attempt) -> list[Form]:
        """Those to try next, if the program's sources name a scene or it has said which one it could not open."""
        if self.given or failed != self.forms[0]:
            return []
        if (sought := other_scene_in(attempt.log)) and sought not in self.places:
            self.places += places_of([sought], self.program.folder, self.workspace.writable)
        return [Form(arguments, copies_scene=True) for arguments in (failed.arguments, "") if self.places]

    def find_form(self, scene: Scene, seconds: float) -> Attempt:
        """A blank picture may come of a misread argument, so it counts only if no form does better."""
        tried: dict[Form, Attempt] = {}
        waiting = self.forms[:None if len(self.failures) < PROBED_SCENES else LIKELIEST_FORMS]
        while waiting:
            form = waiting.pop(0)
            tried[form] = attempt = self.run(form, scene, seconds)
            if attempt.picture is not None and not is_flat(attempt.picture):
                self.form = form
                break
            if attempt.machine_failure:
                return attempt
            # A loop that reads until the end of its file never ends if the file could not be opened.
            waiting = self.forms_with_copies(form, attempt) + ([] if attempt.timed_out else waiting)
        if attempt.timed_out and not (usual := tried[self.forms[0]]).timed_out and not form.copies_scene:
            self.slow_guess = (f"with `{self.forms[0].arguments}` {usual.problem}{last_words_of(usual)}, and with "
                               f"the guess `{form.arguments}` it ran out of time")
        if self.form is None and not attempt.timed_out:
            self.form = next((form for form, attempt in tried.items() if attempt.picture is not None), None)
        if self.form is None:
            # Where the scene was copied, the other tries may have failed only for the lack of it.
            telling = [tried[form] for form in tried if form.copies_scene] or list(tried.values())
            crashes = (crash for crash in telling if crash.crashed)
            self.failures.append(attempt if attempt.timed_out else next(crashes, telling[0]))
            return self.failures[-1]
        if self.form.copies_scene:
            self.program.steps.append(f"copied each scene to {self.places[0]}, since it opens a scene of its own")
        elif self.form != self.forms[0]:
            self.program.steps.append(f"ran it as `{self.program.name} {self.form.arguments}`")
            if self.form.arguments[-1].isdigit():
                self.program.doubts.append("it wants a number as an argument, which the grader guessed")
        return tried[self.form]

    def why_no_picture(self) -> NeedsPerson:
        first = self.failures[0]
        if module := re.search(r"No module named '(\w+)", first.log):
            package = PYTHON_PACKAGES.get(module[1], module[1].lower())
            return MissingPackage(f"the Python module {module[1]}", f"python3-{package}")
        if self.slow_guess:
            return NeedsPerson(f"wants other arguments: {self.slow_guess}", GIVE_COMMAND)
        if first.timed_out:
            waits = ", or waits for a key" * self.program.opens_window
            return NeedsPerson(f"ran out of time with no picture: {first.problem}",
                               f"see whether its loader loops at a line that it does not know{waits}. If it is only "
                               "slow, give it `scene_seconds` or a `run` command in the overrides file")
        if (other := other_scene_in(first.log)) and other not in self.places:
            return NeedsPerson(f"looks for its scene in a place of its own: {other[:120]}", CHANGE_PATH)
        if first.crashed:
            return NeedsPerson(f"crashed before it drew anything: {first.problem}{last_words_of(first)}", FIND_CRASH)
        return NeedsPerson(f"left no picture: {first.problem}{last_words_of(first)}", GIVE_COMMAND)
