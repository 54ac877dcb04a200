// The examples, each with a small picture that is drawn when the gallery is opened.
import { button, byId, canvasOf, element, fill } from "../dom";
import { plainView } from "../engine/shot";
import { Errand, type Run } from "../engine/tracer";
import { examples, openExample } from "../work/examples";
import type { Session } from "../work/session";

const thumbnail = { width: "200", samples: "9" };

export function connectGallery(session: Session): void {
  const dialog = byId<HTMLDialogElement>("gallery");
  const errand = new Errand();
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
      const project = await openExample(name);
      const shot = { ...project, options: thumbnail, ...plainView, coarseness: 0 };
      blank.replaceWith(canvasOf(await run(shot, "render")));
      undrawn.delete(name);
    }
    errand.close();
  };
  byId("open-gallery").onclick = () => {
    dialog.showModal();
    // An example that cannot be drawn says why when it is opened.
    void errand.start(draw, () => errand.close());
  };
  dialog.onclose = () => errand.close();
}
