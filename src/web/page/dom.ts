// Building the page. Text only ever enters it as text nodes and attribute values.

export type Child = Node | string | false | null | undefined;

export function byId<Type extends Element = HTMLElement>(id: string): Type {
  const element = document.querySelector<Type>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function svgElement(tag: string, attributes: Record<string, string>, ...children: Child[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, ...children);
}

/** A large button for one answer to a question. */
export function choiceButton(onclick: () => void, label: string, detail?: string): HTMLButtonElement {
  return button("choice", onclick, element("strong", {}, label), detail && element("span", {}, detail));
}

/** Keeps the choice, and leaves an open list alone if it has these options already. A lone string is its own label. */
export function setChoices(select: HTMLSelectElement, offered: (string | [value: string, label: string])[]): void {
  const choices = offered.map((one): [string, string] => (typeof one === "string" ? [one, one] : one));
  const present = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) === JSON.stringify(choices)) return;
  const chosen = select.value;
  fill(select, ...choices.map(([value, label]) => element("option", { value }, label)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Of a colour whose channels run from 0 to 1. */
export function swatch(color: number[]): HTMLElement {
  const patch = element("span", { className: "swatch" });
  patch.style.background = `rgb(${color.map((channel) => 255 * channel).join(" ")})`;
  return patch;
}
