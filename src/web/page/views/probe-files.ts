// The coach's files: the probes that a student downloads, and the folder of pictures that comes back.
import type { Course, Probe } from "../engine/replies";
import { type Files, kindOf, textOf, withoutExtension } from "../work/project";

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

export function probesOf({ steps }: Course): Probe[] {
  return steps.flatMap(({ probes }) => probes);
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

/** The names of the pictures among `files`, by that of their probe: `diffuse.bmp` and `diffuse.scd.bmp` are of `diffuse`. */
function picturesByProbe(files: Files, { extension }: Course): Map<string, string[]> {
  const pictures = new Map<string, string[]>();
  for (const name of [...files.keys()].filter((path) => kindOf(path) === "image")) {
    const stem = withoutExtension(name);
    const probe = stem.endsWith(extension) ? withoutExtension(stem) : stem;
    pictures.set(probe, [...(pictures.get(probe) ?? []), name]);
  }
  return pictures;
}

/** Counts the course's probes that are among `files` as they are, and those that have a picture there. */
async function matchCourse(course: Course, files: Files) {
  const pictures = picturesByProbe(files, course);
  const found = { course, same: 0, drawn: 0, changed: [] as string[] };
  for (const { name, text } of probesOf(course)) {
    if (pictures.has(name)) found.drawn++;
    const theirs = files.get(name + course.extension);
    if (theirs === undefined) continue;
    if ((await textOf(theirs))?.replaceAll("\r\n", "\n") === text) found.same++;
    else found.changed.push(name + course.extension);
  }
  return found;
}

/** Finds the course that most of the files belong to, which is `chosen` in a tie. Throws if they cannot be judged. */
export async function findCourse(dropped: Files, courses: Course[], chosen: Course): Promise<[Course, Files]> {
  const files = topOf(dropped);
  let best = await matchCourse(chosen, files);
  for (const course of courses) {
    const found = await matchCourse(course, files);
    if (found.same + found.drawn > best.same + best.drawn) best = found;
  }
  const probes = probesOf(best.course);
  if (best.drawn === 0) {
    throw new Error(`no picture in that folder is named after a probe, as '${probes[0]?.name}.bmp' is`);
  }
  if (best.changed.length > 0) {
    throw new Error(
      `'${best.changed[0]}' differs from this page's probe, so its picture may be of another scene. Download the ` +
        "probes again. If you only respelled them for your program, drop the pictures alone",
    );
  }
  for (const [probe, [one, other]] of picturesByProbe(files, best.course)) {
    // A stand-in's name starts with that of the probe that it stands in for.
    if (other && probes.some(({ name }) => probe.startsWith(name))) {
      throw new Error(`both '${one}' and '${other}' are there. Remove the older pictures`);
    }
  }
  return [best.course, files];
}
