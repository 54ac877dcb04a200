// What users stored with release 2685756 still opens. The link and the rows below were written by that release's page.
import type { Page } from "@playwright/test";
import { ball, middleOf, triangle, withMesh } from "./native";
import { expect, test } from "./workbench";

const link =
  "scene=scene.scd&width=48&zip=" +
  "UEsDBBQAAAAIALQjn10COGBqqQAAAPYAAAAJAAAAc2NlbmUuc2NkVU5BDoIwELzziomn7UEDifoBD4ZEL-oHCqxYLIW0RYOvtwU8mN1sMrOzs0Nn" +
  "6dkqqdFLZTyo7HRnkSJDKkBPiUyIhHJT6qFiFFJrrDrDm65oVqD27zoqT6p-eNxV0JEfe4ZsC8Vh97POYkXlQbZsJV6K3wEd4Uo2nACUg0de-AlO" +
  "bnEs2A1Fw6Wf09AtpE2x3oloemXvlakdyKkPY78NHfkLm4rt_EMkX1BLAwQUAAAACAC0I59d6HZCaRgAAAAjAAAABwAAAG9uZS5vYmorU9A1BCED" +
  "rjIFOMMAyDTgSgOSRgrGXABQSwECFAAUAAAACAC0I59dAjhgaqkAAAD2AAAACQAAAAAAAAAAAAAAAAAAAAAAc2NlbmUuc2NkUEsBAhQAFAAAAAgA" +
  "tCOfXeh2QmkYAAAAIwAAAAcAAAAAAAAAAAAAAAAA0AAAAG9uZS5vYmpQSwUGAAAAAAIAAgBsAAAADQEAAAAA";

/** Leaves the database open, as a tab of that release does. */
async function storeAsReleased(page: Page): Promise<void> {
  // The host's list of a folder has the site's origin, and none of its code.
  await page.goto("assets/");
  await page.evaluate(
    async ({ scene, mesh }) => {
      const opening = indexedDB.open("raytracer", 1);
      opening.onupgradeneeded = () => {
        const entries = opening.result.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
        entries.put({ id: 1, scene: "scene.scd", options: { width: "48" }, revision: 3, savedAt: 1798691380041 });
        const files = opening.result.createObjectStore("files", { keyPath: ["id", "path"] });
        files.put({ id: 1, path: "one.obj", content: new Blob([mesh]) });
        files.put({ id: 1, path: "scene.scd", content: scene });
      };
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      Object.assign(window, { database: opening.result });
    },
    { scene: withMesh("one.obj", "0 1 0"), mesh: triangle },
  );
}

test("a link of the last release opens, and its first edit keeps it as a version @core", async ({ bench }) => {
  await bench.visit(link);
  const picture = await bench.picture();
  expect([picture.width, ...middleOf(picture)]).toEqual([48, 0, 255, 0]);
  await bench.write(ball());
  await expect(bench.saved).toHaveText("Saved");
  await bench.button("My work").click();
  await bench.button("Versions").click();
  await bench.button("Restore").click();
  await expect(bench.text).toContainText('(Include ball "one.obj"');
});

test("work of the last release opens once its tab is closed, and gains versions", async ({ bench, page, context }) => {
  const released = await context.newPage();
  await storeAsReleased(released);
  await page.goto("#work=1");
  await expect(bench.told).toContainText("an older version of this page is open in another tab");
  await released.close();

  await page.reload();
  await bench.reach("done");
  const picture = await bench.picture();
  expect([picture.width, ...middleOf(picture)]).toEqual([48, 0, 255, 0]);
  await bench.write(ball());
  await bench.button("My work").click();
  await expect(page.locator("#work-list img")).toBeVisible();
  await bench.button("Versions").click();
  await bench.button("Restore").click();
  await expect(bench.text).toContainText('(Include ball "one.obj"');
});
