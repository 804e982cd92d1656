import { pliesToMate } from "../chess/verdict";
import { element, findElement, say, showFigures } from "../dom";
import type { Overview, Setup } from "../solver/protocol";
import { count, endingName, movesToMate, plies } from "../words";
import { drawHistogram } from "./histogram";
import type { Exploration } from "./state";
import { isWhole } from "./tables";

/** The counts of the whole ending that the position on the board belongs to. */
export function connectOverview(state: Exploration): void {
  let drawn: Setup | undefined;
  state.addEventListener("change", () => {
    const { shown, solved, tables, exercise } = state;
    findElement(".overview").hidden = exercise !== undefined || (shown !== undefined && !isWhole(shown));
    if (shown === drawn) return;
    drawn = shown;
    say(findElement("#overview-title"), shown ? `All of ${endingName(shown)}` : "The whole ending");
    const worth = solved?.worth;
    const counts = shown && tables.overviews.get(endingName(shown))?.counts;
    findElement(".overview figure").hidden = !counts;
    if (counts) draw(counts, !worth || worth.category === "draw" ? null : pliesToMate(worth));
    else showFigures(findElement("#overview-figures"), []);
  });
}

function draw({ won, lost, draws, histogram }: Overview["counts"], here: number | null): void {
  const deepest = histogram.length - 1;
  showFigures(findElement("#overview-figures"), [
    ["Won", count(won), "by the side to move"],
    ["Lost", count(lost), "by the side to move"],
    ["Drawn", count(draws)],
    deepest < 0 ? ["Deepest mate", "none"] : ["Deepest mate", `in ${movesToMate(deepest)}`, plies(deepest)],
  ]);
  drawHistogram(findElement("#histogram"), histogram, here);
  findElement(".overview details").hidden = deepest < 0;
  findElement("#histogram-counts").replaceChildren(
    ...histogram.map((positions, distance) =>
      element("div", {}, element("dt", {}, plies(distance)), element("dd", {}, count(positions))),
    ),
  );
}
