"""What each row should look like, for the class's page."""
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from ..rubric import Rubric
from .coach import Coach
from .judge import Judge
from .pictures import CHECKED_SIZE, read_image
from .step_marker import probes_of


def expected_pictures(judge: Judge, rubric: Rubric, jobs: int) -> dict[str, Image.Image]:
    """By the row's name. Drawing them finds the faults of an instructor's own scenes, before anyone is graded."""
    with ThreadPoolExecutor(jobs) as pool:
        pictures = dict(zip((row.name for row in rubric.scene_rows), pool.map(judge.check, rubric.scene_rows)))
    if rubric.ladder:
        coach = Coach(judge.raytracer, judge.folder, rubric.ladder)
        for row in rubric.step_rows:
            probe = probes_of(rubric.ladder, row)[0]
            pictures[row.name] = read_image(coach.right_picture(probe, probe.size or CHECKED_SIZE))
    return pictures
