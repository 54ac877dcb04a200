// What the teaching tools have in common: each follows the scene while it is in sight, in a worker of its own, and its
// result goes when its inputs do.
import type { Bench } from "../bench";
import { type Child, element, fill } from "../dom";
import { Abandoned, messageOf } from "../engine/remote";
import { isSameShot, type Shot } from "../engine/shot";
import { type Run, TaskRunner } from "../engine/tracer";
import { Lifetime } from "../notices";

// In milliseconds.
/** A tool starts again after this long without a change, so that the picture comes first. */
const pause = 300;
/** An outdated result stays this long, dimmed and inert, so that the panel does not blink at each key. */
const fading = 1000;

/** Fills the tool's output. `signal` aborts when the result no longer holds, and `run` then throws. */
export type Work = (run: Run, shot: Shot, signal: AbortSignal) => Promise<void>;

function failure(message: string): HTMLElement {
  return element("p", { className: "failure", role: "alert" }, `Cannot show this: ${message}.`);
}

/**
 * For a part of a tool's result that is worked out only when the user asks for it. Marks `part` busy until `make` has
 * its content. If the tool has started again meanwhile, nothing is shown.
 */
export async function fillLater(part: HTMLElement, make: () => Promise<Child[]>): Promise<void> {
  part.ariaBusy = "true";
  try {
    fill(part, ...(await make()));
  } catch (error) {
    if (error instanceof Abandoned) return;
    fill(part, failure(messageOf(error)));
  }
  part.ariaBusy = "false";
}

export class Tool {
  private readonly runner = new TaskRunner();
  private readonly results = new Lifetime();
  private isShown = false;
  /** What the result, or the work under way, is made from. */
  private inputs?: Shot;
  private startTimer?: number;
  private fadeTimer?: number;

  /**
   * `output` is marked busy while `work` runs, and shows why if it fails. `inputsOf` resets the parts of a shot that
   * the tool does not depend on.
   */
  constructor(
    private readonly bench: Bench,
    private readonly output: HTMLElement,
    private readonly work: Work,
    private readonly inputsOf = (shot: Shot) => shot,
  ) {
    bench.on("scene", () => this.isOutdated() && this.empty());
    bench.on("shot", () => this.isOutdated() && this.follow(pause));
  }

  setShown(isShown: boolean): void {
    if (isShown === this.isShown) return;
    this.isShown = isShown;
    this.restart();
    if (!isShown) this.runner.close();
  }

  /** For when an input of the tool's own has changed. */
  restart(): void {
    if (this.isShown) this.bench.emit("pause");
    this.empty();
    this.follow(0);
  }

  private isOutdated(): boolean {
    return this.isShown && !(this.inputs && isSameShot(this.inputs, this.inputsOf(this.bench.shot)));
  }

  private empty(): void {
    fill(this.output);
    this.stopFading();
  }

  private stopFading(): void {
    clearTimeout(this.fadeTimer);
    this.fadeTimer = undefined;
  }

  private follow(delay: number): void {
    const { bench, output } = this;
    const signal = this.results.renew();
    this.runner.cancel();
    clearTimeout(this.startTimer);
    this.inputs = undefined;
    if (!this.isShown) return;
    if (bench.isPlaying) {
      this.end(element("p", { className: "aside" }, "Pause the animation to see this."));
      return;
    }

    const shot = this.inputsOf(bench.shot);
    this.inputs = shot;
    output.ariaBusy = "true";
    const outdated = [...output.children] as HTMLElement[];
    for (const part of outdated) part.inert = true;
    this.fadeTimer ??= window.setTimeout(() => {
      for (const part of output.querySelectorAll(":scope > [inert]")) part.remove();
      this.stopFading();
    }, fading);

    const work = async (run: Run) => {
      await this.work(run, shot, signal);
      if (!signal.aborted) this.end();
    };
    const fail = (message: string) => {
      if (signal.aborted) return;
      this.end(failure(message));
    };
    this.startTimer = window.setTimeout(() => void this.runner.start(work, fail), delay);
  }

  private end(instead?: HTMLElement): void {
    if (instead) fill(this.output, instead);
    this.output.ariaBusy = "false";
  }
}
