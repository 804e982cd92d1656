import { element } from "../dom";
import { describe } from "../words";

const FILE = "fourmen.wasm";
/** A download that delivers nothing for this long has failed. */
const PATIENCE_MILLIS = 20_000;

declare global {
  /** Set by `embedded.js`. */
  var embeddedWasm: Uint8Array<ArrayBuffer> | undefined;
}

/** The bytes that were loaded, and the module compiled from exactly those. */
export interface Binary {
  bytes: Uint8Array<ArrayBuffer>;
  module: WebAssembly.Module;
}

export async function loadBinary(): Promise<Binary> {
  const bytes = await (location.protocol === "file:" ? readEmbedded() : download()).catch((error: unknown) => {
    throw new Error(`${FILE} could not be downloaded (${describe(error)}). Reload the page to try again.`);
  });
  try {
    return { bytes, module: await WebAssembly.compile(bytes) };
  } catch (error) {
    throw new Error(`${FILE} is damaged, or this browser lacks WebAssembly with SIMD (${describe(error)}).`, {
      cause: error,
    });
  }
}

async function download(): Promise<Uint8Array<ArrayBuffer>> {
  const stalled = new AbortController();
  const watch = (): number =>
    window.setTimeout(() => stalled.abort(new Error("the server stopped answering")), PATIENCE_MILLIS);
  let timer = watch();
  const response = await fetch(FILE, { signal: stalled.signal });
  if (!response.ok || !response.body) throw new Error(`HTTP status ${response.status}`);
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    clearTimeout(timer);
    timer = watch();
  }
  clearTimeout(timer);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** A page opened from disk may not fetch, but it may run a script that holds the same bytes. */
async function readEmbedded(): Promise<Uint8Array<ArrayBuffer>> {
  await new Promise((settle) => {
    document.head.append(element("script", { src: "embedded.js", onload: settle, onerror: settle }));
  });
  if (!globalThis.embeddedWasm) throw new Error("embedded.js is missing from this folder");
  return globalThis.embeddedWasm;
}
