// The straight lines that stand for one sample's rays.
import type { Ray, Triple } from "../engine/replies";
import { along, lengthOf, unit } from "./vectors";

/** Each kind with its name in the legend. The style sheet has their colours. */
export const strokeNames = {
  camera: "camera ray",
  normal: "normal",
  clear: "clear shadow ray",
  dimmed: "dimmed shadow ray",
  blocked: "blocked shadow ray",
  untested: "way to a light",
  mirror: "mirror ray",
  refracted: "refracted ray",
  diffuse: "diffuse bounce",
  glossy: "glossy bounce",
};

export interface Stroke {
  /** Its card has the same key. */
  key: string;
  kind: keyof typeof strokeNames;
  from: Triple;
  /** It is unit. */
  direction: Triple;
  /** It is infinite if the ray hits nothing, or goes to a light that has no place. */
  length: number;
  /** How much of what its ray brings reaches the pixel, in the strongest channel. */
  weight: number;
  /** The name of the light that it goes to. */
  light?: string;
}

/** The cards and the view both show only this many. */
export const mostRays = 64;
export const mostLights = 32;

export const keyOf = {
  ray: (ray: number) => `ray-${ray}`,
  normal: (ray: number) => `normal-${ray}`,
  light: (ray: number, light: number) => `light-${ray}-${light}`,
};

export function strokesOf(rays: Ray[], normalLength: number): Stroke[] {
  return rays.slice(0, mostRays).flatMap(({ kind, origin, direction, hit, weight: weights }, number): Stroke[] => {
    const weight = Math.max(...weights);
    const length = hit ? hit.t * lengthOf(direction) : Infinity;
    const ray = { key: keyOf.ray(number), kind, from: origin, direction: unit(direction), length, weight };
    if (!hit) return [ray];
    const from = hit.point;
    const toLights = hit.lights.slice(0, mostLights).flatMap(({ shadow, to_light, distance, name }, index) => {
      // These two get no shadow ray.
      if (shadow === "behind" || shadow === "unreached") return [];
      const key = keyOf.light(number, index);
      return [{ key, kind: shadow, from, direction: to_light, length: distance ?? Infinity, weight, light: name }];
    });
    const normal = { key: keyOf.normal(number), from, direction: hit.normal, length: normalLength, weight };
    return [ray, ...toLights, { ...normal, kind: "normal" }];
  });
}

export function pointOn({ from, direction }: Stroke, distance: number): Triple {
  return along(from, direction, distance);
}
