// Work is not lost: not to an edit, a deletion, another tab or a new release of the page.
import type { Page } from "@playwright/test";
import { ball, expectAlike, middleOf, scratch, triangle, withMesh } from "./native";
import { expect, test, Workbench } from "./workbench";

test("undo goes on after an example was opened", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.write("# All gone", "failed");
  await expect(bench.saved).toHaveText("Saved");
  await bench.redraw(() => page.goto("#example=starter&width=64"));
  await page.goBack();
  await expect(bench.text).toHaveText("# All gone");
  await bench.redraw(() => bench.text.press("ControlOrMeta+z"));
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
});

test("earlier versions outlive a reload, with the files that they had @core", async ({ bench, page }) => {
  await bench.visit();
  await bench.open([scratch("scene.scd", withMesh("one.obj")), scratch("one.obj", triangle)]);
  const first = await bench.picture();
  await bench.write(ball("0 1 0"));
  await bench.button("one.obj").click();
  await bench.redraw(() => bench.button("Remove").click());
  await bench.write("# All gone", "failed");
  await expect(bench.saved).toHaveText("Saved");
  await page.reload();

  const restore = async (index: number, versions: number) => {
    await bench.button("My work").click();
    await bench.button("Versions").click();
    await expect(bench.button("Restore")).toHaveCount(versions);
    await bench.button("Restore").nth(index).click();
    await expect(bench.told).toContainText("restored");
    await expect(bench.saved).toHaveText("Saved");
  };
  await restore(0, 3);
  await bench.reach("done");
  expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
  await expect(bench.files).toHaveText(["scene.scd"]);
  await restore(3, 4);
  await bench.reach("done");
  expectAlike(await bench.picture(), first);
  await restore(1, 5);
  await expect(bench.text).toHaveText("# All gone");
});

