// What is wrong with a student's picture, and what it is judged against.
import type { Bench } from "../bench";
import { button, byId, element, fill } from "../dom";
import { noShot, plainView, type Shot } from "../engine/shot";
import type { Run } from "../engine/tracer";
import type { OptionName } from "../work/project";
import { compare, partOf } from "./comparison";
import { Tool } from "./tool";
import { describe } from "./verdict";

/** What the picture is meant to show. */
type Subject = "scene" | "unknown";

/** The settings that can change a verdict, by their names in the page. The size is always the picture's. */
const settingNames: [OptionName, string][] = [
  ["depth", "Bounces"],
  ["camera", "Camera"],
  ["samples", "Samples"],
  ["shadows", "Shadows"],
  ["integrator", "Integrator"],
];

/** These say what an assignment asks for. The others are set to look at a scene, and would hide or invent a fault. */
const usuallyApplied: OptionName[] = ["depth", "camera"];

export class Diagnose {
  readonly tool: Tool;
  private picture?: File;
  private subject: Subject = "unknown";
  private applied = new Set(usuallyApplied);
  private readonly output = byId("diagnosis");

  /** `explain` is called once the bench draws the scene as the student's picture was judged. */
  constructor(
    private readonly bench: Bench,
    private readonly explain: (x: number, y: number) => void,
  ) {
    this.tool = new Tool(
      bench,
      this.output,
      (run, shot) => this.judge(run, shot),
      (shot) => this.inputsOf(shot),
    );
    bench.on("scene", () => {
      // A student may bring the picture before its scene. One that had its scene is not a picture of the next.
      const isAwaited = this.subject === "unknown" && !byId("diagnose-view").hidden && bench.origin !== "default";
      this.applied = new Set(usuallyApplied);
      if (this.picture) this.choose(isAwaited ? "scene" : "unknown");
    });
    bench.on("shot", () => this.showTerms());
  }

  /** Unless `isOfOpenScene`, a scene that the user did not choose is not taken for the picture's. */
  take(picture: File, isOfOpenScene: boolean): void {
    if (this.bench.aim.compared) this.bench.point({});
    this.picture = picture;
    byId("diagnose-view").classList.add("has-picture");
    byId("picture-name").textContent = picture.name;
    this.choose(isOfOpenScene || this.subject === "scene" || this.bench.origin !== "default" ? "scene" : "unknown");
  }

  private choose(subject: Subject): void {
    this.subject = subject;
    this.showTerms();
    this.tool.restart();
  }

  private inputsOf(shot: Shot): Shot {
    if (this.subject !== "scene") return noShot;
    const options = Object.entries(this.bench.project.options).filter(([name]) => this.applied.has(name as OptionName));
    return { ...shot, ...plainView, frame: shot.frame, options: Object.fromEntries(options) };
  }

  /** Says what the verdict is measured against, and lets the user change that. */
  private showTerms(): void {
    const { scene, options } = this.bench.project;
    const { frame } = this.bench.aim;
    const setting = ([name, label]: [OptionName, string]) => {
      const box = element("input", { type: "checkbox", checked: this.applied.has(name) });
      box.onchange = () => {
        if (box.checked) this.applied.add(name);
        else this.applied.delete(name);
        this.tool.restart();
      };
      return element("label", {}, box, ` ${label} ${options[name]}`);
    };
    const settings = settingNames.filter(([name]) => options[name]).map(setting);
    byId("judged").hidden = this.subject !== "scene";
    fill(
      byId("judged"),
      element(
        "p",
        {},
        "Judged against ",
        element("strong", {}, scene),
        frame > 0 && `, frame ${frame},`,
        " as written.",
      ),
      settings.length > 0 && element("span", {}, "Apply from Settings:"),
      ...settings,
      button("link", () => this.choose("unknown"), "It shows something else"),
    );
  }

  private async judge(run: Run, shot: Shot): Promise<void> {
    const { bench, picture } = this;
    if (!picture) return;
    if (this.subject === "unknown") return this.askForSubject(picture);
    const { diagnosis, sheet } = await run(shot, "diagnose", picture);
    const { figures } = diagnosis;
    const explain = (x: number, y: number) => {
      const options = { ...shot.options, width: `${figures.width}`, height: `${figures.height}` };
      const compared = { name: picture.name, image: partOf(sheet, figures, 0), options };
      bench.point({ ...plainView, frame: shot.frame, compared });
      this.explain(x, y);
    };
    fill(this.output, ...compare(sheet, figures, explain), describe(diagnosis, explain));
  }

  private askForSubject(picture: File): void {
    const choice = (act: () => void, label: string, detail: string) =>
      button("choice", act, element("strong", {}, label), element("span", {}, detail));
    fill(
      this.output,
      element(
        "div",
        { className: "subjects" },
        element("h2", {}, `What is '${picture.name}' a picture of?`),
        choice(() => byId("open-files").click(), "A scene file of mine…", "Choose it with its meshes, or drop it here"),
        choice(() => this.choose("scene"), this.bench.project.scene, "The scene that is open"),
      ),
    );
  }
}
