/** What surrounds the sections: the two views, the links into them, and what all buttons share. */

import { mdiCircleHalfFull } from "@mdi/js";
import { findButton, findElement, icon } from "./dom";

/** What a link led to. It is held in place while the sections above it fill, until the reader does anything. */
let target: Element | null = null;

export function startFrame(): void {
  addEventListener("hashchange", showTarget);
  // Back changes the hash without saying so, if the position changes with it.
  addEventListener("popstate", showView);
  addEventListener("click", swallowIfDisabled, { capture: true });
  for (const act of ["wheel", "pointerdown", "keydown", "focusin"])
    addEventListener(act, () => (target = null), { capture: true, passive: true });
  new ResizeObserver(() => target?.scrollIntoView()).observe(findElement("main"));
  showTarget();
  findButton("#theme").append(icon(mdiCircleHalfFull));
}

export function isChomp(): boolean {
  return /^#chomp(\?|$)/.test(location.hash);
}

export function leadTo(element: Element | null): void {
  target = element;
  // The browser could not scroll to a target that was hidden.
  target?.scrollIntoView();
}

function showView(): void {
  const chomp = isChomp();
  findElement("#chess").hidden = chomp;
  findElement("#chomp").hidden = !chomp;
  findElement("#to-chess").ariaCurrent = chomp ? null : "page";
  findElement("#to-chomp").ariaCurrent = chomp ? "page" : null;
}

function showTarget(): void {
  showView();
  leadTo(document.getElementById(isChomp() ? "chomp" : location.hash.slice(1)));
}

function swallowIfDisabled(event: Event): void {
  if (!(event.target instanceof Element && event.target.closest("[aria-disabled=true]"))) return;
  event.preventDefault();
  event.stopPropagation();
}
