// The coach's tab. A student downloads a course's probes, draws them with their own program, and drops the pictures.
import type { Bench } from "../bench";
import { button, byId, download, element, fill, setChoices } from "../dom";
import { messageOf } from "../engine/remote";
import type { CoachReport, Course, Probe, WrongPixel } from "../engine/replies";
import { noShot } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { archiver } from "../engine/utility";
import { count } from "../wording";
import type { DropTab } from "../work/drop-meaning";
import { type Files, kindOf } from "../work/project";
import type { Session } from "../work/session";
import { describeLadder } from "./ladder";
import { findCourse, folderOf, isInProbeFolder, loopsFor, nameOf, probesOf } from "./probe-files";
import { Tool } from "./tool";

/** There are many stand-in probes, so they are made only for a report that names one. */
async function standInsFor({ steps, wanted }: CoachReport, course: Course, run: Run): Promise<Probe[]> {
  const own = probesOf(course).map(({ name }) => name);
  const namesOne = wanted.length > 0 || steps.some(({ evidence }) => evidence && !own.includes(evidence.scene));
  return namesOne ? run(noShot, "standIns", course.id, course.dialect ?? "cs184") : [];
}

export class Coach implements DropTab {
  readonly panel = "coach-view";
  readonly label = "Give them to the coach";
  readonly tool: Tool;
  private readonly output = byId("ladder");
  private readonly choice = byId<HTMLSelectElement>("course");
  private readonly steps = byId<HTMLDetailsElement>("coach-steps");
  private courses: Course[] = [];
  /** The report is kept, so that a visit to another tab does not cost a new one. */
  private dropped?: { files: Files; report?: CoachReport; standIns?: Probe[] };

  /** `explain` is called once the bench has a probe open. */
  constructor(
    private readonly bench: Bench,
    private readonly session: Session,
    private readonly explain: (x: number, y: number) => void,
  ) {
    this.tool = new Tool(
      bench,
      this.output,
      (run, _, signal) => this.judge(run, signal),
      () => noShot,
    );
    this.choice.onchange = () => {
      // Courses share the names of some probes, and one's pictures would be wrong for another.
      this.dropped = undefined;
      this.tool.restart();
    };
    byId("download-probes").onclick = () => this.course && this.download(this.course, probesOf(this.course));
  }

  wants(files: Files, isDroppedHere: boolean): "surely" | "perhaps" | "no" {
    const hasPictures = [...files.keys()].some((path) => isInProbeFolder(path) && kindOf(path) === "image");
    return isDroppedHere ? "surely" : hasPictures ? "perhaps" : "no";
  }

  take(files: Files): void {
    this.dropped = { files };
    this.tool.restart();
  }

  private get course(): Course | undefined {
    return this.courses[this.choice.selectedIndex];
  }

  private showCourse(course: Course): void {
    this.choice.selectedIndex = this.courses.indexOf(course);
    byId<HTMLButtonElement>("download-probes").disabled = false;
    byId("download-probes").textContent = `Download ${count(probesOf(course).length, "probe")}`;
    byId("probe-folder").textContent = folderOf(course);
    const row = ([shell, loop]: [string, string]) => {
      const code = element("code", {}, loop);
      const copy = () => {
        getSelection()?.selectAllChildren(code);
        // Where the browser refuses, the line is still selected.
        navigator.clipboard?.writeText(loop).catch(() => {});
      };
      const copier = Object.assign(button("", copy, "Copy"), { ariaLabel: `Copy the line for ${shell}` });
      return [element("dt", {}, shell), element("dd", {}, code, copier)];
    };
    fill(byId("loops"), ...loopsFor(course).flatMap(row));
  }

  private async download(course: Course, probes: Probe[]): Promise<void> {
    const files = new Map(probes.map(({ name, text }) => [`${folderOf(course)}/${name}${course.extension}`, text]));
    try {
      download(`${folderOf(course)}.zip`, await archiver.call("pack", files));
    } catch (error) {
      this.bench.tell(`Nothing was saved: ${messageOf(error)}.`);
    }
  }

  /** Opens a probe as work, drawn at the size of the student's picture. */
  private open(scene: string, text: string, pixel: WrongPixel, image: ImageData): void {
    const options = { width: `${image.width}`, height: `${image.height}` };
    if (!this.session.begin({ files: new Map([[scene, text]]), scene, options: {} })) return;
    const isFlipped = pixel.x !== pixel.right_x || pixel.y !== pixel.right_y;
    // A flipped picture has another point at each pixel, so it is not compared.
    if (isFlipped) this.bench.edit({ options });
    else this.bench.setViewing({ compared: { name: "your picture", image, options } });
    this.explain(pixel.right_x, pixel.right_y);
  }

  private async judge(run: Run, signal: AbortSignal): Promise<void> {
    if (this.courses.length === 0) this.courses = await run(noShot, "courses");
    setChoices(this.choice, this.courses.map(nameOf));
    const { dropped, course: chosen } = this;
    if (!chosen) return;
    this.showCourse(chosen);
    if (!dropped) return;

    const [course, files] = await findCourse(dropped.files, this.courses, chosen);
    const pictures = { ...noShot, files };
    signal.throwIfAborted();
    fill(this.output, element("p", { className: "aside" }, `Judging your pictures by the ladder of ${course.id}…`));
    dropped.report ??= await run(pictures, "coach", course.id);
    dropped.standIns ??= await standInsFor(dropped.report, course, run);
    this.showCourse(course);
    this.steps.open = false;
    const ladder = describeLadder(dropped.report, course, dropped.standIns, {
      download: (probes) => void this.download(course, probes),
      draw: ({ name }) => run(pictures, "probePictures", course.id, name),
      explain: (probe, pixel, theirs) => this.open(probe.name + course.extension, probe.text, pixel, theirs),
    });
    fill(this.output, ...ladder);
  }
}
