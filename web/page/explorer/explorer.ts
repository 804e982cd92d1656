import { GameView } from "../chess/game-view";
import { findElement } from "../dom";
import { Address } from "./address";
import { connectEditor } from "./editor";
import { Endings } from "./endings";
import { connectField } from "./field";
import { HeatMap } from "./heat-map";
import { connectOverview } from "./overview";
import { Exploration } from "./state";
import type { Tables } from "./tables";

/** Any ending of up to four men, answered by the engine: one state, and the parts that are drawn from it. */
export function startExplorer(tables: Tables, endings: string[]): Promise<void> {
  const state = new Exploration(tables);
  const heatMap = new HeatMap(state);
  new GameView(findElement("#explorer-game"), state, (shown) => heatMap.marks(shown));
  new Endings(state, endings);
  connectEditor(state);
  connectField(state);
  connectOverview(state);
  const address = new Address(state);
  if (address.leadsToExplorer) findElement("#explorer .setup").scrollIntoView();
  return address.open();
}
