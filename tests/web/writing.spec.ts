// Help for writing a scene: completion, and the reference that it shares with the manual.
import { readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { ball, inProject, run, scratch } from "./native";
import { expect, test, type Workbench } from "./workbench";

function offered(page: Page): Locator {
  return page.locator(".cm-completionLabel");
}

/** Asks for completion where `text` has its `|`. */
async function completeAt(bench: Workbench, text: string): Promise<void> {
  const { keyboard } = bench.page;
  await bench.replaceText(text.replace("|", ""));
  for (const _ of text.slice(text.indexOf("|") + 1)) await keyboard.press("ArrowLeft");
  await keyboard.press("Control+Space");
}

async function choose(page: Page, word: string): Promise<void> {
  await offered(page).getByText(word, { exact: true }).click();
}

/** CodeMirror ignores keys for a moment after its list opens. */
async function pressOnList(page: Page, key: string): Promise<void> {
  await expect(page.getByRole("listbox")).toBeVisible();
  await page.waitForTimeout(150);
  await page.keyboard.press(key);
}

test("completion works in an empty file, offers I, and says what a word means", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.text.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Control+Space");
  await choose(page, "G");
  await page.keyboard.type("scene (");
  await expect(offered(page)).toHaveText(["I"]);
  await expect(page.locator(".cm-completionDetail")).toHaveText("label target …");
  await expect(page.locator(".cm-completionInfo")).toContainText("An instance.");
  await pressOnList(page, "Enter");
  await expect(bench.text).toHaveText("(G scene (I))");

  // The warning about the empty list takes room from the editor, whose last line must stay in sight.
  await bench.write(ball() + "\n".repeat(60));
  await page.keyboard.type("(Material m (");
  await expect(bench.problems).toHaveText([/does not start with a keyword/]);
  await expect(page.locator(".cm-activeLine")).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByRole("listbox")).toBeInViewport();

  await completeAt(bench, "(Light lamp (type poi|))");
  await expect(page.locator(".cm-completionInfo")).toContainText("from one point");
  await bench.open(scratch("course.test", "size 8 8\ncamera 0 0 4 0 0 0 0 1 0 30\n"));
  await completeAt(bench, "sphe|");
  await expect(page.locator(".cm-completionDetail")).toHaveText("x y z radius");
});

test("completion replaces the word under the cursor, and leaves Enter alone after a whole word @core", async ({
  bench,
  page,
}) => {
  await bench.start(ball());
  for (const [text, word, result] of [
    ["(Light lamp (type |point))", "ambient", "(Light lamp (type ambient))"],
    ["(Material m (k|sp 1))", "kd", "(Material m (kd 1))"],
    ["(Cone c (|top 1))", "capped", "(Cone c (capped 1))"],
  ] as const) {
    await completeAt(bench, text);
    await choose(page, word);
    await expect(bench.text).toHaveText(result);
  }

  // Blank lines at the top do not count: Playwright leaves one there when it replaces the text in Firefox.
  const written = async () => (await page.locator(".cm-line").allTextContents()).join("\n").replace(/^\n+| +$/g, "");
  for (const [text, result] of [
    ["(Material m (ks|", "(Material m (ks\n"],
    ["(g|", "(g\n"],
    ["(Box ab) (Box abc) (G g (I one ab|", "(Box ab) (Box abc) (G g (I one ab\n"],
    ["(Box ab) (G g (I one AB|", "(Box ab) (G g (I one ab"],
    ["(Sphere s (rad|", "(Sphere s (radius"],
  ] as const) {
    await completeAt(bench, text);
    await pressOnList(page, "Enter");
    await expect.poll(written).toBe(result);
  }
});

/** The text before each list that the manual's headings name. */
const openings: Record<string, string> = {
  I: "(G g (I a b",
  during: "(G g (I a b (during 0 1",
  R: "(G g (I a b (R",
  Light: "(Light a (type environment)",
  Include: '(Include a "a.obj"',
  image: '(Texture a (image "a.png"',
  texture: '(Material a (texture "a.png"',
  perlin: "(Texture a (perlin",
  checker: "(Texture a (checker",
  Settings: "(Settings",
  tonemap: "(Settings (tonemap",
  integrator: "(Settings (integrator path",
};

test("the manual lists exactly the keywords that the reader takes in each list", async ({ bench, page }) => {
  const listed = new Map<string, string[]>();
  for (const section of readFileSync(inProject("docs/statements.md"), "utf8").split("\n## ").slice(1)) {
    const cells = section.match(/^\| `\(.*?` \|/gm)?.join("") ?? "";
    const keywords = cells.match(/(?<=`\()\w+/g) ?? [];
    for (const owner of section.split("\n")[0]?.match(/(?<=`)\w+(?=`)/g) ?? [""]) {
      if (keywords.length > 0) listed.set(owner, [...(listed.get(owner) ?? []), ...keywords]);
    }
  }
  // The reader takes `about` only after an angle.
  listed.set("R", listed.get("R")?.filter((word) => word !== "about") ?? []);
  expect(listed.size).toBeGreaterThan(25);

  await bench.start(ball());
  for (const [owner, keywords] of listed) {
    await completeAt(bench, `${openings[owner] ?? (owner && `(${owner} a`)} (|`);
    await expect.poll(async () => (await offered(page).allTextContents()).sort(), owner).toEqual(keywords.sort());
    await expect(page.locator(".cm-completionDetail")).toHaveCount(keywords.length);
  }
});

test("Help has a small scene that draws, and finds a word with its arguments", async ({ bench, page }) => {
  await bench.visit();
  await bench.button("Help").click();
  const scene = scratch("small.scd", (await page.locator("#small-scene").textContent()) ?? "");
  expect(run(scene, scratch("small.bmp"), "--strict", "--size", "16").status).toBe(0);
  await expect(page.locator("#words dt").first()).toHaveText("(Material name …)");
  await page.getByLabel("Find a word").fill("lookat");
  await expect(page.locator("#words dt")).toHaveText(["(LookAt ex ey ez tx ty tz ux uy uz)"]);
  await expect(page.locator("#words h4")).toHaveText(["In I"]);
  await page.getByLabel("Find a word").fill("nosuchword");
  await expect(page.locator("#words")).toHaveText("No word of SCD mentions that.");
});
