// The rays of one sample, each as a card whose names lead to their lines.
import { type Child, count, element, spell, swatch } from "../dom";
import type { Editor } from "../editor/editor";
import type { Hit, LightStep, PixelReport, Ray, Triple } from "../engine/replies";

const mostRays = 64;
const mostLights = 32;

const shadowWords: Record<string, string> = {
  behind: "behind the surface",
  unreached: "none of it comes this way",
  untested: "shadows are off",
  clear: "clear",
  dimmed: "dimmed by ",
  blocked: "blocked by ",
};

/** The lines that place and define what the rays hit, and its material. The first is of the camera ray. */
export function linesOf(rays: Ray[], report: PixelReport): number[] {
  return rays
    .flatMap(({ hit }) => {
      const instance = report.instances.find(({ path }) => path === hit?.path);
      return [
        instance?.placed,
        instance?.defined,
        report.materials.find(({ name }) => name === hit?.material)?.defined,
      ];
    })
    .filter((line) => typeof line === "number");
}

function fact(name: string, ...value: Child[]): HTMLElement[] {
  return [element("dt", {}, name), element("dd", {}, ...value)];
}

function factIf(applies: boolean, name: string, ...value: Child[]): HTMLElement[] {
  return applies ? fact(name, ...value) : [];
}

function line(origin: Triple, direction: Triple): string {
  return `${spell(origin)} + t ${spell(direction)}`;
}

/** The first `most`, and a word about the rest. */
function some<Item>(items: Item[], most: number, noun: string, show: (item: Item) => HTMLElement): HTMLElement[] {
  const rest = items.length > most ? [element("p", {}, `And ${count(items.length - most, `other ${noun}`)}.`)] : [];
  return [...items.slice(0, most).map(show), ...rest];
}

export class RayCards {
  constructor(
    private readonly report: PixelReport,
    private readonly editor: Editor,
  ) {}

  of(rays: Ray[]): HTMLElement[] {
    return some(rays, mostRays, "ray", (ray) => this.ray(ray));
  }

  color(color: Triple): HTMLElement {
    return element("span", { className: "color" }, swatch(color), spell(color));
  }

  private find(path: string) {
    return this.report.instances.find((instance) => instance.path === path);
  }

  private instance(path: string): HTMLElement {
    return this.editor.link(path, this.find(path)?.placed);
  }

  private ray(ray: Ray): HTMLElement {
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
        ...factIf(ray.density > 0, "density", `${spell(ray.density)} per steradian`),
        ...factIf(ray.survival < 1, "roulette", `went on with chance ${spell(ray.survival)}`),
        ...fact(
          "in the world",
          line(ray.origin, ray.direction),
          ray.t_start !== 0 && `, from t = ${spell(ray.t_start)}`,
        ),
        ...(ray.hit ? this.where(ray.hit) : []),
        ...(ray.background ? fact("background", this.color(ray.background)) : []),
      ),
      ...some(ray.hit?.lights ?? [], mostLights, "light", (light) => this.light(light)),
    );
    card.style.setProperty("--depth", `${Math.min(ray.depth, 6)}`);
    return card;
  }

  private what(hit: Hit): HTMLElement[] {
    const material = this.report.materials.find(({ name }) => name === hit.material);
    return [
      ...fact("hits", this.instance(hit.path)),
      ...fact(
        "shape",
        `${hit.kind} `,
        this.editor.link(hit.name, this.find(hit.path)?.defined),
        hit.triangle !== null && `, triangle ${hit.triangle}`,
        ", material ",
        this.editor.link(hit.material ?? "(unnamed)", material?.defined),
      ),
    ];
  }

  private where(hit: Hit): HTMLElement[] {
    return [
      ...fact("in the shape", line(hit.object_origin, hit.object_direction)),
      ...fact("point", `${spell(hit.point)} at t = ${spell(hit.t)}`),
      ...fact("normal", spell(hit.normal)),
      ...fact("V", spell(hit.to_viewer)),
      ...fact("ambient", this.color(hit.ambient)),
      ...factIf(
        hit.emission.some((channel) => channel !== 0),
        "emission",
        this.color(hit.emission),
        hit.emission_weight !== 1 && `, with the MIS weight ${spell(hit.emission_weight)}`,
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
        this.instance(light.path),
        `: ${shadowWords[light.shadow] ?? light.shadow}`,
        light.blocker !== null && this.instance(light.blocker),
        light.shadow === "dimmed" && ` to ${spell(light.transmittance)}`,
      ),
      ...fact("L", `${spell(light.to_light)}, N·L = ${spell(light.cosine)}`),
      ...factIf(light.distance !== null, "falloff", `${spell(light.falloff)} at ${spell(light.distance)}`),
      ...factIf(isLit && light.density > 0, "density", `${spell(light.density)} per steradian`),
      ...factIf(isLit && light.weight !== 1, light.density > 0 ? "MIS weight" : "weight", spell(light.weight)),
      ...factIf(isLit, "diffuse", this.color(light.diffuse)),
      ...factIf(isLit, letter, `${spell(direction)}, ${product} = ${spell(light.highlight_cosine)}`),
      ...factIf(isLit, "specular", this.color(light.specular)),
    );
  }
}
