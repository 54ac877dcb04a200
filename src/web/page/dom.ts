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

/** Keeps the choice, and leaves an open list alone if it has these options already. */
export function setChoices(select: HTMLSelectElement, choices: [value: string, label: string][]): void {
  const present = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) === JSON.stringify(choices)) return;
  const chosen = select.value;
  fill(select, ...choices.map(([value, label]) => element("option", { value }, label)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser has no room for another picture");
  return context;
}

/** `width` columns of `image`, from `left` on. */
export function canvasOf(image: ImageData, left = 0, width = image.width): HTMLCanvasElement {
  const canvas = element("canvas", { width, height: image.height });
  contextOf(canvas).putImageData(image, -left, 0);
  return canvas;
}

export function levelsAt({ data, width }: ImageData, x: number, y: number): [number, number, number] {
  const [red = 0, green = 0, blue = 0] = data.subarray(4 * (y * width + x));
  return [red, green, blue];
}

/** The pixel of a picture that is under the pointer. */
export function pixelAt(canvas: HTMLCanvasElement, event: MouseEvent): [x: number, y: number] {
  const box = canvas.getBoundingClientRect();
  const along = (share: number, side: number) => Math.max(0, Math.min(side - 1, Math.floor(share * side)));
  return [
    along((event.clientX - box.left) / box.width, canvas.width),
    along((event.clientY - box.top) / box.height, canvas.height),
  ];
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Names in quotes, of which a long list gives only the first few. */
export function quoteAll(names: string[]): string {
  const shown = names.slice(0, names.length > 4 ? 3 : 4).map((name) => `'${name}'`);
  if (shown.length < names.length) shown.push(count(names.length - shown.length, "other"));
  return new Intl.ListFormat("en-GB").format(shown);
}

export function spellTime(milliseconds: number, timeStyle: "short" | "medium" = "short"): string {
  return new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle });
}

/** To six significant digits. JSON has null for a number that is not finite. */
export function spell(value: number | null | (number | null)[]): string {
  if (Array.isArray(value)) return `(${value.map(spell).join(", ")})`;
  return value === null ? "∞" : `${Number(value.toPrecision(6))}`;
}

/** Of a colour whose channels run from 0 to 1. */
export function swatch(color: number[]): HTMLElement {
  const patch = element("span", { className: "swatch" });
  patch.style.background = `rgb(${color.map((channel) => 255 * channel).join(" ")})`;
  return patch;
}
