// How the scene's picture lies in the world.
import type { Triple, ViewAxes } from "../engine/replies";
import type { Orbit } from "../engine/shot";
import { along, scaled, turned } from "./vectors";

/** One height of the picture to the right and upward, at `depth` before the unturned camera. */
export function heightsAt({ right, up, isPerspective }: ViewAxes, depth: number, zoom: number) {
  const scale = isPerspective ? depth : 1 / zoom;
  return { right: scaled(right, scale), up: scaled(up, scale) };
}

/** The pivot's shift once the scene has followed a drag, which is in heights of the picture. */
export function shiftAfter(orbit: Orbit, view: ViewAxes, across: number, down: number): Triple {
  const { right, up } = heightsAt(view, orbit.pivot / orbit.zoom, orbit.zoom);
  const step = along(scaled(right, -across), up, down);
  return along([orbit.x, orbit.y, orbit.z], turned(turned(step, right, orbit.pitch), view.upright, orbit.yaw), 1);
}
