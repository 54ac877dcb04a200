// Downloads, conversion to SCD, and the link to share.
import type { Bench } from "../bench";
import { byId, clearTold, download, element, fill, tell } from "../dom";
import type { Editor } from "../editor/editor";
import { archiver } from "../engine/chores";
import type { Renderer } from "../engine/renderer";
import { Errand, type Run } from "../engine/tracer";
import { linkTo } from "../work/links";
import { baseName, isReadAsScd, withoutExtension } from "../work/project";
import { framesOf, framesPerSecond } from "./timeline";

/** Runs `work` in a worker of its own, so that one download does not end another. */
async function attempt(work: (run: Run, cancel: () => void) => Promise<void>): Promise<void> {
  const errand = new Errand();
  await errand.start(
    (run) => work(run, () => errand.close()),
    (message) => tell(`Nothing was saved: ${message}.`),
  );
  errand.close();
}

export function connectSaving(bench: Bench, editor: Editor, renderer: Renderer): void {
  const stem = () => withoutExtension(baseName(bench.project.scene));

  const saveFile = () => download(baseName(editor.path), bench.project.files.get(editor.path) ?? "");
  byId("save-file").onclick = saveFile;
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saveFile();
  });

  byId("save-zip").onclick = () =>
    attempt(async () => download(`${stem()}.zip`, await archiver.call("pack", bench.project.files)));

  for (const choice of document.querySelectorAll<HTMLElement>("[data-format]")) {
    choice.onclick = () =>
      attempt(async (run) => {
        const { finished } = renderer;
        if (!finished || byId("picture").dataset.state === "failed") throw new Error("there is no whole picture yet");
        const extension = choice.dataset.format ?? "";
        const name = finished.shot.pass === "picture" ? stem() : `${stem()}-${finished.shot.pass}`;
        download(`${name}.${extension}`, await run(finished.shot, "save", extension, finished.linear));
      });
  }

  byId("save-gif").onclick = () =>
    attempt(async (run, cancel) => {
      const [shot, name] = [bench.shot, `${stem()}.gif`];
      const frames = framesOf(await run(shot, "report"));
      for (let frame = 0; frame < frames; frame++) {
        tell(`Drawing frame ${frame + 1} of ${frames} for ${name}.`, "Cancel", cancel);
        const gif = await run({ ...shot, frame }, "addToGif", framesPerSecond, frame === 0, frame === frames - 1);
        if (gif) download(name, gif);
      }
      clearTold();
    });

  bench.on("shot", () => {
    byId("convert").hidden = isReadAsScd(bench.project.scene);
  });
  byId("convert").onclick = () =>
    attempt(async (run) => {
      const { shot } = bench;
      let path = `${withoutExtension(shot.scene)}.scd`;
      for (let copy = 2; shot.files.has(path); copy++) path = `${withoutExtension(shot.scene)}-${copy}.scd`;
      const text = await run(shot, "convert", path);
      if (shot.files !== bench.project.files) throw new Error("the files have changed meanwhile");
      bench.drawFile(path, new Map(shot.files).set(path, text));
      bench.point({ orbit: shot.orbit });
      await editor.show(path);
    });
}

export function connectSharing(bench: Bench): void {
  const field = byId<HTMLInputElement>("link");
  byId("share").onclick = async () => {
    const { project, shot } = bench;
    // The scene is read afresh, since the last report may be of other text, or of another scene.
    const errand = new Errand();
    await errand.start(
      async (run) => {
        const { usedFiles, canRender } = await run(shot, "report");
        const files = new Map([...project.files].filter(([path]) => usedFiles.includes(path)));
        field.value = await linkTo({ ...project, files });
        fill(byId("shared-files"), ...[...files.keys()].sort().map((path) => element("li", {}, path)));
        byId("share-warning").hidden = canRender;
        byId("copy-link").textContent = "Copy";
        byId<HTMLDialogElement>("sharing").showModal();
        field.select();
      },
      (message) => tell(`There is no link: ${message}.`),
    );
    errand.close();
  };
  byId("copy-link").onclick = () => {
    field.select();
    // Unlike navigator.clipboard, this works on a host without HTTPS.
    byId("copy-link").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
}
