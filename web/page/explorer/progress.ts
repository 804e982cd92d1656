import { enable, find, findButton, findElement, hideIf, say } from "../dom";
import { activity } from "../words";
import type { Exploration } from "./state";

/** Beside the board: how far the engine has come, and the buttons that stop it or set it to work again. */
export function connectProgress(state: Exploration): void {
  const game = findElement("#explorer-game");
  const [cancel, retry, more] = [findButton("#explorer-cancel"), findButton("#retry"), findButton("#prove-moves")];
  const bar = find("progress", HTMLProgressElement, game);
  cancel.onclick = () => state.tables.cancel();
  retry.onclick = () => void state.retry();
  more.onclick = () => state.proveMoves();
  const draw = (): void => {
    const { isWorking, hasFailed, hasOpenMoves, ready, tables } = state;
    const note = isWorking ? tables.note : undefined;
    say(findElement("#explorer-progress"), note ? activity(note) : "");
    if (note && "proving" in note) bar.value = note.proving.percent;
    else bar.removeAttribute("value");
    hideIf(!isWorking, findElement(".work", game), game);
    hideIf(!hasFailed, retry, game);
    hideIf(!hasOpenMoves, more, game);
    enable(more, ready !== undefined);
  };
  state.addEventListener("change", draw);
  state.tables.addEventListener("progress", draw);
}
