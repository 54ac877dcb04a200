"""The benchmark's generated scenes. Each function writes its files into `folder` and gives the scene's path."""

import math
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree

STAGE = """\
(Material clay (color .9 .6 .4) (ka .2) (kd .7) (ks .3) (ksp 30))
(Material slate (color .5 .6 .8) (ka .2) (kd .7))
(Sphere ball (material clay))
(Light fill (type ambient) (color .4 .4 .4))
(Light bulb (type point) (color .5 .5 .5))
(Light panel (type point) (color 1.5 1.5 1.5) (side 24))
(Camera view (l -.3) (r .3) (b -.3) (t .3))
(G lamps (I left bulb (T -5 6 4)) (I right bulb (T 6 5 2)) (I top bulb (T 0 8 -2)))
(G skylight (I wide panel (R -90 1 0 0) (T 0 4 0)))
(G stage (I eye view (LookAt 0 2.2 3.8  0 0 0  0 1 0)) (I ambient fill))
(Render scene)
"""

FLOOR = "(Mesh floor (v -40 -1.1 -40) (v -40 -1.1 40) (v 40 -1.1 40) (v 40 -1.1 -40) (f 1 2 3 4) (material slate))\n"


def write(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(lines)
    return path


def write_scene(path: Path, definitions: str, instances: Iterable[str], lights: str = "lamps") -> Path:
    def lines() -> Iterator[str]:
        yield f"{STAGE}{definitions}(G scene (I set stage) (I lights {lights})\n"
        yield from instances
        yield ")\n"

    return write(path, lines())


def bumpy_sphere(triangles: int) -> Iterator[str]:
    """OBJ lines for a closed, rippled ball of as nearly that many triangles as its rings allow."""
    rings = round(math.sqrt(triangles / 4))
    around = round(triangles / 2 / rings)
    yield "v 0 1 0\nv 0 -1 0\n"
    for ring in range(rings):
        down = math.pi * (ring + 1) / (rings + 1)
        for step in range(around):
            turn = 2 * math.pi * step / around
            radius = 1 + 0.08 * math.sin(12 * down) * math.sin(12 * turn) * math.sin(down)
            across = radius * math.sin(down)
            yield f"v {across * math.cos(turn):.6f} {radius * math.cos(down):.6f} {across * math.sin(turn):.6f}\n"

    def at(ring: int, step: int) -> int:
        return 1 if ring < 0 else 2 if ring == rings else 3 + ring * around + step % around

    for ring in range(-1, rings):
        for step in range(around):
            if ring >= 0:
                yield f"f {at(ring, step)} {at(ring, step + 1)} {at(ring + 1, step)}\n"
            if ring < rings - 1:
                yield f"f {at(ring, step + 1)} {at(ring + 1, step + 1)} {at(ring + 1, step)}\n"


def include_bumpy_sphere(folder: Path, triangles: int) -> str:
    path = folder / f"bumpy_{triangles}.obj"
    if not path.exists() or path.stat().st_mtime < Path(__file__).stat().st_mtime:
        write(path.with_suffix(".part"), bumpy_sphere(triangles)).replace(path)
    return f'(Include bumpy "{path.name}" (material clay) (smooth 1))\n'


def mesh_on_floor(folder: Path, triangles: int, lights: str = "lamps") -> Path:
    path = folder / f"bumpy_{triangles}_{lights}.scd"
    return write_scene(path, FLOOR + include_bumpy_sphere(folder, triangles), ["(I a bumpy) (I b floor)"], lights)


def mesh_copies(folder: Path, triangles: int, copies: int) -> Path:
    instances = (f"(I copy bumpy (S .1) (T {i % 10 / 4 - 1} {i // 10 % 10 / 4 - 1} {-(i // 100) / 4}))\n"
                 for i in range(copies))
    return write_scene(folder / f"copies_{copies}.scd", include_bumpy_sphere(folder, triangles), instances)


def instance_lines(folder: Path, count: int) -> Path:
    """One group with `count` lines, each of which places a sphere."""
    uniform = random.Random(1).uniform
    lines = (f"  (I s{i} ball (S {uniform(.002, .01):.4f}) (R {uniform(0, 360):.1f} 0 1 0) "
             f"(T {uniform(-1, 1):.4f} {uniform(-1, 1):.4f} {uniform(-1, 1):.4f}))\n" for i in range(count))
    return write_scene(folder / f"lines_{count}.scd", "", lines)


def million_sphere_dag(folder: Path) -> Path:
    """A cube of 100 spheres a side, from three groups."""
    groups = ""
    for name, part, place in [("row", "dot", "{} 0 0"), ("sheet", "row", "0 {} 0"), ("cube", "sheet", "0 0 {}")]:
        groups += f"(G {name}" + "".join(f" (I n {part} (T {place.format(i - 49.5)}))" for i in range(100)) + ")\n"
    return write_scene(folder / "million.scd", "(Sphere dot (radius .4) (material clay))\n" + groups,
                       ["(I all cube (S .015) (R 30 0 1 0))"])


def asteroid(folder: Path) -> Path:
    """32,768 triangles that tumble."""
    rock = "(Settings (frames 200))\n(Geosphere rock (level 6) (jitter .25) (smooth 1) (material clay))\n"
    return write_scene(folder / "asteroid.scd", rock, ["(I a rock (R {720u} 1 0 0) (R {360u} 0 1 0))"])


def without_textures(folder: Path, scene: Path) -> Path:
    """A copy of an XML scene with every texture, and every use of one, taken out."""
    tree = ElementTree.parse(scene)
    for element in list(tree.iter()):
        for textures in element.findall("Textures"):
            element.remove(textures)
        if "plyFile" in element.attrib:
            element.set("plyFile", str(scene.parent / element.attrib["plyFile"]))
    path = folder / f"{scene.stem}_plain.xml"
    tree.write(path)
    return path
