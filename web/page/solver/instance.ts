import type { Message } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  request_buffer(length: number): number;
  answer_request(send: number, millis: number): void;
}

/** A call with its fields. The bytes of a `file` follow its JSON. */
export interface Request {
  call: string;
  file?: Uint8Array;
}

/** WebAssembly's notation for the parameters and the results of a function. */
const TYPES = { send: [2, 0x7f, 0x7f, 0], millis: [0, 1, 0x7c] };

/**
 * A function table takes only WebAssembly functions, so a callback goes in through this module:
 * `(module (func (export "f") (import "m" "f") TYPE))`.
 */
function adapted(type: number[], callback: WebAssembly.ImportValue): unknown {
  const sections = [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // magic and version
    [1, type.length + 2, 1, 0x60, ...type], // type
    [2, 7, 1, 1, 0x6d, 1, 0x66, 0, 0], // import
    [7, 5, 1, 1, 0x66, 0, 0], // export
  ];
  const module = new WebAssembly.Module(Uint8Array.from(sections.flat()));
  return new WebAssembly.Instance(module, { m: { f: callback } }).exports.f;
}

/** Starts the module, and returns the function that runs one request to its end. */
export function instantiate(
  module: WebAssembly.Module,
  listen: (message: Message, heapBytes: number) => void,
): (request: Request) => void {
  const wasm = new WebAssembly.Instance(module).exports as unknown as Exports;
  // Addresses arrive as signed numbers, and the buffer is replaced whenever memory grows.
  const view = (address: number, length: number): Uint8Array =>
    new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  const receive = (address: number, length: number): void =>
    listen(JSON.parse(new TextDecoder().decode(view(address, length))) as Message, wasm.memory.buffer.byteLength);
  const table = wasm.__indirect_function_table;
  const send = table.grow(1, adapted(TYPES.send, receive));
  const millis = table.grow(1, adapted(TYPES.millis, performance.now.bind(performance)));
  return ({ file = new Uint8Array(), ...request }) => {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const length = json.length + file.length;
    const buffer = view(wasm.request_buffer(length), length);
    buffer.set(json);
    buffer.set(file, json.length);
    wasm.answer_request(send, millis);
  };
}
