"""The script of index.html, which sorts and filters the class's table. The page is whole without it."""

SCRIPT = """
const table = document.getElementById("class");
const rows = [...table.tBodies[0].rows];
const headers = [...table.tHead.rows[0].cells];
const [search, show, count] = ["search", "show", "count"].map(id => document.getElementById(id));
const byName = new Intl.Collator(undefined, {numeric: true}).compare;

function filter() {
    const words = search.value.toLowerCase().split(/\\s+/);
    for (const row of rows) {
        const text = [...[...row.cells].map(cell => cell.textContent), row.dataset.words].join(" ").toLowerCase();
        row.hidden = !(row.dataset.kinds.split(" ").includes(show.value) && words.every(word => text.includes(word)));
    }
    count.textContent = `${rows.filter(row => !row.hidden).length} of ${rows.length}`;
}

function sortBy(header) {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headers.forEach(other => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = (a, b) => "points" in a.dataset ? a.dataset.points - b.dataset.points
                                                    : byName(a.textContent, b.textContent);
    const column = header.cellIndex;
    table.tBodies[0].append(...rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
}

for (const header of headers) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(header));
    header.append(button);
}
search.addEventListener("input", filter);
show.addEventListener("change", filter);
document.getElementById("controls").hidden = false;
filter();
"""
