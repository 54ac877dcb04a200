// The examples, each with a small picture that is drawn when the gallery is opened.

import { canvasOf } from "../canvas";
import { button, byId, element, fill } from "../dom";
import { plainShotOf } from "../engine/shot";
import { type Run, TaskRunner } from "../engine/tracer";
import { examples, openExample } from "../work/examples";
import type { Session } from "../work/session";

const thumbnail = { width: "200", samples: "9" };

export function connectGallery(session: Session): void {
  const dialog = byId<HTMLDialogElement>("gallery");
  const runner = new TaskRunner();
  const undrawn = new Map<string, HTMLElement>();

  const cards = examples.map(({ name, summary }) => {
    const blank = element("span", { className: "blank" });
    undrawn.set(name, blank);
    const open = () => {
      dialog.close();
      void session.go(new URLSearchParams({ example: name }).toString());
    };
    return button("card", open, blank, element("strong", {}, name), element("span", {}, summary));
  });
  fill(byId("examples"), ...cards);

  const draw = async (run: Run) => {
    for (const [name, blank] of undrawn) {
      const shot = plainShotOf({ ...(await openExample(name)), options: thumbnail });
      blank.replaceWith(canvasOf(await run(shot, "render")));
      undrawn.delete(name);
    }
    runner.close();
  };
  byId("open-gallery").onclick = () => {
    dialog.showModal();
    // An example that cannot be drawn says why when it is opened.
    void runner.start(draw, () => runner.close());
  };
  dialog.onclose = () => runner.close();
}
