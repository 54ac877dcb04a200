// All the passes, small and side by side.
import type { Bench } from "../bench";
import { canvasOf } from "../canvas";
import { button, byId, element, fill } from "../dom";
import { Tool, type Work } from "./tool";

const thumbnailWidth = 256;

export const passMeanings: Record<string, string> = {
  picture: "All of it",
  shape: "Which shape is hit",
  depth: "Nearer is brighter",
  normals: "(N + 1) / 2, in the world",
  ambient: "Ambient light and emission",
  albedo: "Each surface's own colour",
  diffuse: "The diffuse term",
  highlight: "The specular term",
  shadow: "The share of lights that arrive",
  bounce: "Mirror and refracted rays",
};

export function connectPasses(bench: Bench, enlarge: (pass: string) => void): Tool {
  const output = byId("passes");
  const draw: Work = async (run, shot) => {
    const { passes, width, height } = await run(shot, "report");
    const coarseness = Math.ceil(Math.max(width, height) / thumbnailWidth);
    const cards = [];
    for (const pass of [...passes, "picture"]) {
      const canvas = canvasOf(await run({ ...shot, pass, coarseness }, "render"));
      const words = [element("strong", {}, pass), element("span", {}, passMeanings[pass])];
      cards.push(button("card", () => enlarge(pass), canvas, ...words));
    }
    fill(output, ...cards);
  };
  return new Tool(bench, output, draw, (shot) => ({ ...shot, pass: "picture" }));
}
