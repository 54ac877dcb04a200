// The scene graph's tab: its drawing, and the instances of the chosen node. Those lead on to nodes that are not drawn.
import type { Bench } from "../bench";
import { button, byId, type Child, element, fill } from "../dom";
import type { Editor } from "../editor/editor";
import type { NodeReport } from "../engine/replies";
import { plainView } from "../engine/shot";
import { newUtilityWorker } from "../engine/utility";
import { count, formatNumber } from "../wording";
import { GraphDrawing, measure } from "./graph-drawing";
import { fillLater, Tool, type Work } from "./tool";

const listedAtOnce = 100;
const invitation = "Choose a node to see its line and its instances.";

/** A node by its name, which lasts through edits, and the first of its instances that is listed, from 0. */
interface Choice {
  name: string;
  first: number;
}

function pager({ name, total }: NodeReport, first: number, choose: (choice: Choice) => void): Child {
  if (total <= listedAtOnce) return false;
  const go = (to: number) => choose({ name, first: Math.max(0, Math.min(to, total - 1)) });
  const start = element("input", { type: "number", min: "1", max: `${total}`, required: true, value: `${first + 1}` });
  start.onchange = () => start.reportValidity() && go(start.valueAsNumber - 1);
  const step = (label: string, by: number, disabled: boolean) =>
    Object.assign(
      button("", () => go(first + by), label),
      { disabled },
    );
  return element(
    "div",
    { className: "bar" },
    element("label", {}, "Instances from ", start),
    `to ${Math.min(total, first + listedAtOnce).toLocaleString("en")} of ${total.toLocaleString("en")}`,
    step("Previous", -listedAtOnce, first === 0),
    step("Next", listedAtOnce, first + listedAtOnce >= total),
  );
}

function describeNode(node: NodeReport, first: number, editor: Editor, choose: (choice: Choice) => void): Child[] {
  const other = (name: string) => (name === node.name ? name : button("other", () => choose({ name, first: 0 }), name));
  const row = ({ label, line, group, target, matrix }: NodeReport["instances"][number]) =>
    element(
      "tr",
      {},
      element("td", {}, editor.link(label || "(unnamed)", line)),
      element("td", {}, other(target), " in ", other(group)),
      element("td", { className: "matrix" }, matrix.slice(0, 3).map(formatNumber).join("\n")),
    );
  return [
    element("strong", {}, `${node.kind} `, editor.link(node.name, node.line)),
    `, with ${count(node.total, "instance")}`,
    pager(node, first, choose),
    element("table", {}, ...node.instances.map(row)),
  ];
}

export function connectGraph(bench: Bench, editor: Editor): Tool {
  const output = byId("graph");
  const layoutWorker = newUtilityWorker();
  let chosen: Choice | undefined;
  let scrolled = { left: 0, top: 0 };
  bench.on("scene", () => {
    chosen = undefined;
    scrolled = { left: 0, top: 0 };
  });

  const draw: Work = async (run, shot, signal) => {
    signal.addEventListener("abort", () => layoutWorker.isBusy && layoutWorker.stop());
    const graph = await run(shot, "graph");
    const { boxes, labels } = measure(graph);
    const layout = await layoutWorker.call("layOut", boxes, labels);
    signal.throwIfAborted();

    const details = element("div", { id: "node-details" }, invitation);
    const list = (choice: Choice, isNew: boolean) =>
      fillLater(details, async () => {
        drawing.mark(choice.name);
        const listFrom = (first: number) => run(shot, "node", choice.name, first, listedAtOnce);
        let node = await listFrom(choice.first);
        // An edit may have left it with fewer instances.
        if (node?.instances.length === 0) {
          choice.first = 0;
          node = await listFrom(0);
        }
        if (node?.line && isNew) void editor.reveal({ path: shot.scene, line: node.line, column: 1 }, false);
        if (isNew) details.scrollTop = 0;
        return node ? describeNode(node, choice.first, editor, choose) : [invitation];
      });
    const choose = (choice: Choice) => {
      chosen = choice;
      void list(choice, true);
    };

    const room = { width: output.clientWidth - 16, height: output.clientHeight - 40 };
    const drawing = new GraphDrawing(graph, layout, room, (name) => choose({ name, first: 0 }));
    // The editor's cursor is the user's while they type, so a node that was chosen before does not move it.
    if (chosen) await list(chosen, false);
    signal.throwIfAborted();
    const note = "The graph is large, so only the part nearest its root is drawn. A node's instances lead to the rest.";
    const { scroller } = drawing;
    fill(output, !graph.isWhole && element("p", { className: "aside" }, note), scroller, details);
    scroller.scrollTo(scrolled);
    scroller.onscroll = () => {
      scrolled = { left: scroller.scrollLeft, top: scroller.scrollTop };
    };
  };
  return new Tool(bench, output, draw, (shot) => ({ ...shot, ...plainView, frame: shot.frame }));
}
