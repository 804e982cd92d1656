import type { Message } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  request_buffer(length: number): number;
  answer_request(send: number): void;
}

/**
 * A function table takes only WebAssembly functions, so a callback goes in through this module:
 * `(module (func (export "f") (import "m" "f") (param i32 i32)))`.
 */
const CALLBACK_ADAPTER = Uint8Array.from(
  [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // magic and version
    [1, 6, 1, 0x60, 2, 0x7f, 0x7f, 0], // type
    [2, 7, 1, 1, 0x6d, 1, 0x66, 0, 0], // import
    [7, 5, 1, 1, 0x66, 0, 0], // export
  ].flat(),
);

/** Starts the module, and returns the function that runs one request to its end. */
export function instantiate(module: WebAssembly.Module, listen: (message: Message) => void): (request: object) => void {
  const wasm = new WebAssembly.Instance(module).exports as unknown as Exports;
  // Addresses arrive as signed numbers, and the buffer is replaced whenever memory grows.
  const view = (address: number, length: number): Uint8Array =>
    new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  const receive = (address: number, length: number): void =>
    listen(JSON.parse(new TextDecoder().decode(view(address, length))) as Message);
  const adapter = new WebAssembly.Instance(new WebAssembly.Module(CALLBACK_ADAPTER), { m: { f: receive } });
  const send = wasm.__indirect_function_table.grow(1, adapter.exports.f);
  return (request) => {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    view(wasm.request_buffer(bytes.length), bytes.length).set(bytes);
    wasm.answer_request(send);
  };
}
