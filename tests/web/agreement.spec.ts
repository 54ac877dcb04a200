// The page's pictures against the native program's.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { example, expectAlike, render, seeds } from "./native";
import { expect, test } from "./workbench";

test("the course's scenes", async ({ bench }) => {
  const corpus = `${process.env.SHARED}/corpus`;
  test.skip(!existsSync(corpus), "the corpus of real scenes is absent");
  const cases = readFileSync(`${corpus}/cases.tsv`, "utf8").matchAll(/^(?:course|bounces)\t([^\t]+)/gm);
  const scenes = new Set([...cases].map(([, scene]) => `${corpus}/${scene}`));
  expect(scenes.size).toBeGreaterThan(20);
  await bench.visit();
  for (const scene of scenes) {
    const named = [...readFileSync(scene, "utf8").matchAll(/"([^"\n]+)"/g)];
    const meshes = named.map(([, name = ""]) => join(dirname(scene), name)).filter(existsSync);
    await bench.open([scene, ...new Set(meshes)]);
    expectAlike(await bench.picture(), render(scene), scene);
  }
});

test("every example", async ({ bench, page }) => {
  const names = readdirSync(example("")).filter((name) => name.endsWith(".scd"));
  await bench.visit();
  for (const name of names) {
    await bench.redraw(() => page.goto(`#example=${name.slice(0, -4)}&width=128&samples=4`));
    expectAlike(await bench.picture(), render(example(name), "--size", "128", "--samples", "4"), name);
  }
});

test("every scene and model format", async ({ bench }) => {
  const assets = ["tiles.ppm", "obj/house.obj", "mtl/paints.mtl", "ply/text.ply"].map((name) => `${seeds}/${name}`);
  const scenes = ["test/everything.test", "json/hall.json", "json/metu.json", "xml/everything.xml"];
  const models = ["ply/big_endian.ply", "ply/text.ply", "smf/scopes.smf", "stl/binary.stl", "stl/text.stl"];
  await bench.visit();
  for (const name of [...scenes, ...models]) {
    await bench.open([`${seeds}/${name}`, ...(scenes.includes(name) ? assets : [])]);
    expectAlike(await bench.picture(), render(`${seeds}/${name}`), name);
  }
  await bench.open([example("assets/box.obj"), example("assets/box.mtl")]);
  expectAlike(await bench.picture(), render(example("assets/box.obj")), "box.obj");
});

test("the settings act as the flags do @core", async ({ bench }) => {
  await bench.visit("example=glass&width=96&samples=1");
  await bench.set("Height", "50");
  await bench.set("Samples", "9");
  await bench.set("Bounces", "1");
  await bench.set("Shadows", "off");
  const flags = ["--size", "96x50", "--samples", "9", "--depth", "1", "--no-shadows"];
  expectAlike(await bench.picture(), render(example("glass.scd"), ...flags));
  await bench.set("Samples", "10", "failed");
  await expect(bench.trouble).toContainText("the nearest are 9 and 16");
});

test("paths are traced progressively, can be stopped, and end as the native picture", async ({ bench, page }) => {
  await bench.visit("example=soft_shadows&width=96&samples=20&integrator=path");
  const flags = ["--size", "96", "--samples", "20", "--integrator", "path"];
  expectAlike(await bench.picture(), render(example("soft_shadows.scd"), ...flags));

  await bench.set("Samples", "65536", "busy");
  await expect(page.locator("#state")).toHaveText(/^\d\d+ of 65,536 samples/);
  await bench.button("Stop").click();
  await expect(page.locator("#state")).toHaveText(/^Stopped at \d+ of/);
  expect((await bench.save("Picture as PNG")).name).toBe("soft_shadows.png");
});
