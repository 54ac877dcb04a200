// The page's own furniture: tabs, menus, the splitter and the theme.
import { byId } from "../dom";

/** Gives the function that chooses a tab, by the id of its panel. */
export function connectTabs(onChoice: (panel: string) => void): (panel: string) => void {
  const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  const panelOf = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";
  const choose = (panel: string) => {
    for (const tab of tabs) {
      const isChosen = panelOf(tab) === panel;
      tab.ariaSelected = `${isChosen}`;
      tab.tabIndex = isChosen ? 0 : -1;
      byId(panelOf(tab)).hidden = !isChosen;
    }
    onChoice(panel);
  };
  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => choose(panelOf(tab));
    tab.onkeydown = ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs.at((index + (key === "ArrowLeft" ? -1 : 1)) % tabs.length);
      next?.focus();
      next?.click();
    };
  }
  return choose;
}

/** Hangs each popover from its button, and closes a menu once something in it is chosen. */
export function connectMenus(): void {
  for (const opener of document.querySelectorAll("[popovertarget]")) {
    const menu = byId(opener.getAttribute("popovertarget") ?? "");
    opener.addEventListener("click", () => {
      const { left, bottom } = opener.getBoundingClientRect();
      // 21em is room for the widest, even after a phone is turned.
      menu.style.inset = `${bottom + 4}px auto auto clamp(0px, ${left}px, 100vw - 21em)`;
    });
    if (!menu.classList.contains("menu")) continue;
    menu.onclick = ({ target }) => target instanceof HTMLButtonElement && menu.hidePopover();
  }
  byId("open-help").onclick = () => byId<HTMLDialogElement>("help").showModal();
}

export function connectSplitter(): void {
  const splitter = byId("splitter");
  const moveTo = (percent: number) => {
    splitter.ariaValueNow = `${Math.round(Math.max(20, Math.min(percent, 75)))}`;
    document.body.style.setProperty("--split", `${splitter.ariaValueNow}%`);
  };
  splitter.onpointerdown = (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) moveTo((100 * event.clientX) / innerWidth);
  };
  splitter.onkeydown = ({ key }) => {
    moveTo(Number(splitter.ariaValueNow) + (key === "ArrowLeft" ? -3 : key === "ArrowRight" ? 3 : 0));
  };
}

/** It follows the system until the user chooses. */
export function connectTheme(): void {
  const root = document.documentElement;
  byId("theme").onclick = () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
    localStorage.setItem("raytracer-theme", root.dataset.theme);
  };
  try {
    root.dataset.theme = localStorage.getItem("raytracer-theme") ?? "";
  } catch {
    // The browser blocks storage, so no choice was kept.
  }
}
