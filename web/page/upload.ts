/** Files that the reader chooses, or drops on the page. */

import { find } from "./dom";
import type { Upload } from "./solver/protocol";

const MOST_MEGABYTES = 32;

/** Calls `open` with each file that is chosen in `area`, or dropped on it. The innermost area takes a drop. */
export function acceptFiles(area: HTMLElement, input: string, open: (upload: Promise<Upload>) => void): void {
  const chooser = find(input, HTMLInputElement);
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) open(read(file));
    // Or the same file could not be chosen again.
    chooser.value = "";
  };
  area.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  area.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    open(read(file));
  });
}

/** The bytes are left as they are: the engine reads them as the command does. */
async function read(file: File): Promise<Upload> {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`The file is too large: the page reads up to ${MOST_MEGABYTES} MB, and the command any size.`);
  return { name: file.name, file: new Uint8Array(await file.arrayBuffer()) };
}
