// A pixel's rays in 3D, and the cards beside them.
import type { Locator, Page } from "@playwright/test";
import { agreement, ball, example, run, scratch } from "./native";
import { expect, test, type Workbench } from "./workbench";

/** The middle pixel is the floor's origin. The ball lies between that and the light 'high', and not before 'low'. */
const shadowed = `(Material tile (color .5 .5 .5) (kd 1) (ks .5))
(Material red (color 1 0 0) (kd 1))
(Plane ground (material tile)) (Sphere ball (radius .5) (material red))
(Light high (type point) (color 1 1 1)) (Light low (type point) (color 1 1 1))
(Light under (type point) (color 1 1 1)) (Camera view (fov 40))
(G scene
  (I eye view (LookAt 0 3 5  0 0 0  0 1 0))
  (I floor ground) (I ball ball (T 0 1.5 0))
  (I high high (T 0 3 0)) (I low low (T -3 1 0)) (I under under (T 0 -3 0)))
(Settings (size 65 65) (samples 1) (depth 1))
(Render scene)
`;

async function settled(page: Page): Promise<void> {
  await expect(page.locator("#rays")).toHaveAttribute("aria-busy", "false");
}

async function explainMiddle(bench: Workbench): Promise<void> {
  await bench.canvas.press("Enter");
  await settled(bench.page);
}

/** The point at that share of a path's length, in the view's own pixels. */
function pointOf(path: Locator, share: number): Promise<{ x: number; y: number }> {
  return path.evaluate((line: SVGPathElement, along) => {
    const { x, y } = line.getPointAtLength(along * line.getTotalLength());
    return { x, y };
  }, share);
}

/** Whether the picture under that point of a path shows something red. */
async function isOverRed(bench: Workbench, path: Locator, share: number): Promise<boolean> {
  const { x, y } = await pointOf(path, share);
  const { width, rgb } = await bench.picture(bench.page.locator("#overview"));
  const [red = 0, green = 0] = rgb.subarray(3 * (Math.floor(y) * width + Math.floor(x)));
  return red > 1.4 * green;
}

test("the view has each ray of the pixel, with the part inside a shape dotted, from any side", async ({
  bench,
  page,
}) => {
  await bench.start(shadowed);
  await explainMiddle(bench);
  const kinds = ["camera", "blocked", "clear", "normal", "mirror"];
  await expect(page.locator("#strokes .stroke")).toHaveClass(kinds.map((kind) => `stroke ${kind}`));
  await expect(page.locator("#legend")).toContainText("blocked shadow ray");
  // The floor's mirror ray has the weight 0.5.
  await expect(page.locator("#strokes .mirror")).toHaveCSS("opacity", /^0\.70/);
  const blocked = page.locator("#strokes .blocked");
  const own = await bench.picture();

  const before = await bench.picture(page.locator("#overview"));
  for (const turns of [0, 9]) {
    for (let turn = 0; turn < turns; turn++) await page.locator("#overview").press("ArrowRight");
    await settled(page);
    await expect(page.locator("#strokes .clear .hidden")).toHaveCount(0);
    expect(await isOverRed(bench, blocked.locator(".hidden"), 0.5)).toBe(true);
    expect(await isOverRed(bench, blocked.locator(".in-sight"), 0.1)).toBe(false);
    // The camera ray ends where the shadow ray starts.
    const end = await pointOf(page.locator("#strokes .camera .reach"), 1);
    const start = await pointOf(blocked.locator(".reach"), 0);
    expect(Math.hypot(end.x - start.x, end.y - start.y)).toBeLessThan(0.5);
  }
  expect(agreement(await bench.picture(page.locator("#overview")), before)).toBeLessThan(99.5);
  expect(await bench.picture()).toEqual(own);

  await bench.write("(", "failed");
  await expect(page.locator("#strokes .stroke")).toHaveCount(0);
});

