// The panel that says how one pixel gets its colour.
import type { Bench } from "../bench";
import { levelsAt } from "../canvas";
import { byId, type Child, element, fill, setChoices, swatch } from "../dom";
import type { Editor } from "../editor/editor";
import type { Sample, Triple } from "../engine/replies";
import type { Shot } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { count, formatNumber } from "../wording";
import { passMeanings } from "./passes";
import { Pointing } from "./pointing";
import { linesOf, RayCards } from "./ray-cards";
import { RayView } from "./ray-view";
import { Tool } from "./tool";

function levels(name: string, triple: Triple): HTMLElement {
  return element("strong", {}, swatch(triple.map((level) => level / 255)), `${name} ${triple.join(" ")}`);
}

function aboutPass(pass: string, integrator: string): string {
  const whoseRays = integrator === "path" || integrator === "ao" ? " A pass follows Whitted's rays, as below." : "";
  return `${passMeanings[pass] ?? pass}.${whoseRays}`;
}

export class Explain {
  private readonly tool: Tool;
  private readonly panel = byId("explain");
  private readonly output = byId("explanation");
  private readonly x = byId<HTMLInputElement>("pixel-x");
  private readonly y = byId<HTMLInputElement>("pixel-y");
  private readonly sample = byId<HTMLSelectElement>("sample");
  private readonly rays = new RayView(new Pointing(byId("picture-and-pixel"), this.output));
  private scrollsEditor = false;

  constructor(
    private readonly bench: Bench,
    private readonly editor: Editor,
  ) {
    this.tool = new Tool(bench, this.output, (run, shot, signal) => this.explain(run, shot, signal));
    this.x.onchange = this.y.onchange = () => {
      if (this.x.reportValidity() && this.y.reportValidity()) this.pick(this.x.valueAsNumber, this.y.valueAsNumber);
    };
    byId("close-explain").onclick = () => {
      this.close();
      if (bench.viewing.compared) bench.setViewing({});
      byId("picture").focus();
    };
    bench.on("scene", () => {
      this.close();
      this.rays.reset();
    });
    bench.on("uncompared", () => this.close());
  }

  pick(x: number, y: number): void {
    this.scrollsEditor = true;
    this.x.valueAsNumber = x;
    this.y.valueAsNumber = y;
    byId("frame").style.setProperty("--x", `${x}`);
    byId("frame").style.setProperty("--y", `${y}`);
    this.panel.hidden = byId("marker").hidden = byId("ray-view").hidden = false;
    this.tool.setShown(true);
    this.tool.restart();
  }

  private close(): void {
    this.panel.hidden = byId("marker").hidden = byId("ray-view").hidden = true;
    this.tool.setShown(false);
  }

  private async explain(run: Run, shot: Shot, signal: AbortSignal): Promise<void> {
    const [x, y] = [this.x.valueAsNumber, this.y.valueAsNumber];
    const scene = await run(shot, "report");
    const report = await run(shot, "explain", x, y);
    const whole = shot.pass === "picture" ? undefined : await run({ ...shot, pass: "picture" }, "explain", x, y);
    const { compared } = this.bench.viewing;
    const heading = element(
      "p",
      { className: "levels" },
      levels(whole ? `Pass '${shot.pass}'` : "Pixel", report.pixel),
      whole && element("span", {}, aboutPass(shot.pass, scene.integrator)),
      whole && levels("In the full picture", whole.pixel),
      compared && levels("Yours", levelsAt(compared.image, x, y)),
      !whole &&
        element("span", {}, `from the mean of ${count(report.sampleCount, "sample")}, ${formatNumber(report.color)}`),
    );
    setChoices(
      this.sample,
      report.samples.map((_, index) => [`${index}`, `${index + 1} of ${report.sampleCount}`]),
    );

    const present = () => {
      const sample = report.samples[this.sample.selectedIndex];
      if (!sample) return;
      fill(this.output, heading, ...this.describe(sample, shot.pass));
      this.markLines(linesOf(sample.rays));
      this.rays.show(sample.rays, shot, scene, run);
    };
    present();
    this.sample.addEventListener("change", present, { signal });
    signal.addEventListener("abort", () => {
      this.rays.clear();
      // The editor may be in the middle of the edit that ended this.
      queueMicrotask(() => this.editor.mark([]));
    });
  }

  private describe({ x, y, color, rays }: Sample, pass: string): Child[] {
    const cards = new RayCards(this.editor);
    const verb = pass === "picture" ? "is " : "has these terms, which add up to ";
    return [
      element("p", {}, `This sample, at ${formatNumber([x, y])}, ${verb}`, cards.color(color)),
      ...cards.of(rays, pass),
    ];
  }

  private markLines(lines: number[]): void {
    this.editor.mark(lines);
    const [line] = lines;
    if (line && this.scrollsEditor) void this.editor.reveal({ path: this.bench.project.scene, line, column: 1 }, false);
    this.scrollsEditor = false;
  }
}
