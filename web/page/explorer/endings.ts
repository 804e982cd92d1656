import { enable, findButton, findElement, findSelect, offerNumbers, say } from "../dom";
import type { Ending } from "../solver/protocol";
import { endingName } from "../words";
import type { Exploration } from "./state";

/** The keys that open a list, or choose from an open one. Any other may step through a closed one. */
const CHOOSING_KEYS = ["Enter", " ", "F4"];

/** The lists of endings and board sizes, the buttons beside them, and the progress of a solve. */
export class Endings {
  private readonly material = findSelect("#ending");
  private readonly files = findSelect("#files");
  private readonly ranks = findSelect("#ranks");
  private isStepping = false;

  constructor(
    private readonly state: Exploration,
    endings: string[],
  ) {
    this.material.append(...endings.map((ending) => new Option(ending)));
    for (const list of [this.files, this.ranks]) offerNumbers(list, 3, 8, 8);
    for (const list of [this.material, this.files, this.ranks]) this.connect(list);
    findButton("#deepest").onclick = () => void state.openDeepest(this.named);
    findButton("#edit").onclick = () => state.edit();
    findButton("#explorer-cancel").onclick = () => state.tables.cancel();
    state.addEventListener("change", () => this.draw());
    state.tables.addEventListener("progress", () => this.drawProgress());
  }

  private get named(): Ending {
    return { material: this.material.value, board: `${this.files.value}x${this.ranks.value}` };
  }

  private connect(list: HTMLSelectElement): void {
    const { state } = this;
    list.onkeydown = (event) => {
      this.isStepping = !CHOOSING_KEYS.includes(event.key) && !event.altKey;
      if (!state.browsed) return;
      if (event.key === "Escape") state.browse();
      if (event.key !== "Enter") return;
      event.preventDefault();
      void state.openDeepest(this.named);
    };
    list.onpointerdown = list.onblur = () => (this.isStepping = false);
    list.onchange = () => {
      const size = { width: Number(this.files.value), height: Number(this.ranks.value) };
      if (state.editing && list !== this.material) state.edit(size);
      else if (this.isStepping) state.browse(this.named);
      else void state.openDeepest(this.named);
    };
  }

  private draw(): void {
    const { ending, editing, draft } = this.state;
    if (ending) {
      // Endings with the colours swapped, and bare kings, join the list when they come up.
      if (![...this.material.options].some(({ value }) => value === ending.material))
        this.material.add(new Option(ending.material));
      const [width, height] = editing && draft ? [draft.width, draft.height] : ending.board.split("x");
      select(this.material, ending.material);
      select(this.files, String(width));
      select(this.ranks, String(height));
    }
    say(findButton("#edit"), draft && !editing ? "Back to the placed pieces" : "Place pieces");
    this.drawProgress();
  }

  private drawProgress(): void {
    const { browsed, isOpening, tables } = this.state;
    const { progress } = tables;
    enable(findButton("#explorer-cancel"), isOpening || progress !== undefined);
    const purpose = progress?.under_rule ? " for the fifty-move rule" : "";
    const solving = progress ? `Solving ${progress.material}${purpose}, round ${progress.rounds}…` : "";
    say(findElement("#explorer-progress"), browsed ? `Press Enter to open ${endingName(this.named)}.` : solving);
  }
}

/** Setting a list's value, even to what it was, would disturb a choice being made in it. */
function select(list: HTMLSelectElement, value: string): void {
  if (list.value !== value) list.value = value;
}
