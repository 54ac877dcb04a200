// A project in a link. All of it is in the fragment, which a browser sends to no server.
import type { Viewing } from "../bench";
import { type Orbit, plainView, type Shot, unmoved } from "../engine/shot";
import { archiver } from "../engine/utility";
import { scenesAmong } from "./file-roles";
import { limits, type Project, readOptions, totalSize } from "./project";

/** Deflate gains at most about this much on a scene, so more is refused without trying. */
const mostCompression = 100;

const orbitNames = Object.keys(unmoved) as (keyof Orbit)[];

/** What differs from the plain view. Each number of the camera's move goes by its own name. */
function writeViewing({ frame, orbit, pass }: Viewing): Record<string, string> {
  const numbers = orbitNames.filter((name) => orbit[name] !== unmoved[name]).map((name) => [name, `${orbit[name]}`]);
  return {
    ...(frame !== plainView.frame && { frame: `${frame}` }),
    ...(pass !== plainView.pass && { pass }),
    ...Object.fromEntries(numbers),
  };
}

/** Leaves out what is not well formed. */
export function readViewing(fragment: URLSearchParams): Viewing {
  const numbers = orbitNames
    .map((name) => [name, Number(fragment.get(name) || Number.NaN)] as const)
    .filter(([name, value]) => Number.isFinite(value) && (name !== "zoom" || value > 0));
  return {
    frame: Number(/^\d{1,6}$/.exec(fragment.get("frame") ?? "")?.[0] ?? plainView.frame),
    pass: fragment.get("pass") || plainView.pass,
    orbit: numbers.length > 0 ? { ...unmoved, ...Object.fromEntries(numbers) } : unmoved,
  };
}

export async function linkTo(shot: Shot): Promise<string> {
  const { files, scene, options } = shot;
  const tooLarge = new Error("this is too large for a link; download the zip file and send that");
  if (totalSize(files.values()) > limits.linkLength * mostCompression) throw tooLarge;
  const zip = await archiver.call("pack", files);
  if ((zip.length * 4) / 3 > limits.linkLength) throw tooLarge;
  const base64 = btoa(Array.from(zip, (byte) => String.fromCharCode(byte)).join(""));
  const link = new URL(location.href);
  const urlSafe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  link.hash = new URLSearchParams({ scene, ...options, ...writeViewing(shot), zip: urlSafe }).toString();
  return link.href;
}

export async function readLink(fragment: URLSearchParams): Promise<Project> {
  const base64 = (fragment.get("zip") ?? "").replaceAll("-", "+").replaceAll("_", "/");
  if (!/^[\w+/]*$/.test(base64) || base64.length % 4 === 1) throw new Error("it is damaged or cut short");
  const files = await archiver.call("unpack", new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
  const named = fragment.get("scene") ?? "";
  const scene = files.has(named) ? named : (await scenesAmong(files))[0];
  if (!scene) throw new Error("it holds no scene");
  return { files, scene, options: readOptions(fragment) };
}
