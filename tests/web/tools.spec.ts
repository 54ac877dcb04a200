// The teaching tools.
import { ball, example, expectAlike, render, renderTo, run, scratch } from "./native";
import { expect, test } from "./workbench";

const owl = example("owl.scd");

test("a click explains a pixel as the command does, and leads to its lines", async ({ bench, page }) => {
  await bench.visit("example=owl&width=128");
  const side = (await bench.canvas.boundingBox())?.width ?? 0;
  await bench.canvas.click({ position: { x: (side * 50.5) / 128, y: (side * 80.5) / 128 } });
  const { pixel, samples } = JSON.parse(run("explain", owl, "50", "80", "--size", "128", "--json").stdout);
  const { hit } = samples[0].rays[0];
  const panel = page.locator("#explanation");
  await expect(panel).toContainText(`Pixel ${pixel.join(" ")}`);
  await expect(panel.locator(".light")).toHaveCount(hit.lights.length);
  await expect(panel.getByRole("button", { name: hit.path })).toBeVisible();
  await expect(page.locator(".marked-line").last()).toContainText("(I chest cream");
  await panel.getByRole("button", { name: hit.material, exact: true }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("(Material down");

  await bench.write(ball());
  await expect(panel).toContainText("Pixel 255 51 0");
  await page.locator("#pixel-x").fill("128");
  await page.keyboard.press("Enter");
  await expect(panel).toContainText("outside the picture");
  await bench.button("Close").click();
  await expect(page.locator(".marked-line")).toHaveCount(0);
});

test("each pass is the native one", async ({ bench, page }) => {
  await bench.visit("example=glass&width=64&samples=4");
  await bench.tab("Passes");
  await expect(page.locator("#passes canvas")).toHaveCount(10);
  for (const pass of ["shape", "depth", "normals", "ambient", "diffuse", "highlight", "shadow", "bounce", "albedo"]) {
    if (pass === "shape") await bench.redraw(() => bench.button(/^shape/).click());
    else await bench.redraw(() => page.getByLabel("Show").selectOption(pass));
    const flags = ["--size", "64", "--samples", "4", "--pass", pass];
    expectAlike(await bench.picture(), render(example("glass.scd"), ...flags), pass);
  }
  expect((await bench.save("Picture as EXR")).name).toBe("glass-albedo.exr");
});

test("the graph follows the text, and a node leads to its line and matrix", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.tab("Scene graph");
  await expect(page.locator(".node strong")).toHaveText(["scene", "view", "fill", "ball"]);
  await expect(page.locator(".arrow-label")).toHaveText(["eye", "fill", "subject"]);
  await page.locator(".node", { hasText: "ball" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("(Sphere ball");
  await expect(page.locator(".matrix")).toContainText("(0, 0, 1, -5)");

  const groups = Array.from({ length: 200 }, (_, i) => `(G g${i} (I a ${i < 199 ? `g${i + 1}` : "ball"}))`);
  await bench.replaceText(ball().replace("subject ball", "subject g0") + groups.join("\n"));
  await expect(page.locator("#graph")).toContainText("only the part nearest its root");
  await bench.replaceText("(");
  await expect(page.locator("#graph")).toContainText("the scene has errors");
});

test("a student's picture is diagnosed, compared, and its pixel explained @core", async ({ bench, page }) => {
  const theirs = renderTo("mine.bmp", owl, "--size", "96", "--no-shadows");
  const native = JSON.parse(run("diagnose", owl, theirs, "--json").stdout);
  await bench.visit("example=owl&width=64");
  await bench.pick(theirs);
  const view = page.locator("#diagnosis");
  await expect(view.locator(".finding code")).toHaveText(["no-shadows"]);
  await expect(view.locator(".suspects .chip")).toHaveText(["shadow"]);
  await expect(view).toContainText(native.account);
  expectAlike(await bench.picture(view.getByLabel("Yours")), render(owl, "--size", "96", "--no-shadows"));
  expectAlike(await bench.picture(view.getByLabel("Right")), render(owl, "--size", "96"));

  await bench.button("Wipe").click();
  await view.getByRole("slider").fill("25");
  await expect(view.getByLabel("Yours")).toHaveCSS("clip-path", /75%/);
  await bench.button("Wrong pixels").click();
  expect((await bench.picture(view.locator("canvas"))).rgb.includes(Buffer.from([255, 40, 40]))).toBe(true);

  await bench.button("Explain this pixel").click();
  await expect(page.locator(".levels")).toContainText(`Pixel ${native.pixel.ours.join(" ")}`);
  await expect(page.locator(".levels")).toContainText(`Yours ${native.pixel.theirs.join(" ")}`);
});

test("a right picture passes, and what is no picture says so", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.tab("Diagnose");
  await bench.pick(scratch("notes.bmp", "some words"), "open-picture");
  await expect(page.locator("#diagnosis")).toContainText("cannot read 'notes.bmp': it is not a BMP");
  await bench.pick(renderTo("right.png", scratch("scene.scd")), "open-picture");
  await expect(page.locator(".verdict .chip")).toHaveText("correct");
  await bench.replaceText(ball("0 .2 1"));
  await expect(page.locator(".finding code")).toHaveText("red-blue-swapped");
});
