import { span } from "../dom";

/** A press that moves less far is a click. */
const LEAST_PIXELS = 6;

/** What a person may do on a board. */
export interface Hand {
  press(square: string): void;
  mayLift(square: string): boolean;
  lift?(square: string): void;
  /** `to` is undefined off the board. */
  drop(from: string, to: string | undefined): void;
}

/** Dragging a man, by mouse, pen or finger. */
export class Drag {
  private grip: { square: string; down: PointerEvent; ghost?: HTMLElement } | undefined;
  private wasDragged = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly hand: Hand,
  ) {
    root.addEventListener("pointerdown", (event) => this.take(event));
    // On the window, since the pointer may leave the board.
    addEventListener("pointermove", (event) => this.carry(event));
    addEventListener("pointerup", (event) => this.release(event, this.squareAt(event)));
    addEventListener("pointercancel", (event) => this.release(event, this.grip?.square));
    const swallow = (click: MouseEvent): void => {
      if (this.wasDragged && click.detail > 0) click.stopPropagation();
    };
    root.addEventListener("click", swallow, { capture: true });
  }

  /** Only on a man that may be lifted does a finger not scroll the page. */
  mark(cell: HTMLElement, square: string): void {
    cell.classList.toggle("movable", this.hand.mayLift(square));
    cell.classList.toggle("lifted", this.grip?.ghost !== undefined && this.grip.square === square);
  }

  private take(down: PointerEvent): void {
    if (!down.isPrimary) return;
    this.letGo();
    this.wasDragged = false;
    const square = this.squareAt(down);
    if (down.button === 0 && square && this.hand.mayLift(square)) this.grip = { square, down };
  }

  private carry({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const { grip } = this;
    if (grip?.down.pointerId !== pointerId) return;
    if (!grip.ghost) {
      const cell = this.root.querySelector(`[data-square=${grip.square}]`);
      const piece = cell?.querySelector(".piece");
      if (!cell || !piece || Math.hypot(x - grip.down.clientX, y - grip.down.clientY) < LEAST_PIXELS) return;
      grip.ghost = document.body.appendChild(span("ghost", piece.cloneNode(true)));
      grip.ghost.style.width = `${cell.clientWidth}px`;
      cell.classList.add("lifted");
      this.wasDragged = true;
      this.hand.lift?.(grip.square);
    }
    Object.assign(grip.ghost.style, { left: `${x}px`, top: `${y}px` });
  }

  private release({ pointerId }: PointerEvent, to: string | undefined): void {
    const { grip } = this;
    if (grip?.down.pointerId !== pointerId) return;
    this.letGo();
    if (grip.ghost && to !== grip.square) this.hand.drop(grip.square, to);
  }

  private letGo(): void {
    this.grip?.ghost?.remove();
    this.root.querySelector(".lifted")?.classList.remove("lifted");
    this.grip = undefined;
  }

  private squareAt({ clientX, clientY }: PointerEvent): string | undefined {
    const cell = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".square");
    return cell && this.root.contains(cell) ? cell.dataset.square : undefined;
  }
}
