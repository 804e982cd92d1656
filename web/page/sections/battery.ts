import { element, findButton, findElement, findSelect } from "../dom";
import type { Pool } from "../solver/pool";
import type { BatteryRow as Row, Catalogue, Counts } from "../solver/protocol";
import { NOT_YET } from "../words";
import { compare } from "./fields";
import { badge, type Outcome, Task } from "./task";

type WrongRule = Catalogue["wrong_rules"][number];

/** The engine against the reference, sound or broken, on each row of a battery. */
export class Battery {
  private readonly task = new Task(findElement("#battery"));

  constructor(
    private readonly pool: Pool,
    private readonly catalogue: Catalogue,
  ) {
    const rules = findSelect("#wrong-rule");
    const rule = (): WrongRule | undefined => catalogue.wrong_rules[rules.selectedIndex];
    const explain = (): void => findElement("#wrong-rule-meaning").replaceChildren(rule()?.description ?? "");
    rules.append(...catalogue.wrong_rules.map(({ name }) => new Option(name.replaceAll("-", " "), name)));
    rules.onchange = explain;
    explain();
    findButton("#run-battery").onclick = () => void this.run();
    findButton("#run-control").onclick = () => void this.run(undefined, rule());
    this.layOut();
  }

  run(outer?: AbortSignal, rule?: WrongRule): Promise<Outcome> {
    return this.task.run(async (signal) => {
      const rows = await Promise.all(this.layOut(rule).map(([row, line]) => this.check(row, line, signal, rule)));
      const red = rows.filter(({ agree }) => !agree).length;
      if (red > 0) return ["fail", `${red} of ${rows.length} rows differ${rule ? ": the wrong rule is caught" : ""}.`];
      if (rule) return ["broken", "No row noticed the wrong rule, so the battery has a gap."];
      if (new Set(rows.map(({ fingerprint }) => fingerprint)).size < rows.length)
        return ["fail", "Two rows share a fingerprint."];
      return ["pass", `All ${rows.length} rows agree, and no two share a fingerprint.`];
    }, outer);
  }

  /** Shows, still empty, the battery that has to catch `rule`. */
  private layOut(rule?: WrongRule): [Row, HTMLElement][] {
    const rows = this.catalogue.batteries[rule?.battery ?? 0] ?? [];
    const lines = rows.map((row): [Row, HTMLElement] => [
      row,
      element("tr", {}, ...cells(row, NOT_YET, NOT_YET, "not run")),
    ]);
    findElement("#battery tbody").replaceChildren(...lines.map(([, line]) => line));
    findElement("#battery-opponent").textContent = rule ? "Broken reference" : "Reference";
    return lines;
  }

  private async check(
    row: Row,
    line: HTMLElement,
    signal: AbortSignal,
    rule?: WrongRule,
  ): Promise<{ agree: boolean; fingerprint: string }> {
    const ending = { material: row.material, board: row.board };
    const [{ report }, reference] = await Promise.all([
      this.pool.ask("engine", { ...ending, segments: 1, audit: false }, signal),
      this.pool.ask("reference", { ...ending, wrong_rule: rule?.name ?? null }, signal),
    ]);
    const differing = compare(report, reference).filter(({ same }) => !same);
    const agree = differing.length === 0;
    const result = element("div", {}, badge(agree ? ["pass", "Agree"] : ["fail", "Differ"]));
    result.append(
      element(
        "small",
        {},
        agree ? "fingerprint and all counts" : differing.map(({ label }) => label.toLowerCase()).join(" · "),
      ),
    );
    line.className = agree ? "pass" : "fail";
    line.replaceChildren(...cells(row, fingerprint(report), fingerprint(reference), result));
    return { agree, fingerprint: report.fingerprint };
  }
}

function cells({ name, material, board, why }: Row, ...rest: (Node | string)[]): HTMLElement[] {
  const heading = element(
    "th",
    { scope: "row", title: why },
    `${material} on ${board}`,
    element("small", {}, name.replaceAll("-", " ")),
  );
  return [heading, ...rest.map((content) => element("td", {}, content))];
}

/** The whole fingerprint is there to copy; the style sheet clips it. */
function fingerprint(counts: Counts): HTMLElement {
  return element("code", { className: "clipped", title: counts.fingerprint }, counts.fingerprint);
}
