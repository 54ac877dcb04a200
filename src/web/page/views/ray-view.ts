// One sample's rays in the scene, seen from the side. Our own renderer draws the scene, so every shape is right.

import { contextOf } from "../canvas";
import { byId, element, fill } from "../dom";
import { Abandoned, messageOf } from "../engine/remote";
import type { Overview, Ray, Report, SideCamera } from "../engine/replies";
import type { Shot } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { connectGestures, degreesPerHeight, limitedZoom } from "./gestures";
import type { Pointing } from "./pointing";
import { drawStrokes } from "./ray-drawing";
import { strokeNames, strokesOf } from "./ray-strokes";
import {
  firstViewpoint,
  levelled,
  Projection,
  placeSideCamera,
  type Subject,
  slideOf,
  type Viewpoint,
} from "./side-camera";
import { along, lengthOf, turned } from "./vectors";
import { heightsAt } from "./view-axes";

/** Milliseconds without a move, after which a draft gives way to the sharp picture. */
const rest = 150;
/** In heights of the scene's picture. */
const normalLength = 0.25;

function subjectOf(rays: Ray[], first: Ray, { orbit }: Shot, report: Report): Subject {
  // Along a camera ray, t is the depth.
  const depth = first.hit?.t ?? report.pivot;
  const span = lengthOf(heightsAt(report.view, depth, orbit.zoom).up);
  const { upright, right } = report.view;
  return {
    point: along(first.origin, first.direction, depth),
    span,
    upright,
    right: turned(levelled(right, upright), upright, orbit.yaw),
    strokes: strokesOf(rays, normalLength * span),
  };
}

export class RayView {
  private readonly surface = byId("rays");
  private readonly canvas = byId<HTMLCanvasElement>("overview");
  private shown?: { subject: Subject; draw(camera: SideCamera): Promise<Overview> };
  private viewpoint = firstViewpoint;
  /** That of the picture on the screen. */
  private camera?: SideCamera;
  private isDrawing = false;
  private waiting?: "draft" | "sharp";
  private restTimer?: number;

  constructor(private readonly pointing: Pointing) {
    connectGestures(this.surface, {
      turn: (right, down) =>
        this.move({
          azimuth: this.viewpoint.azimuth - right * degreesPerHeight,
          elevation: Math.max(-90, Math.min(this.viewpoint.elevation + down * degreesPerHeight, 90)),
        }),
      slide: (right, down) =>
        this.camera && this.move({ shift: along(this.viewpoint.shift, slideOf(this.camera, right, down), 1) }),
      zoom: (factor) => this.move({ zoom: limitedZoom(this.viewpoint.zoom * factor) }),
      reset: () => this.move(firstViewpoint),
      click: ({ clientX, clientY }) => {
        const key = document.elementFromPoint(clientX, clientY)?.closest("[data-key]")?.getAttribute("data-key");
        if (key) pointing.choose(key);
      },
    });
    new ResizeObserver(() => this.move({})).observe(this.surface);
  }

  /** It keeps the side from which the last rays were seen. `run` must stay usable until `clear`. */
  show(rays: Ray[], shot: Shot, report: Report, run: Run): void {
    this.clear();
    const [first] = rays;
    if (!first) return;
    const subject = subjectOf(rays, first, shot, report);
    this.shown = { subject, draw: (camera) => run(shot, "overview", camera) };
    const legend = Object.entries(strokeNames)
      .filter(([name]) => subject.strokes.some(({ kind }) => kind === name))
      .map(([kind, name]) => element("span", { className: `stroke ${kind}` }, name));
    fill(byId("legend"), ...legend, element("span", { className: "stroke behind" }, "behind a surface"));
    this.move({ shift: firstViewpoint.shift });
  }

  clear(): void {
    this.shown = this.camera = undefined;
    this.surface.ariaBusy = "true";
    contextOf(this.canvas).clearRect(0, 0, this.canvas.width, this.canvas.height);
    fill(byId("strokes"));
    fill(byId("legend"));
  }

  reset(): void {
    this.viewpoint = firstViewpoint;
  }

  private move(change: Partial<Viewpoint>): void {
    this.viewpoint = { ...this.viewpoint, ...change };
    this.surface.ariaBusy = "true";
    clearTimeout(this.restTimer);
    void this.request("draft");
  }

  /** Draws one picture at a time. Of the requests that come meanwhile, only the last counts. */
  private async request(quality: "draft" | "sharp"): Promise<void> {
    this.waiting = quality;
    if (this.isDrawing) return;
    this.isDrawing = true;
    let isDraft = false;
    while (this.waiting) {
      isDraft = this.waiting === "draft";
      this.waiting = undefined;
      await this.draw(isDraft).catch((error) => {
        if (!(error instanceof Abandoned)) fill(byId("legend"), `Cannot show the rays: ${messageOf(error)}.`);
      });
    }
    this.isDrawing = false;
    if (isDraft) this.restTimer = window.setTimeout(() => void this.request("sharp"), rest);
    else if (this.shown) this.surface.ariaBusy = "false";
  }

  private async draw(isDraft: boolean): Promise<void> {
    const { shown } = this;
    const { clientWidth, clientHeight } = this.surface;
    if (!shown || clientWidth === 0 || clientHeight === 0) return;
    const pixels = (side: number) => Math.ceil(isDraft ? side / 2 : side);
    const size = { width: pixels(clientWidth), height: pixels(clientHeight) };
    const camera = placeSideCamera(shown.subject, this.viewpoint, size, isDraft ? 1 : 4);
    const { picture, depths } = await shown.draw(camera);
    if (shown !== this.shown) return;
    this.camera = camera;
    Object.assign(this.canvas, size);
    contextOf(this.canvas).putImageData(picture, 0, 0);
    fill(byId("strokes"), ...drawStrokes(shown.subject.strokes, new Projection(camera, depths), clientHeight));
    this.pointing.refresh();
  }
}
