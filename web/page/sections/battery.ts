import { type Child, element, findButton, findElement, findSelect } from "../dom";
import type { Pool } from "../solver/pool";
import type { BatteryRow as Row, Catalogue, Report } from "../solver/protocol";
import { endingName, NOT_YET } from "../words";
import { compare, difference, inFull } from "./comparison";
import { showBatteryCost } from "./cost";
import { badge, type Outcome, Task } from "./task";

type WrongRule = Catalogue["wrong_rules"][number];

/** What a run of the battery sets against the engine. */
interface Trial {
  battery: number;
  rule?: WrongRule;
}

/** The engine against the reference, sound or broken, on each row of a battery. */
export class Battery {
  private readonly task = new Task(findElement("#battery"));
  private readonly list = findSelect("#which-battery");

  constructor(
    private readonly pool: Pool,
    private readonly catalogue: Catalogue,
  ) {
    const rules = findSelect("#wrong-rule");
    const rule = (): WrongRule | undefined => catalogue.wrong_rules[rules.selectedIndex];
    const explain = (): void => findElement("#wrong-rule-meaning").replaceChildren(rule()?.description ?? "");
    rules.append(...catalogue.wrong_rules.map(({ name }) => new Option(spaced(name), name)));
    rules.onchange = explain;
    explain();
    this.list.onchange = () => {
      this.task.clear();
      this.layOut({ battery: this.list.selectedIndex }, "not run");
    };
    findButton("#run-battery").onclick = () => void this.run({ battery: this.list.selectedIndex });
    findButton("#run-control").onclick = () => void this.run({ battery: rule()?.battery ?? 0, rule: rule() });
    this.layOut({ battery: 0 }, "not run");
  }

  run(trial: Trial, outer?: AbortSignal): Promise<Outcome> {
    const { rule } = trial;
    return this.task.run(async (signal) => {
      const lines = this.layOut(trial, badge(["busy", "Running"]));
      const began = performance.now();
      const rows = await Promise.all(lines.map(([row, line]) => this.check(row, line, signal, rule)));
      const operations = rows.reduce((sum, { report }) => sum + report.operations, 0);
      showBatteryCost({ name: nameOf(trial), operations, wall: performance.now() - began });
      const red = rows.filter(({ agree }) => !agree).length;
      const all = `${rows.length} rows of the ${nameOf(trial)}`;
      const wrongRule = rule && `The wrong rule “${spaced(rule.name)}”`;
      if (wrongRule && red > 0) return ["fail", `${wrongRule} is caught: ${red} of the ${all} differ.`];
      if (wrongRule) return ["broken", `${wrongRule} got past all ${all}, so the battery has a gap.`];
      if (red > 0) return ["fail", `${red} of the ${all} differ from the sound reference.`];
      if (new Set(rows.map(({ report }) => report.fingerprint)).size < rows.length)
        return ["fail", `Two of the ${all} share a fingerprint.`];
      return ["pass", `All ${all} agree with the sound reference, and no two share a fingerprint.`];
    }, outer);
  }

  /** Shows the rows, still empty, and what they are a trial of. */
  private layOut(trial: Trial, state: Child): [Row, HTMLElement][] {
    this.list.selectedIndex = trial.battery;
    showBatteryCost();
    const rows = this.catalogue.batteries[trial.battery] ?? [];
    const lines = rows.map((row): [Row, HTMLElement] => [row, element("tr", {}, ...unfinished(row, state))]);
    findElement("#battery tbody").replaceChildren(...lines.map(([, line]) => line));
    const opponent = trial.rule
      ? `the reference with the wrong rule “${spaced(trial.rule.name)}”`
      : "the sound reference";
    findElement("#battery caption").textContent = `The ${nameOf(trial)}, against ${opponent}`;
    findElement("#battery-opponent").textContent = trial.rule ? "Broken reference" : "Reference";
    return lines;
  }

  private async check(
    row: Row,
    line: HTMLElement,
    signal: AbortSignal,
    rule?: WrongRule,
  ): Promise<{ agree: boolean; report: Report }> {
    const ending = { material: row.material, board: row.board };
    const [{ report }, reference] = await Promise.all([
      this.pool.ask("engine", { ...ending, segments: 1, audit: false }, signal),
      this.pool.ask("reference", { ...ending, wrong_rule: rule?.name ?? null }, signal),
    ]).catch((error: unknown) => {
      line.replaceChildren(...unfinished(row, badge(signal.aborted ? ["stopped", "Stopped"] : ["broken", "Failed"])));
      throw error;
    });
    const differing = compare(report, reference).filter(({ same }) => !same);
    const agree = differing.length === 0;
    const fields = agree ? ["fingerprint and all counts"] : differing.map(difference);
    const result = element(
      "div",
      {},
      badge(agree ? ["pass", "Agree"] : ["fail", "Differ"]),
      ...fields.map((field) => element("small", {}, field)),
    );
    line.className = agree ? "pass" : "fail";
    line.replaceChildren(...cells(row, inFull(report.fingerprint), inFull(reference.fingerprint), result));
    return { agree, report };
  }
}

function nameOf({ battery }: Trial): string {
  return battery === 0 ? "first battery" : "second battery";
}

function spaced(name: string): string {
  return name.replaceAll("-", " ");
}

function unfinished(row: Row, state: Child): HTMLElement[] {
  return cells(row, NOT_YET, NOT_YET, typeof state === "string" ? state : state.cloneNode(true));
}

function cells(row: Row, ...rest: Child[]): HTMLElement[] {
  const heading = element(
    "th",
    { scope: "row" },
    endingName(row),
    element("small", {}, `${spaced(row.name)}: ${row.why}`),
  );
  return [heading, ...rest.map((content) => element("td", {}, content))];
}
