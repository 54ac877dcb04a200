// A diagnosis in words.
import { button, count, element } from "../dom";
import { inPageWords } from "../engine/page-words";
import type { Diagnosis } from "../engine/replies";

function headline({ verdict, findings, figures }: Diagnosis): string {
  if (verdict === "correct") return "A right program could have drawn this picture.";
  if (verdict === "explained") return `${count(findings.length, "classic mistake")} would give this picture.`;
  return `No classic mistake accounts for ${count(figures.unexplained_pixels, "pixel")}.`;
}

export function describeFinding({
  id,
  summary,
  advice,
  pixels,
  alternatives,
}: Diagnosis["findings"][number]): HTMLElement {
  return element(
    "section",
    { className: "finding" },
    element("h3", {}, element("code", {}, id), element("span", {}, count(pixels, "pixel"))),
    element("p", {}, element("strong", {}, inPageWords(summary)), " ", inPageWords(advice)),
    alternatives.length > 0 && element("p", {}, `The same picture would come of: ${alternatives.join(", ")}.`),
  );
}

export function describe(diagnosis: Diagnosis, explain: (x: number, y: number) => void): HTMLElement {
  const { verdict, findings, lead, account, pixel } = diagnosis;
  return element(
    "div",
    { className: "verdict" },
    element("h2", {}, element("span", { className: `chip ${verdict}` }, verdict), headline(diagnosis)),
    ...findings.map(describeFinding),
    lead && element("p", { className: "suspects" }, "Look first at: ", element("span", { className: "chip" }, lead)),
    account && element("p", {}, inPageWords(account)),
    pixel &&
      element(
        "p",
        {},
        `Pixel ${pixel.x} ${pixel.y} is (${pixel.theirs.join(", ")}) and should be (${pixel.ours.join(", ")}). `,
        button("", () => explain(pixel.x, pixel.y), "Explain this pixel"),
      ),
  );
}
