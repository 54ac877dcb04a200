// The library's messages, as a list under the editor.
import type { Bench } from "../bench";
import { button, byId, element, fill } from "../dom";
import type { Message } from "../engine/replies";
import type { Editor } from "./editor";

export function connectProblems(bench: Bench, editor: Editor): void {
  const row = ({ severity, text, hint, where }: Message) =>
    element(
      "li",
      {},
      button(
        "problem",
        () => void editor.reveal(where),
        element("span", { className: `severity ${severity}` }, severity),
        element(
          "span",
          { className: "place" },
          where.line ? `${where.path}:${where.line}:${where.column}` : where.path,
        ),
        element("span", {}, text, hint && element("span", { className: "hint" }, hint)),
      ),
    );
  let listed = "";
  const list = (messages: Message[]) => {
    // Each frame of a film repeats them, and a button that is replaced cannot be clicked.
    if (listed === JSON.stringify(messages)) return;
    listed = JSON.stringify(messages);
    const errorsFirst = messages.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    fill(byId("problems"), ...errorsFirst.map(row));
  };
  bench.on("scene", () => list([]));
  bench.on("messages", list);
}
