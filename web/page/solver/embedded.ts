/** The script that `binary.ts` falls back on when the page is opened from disk. */

declare const WASM_BASE64: string;

globalThis.embeddedWasm = Uint8Array.from(atob(WASM_BASE64), (character) => character.charCodeAt(0));
