// The panel that says how one pixel gets its colour.
import type { Bench } from "../bench";
import { byId, count, element, fill, levelsAt, setChoices, spell, swatch } from "../dom";
import type { Editor } from "../editor/editor";
import type { PixelReport, Triple } from "../engine/replies";
import { linesOf, RayCards } from "./ray-cards";
import { Tool } from "./tool";

export class Explain {
  private readonly tool: Tool;
  private readonly panel = byId("explain");
  private readonly output = byId("explanation");
  private readonly x = byId<HTMLInputElement>("pixel-x");
  private readonly y = byId<HTMLInputElement>("pixel-y");
  private readonly sample = byId<HTMLSelectElement>("sample");
  private report?: PixelReport;
  /** The pixel's levels in the pass that is shown, if one is. */
  private inPass?: Triple;
  private scrollsEditor = false;

  constructor(
    private readonly bench: Bench,
    private readonly editor: Editor,
  ) {
    this.tool = new Tool(bench, this.output, async (run, shot, signal) => {
      const [x, y] = [this.x.valueAsNumber, this.y.valueAsNumber];
      const report = await run({ ...shot, pass: "picture" }, "explain", x, y);
      this.inPass = shot.pass === "picture" ? undefined : levelsAt(await run(shot, "render"), x, y);
      this.report = report;
      signal.addEventListener("abort", () => {
        this.report = undefined;
        // The editor may be in the middle of the edit that ended this.
        queueMicrotask(() => editor.mark([]));
      });
      const { samples } = this.report.explanation;
      const total = this.report.sampleCount;
      setChoices(
        this.sample,
        samples.map((_, index) => [`${index}`, `${index + 1} of ${total}`]),
      );
      this.present(this.report);
    });
    this.x.onchange = this.y.onchange = () => {
      if (this.x.reportValidity() && this.y.reportValidity()) this.pick(this.x.valueAsNumber, this.y.valueAsNumber);
    };
    this.sample.onchange = () => this.report && this.present(this.report);
    byId("close-explain").onclick = () => {
      this.close();
      if (bench.aim.compared) bench.point({});
      byId("picture").focus();
    };
    bench.on("scene", () => this.close());
    bench.on("uncompared", () => this.close());
  }

  pick(x: number, y: number): void {
    this.scrollsEditor = true;
    this.x.valueAsNumber = x;
    this.y.valueAsNumber = y;
    byId("frame").style.setProperty("--x", `${x}`);
    byId("frame").style.setProperty("--y", `${y}`);
    this.panel.hidden = byId("marker").hidden = false;
    this.tool.setShown(true);
    this.tool.restart();
  }

  private close(): void {
    this.panel.hidden = byId("marker").hidden = true;
    this.tool.setShown(false);
  }

  private present(report: PixelReport): void {
    const { x, y, pixel, color, samples } = report.explanation;
    const { pass, compared } = this.bench.aim;
    const sample = samples[Number(this.sample.value)];
    const levels = (name: string, triple: Triple) =>
      element("strong", {}, swatch(triple.map((level) => level / 255)), `${name} ${triple.join(" ")}`);
    const cards = new RayCards(report, this.editor);
    fill(
      this.output,
      element(
        "p",
        { className: "levels" },
        this.inPass && levels(`Pass '${pass}'`, this.inPass),
        levels(this.inPass ? "In the full picture" : "Pixel", pixel),
        compared && levels("Yours", levelsAt(compared.image, x, y)),
        element("span", {}, `from the mean of ${count(report.sampleCount, "sample")}, ${spell(color)}`),
      ),
      sample && element("p", {}, `This sample, at ${spell([sample.x, sample.y])}, is `, cards.color(sample.color)),
      ...cards.of(sample?.rays ?? []),
    );

    const lines = linesOf(sample?.rays ?? [], report);
    this.editor.mark(lines);
    const [line] = lines;
    if (line && this.scrollsEditor) void this.editor.reveal({ path: this.bench.project.scene, line, column: 1 }, false);
    this.scrollsEditor = false;
  }
}
