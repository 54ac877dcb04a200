// What is wrong with a student's picture, and what it is judged against.
import type { Bench } from "../bench";
import { byId, choiceButton, element, fill } from "../dom";
import { noShot, plainView, type Shot } from "../engine/shot";
import type { Run } from "../engine/tracer";
import type { OptionName } from "../work/project";
import { Book } from "./book";
import { compare, partOf } from "./comparison";
import { Tool } from "./tool";
import { describe } from "./verdict";

/**
 * What the picture is meant to show. "guess" is a scene that the user opened, and did not say that the picture shows.
 * With "unknown" the page asks, and meanwhile looks for the picture in the book. With "asked" it only asks.
 */
type Subject = "scene" | "guess" | "book" | "unknown" | "asked";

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
  private readonly book = new Book(() => this.tool.restart());
  private readonly view = byId("diagnose-view");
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
      const isAwaited = this.isAsking && !this.view.hidden && bench.origin !== "default";
      this.applied = new Set(usuallyApplied);
      this.choose(this.picture && isAwaited ? "scene" : "asked");
    });
    bench.on("shot", () => this.showTerms());
    byId("other-subject").onclick = () => this.choose("asked");
    byId("choose-book").onclick = () => this.choose("book");
  }

  /** Unless `isOfOpenScene`, a scene that the user did not choose is not taken for the picture's. */
  take(picture: File, isOfOpenScene: boolean): void {
    const { bench } = this;
    if (bench.viewing.compared) bench.setViewing({});
    this.book.forgetImage();
    this.picture = picture;
    this.view.classList.add("has-picture");
    byId("picture-name").textContent = picture.name;
    const unsaid = this.isAsking ? (bench.origin === "default" ? "unknown" : "guess") : this.subject;
    this.choose(isOfOpenScene ? "scene" : unsaid);
  }

  choose(subject: Subject): void {
    this.subject = subject;
    this.showTerms();
    this.tool.restart();
  }

  private get isAsking(): boolean {
    return this.subject === "unknown" || this.subject === "asked";
  }

  private get isOfScene(): boolean {
    return this.subject === "scene" || this.subject === "guess";
  }

  private inputsOf(shot: Shot): Shot {
    if (!this.isOfScene) return noShot;
    const options = Object.entries(this.bench.project.options).filter(([name]) => this.applied.has(name as OptionName));
    return { ...shot, ...plainView, frame: shot.frame, options: Object.fromEntries(options) };
  }

  /** Says what the verdict is measured against, and lets the user change that. */
  private showTerms(): void {
    const { scene, options } = this.bench.project;
    const { frame } = this.bench.viewing;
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
    const ofScene = [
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
    ];
    fill(byId("scene-terms"), ...(this.isOfScene ? ofScene : []));
    byId("book-terms").hidden = this.subject !== "book";
    byId("judged").hidden = this.isAsking || !this.picture;
    this.view.classList.toggle("of-book", this.subject === "book");
  }

  private async judge(run: Run, shot: Shot): Promise<void> {
    const { picture, output } = this;
    if (!picture) return;
    if (this.subject === "book") return this.book.judge(run, picture, output);
    if (this.isOfScene) return this.judgeByScene(run, shot, picture);
    this.askForSubject(picture);
    if (this.subject === "asked") return;
    const looking = element("p", { className: "aside" }, "Looking for it among the book's images…");
    output.firstElementChild?.append(looking);
    if (!(await this.judgeIfInBook(run, picture))) looking.remove();
  }

  private async judgeByScene(run: Run, shot: Shot, picture: File): Promise<void> {
    const { diagnosis, sheet } = await run(shot, "diagnose", picture);
    const { figures, verdict } = diagnosis;
    const looksUnrelated = verdict === "unexplained" && 2 * figures.wrong_pixels > figures.width * figures.height;
    const isDoubtful = this.subject === "guess" && looksUnrelated;
    if (isDoubtful && (await this.judgeIfInBook(run, picture))) return;
    const explain = (x: number, y: number) => {
      const options = { ...shot.options, width: `${figures.width}`, height: `${figures.height}` };
      const compared = { name: picture.name, image: partOf(sheet, figures, 0), options };
      this.bench.setViewing({ ...plainView, frame: shot.frame, compared });
      this.explain(x, y);
    };
    const doubt = `Most of the picture differs. This verdict holds only if it is meant to show '${shot.scene}'.`;
    const warning = isDoubtful && element("p", { className: "finding" }, doubt);
    fill(this.output, warning, ...compare(sheet, figures, explain), describe(diagnosis, explain));
  }

  /** Says whether the picture is one of the book's. */
  private async judgeIfInBook(run: Run, picture: File): Promise<boolean> {
    const diagnosis = await this.book.recognize(run, picture);
    if (!diagnosis) return false;
    this.subject = "book";
    this.showTerms();
    await this.book.present(run, diagnosis, this.output);
    return true;
  }

  private askForSubject(picture: File): void {
    fill(
      this.output,
      element(
        "div",
        { className: "subjects" },
        element("h2", {}, `What is '${picture.name}' a picture of?`),
        choiceButton(
          () => byId("open-files").click(),
          "A scene file of mine…",
          "Choose it with its meshes, or drop it here",
        ),
        choiceButton(() => this.choose("scene"), this.bench.project.scene, "The scene that is open"),
        choiceButton(
          () => this.choose("book"),
          "Ray Tracing in One Weekend",
          "An image of that book, which needs no scene file",
        ),
      ),
    );
  }
}
