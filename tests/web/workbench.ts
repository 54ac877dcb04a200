// The page as a user works it. Every test also fails on an uncaught error, or on a request that is not for a file of
// the site.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Picture, scratch } from "./native";

export class Workbench {
  readonly canvas: Locator;
  readonly text: Locator;
  readonly told: Locator;
  readonly trouble: Locator;
  readonly problems: Locator;
  readonly files: Locator;
  readonly saved: Locator;
  readonly question: Locator;
  readonly verdict: Locator;

  constructor(readonly page: Page) {
    this.canvas = page.locator("#picture");
    this.text = page.locator(".cm-content");
    this.told = page.locator("#told");
    this.trouble = page.locator("#trouble");
    this.problems = page.locator("#problems li");
    this.files = page.locator("#files button");
    this.saved = page.locator("#saved");
    this.question = page.locator("#question");
    this.verdict = page.locator(".verdict h2 .chip");
  }

  async visit(fragment = "example=starter&width=64"): Promise<void> {
    await this.page.goto(`#${fragment}`);
    await this.reach("done");
  }

  async reach(state: string): Promise<void> {
    await expect(this.canvas).toHaveAttribute("data-state", state);
  }

  /** Does something that starts a new picture, and waits for how that ends. */
  async redraw(action: () => Promise<unknown>, state = "done"): Promise<void> {
    await this.canvas.evaluate((canvas) => canvas.removeAttribute("data-state"));
    await action();
    await this.reach(state);
  }

  async pick(paths: string | string[], input = "open-files"): Promise<void> {
    await this.page.locator(`#${input}`).setInputFiles(paths);
  }

  open(paths: string | string[], state = "done"): Promise<void> {
    return this.redraw(() => this.pick(paths), state);
  }

  /** Drops files on the element that `selector` finds. */
  async drop(paths: string | string[], selector = "[role=tabpanel]:not([hidden])"): Promise<void> {
    const files = [paths].flat().map((path) => ({ name: basename(path), base64: readFileSync(path, "base64") }));
    await this.page.locator(selector).evaluate((target, files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      }
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  answer(choice: string | RegExp): Promise<void> {
    return this.question.getByRole("button", { name: choice }).click();
  }

  /** Keeps all messages from the workers while `action` runs, so that a scene takes that long to load. */
  async whileLoading(action: () => Promise<void>): Promise<void> {
    const release = await this.page.evaluateHandle(() => {
      const { postMessage } = Worker.prototype;
      const held: [Worker, unknown][] = [];
      Worker.prototype.postMessage = function (this: Worker, message: unknown) {
        held.push([this, message]);
      };
      return () => {
        Worker.prototype.postMessage = postMessage;
        for (const [worker, message] of held) worker.postMessage(message);
      };
    });
    await action();
    await release.evaluate((call) => call());
  }

  async start(scene: string, state = "done"): Promise<void> {
    await this.visit();
    await this.open(scratch("scene.scd", scene), state);
  }

  async replaceText(text: string): Promise<void> {
    await this.text.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  write(text: string, state = "done"): Promise<void> {
    return this.redraw(() => this.replaceText(text), state);
  }

  async set(setting: string, value: string, state = "done"): Promise<void> {
    await this.button(/^Settings/).click();
    const field = this.page.locator("#options").getByLabel(setting);
    if (await field.evaluate((element) => element instanceof HTMLSelectElement)) {
      await this.redraw(() => field.selectOption(value), state);
    } else {
      // Firefox sends "change" only after real keys.
      await field.selectText();
      await field.pressSequentially(value);
      await this.redraw(() => field.press("Enter"), state);
    }
    await this.page.keyboard.press("Escape");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
  }

  async picture(canvas = this.canvas): Promise<Picture> {
    const { width, height, base64 } = await canvas.evaluate((element: HTMLCanvasElement) => {
      const rgba = element.getContext("2d")?.getImageData(0, 0, element.width, element.height).data ?? [];
      let text = "";
      for (let i = 0; i < rgba.length; i += 4) text += String.fromCharCode(...rgba.slice(i, i + 3));
      return { width: element.width, height: element.height, base64: btoa(text) };
    });
    return { width, height, rgb: Buffer.from(base64, "base64") };
  }

  /** Chooses from the Save menu. */
  async save(choice: string): Promise<{ name: string; path: string; bytes: Buffer }> {
    await this.button("Save").click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(choice).click()]);
    const name = download.suggestedFilename();
    const path = scratch(`downloads/${name}`);
    await download.saveAs(path);
    return { name, path, bytes: readFileSync(path) };
  }

  async share(): Promise<string> {
    await this.button("Share").click();
    await expect(this.page.locator("#link")).toBeVisible();
    return this.page.locator("#link").inputValue();
  }
}

export const test = base.extend<{ bench: Workbench }>({
  bench: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    context.on("request", (request) => {
      const isOurs = request.url().startsWith(`${baseURL}`) || /^(blob|data):/.test(request.url());
      if (!isOurs || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    await use(new Workbench(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
