// A piece of work: some files, the one of them that is drawn, and how.

/** A file keeps the bytes that it came with until it is edited. */
export type Content = string | Blob;
export type Files = ReadonlyMap<string, Content>;

/** What each option may be. An absent one leaves the choice to the scene. */
const optionForms = {
  width: /^\d{1,6}$/,
  height: /^\d{1,6}$/,
  samples: /^\d{1,6}$/,
  depth: /^\d{1,6}$/,
  shadows: /^off$/,
  integrator: /^[a-z]{1,20}$/,
  camera: /^.{1,200}$/,
};

export type OptionName = keyof typeof optionForms;
export const optionNames = Object.keys(optionForms) as OptionName[];
export type Options = Partial<Record<OptionName, string>>;

export interface Project {
  files: Files;
  scene: string;
  options: Options;
}

export const limits = { bytes: 512 * 2 ** 20, files: 2000, editedBytes: 4 * 2 ** 20, linkLength: 100_000 };

/** Throws past the limits. */
export function checkAmount(files: number, bytes: number): void {
  if (files > limits.files) throw new Error(`that is past the page's limit of ${limits.files} files`);
  if (bytes > limits.bytes) throw new Error(`that is past the page's limit of ${limits.bytes / 2 ** 20} MiB of files`);
}

export function sizeOf(content: Content): number {
  return typeof content === "string" ? content.length : content.size;
}

export function totalSize(contents: Iterable<Content>): number {
  return [...contents].reduce((sum, content) => sum + sizeOf(content), 0);
}

/** Those of `entries` that are well-formed options. */
export function readOptions(entries: Iterable<[string, unknown]>): Options {
  const isOption = ([name, value]: [string, unknown]) =>
    Object.hasOwn(optionForms, name) && typeof value === "string" && optionForms[name as OptionName].test(value);
  return Object.fromEntries([...entries].filter(isOption));
}

/** Without `.`, empty parts, or any `..` but at the start. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The library's `extension_of` also overlooks the ".txt" that Notepad and browsers add, as in "scene.test.txt". */
const ending = /\.([^./]+)(\.txt)?$/i;

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  return ending.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function withoutExtension(path: string): string {
  return path.replace(ending, "");
}

export type Kind = "scd" | "imported" | "model" | "image" | "other";

export function kindOf(path: string): Kind {
  const extension = extensionOf(path);
  if (extension === "scd") return "scd";
  if (["test", "xml", "json"].includes(extension)) return "imported";
  if (["obj", "ply", "smf", "stl"].includes(extension)) return "model";
  return ["bmp", "png", "ppm", "pgm", "jpg", "jpeg", "exr", "hdr", "tga"].includes(extension) ? "image" : "other";
}

/** As on the command line, a file of no known kind is taken for SCD. */
export function isReadAsScd(path: string): boolean {
  return kindOf(path) === "scd" || (kindOf(path) === "other" && extensionOf(path) !== "mtl");
}

/** The content as text, in UTF-8 unless its mark says UTF-16. Gives nothing if it is binary, or too large to edit. */
export async function textOf(content: Content): Promise<string | undefined> {
  if (sizeOf(content) > limits.editedBytes) return undefined;
  if (typeof content === "string") return content;
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Error(reader.error?.message));
    };
    reader.readAsText(content);
  });
  return text.includes("\0") ? undefined : text;
}
