// Ties each ray's stroke to its card: pointing at either marks both. They share a `data-key`.

export class Pointing {
  private key?: string | null;

  /** `area` holds both the strokes and `cards`. */
  constructor(
    private readonly area: HTMLElement,
    private readonly cards: HTMLElement,
  ) {
    const follow = ({ target }: Event) => {
      const part = (target as Element).closest("[data-key]");
      const key = part?.getAttribute("data-key");
      this.mark(key);
      if (key && !cards.contains(part)) this.scrollTo(key);
    };
    area.addEventListener("pointerover", follow);
    area.addEventListener("focusin", follow);
    // A finger leaves whenever it is lifted, and its mark should stay.
    area.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && this.mark(undefined));
  }

  /** Opens the card of a stroke. */
  choose(key: string): void {
    this.cardOf(key)?.closest("details")?.setAttribute("open", "");
    this.mark(key);
    this.scrollTo(key);
  }

  /** Marks what is pointed at among strokes that have been drawn anew. */
  refresh(): void {
    for (const part of this.area.querySelectorAll("[data-key]")) {
      part.classList.toggle("pointed", part.getAttribute("data-key") === this.key);
    }
  }

  private mark(key: string | null | undefined): void {
    this.key = key;
    this.refresh();
  }

  private cardOf(key: string): Element | null {
    return this.cards.querySelector(`[data-key="${key}"]`);
  }

  /** Only the cards scroll. `scrollIntoView` would move a phone's page from under the finger. */
  private scrollTo(key: string): void {
    const card = this.cardOf(key);
    const inner = (card?.closest("details:not([open])") ?? card)?.getBoundingClientRect();
    const outer = this.cards.getBoundingClientRect();
    if (inner) this.cards.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
  }
}
