import { element, findElement } from "../dom";
import type { Report } from "../solver/protocol";
import { compare, inFull } from "./comparison";
import { badge, type Outcome } from "./task";

export function clearDecomposition(): void {
  findElement("#decomposition .table").hidden = true;
  findElement("#decomposition .status").replaceChildren();
}

/** Sets the solve in one piece beside the solve in segments, field by field. */
export function showDecomposition(whole: Report, segmented: Report): Outcome {
  const fields = compare(whole, segmented);
  const lines = fields.map(({ label, left, right, same }) => {
    const result = element("td", {}, badge(same ? ["pass", "Same"] : ["fail", "Differ"]));
    return element(
      "tr",
      { className: same ? "pass" : "fail" },
      element("th", { scope: "row" }, label),
      element("td", {}, inFull(left)),
      element("td", {}, inFull(right)),
      result,
    );
  });
  const differing = fields.filter(({ same }) => !same).length;
  const outcome: Outcome =
    differing === 0
      ? ["pass", `All ${fields.length} fields are the same.`]
      : ["fail", `${differing} of ${fields.length} fields differ.`];
  findElement("#decomposition tbody").replaceChildren(...lines);
  findElement("#decomposition .table").hidden = false;
  findElement("#decomposition .status").replaceChildren(badge(outcome));
  return outcome;
}
