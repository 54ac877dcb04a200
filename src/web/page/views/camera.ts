// Moving the camera by pointer and keyboard, and writing its new place into the scene.
import type { Bench } from "../bench";
import { byId, pixelAt } from "../dom";
import type { Editor } from "../editor/editor";
import { type Orbit, unmoved } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { ask } from "../notices";
import { isReadAsScd } from "../work/project";
import { attempt } from "./attempt";

const degreesPerHeight = 120;
/** In CSS pixels. A press that moves less is a click. */
const leastDrag = 4;
const movingTransform = /\(\s*(during|motion)\b/i;

export function connectCamera(bench: Bench, editor: Editor, pick: (x: number, y: number) => void): void {
  const canvas = byId<HTMLCanvasElement>("picture");

  const move = (change: (orbit: Orbit) => Partial<Orbit>) => {
    if (!bench.report?.canRender) return;
    const orbit = bench.aim.orbit === unmoved ? { ...unmoved, pivot: bench.report.pivot } : bench.aim.orbit;
    bench.point({ orbit: { ...orbit, ...change(orbit) } }, true);
  };
  /** The scene follows the hand. Distances are in heights of the picture. */
  const drag = (right: number, down: number, slides: boolean) =>
    move((orbit) =>
      slides
        ? { right: orbit.right - right / orbit.zoom, up: orbit.up + down / orbit.zoom }
        : { yaw: orbit.yaw - right * degreesPerHeight, pitch: orbit.pitch - down * degreesPerHeight },
    );
  const zoom = (factor: number) => move((orbit) => ({ zoom: Math.max(1e-3, Math.min(orbit.zoom * factor, 1e3)) }));
  const reset = () => bench.point({ orbit: unmoved });

  let press: { x: number; y: number; isDrag: boolean } | undefined;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    press = { x: event.clientX, y: event.clientY, isDrag: false };
  };
  canvas.onpointermove = (event) => {
    if (!press || !event.isPrimary) return;
    const [right, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.isDrag && Math.hypot(right, down) < leastDrag) return;
    press = { x: event.clientX, y: event.clientY, isDrag: true };
    drag(right / canvas.clientHeight, down / canvas.clientHeight, event.shiftKey || event.buttons === 4);
  };
  canvas.onpointerup = (event) => {
    if (press && !press.isDrag && event.button === 0) pick(...pixelAt(canvas, event));
    press = undefined;
  };
  canvas.onpointercancel = canvas.oncontextmenu = () => {
    press = undefined;
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.0015 : 0.05)));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });

  canvas.onkeydown = (event) => {
    const step = 0.05;
    const action = new Map([
      ["ArrowLeft", () => drag(-step, 0, event.shiftKey)],
      ["ArrowRight", () => drag(step, 0, event.shiftKey)],
      ["ArrowUp", () => drag(0, -step, event.shiftKey)],
      ["ArrowDown", () => drag(0, step, event.shiftKey)],
      ["+", () => zoom(1.15)],
      ["=", () => zoom(1.15)],
      ["-", () => zoom(1 / 1.15)],
      ["0", reset],
      ["Enter", () => pick(canvas.width >> 1, canvas.height >> 1)],
    ]).get(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };

  bench.on("shot", () => {
    byId("moved").hidden = bench.aim.orbit === unmoved;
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
    bench.tell("The view is written into the scene.", ["Undo", () => editor.undo()]);
  };
  byId("keep-camera").onclick = () => attempt(bench, "The view cannot be kept", keep);
}
