/** The page's state in its URL. */

export function readParameter(name: string): string | null {
  return new URLSearchParams(location.search).get(name);
}

export function writeParameter(name: string, value: string): void {
  const url = new URL(location.href);
  url.searchParams.set(name, value);
  // A slash is allowed in a query, and a FEN reads better with it.
  url.search = url.search.replaceAll("%2F", "/");
  history.replaceState(null, "", url);
}
