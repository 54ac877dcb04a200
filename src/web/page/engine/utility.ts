import { Remote } from "./remote";
import type { UtilityApi } from "./utility.worker";

export function newUtilityWorker(): Remote<UtilityApi> {
  return new Remote(() => new Worker(new URL("./utility.worker.ts", import.meta.url), { type: "module" }));
}

/** For zip files. */
export const archiver = newUtilityWorker();
