// How a pointer, two fingers, a wheel and the keyboard move a view of the scene.

/** The scene follows the hand. Distances are in heights of the element. */
export interface Movable {
  turn(right: number, down: number): void;
  slide(right: number, down: number): void;
  zoom(factor: number): void;
  reset(): void;
  /** A press that did not move. */
  click(event: PointerEvent): void;
}

export const degreesPerHeight = 120;
/** In CSS pixels. A press that moves less is a click. */
const leastDrag = 4;

interface Point {
  x: number;
  y: number;
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function connectPointers(surface: HTMLElement, view: Movable): void {
  const pressed = new Map<number, Point>();
  let isClick = false;
  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, { x: event.clientX, y: event.clientY });
    isClick = pressed.size === 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const [last, now] = [pressed.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!last || (isClick && distance(last, now) < leastDrag)) return;
    isClick = false;
    pressed.set(event.pointerId, now);
    const { height } = surface.getBoundingClientRect();
    const [right, down] = [(now.x - last.x) / height, (now.y - last.y) / height];
    const other = [...pressed.values()].find((point) => point !== now);
    if (other) {
      // The point between two fingers moves half as far as one of them.
      view.slide(right / 2, down / 2);
      view.zoom(Math.max(1, distance(now, other)) / Math.max(1, distance(last, other)));
    } else if (event.shiftKey || event.buttons === 4) {
      view.slide(right, down);
    } else {
      view.turn(right, down);
    }
  });
  surface.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && isClick && event.button === 0) view.click(event);
  });
  for (const name of ["pointercancel", "contextmenu"]) surface.addEventListener(name, () => pressed.clear());
}

function connectWheel(surface: HTMLElement, view: Movable): void {
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    // Browsers report a pinch on a touchpad as small turns of the wheel with Ctrl.
    const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
    const perPixel = isPinch ? 0.01 : 0.0015;
    view.zoom(Math.exp(-event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? perPixel : 0.05)));
  };
  surface.addEventListener("wheel", wheel, { passive: false });
}

function connectKeys(surface: HTMLElement, view: Movable): void {
  const step = 0.05;
  surface.addEventListener("keydown", (event) => {
    const drag = (right: number, down: number) => (event.shiftKey ? view.slide(right, down) : view.turn(right, down));
    const action = new Map([
      ["ArrowLeft", () => drag(-step, 0)],
      ["ArrowRight", () => drag(step, 0)],
      ["ArrowUp", () => drag(0, -step)],
      ["ArrowDown", () => drag(0, step)],
      ["+", () => view.zoom(1.15)],
      ["=", () => view.zoom(1.15)],
      ["-", () => view.zoom(1 / 1.15)],
      ["0", () => view.reset()],
    ]).get(event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

export function connectGestures(surface: HTMLElement, view: Movable): void {
  connectPointers(surface, view);
  connectWheel(surface, view);
  connectKeys(surface, view);
}

export function limitedZoom(zoom: number): number {
  return Math.max(1e-3, Math.min(zoom, 1e3));
}
