import { context } from "esbuild";

export interface Host {
  url: string;
  close(): Promise<void>;
}

/** Serves a folder on loopback as any static host would. Port 0 takes a free one. */
export async function host(folder: string, port: number): Promise<Host> {
  const server = await context({ logLevel: "silent" });
  const bound = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${bound.port}/`, close: () => server.dispose() };
}
