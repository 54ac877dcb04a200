"""Check the program against the corpus of real scenes: each loads, converts and gives its expected image."""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

# The groups of images in each folder of the shared material.
FOLDERS = {"corpus": ["course", "bounces", "json", "xml"], "courses": ["cse167", "metu-json"]}
GROUPS = [group for groups in FOLDERS.values() for group in groups]
# Path tracing every case takes minutes, so these groups are sampled: the scenes whose names hold these words.
QUICK_CASES = {"courses": {"cse168": ["analytic", "direct", "cornell.test", "cornellNEE", "mis.test"],
                           "metu-paths": ["jaroslav_diffuse.", "glossy_area_sphere"]}}
VECTOR_PATHS = ["baseline", "avx2", "avx512"]
SMALL = ["--size", "96x64", "--samples", "4"]

BROKEN = {"scd/cs184/broken_number.scd": "broken_number.scd:57:"}
BLACK = {"scd/as3/fish.scd", "scd/cs148/city.scd"}
MESH_EXTENSIONS = {".obj", ".ply", ".smf"}
SCENE_EXTENSIONS = {".scd", ".json", ".xml", ".test"}
BMP_HEADER_BYTES = 54


class Checker:
    """Each check returns what is wrong, or an empty string."""

    def __init__(self, program: Path, corpus: Path, scratch: Path) -> None:
        self.program = program
        self.corpus = corpus
        self.scratch = scratch

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.program, *arguments], capture_output=True, text=True, errors="replace", timeout=300)

    def render(self, scene: Path, *options: str) -> tuple[bytes | None, str]:
        """The pixels of a small picture, or None if there is none, and the messages."""
        image = self.scratch / "picture.bmp"
        done = self.run(scene, image, *SMALL, *options)
        return image.read_bytes()[BMP_HEADER_BYTES:] if done.returncode == 0 else None, done.stderr

    def vector_paths(self) -> list[str]:
        scene = self.scratch / "empty.scd"
        scene.write_text("(G nothing) (Render nothing)")
        return [path for path in VECTOR_PATHS if self.render(scene, "--isa", path)[0] is not None]

    def check_mesh(self, mesh: Path) -> str:
        scene = self.scratch / "mesh.scd"
        scene.write_text(f'(Include mesh "{mesh.as_posix()}") (Render mesh)', encoding="utf-8")
        done = self.run("check", scene)
        return done.stderr if done.returncode != 0 or "no faces" in done.stderr else ""

    def check_scene(self, scene: Path) -> str:
        name = scene.relative_to(self.corpus).as_posix()
        pixels, messages = self.render(scene)
        if name in BROKEN:
            return "" if pixels is None and BROKEN[name] in messages else f"expected an error at {BROKEN[name]}"
        if pixels is None:
            return f"it does not render: {messages}"
        if name in BLACK and (any(pixels) or "warning" not in messages):
            return "expected warnings and a black picture"
        if name not in BLACK and not any(pixels):
            return "the picture is black"

        converted = self.scratch / "converted.scd"
        done = self.run("convert", scene, converted)
        if done.returncode != 0:
            return f"it does not convert: {done.stderr}"
        converted_pixels, messages = self.render(converted)
        return "" if converted_pixels == pixels else f"converted, it gives another picture {messages}"

    def check_files(self) -> bool:
        files = sorted(self.corpus.rglob("*"))
        problems = {path: self.check_mesh(path) for path in files if path.suffix in MESH_EXTENSIONS}
        problems |= {path: self.check_scene(path) for path in files if path.suffix in SCENE_EXTENSIONS}
        failures = {path: problem for path, problem in problems.items() if problem}
        for path, problem in failures.items():
            print(f"FAIL {path}: {problem}")
        print(f"{self.corpus.name} files: {len(problems) - len(failures)} passed, {len(failures)} failed", flush=True)
        return any(path.suffix in SCENE_EXTENSIONS for path in files) and not failures


def compare_images(program: Path, script: Path, folder: Path, groups: list[str], vector_path: str,
                   only: str = "") -> bool:
    print(f"{folder.name} images of {', '.join(groups)} on {vector_path}", flush=True)
    command = [sys.executable, str(script), str(program), *groups, f"--corpus={folder}", f"--extra=--isa {vector_path}"]
    return subprocess.run([*command, f"--only={only}"]).returncode == 0


def check_folder(program: Path, script: Path, folder: Path, every_path: list[str]) -> bool:
    if not folder.is_dir():
        print(f"FAIL {folder.name}: there is no folder {folder}")
        return False
    with tempfile.TemporaryDirectory() as scratch:
        checker = Checker(program, folder, Path(scratch))
        results = [checker.check_files()]
        *other_paths, best_path = checker.vector_paths()
    groups = FOLDERS[folder.name]
    results.append(compare_images(program, script, folder, groups, best_path))
    for group, scenes in QUICK_CASES.get(folder.name, {}).items():
        results += [compare_images(program, script, folder, [group], best_path, scene) for scene in scenes]
    if repeated := [group for group in groups if group in every_path or "all" in every_path]:
        results += [compare_images(program, script, folder, repeated, path) for path in other_paths]
    return all(results)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/, courses/ and check_corpus.py")
    parser.add_argument("--every-path", nargs="*", choices=[*GROUPS, "all"], default=["course"],
                        help="the groups of images to compare on every vector path, and not only on the best")
    arguments = parser.parse_args()
    program, shared = arguments.program.resolve(), arguments.shared.resolve()
    script = shared / "check_corpus.py"
    if not script.exists():
        print(f"FAIL corpus: there is no {arguments.shared / script.name}. Name the scenes' folder with SHARED=")
        return 1

    results = [check_folder(program, script, shared / name, arguments.every_path) for name in FOLDERS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
