// The coach, from the download of its probes to the ladder.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { expectAlike, render, renderTo, run, scratch } from "./native";
import { expect, test, type Workbench } from "./workbench";

/** Gives the folder in which the course's probes are unpacked. */
async function downloadProbes(bench: Workbench, course: string): Promise<string> {
  await bench.page.getByLabel("Course").selectOption(course);
  await expect(bench.page.locator("#ladder")).toHaveAttribute("aria-busy", "false");
  const [zip] = await Promise.all([bench.page.waitForEvent("download"), bench.button(/^Download \d+ probes/).click()]);
  execFileSync(process.env.PYTHON ?? "", ["-m", "zipfile", "--extract", await zip.path(), scratch(course)]);
  return scratch(`${course}/${await bench.page.locator("#probe-folder").textContent()}`);
}

test("the loop draws the downloaded probes, and their pictures get the command's ladder", async ({ bench, page }) => {
  await bench.visit();
  await bench.tab("Coach");
  const folder = await downloadProbes(bench, "cs184");
  await expect(page.locator("#loops dt")).toHaveText(["sh", "PowerShell", "cmd"]);
  // A student who has no shadows yet.
  const flags = ["--no-shadows", "--size", "128"];
  chmodSync(scratch("cs184/myrt", `#!/bin/sh\nexec '${process.env.RAYTRACER}' "$1" "$2" ${flags.join(" ")}\n`), 0o755);
  execFileSync("sh", ["-c", (await page.locator("#loops code").first().textContent()) ?? ""], {
    cwd: folder,
    stdio: "pipe",
  });

  // The files themselves say which course they are of.
  await page.getByLabel("Course").selectOption("cse167");
  await bench.pick(folder, "open-probe-pictures");
  const native = JSON.parse(run("coach", "--course", "cs184", "--pictures", folder, "--json").stdout);
  await expect(page.locator(".step .chip")).toHaveText(native.steps.map(({ outcome }: { outcome: string }) => outcome));
  await expect(page.locator("#ladder h2")).toContainText("steps of cs184 are right");

  const next = page.locator(".step[open]");
  await expect(next.locator("summary")).toHaveText(/^unwritten.*shadow/i);
  const probe = `${folder}/${await next.getByLabel("Probe").inputValue()}.scd`;
  expectAlike(await bench.picture(next.getByLabel("Yours")), render(probe, ...flags));
  expectAlike(await bench.picture(next.getByLabel("Right", { exact: true })), render(probe));

  const passed = page.locator('.step[data-step="diffuse"]');
  await passed.locator("summary").click();
  await expect(passed.locator("canvas")).toHaveCount(2);

  await bench.redraw(() => page.getByRole("button", { name: "Open the probe at this pixel" }).click());
  await expect(bench.text).toContainText("This probe shows");
  await expect(page.locator("#explanation")).toContainText("blocked by");
  const { levels } = native.steps.find(({ id }: { id: string }) => id === native.next).evidence.pixel;
  await expect(page.locator(".levels")).toContainText(`Yours ${levels.join(" ")}`);
});

test("the probes are those of the command, in each dialect", async ({ bench }) => {
  await bench.visit();
  await bench.tab("Coach");
  for (const [choice, course, dialect] of [
    ["cs184, spelled as in cs148", "cs184", "cs148"],
    ["cse168", "cse168", ""],
  ] as const) {
    const folder = await downloadProbes(bench, choice);
    const { steps } = JSON.parse(run("coach", "--course", course, "--list").stdout);
    const scenes = steps.flatMap((step: { scenes: unknown[] }) => step.scenes);
    expect(readdirSync(folder)).toHaveLength(scenes.length);
    for (const { file, text, in_dialect } of scenes) {
      expect(readFileSync(`${folder}/${file}`, "utf8")).toBe(in_dialect[dialect] ?? text);
    }
  }
});

test("pictures that may not be the student's, or not of these probes, are not judged", async ({ bench, page }) => {
  await bench.visit();
  await bench.tab("Coach");
  const ladder = page.locator("#ladder");
  const folder = await downloadProbes(bench, "cs184");
  const inFolder = (name: string) => `cs184/cs184-probes/${name}`;
  const picture = renderTo(inFolder("right/ambient.bmp"), `${folder}/ambient.scd`, "--size", "16");
  await bench.pick(folder, "open-probe-pictures");
  await expect(ladder).toContainText("no picture in that folder is named after a probe");

  renameSync(picture, scratch(inFolder("ambient.bmp")));
  scratch(inFolder("ambient.png"), "older");
  await bench.pick(folder, "open-probe-pictures");
  await expect(ladder).toContainText(/both 'ambient\.\w+' and 'ambient\.\w+' are there/);

  scratch(inFolder("ambient.scd"), "(Render other)");
  await bench.pick(folder, "open-probe-pictures");
  await expect(ladder).toContainText("'ambient.scd' differs from this page's probe");
  await expect(bench.text).toContainText("One ball and one lamp");
});
