import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { find, findElement, offerDownload } from "../dom";
import { count } from "../words";

/** Hashes the bytes that were compiled. `crypto.subtle` would not do: it is missing on plain HTTP. */
export function showProvenance(bytes: Uint8Array<ArrayBuffer>): void {
  findElement("#binary-hash").textContent = bytesToHex(sha256(bytes));
  const link = find("#binary-download", HTMLAnchorElement);
  offerDownload(link, "fourmen.wasm", bytes);
  link.textContent = `Save these ${count(bytes.length)} bytes`;
}
