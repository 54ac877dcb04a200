// The rays of one sample, each as a card whose names lead to their lines.
import { type Child, element, swatch } from "../dom";
import type { Editor } from "../editor/editor";
import type { Hit, LightStep, Ray, Triple } from "../engine/replies";
import { count, formatNumber } from "../wording";
import { keyOf, mostLights, mostRays } from "./ray-strokes";

const shadowWords: Record<string, string> = {
  behind: "behind the surface",
  unreached: "none of it comes this way",
  untested: "shadows are off",
  clear: "clear",
  dimmed: "dimmed by ",
  blocked: "blocked by ",
};

/** For each pass, the names of the facts of the camera ray that it shows. */
const factsOfPass = new Map([
  ["shape", /^hits$/],
  ["depth", /^point$/],
  ["normals", /^normal$/],
  ["ambient", /^(ambient|emission)$/],
  ["diffuse", /^diffuse$/],
  ["highlight", /^specular$/],
  ["shadow", / light$/],
  ["albedo", /^shape$/],
]);

/** The lines that place and define what the rays hit, and its material. The first is of the camera ray. */
export function linesOf(rays: Ray[]): number[] {
  return rays
    .flatMap(({ hit }) => [hit?.line, hit?.shapeLine, hit?.materialLine])
    .filter((line) => typeof line === "number");
}

/** Ties `part` to the stroke that has the same key. */
function keyed(key: string, part: HTMLElement): HTMLElement {
  part.dataset.key = key;
  return part;
}

function fact(name: string, ...value: Child[]): HTMLElement[] {
  return [element("dt", {}, name), element("dd", {}, ...value)];
}

function factIf(applies: boolean, name: string, ...value: Child[]): HTMLElement[] {
  return applies ? fact(name, ...value) : [];
}

function line(origin: Triple, direction: Triple): string {
  return `${formatNumber(origin)} + t ${formatNumber(direction)}`;
}

/** The first `most`, and a word about the rest. */
function some<Item>(
  items: Item[],
  most: number,
  noun: string,
  show: (item: Item, index: number) => HTMLElement,
): HTMLElement[] {
  const rest = items.length > most ? [element("p", {}, `And ${count(items.length - most, `other ${noun}`)}.`)] : [];
  return [...items.slice(0, most).map(show), ...rest];
}

export class RayCards {
  constructor(private readonly editor: Editor) {}

  /** The facts that `pass` shows are set in bold. */
  of(rays: Ray[], pass: string): HTMLElement[] {
    const cards = some(rays, mostRays, "ray", (ray, number) => keyed(keyOf.ray(number), this.ray(ray, number)));
    for (const name of cards[0]?.querySelectorAll("dt") ?? []) {
      if (factsOfPass.get(pass)?.test(name.textContent ?? "")) name.classList.add("shown");
    }
    return cards;
  }

  color(color: Triple): HTMLElement {
    return element("span", { className: "color" }, swatch(color), formatNumber(color));
  }

  private ray(ray: Ray, number: number): HTMLElement {
    const title = ray.depth === 0 ? "camera ray" : `${ray.kind} ray, depth ${ray.depth}`;
    const card = element(
      "details",
      { className: "ray", open: ray.depth === 0 },
      element("summary", {}, element("strong", {}, title), " adds ", this.color(ray.adds)),
      element(
        "dl",
        {},
        ...(ray.hit ? this.what(ray.hit) : fact("hits", "nothing")),
        ...factIf(ray.depth > 0, "weight", this.color(ray.weight)),
        ...factIf(ray.density > 0, "density", `${formatNumber(ray.density)} per steradian`),
        ...factIf(ray.survival < 1, "roulette", `went on with chance ${formatNumber(ray.survival)}`),
        ...fact(
          "in the world",
          line(ray.origin, ray.direction),
          ray.t_start !== 0 && `, from t = ${formatNumber(ray.t_start)}`,
        ),
        ...(ray.hit ? this.where(ray.hit, number) : []),
        ...(ray.background ? fact("background", this.color(ray.background)) : []),
      ),
      ...some(ray.hit?.lights ?? [], mostLights, "light", (light, index) =>
        keyed(keyOf.light(number, index), this.light(light)),
      ),
    );
    card.style.setProperty("--depth", `${Math.min(ray.depth, 6)}`);
    return card;
  }

  private what(hit: Hit): HTMLElement[] {
    return [
      ...fact("hits", this.editor.link(hit.path, hit.line)),
      ...fact(
        "shape",
        `${hit.kind} `,
        this.editor.link(hit.name, hit.shapeLine),
        hit.triangle !== null && `, triangle ${hit.triangle}`,
        ", material ",
        this.editor.link(hit.material ?? "(unnamed)", hit.materialLine),
      ),
    ];
  }

  private where(hit: Hit, number: number): HTMLElement[] {
    return [
      ...fact("in the shape", line(hit.object_origin, hit.object_direction)),
      ...fact("point", `${formatNumber(hit.point)} at t = ${formatNumber(hit.t)}`),
      ...fact("normal", formatNumber(hit.normal)).map((part) => keyed(keyOf.normal(number), part)),
      ...fact("V", formatNumber(hit.to_viewer)),
      ...fact("ambient", this.color(hit.ambient)),
      ...factIf(
        hit.emission.some((channel) => channel !== 0),
        "emission",
        this.color(hit.emission),
        hit.emission_weight !== 1 && `, with the MIS weight ${formatNumber(hit.emission_weight)}`,
      ),
    ];
  }

  private light(light: LightStep): HTMLElement {
    const isLit = light.visibility > 0;
    const [letter, product] = light.halfway ? ["H", "N·H"] : ["R", "R·V"];
    const direction = light.halfway ?? light.reflected ?? light.to_light;
    return element(
      "dl",
      { className: isLit ? "light lit" : "light" },
      ...fact(
        `${light.kind} light`,
        this.editor.link(light.path, light.line),
        `: ${shadowWords[light.shadow] ?? light.shadow}`,
        light.blocker !== null && this.editor.link(light.blocker, light.blockerLine),
        light.shadow === "dimmed" && ` to ${formatNumber(light.transmittance)}`,
      ),
      ...fact("L", `${formatNumber(light.to_light)}, N·L = ${formatNumber(light.cosine)}`),
      ...factIf(
        light.distance !== null,
        "falloff",
        `${formatNumber(light.falloff)} at ${formatNumber(light.distance)}`,
      ),
      ...factIf(isLit && light.density > 0, "density", `${formatNumber(light.density)} per steradian`),
      ...factIf(isLit && light.weight !== 1, light.density > 0 ? "MIS weight" : "weight", formatNumber(light.weight)),
      ...factIf(isLit, "diffuse", this.color(light.diffuse)),
      ...factIf(isLit, letter, `${formatNumber(direction)}, ${product} = ${formatNumber(light.highlight_cosine)}`),
      ...factIf(isLit, "specular", this.color(light.specular)),
    );
  }
}
