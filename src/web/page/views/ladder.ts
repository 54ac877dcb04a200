// The coach's report: each step with its outcome, and the student's picture of a probe beside the right one.

import { labelledCanvasOf, shapeFrame } from "../canvas";
import { button, type Child, element, setChoices } from "../dom";
import { inPageWords } from "../engine/page-words";
import type { CoachReport, Course, CourseStep, Probe, ProbePictures, StepReport, WrongPixel } from "../engine/replies";
import { count } from "../wording";
import { probesOf } from "./probe-files";
import { fillLater } from "./tool";
import { describeFinding } from "./verdict";

export interface ProbeActions {
  download(probes: Probe[]): void;
  draw(probe: Probe): Promise<ProbePictures>;
  explain(probe: Probe, pixel: WrongPixel, theirs: ImageData): void;
}

/** `ring` is the place of a ring, as shares of the picture's width and height. */
function figure(image: ImageData, caption: string, ring?: [across: number, down: number]): HTMLElement {
  const frame = element("div", { className: "frame" }, labelledCanvasOf(image, caption));
  shapeFrame(frame, image);
  if (ring) {
    const marker = frame.appendChild(element("span", { className: "marker" }));
    Object.assign(marker.style, { left: `${100 * ring[0]}%`, top: `${100 * ring[1]}%` });
  }
  return element("figure", {}, frame, element("figcaption", {}, `${caption}, ${image.width}×${image.height}`));
}

async function sideBySide(probe: Probe, { evidence }: StepReport, actions: ProbeActions): Promise<Child[]> {
  const { theirs, right } = await actions.draw(probe);
  if (!theirs) {
    const absent = element(
      "p",
      { className: "aside" },
      `Your folder has no picture of '${probe.name}' that can be read.`,
    );
    return [absent, figure(right, "Right")];
  }
  const pixel = evidence?.scene === probe.name && evidence.pixel;
  if (!pixel) return [figure(theirs, "Yours"), figure(right, "Right")];
  const ring = (x: number, y: number): [number, number] => [(x + 0.5) / theirs.width, (y + 0.5) / theirs.height];
  return [
    figure(theirs, "Yours", ring(pixel.x, pixel.y)),
    figure(right, "Right", ring(pixel.right_x, pixel.right_y)),
    element(
      "p",
      { className: "wrong-pixel" },
      `${evidence.has_noise ? "The mean around pixel" : "Pixel"} ${pixel.x} ${pixel.y} is (${pixel.levels.join(", ")}), `,
      `and should be (${pixel.expected.join(", ")}). `,
      button("", () => actions.explain(probe, pixel, theirs), "Open the probe at this pixel"),
    ),
  ];
}

/** The pictures are drawn only once the step is opened, since a path-traced probe takes seconds. */
function gallery(report: StepReport, probes: Probe[], actions: ProbeActions): [HTMLElement[], show: () => void] {
  const choice = element("select");
  setChoices(
    choice,
    probes.map(({ name }) => name),
  );
  choice.selectedIndex = Math.max(
    0,
    probes.findIndex(({ name }) => name === report.evidence?.scene),
  );
  const pictures = element("div", { className: "probe-pictures" });
  const show = () => {
    const probe = probes[choice.selectedIndex];
    if (probe) void fillLater(pictures, () => sideBySide(probe, report, actions));
  };
  choice.onchange = show;
  return [[element("label", {}, "Probe ", choice), pictures], show];
}

/** A step may be judged by a probe of another, and one that has none of its own uses those of the step before. */
function probesFor({ evidence }: StepReport, step: CourseStep, course: Course, standIns: Probe[]): Probe[] {
  const { steps } = course;
  const own = steps.slice(0, steps.indexOf(step) + 1).findLast(({ probes }) => probes.length > 0)?.probes ?? [];
  const shown = [...probesOf(course), ...standIns].find(({ name }) => name === evidence?.scene);
  return shown && !own.includes(shown) ? [...own, shown] : own;
}

function offerMoreProbes(probes: Probe[], actions: ProbeActions): Child {
  return (
    probes.length > 0 &&
    element(
      "p",
      { id: "more-probes" },
      "More probes could show what a fault hides. Unpack them into the same folder, run the loop again, and drop the folder. ",
      button("", () => actions.download(probes), `Download ${count(probes.length, "more probe")}`),
    )
  );
}

function describeStep(report: StepReport, step: CourseStep, course: Course, probes: Probe[], actions: ProbeActions) {
  const { title, outcome, blocked_by, findings, account } = report;
  const [pictures, show] = gallery(report, probes, actions);
  const blocker = course.steps.find(({ id }) => id === blocked_by)?.title;
  const details = element(
    "details",
    { className: "step" },
    element(
      "summary",
      {},
      element("span", { className: `chip ${outcome}` }, outcome),
      element("strong", {}, title),
      element("span", {}, blocker ? `by: ${blocker}` : findings.map(({ id }) => id).join(", ")),
    ),
    account && element("p", {}, inPageWords(account)),
    ...findings.map(describeFinding),
    ...pictures,
    element("p", {}, element("strong", {}, "A right program: "), step.formula),
  );
  details.dataset.step = step.id;
  details.addEventListener("toggle", show, { once: true });
  return details;
}

export function describeLadder(report: CoachReport, course: Course, standIns: Probe[], actions: ProbeActions): Child[] {
  const right = report.steps.filter(({ outcome }) => outcome === "right").length;
  const rows = report.steps.flatMap((each) => {
    const step = course.steps.find(({ id }) => id === each.id);
    return step ? [describeStep(each, step, course, probesFor(each, step, course, standIns), actions)] : [];
  });
  const next = rows.find(({ dataset }) => dataset.step === report.next);
  next?.setAttribute("open", "");
  const goToNext = () => {
    next?.setAttribute("open", "");
    next?.scrollIntoView();
  };
  const nextTitle = report.steps.find(({ id }) => id === report.next)?.title;
  return [
    element(
      "h2",
      {},
      `${right} of ${report.steps.length} steps of ${course.id} are right.`,
      nextTitle && " Next: ",
      nextTitle && button("link", goToNext, nextTitle),
    ),
    offerMoreProbes(
      standIns.filter(({ name }) => report.wanted.includes(name)),
      actions,
    ),
    ...rows,
  ];
}
