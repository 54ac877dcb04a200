// The list of what this browser has kept, with each work's earlier versions and what was deleted.
import { button, byId, element, fill } from "../dom";
import { messageOf } from "../engine/remote";
import { TaskRunner } from "../engine/tracer";
import { formatTime, quoteAll } from "../wording";
import { firstExample, openExample } from "../work/examples";
import type { Session } from "../work/session";
import { amendWork, type Entry, eraseWork, listWork, nameOf, onBroadcast, readWork } from "../work/store";
import { mostVersions, rewind } from "../work/versions";
import { drawThumbnail, keptThumbnail } from "./thumbnails";

const longestName = 100;

export class MyWork {
  private readonly dialog = byId<HTMLDialogElement>("my-work");
  private readonly list = byId("work-list");
  private readonly runner = new TaskRunner();

  constructor(private readonly session: Session) {
    byId("open-my-work").onclick = async () => {
      await this.update();
      this.dialog.showModal();
    };
    this.dialog.onclose = () => this.runner.close();
    onBroadcast(() => this.dialog.open && !this.list.querySelector("input") && this.update());
    for (const starter of document.querySelectorAll<HTMLElement>("[data-starts-work]")) {
      starter.onclick = async () => {
        const [text = ""] = (await openExample("starter")).files.values();
        session.begin({ files: new Map([["untitled.scd", text]]), scene: "untitled.scd", options: {} });
      };
    }
  }

  private async update(): Promise<void> {
    try {
      const entries = await listWork();
      const kept = entries.filter(({ deletedAt }) => !deletedAt);
      const urls = await Promise.all(kept.map(keptThumbnail));
      const undrawn = new Map<number, HTMLElement>();
      const rows = kept.map((entry, index) => {
        const frame = element("span", { className: "thumbnail" });
        if (urls[index]) fill(frame, element("img", { src: urls[index], alt: "" }));
        else undrawn.set(entry.id, frame);
        return this.row(entry, frame);
      });
      fill(
        this.list,
        ...rows,
        rows.length === 0 && element("li", {}, "Nothing yet. What you edit or open is kept here."),
      );
      const deleted = entries.filter(({ deletedAt }) => deletedAt);
      fill(byId("deleted-list"), ...deleted.map((entry) => this.deletedRow(entry)));
      byId("deleted").hidden = deleted.length === 0;
      byId("persistence").textContent = (await navigator.storage?.persisted())
        ? "The browser has agreed not to clear it to make room."
        : "The browser may clear it to make room.";
      this.draw(undrawn);
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    fill(this.list, element("li", { className: "failure" }, `This browser cannot keep work: ${messageOf(error)}.`));
  }

  private draw(undrawn: Map<number, HTMLElement>): void {
    void this.runner.start(
      async (run) => {
        for (const [id, frame] of undrawn) {
          const src = await drawThumbnail(id, run);
          fill(frame, src ? element("img", { src, alt: "" }) : "No picture");
        }
      },
      (message) => this.fail(message),
    );
  }

  /** A button whose work may fail. The store's broadcast then brings the list up to date. */
  private action(label: string, work: () => Promise<unknown>): HTMLElement {
    return button("", () => void work().catch((error) => this.fail(error)), label);
  }

  private row(entry: Entry, thumbnail: HTMLElement): HTMLElement {
    const { id, name, scene, savedAt } = entry;
    const open = () => {
      this.dialog.close();
      void this.session.go(`work=${id}`);
    };
    const facts = [name && scene, formatTime(savedAt), id === this.session.openId && "open now"].filter(Boolean);
    const words = element(
      "span",
      {},
      element("strong", {}, nameOf(entry)),
      " ",
      element("small", {}, facts.join(" · ")),
    );
    const opener = button("work", open, thumbnail, words);
    const versions = element("ul", { className: "versions", hidden: true });
    const actions = element(
      "span",
      { className: "actions" },
      button("", () => this.rename(entry, opener), "Rename"),
      this.action("Versions", async () => {
        if (versions.hidden) fill(versions, ...(await this.versionRows(entry)));
        versions.hidden = !versions.hidden;
      }),
      this.action("Delete", async () => {
        if (id === this.session.openId) await this.session.go(`example=${firstExample}`);
        await amendWork(id, { deletedAt: Date.now() });
      }),
    );
    return element("li", {}, opener, actions, versions);
  }

  private rename(entry: Entry, opener: HTMLElement): void {
    const field = element("input", { value: nameOf(entry), maxLength: longestName, ariaLabel: "Name" });
    field.onblur = () => {
      field.onblur = null;
      const name = field.value.trim();
      const isChanged = name !== nameOf(entry);
      field.replaceWith(opener);
      if (isChanged) amendWork(entry.id, { name }).catch((error) => this.fail(error));
    };
    field.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (event.key === "Escape") field.value = nameOf(entry);
      field.blur();
    };
    opener.replaceWith(field);
    field.focus();
    field.select();
  }

  private async versionRows({ id }: Entry): Promise<HTMLElement[]> {
    const { project, versions } = await readWork(id);
    const rows = versions.map((version, index) => {
      const earlier = rewind(project.files, [version, ...versions.slice(index + 1)]);
      const restore = async () => {
        this.dialog.close();
        await this.session.restore(id, earlier);
      };
      const change = `before a change to ${quoteAll([...version.differences.keys()])}`;
      const words = element("span", {}, formatTime(version.savedAt, "medium"), " ", element("small", {}, change));
      return element("li", {}, words, this.action("Restore", restore));
    });
    if (rows.length === 0) return [element("li", {}, "It has not been changed since it was first saved.")];
    const kept = `The first version is kept, and up to ${mostVersions - 1} of the latest.`;
    return [element("li", {}, element("small", {}, kept)), ...rows.reverse()];
  }

  private deletedRow(entry: Entry): HTMLElement {
    const erase = async () => {
      if (confirm(`Delete '${nameOf(entry)}', its files and its versions for good?`)) await eraseWork(entry.id);
    };
    return element(
      "li",
      {},
      element("span", {}, nameOf(entry)),
      this.action("Undo deletion", () => amendWork(entry.id, { deletedAt: undefined })),
      this.action("Delete for good", erase),
    );
  }
}
