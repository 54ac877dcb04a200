// A diagnosis in words.
import { button, element } from "../dom";
import { inPageWords } from "../engine/page-words";
import type { Diagnosis } from "../engine/replies";
import { count } from "../wording";

function headline({ verdict, findings, figures, image }: Diagnosis): string {
  if (verdict === "correct") return "A right program could have drawn this picture.";
  if (verdict === "explained") return `${count(findings.length, "classic mistake")} would give this picture.`;
  if (verdict === "varied") return "A right program could have drawn this, with other numbers than the book's.";
  if (verdict === "unjudged") return "There is no right picture to compare this one with.";
  if (image) return "This picture differs from the book's.";
  return `No classic mistake accounts for ${count(figures.unexplained_pixels, "pixel")}.`;
}

export function describeFinding(finding: Diagnosis["findings"][number]): HTMLElement {
  const { id, summary, advice, pixels, alternatives, section } = finding;
  return element(
    "section",
    { className: "finding" },
    element("h3", {}, element("code", {}, id), pixels > 0 && element("span", {}, count(pixels, "pixel"))),
    element("p", {}, element("strong", {}, inPageWords(summary)), " ", inPageWords(advice)),
    section && element("p", {}, `Reread the section "${section}".`),
    alternatives.length > 0 && element("p", {}, `These would give the same picture: ${alternatives.join(", ")}.`),
  );
}

export function describe(diagnosis: Diagnosis, explain?: (x: number, y: number) => void): HTMLElement {
  const { verdict, findings, lead, account, pixel } = diagnosis;
  return element(
    "div",
    { className: "verdict" },
    element("h2", {}, element("span", { className: `chip ${verdict}` }, verdict), headline(diagnosis)),
    ...findings.map(describeFinding),
    lead &&
      diagnosis.image === undefined &&
      element("p", { className: "suspects" }, "Look first at: ", element("span", { className: "chip" }, lead)),
    account && element("p", {}, inPageWords(account)),
    pixel &&
      explain &&
      element(
        "p",
        {},
        `Pixel ${pixel.x} ${pixel.y} is (${pixel.theirs.join(", ")}) and should be (${pixel.ours.join(", ")}). `,
        button("", () => explain(pixel.x, pixel.y), "Explain this pixel"),
      ),
  );
}
