// The built site on a free port, and a browser to open it in.

import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { type Browser, chromium } from "playwright-core";
import sirv from "sirv";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SITE = resolve(ROOT, process.env.SITE ?? "dist");

export type Served = { url: string; close: () => void };

export async function listen(respond: RequestListener): Promise<Served> {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, close: () => server.close().closeAllConnections() };
}

/** Serves the site from a sub-path, as many static hosts would. */
export async function serveSite(folder = SITE, overhear?: RequestListener): Promise<Served> {
  const files = sirv(folder, { dev: true });
  const { url, close } = await listen((request, response) => {
    overhear?.(request, response);
    if (!request.url?.startsWith("/overtone/")) return response.writeHead(404).end();
    request.url = request.url.replace("/overtone", "");
    files(request, response);
  });
  return { url: `${url}overtone/`, close };
}

export function launch(flags: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM || undefined,
    args: ["--disable-gpu", "--disable-quic", ...flags],
  });
}
