// Does what a drop means, after asking if that is unclear.
import type { Bench } from "../bench";
import { messageOf } from "../engine/remote";
import { announce, ask } from "../notices";
import { quoteAll } from "../wording";
import { type DropTab, decide, diagnoseTab, type Meaning, picturesWith } from "./drop-meaning";
import { baseName, checkAmount, totalSize } from "./project";
import type { Session } from "./session";
import type { Drop } from "./uploads";

export interface Receivers {
  tabs: DropTab[];
  show(panel: string): void;
  /** `isOfOpenScene` if the drop itself says so. */
  diagnose(picture: File, isOfOpenScene: boolean): void;
}

export class Drops {
  /** Settles when the last drop has had its turn. */
  private turn: Promise<void> = Promise.resolve();

  constructor(
    private readonly bench: Bench,
    private readonly session: Session,
    private readonly receivers: Receivers,
  ) {}

  /** Drops take turns, so that a texture finds the model that was dropped before it. One that must wait steps aside. */
  take(reading: Promise<Drop>): void {
    this.bench.clearTold();
    const before = this.turn;
    this.turn = new Promise((endTurn) => {
      Promise.all([reading, before, this.session.opened])
        .then(([drop]) => this.handle(drop, endTurn))
        .catch((error) => this.bench.tell(`Nothing was opened: ${messageOf(error)}.`))
        .finally(() => endTurn(before));
    });
  }

  private async handle(drop: Drop, endTurn: () => void): Promise<void> {
    const { bench, receivers } = this;
    const { work, project } = bench;
    const read = async () => {
      if (!bench.isReading) return bench.read();
      endTurn();
      const waiting = new AbortController();
      announce(`Waiting for '${project.scene}', which may name these files.`, waiting.signal);
      return bench.read().finally(() => waiting.abort());
    };
    const decision = await decide(drop, { project, isOwn: bench.origin === "own", read, tabs: receivers.tabs });
    if (work.aborted) throw new Error(`'${project.scene}' was closed before the files for it could be placed`);
    if ("question" in decision) endTurn();
    const meaning = "question" in decision ? await ask(decision.question, decision.meanings) : decision;
    if (meaning && !work.aborted) await this.act(meaning, drop);
  }

  private async act(meaning: Meaning, drop: Drop): Promise<void> {
    const { session, receivers } = this;
    if (meaning.does === "hand over") {
      receivers.show(meaning.tab.panel);
      meaning.tab.take(drop.files);
    } else if (meaning.does === "diagnose") {
      this.diagnose(drop, meaning.path, false);
    } else if (meaning.does === "open") {
      if (session.begin({ files: drop.files, scene: meaning.scene, options: {} })) void this.seekPicture(drop);
    } else if (meaning.workId === undefined || (await session.go(`work=${meaning.workId}`))) {
      this.merge(meaning);
      if (meaning.scene) void this.seekPicture(drop);
    }
  }

  private merge({ files, scene }: Meaning & { does: "merge" }): void {
    const { bench } = this;
    const before = bench.project;
    const all = new Map([...before.files, ...files]);
    checkAmount(all.size, totalSize(all.values()));
    bench.edit({ files: all, scene: scene ?? before.scene });

    const changes = (verb: string, isKnown: boolean) => {
      const paths = [...files.keys()].filter((path) => before.files.has(path) === isKnown);
      return paths.length > 0 ? [`${verb} ${quoteAll(paths)}.`] : [];
    };
    const words = [...changes("Replaced", true), ...changes("Added", false)].join(" ");
    bench.tell(words, ["Undo", () => bench.edit(before)]);
  }

  /** Only the scene itself can tell its textures from a picture of it. */
  private async seekPicture(drop: Drop): Promise<void> {
    const { work, project } = this.bench;
    const report = await this.bench.read();
    if (!report) return;
    const usedNames = new Set(report.usedFiles.map(baseName));
    const used = [...drop.files.keys()].filter((path) => usedNames.has(baseName(path)));
    const choices = (await picturesWith(drop, project.scene, used)).map((label) => ({ label }));
    if (work.aborted || choices.length === 0) return;
    const question = `Is ${choices.length === 1 ? "this" : "one of these"} your tracer's picture of '${project.scene}'?`;
    // A scene with errors may not have been read as far as its textures.
    const chosen = choices.length === 1 && report.canRender ? choices[0] : await ask(question, choices);
    if (chosen && !work.aborted) this.diagnose(drop, chosen.label, true);
  }

  private diagnose({ files }: Drop, path: string, isOfOpenScene: boolean): void {
    this.receivers.diagnose(new File([files.get(path) ?? ""], baseName(path)), isOfOpenScene);
    this.receivers.show(diagnoseTab);
  }
}
