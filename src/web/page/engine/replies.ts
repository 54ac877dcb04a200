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
  /** The depth of what the camera looks at. */
  pivot: number;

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
  shadow: string;
  blocker: string | null;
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
  kind: string;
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

export interface PixelReport {
  explanation: Size & { x: number; y: number; pixel: Triple; color: Triple; samples: Sample[] };
  /** `explanation` holds only the first few. */
  sampleCount: number;
  instances: { path: string; placed: number | null; defined: number | null }[];
  materials: { name: string; defined: number | null }[];
}

export interface GraphReport {
  nodes: { name: string; kind: string; line: number | null }[];
  instances: { from: number; to: number; label: string; line: number | null; matrix: number[][] }[];
  isWhole: boolean;
}

export interface CameraReport {
  /** The camera's name in its instance. */
  target: Place;
  transform: string;
}

export interface Diagnosis {
  verdict: "correct" | "explained" | "unexplained";
  figures: Size & { wrong_pixels: number; unexplained_pixels: number };
  findings: { id: string; summary: string; advice: string; pixels: number; alternatives: string[] }[];
  lead: string | null;
  account: string;
  pixel: { x: number; y: number; theirs: Triple; ours: Triple } | null;
}
