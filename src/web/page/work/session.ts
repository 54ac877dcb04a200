// Which work is open: ties the address bar and the store to the bench.
import type { Bench, Origin, Viewing } from "../bench";
import { byId } from "../dom";
import { messageOf } from "../engine/remote";
import { type Action, announce, Lifetime } from "../notices";
import { Autosave, type SaveState } from "./autosave";
import { firstExample, openExample } from "./examples";
import { readLink, readViewing } from "./links";
import { type Project, readOptions } from "./project";
import { amendWork, listWork, onBroadcast } from "./store";

interface Opening {
  project: Project;
  origin: Origin;
  viewing?: Viewing;
}

const statusWords: Record<SaveState | "failed", string> = {
  saved: "Saved",
  changed: "Changed in another tab",
  deleted: "Deleted",
  erased: "Not saved",
  failed: "Not saved",
};

export class Session {
  /** Settles when the latest link has been followed. */
  opened: Promise<unknown>;
  private autosave = new Autosave();
  private savesUnderWay = 0;
  private saveState?: SaveState | "failed";
  private readonly warnings = new Lifetime();
  private visit = 0;
  private hasAskedToPersist = false;
  private readonly status = byId("saved");

  constructor(private readonly bench: Bench) {
    bench.on("edit", () => void this.save());
    addEventListener("hashchange", () => {
      this.opened = this.follow();
    });
    addEventListener("beforeunload", (event) => {
      if (this.savesUnderWay > 0 || this.isOnlyHere) event.preventDefault();
    });
    onBroadcast((id) => id === this.openId && this.check());
    // A tab in the background may have been frozen, and missed a broadcast.
    document.addEventListener("visibilitychange", () => this.check());
    this.opened = this.follow();
  }

  get openId(): number | undefined {
    return this.autosave.id;
  }

  /** Opens the user's own files as new work. Says whether it did. */
  begin(project: Project): boolean {
    if (!this.mayLeave()) return false;
    this.visit++;
    history.pushState(null, "", "#");
    this.open({ project, origin: "own" }, new Autosave());
    void this.save();
    return true;
  }

  /** Follows a link within the page, even to where it already is. Says whether that opened. */
  go(fragment: string): Promise<boolean> {
    history.pushState(null, "", `#${fragment}`);
    const followed = this.follow();
    this.opened = followed;
    return followed;
  }

  /** Opens saved work, and makes `earlier` its latest version. What that replaces becomes a version too. */
  async restore(id: number, earlier: Project): Promise<void> {
    if (!(await this.go(`work=${id}`))) return;
    const replaced = this.bench.project;
    this.bench.edit(earlier);
    this.bench.tell("The earlier version is restored.", ["Undo", () => this.bench.edit(replaced)]);
  }

  private get isOnlyHere(): boolean {
    return this.saveState === "failed" || this.saveState === "erased";
  }

  private mayLeave(): boolean {
    return !this.isOnlyHere || confirm("This work is not saved in this browser. Leave it?");
  }

  private open({ project, origin, viewing }: Opening, autosave: Autosave): void {
    this.autosave = autosave;
    autosave.startFrom(project);
    this.setSaveState(autosave.id === undefined ? undefined : "saved");
    this.bench.open(project, origin, viewing);
    void this.check();
  }

  private async follow(): Promise<boolean> {
    if (!this.mayLeave()) return false;
    const visit = ++this.visit;
    const autosave = new Autosave();
    const { hash, href } = location;
    try {
      const opening = await this.read(new URLSearchParams(hash.slice(1)), autosave);
      if (visit !== this.visit) return false;
      // A save of the work that was open may have put its own address there meanwhile.
      if (location.href !== href) history.replaceState(null, "", href);
      this.open(opening, autosave);
      return true;
    } catch (error) {
      const project = this.bench.isOpen ? undefined : await openExample(firstExample);
      if (visit !== this.visit) return false;
      if (project) this.open({ project, origin: "default" }, autosave);
      this.bench.tell(`This link cannot be opened: ${messageOf(error)}.`);
      return false;
    }
  }

  private async read(fragment: URLSearchParams, autosave: Autosave): Promise<Opening> {
    const viewing = readViewing(fragment);
    if (fragment.has("zip")) return { project: await readLink(fragment), origin: "own", viewing };
    if (fragment.has("work")) {
      return { project: await autosave.load(Number.parseInt(fragment.get("work") ?? "", 10) || 0), origin: "own" };
    }
    const example = fragment.get("example");
    if (example !== null) {
      return {
        project: { ...(await openExample(example)), options: readOptions(fragment) },
        origin: "example",
        viewing,
      };
    }
    const latest = (await listWork().catch(() => [])).find(({ deletedAt }) => !deletedAt);
    return { project: await (latest ? autosave.load(latest.id) : openExample(firstExample)), origin: "default" };
  }

  private async save(): Promise<void> {
    const autosave = this.autosave;
    const { project } = this.bench;
    this.savesUnderWay++;
    this.status.textContent = "Saving";
    let failure: string | undefined;
    try {
      const isCopy = await autosave.save(project);
      if (isCopy) announce("Another tab has changed this work, so yours goes on as a copy.", this.bench.work);
      this.askToPersist();
    } catch (error) {
      failure = `This browser cannot save your work: ${messageOf(error) || "its storage is full"}.`;
    }
    this.savesUnderWay--;
    if (autosave !== this.autosave) {
      if (failure) this.bench.tell(`${failure} The last changes to '${project.scene}' are not kept.`);
      return;
    }
    if (failure) this.setSaveState("failed", `${failure} Download it to keep it.`);
    else if (project === this.bench.project) this.setSaveState("saved");
    const fragment = `#work=${autosave.id}`;
    if (autosave.id !== undefined && location.hash !== fragment) history.replaceState(null, "", fragment);
  }

  /** Otherwise a browser that is short of room may clear the storage. Firefox asks the user, so this is done once. */
  private askToPersist(): void {
    if (this.hasAskedToPersist) return;
    this.hasAskedToPersist = true;
    // A host without HTTPS has no `storage`.
    navigator.storage?.persist().catch(() => {});
  }

  /** Looks whether another tab has changed or deleted the open work. */
  private async check(): Promise<void> {
    const autosave = this.autosave;
    const saveState = await autosave.saveState().catch(() => undefined);
    const { id } = autosave;
    if (autosave !== this.autosave || id === undefined || !saveState) return;
    if (this.saveState === "failed" || this.savesUnderWay > 0) return;
    if (saveState === "saved") {
      this.setSaveState(saveState);
    } else if (saveState === "changed") {
      const load: Action = ["Show the latest", () => void this.go(`work=${id}`)];
      this.setSaveState(saveState, "Another tab has changed this work. An edit here goes on as a copy.", load);
    } else if (saveState === "deleted") {
      const restore: Action = ["Restore", () => void amendWork(id, { deletedAt: undefined })];
      this.setSaveState(saveState, "This work has been deleted.", restore);
    } else {
      const save: Action = ["Save it again", () => void this.save()];
      this.setSaveState(saveState, "This work has been deleted for good, and is only in this tab.", save);
    }
  }

  /** `warning` is shown for as long as that state lasts. */
  private setSaveState(saveState: typeof this.saveState, warning?: string, ...actions: Action[]): void {
    this.status.textContent = saveState ? statusWords[saveState] : "";
    if (saveState === this.saveState) return;
    this.saveState = saveState;
    const lasting = this.warnings.renew();
    if (warning) announce(warning, lasting, ...actions);
  }
}
