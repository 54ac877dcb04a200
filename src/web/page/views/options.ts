// The controls that override what the scene says, as the command line's flags do.
import type { Bench } from "../bench";
import { byId, setChoices } from "../dom";
import type { Report } from "../engine/replies";
import { type OptionName, optionNames, readOptions } from "../work/project";

export function connectOptions(bench: Bench): void {
  const fields = optionNames.map((name) => [name, byId<HTMLInputElement | HTMLSelectElement>(name)] as const);
  const pass = byId<HTMLSelectElement>("pass");

  const list = (name: OptionName, own: string, choices: string[]) => {
    const all = new Set([...choices, ...[bench.project.options[name] ?? []].flat()]);
    setChoices(byId(name), [["", own], ...all]);
  };

  const update = (report?: Report) => {
    const { options } = bench.project;
    const { compared } = bench.viewing;
    byId("compared").hidden = !compared;
    byId("compared-name").textContent = compared?.name ?? "";
    const isOwn = report && !options.integrator;
    list("integrator", isOwn ? `${report.integrator} (scene)` : "as the scene says", report?.integrators ?? []);
    list("camera", "as the scene says", report?.cameras ?? []);
    setChoices(pass, ["picture", ...(report?.passes ?? [])]);
    pass.value = bench.viewing.pass;
    for (const [name, field] of fields) {
      const isTypedIn = field instanceof HTMLInputElement && field === document.activeElement;
      if (!isTypedIn) field.value = options[name] ?? "";
    }
    for (const name of ["width", "height", "samples", "depth"] as const) {
      byId<HTMLInputElement>(name).placeholder = `${report?.[name] ?? ""}`;
    }
    const changed = Object.keys(options).filter((name) => name !== "integrator").length;
    byId("options-button").textContent = changed > 0 ? `Settings (${changed})` : "Settings";
  };
  bench.on("report", (report) => {
    update(report);
    // A link may name any pass.
    if (![...report.passes, "picture"].includes(bench.viewing.pass)) bench.setViewing({ pass: "picture" });
  });
  bench.on("shot", () => update(bench.report));

  for (const [name, field] of fields) {
    field.onchange = () => {
      if (!field.reportValidity()) return;
      const value = field instanceof HTMLInputElement && field.value ? `${field.valueAsNumber}` : field.value;
      const options = { ...bench.project.options, [name]: value };
      // As on the command line, a height needs a width.
      if (name === "height" && value) options.width ??= `${bench.report?.width ?? value}`;
      if (name === "width" && !value) options.height = "";
      bench.edit({ options: readOptions(Object.entries(options)) });
    };
  }
  pass.onchange = () => bench.setViewing({ pass: pass.value });
  byId("end-comparison").onclick = () => bench.setViewing({});
  byId("reset-options").onclick = () => bench.edit({ options: {} });
}
