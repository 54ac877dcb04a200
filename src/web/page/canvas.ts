// Pictures on the page: canvases, their pixels, and the frames that fit them to the room that there is.
import { element } from "./dom";
import type { Size } from "./engine/replies";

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

/** A canvas that a screen reader knows by `ariaLabel`. */
export function labelledCanvasOf(image: ImageData, ariaLabel: string): HTMLCanvasElement {
  return Object.assign(canvasOf(image), { role: "img", ariaLabel });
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

/** A picture that is enlarged by this much shows its pixels as sharp squares. Below it, the squares would be uneven. */
const leastEnlargement = 1.5;

function sharpen(frame: HTMLElement): void {
  const columns = Number(frame.style.getPropertyValue("--columns"));
  frame.classList.toggle("enlarged", frame.clientWidth * devicePixelRatio >= leastEnlargement * columns);
}

const frameSizes = new ResizeObserver((entries) => {
  for (const { target } of entries) sharpen(target as HTMLElement);
});

/** Gives `frame` the picture's shape. The style sheet fits it to the room that there is. */
export function shapeFrame(frame: HTMLElement, { width, height }: Size): void {
  const { style } = frame;
  // `sharpen` makes the browser lay out the page, which an edit should not wait for.
  if (style.getPropertyValue("--columns") === `${width}` && style.getPropertyValue("--rows") === `${height}`) return;
  style.setProperty("--columns", `${width}`);
  style.setProperty("--rows", `${height}`);
  sharpen(frame);
  frameSizes.observe(frame);
}
