// What the WebAssembly answers. src/web/reports.cpp and the teaching tools' JSON have the same shapes.

export type Triple = [number, number, number];

export interface Place {
  path: string;
  /** From 1; 0 for the file as a whole. */
  line: number;
  /** From 1, in code points. */
  column: number;
  width: number;
}

export interface Message {
  severity: "note" | "warning" | "error";
  text: string;
  hint: string;
  where: Place;
  includedFrom: Place | null;
}

export interface Size {
  width: number;
  height: number;
}

/** How the picture of the scene's own camera lies in the world. */
export interface ViewAxes {
  /** Each is as long as the picture is high, at depth 1. */
  right: Triple;
  up: Triple;
  /** The axis of the world that is most nearly up. */
  upright: Triple;
  isPerspective: boolean;
}

/** A line of the scene, from 1. Null for what no line defines. */
type Line = number | null;

export interface Report extends Size {
  messages: Message[];
  canRender: boolean;
  samples: number;
  depth: number;
  integrator: string;
  /** The film normalises or tone maps, so no part of the picture can be developed alone. */
  needsWholeImage: boolean;
  frames: number | null;
  moves: boolean;
  shapes: number;
  triangles: number;
  lights: number;
  cameras: string[];
  integrators: string[];
  passes: string[];
  /** The depth of the middle of what the camera sees. */
  pivot: number;
  view: ViewAxes;

  // The worker adds these.
  usedFiles: string[];
  missingFiles: string[];
  memoryBytes: number;
  loadMilliseconds: number;
}

export interface LightStep {
  path: string;
  name: string;
  kind: string;
  to_light: Triple;
  distance: number | null;
  cosine: number;
  /** R or H, whichever the highlight depends on. The other is null. */
  reflected: Triple | null;
  halfway: Triple | null;
  /** R·V or N·H. */
  highlight_cosine: number;
  falloff: number;
  shadow: "behind" | "unreached" | "untested" | "clear" | "dimmed" | "blocked";
  blocker: string | null;
  line: Line;
  blockerLine: Line;
  visibility: number;
  transmittance: Triple;
  /** On a path, per steradian. 0 if no bounce can meet the light. */
  density: number;
  weight: number;
  diffuse: Triple;
  specular: Triple;
}

export interface Hit {
  path: string;
  name: string;
  kind: string;
  triangle: number | null;
  material: string | null;
  line: Line;
  shapeLine: Line;
  materialLine: Line;
  object_origin: Triple;
  object_direction: Triple;
  t: number;
  point: Triple;
  normal: Triple;
  to_viewer: Triple;
  ambient: Triple;
  emission: Triple;
  emission_weight: number;
  lights: LightStep[];
}

export interface Ray {
  kind: "camera" | "mirror" | "refracted" | "diffuse" | "glossy";
  depth: number;
  origin: Triple;
  direction: Triple;
  t_start: number;
  weight: Triple;
  /** On a path, per steradian. 0 for a mirror or refracted ray. */
  density: number;
  /** The chance that roulette let it go on. */
  survival: number;
  hit: Hit | null;
  background: Triple | null;
  adds: Triple;
}

export interface Sample {
  x: number;
  y: number;
  color: Triple;
  rays: Ray[];
}

export interface PixelReport extends Size {
  x: number;
  y: number;
  /** Its levels in the picture, or in the pass. */
  pixel: Triple;
  color: Triple;
  /** The first few of `sampleCount`. */
  samples: Sample[];
  sampleCount: number;
}

/** A camera that looks at a pixel's rays, as in src/web/overview.h. */
export interface SideCamera extends Size {
  eye: Triple;
  right: Triple;
  up: Triple;
  back: Triple;
  halfHeight: number;
  subject: Triple;
  samples: number;
}

export interface Overview {
  picture: ImageData;
  /** Three floats a pixel. */
  depths: Float32Array;
}

export interface GraphReport {
  nodes: { name: string; kind: string }[];
  /** Each stands for `count` instances, and has the label of the first. */
  arrows: { from: number; to: number; label: string; count: number }[];
  isWhole: boolean;
}

export interface NodeReport {
  name: string;
  kind: string;
  line: Line;
  /** Those that were asked for, of the `total` that it holds or that place it. */
  instances: { label: string; line: Line; group: string; target: string; matrix: number[][] }[];
  total: number;
}

export interface TestCommand {
  keyword: string;
  usage: string;
}

export interface Probe {
  name: string;
  text: string;
}

export interface CourseStep {
  id: string;
  title: string;
  formula: string;
  probes: Probe[];
}

export interface Course {
  id: string;
  /** Of its SCD, if that is not the usual one. */
  dialect: string | null;
  extension: string;
  steps: CourseStep[];
}

export interface WrongPixel {
  /** In the student's picture. */
  x: number;
  y: number;
  /** The same point in the right picture of that size, which may be flipped. */
  right_x: number;
  right_y: number;
  levels: Triple;
  expected: Triple;
}

export interface StepReport {
  id: string;
  title: string;
  outcome: string;
  blocked_by: string | null;
  findings: Diagnosis["findings"];
  account: string;
  evidence: {
    scene: string;
    has_noise: boolean;
    pixel: WrongPixel | null;
  } | null;
}

export interface CoachReport {
  next: string | null;
  steps: StepReport[];
  /** The names of stand-in probes that have no picture yet, and could show what a fault hides. */
  wanted: string[];
}

export interface ProbePictures {
  theirs: ImageData | null;
  right: ImageData;
}

export interface CameraReport {
  /** The camera's name in its instance. */
  target: Place;
  transform: string;
}

export interface BookImage {
  number: number;
  edition: string;
  title: string;
}

export interface Diagnosis {
  /** Only a picture of the book can be "varied" or "unjudged". */
  verdict: "correct" | "explained" | "unexplained" | "varied" | "unjudged";
  /** Which of the book's images it is, such as "1.14". Null if it is none, and absent for a scene's picture. */
  image?: string | null;
  figures: Size & { wrong_pixels: number; unexplained_pixels: number };
  findings: { id: string; summary: string; advice: string; pixels: number; alternatives: string[]; section?: string }[];
  lead: string | null;
  account: string;
  pixel: { x: number; y: number; theirs: Triple; ours: Triple } | null;
}
