import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { zipSync } from "fflate";
import { unpack } from "../../src/web/page/work/archive";
import { ball, example, expectAlike, middleOf, render, renderTo, scratch, triangle, withMesh } from "./native";
import { expect, test } from "./workbench";

test("the gallery draws its examples, and opens one with its files", async ({ bench, page }) => {
  await bench.visit();
  await bench.button("Examples").click();
  await expect(page.locator("#examples .blank")).toHaveCount(0);
  const owl = await bench.picture(bench.button(/^owl/).locator("canvas"));
  expectAlike(owl, render(example("owl.scd"), "--size", "200", "--samples", "9"));
  await bench.redraw(() => bench.button(/^tumbling_box/).click());
  await expect(bench.files).toHaveText(["tumbling_box.scd", "assets/box.mtl", "assets/box.obj"]);
});

test("a missing mesh is named, can be added after, and has its own errors in place", async ({ bench, page }) => {
  await bench.start(withMesh("../meshes/one.obj"), "failed");
  await expect(bench.trouble).toContainText("cannot find '../meshes/one.obj'");
  await bench.open(scratch("one.obj", triangle));
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
  await expect(bench.problems).toHaveText([/there is no '..\/meshes\/one.obj', so 'one.obj' is used/]);

  await bench.button("one.obj").click();
  await expect(bench.text).toContainText("f 1 2 3");
  await bench.write(triangle.replace("0 1 0", "0 up 0"), "failed");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("up");
  await bench.write(triangle);
  await bench.redraw(() => bench.button("Draw this file").click());
  await expect(page.locator("#contents")).toContainText("800×800");

  await bench.button("scene.scd").click();
  await bench.button("Remove").click();
  await expect(bench.files).toHaveText(["one.obj"]);
});

test("a folder keeps its paths, and textures are read in every format", async ({ bench }) => {
  await bench.visit();
  for (const format of ["png", "jpg", "bmp", "ppm", "exr"]) {
    renderTo(`${format}/images/owl.${format}`, example("owl.scd"), "--size", "32");
    const text = ball("1 1 1").replace("(ka 1)", `(ka 1) (texture "../images/owl.${format}")`);
    const scene = scratch(`${format}/scenes/ball.scd`, text);
    await bench.redraw(() => bench.pick(dirname(dirname(scene)), "open-folder"));
    await expect(bench.problems).toHaveCount(0);
    expectAlike(await bench.picture(), render(scene), format);
  }
  // One uncompressed pixel, as blue, green and red.
  const tga = new Uint8Array([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 255, 0]);
  await bench.open([
    scratch("a.scd", ball("1 1 1").replace("(ka 1)", '(ka 1) (texture "a.tga")')),
    scratch("a.tga", tga),
  ]);
  expect(middleOf(await bench.picture())).toEqual([0, 255, 0]);
});

test("damaged images are errors, and the page goes on", async ({ bench }) => {
  await bench.visit();
  for (const format of ["png", "jpg", "exr"]) {
    const whole = readFileSync(renderTo(`whole.${format}`, example("owl.scd"), "--size", "64"));
    const scene = scratch("cut.scd", ball().replace("(ka 1)", `(texture "cut.${format}")`));
    await bench.open([scene, scratch(`cut.${format}`, whole.subarray(0, whole.length >> 1))], "failed");
    await expect(bench.problems).toHaveText([new RegExp(`error.*cannot read 'cut.${format}'`)]);
  }
  await bench.write(ball());
});

test("files can be dropped, even on the editor", async ({ bench }) => {
  await bench.visit();
  await bench.redraw(() => bench.drop(scratch("dropped.scd", ball()), ".cm-content"));
  await expect(bench.files).toHaveText(["dropped.scd"]);
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
});

test("a zip file opens, and a damaged or oversized one is refused", async ({ bench }) => {
  await bench.visit();
  const files = { "hw/scene.scd": Buffer.from(withMesh("m/one.obj")), "hw/m/one.obj": Buffer.from(triangle) };
  const zip = Buffer.from(zipSync(files, { level: 0 }));
  await bench.open(scratch("work.zip", zip));
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);

  await bench.pick(scratch("cut.zip", zip.subarray(0, 100)));
  await expect(bench.told).toContainText("'cut.zip': it is damaged");
  const sizeInDirectory = zip.indexOf("PK\x01\x02") + 24;
  zip.writeUInt32LE(2 ** 30, sizeInDirectory);
  await bench.pick(scratch("huge.zip", zip));
  await expect(bench.told).toContainText("limit of 512 MiB");
  await expect(bench.text).toContainText("m/one.obj");
});

test("the limit on a zip file counts what its entries unpack to, even if they declare less", async () => {
  const files = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`${i}.txt`, new Uint8Array()]));
  const zip = Buffer.from(zipSync({ ...files, last: new Uint8Array(2 ** 20) }, { level: 0 }));
  // Each of the empty files now takes in the mebibyte that follows it.
  for (const { index } of zip.toString("latin1").matchAll(/PK..(?=.{42}\d+\.txt)/gs)) {
    if (zip[index + 2] === 1) zip.writeUInt32LE(2 ** 20, index + 20);
  }
  await expect(unpack(new Blob([zip]))).rejects.toThrow("limit of 512 MiB");
});
