// Each picture, verdict, explanation and message belongs to one state of the work, and goes when that does.
import { inPageWords } from "../../src/web/page/engine/page-words";
import { ball, example, expectAlike, middleOf, render, renderTo, scratch, triangle } from "./native";
import { expect, test } from "./workbench";

const film = `${ball("{t/50} 0 1")}(Settings (frames 50))`;

test("while a scene loads, neither its picture nor its link is the last scene's", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.whileLoading(async () => {
    await bench.pick(scratch("next.scd", ball("0 1 0")));
    await expect(bench.files).toHaveText(["next.scd"]);
    await bench.button("Save").click();
    await bench.button("Picture as PPM").click();
    await expect(bench.told).toContainText("Nothing was saved: there is no whole picture yet");
    await bench.button("Share").click();
    await expect(bench.told).toContainText("The link will be ready");
  });
  await expect(page.locator("#shared-files")).toHaveText("next.scd");
  await expect(bench.told).toBeEmpty();
});

test("the message of a failure goes when the user succeeds", async ({ bench }) => {
  await bench.start(ball());
  await bench.whileLoading(async () => {
    await bench.replaceText(ball("0 1 0"));
    await bench.button("Save").click();
    await bench.button("Picture as PPM").click();
    await expect(bench.told).toContainText("Nothing was saved");
  });
  await bench.reach("done");
  expect([...(await bench.save("Picture as PPM")).bytes]).toContain(255);
  await expect(bench.told).toBeEmpty();

  await bench.pick(scratch("cut.zip", "PK"));
  await expect(bench.told).toContainText("Nothing was opened");
  await bench.open(scratch("one.obj", triangle));
  await expect(bench.told).toBeEmpty();

  await bench.set("Width", "64");
  await bench.redraw(() => bench.canvas.press("ArrowUp"));
  await bench.button("Keep view").click();
  await expect(bench.told).toContainText("The view cannot be kept");
  await bench.button("Save").click();
  await bench.redraw(() => bench.button("Convert to SCD").click());
  await expect(bench.told).toBeEmpty();
});

test("'Yours' goes with its picture and its view, and the work keeps its size", async ({ bench, page }) => {
  await bench.start(ball());
  const levels = page.locator(".levels");
  const explainDiagnosed = async (color: string, yours: string) => {
    await bench.drop(renderTo("mine.bmp", scratch("theirs.scd", ball(color)), "--size", "48"));
    await expect(levels).toHaveCount(0);
    await bench.button("Explain this pixel").click();
    await expect(levels).toContainText(`Yours ${yours}`);
    await expect(page.locator("#contents")).toContainText("48×48");
  };
  await explainDiagnosed("0 .2 1", "0 51 255");
  await explainDiagnosed("0 1 0", "0 255 0");
  await bench.redraw(() => bench.canvas.press("ArrowLeft"));
  await expect(levels).toHaveCount(0);
  await expect(page.locator("#contents")).toContainText("64×64");
  await page.reload();
  await expect(page.locator("#contents")).toContainText("64×64");
});

test("shadows that are off in Settings do not make a shadowless picture correct", async ({ bench, page }) => {
  await bench.visit("example=owl&width=64");
  await bench.set("Shadows", "off");
  await bench.drop(renderTo("mine.bmp", example("owl.scd"), "--size", "64", "--no-shadows"));
  await expect(page.locator(".finding code")).toHaveText(["no-shadows"]);
  const terms = page.locator("#judged");
  await expect(terms).toContainText("Judged against owl.scd as written");
  await terms.getByLabel("Shadows off").check();
  await expect(bench.verdict).toHaveText("correct");
});

test("each tool finishes when it is opened while an animation plays", async ({ bench, page }) => {
  await bench.start(film);
  const tools: [open: () => Promise<void>, result: string][] = [
    [() => bench.tab("Passes"), "#passes canvas"],
    [() => bench.tab("Scene graph"), ".node"],
    [() => bench.drop(renderTo("mine.bmp", scratch("scene.scd"), "--frame", "0")), ".verdict"],
    [() => bench.canvas.press("Enter"), ".levels"],
  ];
  for (const [open, result] of tools) {
    await bench.tab("Picture");
    await bench.button("Play").click();
    await open();
    await expect(page.locator(result).first()).toBeVisible();
  }
  await bench.button("Play").click();
  await expect(page.locator("#explanation")).toHaveText("Pause the animation to see this.");
  await bench.button("Pause").click();
  await expect(page.locator(".levels")).toBeVisible();
});

test("a link gives the picture that was shared, with its view, frame and pass @core", async ({ bench, page }) => {
  await bench.visit("example=orrery&width=64&samples=1&frame=40");
  expectAlike(await bench.picture(), render(example("orrery.scd"), "--size", "64", "--samples", "1", "--frame", "40"));
  for (const key of ["ArrowLeft", "+", "Shift+ArrowUp"]) await bench.redraw(() => bench.canvas.press(key));
  await bench.redraw(() => page.getByLabel("Show").selectOption("normals"));
  const [shared, link] = [await bench.picture(), await bench.share()];
  await page.goto("about:blank");
  await page.goto(link);
  await bench.reach("done");
  expect((await bench.picture()).rgb).toEqual(shared.rgb);
});

test("a pixel of a pass is explained with the pass's own colour", async ({ bench, page }) => {
  await bench.start(ball());
  await bench.redraw(() => page.getByLabel("Show").selectOption("normals"));
  await bench.canvas.press("Enter");
  const inPass = middleOf(render(scratch("scene.scd"), "--pass", "normals")).join(" ");
  await expect(page.locator(".levels")).toContainText(`Pass 'normals' ${inPass}`);
  await expect(page.locator(".levels")).toContainText("In the full picture 255 51 0");
});

test("no message advises a flag", async ({ bench }) => {
  await bench.start(ball().replace("(ka 1)", "(ka 1) (kt 1) (--depth 1)"));
  await expect(bench.problems.filter({ hasText: "'kt'" })).toContainText("set Bounces in Settings, to 5 say,");
  await expect(bench.problems.filter({ hasText: "'--depth'" })).toHaveCount(1);
  for (const [advice, inPage] of [
    [
      "if they mean ambient, use --dialect cs148",
      "if they mean ambient, write (Settings (dialect cs148)) in the scene",
    ],
    ["choose with (smooth 0|1) or --shading", "choose with (smooth 0|1)"],
    ["give both sides with --size WxH", "give both sides in Settings"],
    ["--max-instances 9 allows it", ""],
    ["It's odd. Try --unheard-of. The program's fault is plain.", "It's odd. The program's fault is plain."],
  ] as const) {
    expect(inPageWords(advice)).toBe(inPage);
  }
});
