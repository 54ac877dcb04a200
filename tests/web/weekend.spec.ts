// A reader of Ray Tracing in One Weekend drops a picture, and no scene.
import { scratch } from "./native";
import { expect, test } from "./workbench";

/** Image 1.03 by the book's formulas, as a text PPM: a red disc before a sky that blends from white to blue. */
function redSphere({ isUpsideDown = false } = {}): string {
  const [width, height] = [160, 90];
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => {
      const [x, y] = [(2 * (column + 0.5) - width) / height, (height - 2 * (row + 0.5)) / height];
      const length = Math.hypot(x, y, 1);
      const blend = (y / length + 1) / 2;
      const color = Math.hypot(x, y) / length < 0.5 ? [1, 0, 0] : [0.5, 0.7, 1].map((blue) => 1 - blend + blend * blue);
      return color.map((value) => Math.floor(255.999 * value)).join(" ");
    }).join("\r\n"),
  );
  return `P3\r\n${width} ${height}\r\n255\r\n${(isUpsideDown ? rows.reverse() : rows).join("\r\n")}\r\n`;
}

test("the book's link takes a picture as PowerShell saves it, and the reader can name the image", async ({
  bench,
  page,
}) => {
  await page.goto("#weekend");
  await expect(page.locator(".for-book")).toBeVisible();
  await expect(bench.text).toBeHidden();
  await bench.drop(scratch("image.ppm", Buffer.from(`\ufeff${redSphere()}`, "utf16le")));
  const view = page.locator("#diagnosis");
  await expect(bench.verdict).toHaveText("correct");
  await expect(view).toContainText("image 1.03");
  await expect(view.getByLabel("Right")).toBeVisible();

  await page.locator("#book-edition").selectOption("4");
  await page.locator("#book-image").selectOption("1.02");
  await expect(view).toContainText("image 1.02 of edition 4");
  await expect(bench.verdict).not.toHaveText("correct");

  await bench.drop(scratch("image.ppm", redSphere({ isUpsideDown: true })));
  await expect(view).toContainText("image 1.03");
  // The disc is symmetric, so a sky that blends the wrong way gives the same picture.
  await expect(view.locator(".finding")).toContainText(/upside-down|sky-blend/);
  await expect(view.locator(".finding")).toContainText("Reread the section");
});

for (const [visitor, address] of [
  ["a newcomer", "./"],
  ["one who has opened an example", "#example=starter"],
] as const) {
  test(`the book's picture is recognised when ${visitor} drops it`, async ({ bench, page }) => {
    await page.goto(address);
    await bench.drop(scratch("out.txt", redSphere()), "#picture");
    await expect(bench.verdict).toHaveText("correct");
    await expect(page.locator("#judged")).toContainText("Judged against Ray Tracing in One Weekend", {
      useInnerText: true,
    });
  });
}
