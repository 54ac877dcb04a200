// Strokes as SVG, over the side camera's picture.
import { svgElement } from "../dom";
import { pointOn, type Stroke } from "./ray-strokes";
import type { Piece, Projection, Spot } from "./side-camera";

/** With more lights than this, their names would cover each other. */
const mostNamedLights = 4;

/** A ray that counts for little is faint, so that the main way through a piece of glass stands out. */
function opacityOf({ weight }: Stroke): number {
  return Math.max(0.15, Math.min(Math.sqrt(weight), 1));
}

function lengthOfPiece({ from, to }: Piece): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** `height` is that of the picture, in CSS pixels. Each stroke is a group with its kind for a class, and its key. */
export function drawStrokes(strokes: Stroke[], projection: Projection, height: number): SVGElement[] {
  const at = ({ x, y }: Spot) => `${(x * height).toFixed(1)} ${(y * height).toFixed(1)}`;
  const lines = (name: string, pieces: Piece[]) =>
    pieces.length > 0 &&
    svgElement("path", { class: name, d: pieces.map(({ from, to }) => `M${at(from)}L${at(to)}`).join("") });
  const mark = (name: string, spot: Spot, d: string, degrees = 0) =>
    svgElement("path", { class: name, d, transform: `translate(${at(spot)}) rotate(${degrees})` });
  const dot = (spot: Spot, r: number) => mark("dot", spot, `M${-r} 0a${r} ${r} 0 1 0 0 -.01z`);
  const label = (spot: Spot, text: string) =>
    svgElement("text", { transform: `translate(${at(spot)})`, y: "-9" }, text);
  const arrowhead = ({ from, to }: Piece, share: number) => {
    const spot = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    return mark("dot", spot, "M2 0l-9 -4v8z", (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI);
  };
  const toLights = strokes.filter(({ light }) => light !== undefined);
  const firstToEach = toLights.filter(({ light }, index) => toLights.findIndex((one) => one.light === light) === index);
  const named = firstToEach.length <= mostNamedLights ? firstToEach : [];

  return strokes.map((stroke) => {
    const { key, kind, light } = stroke;
    const pieces = projection.piecesOf(stroke);
    const [longest] = pieces.toSorted((a, b) => lengthOfPiece(b) - lengthOfPiece(a));
    const eye = kind === "camera" && projection.spotOf(stroke.from);
    const end = kind !== "normal" && projection.spotOf(pointOn(stroke, stroke.length));
    const inSight = pieces.filter(({ isHidden }) => !isHidden);
    const hidden = pieces.filter(({ isHidden }) => isHidden);
    return svgElement(
      "g",
      { class: `stroke ${kind}`, "data-key": key, opacity: `${opacityOf(stroke)}` },
      lines("reach", pieces),
      lines("in-sight", inSight),
      lines("hidden", hidden),
      longest && arrowhead(longest, kind === "normal" ? 1 : 0.55),
      eye && dot(eye, 4),
      eye && label(eye, "eye"),
      end && (kind === "blocked" ? mark("cross", end, "M-4 -4l8 8m0 -8l-8 8") : dot(end, light ? 4 : 2.5)),
      end && light && named.includes(stroke) && label(end, light),
    );
  });
}
