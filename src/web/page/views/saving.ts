// Downloads, conversion to SCD, and the link to share.
import type { Bench } from "../bench";
import { byId, download, element, fill } from "../dom";
import type { Editor } from "../editor/editor";
import { archiver } from "../engine/chores";
import type { Renderer } from "../engine/renderer";
import { announce } from "../notices";
import { linkTo } from "../work/links";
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
      bench.point({ orbit: shot.orbit });
      await editor.show(path);
    });
}

export function connectSharing(bench: Bench): void {
  const field = byId<HTMLInputElement>("link");
  const share: Job = async (run, ended, cancel) => {
    bench.emit("pause");
    const { shot } = bench;
    // The link is of what was on the screen at the click, so it is not wanted once that has changed.
    bench.state.addEventListener("abort", cancel);
    if (bench.isReading) announce("The link will be ready when the scene is read.", ended, ["Cancel", cancel]);
    const { usedFiles, canRender } = await run(shot, "report");
    const files = new Map([...shot.files].filter(([path]) => usedFiles.includes(path)));
    const link = await linkTo({ ...shot, files });
    if (ended.aborted) return;
    field.value = link;
    fill(byId("shared-files"), ...[...files.keys()].sort().map((path) => element("li", {}, path)));
    byId("share-warning").hidden = canRender;
    byId("copy-link").textContent = "Copy";
    byId<HTMLDialogElement>("sharing").showModal();
    field.select();
  };
  byId("share").onclick = () => attempt(bench, "There is no link", share);
  bench.on("open", () => byId<HTMLDialogElement>("sharing").close());
  byId("copy-link").onclick = () => {
    field.select();
    // Unlike navigator.clipboard, this works on a host without HTTPS.
    byId("copy-link").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
}
