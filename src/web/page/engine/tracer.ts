// The page's handle on one worker with the library.
import wasmUrl from "@wasm/raytracer.wasm?url";
import type { Files } from "../work/project";
import { Abandoned, messageOf, Remote } from "./remote";
import type { TestCommand } from "./replies";
import type { Shot, View } from "./shot";
import type { SceneApi, TracerApi } from "./tracer.worker";

/** Milliseconds that unwanted work may go on. Starting a worker anew takes about as long. */
export const gracePeriod = 250;

/** A worker's memory never shrinks, so one past this is not kept for other files. */
const mostBytesKept = 256 * 2 ** 20;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl).catch(() => undefined);
  if (!response?.ok) throw new Error("the renderer could not be downloaded; try reloading the page");
  // Not as a stream, which needs the host to know WebAssembly's media type.
  return WebAssembly.compile(await response.arrayBuffer()).catch((error) => {
    throw new Error(`this browser cannot run WebAssembly with vectors and exceptions: ${messageOf(error)}`);
  });
}

const compiled = compile();
// Each call that waits for it reports a failure.
compiled.catch(() => {});

type AfterView<Name extends keyof SceneApi> = Parameters<SceneApi[Name]> extends [View, ...infer Rest] ? Rest : never;

export class Tracer {
  private readonly remote = new Remote<TracerApi>(
    () => new Worker(new URL("./tracer.worker.ts", import.meta.url), { type: "module" }),
  );
  private files?: Files;
  private memoryBytes = 0;

  get isBusy(): boolean {
    return this.remote.isBusy;
  }

  async run<Name extends keyof SceneApi>(
    { files, ...view }: Shot,
    name: Name,
    ...rest: AfterView<Name>
  ): Promise<Awaited<ReturnType<TracerApi[Name]>>> {
    const module = await compiled;
    if (files !== this.files && (this.remote.busyFor > gracePeriod || this.memoryBytes > mostBytesKept)) this.stop();
    this.start(module);
    // If this fails, so does the call behind it.
    if (files !== this.files) this.remote.call("setFiles", files).catch(() => {});
    this.files = files;
    const result = await this.remote.call(name, ...([view, ...rest] as unknown as Parameters<TracerApi[Name]>));
    if (name === "report") this.memoryBytes = (result as { memoryBytes: number }).memoryBytes;
    return result;
  }

  async complete(before: string, after: string): Promise<string[]> {
    this.start(await compiled);
    return this.remote.call("complete", before, after);
  }

  async testCommands(): Promise<TestCommand[]> {
    this.start(await compiled);
    return this.remote.call("testCommands");
  }

  stop(): void {
    this.remote.stop();
  }

  private start(module: WebAssembly.Module): void {
    if (this.remote.isRunning) return;
    this.files = undefined;
    this.memoryBytes = 0;
    this.remote.call("start", module).catch(() => {});
  }
}

export type Run = Tracer["run"];

/** A tracer for one task at a time, where a new task abandons the old. */
export class TaskRunner {
  private readonly tracer = new Tracer();
  private task = 0;

  /** `work` gets a function like `Tracer.run`, which throws `Abandoned` once there is a newer task. */
  async start(work: (run: Run) => Promise<void>, fail: (message: string) => void): Promise<void> {
    this.cancel();
    const task = this.task;
    const check = () => {
      if (task !== this.task) throw new Abandoned();
    };
    const run: Run = (shot, name, ...rest) => {
      check();
      return this.tracer.run(shot, name, ...rest).finally(check);
    };
    try {
      await work(run);
    } catch (error) {
      if (!(error instanceof Abandoned)) fail(messageOf(error));
    }
  }

  cancel(): void {
    this.task++;
    if (this.tracer.isBusy) this.tracer.stop();
  }

  /** Also gives back the worker's memory. */
  close(): void {
    this.task++;
    this.tracer.stop();
  }
}
