import type { Exploration, Saved } from "./state";

/** An entry of the browser's history. */
interface Entry {
  fen: string | null;
  saved: Saved | null;
}

/**
 * Keeps the address and the explorer as one. `?fen=` names the position on the board, and the line that led there
 * is stored beside it, for Back and Reload. Each opened position gets an entry, and moves change that entry.
 */
export class Address {
  /** As it was found. It stays so until the reader changes something. */
  private found = current();
  private written = this.found;
  /** The explorer's, when it was last drawn. */
  private historyDepth = 0;
  /** Whether the entry was made for something that can still be cancelled. */
  private canGoBack = false;
  private isGoingBack = false;

  constructor(private readonly state: Exploration) {
    state.addEventListener("change", () => this.draw());
    addEventListener("popstate", () => this.follow());
  }

  /** Whether the visit began with a link to a position, and to no other part of the page. */
  get leadsToExplorer(): boolean {
    return this.found.fen !== null && ["", "#chess"].includes(location.hash);
  }

  open(): Promise<void> {
    const { fen, saved } = (this.written = this.found = current());
    // What was found in an entry needs no new one, so the next drawing must see no rise in the depth.
    this.historyDepth = Infinity;
    return this.state.restore(saved ?? (fen === null ? {} : { line: { start: fen, moves: [] } }));
  }

  private follow(): void {
    const entry = current();
    const isSectionLink = entry.saved === null && entry.fen === this.written.fen;
    const isOurs = this.isGoingBack || isSectionLink || isSame(entry, this.written);
    this.isGoingBack = this.canGoBack = false;
    if (!isOurs) return void this.open();
    this.written = entry;
    this.draw();
  }

  private draw(): void {
    if (this.isGoingBack) return;
    const { historyDepth, isAsLinked, fen, saved } = this.state;
    const newEntries = historyDepth - this.historyDepth;
    this.historyDepth = historyDepth;
    const isAsFound = fen === undefined || (isAsLinked && !this.found.saved?.draft);
    const entry = isAsFound ? this.found : { fen: fen.replaceAll(" ", "_"), saved };
    if (newEntries > 0) {
      history.pushState(entry.saved, "", this.urlOf(entry));
      this.canGoBack = true;
    } else if (!isSame(entry, this.written)) {
      history.replaceState(entry.saved, "", this.urlOf(entry));
    }
    this.written = entry;
    if (newEntries >= 0 || !this.canGoBack) return;
    // Left there, the entry would make the next Back seem to do nothing.
    this.isGoingBack = true;
    history.back();
  }

  private urlOf({ fen }: Entry): URL {
    const url = new URL(location.href);
    // A link to a new position should open on it, not on the section last visited.
    if (fen !== this.written.fen && url.hash !== "#chomp") url.hash = "";
    if (fen === null) url.searchParams.delete("fen");
    else url.searchParams.set("fen", fen);
    // A slash is allowed in a query, and a FEN reads better with it.
    url.search = url.search.replaceAll("%2F", "/");
    return url;
  }
}

function current(): Entry {
  return { fen: new URLSearchParams(location.search).get("fen"), saved: history.state as Saved | null };
}

function isSame(one: Entry, another: Entry): boolean {
  return JSON.stringify(one) === JSON.stringify(another);
}
