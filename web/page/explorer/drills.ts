import { element, enable, findButton, findElement, findSelect, say } from "../dom";
import type { Drill, Series, Upload } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { acceptFiles } from "../upload";
import { capitalised, describe, plural } from "../words";
import type { Exploration } from "./state";

/** The list of exercises: those of the reader's file, and the classics. */
export class Drills {
  private readonly list = findSelect("#drill");
  private readonly note = findElement("#drills-note");
  /** In the order of the list, whose first entry is for any other position. */
  private all: Drill[] = [];
  private listed: Series | null | undefined = null;
  /** Tells apart drills with the same position. */
  private chosen: Drill | undefined;

  constructor(
    private readonly state: Exploration,
    private readonly reader: Solver,
  ) {
    this.list.onchange = () => this.open(this.all[this.list.selectedIndex - 1]);
    findButton("#next-drill").onclick = () => this.open(this.next);
    acceptFiles(findElement("#drills"), "#drills-file", (upload) => void this.load(upload));
    state.addEventListener("change", () => this.draw());
  }

  get current(): Drill | undefined {
    return [this.chosen, ...this.all].find((drill) => drill?.start === this.state.exercise?.link);
  }

  /** A series does not run on into another. */
  private get next(): Drill | undefined {
    const { current, state } = this;
    const { drills } =
      current && !state.series?.drills.includes(current) ? state.classics : (state.series ?? state.classics);
    return drills[current ? drills.indexOf(current) + 1 : 0];
  }

  private open(drill: Drill | undefined): void {
    this.chosen = drill;
    if (drill) void this.state.open(drill.start, { isPractice: true });
  }

  private async load(upload: Promise<Upload>): Promise<void> {
    const error = findElement("#drills .error");
    try {
      this.state.series = await this.reader.ask("drills", await upload);
      say(error, "");
      this.open(this.state.series.drills[0]);
    } catch (cause) {
      say(error, describe(cause));
    }
  }

  private draw(): void {
    const { series, classics } = this.state;
    if (series !== this.listed) {
      const groups = series ? [series, classics] : [classics];
      this.listed = series;
      this.all = groups.flatMap(({ drills }) => drills);
      if (this.chosen && !this.all.includes(this.chosen)) this.chosen = undefined;
      this.list.replaceChildren(
        Object.assign(new Option("Your own position"), { disabled: true }),
        ...groups.map(group),
      );
      const notes = series
        ? [`${series.name} has ${plural(series.drills.length, "drill")}`, ...series.notes.map(capitalised)]
        : [];
      say(this.note, notes.map((note) => `${note}.`).join(" "));
    }
    const place = this.current ? this.all.indexOf(this.current) + 1 : 0;
    if (this.list.selectedIndex !== place) this.list.selectedIndex = place;
    enable(findButton("#next-drill"), this.next !== undefined);
  }
}

function group({ name, drills }: Series): HTMLOptGroupElement {
  const options = drills.map((drill) => new Option(drill.name));
  return element("optgroup", { label: name }, ...options);
}
