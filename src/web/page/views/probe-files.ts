// The coach's files: the probes that a student downloads, and the folder of pictures that comes back.
import type { Course } from "../engine/replies";
import { type Files, kindOf, textOf } from "../work/project";

export function nameOf({ id, dialect }: Course): string {
  return dialect ? `${id}, spelled as in ${dialect}` : id;
}

/** The folder in which its probes are downloaded. */
export function folderOf({ id }: Course): string {
  return `${id}-probes`;
}

export function isInProbeFolder(path: string): boolean {
  return /(^|\/)(\w+-)?probes\//.test(path);
}

export function probesOf({ steps, extension }: Course): Map<string, string> {
  return new Map(steps.flatMap(({ probes }) => probes).map(({ name, text }) => [name + extension, text]));
}

/** For each shell, a line that runs `myrt` of the folder above on every probe. A `.test` scene names its picture. */
export function loopsFor({ extension }: Course): [shell: string, loop: string][] {
  const picture = (path: string) => (extension === ".scd" ? ` "${path}.bmp"` : "");
  return [
    ["sh", `for s in *${extension}; do ../myrt "$s"${picture(`\${s%.*}`)}; done`],
    ["PowerShell", `foreach ($s in Get-ChildItem *${extension}) { ..\\myrt $s.Name${picture("$($s.BaseName)")} }`],
    ["cmd", `for %s in (*${extension}) do ..\\myrt "%s"${picture("%~ns")}`],
  ];
}

/** The files of the folder that was dropped, without those of its subfolders, such as the command's `right/`. */
function topOf(files: Files): Files {
  const folders = new Set([...files.keys()].map((path) => /^[^/]*\//.exec(path)?.[0]));
  const [only] = folders;
  if (folders.size > 1 || !only) return new Map([...files].filter(([path]) => !path.includes("/")));
  return topOf(new Map([...files].map(([path, content]) => [path.slice(only.length), content])));
}

/** The names of the probe's pictures: `diffuse.bmp`, or `diffuse.scd.bmp`. */
function picturesOf(probeFile: string, files: Files): string[] {
  const stems = [probeFile, probeFile.replace(/\.\w+$/, "")];
  return [...files.keys()].filter((name) => kindOf(name) === "image" && stems.includes(name.replace(/\.\w+$/, "")));
}

async function matchCourse(course: Course, files: Files) {
  const found = { course, same: 0, changed: [] as string[], pictures: [] as string[][] };
  for (const [name, text] of probesOf(course)) {
    const pictures = picturesOf(name, files);
    if (pictures.length > 0) found.pictures.push(pictures);
    const theirs = files.get(name);
    if (theirs === undefined) continue;
    if ((await textOf(theirs))?.replaceAll("\r\n", "\n") === text) found.same++;
    else found.changed.push(name);
  }
  return found;
}

/** Finds the course that most of the files belong to, which is `chosen` in a tie. Throws if they cannot be judged. */
export async function findCourse(dropped: Files, courses: Course[], chosen: Course): Promise<[Course, Files]> {
  const files = topOf(dropped);
  let best = await matchCourse(chosen, files);
  for (const course of courses) {
    const found = await matchCourse(course, files);
    if (found.same + found.pictures.length > best.same + best.pictures.length) best = found;
  }
  const [example = ""] = probesOf(best.course).keys();
  if (best.pictures.length === 0) {
    throw new Error(`no picture in that folder is named after a probe, as '${example.replace(/\w+$/, "bmp")}' is`);
  }
  if (best.changed.length > 0) {
    throw new Error(
      `'${best.changed[0]}' differs from this page's probe, so its picture may be of another scene. Download the ` +
        "probes again. If you only respelled them for your program, drop the pictures alone",
    );
  }
  const twins = best.pictures.find((names) => names.length > 1);
  if (twins) throw new Error(`both '${twins[0]}' and '${twins[1]}' are there. Remove the older pictures`);
  return [best.course, files];
}
