import { Board } from "../chess/board";
import type { Draft } from "../chess/fen";
import { colourOf, isKing, PIECES, pieceImage, pieceName } from "../chess/pieces";
import { chosen, element, find, findElement } from "../dom";
import type { Colour, Men } from "../solver/protocol";
import type { Exploration } from "./state";

/** Places men by hand, in place of the game. It takes any diagram: the engine says afterwards whether that is legal. */
export function connectEditor(state: Exploration): void {
  const [root, game] = [findElement("#editor"), findElement("#explorer-game")];
  const palette = findElement(".palette", root);
  palette.append(...PIECES.map(paletteChoice));
  const place = (men: (before: Men) => Men): void =>
    state.edit(state.draft && withMen(state.draft, men(state.draft.men)));
  const board = new Board(findElement(".board", root), {
    press: (square) => place((men) => placed(men, chosen(palette), square)),
    mayLift: (square) => state.draft?.men[square] !== undefined,
    drop: (from, to) => place(({ [from]: piece, ...rest }) => (piece && to ? { ...rest, [to]: piece } : rest)),
  });
  const clock = find(".clock", HTMLInputElement, root);
  clock.oninput = () => state.edit({ clock: clock.value });
  const rights = [...root.querySelectorAll<HTMLInputElement>(".rights input")];
  for (const right of rights) {
    const others = (): string => state.draft?.castling.replace(right.value, "") ?? "";
    right.onchange = () => state.edit({ castling: others() + (right.checked ? right.value : "") });
  }
  const turn = findElement(".turn", root);
  turn.onchange = () => state.edit({ turn: chosen(turn) as Colour });
  findElement(".primary", root).onclick = () => void state.openDraft();
  findElement(".clear", root).onclick = () => place(() => ({}));
  findElement(".cancel", root).onclick = () => state.dropDraft();
  state.addEventListener("change", () => {
    const { editing, draft, facing } = state;
    if (editing && draft) {
      board.draw(draft, facing);
      find(`[value=${draft.turn}]`, HTMLInputElement, turn).checked = true;
      if (clock.value !== draft.clock) clock.value = draft.clock;
      for (const right of rights) right.checked = draft.castling.includes(right.value);
    }
    const [wanted, other] = editing ? [root, game] : [game, root];
    wanted.hidden = false;
    if (other.contains(document.activeElement)) wanted.focus({ preventScroll: true });
    other.hidden = true;
  });
}

/** A side whose king leaves its square loses its rights, which would else be read as those of Chess960. */
function withMen(draft: Draft, men: Men): Partial<Draft> {
  const moved = Object.entries(draft.men).filter(([at, man]) => isKing(man) && men[at] !== man);
  const isKept = (right: string): boolean => moved.every(([, king]) => colourOf(king) !== colourOf(right));
  return { men, castling: draft.castling.replace(/./g, (right) => (isKept(right) ? right : "")) };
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
  return element("label", {}, radio, pieceImage(piece));
}
