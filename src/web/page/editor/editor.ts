// The text of one of the project's files, with the library's messages in place.
import { isolateHistory, redo, undo, undoDepth } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Bench } from "../bench";
import { button, byId, element, fill } from "../dom";
import type { CameraReport, Message, Place } from "../engine/replies";
import { type Content, limits, sizeOf, textOf } from "../work/project";
import { endOfList } from "./scd-text";
import { markLines, setupFor } from "./setup";

const mostEarlierFiles = 20;

function offsetOf({ line, column }: Pick<Place, "line" | "column">, text: Text): number {
  const found = text.line(Math.max(1, Math.min(line, text.lines)));
  const codePoints = [...found.text.slice(0, 2 * column)];
  return found.from + codePoints.slice(0, Math.max(0, column - 1)).join("").length;
}

export class Editor {
  /** The file that is shown. */
  path = "";
  onShow = () => {};
  private readonly view = new EditorView({ parent: byId("editor") });
  /** Each keeps its history and cursor, for as long as the file has that content. */
  private readonly states = new Map<string, { content: Content; state: EditorState }>();
  /** Those of work that was open before, the latest first, so that undo goes on when the user comes back to it. */
  private earlier: [path: string, { content: Content; state: EditorState }][] = [];
  /** The file whose text is in the view. */
  private edited?: string;
  private messages: Message[] = [];
  private marked: number[] = [];

  constructor(private readonly bench: Bench) {
    // The list of problems takes its room from the editor, and must not cover the line that is being typed.
    new ResizeObserver(() => this.view.hasFocus && this.view.dispatch({ scrollIntoView: true })).observe(
      byId("editor"),
    );
    bench.on("open", () => {
      const typedIn = [...this.states].filter(([, { state }]) => undoDepth(state) > 0);
      this.earlier = [...typedIn, ...this.earlier].slice(0, mostEarlierFiles);
      this.states.clear();
      for (const [path, kept] of this.earlier.toReversed()) {
        if (bench.project.files.get(path) === kept.content) this.states.set(path, kept);
      }
      this.messages = [];
      this.marked = [];
      this.edited = undefined;
      void this.show(bench.project.scene);
    });
    bench.on("edit", () => {
      const content = bench.project.files.get(this.path);
      if (content === undefined) void this.show(bench.project.scene);
      else if (content !== this.states.get(this.path)?.content) void this.show(this.path);
    });
    bench.on("messages", (messages) => {
      this.messages = messages;
      this.annotate();
    });
    // A button or the picture may have the focus, as after "Keep view".
    addEventListener("keydown", (event) => {
      const hasOwnUndo = event.target instanceof Element && event.target.closest("input, dialog, .cm-editor");
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || hasOwnUndo) return;
      event.preventDefault();
      if (this.edited !== undefined) (event.shiftKey ? redo : undo)(this.view);
    });
  }

  async show(path: string): Promise<void> {
    const content = this.bench.project.files.get(path);
    if (content === undefined) return;
    this.path = path;
    this.onShow();
    let state = this.states.get(path)?.content === content ? this.states.get(path)?.state : undefined;
    if (!state) {
      const doc = await textOf(content);
      if (this.path !== path || this.bench.project.files.get(path) !== content) return;
      const extensions = [setupFor(path), EditorView.updateListener.of((update) => this.note(path, update))];
      if (doc !== undefined) state = EditorState.create({ doc, extensions });
    }
    byId("editor").hidden = !state;
    byId("no-text").hidden = Boolean(state);
    const reason = sizeOf(content) > limits.editedBytes ? `is over ${limits.editedBytes / 2 ** 20} MiB` : "is not text";
    fill(byId("no-text"), `'${path}' ${reason}, so it cannot be edited here. A scene can still use it.`);
    this.edited = state && path;
    if (state && state !== this.view.state) {
      this.states.set(path, { content, state });
      this.view.setState(state);
    }
    this.annotate();
  }

  async reveal(place: Pick<Place, "path" | "line" | "column">, takesFocus = true): Promise<void> {
    await this.show(place.path);
    if (this.edited !== place.path) return;
    const anchor = offsetOf(place, this.view.state.doc);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    if (takesFocus) this.view.focus();
  }

  /** A button that goes to a line of the scene, or plain text if there is none. */
  link(text: string, line: number | null | undefined): HTMLElement {
    if (!line) return element("span", {}, text);
    const go = () => void this.reveal({ path: this.bench.project.scene, line, column: 1 });
    return Object.assign(button("link", go, text), { title: `Line ${line}` });
  }

  /** Lines of the scene that a tool speaks of. */
  mark(lines: number[]): void {
    this.marked = lines;
    if (this.edited === this.bench.project.scene) this.view.dispatch({ effects: markLines.of(lines) });
  }

  /** Shows the camera's instance, and gives the text of its transforms. Nothing if the file cannot be edited. */
  async transformsOf({ target }: CameraReport): Promise<string | undefined> {
    await this.reveal(target, false);
    if (this.edited !== target.path) return undefined;
    const { from, to } = this.transformsAfter(target);
    return this.view.state.sliceDoc(from, to);
  }

  /** Replaces what `transformsOf` has just shown, as one step that can be undone. */
  placeCamera({ target, transform }: CameraReport): void {
    const changes = { ...this.transformsAfter(target), insert: ` ${transform}` };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Takes back the last change to that file, whichever file is shown. */
  async undo(path: string): Promise<void> {
    await this.show(path);
    if (this.edited === path) undo(this.view);
  }

  private transformsAfter(name: Place): { from: number; to: number } {
    const start = offsetOf(name, this.view.state.doc);
    const rest = this.view.state.sliceDoc(start);
    return { from: start + rest.search(/[\s()#]/), to: start + endOfList(rest) };
  }

  private note(path: string, { state, docChanged }: ViewUpdate): void {
    const content = docChanged ? state.doc.toString() : this.states.get(path)?.content;
    if (content === undefined || path !== this.edited) return;
    this.states.set(path, { content, state });
    if (docChanged) this.bench.edit({ files: new Map(this.bench.project.files).set(path, content) });
  }

  private annotate(): void {
    if (this.edited === undefined) return;
    const { state } = this.view;
    const diagnostics = this.messages.flatMap(({ severity, text, hint, where, includedFrom }): Diagnostic[] => {
      const place = [where, includedFrom].find((one) => one && one.path === this.edited && one.line > 0);
      if (!place) return [];
      const from = offsetOf(place, state.doc);
      const to = offsetOf({ line: place.line, column: place.column + place.width }, state.doc);
      const message = `${place === where ? "" : `in ${where.path}: `}${text}${hint && `\n${hint}`}`;
      return [{ from, to, message, severity: severity === "note" ? "info" : severity }];
    });
    const marked = this.edited === this.bench.project.scene ? this.marked : [];
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects: markLines.of(marked) });
  }
}
