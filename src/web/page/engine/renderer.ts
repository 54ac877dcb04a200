// Keeps the picture up with the newest shot: a draft while things move, and then the whole render.
import { Abandoned, messageOf } from "./remote";
import type { Message, Report, Size } from "./replies";
import type { Linear, Shot } from "./shot";
import { sweep } from "./sweep";
import { gracePeriod, Tracer } from "./tracer";

export interface Screen {
  report(report: Report, shot: Shot): void;
  /** Why the picture is blank. */
  notes(notes: Message[], shot: Shot): void;
  fail(message: string): void;
  resize(size: Size): void;
  paint(image: ImageData, y: number): void;
  /** Stretched over the whole picture. */
  paintDraft(image: ImageData): void;
  /** `samples` are those that every pixel has. */
  progress(share: number, samples: number): void;
  finish(milliseconds: number): void;
}

interface Job {
  shot: Shot;
  isMoving: boolean;
  isStopped: boolean;
  report?: Report;
}

const mostWorkers = 8;
/** For all the workers' copies of the scene together. */
const memoryBudget = 2 ** 31;

/** In pixels, of the draft that stands in for a slow picture. */
const draftWidth = 128;

// In milliseconds.
const draftTime = 40;
const sweepTime = 400;
const restBeforeFullPicture = 150;
/** Showing a band costs the browser about as much as tracing it, so bands are shown together, after at most this long. */
const paintDelay = 200;

export class Renderer {
  private readonly lead = new Tracer();
  private readonly helpers = Array.from(
    { length: Math.min(navigator.hardwareConcurrency, mostWorkers) - 1 },
    () => new Tracer(),
  );
  private running?: Job;
  private waiting?: Job;
  private abandonTimer?: number;
  private restTimer?: number;
  private coarseness = 4;
  /** The work of the last picture, if it came so quickly that a draft would only have flickered. */
  private quickWork = 0;

  /** What is on the screen, once every pixel has a sample. A pass has no linear colours. */
  finished?: { shot: Shot; linear?: Linear };

  constructor(private readonly screen: Screen) {}

  /** While `isMoving`, each draft is finished before the newest shot is taken up, so that there is one to see. */
  show(shot: Shot, isMoving: boolean): void {
    clearTimeout(this.restTimer);
    this.waiting = { shot, isMoving, isStopped: false };
    const job = this.running;
    if (!job) void this.runAll();
    else if (shot.files !== job.shot.files || shot.scene !== job.shot.scene) this.abandon(job, gracePeriod);
    else if (!job.isMoving) this.abandon(job, job.report && Math.max(gracePeriod, job.report.loadMilliseconds));
  }

  stop(): void {
    clearTimeout(this.restTimer);
    this.waiting = undefined;
    if (this.running) this.abandon(this.running, 0);
  }

  /** Workers that are still at it after `wait` milliseconds are ended, and must load the scene again. */
  private abandon(job: Job, wait: number | undefined): void {
    job.isStopped = true;
    if (wait === undefined) return;
    this.abandonTimer ??= window.setTimeout(() => {
      for (const tracer of [this.lead, ...this.helpers]) if (tracer.isBusy) tracer.stop();
    }, wait);
  }

  private async runAll(): Promise<void> {
    for (let job = this.waiting; job; job = this.waiting) {
      [this.running, this.waiting] = [job, undefined];
      try {
        await this.run(job);
      } catch (error) {
        if (!job.isStopped && !(error instanceof Abandoned)) this.screen.fail(messageOf(error));
        job.isStopped = true;
      }
      clearTimeout(this.abandonTimer);
      this.abandonTimer = undefined;
    }
    this.running = undefined;
  }

  private async run(job: Job): Promise<void> {
    const { shot } = job;
    const start = performance.now();
    const report = await this.ask(job, this.lead.run(shot, "report"));
    job.report = report;
    this.screen.report(report, shot);
    if (!report.canRender) return;
    this.finished = undefined;
    this.screen.resize(report);
    const workers = this.loadHelpers(shot, report);

    if (job.isMoving || workOf(report) > 2 * this.quickWork) await this.draft(job, report, workers);
    if (job.isMoving) {
      if (!this.waiting) this.restTimer = window.setTimeout(() => this.show(shot, false), restBeforeFullPicture);
      return;
    }
    this.quickWork = 0;
    if (shot.pass === "picture") {
      await this.refine(job, report, workers, start);
    } else {
      this.screen.paint(await this.ask(job, this.lead.run(shot, "render")), 0);
      this.finished = { shot };
      if (performance.now() - start < sweepTime) this.quickWork = workOf(report);
      this.screen.finish(performance.now() - start);
    }
  }

