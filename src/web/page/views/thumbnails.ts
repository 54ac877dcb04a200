// The small pictures in My work. Each is drawn from one revision, and is kept until there is a later one.
import { canvasOf } from "../canvas";
import { Abandoned } from "../engine/remote";
import { plainShotOf } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { database, type Entry, readWork } from "../work/store";

/** The longer side, in pixels. */
const side = 144;

export async function keptThumbnail({ id, revision }: Entry): Promise<string | undefined> {
  const kept = await (await database()).get("thumbnails", id);
  return kept?.revision === revision ? kept.url : undefined;
}

/** Gives a data URL, or nothing for work that cannot be drawn. It says why when it is opened. */
export async function drawThumbnail(id: number, run: Run): Promise<string | undefined> {
  try {
    const { entry, project } = await readWork(id);
    const shot = plainShotOf(project);
    const { width, height, integrator } = await run(shot, "report");
    const scaled = (length: number) => `${Math.ceil((length * side) / Math.max(width, height))}`;
    const samples = integrator === "path" ? "16" : "4";
    const options = { ...project.options, width: scaled(width), height: scaled(height), samples };
    const url = canvasOf(await run({ ...shot, options }, "render")).toDataURL();
    await (await database()).put("thumbnails", { id, revision: entry.revision, url });
    return url;
  } catch (error) {
    if (error instanceof Abandoned) throw error;
    return undefined;
  }
}
