// The picture, and the line under it that says how far it is.
import type { Bench } from "../bench";
import { canvasOf, contextOf, shapeFrame } from "../canvas";
import { byId } from "../dom";
import { Renderer, type Screen } from "../engine/renderer";
import type { Message, Report, Size } from "../engine/replies";
import type { Shot } from "../engine/shot";
import { count } from "../wording";

type State = "busy" | "done" | "stopped" | "failed";

export class Picture implements Screen {
  readonly renderer = new Renderer(this);
  private readonly canvas = byId<HTMLCanvasElement>("picture");
  private readonly context = contextOf(this.canvas);
  private readonly bar = byId<HTMLProgressElement>("progress");
  private samples = "";

  constructor(private readonly bench: Bench) {
    bench.on("scene", () => {
      this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
      byId("trouble").textContent = byId("contents").textContent = "";
    });
    bench.on("shot", (isMoving) => {
      this.setState("busy", "Drawing");
      this.bar.value = 0;
      this.renderer.show(bench.shot, isMoving);
    });
    byId("stop").onclick = () => {
      if (this.canvas.dataset.state === "stopped") return bench.emit("shot", false);
      this.renderer.stop();
      bench.giveUpReading();
      this.setState("stopped", `Stopped${this.samples && ` at ${this.samples}`}`);
    };
  }

  report(report: Report, shot: Shot): void {
    this.samples = "";
    if (!this.bench.hasSceneOf(shot)) return;
    this.bench.takeReport(report);
    const errors = report.messages.filter(({ severity }) => severity === "error");
    if (!report.canRender) {
      this.refuse(`${errors[0]?.text}${errors.length > 1 ? `, and ${count(errors.length - 1, "other error")}` : ""}`);
      return;
    }
    byId("trouble").textContent = "";
    byId("contents").textContent = [
      `${report.width}×${report.height}`,
      count(report.shapes, "shape"),
      ...(report.triangles > 0 ? [count(report.triangles, "triangle")] : []),
      count(report.lights, "light"),
    ].join(" · ");
  }

  notes(notes: Message[], shot: Shot): void {
    if (notes.length === 0 || !this.bench.isCurrent(shot)) return;
    this.bench.emit("messages", [...(this.bench.report?.messages ?? []), ...notes]);
  }

  fail(message: string): void {
    if (this.bench.report) this.bench.report = { ...this.bench.report, canRender: false };
    this.bench.giveUpReading();
    this.bench.emit("messages", []);
    this.refuse(message);
  }

  resize(size: Size): void {
    shapeFrame(byId("frame"), size);
    if (size.width === this.canvas.width && size.height === this.canvas.height) return;
    this.canvas.width = size.width;
    this.canvas.height = size.height;
  }

  paint(image: ImageData, y: number): void {
    this.context.putImageData(image, 0, y);
  }

  paintDraft(image: ImageData): void {
    this.context.drawImage(canvasOf(image), 0, 0, this.canvas.width, this.canvas.height);
    this.bench.emit("draft");
  }

  progress(share: number, samples: number): void {
    this.bar.value = share;
    if (samples === 0) return;
    this.samples = `${samples} of ${count(this.bench.report?.samples ?? 0, "sample")}`;
    byId("state").textContent = this.samples;
  }

  finish(milliseconds: number): void {
    const time = milliseconds < 1000 ? `${milliseconds.toFixed(0)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
    const isWhole = this.bench.viewing.pass === "picture";
    this.setState("done", isWhole ? `${count(this.bench.report?.samples ?? 0, "sample")} in ${time}` : time);
  }

  private refuse(reason: string): void {
    byId("trouble").textContent = `Cannot draw this: ${reason}`;
    this.setState("failed", "");
  }

  private setState(state: State, text: string): void {
    this.canvas.dataset.state = byId("picture-view").dataset.state = state;
    byId("state").textContent = text;
    byId("stop").textContent = state === "stopped" ? "Draw again" : "Stop";
  }
}
