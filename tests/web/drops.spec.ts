// What a drop means follows from what was dropped and where. When that is unclear, the page asks.
import { dirname } from "node:path";
import { zipSync } from "fflate";
import { placesOf } from "../../src/web/page/work/file-roles";
import { ball, middleOf, renderTo, scratch, triangle, withMesh } from "./native";
import { expect, test } from "./workbench";

const [red, green] = ["P3 1 1 255 255 0 0\n", "P3 1 1 255 0 255 0\n"];
const textured = ball("1 1 1").replace("(ka 1)", '(ka 1) (texture "texture.ppm")');

/** An OBJ file and its MTL file, which names texture.ppm. */
function model(folder: string, name: string): string[] {
  const corners = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\n";
  return [
    scratch(`${folder}/${name}.obj`, `mtllib ${name}.mtl\nusemtl paint\n${corners}f 1/1 2/1 3/1\n`),
    scratch(`${folder}/${name}.mtl`, "newmtl paint\nKd 1 1 1\nmap_Kd texture.ppm\n"),
  ];
}

test("another model with a texture of the name that this one lacks is new work", async ({ bench, page }) => {
  await bench.visit();
  await bench.open(model("a", "first"));
  await expect(bench.problems).toContainText(["texture.ppm"]);
  await bench.drop([...model("b", "second"), scratch("b/texture.ppm", green)]);
  await expect(bench.files).toHaveText(["second.obj", "second.mtl", "texture.ppm"]);
  await expect(page).toHaveURL(/#work=2$/);
  await page.goto("#work=1");
  await expect(bench.files).toHaveText(["first.obj", "first.mtl"]);
});

test("what is no picture, dropped on the Diagnose tab, leaves the scene alone", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.tab("Diagnose");
  for (const [name, content] of Object.entries({ "a.txt": "Notes", "b.pdf": "%PDF-1.4\n", "c.gif": "GIF89a\x01\0" })) {
    await bench.drop(scratch(name, content));
    await expect(page.locator("#diagnosis")).toContainText(`cannot read '${name}'`);
  }
  await bench.drop(scratch("other.txt", ball()));
  await expect(bench.question).toContainText("Read it as a scene");
  await bench.answer("Cancel");
  await expect(bench.files).toHaveText(["scene.scd"]);

  await bench.tab("Picture");
  await bench.drop(scratch("b.pdf"));
  await bench.answer("Cancel");
  await bench.drop(scratch("other.txt"));
  await expect(bench.files).toHaveText(["other.txt"]);
});

test("a scene dropped with its picture is diagnosed, and the last verdict goes @core", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.drop(renderTo("right.bmp", scratch("scene.scd")));
  await expect(bench.verdict).toHaveText("correct");

  const swapped = renderTo("mine.bmp", scratch("swapped.scd", ball("0 0 1")));
  await bench.whileLoading(async () => {
    await bench.drop([scratch("next.scd", textured), scratch("texture.ppm", red), swapped]);
    await expect(bench.files.first()).toHaveText("next.scd");
    expect(await bench.verdict.count()).toBe(0);
  });
  await expect(page.locator(".finding code")).toHaveText("red-blue-swapped");
  await expect(page.locator("#picture-name")).toHaveText("mine.bmp");
  await expect(page.locator("#judged")).toContainText("Judged against next.scd");
});

test("a texture that is corrected, or comes while the scene loads, goes to the scene", async ({ bench }) => {
  await bench.visit();
  await bench.whileLoading(async () => {
    await bench.drop(scratch("scene.scd", textured));
    await bench.drop(scratch("texture.ppm", red));
    await expect(bench.told).toContainText("Waiting for 'scene.scd'");
  });
  await expect(bench.told).toContainText("Added 'texture.ppm'");
  await bench.reach("done");
  expect(middleOf(await bench.picture())).toEqual([255, 0, 0]);

  await bench.redraw(() => bench.drop(scratch("texture.ppm", green)));
  expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
  await expect(bench.canvas).toBeVisible();
  await expect(bench.told).toContainText("Replaced 'texture.ppm'");
  await bench.redraw(() => bench.button("Undo").click());
  expect(middleOf(await bench.picture())).toEqual([255, 0, 0]);

  await bench.drop(scratch("unnamed.ppm", green), ".cm-content");
  await bench.answer(/^Add it/);
  await expect(bench.files).toHaveText(["scene.scd", "texture.ppm", "unnamed.ppm"]);
});

