// Saves one piece of work as it changes, and its earlier versions.
import type { Files, Project } from "./project";
import { broadcast, database, readEntry, readWork, rowsOf, type VersionStore } from "./store";
import { changedPaths, needsVersion, newVersion, thinOut, type Version } from "./versions";

/** What has become of the stored work since this tab last read or wrote it. */
export type SaveState = "saved" | "changed" | "deleted" | "erased";

/** Adds to `version` what the `changed` files held `before`, unless it knows them, and keeps the versions in limits. */
async function record(history: VersionStore, version: Version, changed: string[], before: Files): Promise<Version> {
  const unrecorded = changed.filter((path) => !version.differences.has(path));
  if (unrecorded.length === 0) return version;
  const differences = new Map(version.differences);
  for (const path of unrecorded) differences.set(path, before.get(path) ?? null);
  await history.put({ ...version, differences });
  const versions = await history.getAll(rowsOf(version.id));
  const removed = thinOut(versions);
  for (const { id, revision } of removed) await history.delete([id, revision]);
  if (removed.length > 0 && versions[0]) await history.put(versions[0]);
  return { ...version, differences };
}

export class Autosave {
  private kept?: { id: number; revision: number; files: Files };
  /** Absent until this has changed a file, since the work as it was found always gets a version of its own. */
  private latestVersion?: Version;
  /** What was opened without being saved, such as a link. It becomes the first version. */
  private original?: Project;
  private latest?: Project;
  private queue: Promise<unknown> = Promise.resolve();

  get id(): number | undefined {
    return this.kept?.id;
  }

  async load(id: number): Promise<Project> {
    const { entry, project } = await readWork(id);
    this.kept = { id, revision: entry.revision, files: project.files };
    return project;
  }

  startFrom(project: Project): void {
    if (!this.kept) this.original = project;
  }

  /** Nothing if the work has never been saved. */
  saveState(): Promise<SaveState | undefined> {
    return this.inTurn(async () => {
      if (!this.kept) return undefined;
      const entry = await readEntry(this.kept.id);
      if (!entry) return "erased";
      return entry.deletedAt ? "deleted" : entry.revision === this.kept.revision ? "saved" : "changed";
    });
  }

  /** Says whether it had to make a copy, so as not to overwrite what another tab saved. */
  save(project: Project): Promise<boolean> {
    this.latest = project;
    return this.inTurn(async () => {
      if (this.latest !== project) return false;
      if (this.original && this.original.files !== project.files) await this.write(this.original);
      this.original = undefined;
      return this.write(project);
    });
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(step);
    this.queue = result.catch(() => {});
    return result;
  }

  /** Writes only the files that have changed. To save deleted work restores it. */
  private async write({ files, scene, options }: Project): Promise<boolean> {
    const writing = (await database()).transaction(["entries", "files", "versions"], "readwrite");
    const [entries, rows] = [writing.objectStore("entries"), writing.objectStore("files")];
    const history = writing.objectStore("versions");

    const writeAll = async () => {
      const stored = this.kept && (await entries.get(this.kept.id));
      const base = stored && stored.revision === this.kept?.revision ? this.kept : undefined;
      const revision = (base?.revision ?? 0) + 1;
      const identity = base ? { id: base.id, name: stored?.name } : { name: stored?.name && `${stored.name} (copy)` };
      const id = await entries.put({ ...identity, scene, options, revision, savedAt: Date.now() });
      const changed = changedPaths(base?.files ?? new Map(), files);
      let version = base && this.latestVersion;
      if (base && stored && changed.length > 0) {
        if (!version || needsVersion(base.files, files, version)) version = newVersion({ ...stored, id });
        version = await record(history, version, changed, base.files);
      }

      const requests: Promise<unknown>[] = [];
      for (const path of changed) {
        const content = files.get(path);
        requests.push(content === undefined ? rows.delete([id, path]) : rows.put({ id, path, content }));
      }
      await Promise.all(requests);
      return { id, revision, version, isCopy: stored !== undefined && !base };
    };

    const [{ id, revision, version, isCopy }] = await Promise.all([writeAll(), writing.done]);
    this.kept = { id, revision, files };
    this.latestVersion = version;
    broadcast(id);
    return isCopy;
  }
}
