// Playing and scrubbing an animation.
import type { Bench } from "../bench";
import { byId } from "../dom";
import type { Report } from "../engine/replies";

export const framesPerSecond = 30;

/** For a scene that moves but does not say for how long. Angles are often `t` degrees. */
const usualFrames = 360;

export function framesOf({ frames }: Report): number {
  return frames ?? usualFrames;
}

export function connectTimeline(bench: Bench): void {
  const slider = byId<HTMLInputElement>("frame-slider");
  const number = byId<HTMLInputElement>("frame-number");
  const play = byId("play");
  let playing: { since: number; from: number } | undefined;
  let timer: number | undefined;

  const setPlaying = (isOn: boolean) => {
    clearTimeout(timer);
    playing = isOn ? { since: performance.now(), from: bench.viewing.frame } : undefined;
    bench.isPlaying = isOn;
    play.textContent = isOn ? "Pause" : "Play";
  };
  /** It keeps to the clock, and skips the frames that there is no time for. */
  const advance = () => {
    if (!playing || !bench.report) return;
    const passed = Math.floor(((performance.now() - playing.since) * framesPerSecond) / 1000);
    bench.setViewing({ frame: (playing.from + passed) % framesOf(bench.report) }, true);
  };
  bench.on("draft", () => {
    if (!playing) return;
    const period = 1000 / framesPerSecond;
    clearTimeout(timer);
    timer = window.setTimeout(advance, period - ((performance.now() - playing.since) % period));
  });
  play.onclick = () => {
    setPlaying(!playing);
    bench.setViewing({}, playing !== undefined);
  };
  bench.on("pause", () => {
    if (playing) play.click();
  });
  // Any other change would draw the frame in full, and so stop the film.
  bench.on("shot", (isMoving) => isMoving || queueMicrotask(advance));

  bench.on("scene", () => {
    setPlaying(false);
    byId("timeline").hidden = byId("save-gif").hidden = true;
  });
  bench.on("report", (report) => {
    if (!report.canRender) return;
    const frames = framesOf(report);
    const isAnimated = report.moves && frames > 1;
    byId("timeline").hidden = byId("save-gif").hidden = !isAnimated;
    if (!isAnimated) bench.emit("pause");
    slider.max = number.max = `${frames - 1}`;
    if (bench.viewing.frame >= frames) bench.setViewing({ frame: 0 });
  });
  bench.on("shot", () => {
    slider.value = number.value = `${bench.viewing.frame}`;
  });
  slider.oninput = () => {
    setPlaying(false);
    bench.setViewing({ frame: slider.valueAsNumber }, true);
  };
  number.onfocus = () => bench.emit("pause");
  number.onchange = () => {
    if (number.reportValidity()) bench.setViewing({ frame: number.valueAsNumber });
  };
}
