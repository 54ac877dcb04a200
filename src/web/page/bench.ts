// The state that the parts of the page share, and the events by which they hear of it.
//
// One `Shot` is one state of the work: all that decides the picture. It is never changed in place. Each picture,
// verdict and explanation is made from a shot, and is shown only while that shot is current. Each message lasts as
// long as a signal.
import type { Message, Report } from "./engine/replies";
import { isSameShot, noShot, plainView, type Shot } from "./engine/shot";
import { type Action, announce, Lifetime } from "./notices";
import type { Options, Project } from "./work/project";

interface Events {
  /** Other work has taken the place of the last. */
  open: [];
  /** Another scene is to be drawn, of this work or of other work. */
  scene: [];
  /** The user has changed the project. */
  edit: [];
  /** The picture must be drawn again. */
  shot: [isMoving: boolean];
  /** The present files have been read. */
  report: [report: Report];
  messages: [messages: Message[]];
  /** A draft is on the screen. */
  draft: [];
  /** Something needs the animation to stand still. */
  pause: [];
  /** The picture is no longer drawn as a student's was judged. */
  uncompared: [];
}

/** How the work is looked at. None of it is saved with the work. */
export interface Viewing extends Pick<Shot, "frame" | "orbit" | "pass"> {
  /** A student's picture, and the options that it was judged by. They stand in for the work's own. */
  compared?: { name: string; image: ImageData; options: Options };
}

/** Why this work is open: the page had to show something, the user chose an example, or it is the user's own. */
export type Origin = "default" | "example" | "own";

export class Bench {
  project: Project = { files: noShot.files, scene: "", options: {} };
  viewing: Viewing = plainView;
  shot: Shot = noShot;
  origin: Origin = "default";
  isPlaying = false;
  /** The latest of this scene, which may be of earlier text. It furnishes the controls. To decide by, use `read`. */
  report?: Report;
  private reading?: { report: Promise<Report | undefined>; settle(report?: Report): void };
  private lastRead?: Report;
  private readonly events = new EventTarget();
  private readonly works = new Lifetime();
  private readonly states = new Lifetime();
  private readonly remarks = new Lifetime();

  get isOpen(): boolean {
    return this.project.files.size > 0;
  }

  /** The present files have not been read yet. */
  get isReading(): boolean {
    return this.reading !== undefined;
  }

  /** It aborts when other work is opened. */
  get work(): AbortSignal {
    return this.works.signal;
  }

  /** It aborts when the shot changes. */
  get state(): AbortSignal {
    return this.states.signal;
  }

  isCurrent(shot: Shot): boolean {
    return isSameShot(shot, this.shot);
  }

  /** Whether `shot` differs from the present one at most in its frame, its camera's move and its pass. */
  hasSceneOf(shot: Shot): boolean {
    return isSameShot({ ...shot, ...plainView }, { ...this.shot, ...plainView });
  }

  on<Name extends keyof Events>(name: Name, listener: (...values: Events[Name]) => void): void {
    this.events.addEventListener(name, (event) => listener(...(event as CustomEvent<Events[Name]>).detail));
  }

  emit<Name extends keyof Events>(name: Name, ...detail: Events[Name]): void {
    this.events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** Shows a message about the present state, until the user changes that or tries something else. */
  tell(text: string, ...actions: Action[]): void {
    announce(text, this.remarks.renew(), ...actions);
  }

  /** The user tries something, so what was told of the last try goes. */
  clearTold(): void {
    this.remarks.renew();
  }

  open(project: Project, origin: Origin, viewing: Viewing = plainView): void {
    this.origin = origin;
    this.works.renew();
    this.become(project, viewing, true);
    this.emit("open");
    this.emit("shot", false);
  }

  /** What was chosen for one scene's cameras and frames does not carry over to another of the files. */
  edit(change: Partial<Project>): void {
    const project = { ...this.project, ...change };
    const isOtherScene = project.scene !== this.project.scene;
    const { camera: _, ...withoutCamera } = project.options;
    if (isOtherScene && !change.options) project.options = withoutCamera;
    const viewing = isOtherScene ? { ...plainView, pass: this.viewing.pass } : { ...this.viewing };
    if (project.options !== this.project.options) viewing.compared = undefined;
    if (project.files !== this.project.files) this.origin = "own";
    this.become(project, viewing, isOtherScene);
    this.emit("shot", false);
    this.emit("edit");
  }

  /** Any change of the view ends a comparison. */
  setViewing(change: Partial<Viewing>, isMoving = false): void {
    this.become(this.project, { ...this.viewing, compared: undefined, ...change }, false);
    this.emit("shot", isMoving);
  }

  /** The report of the present files, once there is one. Nothing if the renderer failed or was stopped first. */
  async read(): Promise<Report | undefined> {
    return this.reading?.report ?? this.lastRead;
  }

  takeReport(report: Report): void {
    this.report = report;
    this.endReading(report);
    this.emit("messages", report.messages);
    this.emit("report", report);
  }

  giveUpReading(): void {
    if (this.reading) this.endReading(undefined);
  }

  private endReading(report: Report | undefined): void {
    this.lastRead = report;
    this.reading?.settle(report);
    this.reading = undefined;
  }

  private become(project: Project, viewing: Viewing, isOtherScene: boolean): void {
    if (!this.reading && (isOtherScene || project.files !== this.project.files)) {
      let settle = (_?: Report) => {};
      const report = new Promise<Report | undefined>((resolve) => {
        settle = resolve;
      });
      this.reading = { report, settle };
    }
    const endsComparison = this.viewing.compared && !viewing.compared;
    // The frames of a playing animation are not the user's doing.
    if (!this.isPlaying || project !== this.project) this.remarks.renew();
    const { compared, ...view } = viewing;
    this.project = project;
    this.viewing = viewing;
    this.shot = { ...project, ...view, options: compared?.options ?? project.options, coarseness: 0 };
    if (isOtherScene) this.report = undefined;
    this.states.renew();
    if (isOtherScene) this.emit("scene");
    if (endsComparison) this.emit("uncompared");
  }
}
