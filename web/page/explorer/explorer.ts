import { readParameter, writeParameter } from "../address";
import { Editor } from "../chess/editor";
import { fenOf } from "../chess/fen";
import { Game } from "../chess/game";
import { GameView } from "../chess/game-view";
import { HeatMap } from "../chess/heat-map";
import { drawHistogram } from "../chess/histogram";
import { capitalised, count, movesToMate, plies, pliesToMate } from "../words";
import { describe, find, findButton, findElement, findSelect, offerNumbers, showFigures } from "../dom";
import type { Ending, Note, Overview, Position } from "../solver/protocol";
import { Refusal, type Solver } from "../solver/solver";

const FIRST_ENDING: Ending = { material: "KBNvK", board: "8x8" };

/** Any ending of up to four men, answered by the engine. */
export class Explorer {
  private readonly field = find("#fen", HTMLInputElement);
  private readonly material = findSelect("#ending");
  private readonly files = findSelect("#files");
  private readonly ranks = findSelect("#ranks");
  private readonly gameRoot = findElement("#explorer-game");
  private readonly game = new Game(
    (fen) => this.lookUp(fen),
    (error) => this.complain(error),
  );
  private readonly editor = new Editor(findElement("#editor"), (draft) => (this.field.value = fenOf(draft)));
  private readonly heatMap: HeatMap;
  private readonly overviews = new Map<string, Overview>();
  /** Counts the positions asked for, so that only the latest opens. */
  private requests = 0;
  /** The URL is left alone until the reader does something here. */
  private touched = false;

  constructor(
    private readonly solver: Solver,
    endings: string[],
  ) {
    const view = new GameView(this.gameRoot, this.game);
    this.heatMap = new HeatMap(solver, view, (error) => this.complain(error));
    this.material.append(...endings.map((ending) => new Option(ending)));
    for (const select of [this.files, this.ranks]) offerNumbers(select, 3, 8, 8);
    this.connectControls();
  }

  /** Opens the position in the URL. A bad one stays in the field, with its message, over the usual first position. */
  async start(): Promise<void> {
    const fen = readParameter("fen")?.replaceAll("_", " ");
    if (fen === undefined) return this.open(this.deepest(FIRST_ENDING));
    this.field.value = fen;
    const asked = this.lookUp(fen);
    await this.open(asked);
    try {
      await asked;
    } catch (error) {
      // The reader has asked for another position meanwhile.
      if (this.requests > 1) return;
      await this.open(this.deepest(FIRST_ENDING));
      this.field.value = fen;
      this.complain(error, "The position in this page’s address could not be opened. ");
    }
  }

  private connectControls(): void {
    for (const type of ["click", "change", "submit"]) {
      findElement("#explorer").addEventListener(type, () => (this.touched = true), { capture: true });
    }
    this.game.addEventListener("change", () => {
      if (this.game.current) this.show(this.game.current.position);
    });
    findElement("#fen-form").onsubmit = (event) => {
      event.preventDefault();
      void this.open(this.lookUp(this.field.value.trim()));
    };
    const openDeepest = (): void => {
      void this.open(this.deepest({ material: this.material.value, board: `${this.files.value}x${this.ranks.value}` }));
    };
    this.material.onchange = findButton("#deepest").onclick = openDeepest;
    this.files.onchange = this.ranks.onchange = () => {
      if (this.editor.isOpen) this.editor.resize(Number(this.files.value), Number(this.ranks.value));
      else openDeepest();
    };
    findButton("#explorer-cancel").onclick = () => {
      findButton("#deepest").focus();
      this.solver.cancel(new Error("The solve was cancelled."));
    };
    findButton("#edit").onclick = () => this.edit();
    findButton("#editor .cancel").onclick = () => this.game.pause();
  }

  private edit(): void {
    this.game.pause();
    this.gameRoot.hidden = true;
    this.editor.open(this.game.current?.position);
  }

  private async open(asked: Promise<Position>): Promise<void> {
    const request = ++this.requests;
    try {
      const position = await asked;
      if (request === this.requests) this.game.open(position);
    } catch (error) {
      if (request === this.requests) this.complain(error);
    }
  }

  private lookUp(fen: string): Promise<Position> {
    return withProgress(this.solver.ask("position", { by: "engine", fen }, showProgress));
  }

  private async deepest(ending: Ending): Promise<Position> {
    const { opening_fen } = await this.overview(ending);
    if (opening_fen === null) throw new Error(`${ending.material} has no legal position on ${ending.board}.`);
    return this.lookUp(opening_fen);
  }

  private async overview({ material, board }: Ending): Promise<Overview> {
    const key = `${material} ${board}`;
    const overview =
      this.overviews.get(key) ??
      (await withProgress(this.solver.ask("overview", { by: "engine", material, board }, showProgress)));
    this.overviews.set(key, overview);
    return overview;
  }

  private show(position: Position): void {
    this.editor.close();
    this.gameRoot.hidden = false;
    this.field.value = position.fen;
    this.field.ariaInvalid = null;
    findElement("#fen-error").textContent = "";
    // Endings with the colours swapped, and bare kings, join the list when they come up.
    if (![...this.material.options].some(({ value }) => value === position.material))
      this.material.add(new Option(position.material));
    this.material.value = position.material;
    this.files.value = String(position.width);
    this.ranks.value = String(position.height);
    if (this.touched) writeParameter("fen", position.fen.replaceAll(" ", "_"));
    this.heatMap.follow(position);
    this.overview(position).then(
      (overview) => {
        if (position === this.game.current?.position) showOverview(position, overview);
      },
      (error: unknown) => this.complain(error),
    );
  }

  private complain(error: unknown, lead = ""): void {
    this.field.ariaInvalid = error instanceof Refusal ? "true" : null;
    findElement("#fen-error").textContent = lead + capitalised(describe(error));
  }
}

function showProgress(note: Note): void {
  if (!("progress" in note)) return;
  const { material, rounds } = note.progress;
  findButton("#explorer-cancel").hidden = false;
  findElement("#explorer-progress").textContent = `Solving ${material}, round ${rounds}…`;
}

function withProgress<T>(answer: Promise<T>): Promise<T> {
  return answer.finally(() => {
    findButton("#explorer-cancel").hidden = true;
    findElement("#explorer-progress").replaceChildren();
  });
}

function showOverview(position: Position, { counts }: Overview): void {
  const { material, board } = position;
  const deepest = counts.deepest_plies;
  findElement("#overview-title").textContent = `All of ${material} on ${board}`;
  drawHistogram(
    findElement("#histogram"),
    counts.histogram,
    position.category === "draw" ? null : pliesToMate(position),
  );
  showFigures(findElement("#overview-figures"), [
    ["Won", count(counts.won)],
    ["Lost", count(counts.lost)],
    ["Drawn", count(counts.draws)],
    deepest === null ? ["Deepest mate", "none"] : ["Deepest mate", `in ${movesToMate(deepest)}`, plies(deepest)],
  ]);
}
