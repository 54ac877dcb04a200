// A part of a tool's result that is worked out only when the user asks for it.
import { type Child, element, fill } from "../dom";
import { Abandoned, messageOf } from "../engine/remote";

/** Marks `part` busy until `make` has its content. If the tool has started again meanwhile, nothing is shown. */
export async function fillLater(part: HTMLElement, make: () => Promise<Child[]>): Promise<void> {
  part.ariaBusy = "true";
  try {
    fill(part, ...(await make()));
  } catch (error) {
    if (error instanceof Abandoned) return;
    fill(part, element("p", { className: "failure", role: "alert" }, `Cannot show this: ${messageOf(error)}.`));
  }
  part.ariaBusy = "false";
}
