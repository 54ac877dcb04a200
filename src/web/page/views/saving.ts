// The Save menu: downloads, and conversion to SCD.
import type { Bench } from "../bench";
import { byId, download } from "../dom";
import type { Editor } from "../editor/editor";
import type { Renderer } from "../engine/renderer";
import { archiver } from "../engine/utility";
import { announce } from "../notices";
import { baseName, isReadAsScd, withoutExtension } from "../work/project";
import { attempt, type Job } from "./attempt";
import { framesOf, framesPerSecond } from "./timeline";

function stemOf({ scene }: { scene: string }): string {
  return withoutExtension(baseName(scene));
}

export function connectSaving(bench: Bench, editor: Editor, renderer: Renderer): void {
  const save = (job: Job) => attempt(bench, "Nothing was saved", job);

  const saveFile = () => save(async () => download(baseName(editor.path), bench.project.files.get(editor.path) ?? ""));
  byId("save-file").onclick = saveFile;
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void saveFile();
  });

  byId("save-zip").onclick = () =>
    save(async () => {
      const { project } = bench;
      download(`${stemOf(project)}.zip`, await archiver.call("pack", project.files));
    });

  for (const choice of document.querySelectorAll<HTMLElement>("[data-format]")) {
    choice.onclick = () =>
      save(async (run) => {
        const { finished } = renderer;
        if (!finished || !bench.isCurrent(finished.shot)) throw new Error("there is no whole picture yet");
        const { shot, linear } = finished;
        const extension = choice.dataset.format ?? "";
        const name = shot.pass === "picture" ? stemOf(shot) : `${stemOf(shot)}-${shot.pass}`;
        download(`${name}.${extension}`, await run(shot, "save", extension, linear));
      });
  }

  byId("save-gif").onclick = () =>
    save(async (run, ended, cancel) => {
      const { shot } = bench;
      const name = `${stemOf(shot)}.gif`;
      const reword = announce(`Drawing ${name}.`, ended, ["Cancel", cancel]);
      const frames = framesOf(await run(shot, "report"));
      for (let frame = 0; frame < frames; frame++) {
        reword(`Drawing frame ${frame + 1} of ${frames} for ${name}.`);
        const gif = await run({ ...shot, frame }, "addToGif", framesPerSecond, frame === 0, frame === frames - 1);
        if (gif) download(name, gif);
      }
    });

  // A playing animation has only drafts.
  byId("save-menu").addEventListener("toggle", () => bench.emit("pause"));

  bench.on("shot", () => {
    byId("convert").hidden = isReadAsScd(bench.project.scene);
  });
  byId("convert").onclick = () =>
    attempt(bench, "Nothing was converted", async (run) => {
      const { shot } = bench;
      let path = `${withoutExtension(shot.scene)}.scd`;
      for (let copy = 2; shot.files.has(path); copy++) path = `${withoutExtension(shot.scene)}-${copy}.scd`;
      const text = await run(shot, "convert", path);
      if (shot.files !== bench.project.files) throw new Error("the files have changed meanwhile");
      bench.edit({ scene: path, files: new Map(shot.files).set(path, text) });
      bench.setViewing({ orbit: shot.orbit });
      await editor.show(path);
    });
}
