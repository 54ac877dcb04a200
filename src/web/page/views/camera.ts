// Moving the camera by pointer and keyboard, and writing its new place into the scene.
import type { Bench } from "../bench";
import { pixelAt } from "../canvas";
import { byId } from "../dom";
import type { Editor } from "../editor/editor";
import type { ViewAxes } from "../engine/replies";
import { type Orbit, unmoved } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { ask } from "../notices";
import { isReadAsScd } from "../work/project";
import { attempt } from "./attempt";
import { connectGestures, degreesPerHeight, limitedZoom } from "./gestures";
import { shiftAfter } from "./view-axes";

const movingTransform = /\(\s*(during|motion)\b/i;

export function connectCamera(bench: Bench, editor: Editor, pick: (x: number, y: number) => void): void {
  const canvas = byId<HTMLCanvasElement>("picture");

  const move = (change: (orbit: Orbit, view: ViewAxes) => Partial<Orbit>) => {
    if (!bench.report?.canRender) return;
    const orbit = bench.viewing.orbit === unmoved ? { ...unmoved, pivot: bench.report.pivot } : bench.viewing.orbit;
    bench.setViewing({ orbit: { ...orbit, ...change(orbit, bench.report.view) } }, true);
  };
  const reset = () => bench.setViewing({ orbit: unmoved });
  connectGestures(canvas, {
    turn: (right, down) =>
      move(({ yaw, pitch }) => ({ yaw: yaw - right * degreesPerHeight, pitch: pitch - down * degreesPerHeight })),
    slide: (right, down) =>
      move((orbit, view) => {
        const [x, y, z] = shiftAfter(orbit, view, right, down);
        return { x, y, z };
      }),
    zoom: (factor) => move(({ zoom }) => ({ zoom: limitedZoom(zoom * factor) })),
    reset,
    click: (event) => pick(...pixelAt(canvas, event)),
  });
  canvas.onkeydown = ({ key }) => {
    if (key === "Enter") pick(canvas.width >> 1, canvas.height >> 1);
  };

  bench.on("shot", () => {
    byId("moved").hidden = bench.viewing.orbit === unmoved;
  });
  byId("reset-camera").onclick = reset;

  const keep = async (run: Run) => {
    bench.emit("pause");
    const { shot } = bench;
    if (!isReadAsScd(shot.scene)) throw new Error("it can only be written into SCD. Choose Save, then Convert to SCD");
    const camera = await run(shot, "camera", shot.orbit.pivot / shot.orbit.zoom);
    if (!camera) throw new Error("the scene has no instance of a camera");
    const replaced = await editor.transformsOf(camera);
    if (replaced === undefined) throw new Error("the scene is too large to edit here");
    if (movingTransform.test(replaced) || (bench.report?.moves && replaced.includes("{"))) {
      const choice = { label: "Remove the animation, and keep this view", detail: `It replaces ${replaced.trim()}` };
      if (!(await ask("The camera is animated, and a kept view stands still.", [choice]))) return;
    }
    if (!bench.isCurrent(shot)) throw new Error("the scene has changed meanwhile");
    editor.placeCamera(camera);
    reset();
    bench.tell("The view is written into the scene.", ["Undo", () => void editor.undo(camera.target.path)]);
  };
  byId("keep-camera").onclick = () => attempt(bench, "The view cannot be kept", keep);
}
