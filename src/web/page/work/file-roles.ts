// What a file is, from its name and the start of its content.
import { baseName, type Content, extensionOf, type Files, kindOf, limits, textOf } from "./project";

async function startOf(content: Content): Promise<string> {
  return (await textOf(content.slice(0, limits.editedBytes))) ?? "";
}

/** Many files that are no scenes end in .json or .xml, and SCD may have any name. */
async function isScene(path: string, content: Content): Promise<boolean> {
  const extension = extensionOf(path);
  if (extension === "scd" || extension === "test") return true;
  if (extension === "xml") return /<Scene[\s>]/.test(await startOf(content));
  if (extension !== "json") return false;
  const text = await startOf(content);
  return /"scene"\s*:\s*\{/i.test(text) && /"cameras?"\s*:/i.test(text);
}

export async function looksLikeScd(content: Content): Promise<boolean> {
  return /^[ \t]*\(\s*(Render|Camera|Material|Sphere|G)\s/m.test(await startOf(content));
}

/** A program's PPM output is often sent to a file of any name. */
export async function isPicture(path: string, content: Blob): Promise<boolean> {
  if (kindOf(path) !== "other") return kindOf(path) === "image";
  // Eight bytes hold a byte order mark and three characters of UTF-16.
  return /^P[36]\s/.test(await startOf(content.slice(0, 8)));
}

/** The files that could be the one to draw, the least deep in folders first. They are models only if none is a scene. */
export async function scenesAmong(files: Files): Promise<string[]> {
  const depth = (path: string) => path.split("/").length;
  const sorted = [...files].sort(([a], [b]) => depth(a) - depth(b) || a.localeCompare(b));
  const scenes: string[] = [];
  for (const [path, content] of sorted) if (await isScene(path, content)) scenes.push(path);
  return scenes.length > 0 ? scenes : sorted.map(([path]) => path).filter((path) => kindOf(path) === "model");
}

/** A file picker drops the folders, and Windows ignores case, so files are matched by this. */
export function nameKey(path: string): string {
  return baseName(path).toLowerCase();
}

export function isNamesake(a: string, b: string): boolean {
  return nameKey(a) === nameKey(b);
}

function byName(paths: Iterable<string>): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const path of paths) groups.set(nameKey(path), [...(groups.get(nameKey(path)) ?? []), path]);
  return groups;
}

/**
 * The path in `work` that each of the `dropped` files takes. That is the path of the work's file of its name, if only
 * one fits and no other dropped file fits it too. Otherwise it is the file's own.
 */
export function placesOf(dropped: Files, work: Files): Map<string, string> {
  const [droppedByName, knownByName] = [byName(dropped.keys()), byName(work.keys())];
  const fitOf = (path: string) => {
    if (work.has(path)) return path;
    const namesakes = knownByName.get(nameKey(path)) ?? [];
    const closest = namesakes.filter((known) => known.endsWith(`/${path}`) || path.endsWith(`/${known}`));
    const isOnlyOfItsName = droppedByName.get(nameKey(path))?.length === 1;
    const [only, other] = closest.length === 0 && isOnlyOfItsName ? namesakes : closest;
    return only && !other ? only : path;
  };
  const fits = new Map([...dropped.keys()].map((path) => [path, fitOf(path)]));
  const isContested = (path: string, fit: string) =>
    droppedByName.get(nameKey(path))?.some((other) => other !== path && fits.get(other) === fit);
  return new Map([...fits].map(([path, fit]) => [path, isContested(path, fit) ? path : fit]));
}

/** Whether `content` may name a file like `path`. What is too large to search may name any. */
export async function mayName(content: Content, paths: string[]): Promise<boolean> {
  const text = (await textOf(content))?.toLowerCase();
  return paths.some((path) => text?.includes(nameKey(path)) ?? true);
}

/** Whether two texts have most of their lines in common. */
export async function isRevision(earlier: Content, later: Content): Promise<boolean> {
  const linesOf = async (content: Content) => new Set((await textOf(content))?.match(/\S.*\S/g));
  const [a, b] = [await linesOf(earlier), await linesOf(later)];
  return 2 * [...a].filter((line) => b.has(line)).length > Math.max(a.size, b.size);
}
