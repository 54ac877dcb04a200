// Decides what a drop means, from what was dropped and where. It changes nothing: drops.ts acts on the answer.

import type { Report } from "../engine/replies";
import type { Choice } from "../notices";
import { count, formatTime, quoteAll } from "../wording";
import { isNamesake, isPicture, isRevision, looksLikeScd, mayName, nameKey, placesOf, scenesAmong } from "./file-roles";
import { baseName, extensionOf, type Files, isReadAsScd, kindOf, type Project, withoutExtension } from "./project";
import { listWork, nameOf, readWork } from "./store";
import type { Drop } from "./uploads";

/** A tab that takes files of its own. */
export interface DropTab {
  panel: string;
  /** Its choice in a question. */
  label: string;
  wants(files: Drop["files"], isDroppedHere: boolean): "surely" | "perhaps" | "no";
  take(files: Drop["files"]): void;
}

export interface Situation {
  project: Project;
  /** The open work is the user's, and not an example as it came. */
  isOwn: boolean;
  /** Waits for the open scene to be read. */
  read(): Promise<Report | undefined>;
  tabs: DropTab[];
}

export type Meaning = Choice &
  (
    | { does: "open"; scene: string }
    /** `files` has the paths that they take in the work, which is the open one unless there is a `workId`. */
    | { does: "merge"; files: Files; scene?: string; workId?: number }
    | { does: "diagnose"; path: string }
    | { does: "hand over"; tab: DropTab }
  );

/** Either the meaning is clear, or the user must choose. */
export type Decision = Meaning | { question: string; meanings: Meaning[] };

export const diagnoseTab = "diagnose-view";
const mostPicturesOffered = 8;

export async function decide(drop: Drop, situation: Situation): Promise<Decision> {
  if (drop.place === "file-list") return merging(drop, situation.project);
  const [tab] = handingOver(drop, situation, "surely");
  if (tab) return tab;
  const scenes = await scenesAmong(drop.files);
  const decision = scenes.length > 0 ? await withScenes(drop, scenes, situation) : await withoutScene(drop, situation);
  if ("question" in decision) decision.meanings.unshift(...handingOver(drop, situation, "perhaps"));
  return decision;
}

/** The pictures that came with a scene and may be a tracer's pictures of it, given the files that the scene uses. */
export async function picturesWith(drop: Drop, scene: string, usedFiles: string[]): Promise<string[]> {
  const isOnTab = drop.place === diagnoseTab;
  // A model comes with previews and spare textures, and no course asks for a picture of one.
  if (kindOf(scene) === "model" && !isOnTab) return [];
  const unused = (await picturesAmong(drop)).filter((path) => !usedFiles.includes(path));
  const namesakes = unused.filter((path) => isNamesake(withoutExtension(path), withoutExtension(scene)));
  return namesakes.length > 0 ? namesakes : isOnTab || !drop.isPacked ? unused : [];
}

async function picturesAmong({ files }: Drop): Promise<string[]> {
  const pictures: string[] = [];
  for (const [path, content] of files) if (await isPicture(path, content)) pictures.push(path);
  return pictures;
}

function handingOver({ files, place }: Drop, { tabs }: Situation, answer: "surely" | "perhaps"): Meaning[] {
  const willing = tabs.filter((tab) => tab.wants(files, place === tab.panel) === answer);
  return willing.map((tab) => ({ does: "hand over", tab, label: tab.label }));
}

function opening(scene: string): Meaning {
  return { does: "open", scene, label: `Open '${scene}' as new work` };
}

function diagnosing(path: string): Meaning {
  return { does: "diagnose", path, label: `Diagnose '${path}'`, detail: "It is a picture that my ray tracer drew" };
}

function merging(drop: Drop, project: Project, name = project.scene): Meaning & { does: "merge"; replaces: boolean } {
  const places = placesOf(drop.files, project.files);
  const files = new Map([...drop.files].map(([path, content]) => [places.get(path) ?? path, content]));
  const replaced = [...files.keys()].filter((path) => project.files.has(path));
  const replaces = replaced.length > 0;
  const label = replaces ? `Update '${name}'` : `Add ${files.size === 1 ? "it" : "them"} to '${name}'`;
  const detail = replaces ? `Replaces ${quoteAll(replaced)}. The earlier version stays in My work` : undefined;
  return { does: "merge", files, replaces, label, detail };
}

/** Those of `paths` that the open scene reads or looks for. */
function namedBy(report: Report | undefined, paths: string[]): string[] {
  const names = new Set([...(report?.usedFiles ?? []), ...(report?.missingFiles ?? [])].map(nameKey));
  return paths.filter((path) => names.has(nameKey(path)));
}

