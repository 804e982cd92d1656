import { GameView } from "../chess/game-view";
import { chosen, find, findElement, hideIf } from "../dom";
import { leadTo } from "../frame";
import type { Catalogue } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { Address } from "./address";
import { Coach } from "./coach";
import { Drills } from "./drills";
import { connectEditor } from "./editor";
import { Endings } from "./endings";
import { connectField } from "./field";
import { HeatMap } from "./heat-map";
import { connectOverview } from "./overview";
import { connectProgress } from "./progress";
import { Exploration } from "./state";
import { Tables } from "./tables";

/** Any position, to explore or to practise: one state, and the parts that are drawn from it. */
export function startExplorer(reader: Solver, solver: Solver, { endings, classics }: Catalogue): Exploration {
  const state = new Exploration(new Tables(reader, solver), classics);
  const [heatMap, game] = [new HeatMap(state), findElement("#explorer-game")];
  const coach = new Coach(state, new Drills(state, reader));
  new GameView(game, state, {
    // A chosen man's targets carry their own distances, which would clash with the map's.
    marksOn: (shown, square, isChoosing) => [
      ...(isChoosing ? [] : heatMap.marksOn(shown, square)),
      ...coach.marksOn(square),
    ],
    task: () => coach.verdict(),
  });
  new Endings(state, endings);
  for (const connect of [connectEditor, connectField, connectOverview, connectProgress, connectModes]) connect(state);
  state.addEventListener("open", () => {
    leadTo(null);
    // On a phone the board is a screen below the controls.
    for (const part of [".status-area", ".stage"]) findElement(part, game).scrollIntoView({ block: "nearest" });
  });
  const address = new Address(state);
  if (address.leadsToExplorer) leadTo(game);
  void address.open();
  return state;
}

/** Shows the parts that belong to the mode. */
function connectModes(state: Exploration): void {
  const [section, modes] = [findElement("#explorer"), findElement("#modes")];
  modes.onchange = () => state.practise(chosen(modes) === "practice");
  for (const link of document.querySelectorAll<HTMLElement>("a[data-opens]")) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      state.practise(link.dataset.opens === "practice");
      section.focus({ preventScroll: true });
      leadTo(findElement(".setup", section));
    };
  }
  state.addEventListener("change", () => {
    const mode = state.exercise ? "practice" : "explore";
    find(`[value=${mode}]`, HTMLInputElement, modes).checked = true;
    for (const part of section.querySelectorAll<HTMLElement>("[data-mode]"))
      hideIf(part.dataset.mode !== mode, part, section);
  });
}
