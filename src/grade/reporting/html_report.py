"""A student's page. It is one file, with its pictures inside and no scripts."""
import base64
import hashlib
import html

from ..results import NEEDS_PERSON, YOURS, Explanation, Result, RowResult, printable, sentence
from ..rows import HandRow

STYLE = """
:root { color-scheme: light dark; --pass: #1a7f37; --fail: #cf222e; --person: #9a6700; --line: #8884; }
@media (prefers-color-scheme: dark) { :root { --pass: #56d364; --fail: #ff7b72; --person: #e3b341; } }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h1, h2 { display: flex; justify-content: space-between; gap: 1rem; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin: 0 0 .6rem; }
section { border-top: 1px solid var(--line); margin-top: 1.5rem; padding-top: 1rem; }
table { border-collapse: collapse; width: 100%; margin: 1rem 0; }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0; border-bottom: 1px solid var(--line); }
.score { white-space: nowrap; font-weight: 600; font-variant-numeric: tabular-nums; }
.pass { color: var(--pass); }
.fail { color: var(--fail); }
.person { color: var(--person); font-weight: 600; }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr)); gap: .6rem; margin: .6rem 0; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr)); gap: .8rem; }
.panels p { margin: 0 0 .6rem; }
.explanation { max-width: 56rem; }
.explanation .panels { grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); }
h3 { font-size: 1rem; margin: 1rem 0 0; }
figure { margin: 0; }
figcaption { font-size: .85rem; opacity: .75; overflow-wrap: anywhere; }
img { width: 100%; display: block; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8882; padding: .6rem; font-size: .8rem; }
"""
PRINTED = "What your program printed"


def text(value: str) -> str:
    return html.escape(printable(value, keep="\n\t"))


def page(title: str, body: str, pictures: str = "data:", style: str = "", script: str = "") -> str:
    """The browser is told to run `script` and no other, whatever a student's text may have put into the page."""
    policy = f"default-src 'none'; img-src {pictures}; style-src 'unsafe-inline'"
    if script:
        policy += f"; script-src 'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
        body += f"\n<script>{script}</script>"
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{text(title)}</title>
<style>{STYLE}{style}</style>
{body}
</html>
"""


def score(points: float, possible: float) -> str:
    return f'<span class="score {"pass" if points == possible else "fail"}">{points:g} / {possible:g}</span>'


def heading(name: str, points: float, possible: float, needs_person: str) -> str:
    total = f'<span class="score person">{NEEDS_PERSON}</span>' if needs_person else score(points, possible)
    return f"<h1>{text(name)} {total}</h1>"


def figure(caption: str, png: bytes) -> str:
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return f'<figure><img src="{source}" alt="{caption}"><figcaption>{caption}</figcaption></figure>'


def log_box(title: str, log: str, is_open: bool) -> str:
    return f'<details{" open" * is_open}><summary>{title}</summary><pre>{text(log)}</pre></details>' if log else ""


def figures(pictures: dict[str, bytes]) -> str:
    return "".join(figure(caption, picture) for caption, picture in pictures.items())


def scene_box(name: str, scene: str) -> str:
    source = "data:application/octet-stream;base64," + base64.b64encode(scene.encode()).decode()
    return (f'<details><summary>The scene: <a download="{text(name)}" href="{source}">{text(name)}</a></summary>'
            f"<pre>{text(scene)}</pre></details>")


def explanation_box(told: Explanation) -> str:
    return "".join([
        '<div class="explanation">', told.heading and f"<h3>{text(told.heading)}</h3>",
        *(f"<p>{text(paragraph)}</p>" for paragraph in told.paragraphs),
        f'<div class="panels">{figures(told.pictures)}</div>', log_box(PRINTED, told.log, not told.pictures),
        told.command and f"<p>{text(told.invitation)}</p><pre>{text(told.command)}</pre>",
        told.scene and scene_box(told.scene_name, told.scene), "</div>"])


def row_score(result: RowResult) -> str:
    if isinstance(result.row, HandRow):
        return f'<span class="score person">? / {result.row.points:g}</span>'
    return score(result.points, result.row.points)


def row_section(result: RowResult) -> str:
    """The row's own pictures make way for those of the probes that show its faults."""
    has_probes = any(YOURS in told.pictures for told in result.explanations)
    return (f'<section id="{text(result.row.name)}"><h2>{text(result.row.title)} {row_score(result)}</h2>'
            f'<div class="panels">{"" if has_probes else figures(result.pictures)}'
            f"<p>{text(sentence(result.reason))}</p></div>{''.join(map(explanation_box, result.explanations))}"
            f"{log_box(PRINTED, result.log, not result.pictures)}</section>")


def student_page(result: Result) -> str:
    shown = [row for row in result.rows if row.pictures or row.log or row.explanations]
    shown_names = {row.row.name for row in shown}

    def title_cell(row: RowResult) -> str:
        title = text(row.row.title)
        return f'<a href="#{text(row.row.name)}">{title}</a>' if row.row.name in shown_names else title

    table = "\n".join(f"<tr><td>{title_cell(row)}<td>{row_score(row)}<td>{text(row.reason)}"
                      for row in result.rows)
    steps = "".join(f"<li>{text(step)}" for step in result.steps)
    return page(result.name, "\n".join([
        heading(result.name, result.points, result.possible, result.needs_person),
        *(f"<p>{text(sentence(note))}</p>" for note in (result.needs_person, *result.notes) if note),
        result.sandbox and f"<p>Handed in: {text(', '.join(result.files))}. Sandbox: {text(result.sandbox)}.</p>",
        steps and f"<p>To build and run this work, the grader:</p><ul>{steps}</ul>",
        log_box("What the build printed", result.build_log, not shown),
        f"<table><tr><th>Requirement<th>Points<th>Result\n{table}</table>",
        *map(row_section, sorted(shown, key=lambda row: row.passed)),
    ]))