test("a deletion shows in another tab, and can be undone @core", async ({ bench, page, context }) => {
  await bench.start(ball());
  await expect(page).toHaveURL(/#work=1$/);
  const second = new Workbench(await context.newPage());
  await second.visit();
  await second.button("My work").click();
  await second.button("Delete").click();
  await expect(bench.saved).toHaveText("Deleted");
  await second.button("Undo deletion").click();
  await expect(bench.saved).toHaveText("Saved");
  await expect(bench.told).toBeEmpty();

  await second.button("Delete").click();
  second.page.once("dialog", (dialog) => dialog.accept());
  await second.button("Delete for good").click();
  await expect(bench.saved).toHaveText("Not saved");
  await bench.button("Save it again").click();
  await expect(second.page.locator("#work-list strong")).toHaveText(["scene.scd"]);
});

test("Keep view asks before it removes an animation, and Ctrl+Z takes it back", async ({ bench, page }) => {
  const animated = "(I eye view (R {t} 0 1 0))";
  await bench.visit();
  await bench.open([
    scratch("scene.scd", withMesh("one.obj").replace("(I eye view)", animated)),
    scratch("one.obj", triangle),
  ]);
  await bench.redraw(() => bench.canvas.press("ArrowUp"));
  await bench.button("Keep view").click();
  await expect(bench.question).toContainText("The camera is animated");
  await bench.answer("Cancel");
  await expect(bench.text).toContainText(animated);
  await bench.button("Keep view").click();
  await bench.answer(/^Remove the animation/);
  await expect(bench.text).toContainText("(I eye view (LookAt");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(bench.text).toContainText(animated);

  // The notice's Undo goes to the scene, whichever file is shown.
  await bench.redraw(() => bench.canvas.press("ArrowUp"));
  await bench.button("Keep view").click();
  await bench.answer(/^Remove the animation/);
  await expect(bench.text).toContainText("(I eye view (LookAt");
  await bench.button("one.obj").click();
  await bench.button("Undo").click();
  await expect(bench.text).toContainText(animated);
});

test("My work has names, pictures and New, and asks the browser to keep it", async ({ bench, page }) => {
  await page.addInitScript(() => {
    let isAsked = false;
    navigator.storage.persisted = async () => isAsked;
    navigator.storage.persist = async () => {
      isAsked = true;
      return true;
    };
  });
  await bench.start(ball());
  await expect(bench.saved).toHaveText("Saved");
  await bench.button("My work").click();
  const dialog = page.locator("#my-work");
  await expect(dialog).toContainText("has agreed not to clear it");
  await expect(dialog).toContainText("Safari clears it after a week");
  const middleOfThumbnail = () =>
    dialog.locator("img").evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(image, -(image.naturalWidth >> 1), -(image.naturalHeight >> 1));
      return [...(context?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    });
  expect(await middleOfThumbnail()).toEqual([255, 51, 0]);

  await bench.button("Rename").click();
  await page.keyboard.insertText("Homework <b>3</b>");
  await page.keyboard.press("Enter");
  await expect(dialog.locator("strong")).toHaveText("Homework <b>3</b>");
  await page.keyboard.press("Escape");
  await bench.write(ball("0 1 0"));
  await bench.button("My work").click();
  await expect.poll(middleOfThumbnail).toEqual([0, 255, 0]);

  await bench.redraw(() => bench.button("New").click());
  await expect(bench.text).toContainText("to start a scene of your own");
  await bench.button("My work").click();
  await expect(dialog.locator("strong")).toHaveText(["untitled.scd", "Homework <b>3</b>"]);
});

/** Puts rows into the page's database, as earlier visits would have. `differences` lists a version's as pairs. */
async function store(page: Page, table: string, rows: Record<string, unknown>[]): Promise<void> {
  await page.evaluate(
    async ({ table, rows }) => {
      const opening = indexedDB.open("raytracer");
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      const writing = opening.result.transaction(table, "readwrite");
      for (const row of rows) {
        if (row.differences) row.differences = new Map(row.differences as [string, unknown][]);
        writing.objectStore(table).put(row);
      }
      await new Promise((resolve) => writing.addEventListener("complete", resolve));
      opening.result.close();
    },
    { table, rows },
  );
}

test("past 50 versions the second oldest goes, and the first keeps the mesh that only that one held", async ({
  bench,
  page,
}) => {
  await bench.start(ball());
  await expect(bench.saved).toHaveText("Saved");
  // The first version had a mesh, which was removed after the second. The work itself is at revision 1.
  const scenes = [withMesh("one.obj", "0 1 0"), ...Array.from({ length: 49 }, (_, i) => `${ball()}# Version ${i + 2}`)];
  const versions = scenes.map((text, index) => ({
    ...{ id: 1, revision: index - 50, savedAt: 0, replacedAt: 0, scene: "scene.scd", options: {} },
    differences: [["scene.scd", text], ...(index === 1 ? [["one.obj", triangle]] : [])],
  }));
  await store(page, "versions", versions);
  await bench.write(ball("0 0 1"));
  await expect(bench.saved).toHaveText("Saved");

  const restore = async (index: number) => {
    await bench.button("My work").click();
    await bench.button("Versions").click();
    await expect(bench.button("Restore")).toHaveCount(50);
    await bench.button("Restore").nth(index).click();
    await expect(bench.told).toContainText("restored");
    await expect(bench.saved).toHaveText("Saved");
  };
  await restore(48);
  await expect(bench.text).toContainText("# Version 3");
  await expect(bench.files).toHaveText(["scene.scd"]);
  await restore(49);
  await bench.reach("done");
  await expect(bench.files).toHaveText(["scene.scd", "one.obj"]);
  expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
});

test("deleted work is erased after 30 days, and open work outlives cleared storage", async ({
  bench,
  page,
  context,
}) => {
  await bench.start(ball());
  await expect(bench.saved).toHaveText("Saved");
  const daysAgo = (days: number) => Date.now() - days * 86_400_000;
  const old = { options: {}, revision: 1, savedAt: daysAgo(400) };
  await store(page, "entries", [
    { ...old, id: 2, scene: "old.scd" },
    { ...old, id: 3, scene: "recent.scd", deletedAt: daysAgo(29.9) },
    { ...old, id: 4, scene: "expired.scd", deletedAt: daysAgo(30.1) },
  ]);
  await bench.button("My work").click();
  await expect(page.locator("#work-list strong")).toHaveText(["scene.scd", "old.scd"]);
  await expect(page.locator("#deleted-list li > span")).toHaveText(["recent.scd"]);
  await page.goto("#work=4");
  await expect(bench.told).toContainText("does not have that work");
  await page.keyboard.press("Escape");

  const browser = await context.newCDPSession(page);
  await browser.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes: "indexeddb" });
  await bench.write(ball("0 1 0"));
  await expect(bench.saved).toHaveText("Saved");
  await page.reload();
  await expect(bench.text).toContainText("(color 0 1 0)");
});

test("an edit while other work is being opened leaves that work its address", async ({ bench, page }) => {
  await bench.start(ball());
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*.obj", (route) => released.then(() => route.continue()));
  await Promise.all([page.waitForRequest("**/*.obj"), page.goto("#example=tumbling_box&width=16")]);
  await bench.write(ball("0 1 0"));
  await expect(bench.saved).toHaveText("Saved");
  release();
  await expect(bench.files.first()).toHaveText("tumbling_box.scd");
  await expect(page).toHaveURL(/#example=tumbling_box&width=16$/);
});
