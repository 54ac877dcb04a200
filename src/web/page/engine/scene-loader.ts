// Brings a worker's library to a view, and redoes only the steps whose input has changed.
import { baseName, type Files, normalizePath } from "../work/project";
import { Folder } from "./folder";
import type { Library } from "./library";
import { inPageWords } from "./page-words";
import type { Message, Place, Report, Size } from "./replies";
import type { View } from "./shot";

/** The library takes -1 for "as the scene says". */
function numberOr(text: string | undefined): number {
  return text ? Number(text) : -1;
}

export class SceneLoader {
  private readonly folder: Folder;
  private loaded?: { key: string; tried: string[]; milliseconds: number };
  private flattened?: { key: string; report: Report };

  constructor(private readonly library: Library) {
    this.folder = new Folder(library.files);
  }

  setFiles(files: Files): void {
    this.loaded = undefined;
    this.folder.fill(files);
  }

  report(view: View): Report {
    const { tried, milliseconds } = this.load(view.scene, view.options.integrator ?? "");
    const { camera = "", width, height, samples, depth, shadows } = view.options;
    const values = [view.frame, camera, ...[width, height, samples, depth].map(numberOr), shadows !== "off"];
    const key = JSON.stringify(values);
    if (this.flattened?.key === key) return this.flattened.report;

    this.flattened = undefined;
    const report = this.library.call<Report>("flatten", ...values);
    report.messages = [...this.located(report.messages), ...this.standInNotes(view.scene, tried)];
    report.usedFiles = [...new Set([view.scene, ...tried.flatMap((path) => this.folder.find(path) ?? [])])];
    report.missingFiles = tried.filter((path) => !this.folder.find(path)).map(baseName);
    report.memoryBytes = this.library.memoryBytes;
    report.loadMilliseconds = milliseconds;
    this.flattened = { key, report };
    return report;
  }

  /** Gives the size of the picture that the library will now draw. */
  aim(view: View): Size & { samples: number } {
    if (!this.report(view).canRender) throw new Error("the scene has errors");
    const { pivot, yaw, pitch, zoom, x, y, z } = view.orbit;
    return this.library.call("aim", pivot, yaw, pitch, zoom, x, y, z, view.coarseness, view.pass);
  }

  /** With the paths that the user knows the files by. */
  located(messages: Message[]): Message[] {
    const inFiles = (place: Place): Place => ({ ...place, path: this.folder.find(place.path) ?? place.path });
    return messages.map((message) => ({
      ...message,
      text: inPageWords(message.text),
      hint: inPageWords(message.hint),
      where: inFiles(message.where),
      includedFrom: message.includedFrom && inFiles(message.includedFrom),
    }));
  }

  private load(scene: string, integrator: string): { tried: string[]; milliseconds: number } {
    const key = JSON.stringify([scene, integrator]);
    if (this.loaded?.key === key) return this.loaded;
    this.loaded = this.flattened = undefined;
    const start = performance.now();
    let tried: string[];
    do tried = this.library.call("load", scene, integrator);
    while (this.folder.supply(tried));
    this.loaded = { key, tried, milliseconds: performance.now() - start };
    return this.loaded;
  }

  private standInNotes(scene: string, tried: string[]): Message[] {
    const wanted = new Set(tried.map(normalizePath));
    return [...this.folder.standIns]
      .filter(([path]) => wanted.has(path))
      .map(([path, file]) => ({
        severity: "note",
        text: `there is no '${path}', so '${file}' is used`,
        hint: "",
        where: { path: scene, line: 0, column: 0, width: 0 },
        includedFrom: null,
      }));
  }
}
