/** What surrounds the sections: the two views and the colour scheme. */

import { mdiCircleHalfFull } from "@mdi/js";
import { findButton, findElement, icon } from "./dom";

export function startFrame(): void {
  addEventListener("hashchange", showView);
  showView();
  const theme = findButton("#theme");
  theme.append(icon(mdiCircleHalfFull));
  theme.onclick = () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  };
}

function showView(): void {
  const chomp = location.hash === "#chomp";
  findElement("#chess").hidden = chomp;
  findElement("#chomp").hidden = !chomp;
  findElement("#to-chess").ariaCurrent = chomp ? null : "page";
  findElement("#to-chomp").ariaCurrent = chomp ? "page" : null;
  // The browser could not scroll to a target that was hidden.
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
