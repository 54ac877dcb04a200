// Reads the user's own files, from a picker or dropped on the page. drop-meaning.ts decides what they are for.

import { messageOf } from "../engine/remote";
import { archiver } from "../engine/utility";
import { baseName, checkAmount, extensionOf, normalizePath, totalSize } from "./project";

/** Files that the user has handed to the page, and where. */
export interface Drop {
  files: Map<string, Blob>;
  /** They came in a folder or a zip file, so the user did not choose each. */
  isPacked: boolean;
  /** The id of a tab's panel; "editor"; "file-list" for its Add button; or "page" for the Open menu. */
  place: string;
}

type Picked = [path: string, file: Blob][];

async function walk(entry: FileSystemEntry, found: Picked): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    found.push([entry.fullPath, file]);
    return checkAmount(found.length, 0);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await walk(child, found);
  }
}

async function dropped(transfer: DataTransfer): Promise<Picked> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found: Picked = [];
  // The items are gone after the first wait.
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const)) {
    if (entry?.isDirectory) await walk(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

/** Copies, since a file that changes on the disk can no longer be read. Zip files are unpacked. */
async function read(picked: Picked, place: string): Promise<Drop> {
  checkAmount(picked.length, totalSize(picked.map(([, file]) => file)));
  const files = new Map<string, Blob>();
  for (const [path, file] of picked) {
    try {
      if (extensionOf(path) !== "zip" || normalizePath(path).includes("/")) {
        files.set(normalizePath(path), new Blob([await file.arrayBuffer()]));
      } else {
        for (const [inner, blob] of await archiver.call("unpack", file)) files.set(inner, blob);
      }
    } catch (error) {
      throw new Error(`'${baseName(path)}': ${messageOf(error)}`);
    }
    checkAmount(files.size, totalSize(files.values()));
  }
  if (files.size === 0) throw new Error("there are no files in it");
  const isPacked = picked.some(([path]) => extensionOf(path) === "zip" || normalizePath(path).includes("/"));
  return { files, isPacked, place };
}

function placeOf(target: EventTarget | null): string {
  if (target instanceof Element && target.closest("#source")) return "editor";
  return document.querySelector("[role=tabpanel]:not([hidden])")?.id ?? "page";
}

/** `take` is called at once, in the order of the user's actions, while the files are still being read. */
export function connectUploads(take: (drop: Promise<Drop>) => void): void {
  // A button with `data-picks` opens the file input that it names. The input's `data-place` is where its files go.
  for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
    for (const button of document.querySelectorAll(`[data-picks="${input.id}"]`)) {
      button.addEventListener("click", () => input.click());
    }
    input.addEventListener("change", () => {
      const picked: Picked = [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]);
      input.value = "";
      const visible = picked.filter(([path]) => !path.includes("/."));
      if (picked.length > 0) take(read(visible, input.dataset.place ?? "page"));
    });
  }

  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.remove("dropping");
    const place = placeOf(event.target);
    take(dropped(event.dataTransfer).then((picked) => read(picked, place)));
  };
  // Before the editor, which would paste the file's text.
  addEventListener("drop", drop, { capture: true });
}
