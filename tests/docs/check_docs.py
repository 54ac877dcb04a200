"""Runs what the documentation shows, from the project's root.

Each page gets a scratch copy of the examples, the rubrics and the program. In the page's order, a ```scd block must
render without a warning, and is saved under the name in its first line if that is `# name.scd`; a ```sh block must
succeed. Links, and paths into the project, must lead somewhere. Every example must render without a warning too. The
man page must have every option that `--help` has, and no other. The README must link to every user's page, some page
must link to each one in docs/dev/, and a test must name every mistake.
"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

README = Path("README.md")
PAGES = [README, *sorted(Path("docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]*))?\)")
PROJECT_PATH = re.compile(r"`((?:src|parser|scd|framework|tests|docs|\.ci)/[\w./-]*)`")
OPTION = re.compile(r"--[a-z][a-z-]*")
TESTS = ("unit/**/*_test.cpp", "cli/*_test.cpp", "grade/tests/test_*.py")
RELEASED_IDS_CASE = re.compile(r'^TEST_CASE\("mistakes: every id of the last release.*?^}$', re.MULTILINE | re.DOTALL)

# What was checked, and what went wrong if anything did.
Result = tuple[str, str]


def failure_of(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=300)
    return f"exit code {done.returncode}\n{done.stderr}" if done.returncode else ""


def failure_to_render(scene: str, folder: Path) -> str:
    return failure_of(["./raytracer", scene, "checked.bmp", "--strict", "--size", "32", "--samples", "1"], folder)


def make_root(folder: Path, program: Path) -> None:
    for name in ("scd/examples", "tests/grade"):
        shutil.copytree(name, folder / name)
    (folder / "raytracer").symlink_to(program.resolve())


def run_blocks(page: Path, folder: Path) -> Iterator[Result]:
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        label = f"{page}: {text.splitlines()[0]}"
        if language == "scd":
            named = re.match(r"# (\w+\.scd)\n", text)
            name = named[1] if named else "shown.scd"
            (folder / name).write_text(text, encoding="utf-8")
            yield label, failure_to_render(name, folder)
        elif language == "sh":
            yield label, failure_of(["sh", "-ec", text], folder)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def follow_references(page: Path) -> Result:
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    broken = [path for path in PROJECT_PATH.findall(prose) if not Path(path).exists()]
    for path, anchor in LINK.findall(prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{path}#{anchor}")
    return f"{page}: links and paths", ", ".join(broken)


def compare_options(program: Path) -> Iterator[Result]:
    def help_of(*command: str) -> str:
        return subprocess.run([program.resolve(), *command, "--help"], capture_output=True, text=True).stdout

    commands = re.findall(r'\{"([a-z]+)", run_', Path("src/cli/main.cpp").read_text(encoding="utf-8"))
    yield "commands that --help lacks", ", ".join(name for name in commands if name not in help_of())
    helped = set(OPTION.findall(help_of() + "".join(map(help_of, commands))))
    man_page = Path("docs/raytracer.1").read_text(encoding="utf-8").replace("\\-", "-")
    yield "options of only --help or the man page", ", ".join(sorted(helped ^ set(OPTION.findall(man_page))))
    yield "commands that the man page lacks", ", ".join(name for name in commands if f".B {name}\n" not in man_page)


def pages_without_a_link() -> Result:
    def linked_from(page: Path) -> set[Path]:
        return {(page.parent / path).resolve() for path, _ in LINK.findall(page.read_text(encoding="utf-8")) if path}

    from_readme, from_any = linked_from(README), {target for page in PAGES for target in linked_from(page)}
    lost = [page for page in Path("docs").glob("*.md") if page.resolve() not in from_readme]
    lost += [page for page in Path("docs/dev").glob("*.md") if page.resolve() not in from_any]
    return "pages without a link", ", ".join(map(str, lost))


def mistakes_without_a_test(program: Path) -> Result:
    """A list of ids that only have to resolve tests none of them, so that case is left out."""
    listed = subprocess.run([program.resolve(), "mistakes", "--json"], capture_output=True, text=True, check=True)
    tests = "".join(path.read_text(encoding="utf-8") for pattern in TESTS for path in Path("tests").glob(pattern))
    named = set(re.findall(r"[a-z0-9-]+", RELEASED_IDS_CASE.sub("", tests)))
    ids = {mistake["id"] for mistake in json.loads(listed.stdout)}
    return "mistakes that no test names", ", ".join(sorted(ids - named)) if ids else "the program lists none"


def check_all(program: Path) -> Iterator[Result]:
    yield from compare_options(program)
    yield pages_without_a_link()
    yield mistakes_without_a_test(program)
    for page in PAGES:
        yield follow_references(page)
        with tempfile.TemporaryDirectory() as folder:
            make_root(Path(folder), program)
            yield from run_blocks(page, Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        make_root(Path(folder), program)
        for example in sorted(Path("scd/examples").glob("*.scd")):
            yield str(example), failure_to_render(str(example), Path(folder))


def main() -> int:
    results = list(check_all(Path(sys.argv[1])))
    failures = [(label, failure) for label, failure in results if failure]
    for label, failure in failures:
        print(f"FAIL {label}: {failure}")
    print(f"docs: {len(results) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
