import { Board, sceneMarks } from "../chess/board";
import { other } from "../chess/pieces";
import { outlook, toMove } from "../chess/verdict";
import { element, enable, findButton, findElement, say } from "../dom";
import type { Colour, Step } from "../solver/protocol";

/** A reviewed game, to step through. */
export class Replay {
  private readonly root = findElement("#replay");
  private readonly board = new Board(this.part(".board"));
  private steps: Step[] = [];
  private ply = 0;
  private facing: Colour = "white";

  /** `open` takes a position to the explorer. */
  constructor(open: (link: string, isPractice: boolean) => void) {
    for (const name of Object.keys(this.targets)) this.part(name).onclick = () => this.go(this.targets[name]);
    this.part(".practise").onclick = () => open(this.exercise?.link ?? "", true);
    this.part(".explore").onclick = () => open(this.steps[this.ply]?.link ?? "", false);
    this.part(".turn-board").onclick = () => {
      this.facing = other(this.facing);
      this.draw();
    };
    // Before the board's own arrows, which have no use here.
    this.root.addEventListener("keydown", (event) => this.press(event), { capture: true });
  }

  /** Where each button leads, if anywhere. */
  private get targets(): Record<string, number | undefined> {
    const { ply, steps } = this;
    const mistakes = [...steps.keys()].filter((at) => steps[at]?.mistake);
    const grave = mistakes.filter((at) => steps[at]?.mistake?.changes_result);
    const marked = grave.length > 0 ? grave : mistakes;
    return {
      ".back": ply > 0 ? ply - 1 : undefined,
      ".forward": ply + 1 < steps.length ? ply + 1 : undefined,
      ".next-mistake": marked.find((at) => at > ply) ?? marked.find((at) => at < ply),
    };
  }

  /** After a mistake it is the position before. */
  private get exercise(): Step | undefined {
    return this.steps[this.ply - Number(this.steps[this.ply]?.mistake !== undefined)];
  }

  /** It opens where the ending begins, or else at the end. */
  show(steps: Step[]): void {
    this.steps = steps;
    this.root.hidden = steps.length === 0;
    this.part(".score").replaceChildren(
      ...steps.slice(1).map((step, at) => element("li", {}, this.entry(step, at + 1))),
    );
    const first = steps.findIndex(({ worth }) => worth);
    this.go(first < 0 ? steps.length - 1 : first);
  }

  private part(selector: string): HTMLElement {
    return findElement(selector, this.root);
  }

  private entry({ number = "", san = "", mistake, worth }: Step, ply: number): HTMLButtonElement {
    const label = ply === 1 || !number.endsWith("...") ? `${number}\u00a0` : "";
    const className = mistake?.changes_result ? "blunder" : mistake ? "slower" : worth ? "" : "unjudged";
    return element("button", { className, onclick: () => this.go(ply) }, label + san + (mistake?.glyph ?? ""));
  }

  private press(event: KeyboardEvent): void {
    const { ply, steps } = this;
    const target = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: steps.length - 1 }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.go(target);
  }

  private go(ply: number | undefined): void {
    if (ply === undefined || !this.steps[ply]) return;
    this.ply = ply;
    this.draw();
  }

  private draw(): void {
    const step = this.steps[this.ply];
    if (!step) return;
    const { number, san, mistake, worth, turn } = step;
    const move = number ? `${number}\u00a0${san}${mistake?.glyph ?? ""}` : "The start";
    this.board.draw(step, this.facing, (square) => [
      ...sceneMarks(step, square),
      ...(mistake && square === step.last[1] ? [{ className: "glyph", label: mistake.glyph, meaning: "mistake" }] : []),
    ]);
    say(this.part(".headline"), worth ? outlook(worth, turn) : "Not judged");
    say(this.part(".detail"), mistake ? `${move} ${mistake.remark}.` : `${move}. ${toMove(step)}`);
    say(this.part(".rule"), mistake?.why ? `${mistake.why}.` : "");
    say(this.part(".practise"), mistake ? "Practise this move" : "Practise from here");
    for (const [name, target] of Object.entries(this.targets))
      enable(findButton(name, this.root), target !== undefined);
    this.drawScore();
  }

  /** The list is one tab stop, and scrolls by itself so that the board stays in view. */
  private drawScore(): void {
    const score = this.part(".score");
    const hadFocus = score.contains(document.activeElement);
    for (const [at, button] of score.querySelectorAll("button").entries()) {
      button.ariaCurrent = at + 1 === this.ply ? "step" : null;
      button.tabIndex = at + 1 === Math.max(this.ply, 1) ? 0 : -1;
      if (button.tabIndex < 0) continue;
      score.scrollTop = button.offsetTop - score.clientHeight / 2;
      if (hadFocus) button.focus({ preventScroll: true });
    }
  }
}
