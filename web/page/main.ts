import { Chomp } from "./chomp/chomp";
import { findElement } from "./dom";
import { startExplorer } from "./explorer/explorer";
import { Tables } from "./explorer/tables";
import { startFrame } from "./frame";
import { Battery } from "./sections/battery";
import { startInstrument } from "./sections/instrument";
import { showProvenance } from "./sections/provenance";
import { startRace } from "./sections/race";
import { Run } from "./sections/run";
import { loadBinary } from "./solver/binary";
import { Pool } from "./solver/pool";
import { Solver } from "./solver/solver";
import { describe } from "./words";

async function start(): Promise<void> {
  startFrame();
  const { bytes, module } = await loadBinary();
  // The explorer has a worker to itself, so that a long solve there holds up neither game.
  const light = new Solver(module);
  await startInstrument(light);
  findElement("#loading").hidden = true;
  const catalogue = await light.ask("catalogue", {});
  const pool = new Pool(module);
  new Run(pool, new Battery(pool, catalogue));
  startRace(pool);
  new Chomp(light);
  showProvenance(bytes);
  await startExplorer(new Tables(light, new Solver(module)), catalogue.endings);
}

start().catch((error: unknown) => {
  findElement("#loading").hidden = true;
  findElement("#failure").textContent = `The solvers did not start. ${describe(error)}`;
});
