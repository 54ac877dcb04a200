// The scene graph as a drawing: a box for each node, and an arrow for the instances between two.
import { button, element, svgElement } from "../dom";
import type { GraphReport, Size } from "../engine/replies";
import type { Layout, Point } from "./graph-layout";

/** A graph shrinks to fit, down to this. Then it scrolls. */
const leastZoom = 0.75;
const longestLabel = 20;
/** Of the style sheet's fixed-width font, in CSS pixels. */
const characterWidth = 7.3;

function shorten(text: string): string {
  return text.length > longestLabel ? `${text.slice(0, longestLabel - 1)}…` : text;
}

function textOfArrow({ label, count }: GraphReport["arrows"][number]): string {
  return count === 1 ? shorten(label) : `×${count}`;
}

/** The room that each box and each arrow's label needs. */
export function measure({ nodes, arrows }: GraphReport) {
  return {
    boxes: nodes.map(({ name, kind }) => ({
      width: characterWidth * Math.max(shorten(name).length, kind.length) + 18,
      height: 36,
    })),
    labels: arrows.map((arrow) => ({ ...arrow, width: 6.2 * textOfArrow(arrow).length, height: 12 })),
  };
}

/** A curve that has the inner points for its control points. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
      return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    })
    .join("");
}

function placed(box: HTMLElement, { x, y }: Point = { x: 0, y: 0 }, size?: Size): HTMLElement {
  Object.assign(box.style, { left: `${x}px`, top: `${y}px`, width: size ? `${size.width}px` : "" });
  return box;
}

export class GraphDrawing {
  readonly scroller: HTMLElement;
  private readonly boxes: HTMLElement[];
  private readonly curves: SVGElement[];

  constructor(
    private readonly graph: GraphReport,
    layout: Layout,
    room: Size,
    choose: (name: string) => void,
  ) {
    const sizes = measure(graph).boxes;
    this.curves = layout.arrows.map(({ points }) => svgElement("path", { d: curveThrough(points) }));
    const labels = graph.arrows.map((arrow, index) =>
      placed(element("span", { className: "arrow-label" }, textOfArrow(arrow)), layout.arrows[index]?.label),
    );
    this.boxes = graph.nodes.map(({ name, kind }, index) => {
      const box = button("node", () => choose(name), element("strong", {}, shorten(name)), element("span", {}, kind));
      box.dataset.kind = kind;
      return placed(box, layout.nodes[index], sizes[index]);
    });
    const sheet = element(
      "div",
      { className: "sheet" },
      svgElement("svg", {}, ...this.curves),
      ...labels,
      ...this.boxes,
    );
    const zoom = Math.max(leastZoom, Math.min(1, room.width / layout.width, room.height / layout.height));
    Object.assign(sheet.style, { width: `${layout.width}px`, height: `${layout.height}px`, zoom });
    this.scroller = element("div", { className: "scroller" }, sheet);
  }

  /** Marks the node of that name and its arrows, if it is drawn. */
  mark(name: string): void {
    const chosen = this.graph.nodes.findIndex((node) => node.name === name);
    for (const [index, box] of this.boxes.entries()) box.ariaCurrent = `${index === chosen}`;
    for (const [index, { from, to }] of this.graph.arrows.entries()) {
      this.curves[index]?.classList.toggle("chosen", from === chosen || to === chosen);
    }
  }
}
