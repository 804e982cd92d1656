import type { Mark } from "../chess/board";
import { pieceName } from "../chess/pieces";
import { bestMove, counters, ended, toMove, unanswered, unproved, type Verdict } from "../chess/verdict";
import { enable, findButton, findElement, hideIf } from "../dom";
import type { Line, Move, Position, Result } from "../solver/protocol";
import { capitalised, describe } from "../words";
import type { Drills } from "./drills";
import type { Exploration } from "./state";

/** A draw that has lasted for so many of the pupil's moves counts as held. */
const MOVES_TO_HOLD = 15;
const TASKS: Record<Result, string> = { win: "Win", draw: "Hold the draw", loss: "Hold out" };

/** What is said to the pupil during an exercise: the task, a hint, and why a move threw the result away. */
export class Coach {
  /** The first shows the man to move, and the second its move. */
  private hints: { line: Line; count: number } | undefined;
  private refutation: { line: Line; text: string } | undefined;

  constructor(
    private readonly state: Exploration,
    private readonly drills: Drills,
  ) {
    findButton("#hint").onclick = () => this.giveHint();
    findButton("#play-on").onclick = () => state.playBest();
    state.addEventListener("change", () => this.draw());
  }

  /** The move that a hint would give away. */
  private get best(): Move | undefined {
    const { ready, exercise, isYourMove } = this.state;
    return ready && exercise && isYourMove ? bestMove(ready) : undefined;
  }

  private get hintCount(): number {
    return this.best && this.hints?.line === this.state.ready?.line ? (this.hints?.count ?? 0) : 0;
  }

  marksOn(square: string): Mark[] {
    const hinted = [this.best?.from, this.best?.to].slice(0, this.hintCount);
    return hinted.includes(square) ? [{ className: "hinted", meaning: "hint" }] : [];
  }

  verdict(): Verdict | undefined {
    const { exercise, shown, solved, task, thrown, isWorking } = this.state;
    if (!exercise) return undefined;
    if (!solved || !task) return unanswered(shown, isWorking);
    if (thrown) {
      const text = this.refutation?.line === solved.line ? this.refutation.text : "";
      return { headline: `That throws away the ${thrown}`, detail: text || "Finding out why…" };
    }
    if (solved.unproved && !solved.end) return unproved(solved);
    return this.progress(solved, this.state.pupilsResult(task), solved.line.moves.length - exercise.ply);
  }

  private progress(position: Position, goal: Result | undefined, plies: number): Verdict {
    const { side, isYourMove } = this.state;
    const now = this.state.pupilsResult(position) ?? "draw";
    const isOnCourse = now === (goal ?? now);
    const end = ended(position);
    if (end) {
      const praise = plies > 0 && isOnCourse && now !== "loss" ? "Well done. " : "";
      return { ...end, detail: praise + end.detail + (isOnCourse ? "" : ` There was a ${goal} to be had.`) };
    }
    const isHeld = isOnCourse && now === "draw" && plies >= 2 * MOVES_TO_HOLD - 1;
    const remarks = [
      isHeld && `Well done: it has stood for ${MOVES_TO_HOLD} moves.`,
      !isOnCourse && `The ${goal} is gone, unless you take back.`,
      now === "loss" && "It is lost against best play.",
      isYourMove ? this.hint(position) : toMove(position),
    ];
    return {
      headline: isHeld ? "Draw held" : `${TASKS[now]} with ${capitalised(side ?? position.turn)}`,
      detail: remarks.filter(Boolean).join(" "),
      rule: [this.drills.current?.name, counters(position)].filter(Boolean).join(". "),
    };
  }

  private hint({ men, check }: Position): string {
    const { best, hintCount } = this;
    if (!best || hintCount === 0) return check ? "Your move. You are in check." : "Your move.";
    if (hintCount > 1) return `Play ${best.san}.`;
    return `Move the ${pieceName(men[best.from] ?? "")} on ${best.from}. ${this.drills.current?.idea ?? ""}`.trim();
  }

  private giveHint(): void {
    const line = this.state.ready?.line;
    this.hints = line && { line, count: this.hintCount + 1 };
    this.state.changed();
  }

  private draw(): void {
    const { solved, ready, thrown } = this.state;
    enable(findButton("#hint"), this.best !== undefined && this.hintCount < 2);
    hideIf(!thrown || !ready || !bestMove(ready), findButton("#play-on"), findElement("#explorer-game"));
    if (solved && thrown && this.refutation?.line !== solved.line) void this.explain(solved.line);
  }

  private async explain(line: Line): Promise<void> {
    const refutation = (this.refutation = { line, text: "" });
    refutation.text = await this.state.tables.why(line).then(
      (text) => `${text}.`,
      (error: unknown) => `The reason was not found: ${describe(error)}`,
    );
    this.state.changed();
  }
}