  private async ask<Answer>(job: Job, question: Promise<Answer>): Promise<Answer> {
    const answer = await question;
    if (job.isStopped) throw new Abandoned();
    return answer;
  }

  /** The lead, and as many others as memory allows, each once it has loaded the scene. */
  private loadHelpers(shot: Shot, report: Report): Promise<Tracer | undefined>[] {
    const room = shot.pass === "picture" ? Math.max(0, Math.floor(memoryBudget / report.memoryBytes) - 1) : 0;
    for (const helper of this.helpers.slice(room)) helper.stop();
    const joining = this.helpers.slice(0, room).map((helper) =>
      helper.run(shot, "report").then(
        () => helper,
        () => undefined,
      ),
    );
    return [Promise.resolve(this.lead), ...joining];
  }

  private async draft(job: Job, report: Report, workers: Promise<Tracer | undefined>[]): Promise<void> {
    const shot = { ...job.shot, coarseness: job.isMoving ? this.coarseness : Math.ceil(report.width / draftWidth) };
    const start = performance.now();
    let image: Promise<ImageData>;
    if (shot.pass === "picture") {
      const linear = blank(await this.lead.run(shot, "measure"));
      const isWanted = () => !job.isStopped;
      await this.ask(job, sweep({ shot, linear, first: 0, count: 1, isWanted, onBand() {}, develops: false }, workers));
      image = this.lead.run(shot, "develop", linear);
    } else {
      image = this.lead.run(shot, "render");
    }
    this.screen.paintDraft(await this.ask(job, image));
    const fitting = Math.round(shot.coarseness * Math.sqrt((performance.now() - start) / draftTime));
    this.coarseness = Math.max(1, Math.min(fitting, Math.ceil(report.width / 64)));
  }

  /** Paths are traced in sweeps of more and more samples. The other integrators take all theirs in one. */
  private async refine(job: Job, report: Report, workers: Promise<Tracer | undefined>[], start: number): Promise<void> {
    const { shot } = job;
    const { samples, needsWholeImage } = report;
    const linear = blank(report);
    const isWanted = () => !job.isStopped;
    const tracingStart = performance.now();
    let usual = report.integrator === "path" ? 1 : samples;
    for (let first = 0; first < samples; ) {
      const count = Math.min(usual, samples - first);
      const sweepStart = performance.now();
      let rowsDone = 0;
      const unpainted: [image: ImageData, y: number][] = [];
      let paintTimer: number | undefined;
      const paint = () => {
        clearTimeout(paintTimer);
        paintTimer = undefined;
        if (job.isStopped) return;
        for (const [image, y] of unpainted.splice(0)) this.screen.paint(image, y);
        this.screen.progress((first + (count * rowsDone) / linear.height) / samples, first);
      };
      const onBand = (y: number, rows: number, image?: ImageData) => {
        if (image) unpainted.push([image, y]);
        rowsDone += rows;
        paintTimer ??= window.setTimeout(paint, paintDelay);
      };
      await this.ask(job, sweep({ shot, linear, first, count, isWanted, onBand, develops: !needsWholeImage }, workers));
      paint();
      if (needsWholeImage) this.screen.paint(await this.ask(job, this.lead.run(shot, "develop", linear)), 0);
      this.finished = { shot, linear };
      const isQuick = performance.now() - sweepStart < sweepTime;
      if (first === 0 && isQuick) this.quickWork = workOf(report);
      if (first > 0 && isQuick) usual *= 2;
      first += count;
    }
    performance.clearMeasures("trace");
    performance.measure("trace", { start: tracingStart });
    this.screen.finish(performance.now() - start);
    this.screen.notes(await this.ask(job, this.lead.run(shot, "review", linear)), shot);
  }
}

/** Roughly, in rays. */
function workOf({ width, height, samples, lights }: Report): number {
  return width * height * samples * (lights + 1);
}

function blank({ width, height }: Size): Linear {
  return { width, height, colors: new Float32Array(3 * width * height) };
}
