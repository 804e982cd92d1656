/** What surrounds the sections: the two views, and what all buttons share. */

import { mdiCircleHalfFull } from "@mdi/js";
import { findButton, findElement, icon } from "./dom";

export function startFrame(): void {
  addEventListener("hashchange", showTarget);
  // Back changes the hash without saying so, if the position changes with it.
  addEventListener("popstate", showView);
  addEventListener("click", swallowIfDisabled, { capture: true });
  showTarget();
  findButton("#theme").append(icon(mdiCircleHalfFull));
}

function showView(): void {
  const chomp = location.hash === "#chomp";
  findElement("#chess").hidden = chomp;
  findElement("#chomp").hidden = !chomp;
  findElement("#to-chess").ariaCurrent = chomp ? null : "page";
  findElement("#to-chomp").ariaCurrent = chomp ? "page" : null;
}

function showTarget(): void {
  showView();
  // The browser could not scroll to a target that was hidden.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

function swallowIfDisabled(event: Event): void {
  if (!(event.target instanceof Element && event.target.closest("[aria-disabled=true]"))) return;
  event.preventDefault();
  event.stopPropagation();
}
