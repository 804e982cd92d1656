import { element, span } from "../dom";
import { count, plies, plural } from "../words";

/** The most labels on each axis, so that they fit a phone. */
const MOST_STEPS = { up: 4, along: 8 };

/** Draws the number of positions at each distance, pointing out the bar at `here`. */
export function drawHistogram(root: HTMLElement, histogram: number[], here: number | null): void {
  if (histogram.length === 0)
    return root.replaceChildren(element("p", { className: "hint" }, "No position of this ending is decided."));
  const tallest = Math.max(...histogram);
  const [up, along] = [roundStep(tallest / MOST_STEPS.up), roundStep(histogram.length / MOST_STEPS.along)];
  const steps = Math.ceil(tallest / up);
  const bars = histogram.map((positions, distance) => {
    const bar = span(`bar ${distance % 2 === 1 ? "won" : "lost"}`);
    bar.style.height = positions === 0 ? "0" : `max(2px, ${(100 * positions) / (steps * up)}%)`;
    const tick = distance % along === 0 ? [span("tick-label", String(distance))] : [];
    return span(distance === here ? "slot here" : "slot", bar, ...tick);
  });
  const scale = Array.from({ length: steps + 1 }, (_, step) => span("", count((steps - step) * up)));
  const peak = `Most common: ${plies(histogram.indexOf(tallest))}, ${plural(tallest, "position")}`;
  root.style.setProperty("--steps", String(steps));
  root.replaceChildren(
    element("div", { className: "scale", ariaHidden: "true" }, ...scale),
    element("div", { className: "bars", role: "img", ariaLabel: `Positions by distance to mate. ${peak}.` }, ...bars),
  );
}

/** The least of 1, 2, 5, 10, 20 and so on that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
