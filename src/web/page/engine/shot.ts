// Everything that decides a picture.
import type { Files, Options, Project } from "../work/project";
import type { Size } from "./replies";

/** A move of the camera from its own place, as in src/web/orbit.h. */
export interface Orbit {
  pivot: number;
  yaw: number;
  pitch: number;
  zoom: number;
  /** The pivot's shift in the world. */
  x: number;
  y: number;
  z: number;
}

export const unmoved: Orbit = { pivot: 1, yaw: 0, pitch: 0, zoom: 1, x: 0, y: 0, z: 0 };

export interface View {
  scene: string;
  options: Options;
  frame: number;
  orbit: Orbit;
  pass: string;
  /** Above 0, a draft: one sample, and the picture's sides divided by this. */
  coarseness: number;
}

/** `files` is never changed in place, so the same map means the same contents. */
export interface Shot extends View {
  files: Files;
}

/** The whole picture of the first frame, from the scene's own camera. */
export const plainView = { frame: 0, orbit: unmoved, pass: "picture" };

export function plainShotOf(project: Project): Shot {
  return { ...project, ...plainView, coarseness: 0 };
}

/** For work that needs no scene. */
export const noShot = plainShotOf({ files: new Map(), scene: "", options: {} });

export function isSameShot(a: Shot, b: Shot): boolean {
  const keyOf = ({ scene, options, frame, orbit, pass, coarseness }: View) =>
    JSON.stringify([scene, Object.entries(options).sort(), frame, orbit, pass, coarseness]);
  return a.files === b.files && keyOf(a) === keyOf(b);
}

/** Three floats a pixel, before the film's settings apply. */
export interface Linear extends Size {
  colors: Float32Array;
}
