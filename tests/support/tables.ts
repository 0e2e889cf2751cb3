// Small edits to CSV text, for making the files that tests upload.

import { readFileSync } from "node:fs";
import { example } from "./page.ts";

export type Rows = string[][];

/** An example's cells, the heading first. */
export function rowsOf(name: string): Rows {
  const lines = readFileSync(example(name), "utf8").trim().split(/\r?\n/);
  return lines.map((line) => line.split(","));
}

export function csv(name: string, rows: Rows): { name: string; text: string } {
  return { name, text: rows.map((row) => `${row.join()}\n`).join("") };
}
