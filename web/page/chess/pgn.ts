import { enable, find, findButton, findElement, say } from "../dom";
import type { Game } from "./game";

/** Connects the button that copies the line. What it reports goes once the line is another. */
export function connectCopy(root: HTMLElement, game: Game): void {
  const button = findButton(".copy", root);
  const box = find(".pgn", HTMLTextAreaElement, root);
  let copy: { pgn: string; refused: boolean } | undefined;
  const draw = (): void => {
    if (copy?.pgn !== game.shown?.pgn) copy = undefined;
    enable(button, game.shown !== undefined);
    say(findElement(".copied", root), !copy ? "" : copy.refused ? "Copy it from here:" : "Copied.");
    if (!copy?.refused && document.activeElement === box) button.focus({ preventScroll: true });
    box.hidden = !copy?.refused;
  };
  button.onclick = async () => {
    box.value = game.shown?.pgn ?? "";
    const attempt = { pgn: box.value, refused: false };
    try {
      await navigator.clipboard.writeText(attempt.pgn);
    } catch {
      // A page on plain HTTP has no clipboard.
      attempt.refused = true;
    }
    copy = attempt;
    draw();
    if (box.hidden) return;
    box.focus();
    box.select();
  };
  game.addEventListener("change", draw);
}
