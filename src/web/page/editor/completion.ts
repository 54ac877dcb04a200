// Completion. The library's own readers say which words may stand at the cursor, and the manual says what they mean.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  type CompletionSource,
  closeCompletion,
  completeAnyWord,
  pickedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { element } from "../dom";
import { Tracer } from "../engine/tracer";
import { extensionOf, isReadAsScd } from "../work/project";
import { endOfList, isInCommentOrString, openLists } from "./scd-text";
import { lookUp, withCode } from "./vocabulary";

/** A name must match in case. A `list` is a keyword that brings its parentheses with it. */
type Kind = "name" | "keyword" | "list";

const tracer = new Tracer();
const wordAtEnd = /[\p{L}\p{N}_.-]*$/u;
const wordAtStart = /^[\p{L}\p{N}_.-]*/u;

function wordAround(state: EditorState, position: number): { from: number; to: number } {
  const reach = 200;
  const before = wordAtEnd.exec(state.sliceDoc(Math.max(0, position - reach), position))?.[0] ?? "";
  const after = wordAtStart.exec(state.sliceDoc(position, position + reach))?.[0] ?? "";
  return { from: position - before.length, to: position + after.length };
}

/** CodeMirror by itself would leave the part of the word that follows the cursor. */
function replaceWord(view: EditorView, completion: Completion, from: number, cursor: number): void {
  const isList = completion.type === "list";
  const insert = isList ? `(${completion.label} )` : completion.label;
  view.dispatch({
    changes: { from, to: wordAround(view.state, cursor).to, insert },
    selection: { anchor: from + insert.length - Number(isList) },
    annotations: pickedCompletion.of(completion),
    userEvent: "input.complete",
  });
}

function option(label: string, type: Kind, detail?: string, meaning?: string): Completion {
  const info = meaning ? () => element("span", {}, ...withCode(meaning)) : undefined;
  return { label, type, detail, info, apply: replaceWord };
}

function offer(from: number, options: Completion[]): CompletionResult {
  return { from, options, validFor: /^[\p{L}\p{N}_.-]*$/u };
}

/** The words that the reader accepts between `before` and `after`, once the open lists are closed. */
async function accepted(before: string, after: string): Promise<string[]> {
  const closed = `${after}\n${")".repeat(openLists(before + after).length)}`;
  return [...new Set(await tracer.complete(before, closed).catch(() => []))];
}

/** The keywords of a list that opens at the end of `before`. `rest` is what follows that list. */
async function keywords(before: string, rest: string, kind: Kind): Promise<Completion[]> {
  const owner = openLists(before).at(-1) ?? "";
  return (await accepted(`${before}(`, `)${rest}`)).map((word) => {
    const entry = lookUp(owner, word);
    return option(word, kind, entry?.form.slice(word.length + 1, -1).trim(), entry?.meaning);
  });
}

/** A choice that has no meaning of its own in the manual has that of its property. */
async function values(before: string, after: string): Promise<Completion[]> {
  const lists = openLists(before);
  const [owner, keyword] = [lists.at(-2) ?? "", lists.at(-1)?.toLowerCase() ?? ""];
  const takesName = /\(\s*(I\s+\S+|Render|material|map|backdrop)\s+$/i.test(before.slice(-400));
  return (await accepted(before, after)).map((word) => {
    if (takesName) return option(word, "name");
    return option(word, "keyword", undefined, (lookUp(keyword, word) ?? lookUp(owner, keyword))?.meaning);
  });
}

async function completeScd({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const { from, to } = wordAround(state, pos);
  const [before, after] = [state.sliceDoc(0, from), state.sliceDoc(to)];
  const isWanted = explicit || /^[\p{L}_]/u.test(state.sliceDoc(from, pos)) || before.endsWith("(");
  if (!isWanted || isInCommentOrString(before)) return null;

  const trimmed = before.trimEnd();
  if (trimmed.endsWith("(") && !isInCommentOrString(trimmed)) {
    return offer(from, await keywords(trimmed.slice(0, -1), after.slice(endOfList(after) + 1), "keyword"));
  }
  // Only a list can stand at the top of the file, or after another list.
  const isForList = openLists(before).length === 0 || trimmed.endsWith(")");
  const words = await values(before, after);
  return offer(from, words.length === 0 && (explicit || isForList) ? await keywords(before, after, "list") : words);
}

async function completeTest({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const typed = /^\s*(\w*)$/.exec(state.sliceDoc(state.doc.lineAt(pos).from, pos))?.[1];
  if (typed === undefined || (typed === "" && !explicit)) return null;
  const commands = await tracer.testCommands().catch(() => []);
  return offer(
    pos - typed.length,
    commands.map(({ keyword, usage }) => option(keyword, "keyword", usage)),
  );
}

/** In formats whose keywords the library does not list, the words that the file already has. */
export function completionFor(path: string): CompletionSource {
  if (isReadAsScd(path)) return completeScd;
  if (extensionOf(path) === "test") return completeTest;
  return (context) => (context.explicit ? completeAnyWord(context) : null);
}

/** Closes the list if the chosen word has been typed in full, and leaves the key to do its usual work. */
export function closeAfterWholeWord(view: EditorView): false {
  const { head } = view.state.selection.main;
  const { from, to } = wordAround(view.state, head);
  const chosen = selectedCompletion(view.state);
  if (!chosen || chosen.type === "list" || head !== to) return false;
  const fold = (word: string) => (chosen.type === "keyword" ? word.toLowerCase() : word);
  if (fold(chosen.label) === fold(view.state.sliceDoc(from, to))) closeCompletion(view);
  return false;
}
