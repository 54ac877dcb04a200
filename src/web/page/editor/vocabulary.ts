// What each word of SCD means. It is read from the manual's own page, so that the two cannot differ.
import manual from "../../../../docs/statements.md?raw";
import { type Child, element } from "../dom";

/** A row of a table. Each form is a list, such as `(T x y z)`, or a bare word. */
export interface Entry {
  forms: string[];
  /** Its code is between backquotes. */
  meaning: string;
}

export interface Section {
  title: string;
  /** The keywords of the lists in which its words may stand. Statements have the empty one. */
  owners: string[];
  entries: Entry[];
}

function codeIn(text: string): string[] {
  return text.split("`").filter((_, index) => index % 2 === 1);
}

export const sections: Section[] = manual
  .split(/^## /m)
  .slice(1)
  .map((text) => {
    const [title = "", ...lines] = text.split(/\r?\n/);
    const entries = lines
      .filter((line) => line.startsWith("| `"))
      .map((row) => {
        const [forms = "", meaning = ""] = row.slice(2, -2).replaceAll("\\|", "|").split(" | ");
        return { forms: codeIn(forms), meaning };
      });
    return { title, owners: title.includes("`") ? codeIn(title) : [""], entries };
  });

/** Finds `word`, as the reader spells it, among what may stand in a list that starts with `owner`. */
export function lookUp(owner: string, word: string): { form: string; meaning: string } | undefined {
  const isOwner = (keyword: string) => keyword.toLowerCase() === owner.toLowerCase();
  return sections
    .filter(({ owners }) => owners.some(isOwner))
    .flatMap(({ entries }) => entries)
    .flatMap(({ forms, meaning }) => forms.map((form) => ({ form, meaning })))
    .find(({ form }) => /\w+/.exec(form)?.[0] === word);
}

/** The manual's text, with what stands between backquotes as code. */
export function withCode(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}
