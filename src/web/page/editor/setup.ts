// How CodeMirror is put together.
import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { closeAfterWholeWord, completionFor } from "./completion";
import { highlighting, languageOf } from "./languages";

/** Marks these lines, from 1, in place of the last. */
export const markLines = StateEffect.define<number[]>();

const markedLine = Decoration.line({ class: "marked-line" });

const markedLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value as number[] | undefined;
    if (!lines) return marks.map(changes);
    const present = [...new Set(lines)].filter((line) => line <= newDoc.lines);
    return Decoration.set(
      present.map((line) => markedLine.range(newDoc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Without the focus, only the text scrolls. CodeMirror would scroll a phone's page away from the picture. */
const scrollingAlone = EditorView.scrollHandler.of((view, { head }) => {
  if (view.hasFocus) return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(head).top - view.scrollDOM.clientHeight / 2;
  return true;
});

/** Tab is left for moving the focus, unless it accepts a completion. */
export function setupFor(path: string): Extension {
  return [
    lintGutter(),
    lineNumbers(),
    history(),
    drawSelection(),
    highlightActiveLine(),
    highlightSelectionMatches(),
    bracketMatching(),
    closeBrackets(),
    // It must come before the keys of `autocompletion`, which have the highest precedence too.
    Prec.highest(keymap.of([{ key: "Enter", run: closeAfterWholeWord }])),
    autocompletion({ override: [completionFor(path)], icons: false }),
    languageOf(path),
    highlighting,
    markedLines,
    scrollingAlone,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `Text of ${path}` }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...lintKeymap,
    ]),
  ];
}
