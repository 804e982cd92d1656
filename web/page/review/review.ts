import { type Child, element, find, findElement, findSelect, offerDownload } from "../dom";
import type { Exploration } from "../explorer/state";
import { leadTo } from "../frame";
import { type Outcome, Task } from "../sections/task";
import type { Review, Upload } from "../solver/protocol";
import type { Solver } from "../solver/solver";
import { acceptFiles } from "../upload";
import { activity, plural } from "../words";
import { Replay } from "./replay";

/** Takes a PGN, pasted or as a file, and has one of its games reviewed. */
export function startReview(reader: Solver, solver: Solver, explorer: Exploration): void {
  const [task, games] = [new Task(findElement("#review .card")), findSelect("#review-game")];
  const text = find("#review-text", HTMLTextAreaElement);
  const replay = new Replay((link, isPractice) => {
    void explorer.open(link, { isPractice, side: null });
    findElement("#explorer-game").focus({ preventScroll: true });
    leadTo(findElement("#explorer-game"));
  });

  const review = async (upload: Upload, signal: AbortSignal): Promise<Outcome> => {
    const game = games.selectedIndex + 1;
    show(undefined);
    solver.shed();
    const answer = await solver.ask("review", { ...upload, game }, signal, (note) =>
      task.say(["busy", activity(note)]),
    );
    show(answer);
    const number = games.length > 1 ? `-${game}` : "";
    offerDownload(
      find("#review-download", HTMLAnchorElement),
      `${upload.name.replace(/\.\w+$/, "")}${number}-annotated.pgn`,
      answer.pgn,
    );
    return summary(answer);
  };

  const show = (answer: Review | undefined): void => {
    replay.show(answer?.steps ?? []);
    findElement("#review-notes").replaceChildren(...(answer ? notes(answer) : []));
  };

  const open = (pending: Promise<Upload>): void =>
    void task.run(async (signal) => {
      const upload = await pending;
      const titles = await reader.ask("games", upload);
      signal.throwIfAborted();
      games.replaceChildren();
      for (const title of titles) games.add(new Option(title));
      games.onchange = () => void task.run((signal) => review(upload, signal));
      findElement("#review-games").hidden = false;
      return review(upload, signal);
    });

  const openText = (): void =>
    open(Promise.resolve({ name: "pasted.pgn", file: new TextEncoder().encode(text.value) }));
  findElement("#review .start").onclick = openText;
  acceptFiles(document.documentElement, "#review-file", (upload) => {
    open(upload);
    leadTo(findElement("#review"));
  });
}

function summary({ steps, judged, flaw }: Review): Outcome {
  if (flaw) return ["broken", `The game could not be followed to its end: ${flaw}`];
  if (judged === 0) return ["stopped", "No move could be judged."];
  const count = (isGrave: boolean): number => steps.filter(({ mistake }) => mistake?.changes_result === isGrave).length;
  const slower = count(false) > 0 ? `, and ${count(false)} lengthened the mate` : "";
  return [
    "pass",
    `${plural(judged, "move")} of ${steps.length - 1} judged: ${count(true) || "none"} changed the result${slower}.`,
  ];
}

function notes({ steps, judged, gaps, concession }: Review): HTMLElement[] {
  const lines: Child[] = [...(concession ? [`${concession}.`] : []), ...gaps.map((gap) => `Not judged ${gap}.`)];
  if (gaps.length > 0)
    lines.push("On a computer, try:", element("code", { className: "hash" }, "fourmen review --time 600 FILE"));
  else if (judged < steps.length - 1)
    lines.push("Moves with more than three pieces besides kings and pawns are not judged.");
  return lines.map((line) => element("p", {}, line));
}
