// Work is kept, saved and shared.
import { randomBytes } from "node:crypto";
import { unzipSync } from "fflate";
import { ball, example, expectAlike, middleOf, renderTo, run, scratch } from "./native";
import { expect, test, Workbench } from "./workbench";

test("work outlives a reload and other work, until it is deleted", async ({ bench, page }) => {
  await bench.visit("example=bump&width=64&samples=1");
  await bench.text.focus();
  await bench.redraw(() => page.keyboard.insertText("# mine\n"));
  const mine = await bench.picture();
  await expect(bench.saved).toHaveText("Saved");
  await page.goto("./");
  await bench.reach("done");
  await expect(bench.text).toContainText("# mine");
  expectAlike(await bench.picture(), mine);

  await bench.open(scratch("other.scd", ball()));
  await expect(bench.saved).toHaveText("Saved");
  await bench.button("My work").click();
  await expect(page.locator("#work-list strong")).toHaveText(["other.scd", "bump.scd"]);
  await bench.button("Delete").first().click();
  await expect(page.locator("#work-list strong")).toHaveText(["bump.scd"]);
  await bench.button(/^bump.scd \w/).click();
  await expect(bench.text).toContainText("# mine");
});

test("two tabs on one work lose neither's edits", async ({ bench, page, context }) => {
  await bench.start(ball());
  await expect(page).toHaveURL(/#work=1$/);
  const second = new Workbench(await context.newPage());
  await second.visit("work=1");
  await second.write(ball("0 1 0"));
  await expect(second.saved).toHaveText("Saved");
  await expect(bench.saved).toHaveText("Changed in another tab");
  await bench.write(ball("0 0 1"));
  await expect(bench.told).toContainText("yours goes on as a copy");
  for (const [tab, color] of [
    [bench, "0 0 1"],
    [second, "0 1 0"],
  ] as const) {
    await tab.page.reload();
    await expect(tab.text).toContainText(`(color ${color})`);
  }
});

test("a browser that cannot keep work says so, and asks before it is left", async ({ bench, page }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("access is denied", "SecurityError");
    };
  });
  await bench.start(ball());
  await expect(bench.told).toContainText("cannot save your work: access is denied");
  await expect(bench.saved).toHaveText("Not saved");
  await bench.text.click();
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

test("files and pictures are downloaded", async ({ bench }) => {
  await bench.visit("example=tumbling_box&width=64");
  const { bytes } = await bench.save("All files, as a zip");
  expect(Object.keys(unzipSync(bytes)).sort()).toEqual(["assets/box.mtl", "assets/box.obj", "tumbling_box.scd"]);
  const native = renderTo("native.bmp", example("tumbling_box.scd"), "--size", "64", "--frame", "0");
  for (const format of ["PNG", "BMP", "PPM", "EXR"]) {
    const { status, stdout, stderr } = run("diff", (await bench.save(`Picture as ${format}`)).path, native);
    expect(status, stdout + stderr).toBe(0);
  }
});

test("a link carries the scene, its files and its settings to another browser", async ({ bench, browser }) => {
  await bench.visit("example=bump&width=80&samples=1");
  const link = await bench.share();
  const other = new Workbench(await browser.newPage());
  await other.page.goto(link);
  await other.reach("done");
  expectAlike(await other.picture(), await bench.picture());
  await other.page.close();
});

test("a link leaves out unused files, and too much is refused", async ({ bench, page }) => {
  await bench.visit();
  const noise = scratch("noise.ppm", Buffer.concat([Buffer.from("P6 256 256 255 "), randomBytes(3 * 256 * 256)]));
  await bench.open([scratch("scene.scd", ball()), noise]);
  await expect(page.locator("#picture-name")).toHaveText("noise.ppm");
  await bench.tab("Picture");
  expect((await bench.share()).length).toBeLessThan(1000);
  await page.keyboard.press("Escape");
  await bench.write(ball().replace("(ka 1)", '(ka 1) (texture "noise.ppm")'));
  await bench.button("Share").click();
  await expect(bench.told).toContainText("too large for a link");
});

test("a link holds only files that the scene names, and the dialog lists them", async ({ bench, page }) => {
  await bench.visit();
  const textured = ball().replace("(ka 1)", '(ka 1) (texture "dot.ppm")');
  const others = [scratch("dot.ppm", "P3 1 1 255 9 9 9"), scratch("raytracer.cpp", "int main() {}")];
  await bench.open([scratch("scene.scd", textured), ...others]);
  const expectShared = async (names: string[], hasErrors: boolean) => {
    const zip = new URLSearchParams(new URL(await bench.share()).hash.slice(1)).get("zip") ?? "";
    expect(Object.keys(unzipSync(Buffer.from(zip, "base64url"))).sort()).toEqual(names);
    await expect(page.locator("#shared-files li")).toHaveText(names);
    await expect(page.locator("#share-warning")).toBeVisible({ visible: hasErrors });
    await page.keyboard.press("Escape");
  };
  await expectShared(["dot.ppm", "scene.scd"], false);
  await bench.write(ball().replace("(ka 1)", "(ka 1"), "failed");
  await expectShared(["scene.scd"], true);
  await bench.write(textured);
  await bench.replaceText(ball());
  await expectShared(["scene.scd"], false);
});

test("a bad link says why, and takes nothing away", async ({ bench, page }) => {
  await bench.start(ball());
  const link = await bench.share();
  await page.keyboard.press("Escape");
  for (const [address, reason] of [
    [link.slice(0, -40), "cut short"],
    ["#example=nothing", "no example 'nothing'"],
    ["#work=77", "does not have that work"],
    ["#zip=*", "damaged"],
  ] as const) {
    await page.goto(address);
    await expect(bench.told).toContainText(reason);
    expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
  }
});
