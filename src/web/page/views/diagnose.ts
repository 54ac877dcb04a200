// What is wrong with a student's picture of the scene.
import type { Bench } from "../bench";
import { button, byId, count, element, fill } from "../dom";
import type { Diagnosis, Triple } from "../engine/replies";
import { unmoved } from "../engine/shot";
import { compare } from "./comparison";
import { Tool } from "./tool";

type ExplainPixel = (x: number, y: number, theirs: Triple) => void;

function headline({ verdict, findings, figures }: Diagnosis): string {
  if (verdict === "correct") return "A right program could have drawn this picture.";
  if (verdict === "explained") return `${count(findings.length, "classic mistake")} would give this picture.`;
  return `No classic mistake accounts for ${count(figures.unexplained_pixels, "pixel")}.`;
}

function describe(diagnosis: Diagnosis, explain: ExplainPixel): HTMLElement {
  const { verdict, findings, lead, account, pixel } = diagnosis;
  const finding = ({ id, summary, advice, pixels, alternatives }: Diagnosis["findings"][number]) =>
    element(
      "section",
      { className: "finding" },
      element("h3", {}, element("code", {}, id), element("span", {}, count(pixels, "pixel"))),
      element("p", {}, element("strong", {}, summary), " ", advice),
      alternatives.length > 0 && element("p", {}, `The same picture would come of: ${alternatives.join(", ")}.`),
    );
  return element(
    "div",
    { className: "verdict" },
    element("h2", {}, element("span", { className: `chip ${verdict}` }, verdict), headline(diagnosis)),
    ...findings.map(finding),
    lead && element("p", { className: "suspects" }, "Look first at: ", element("span", { className: "chip" }, lead)),
    account && element("p", {}, account),
    pixel &&
      element(
        "p",
        {},
        `Pixel ${pixel.x} ${pixel.y} is (${pixel.theirs.join(", ")}) and should be (${pixel.ours.join(", ")}). `,
        button("", () => explain(pixel.x, pixel.y, pixel.theirs), "Explain this pixel"),
      ),
  );
}

export class Diagnose {
  readonly tool: Tool;
  private picture?: File;
  private readonly output = byId("diagnosis");

  /** `explain` is called once the bench has the size and camera of the student's picture. */
  constructor(bench: Bench, explain: ExplainPixel) {
    this.tool = new Tool(bench, this.output, async (run, shot) => {
      if (!this.picture) return;
      const { diagnosis, sheet } = await run(shot, "diagnose", this.picture);
      const { width, height } = diagnosis.figures;
      const explainAtItsSize: ExplainPixel = (x, y, theirs) => {
        bench.point({ orbit: unmoved, pass: "picture" });
        if (width !== bench.report?.width || height !== bench.report.height) {
          bench.edit({ options: { ...bench.project.options, width: `${width}`, height: `${height}` } });
        }
        explain(x, y, theirs);
      };
      fill(this.output, ...compare(sheet, diagnosis.figures, explainAtItsSize), describe(diagnosis, explainAtItsSize));
    });
  }

  /** It stays when other work is opened, since a student may bring the picture before its scene. */
  take(picture: File): void {
    this.picture = picture;
    byId("diagnose-view").classList.add("has-picture");
    byId("picture-name").textContent = picture.name;
    fill(this.output);
    this.tool.refresh();
  }
}
