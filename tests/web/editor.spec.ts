import { ball, middleOf, run, scratch } from "./native";
import { expect, test } from "./workbench";

test("the picture follows the text, and undo @core", async ({ bench, page }) => {
  await bench.start(ball());
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
  await bench.write(ball("0 .4 1"));
  expect(middleOf(await bench.picture())).toEqual([0, 102, 255]);
  await bench.redraw(() => page.keyboard.press("ControlOrMeta+z"));
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
});

test("an error is marked where the command line puts it, and the last picture stays", async ({ bench, page }) => {
  await bench.start(ball());
  const broken = ball().replace("(I subject ball (T 0 0 -5", "(I 😀é ball (T 0 0 -5x");
  await bench.write(broken, "failed");
  const [, place, words] =
    /(scene\.scd:\d+:\d+): error: (.*)/.exec(run("check", scratch("scene.scd", broken)).stderr) ?? [];
  await expect(bench.problems).toHaveText([`error${place}${words}`]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("-5x");
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);

  await bench.problems.getByRole("button").click();
  await expect(bench.text).toBeFocused();
  for (const key of ["Delete", "Delete", "Delete"]) await page.keyboard.press(key);
  await bench.redraw(() => page.keyboard.insertText("-6"));
  await expect(bench.problems).toHaveCount(0);
  await expect(bench.trouble).toBeHidden();
});

test("a warning has its hint, and a black picture gets a note", async ({ bench }) => {
  await bench.start(ball().replace("(ka 1)", "(ka 1) (colr 1 1 1)"));
  await expect(bench.problems).toHaveText([/warning.*'colr'.*color/]);
  await bench.write(ball().replace("-5", "5"));
  await expect(bench.problems).toHaveText([/note.*behind/]);
});

test("words are highlighted and brackets matched", async ({ bench, page }) => {
  await bench.start(`# A ball.\n${ball()}`);
  await expect(page.locator(".token-comment")).toHaveText("# A ball.");
  await expect(page.locator(".token-keyword").first()).toHaveText("Material");
  await expect(page.locator(".token-property").first()).toHaveText("color");
  await bench.text.press("ArrowDown");
  await expect(page.locator(".cm-matchingBracket")).toHaveText(["(", ")"]);
});

test("completion offers what can stand at the cursor", async ({ bench, page }) => {
  const offered = page.locator(".cm-completionLabel");
  await bench.start(ball());
  for (const [typed, words] of [
    ["(Sphe", ["Sphere", "Geosphere"]],
    ["# é\n(Sphere other (radi", ["radius"]],
    ["(Light lamp (type direc", ["directional"]],
    ["(Sphere other (material pai", ["paint"]],
    ["(G more (I one bal", ["ball"]],
    ["(G more (I one ball (Look", ["LookAt"]],
  ] as const) {
    await bench.replaceText(ball() + typed);
    await page.keyboard.press("Control+Space");
    await expect(offered).toHaveText([...words]);
  }
  await offered.click();
  await expect(bench.text).toContainText("(I one ball (LookAt");

  await bench.open(scratch("course.test", "size 8 8\ncamera 0 0 4 0 0 0 0 1 0 30\n"));
  await bench.text.press("ControlOrMeta+End");
  await page.keyboard.type("maxdep");
  await expect(offered).toHaveText(["maxdepth"]);
});

test("a file with a byte order mark, CRLF and a Latin-1 comment is drawn and located as any other", async ({
  bench,
  page,
}) => {
  await bench.visit();
  const text = `# caf\xe9\n${ball().replace("(ka 1)", "(ka 1) (colr 1)")}`.replaceAll("\n", "\r\n");
  const bytes = Buffer.from(`\xef\xbb\xbf${text}`, "latin1");
  await bench.open(scratch("windows.scd", bytes));
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("colr");
  expect((await bench.save("This file")).bytes).toEqual(bytes);
  await bench.text.press("ControlOrMeta+End");
  await bench.redraw(() => page.keyboard.insertText(" "));

  await bench.open(scratch("wide.scd", Buffer.from(`\ufeff${ball()}`, "utf16le")));
  expect(middleOf(await bench.picture())).toEqual([255, 51, 0]);
  await expect(bench.text).toContainText("(ka 1)");
});
