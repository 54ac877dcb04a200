// Help for writing a scene: a small one, and every word of SCD with its arguments.
import { byId, element, fill } from "../dom";
import { type Entry, type Section, sections, withCode } from "../editor/vocabulary";
import starter from "../work/starter.scd?raw";

function rowOf({ forms, meaning }: Entry): HTMLElement[] {
  return [
    element("dt", {}, ...forms.map((form) => element("code", {}, form))),
    element("dd", {}, ...withCode(meaning)),
  ];
}

/** The section's entries that mention `query`, or all of them if its title does. */
function show({ title, entries }: Section, query: string): HTMLElement | false {
  const mentions = (text: string) => text.toLowerCase().includes(query);
  const found = entries.filter(({ forms, meaning }) => [title, meaning, ...forms].some(mentions));
  const heading = element("h4", {}, ...withCode(title));
  return found.length > 0 && element("section", {}, heading, element("dl", {}, ...found.flatMap(rowOf)));
}

export function connectReference(): void {
  const search = byId<HTMLInputElement>("find-word");
  const list = () => {
    const shown = sections.map((section) => show(section, search.value.trim().toLowerCase()));
    fill(byId("words"), ...shown, !shown.some(Boolean) && element("p", {}, "No word of SCD mentions that."));
  };
  search.oninput = list;
  list();
  byId("small-scene").textContent = starter.trim();
}
