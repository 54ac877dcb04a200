// Saves one piece of work as it changes, and its earlier versions.
import type { Files, Project } from "./project";
import { broadcast, database, readEntry, readWork, rowsOf } from "./store";
import { changedPaths, needsVersion, thinOut, type Version } from "./versions";

/** What has become of the stored work since this tab last read or wrote it. */
export type Standing = "saved" | "changed" | "deleted" | "erased";

export class Keeper {
  private kept?: { id: number; revision: number; files: Files };
  /** The oldest first. Absent until this keeper has changed a file, since what it found always gets a version. */
  private versions?: Version[];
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
  standing(): Promise<Standing | undefined> {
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
      const requests: Promise<unknown>[] = [];
      let versions = base && this.versions;

      if (base && stored && changed.length > 0) {
        const latest = versions?.at(-1);
        const goesOn = latest && !needsVersion(base.files, files, latest);
        const { savedAt, scene, options } = stored;
        const version: Version = goesOn
          ? { ...latest, differences: new Map(latest.differences) }
          : { id, revision: base.revision, savedAt, replacedAt: Date.now(), scene, options, differences: new Map() };
        const unrecorded = changed.filter((path) => !version.differences.has(path));
        for (const path of unrecorded) version.differences.set(path, base.files.get(path) ?? null);
        if (unrecorded.length > 0) {
          await history.put(version);
          versions = await history.getAll(rowsOf(id));
          const removed = thinOut(versions);
          requests.push(...removed.map((old) => history.delete([id, old.revision])));
          if (removed.length > 0 && versions[0]) requests.push(history.put(versions[0]));
        }
      }

      for (const path of changed) {
        const content = files.get(path);
        requests.push(content === undefined ? rows.delete([id, path]) : rows.put({ id, path, content }));
      }
      await Promise.all(requests);
      return { id, revision, versions, isCopy: stored !== undefined && !base };
    };

    const [{ id, revision, versions, isCopy }] = await Promise.all([writeAll(), writing.done]);
    this.kept = { id, revision, files };
    this.versions = versions;
    broadcast(id);
    return isCopy;
  }
}
