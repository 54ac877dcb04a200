// What the page tells the user, and what it asks.
import { button, byId, choiceButton, element, fill } from "./dom";

export type Action = [label: string, act: () => void];

/**
 * Shows a message until `until` aborts or the user dismisses it. Whoever tells must say what the message belongs to,
 * so that it cannot outlive that. Gives the function that rewords it.
 */
export function announce(text: string, until: AbortSignal, ...actions: Action[]): (text: string) => void {
  const words = element("span", {}, text);
  const notice = element("p", {}, words);
  const choices: Action[] = actions.some(([label]) => label === "Cancel")
    ? actions
    : [...actions, ["Dismiss", () => {}]];
  for (const [label, act] of choices) {
    const choose = () => {
      notice.remove();
      act();
    };
    notice.append(button("", choose, label));
  }
  if (!until.aborted) byId("told").append(notice);
  until.addEventListener("abort", () => notice.remove());
  return (reworded) => fill(words, reworded);
}

/** A series of periods, of which each ends the one before. */
export class Lifetime {
  private controller = new AbortController();

  /** It aborts when the present period ends. */
  get signal(): AbortSignal {
    return this.controller.signal;
  }

  renew(): AbortSignal {
    const ended = this.controller;
    this.controller = new AbortController();
    ended.abort();
    return this.signal;
  }
}

export interface Choice {
  label: string;
  detail?: string;
}

let answerLast = () => {};

/** Gives nothing if the user cancels, or if another question comes first. */
export function ask<Answer extends Choice>(question: string, choices: Answer[]): Promise<Answer | undefined> {
  const dialog = byId<HTMLDialogElement>("question");
  answerLast();
  return new Promise((resolve) => {
    answerLast = () => resolve(undefined);
    const row = (choice: Answer) => {
      const choose = () => {
        resolve(choice);
        dialog.close();
      };
      return choiceButton(choose, choice.label, choice.detail);
    };
    fill(byId("question-text"), question);
    const rows = choices.map(row);
    fill(byId("answers"), ...rows);
    // The event comes late, so it may be that of the question before.
    dialog.onclose = () => dialog.open || resolve(undefined);
    if (!dialog.open) dialog.showModal();
    rows[0]?.focus();
  });
}
