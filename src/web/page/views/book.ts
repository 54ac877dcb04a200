// The Diagnose tab for a reader of Ray Tracing in One Weekend, whose picture comes with no scene.
import { byId, element, fill, setChoices } from "../dom";
import { Abandoned } from "../engine/remote";
import type { BookImage, Diagnosis } from "../engine/replies";
import { noShot } from "../engine/shot";
import type { Run } from "../engine/tracer";
import { compare } from "./comparison";
import { describe } from "./verdict";

export class Book {
  private readonly edition = byId<HTMLSelectElement>("book-edition");
  private readonly image = byId<HTMLSelectElement>("book-image");
  private images: BookImage[] = [];
  /** The last picture that was none of the book's. Each edit of its scene would otherwise ask again. */
  private unrecognized?: File;

  /** `onClaim` is called when the reader says which edition or image it is. */
  constructor(onClaim: () => void) {
    this.edition.onchange = this.image.onchange = () => {
      this.list();
      onClaim();
    };
    this.list();
  }

  /** The reader's next picture is often the book's next image. */
  forgetImage(): void {
    this.image.value = "";
  }

  async judge(run: Run, picture: File, output: HTMLElement): Promise<void> {
    await this.load(run);
    await run(noShot, "readPicture", picture);
    await this.present(run, await run(noShot, "diagnoseBook", this.image.value, this.edition.value), output);
  }

  /** Gives nothing unless the picture is recognised as one of the book's. */
  async recognize(run: Run, picture: File): Promise<Diagnosis | undefined> {
    if (picture === this.unrecognized) return undefined;
    this.edition.value = this.image.value = "";
    await this.load(run);
    await run(noShot, "readPicture", picture);
    // A picture that the book's judge refuses, such as a tiny one, may still be a scene's.
    const diagnosis = await run(noShot, "diagnoseBook", "", "").catch((error) => {
      if (error instanceof Abandoned) throw error;
    });
    if (diagnosis?.image) return diagnosis;
    this.unrecognized = picture;
    return undefined;
  }

  /** The verdict is shown first, since the right picture takes as long again. */
  async present(run: Run, diagnosis: Diagnosis, output: HTMLElement): Promise<void> {
    const drawing = element("p", { className: "aside" }, "Drawing the book's picture…");
    fill(output, describe(diagnosis), drawing);
    const sheet = await run(noShot, "bookSheet");
    drawing.replaceWith(...(sheet ? compare(sheet, diagnosis.figures) : []));
  }

  private async load(run: Run): Promise<void> {
    if (this.images.length === 0) this.images = await run(noShot, "bookImages");
    this.list();
  }

  /** Only the images that the chosen edition has. */
  private list(): void {
    const editions = new Set(this.images.map(({ edition }) => edition));
    setChoices(this.edition, [["", "any"], ...editions]);
    const offered = this.images.filter(({ edition }) => [edition, ""].includes(this.edition.value));
    const titles = new Map(offered.map(({ number, title }) => [`1.${`${number}`.padStart(2, "0")}`, title]));
    const choices = [...titles].sort().map(([label, title]): [string, string] => [label, `${label}: ${title}`]);
    setChoices(this.image, [["", "any"], ...choices]);
  }
}
