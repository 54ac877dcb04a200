// Files to a zip file, and back.
import { type UnzipFileFilter, unzipSync, zipSync } from "fflate";
import { checkAmount, type Files, normalizePath } from "./project";

export async function pack(files: Files): Promise<Uint8Array<ArrayBuffer>> {
  const entries: Record<string, Uint8Array> = Object.create(null);
  for (const [path, content] of files) entries[path] = new Uint8Array(await new Blob([content]).arrayBuffer());
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

/** Leaves out folders, and what macOS adds. A path cannot lead out of the archive. */
export async function unpack(zip: Blob): Promise<Map<string, Blob>> {
  const bytes = new Uint8Array(await zip.arrayBuffer());
  const isFile = ({ name }: { name: string }) => !/[/\\]$|^__MACOSX\//.test(name);
  const read = (filter: UnzipFileFilter) => {
    try {
      return unzipSync(bytes, { filter });
    } catch {
      throw new Error("it is damaged or cut short");
    }
  };
  const sizes: number[] = [];
  read((entry) => {
    // An entry that is not compressed is unpacked by its packed size, whatever it declares.
    if (isFile(entry)) sizes.push(Math.max(entry.originalSize, entry.size));
    return false;
  });
  checkAmount(
    sizes.length,
    sizes.reduce((sum, size) => sum + size, 0),
  );
  const files = new Map<string, Blob>();
  for (const [name, data] of Object.entries(read(isFile))) {
    const path = normalizePath(name).replace(/^(\.\.(\/|$))+/, "");
    if (path) files.set(path, new Blob([data as Uint8Array<ArrayBuffer>]));
  }
  return files;
}
