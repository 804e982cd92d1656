import { Board } from "../chess/board";
import { isKing, PIECES, pieceImage, pieceName } from "../chess/pieces";
import { chosen, element, find, findElement } from "../dom";
import type { Colour, Men } from "../solver/protocol";
import type { Exploration } from "./state";

/** Places men by hand, in place of the game. It takes any diagram: the engine says afterwards whether that is legal. */
export function connectEditor(state: Exploration): void {
  const [root, game] = [findElement("#editor"), findElement("#explorer-game")];
  const palette = findElement(".palette", root);
  palette.append(...PIECES.map(paletteChoice));
  const board = new Board(findElement(".board", root), (square) =>
    state.edit({ men: placed(state.draft?.men ?? {}, chosen(palette), square) }),
  );
  const turn = findElement(".turn", root);
  turn.onchange = () => state.edit({ turn: chosen(turn) as Colour });
  findElement(".primary", root).onclick = () => void state.openDraft();
  findElement(".clear", root).onclick = () => state.edit({ men: {} });
  findElement(".cancel", root).onclick = () => state.dropDraft();
  state.addEventListener("change", () => {
    const { editing, draft, facing } = state;
    if (editing && draft) {
      board.draw(draft, facing);
      find(`[value=${draft.turn}]`, HTMLInputElement, turn).checked = true;
    }
    const [wanted, other] = editing ? [root, game] : [game, root];
    wanted.hidden = false;
    if (other.contains(document.activeElement)) wanted.focus({ preventScroll: true });
    other.hidden = true;
  });
}

/** A man placed on its like removes it, and a king is moved rather than doubled. */
function placed(men: Men, piece: string, square: string): Men {
  const rest = Object.entries(men).filter(([at, man]) => at !== square && !(isKing(piece) && man === piece));
  return Object.fromEntries(men[square] === piece ? rest : [...rest, [square, piece]]);
}

function paletteChoice(piece: string): HTMLElement {
  const radio = element("input", {
    type: "radio",
    name: "piece",
    value: piece,
    checked: piece === "K",
    ariaLabel: pieceName(piece),
  });
  return element("label", { title: pieceName(piece) }, radio, pieceImage(piece));
}
