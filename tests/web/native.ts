// The native program, which the page must agree with, and pictures to compare.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expect, test } from "@playwright/test";

export interface Picture {
  width: number;
  height: number;
  rgb: Buffer;
}

export function inProject(path: string): string {
  return resolve(import.meta.dirname, "../..", path);
}

/** Small files in every format. Their scenes name files from this folder, so the program runs in it. */
export const seeds = inProject("tests/fuzz/seeds");

export function example(name: string): string {
  return inProject(`scd/examples/${name}`);
}

/** The path of a file of this test's own, which is written if there is `content`. */
export function scratch(name: string, content?: string | Uint8Array): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export function run(...words: string[]): { stdout: string; stderr: string; status: number | null } {
  return spawnSync(process.env.RAYTRACER ?? "", words, { encoding: "utf8", cwd: seeds });
}

export function readPpm(bytes: Buffer): Picture {
  const [header = "", width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(bytes.toString("latin1", 0, 40)) ?? [];
  return { width: Number(width), height: Number(height), rgb: bytes.subarray(header.length) };
}

export function renderTo(name: string, scene: string, ...options: string[]): string {
  const { status, stderr } = run(scene, scratch(name), "--isa", "baseline", ...options);
  expect(status, stderr).toBe(0);
  return scratch(name);
}

export function render(scene: string, ...options: string[]): Picture {
  return readPpm(readFileSync(renderTo("native.ppm", scene, ...options)));
}

/** The percentage of pixels that are within one level. */
export function agreement(a: Picture, b: Picture): number {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  const isNear = (i: number) => Math.abs((a.rgb[i] ?? 0) - (b.rgb[i] ?? 0)) <= 1;
  let near = 0;
  for (let i = 0; i < a.rgb.length; i += 3) near += Number(isNear(i) && isNear(i + 1) && isNear(i + 2));
  return (100 * near) / (a.width * a.height);
}

/** As the vector paths agree with each other. */
export function expectAlike(a: Picture, b: Picture, name?: string): void {
  expect.soft(agreement(a, b), name).toBeGreaterThanOrEqual(99.9);
}

export function middleOf({ width, height, rgb }: Picture): number[] {
  const start = 3 * ((height >> 1) * width + (width >> 1));
  return [...rgb.subarray(start, start + 3)];
}

/** A ball that fills the middle of a small picture. It has ambient light alone, so its levels are 255 times `color`. */
export function ball(color = "1 .2 0"): string {
  return `(Material paint (color ${color}) (ka 1))
(Sphere ball (material paint))
(Light fill (type ambient) (color 1 1 1))
(Camera view)
(G scene
  (I eye view)
  (I fill fill)
  (I subject ball (T 0 0 -5)))
(Settings (size 64 64))
(Render scene)
`;
}

export const triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

/** Like `ball`, with a mesh in its place. */
export function withMesh(path: string, color?: string): string {
  return ball(color).replace("(Sphere ball", `(Include ball "${path}"`);
}
