// Earlier versions of a piece of work. Each holds only what differs from the one after it, so a mesh is stored once.
import { type Content, type Files, limits, type Options, type Project, totalSize } from "./project";

export interface Version {
  /** The work's id. */
  id: number;
  /** The work's revision at that time, which orders the versions. */
  revision: number;
  savedAt: number;
  /** When the next change came. */
  replacedAt: number;
  scene: string;
  options: Options;
  /** What it had of each file that changed before the next version. Null is a file that it did not have. */
  differences: Map<string, Content | null>;
}

export const mostVersions = 50;
/** Milliseconds of typing between two versions. */
const interval = 2 * 60_000;
/** An edit that takes out more characters than this makes a version at once. */
const mostTypedOver = 80;

/** A version of the work as it is stored, which is about to be replaced. It has no differences yet. */
export function newVersion({
  id,
  revision,
  savedAt,
  scene,
  options,
}: Omit<Version, "replacedAt" | "differences">): Version {
  return { id, revision, savedAt, replacedAt: Date.now(), scene, options, differences: new Map() };
}

export function changedPaths(before: Files, after: Files): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}

function charactersLost(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail;
}

/** Whether `before` deserves a version of its own, when the latest version is `latest`. */
export function needsVersion(before: Files, after: Files, latest: Version): boolean {
  const isTyping = (path: string) => {
    const [old, now] = [before.get(path), after.get(path)];
    return typeof old === "string" && typeof now === "string" && charactersLost(old, now) <= mostTypedOver;
  };
  return Date.now() - latest.replacedAt > interval || !changedPaths(before, after).every(isTyping);
}

/** Past the limits, the second oldest goes, so that the work as it was first saved stays. `versions` is changed. */
export function thinOut(versions: Version[]): Version[] {
  const bytes = () => totalSize(versions.flatMap(({ differences }) => [...differences.values()].map((c) => c ?? "")));
  const removed: Version[] = [];
  while (versions.length > mostVersions || (versions.length > 2 && bytes() > limits.bytes)) {
    const [oldest, second] = versions as [Version, Version];
    oldest.differences = new Map([...second.differences, ...oldest.differences]);
    removed.push(...versions.splice(1, 1));
  }
  return removed;
}

/** The work as it was at the first of `versions`, which must run from there to the latest. */
export function rewind(present: Files, versions: [Version, ...Version[]]): Project {
  const files = new Map(present);
  for (const [path, content] of versions.toReversed().flatMap(({ differences }) => [...differences])) {
    if (content === null) files.delete(path);
    else files.set(path, content);
  }
  return { files, scene: versions[0].scene, options: versions[0].options };
}
