// Looking around a scene: turning, pinching, enlarged pixels, and the scene graph's instances.
import { agreement, ball, middleOf, type Picture } from "./native";
import { expect, test } from "./workbench";

function coloredPixels({ rgb }: Picture): number {
  return rgb.filter((level, index) => index % 3 === 0 && level > 127).length;
}

test("the camera turns about the middle of the object, and not about its front or its backdrop", async ({ bench }) => {
  await bench.start(`${ball().replace("(I fill fill)", "(I fill fill) (I sky dome)")}(Sphere dome (radius 100))`);
  const own = await bench.picture();
  for (let step = 0; step < 10; step++) await bench.canvas.press(step < 7 ? "ArrowLeft" : "ArrowUp");
  await bench.reach("done");
  await expect(bench.button("Reset view")).toBeVisible();
  expect(agreement(await bench.picture(), own)).toBeGreaterThan(99.5);
});

test("after a slide, the camera turns about what is then in the middle @core", async ({ bench }) => {
  // At a depth of 5 the picture is 3.3 high, and each key slides it by a twentieth of that.
  const bead = "(Material green (color 0 1 0) (ka 1)) (Sphere bead (radius .1) (material green))";
  const scene = ball().replace("(T 0 0 -5)", "(S .3) (T 0 0 -5)) (I other bead (T 1.65 0 -5)");
  await bench.start(scene + bead);
  for (const key of ["Shift+ArrowLeft", "ArrowRight"]) {
    for (let step = 0; step < 10; step++) await bench.canvas.press(key);
    await bench.reach("done");
    expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
  }
});

test("a pinch zooms, and explains no pixel", async ({ bench, page, context }) => {
  await bench.start(ball());
  const before = coloredPixels(await bench.picture());
  const { x = 0, y = 0, width = 0, height = 0 } = (await bench.canvas.boundingBox()) ?? {};
  const fingers = (apart: number) =>
    [-1, 1].map((side) => ({ x: x + width / 2 + (side * apart) / 2, y: y + height / 2 }));
  const screen = await context.newCDPSession(page);
  await bench.redraw(async () => {
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(160) });
    for (const apart of [140, 120, 100, 80]) {
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  });
  // From a distance d, the unit ball's disc has an area that goes as 1 / (d² - 1). Here d goes from 5 to 10.
  expect(coloredPixels(await bench.picture()) / before).toBeCloseTo(24 / 99, 1);
  await expect(page.locator("#explain")).toBeHidden();
});

test("enlarged pixels are sharp, and a picture that is made smaller is smoothed", async ({ bench }) => {
  await bench.start(ball());
  await expect(bench.canvas).toHaveCSS("image-rendering", "pixelated");
  await bench.write(ball().replace("(size 64 64)", "(size 1600 16)"));
  await expect(bench.canvas).toHaveCSS("image-rendering", "auto");
});

test("every instance of a large graph can be reached", async ({ bench, page }) => {
  const beads = Array.from({ length: 3200 }, (_, i) => `(I b${i} ${i < 3199 ? `s${i % 200}` : "last"})`);
  const spheres = Array.from({ length: 200 }, (_, i) => `(Sphere s${i} (radius .01))`);
  const scene = ball().replace("(I subject ball", `(I heap heap (T 0 0 9))\n(I subject ball`);
  await bench.start(`${scene}(G heap\n${beads.join("\n")})\n${spheres.join("")}\n(G last (I inner ball (T 7 8 9)))`);
  await bench.tab("Scene graph");
  const details = page.locator("#node-details");
  await page.locator(".node", { hasText: "heap" }).click();
  await expect(details).toContainText("3,201 instances");
  await details.getByRole("button", { name: "Next" }).click();
  await expect(details.locator("tr").first()).toContainText("b99");
  await details.getByLabel("Instances from").fill("3201");
  await page.keyboard.press("Enter");
  await expect(details.locator("tr")).toHaveText([/^b3199/]);

  await expect(page.locator(".node", { hasText: "last" })).toHaveCount(0);
  await details.getByRole("button", { name: "last" }).click();
  await expect(details.locator("tr", { hasText: "inner" })).toContainText("(0, 0, 1, 9)");
  await expect(page.locator(".cm-activeLine")).toContainText("(G last");
});

test("the chosen node survives an edit, and an error on the way", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.tab("Scene graph");
  await page.locator(".node", { hasText: "ball" }).click();
  await expect(page.locator(".matrix")).toContainText("(0, 0, 1, -5)");
  await bench.replaceText("(");
  await expect(page.locator("#graph")).toContainText("the scene has errors");
  await bench.replaceText(
    `(Box crate)\n${ball().replace("(I eye", "(I first crate) (I eye").replace("-5", "-7")}# end`,
  );
  await expect(page.locator(".matrix")).toContainText("(0, 0, 1, -7)");
  await expect(page.locator('.node[aria-current="true"] strong')).toHaveText("ball");
  await expect(page.locator(".cm-activeLine")).toHaveText("# end");
});
