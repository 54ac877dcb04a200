// The camera through which a pixel's rays are seen from the side, and where a ray lies in its picture.
import type { SideCamera, Size, Triple } from "../engine/replies";
import { pointOn, type Stroke } from "./ray-strokes";
import { along, cross, dot, lengthOf, minus, scaled, turned, unit } from "./vectors";

/** What the side camera is there to see. */
export interface Subject {
  /** Where the camera ray ends. */
  point: Triple;
  /** The height of what the scene's picture shows around that point. */
  span: number;
  /** The axis of the world that is up. */
  upright: Triple;
  /** Unit, level, and to the right in the scene's picture. */
  right: Triple;
  strokes: Stroke[];
}

/** Where the user has taken the side camera. */
export interface Viewpoint {
  /** In degrees about the upright axis, from the side where the scene's camera is. */
  azimuth: number;
  /** In degrees above the level. */
  elevation: number;
  zoom: number;
  shift: Triple;
}

export const firstViewpoint: Viewpoint = { azimuth: 48, elevation: 20, zoom: 1, shift: [0, 0, 0] };

/** Of the window at depth 1. */
const halfHeight = 0.3;
/** In spans. The first view takes in the rays up to this far from the subject. */
const reach = 2.2;
/** In spans. It also takes in this much of the scene on each side of the subject. */
const surroundings = 0.4;
/** The view is this much larger than what it must show, which leaves room for names. */
const margin = 1.2;

function axesOf(
  { right, upright }: Subject,
  { azimuth, elevation }: Viewpoint,
): Pick<SideCamera, "right" | "up" | "back"> {
  const level = turned(right, upright, azimuth);
  const up = turned(upright, level, -elevation);
  return { right: level, up, back: cross(level, up) };
}

/** The middle of the rays, as an offset from the subject, and the distance from which the first viewpoint sees them all. */
function frame(subject: Subject, aspect: number): { middle: Triple; distance: number } {
  const { point, span, strokes } = subject;
  const { right, up, back } = axesOf(subject, firstViewpoint);
  const ends = strokes
    .flatMap((one) => [one.from, pointOn(one, Number.isFinite(one.length) ? one.length : span / 2)])
    .map((end) => minus(end, point))
    .map((offset) => scaled(offset, Math.min(1, (reach * span) / lengthOf(offset))));
  const around = [right, up].flatMap((axis) => [-1, 1].map((side) => scaled(axis, side * surroundings * span)));
  const offsets = [...ends, ...around];

  const middleAlong = (axis: Triple) => {
    const values = offsets.map((offset) => dot(offset, axis));
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  const middle = along(scaled(right, middleAlong(right)), up, middleAlong(up));
  const distanceToSee = (offset: Triple) =>
    dot(offset, back) +
    (margin * Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up)))) / halfHeight;
  return { middle, distance: Math.max(...offsets.map((offset) => distanceToSee(minus(offset, middle)))) };
}

export function placeSideCamera(subject: Subject, viewpoint: Viewpoint, size: Size, samples: number): SideCamera {
  const { middle, distance } = frame(subject, size.width / size.height);
  const axes = axesOf(subject, viewpoint);
  // Zooming in closes on the subject's point.
  const target = along(along(subject.point, middle, Math.min(1, 1 / viewpoint.zoom)), viewpoint.shift, 1);
  const eye = along(target, axes.back, distance / viewpoint.zoom);
  return { eye, ...axes, halfHeight, subject: subject.point, ...size, samples };
}

/** How far the side camera moves for the subject to follow a drag, which is in heights of the picture. */
export function slideOf({ eye, right, up, subject }: SideCamera, across: number, down: number): Triple {
  const height = 2 * halfHeight * lengthOf(minus(subject, eye));
  return along(scaled(right, -across * height), up, down * height);
}

/** `right` without its part along `upright`. */
export function levelled(right: Triple, upright: Triple): Triple {
  return unit(along(right, upright, -dot(right, upright)));
}

/** In heights of the picture from its top left corner. */
export interface Spot {
  x: number;
  y: number;
}

/** A part of a stroke that is all in sight, or all behind a surface. */
export interface Piece {
  from: Spot;
  to: Spot;
  isHidden: boolean;
}

/** The side camera's picture. `depths` has three floats for each of its pixels. */
export class Projection {
  constructor(
    private readonly camera: SideCamera,
    private readonly depths: Float32Array,
  ) {}

  /** Gives nothing for a point that is outside the picture. */
  spotOf(point: Triple): (Spot & { isHidden: boolean }) | undefined {
    const { eye, right, up, back, width, height } = this.camera;
    const offset = minus(point, eye);
    const depth = -dot(offset, back);
    const x = width / height / 2 + dot(offset, right) / (2 * halfHeight * depth);
    const y = 1 / 2 - dot(offset, up) / (2 * halfHeight * depth);
    if (!(depth > 0 && x >= 0 && x < width / height && y >= 0 && y < 1)) return undefined;
    return { x, y, isHidden: depth > 1.001 * this.farthestAround(Math.floor(x * height), Math.floor(y * height)) };
  }

  /** Walks along the stroke in steps that look equally long, so that a far end costs little. */
  piecesOf(stroke: Stroke): Piece[] {
    const { eye, subject } = this.camera;
    const scale = lengthOf(minus(subject, eye));
    const end = Math.min(stroke.length, lengthOf(minus(stroke.from, eye)) + 1000 * scale);
    const pieces: Piece[] = [];
    let last: Piece | undefined;
    for (let t = 0, isDone = false; !isDone; ) {
      const point = pointOn(stroke, t);
      const spot = this.spotOf(point);
      if (last && spot) last.to = spot;
      if (!spot) {
        last = undefined;
      } else if (spot.isHidden !== last?.isHidden) {
        last = { from: spot, to: spot, isHidden: spot.isHidden };
        pieces.push(last);
      }
      isDone = !(t < end);
      t = Math.min(end, t + 0.003 * Math.max(lengthOf(minus(point, eye)), scale / 100));
    }
    return pieces;
  }

  /** A point on a slanted surface lies between the depths of the pixels around it, and is not hidden. */
  private farthestAround(column: number, row: number): number {
    const { width, height } = this.camera;
    let farthest = 0;
    for (let y = Math.max(0, row - 1); y <= Math.min(row + 1, height - 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(column + 1, width - 1); x++) {
        farthest = Math.max(farthest, this.depths[3 * (y * width + x)] ?? 0);
      }
    }
    return farthest;
  }
}