test("metadata is not taken for a scene, and a zip with no scene is not merged in unasked", async ({ bench }) => {
  await bench.visit();
  scratch("scan/metadata.json", '{"camera": "phone", "scene": "garden", "model": "source/one.obj"}');
  scratch("scan/preview.ppm", red);
  await bench.redraw(() => bench.pick(dirname(dirname(scratch("scan/source/one.obj", triangle))), "open-folder"));
  const files = ["scan/source/one.obj", "scan/metadata.json", "scan/preview.ppm"];
  await expect(bench.files).toHaveText(files);

  await bench.drop(scratch("code.zip", zipSync({ "main.cpp": Buffer.from("int main() {}") })));
  await expect(bench.question).toContainText("There is no scene or model");
  await bench.answer("Cancel");
  await expect(bench.files).toHaveText(files);

  await bench.drop([scratch("a.scd", ball()), scratch("b.scd", ball("0 1 0"))]);
  await bench.redraw(() => bench.answer("b.scd"));
  expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
});

test("a scene's file, opened again after an edit elsewhere, keeps its meshes", async ({ bench, page }) => {
  await bench.visit();
  const [scene, mesh] = [scratch("hw/scene.scd", withMesh("m/one.obj")), scratch("hw/m/one.obj", triangle)];
  await bench.redraw(() => bench.pick(dirname(dirname(mesh)), "open-folder"));
  scratch("hw/scene.scd", withMesh("m/one.obj", "0 1 0"));
  await bench.open(scene);
  expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
  await expect(bench.told).toContainText("Replaced 'hw/scene.scd'");

  // What was typed in the page is in no file, so the page asks.
  await bench.write(withMesh("m/one.obj", "1 1 1"));
  await bench.pick(scene);
  await bench.answer("Cancel");
  await expect(bench.text).toContainText("(color 1 1 1) (ka");

  await bench.redraw(() => page.goto("#example=starter&width=64"));
  await bench.pick(scratch("hw/scene.scd", withMesh("m/one.obj", "0 0 1")));
  await bench.answer(/^Update 'hw\/scene.scd'/);
  await expect.poll(async () => middleOf(await bench.picture())).toEqual([0, 0, 255]);
  await expect(page).toHaveURL(/#work=1$/);
});

test("a picture is not judged against a scene that the user did not choose for it", async ({ bench, page }) => {
  await page.goto("./");
  await bench.drop(renderTo("mine.bmp", scratch("scene.scd", ball())), "#editor");
  await expect(page.locator("#diagnosis")).toContainText("What is 'mine.bmp' a picture of?");
  await bench.drop(scratch("scene.scd"));
  await expect(bench.verdict).toHaveText("correct");
  await page.goto("#example=starter&width=64");
  await expect(page.locator("#diagnosis")).toContainText("What is 'mine.bmp' a picture of?");
});

test("a file that was saved with .txt after its own ending is of its own kind", async ({ bench }) => {
  await bench.visit();
  await bench.open([scratch("scene.scd.txt", withMesh("one.obj")), scratch("one.obj", triangle)]);
  await expect(bench.files).toHaveText(["scene.scd.txt", "one.obj"]);

  await bench.open(scratch("course.test.txt", "size 8 8\ncamera 0 0 4 0 0 0 0 1 0 30\nsphere 0 0 0 1\n"));
  await bench.redraw(() => bench.canvas.press("ArrowUp"));
  await bench.button("Keep view").click();
  await expect(bench.told).toContainText("it can only be written into SCD");
});

test("two dropped files never take one place in the work", () => {
  const filesOf = (...paths: string[]) => new Map(paths.map((path) => [path, ""]));
  const places = (dropped: string[], work: string[]) => [...placesOf(filesOf(...dropped), filesOf(...work)).values()];
  expect(places(["a/wood.png", "b/wood.png"], ["wood.png"])).toEqual(["a/wood.png", "b/wood.png"]);
  expect(places(["wood.png", "old/wood.png"], ["wood.png"])).toEqual(["wood.png", "old/wood.png"]);
  expect(places(["a/wood.png", "b/wood.png"], ["hw/a/wood.png"])).toEqual(["hw/a/wood.png", "b/wood.png"]);
  expect(places(["Wood.png"], ["maps/wood.png"])).toEqual(["maps/wood.png"]);
});
