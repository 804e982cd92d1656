import { isChomp } from "../frame";
import { queryFor, termsIn } from "./link";
import type { Exploration, Saved } from "./state";

/** An entry of the browser's history. */
interface Entry {
  query: string;
  saved: Saved | null;
}

/**
 * Keeps the address and the explorer as one. The query names the position or the exercise, and the line that led
 * there is stored beside it, for Back and Reload. Each opened position gets an entry, and moves change that entry.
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
    return /[?&](fen|mode)=/.test(this.found.query) && ["", "#chess"].includes(location.hash);
  }

  open(): Promise<void> {
    const { query, saved } = (this.written = this.found = current());
    const fen = new URLSearchParams(query).get("fen");
    // What was found in an entry needs no new one, so the next drawing must see no rise in the depth.
    this.historyDepth = Infinity;
    return this.state.restore(
      saved ?? { ...termsIn(query), line: fen === null ? undefined : { start: fen, moves: [] } },
    );
  }

  private follow(): void {
    const entry = current();
    const isSectionLink = entry.saved === null && entry.query === this.written.query;
    const isOurs = this.isGoingBack || isSectionLink || isSame(entry, this.written);
    this.isGoingBack = this.canGoBack = false;
    if (!isOurs) return void this.open();
    this.written = entry;
    this.draw();
  }

  private draw(): void {
    if (this.isGoingBack) return;
    const { historyDepth, isAsLinked, link, saved } = this.state;
    const newEntries = historyDepth - this.historyDepth;
    this.historyDepth = historyDepth;
    const isAsFound = link === undefined || (isAsLinked && !this.found.saved?.draft);
    const entry = isAsFound ? this.found : { query: queryFor(link, saved), saved };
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

  private urlOf({ query }: Entry): URL {
    const url = new URL(location.href);
    // A link to a new position should open on it, not on the section last visited.
    if (query !== this.written.query && !isChomp()) url.hash = "";
    url.search = query;
    return url;
  }
}

function current(): Entry {
  return { query: location.search, saved: history.state as Saved | null };
}

function isSame(one: Entry, another: Entry): boolean {
  return JSON.stringify(one) === JSON.stringify(another);
}
