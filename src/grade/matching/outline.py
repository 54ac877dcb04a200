"""The outline of a program: its statements, one to a line, without names, numbers, strings, comments or layout.

Renaming and reformatting leave an outline as it was, and nobody can make a program of one again. So an installation
can carry the outline of this project without carrying a solution. Run as a script, this prints that outline.
"""
import re
import sys
from collections.abc import Iterable
from pathlib import Path

CPP_SUFFIXES = (".cpp", ".h")
OWN_FOLDERS = ("src/reference", "src/render", "scd", "parser", "framework", "tests/grade")
KEYWORDS = frozenset("""break case catch class const continue default do double else enum float for if int long new
    private public return static struct switch template this throw try void while bool auto operator""".split())
ANY_TOKEN = r'"(?:\\.|[^"\\\n])*"|\.?\d[\w.]*|\w+|\S|\n'
# In each, the first group is a comment or a directive, which is left out.
TOKEN = re.compile(rf"(?s)(//[^\n]*|/\*.*?(?:\*/|\Z)|#[^\n]*)|'\\?.'|{ANY_TOKEN}")
PYTHON_TOKEN = re.compile(rf"(?s)(#[^\n]*|(?P<quotes>\"{{3}}|'{{3}}).*?(?:(?P=quotes)|\Z))|'[^'\n]*'|{ANY_TOKEN}")


def plain(token: str) -> str:
    """What stands for a token. A space keeps a word from joining the next."""
    if token in KEYWORDS:
        return f"{token} "
    if token[0] in "\"'" or token[0].isdigit() or token[0] == "." and len(token) > 1:
        return "0 "
    if token[0].isalpha() or token[0] == "_":
        return "x "
    return token if token in "+-*/%<>=!&|^~?:.,()[]" else ""


def outline_of(text: str, suffix: str) -> list[str]:
    """`suffix` is the file's ending, which tells its language."""
    ends = ";{}\n" if suffix in (".py", ".go") else ";{}"
    tokens = (found[0] for found in (PYTHON_TOKEN if suffix == ".py" else TOKEN).finditer(text) if not found[1])
    joined = "".join(";\n" if token in ends else plain(token) for token in tokens)
    # A table of numbers looks like any other table.
    return [line for line in re.sub(r"(?:-?0 ,){4,}", "0 ,", joined).splitlines() if line != ";"]


def outline_of_files(paths: Iterable[Path]) -> list[str]:
    return [line for path in paths for line in outline_of(path.read_text("utf-8", "replace"), path.suffix.lower())]


def cpp_files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in CPP_SUFFIXES)


def outline_of_project(checkout: Path) -> list[str]:
    return outline_of_files(path for folder in OWN_FOLDERS for path in cpp_files_in(checkout / folder))


if __name__ == "__main__":
    print(*outline_of_project(Path(sys.argv[1])), sep="\n")
