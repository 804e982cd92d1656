import { element, span } from "../dom";
import { count, plies, plural } from "../words";

/** Draws the number of positions at each distance, pointing out the bar at `here`. */
export function drawHistogram(root: HTMLElement, histogram: number[], here: number | null): void {
  if (histogram.length === 0)
    return root.replaceChildren(element("p", { className: "hint" }, "No position of this ending is decided."));
  const tallest = Math.max(...histogram);
  const bars = histogram.map((positions, distance) => {
    const bar = span(`bar ${distance % 2 === 1 ? "won" : "lost"}`);
    bar.style.height = positions === 0 ? "0" : `max(2px, ${(100 * positions) / tallest}%)`;
    const title = `${plies(distance)}: ${plural(positions, "position")}`;
    return element("span", { className: distance === here ? "slot here" : "slot", title }, bar);
  });
  const peak = `Most common: ${plies(histogram.indexOf(tallest))}, ${count(tallest)} positions`;
  root.replaceChildren(
    element("div", { className: "bars", role: "img", ariaLabel: `Positions by distance to mate. ${peak}.` }, ...bars),
    element("div", { className: "axis" }, span("", "0"), span("", peak), span("", String(histogram.length - 1))),
  );
}
