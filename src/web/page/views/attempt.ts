// Work that a button starts, and that may fail.
import type { Bench } from "../bench";
import { type Run, TaskRunner } from "../engine/tracer";

/** `ended` aborts when the job is over, however that comes. */
export type Job = (run: Run, ended: AbortSignal, cancel: () => void) => Promise<void>;

/** Runs `job` in a worker of its own, so that one download does not end another. `failure` leads the reason. */
export async function attempt(bench: Bench, failure: string, job: Job): Promise<void> {
  const runner = new TaskRunner();
  const running = new AbortController();
  const end = () => {
    runner.close();
    running.abort();
  };
  bench.clearTold();
  await runner.start(
    (run) => job(run, running.signal, end),
    (message) => running.signal.aborted || bench.tell(`${failure}: ${message}.`),
  );
  end();
}
