/** What a link says beside its position. */

import type { Colour } from "../solver/protocol";

export interface Terms {
  /** The side that the reader plays against the computer. */
  side?: Colour | null;
  isPractice?: boolean;
}

/** Of an address or its query. Any other text has none. */
export function termsIn(text: string): Terms {
  const query = new URLSearchParams(/\?([^#]*)/.exec(text)?.[1]);
  const [side, isPractice] = [query.get("side")?.toLowerCase(), /^practi[cs]e$/i.test(query.get("mode") ?? "")];
  if (side === "white" || side === "black") return { side, isPractice };
  return isPractice ? { isPractice } : {};
}

/** The query of a link to a position. */
export function queryFor(link: string, { side, isPractice }: Terms): string {
  const query = new URLSearchParams({ fen: link.replaceAll(" ", "_") });
  if (side) query.set("side", side);
  if (isPractice) query.set("mode", "practice");
  // A slash is allowed in a query, and a FEN reads better with it.
  return `?${query.toString().replaceAll("%2F", "/")}`;
}