test("pointing at a ray marks its card, and the reverse @core", async ({ bench, page }) => {
  await bench.start(shadowed);
  await explainMiddle(bench);
  const pointAt = async (kind: string) =>
    page.locator("#rays").hover({ position: await pointOf(page.locator(`#strokes .${kind} .reach`), 0.7) });
  const [card, stroke] = [page.locator("#explanation .pointed"), page.locator("#strokes .pointed")];

  await pointAt("blocked");
  await expect(card).toContainText("blocked by scene/ball");
  await expect(card).toBeInViewport();
  await pointAt("mirror");
  await expect(card).toContainText("mirror ray, depth 1");
  await expect(card).not.toHaveAttribute("open");
  await page.mouse.down();
  await page.mouse.up();
  await expect(card).toHaveAttribute("open");

  await page.locator(".light", { hasText: "scene/low" }).hover();
  await expect(stroke).toHaveClass(/clear/);
  await page.locator("#explanation dt", { hasText: "normal" }).hover();
  await expect(stroke).toHaveClass(/normal/);
  await page.locator("h1").hover();
  await expect(stroke).toHaveCount(0);
});

test("the wall of a closed room does not hide the hit", async ({ bench, page }) => {
  const room = "(Material white (color 1 1 1) (kd 1)) (Box room (material white))";
  const scene = ball("1 0 0")
    .replace("(ka 1)", "(kd 1)")
    .replace("(I fill fill)", "(I room room (S 2 2 4) (T 0 0 -3))");
  await bench.start(scene + room);
  await explainMiddle(bench);
  const normal = page.locator("#strokes .normal");
  await expect(normal.locator(".hidden")).toHaveCount(0);
  expect(await isOverRed(bench, normal.locator(".in-sight"), 0)).toBe(true);
});

test("a path has a stroke for each of its rays", async ({ bench, page }) => {
  const flags = ["--size", "32", "--samples", "4", "--integrator", "path", "--json"];
  const { height, samples } = JSON.parse(run("explain", example("glass.scd"), "16", "20", ...flags).stdout);
  expect(height).toBeGreaterThan(20);
  await bench.visit("example=glass&width=32&samples=4&integrator=path");
  await explainMiddle(bench);
  await page.locator("#pixel-y").fill("20");
  await page.keyboard.press("Enter");
  for (const sample of [0, 3]) {
    await settled(page);
    await page.locator("#sample").selectOption(`${sample}`);
    const kinds = samples[sample].rays.map(({ kind }: { kind: string }) => new RegExp(`stroke ${kind}`));
    expect(kinds.length).toBeGreaterThan(1);
    await expect(page.locator('#strokes [data-key^="ray"]')).toHaveClass(kinds);
  }
});

test("instances that share a label each lead to their own line", async ({ bench, page }) => {
  const twins = shadowed
    .replace("(I floor ground) (I ball ball", "(I thing ground)\n  (I thing ball")
    .replace("(I high high (T 0 3 0)) (I low low", "(I lamp high (T 0 3 0))\n  (I lamp low");
  await bench.start(twins);
  await explainMiddle(bench);
  const links = page.locator("#explanation").getByRole("button", { name: /^scene\/(thing|lamp)$/ });
  for (const [index, line] of ["(I thing ground)", "(I lamp high", "(I thing ball", "(I lamp low"].entries()) {
    await links.nth(index).click();
    await expect(page.locator(".cm-activeLine")).toContainText(line);
  }
});

test("a pixel of a pass is explained by the rays that the pass follows", async ({ bench, page }) => {
  await bench.visit();
  await bench.open(scratch("paths.scd", shadowed.replace("(samples 1)", "(samples 5) (integrator path)")));
  await bench.redraw(() => page.getByLabel("Show").selectOption("normals"));
  await explainMiddle(bench);
  // The floor's normal is (0, 1, 0), and the pass shows (N + 1) / 2 on a grid of 2 by 2.
  await expect(page.locator(".levels")).toContainText("Pass 'normals' 127 255 127");
  await expect(page.locator("#sample option")).toHaveCount(4);
  await expect(page.locator("#explanation summary strong")).toHaveText(["camera ray", "mirror ray, depth 1"]);
  await expect(page.locator("#explanation dt.shown").first()).toHaveText("normal");
});