async function withScenes(drop: Drop, scenes: string[], situation: Situation): Promise<Decision> {
  const { project } = situation;
  const [scene = ""] = scenes;
  const openings = scenes.map(opening);

  const mayBeMeshes = kindOf(scene) === "model" && kindOf(project.scene) !== "model";
  if (mayBeMeshes && (await mayName(project.files.get(project.scene) ?? "", scenes))) {
    const report = await situation.read();
    const named = namedBy(report, scenes);
    const merge = merging(drop, project);
    if (named.length > 0 && (!merge.replaces || (drop.files.size === 1 && situation.isOwn))) return merge;
    // A scene with errors may not have been read as far as its meshes.
    if (named.length > 0 || !report?.canRender) {
      return { question: `Is this a mesh of '${project.scene}'?`, meanings: [merge, ...openings] };
    }
  }
  if (scenes.length === 1) return withOneScene(drop, scene, situation);
  const meanings = scenes.map((path) => ({ ...opening(path), label: path }));
  return { question: `Which of these ${scenes.length} should be drawn? The others are opened with it.`, meanings };
}

/** It is new work, unless it is a later version of the scene of some work that the page has. */
async function withOneScene(drop: Drop, scene: string, { project, isOwn }: Situation): Promise<Decision> {
  const droppedNames = new Set([...drop.files.keys()].map(nameKey));
  const placeIn = ({ files }: Project) => placesOf(drop.files, files).get(scene) ?? scene;
  const content = drop.files.get(scene) ?? "";
  const needsFilesOf = async ({ files }: Project) => {
    const others = [...files.keys()].filter((known) => !droppedNames.has(nameKey(known)));
    for (const [path, text] of drop.files) {
      if ((path === scene || extensionOf(path) === "mtl") && (await mayName(text, others))) return true;
    }
    return false;
  };
  const updating = (work: Project, name?: string) => ({ ...merging(drop, work, name), scene: placeIn(work) });

  const updates: Meaning[] = [];
  const earlier = project.files.get(placeIn(project));
  if (earlier !== undefined) {
    const isEditedCopy = isOwn && drop.files.size === 1 && (await isRevision(earlier, content));
    // Text that was typed here is a string, and is in no file of the user's.
    if (isEditedCopy && earlier instanceof Blob) return updating(project);
    if (isEditedCopy || (await needsFilesOf(project))) updates.push(updating(project));
  } else {
    for (const entry of await listWork().catch(() => [])) {
      if (entry.deletedAt || !isNamesake(entry.scene, scene)) continue;
      const work = await readWork(entry.id);
      if (!(await needsFilesOf(work.project))) continue;
      const detail = `Saved ${formatTime(entry.savedAt)}, with ${count(work.project.files.size, "file")}`;
      updates.push({ ...updating(work.project, nameOf(entry)), workId: entry.id, detail });
    }
  }
  if (updates.length === 0) return opening(scene);
  return { question: `Is this a new version of '${baseName(scene)}'?`, meanings: [...updates, opening(scene)] };
}

async function withoutScene(drop: Drop, situation: Situation): Promise<Decision> {
  const { project, isOwn } = situation;
  const paths = [...drop.files.keys()];
  const [first = ""] = paths;
  const isLone = paths.length === 1 && !drop.isPacked;
  const isOnTab = drop.place === diagnoseTab;
  const pictures = await picturesAmong(drop);
  const isScd = isLone && isReadAsScd(first) && (await looksLikeScd(drop.files.get(first) ?? ""));
  if (isScd && !isOnTab) return withOneScene(drop, first, situation);

  const report = await situation.read();
  const named = namedBy(report, paths);
  const merge = merging(drop, project);
  const question = `What should be done with ${quoteAll(paths.map(baseName))}?`;

  if (named.length > 0) {
    const places = isLone ? (report?.usedFiles.filter((path) => isNamesake(path, first)) ?? []) : [];
    if (places.length > 1) {
      const content = drop.files.get(first) ?? new Blob();
      const replacing = (path: string) => merging({ ...drop, files: new Map([[path, content]]) }, project);
      return { question: `The scene uses several files named '${first}'.`, meanings: places.map(replacing) };
    }
    if (isOnTab && pictures.length === paths.length) {
      return { question, meanings: [merge, ...pictures.slice(0, mostPicturesOffered).map(diagnosing)] };
    }
    const isChosenForIt = !drop.isPacked && named.length === paths.length;
    return isChosenForIt || !merge.replaces ? merge : { question, meanings: [merge] };
  }

  // The tab reads a picture by its content, and says why it cannot.
  if (isLone && isOnTab && !isScd) return diagnosing(first);
  if (isLone && pictures.length > 0) {
    const lacksImage = report?.missingFiles.some(
      (name) => kindOf(name) === "image" && !report.usedFiles.some((path) => isNamesake(path, name)),
    );
    const mayBeTexture =
      drop.place === "editor" || kindOf(project.scene) === "model" || lacksImage || !report?.canRender;
    if (!isOwn || !mayBeTexture) return diagnosing(first);
  }
  const mayBeScene = isLone && pictures.length === 0 && extensionOf(first) !== "mtl";
  return {
    question: `${isLone ? "" : "There is no scene or model among these files. "}${question}`,
    meanings: [
      ...(pictures.length <= mostPicturesOffered ? pictures.map(diagnosing) : []),
      merge,
      ...(mayBeScene ? [{ ...opening(first), label: "Read it as a scene", detail: "It opens as new work" }] : []),
    ],
  };
}
