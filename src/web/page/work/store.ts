// The user's work, in the browser's own database.
import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import type { Content, Options, Project } from "./project";
import type { Version } from "./versions";

export interface Entry {
  id: number;
  /** Absent until the user gives one. */
  name?: string;
  scene: string;
  options: Options;
  /** Counts the saves, so that a tab can tell that another has written. */
  revision: number;
  savedAt: number;
  /** Deleted work stays for a while, and can be restored. */
  deletedAt?: number;
}

/** A small picture of one revision, as a data URL. */
export interface Thumbnail {
  id: number;
  revision: number;
  url: string;
}

interface Schema extends DBSchema {
  entries: { key: number; value: Omit<Entry, "id"> & { id?: number } };
  files: { key: [number, string]; value: { id: number; path: string; content: Content } };
  versions: { key: [number, number]; value: Version };
  thumbnails: { key: number; value: Thumbnail };
}

export type VersionStore = IDBPObjectStore<Schema, ("entries" | "files" | "versions")[], "versions", "readwrite">;

const deletedWorkStays = 30 * 24 * 3600_000;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= new Promise((resolve, reject) => {
    const opening = openDB<Schema>("raytracer", 2, {
      upgrade(created, oldVersion) {
        if (oldVersion < 1) {
          created.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
          created.createObjectStore("files", { keyPath: ["id", "path"] });
        }
        created.createObjectStore("versions", { keyPath: ["id", "revision"] });
        created.createObjectStore("thumbnails", { keyPath: "id" });
      },
      blocked: () => reject(new Error("an older version of this page is open in another tab. Close that tab")),
      blocking: () => void opening.then((connection) => connection.close()),
      // The browser ends the connection when the site's data is cleared. The next save must open a new one.
      terminated() {
        opened = undefined;
      },
    });
    opening.then((connection) => {
      opened = opening;
      resolve(connection);
    }, reject);
  });
  return opened;
}

/** The keys of one work's files or versions. */
export function rowsOf(id: number): IDBKeyRange {
  return IDBKeyRange.bound([id], [id + 1], false, true);
}

// A channel does not hear itself, so there are two.
const [sender, receiver] = [new BroadcastChannel("raytracer-work"), new BroadcastChannel("raytracer-work")];

/** Tells every tab, this one too, that a work's entry has changed. */
export function broadcast(id: number): void {
  sender.postMessage(id);
}

export function onBroadcast(listener: (id: number) => void): void {
  receiver.addEventListener("message", ({ data }) => listener(data));
}

export function nameOf({ name, scene }: Entry): string {
  return name || scene;
}

/** The latest first, with those that are deleted. */
export async function listWork(): Promise<Entry[]> {
  const entries = (await (await database()).getAll("entries")) as Entry[];
  const isExpired = ({ deletedAt }: Entry) => deletedAt !== undefined && Date.now() - deletedAt > deletedWorkStays;
  for (const { id } of entries.filter(isExpired)) await eraseWork(id);
  return entries.filter((entry) => !isExpired(entry)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readEntry(id: number): Promise<Entry | undefined> {
  return (await database()).get("entries", id) as Promise<Entry | undefined>;
}

/** `versions` has the oldest first. */
export async function readWork(id: number): Promise<{ entry: Entry; project: Project; versions: Version[] }> {
  const reading = (await database()).transaction(["entries", "files", "versions"]);
  const entry = (await reading.objectStore("entries").get(id)) as Entry | undefined;
  if (!entry) throw new Error("this browser does not have that work. To send a scene to someone, use Share");
  const rows = await reading.objectStore("files").getAll(rowsOf(id));
  const versions = await reading.objectStore("versions").getAll(rowsOf(id));
  const files = new Map(rows.map(({ path, content }) => [path, content]));
  return { entry, project: { files, scene: entry.scene, options: entry.options }, versions };
}

/** Renames, deletes or restores. That is no new revision, so a tab that has the work open goes on with it. */
export async function amendWork(id: number, change: Pick<Entry, "name" | "deletedAt">): Promise<void> {
  const writing = (await database()).transaction("entries", "readwrite");
  const entry = await writing.store.get(id);
  await Promise.all([entry && writing.store.put({ ...entry, ...change }), writing.done]);
  broadcast(id);
}

/** Unlike a deletion, this cannot be undone. */
export async function eraseWork(id: number): Promise<void> {
  const writing = (await database()).transaction(["entries", "files", "versions", "thumbnails"], "readwrite");
  await Promise.all([
    writing.objectStore("entries").delete(id),
    writing.objectStore("files").delete(rowsOf(id)),
    writing.objectStore("versions").delete(rowsOf(id)),
    writing.objectStore("thumbnails").delete(id),
    writing.done,
  ]);
  broadcast(id);
}
