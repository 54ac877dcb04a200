// The little arithmetic in space that the page does itself.
import type { Triple } from "../engine/replies";

/** Returns `point` + `t` `direction`. */
export function along(point: Triple, direction: Triple, t: number): Triple {
  return [point[0] + t * direction[0], point[1] + t * direction[1], point[2] + t * direction[2]];
}

export function minus(a: Triple, b: Triple): Triple {
  return along(a, b, -1);
}

export function scaled(vector: Triple, factor: number): Triple {
  return along([0, 0, 0], vector, factor);
}

export function dot(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function lengthOf(vector: Triple): number {
  return Math.hypot(...vector);
}

export function unit(vector: Triple): Triple {
  return scaled(vector, 1 / lengthOf(vector));
}

/** Turns `vector` anticlockwise about `axis`, which has any length. */
export function turned(vector: Triple, axis: Triple, degrees: number): Triple {
  const { x, y, z } = new DOMMatrix().rotateAxisAngle(...axis, degrees).transformPoint(new DOMPoint(...vector));
  return [x, y, z];
}
