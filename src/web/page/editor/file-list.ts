// The project's files, above the editor.
import type { Bench } from "../bench";
import { button, byId, fill } from "../dom";
import { extensionOf, kindOf } from "../work/project";
import type { Editor } from "./editor";

/** Brings a tab into the list's view. `scrollIntoView` would scroll the page too. */
function scrollSideways(list: Element, tab: Element): void {
  const [outer, inner] = [list.getBoundingClientRect(), tab.getBoundingClientRect()];
  list.scrollLeft += Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right));
}

export function connectFileList(bench: Bench, editor: Editor): void {
  const list = byId("files");
  let listed = "";

  const update = () => {
    const { files, scene } = bench.project;
    const paths = [scene, ...[...files.keys()].filter((path) => path !== scene).sort()];
    if (listed !== JSON.stringify(paths)) {
      listed = JSON.stringify(paths);
      fill(list, ...paths.map((path) => button("tab", () => void editor.show(path), path)));
    }
    for (const tab of list.children) {
      const isShown = tab.textContent === editor.path;
      if (isShown && tab.ariaCurrent !== "true") scrollSideways(list, tab);
      tab.ariaCurrent = `${isShown}`;
    }
    const isOther = editor.path !== scene;
    byId("draw-file").hidden = !isOther || kindOf(editor.path) === "image" || extensionOf(editor.path) === "mtl";
    byId("remove-file").hidden = !isOther;
    document.title = `${scene} · raytracer`;
  };
  editor.onShow = update;
  bench.on("edit", update);

  byId("draw-file").onclick = () => bench.edit({ scene: editor.path });
  byId("remove-file").onclick = () => {
    const [before, removed] = [bench.project, editor.path];
    bench.edit({ files: new Map([...before.files].filter(([path]) => path !== removed)) });
    bench.tell(`'${removed}' is removed from this work.`, ["Undo", () => bench.edit(before)]);
  };
}
