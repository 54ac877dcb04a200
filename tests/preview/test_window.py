"""--show in a real window. `make test-preview` runs this on an X server of its own."""
import os
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SCENE = """(Settings (size 120 80) (frames 4) (background 0 0 .2))
(Material m (color 1 {.2t} 0) (ka 1)) (Sphere ball (material m)) (Light fill (color 1 1 1)) (Camera cam)
(G world (I eye cam) (I fill fill) (I ball ball (T .5 .3 -5))) (Render world)"""


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout.strip()


class WindowTest(unittest.TestCase):
    def start(self, *options):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "100%s.scd").write_text(SCENE)
        with open(self.folder / "log", "w") as log:
            self.program = subprocess.Popen([os.environ["RAYTRACER"], "100%s.scd", "--show", *options],
                                            cwd=self.folder, stdout=log, stderr=log)
        self.addCleanup(self.end)
        self.window = self.wait_for(self.find_window)

    def end(self):
        self.program.kill()
        self.program.wait()
        self.wait_for(lambda: not self.find_window())

    def find_window(self):
        return xdotool("search", "--onlyvisible", "--name", "^raytracer: 100%s.scd")

    def log(self):
        return (self.folder / "log").read_text()

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, self.log())
            time.sleep(0.02)
        return result

    def try_to_dump(self):
        """xwd asks for the window's size and then for its pixels, so it fails if the window shrinks in between."""
        xwd = subprocess.run(["xwd", "-silent", "-id", self.window], stdout=subprocess.PIPE)
        return xwd.stdout if xwd.returncode == 0 else None

    def screenshot(self):
        """The window's pixels as red, green and blue, top row first."""
        dump = self.wait_for(self.try_to_dump)
        header = struct.unpack(">25I", dump[:100])
        width, height, pixel_bytes, row_bytes = header[4], header[5], header[11] // 8, header[12]
        pixels = dump[-height * row_bytes:]
        return bytes(pixels[y * row_bytes + x * pixel_bytes + c]
                     for y in range(height) for x in range(width) for c in (2, 1, 0))

    def shows(self, name):
        path = self.folder / name
        return path.exists() and path.read_bytes().split(b"\n255\n", 1)[1] == self.screenshot()

    def point_at(self, x, y):
        xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y):
        self.point_at(x, y)
        xdotool("mousedown", 1, "sleep", 0.3, "mouseup", 1)

    def close_with(self, key):
        self.point_at(1, 1)
        xdotool("key", key)
        self.assertEqual(self.program.wait(60), 0, self.log())

    def test_shows_the_file_explains_a_click_and_stays_until_closed(self):
        self.start("out.ppm", "--crop", "40,10,60,50")
        self.wait_for(lambda: self.shows("out.ppm"))
        self.click(38, 22)
        self.wait_for(lambda: "pixel     255 0 0" in self.log())
        self.assertIn("pixel 78 32 of 120x80", self.log())
        self.assertIn("world/ball", self.log())
        self.close_with("Escape")

    def test_a_picture_larger_than_the_screen_is_shrunk(self):
        self.start("out.ppm", "--size", "1440x360")
        self.assertIn("720x180", xdotool("getwindowgeometry", self.window))
        self.click(100, 50)
        self.wait_for(lambda: "pixel 201 101 of 1440x360" in self.log())

    def test_fills_in_while_rendering(self):
        self.start("out.ppm", "--samples", "65536", "--size", "400", "--threads", "1")
        self.wait_for(lambda: self.screenshot()[:3] == bytes([0, 0, 51]))
        self.assertEqual(self.screenshot()[-3:], bytes(3))

    def test_destroying_the_window_loses_nothing(self):
        self.start("out.ppm", "--samples", "4096")
        xdotool("windowclose", self.window)
        self.assertEqual(self.program.wait(60), 0, self.log())
        self.assertTrue((self.folder / "out.ppm").exists())

    def test_an_animation_plays_in_a_loop(self):
        self.start("%d.ppm", "--frames", "all", "--fps", "3")
        for frame in (3, 0, 1, 2, 3, 0):
            self.wait_for(lambda: self.shows(f"{frame}.ppm"))
        self.close_with("q")

    def test_watch_keeps_the_window_through_a_broken_scene(self):
        self.start("out.ppm", "--watch")
        self.wait_for(lambda: self.shows("out.ppm"))
        (self.folder / "100%s.scd").write_text("(G world")
        self.wait_for(lambda: "error" in self.log())
        self.click(78, 32)
        self.wait_for(lambda: "world/ball" in self.log())
        (self.folder / "100%s.scd").write_text(SCENE.replace("120 80", "90 70"))
        self.wait_for(lambda: len(self.screenshot()) == 3 * 90 * 70 and self.shows("out.ppm"))
        self.close_with("Escape")


if __name__ == "__main__":
    unittest.main()
