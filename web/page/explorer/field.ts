import { find, findElement, say } from "../dom";
import { Refusal } from "../solver/solver";
import { capitalised, describe } from "../words";
import type { Exploration } from "./state";

/** The field that shows the position and takes a new one, and the message when something is wrong. */
export function connectField(state: Exploration): void {
  const field = find("#fen", HTMLInputElement);
  field.oninput = () => state.type(field.value);
  field.onkeydown = ({ key }) => {
    if (key === "Escape") state.type();
  };
  // The first click selects all, so that a paste replaces it. The next one places the caret.
  let isFresh = true;
  field.onblur = () => (isFresh = true);
  field.onclick = () => {
    if (isFresh && field.selectionStart === field.selectionEnd) field.select();
    isFresh = false;
  };
  findElement("#fen-form").onsubmit = (event) => {
    event.preventDefault();
    isFresh = true;
    void state.openField();
  };
  state.addEventListener("change", () => {
    const { typed, fen, problem, editing } = state;
    write(field, typed ?? fen ?? "");
    const message = problem === undefined ? "" : capitalised(describe(problem));
    // On a phone the field is a screen away from the editor's button.
    const isAboutDraft = editing && typed === undefined;
    say(findElement("#fen-error"), isAboutDraft ? "" : message);
    const beside = findElement("#editor .error");
    const isNew = isAboutDraft && message !== "" && beside.textContent !== message;
    say(beside, isAboutDraft ? message : "");
    if (isNew) beside.scrollIntoView({ block: "nearest" });
    field.ariaInvalid = problem instanceof Refusal && !isAboutDraft ? "true" : null;
  });
}

/** Keeps the selection, so that a paste still replaces what was selected for it. */
function write(field: HTMLInputElement, text: string): void {
  const { value, selectionStart: start, selectionEnd: end } = field;
  if (value === text) return;
  field.value = text;
  if (document.activeElement === field) field.setSelectionRange(start, end === value.length ? text.length : end);
}
