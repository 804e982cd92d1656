import { enable, findButton, findElement, findSelect, offerNumbers, say } from "../dom";
import type { Ending } from "../solver/protocol";
import { endingName } from "../words";
import type { Exploration } from "./state";
import { isWhole } from "./tables";

/** The keys that open a list, or choose from an open one. Any other may step through a closed one. */
const CHOOSING_KEYS = ["Enter", " ", "F4"];

/** The lists of endings and board sizes, and the buttons beside them. */
export class Endings {
  private readonly material = findSelect("#ending");
  private readonly files = findSelect("#files");
  private readonly ranks = findSelect("#ranks");
  private readonly guest = new Option();
  private isStepping = false;

  constructor(
    private readonly state: Exploration,
    private readonly endings: string[],
  ) {
    this.material.append(...endings.map((ending) => new Option(ending)));
    for (const list of [this.files, this.ranks]) offerNumbers(list, 3, 8, 8);
    for (const list of [this.material, this.files, this.ranks]) this.connect(list);
    findButton("#deepest").onclick = () => void state.openDeepest(this.named);
    findButton("#edit").onclick = () => state.edit();
    state.addEventListener("change", () => this.draw());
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
    const { ending, editing, draft, browsed } = this.state;
    if (ending) {
      // Any other ending is in the list for as long as it is on the board.
      const isListed = this.endings.includes(ending.material);
      if (isListed) this.guest.remove();
      else if (!this.guest.isConnected || this.guest.text !== ending.material)
        this.material.add(Object.assign(this.guest, { text: ending.material }));
      const [width, height] = editing && draft ? [draft.width, draft.height] : ending.board.split("x");
      select(this.material, ending.material);
      select(this.files, String(width));
      select(this.ranks, String(height));
    }
    say(findButton("#edit"), draft && !editing ? "Back to the placed pieces" : "Place pieces");
    say(findElement("#browsed"), browsed ? `Press Enter to open ${endingName(this.named)}.` : "");
    // Of a larger ending the page solves single positions only.
    enable(findButton("#deepest"), isWhole(this.named));
    for (const list of [this.files, this.ranks]) list.disabled = !isWhole(this.named) && !editing;
  }
}

/** Setting a list's value, even to what it was, would disturb a choice being made in it. */
function select(list: HTMLSelectElement, value: string): void {
  if (list.value !== value) list.value = value;
}
