// A student's picture against the right one.

import { canvasOf, contextOf, labelledCanvasOf, levelsAt, pixelAt, shapeFrame } from "../canvas";
import { button, element, fill } from "../dom";
import type { Size } from "../engine/replies";

const modes = ["Side by side", "Wipe", "Wrong pixels"] as const;
let chosenMode: (typeof modes)[number] = "Side by side";

/** A picture of a `sheet`, which has three of that `size`, evenly apart: the student's, ours and the wrong pixels. */
export function partOf(sheet: ImageData, { width, height }: Size, index: number): ImageData {
  return contextOf(canvasOf(sheet, (index * (sheet.width - width)) / 2, width)).getImageData(0, 0, width, height);
}

/** Without `explain`, a click does nothing. */
export function compare(sheet: ImageData, size: Size, explain?: (x: number, y: number) => void): HTMLElement[] {
  const [theirImage, ourImage] = [partOf(sheet, size, 0), partOf(sheet, size, 1)];
  const theirs = labelledCanvasOf(theirImage, "Yours");
  const ours = labelledCanvasOf(ourImage, "Right");
  const wrong = labelledCanvasOf(partOf(sheet, size, 2), "Wrong pixels");

  const readout = element("span", { className: "readout" }, explain && "Click a pixel to have it explained");
  for (const canvas of [theirs, ours, wrong]) {
    canvas.onpointermove = (event) => {
      const [x, y] = pixelAt(canvas, event);
      const levels = (image: ImageData) => levelsAt(image, x, y).join(" ");
      readout.textContent = `${x} ${y}: yours ${levels(theirImage)}, right ${levels(ourImage)}`;
    };
    canvas.onclick = (event) => explain?.(...pixelAt(canvas, event));
  }

  const stage = (...children: HTMLElement[]) => {
    const frame = element("div", { className: "frame" }, ...children);
    shapeFrame(frame, size);
    return element("div", { className: "stage" }, frame);
  };
  const tag = (text: string, side = "") => element("span", { className: `tag ${side}` }, text);
  const wipe = element("input", { type: "range", min: "0", max: "100", value: "50", ariaLabel: "Wipe" });
  const stages = element("div", { className: "stages" });
  wipe.oninput = () => stages.style.setProperty("--wipe", `${wipe.value}%`);

  const show = (mode: typeof chosenMode) => {
    chosenMode = mode;
    for (const choice of choices) choice.ariaPressed = `${choice.textContent === mode}`;
    wipe.hidden = mode !== "Wipe";
    theirs.classList.toggle("wiped", mode === "Wipe");
    if (mode === "Side by side") fill(stages, stage(theirs, tag("Yours")), stage(ours, tag("Right")));
    if (mode === "Wrong pixels") fill(stages, stage(wrong, tag("Wrong pixels are red")));
    if (mode === "Wipe") {
      fill(stages, stage(ours, theirs, element("span", { className: "wipe-line" }), tag("Yours"), tag("Right", "end")));
    }
  };
  const choices = modes.map((mode) => button("", () => show(mode), mode));
  show(chosenMode);
  const bar = element("div", { className: "bar" }, element("div", { className: "choices" }, ...choices), wipe, readout);
  return [bar, stages];
}
