// The Share button, and the dialog with its link.
import type { Bench } from "../bench";
import { byId, element, fill } from "../dom";
import { announce } from "../notices";
import { linkTo } from "../work/links";
import { attempt, type Job } from "./attempt";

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
