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

/** 3000 spectra in 13 MB, which is enough to be read in strips. `oil` is the height of one of two bands. */
export function mixtures(): Rows {
  const channels = Array.from({ length: 500 }, (_, i) => i);
  const band = (i: number, centre: number): number => Math.exp(-(((i - centre) / 60) ** 2));
  const row = (_: unknown, n: number): string[] => {
    const [oil, water] = [Math.sin(n) ** 2, Math.cos(1.7 * n) ** 2];
    const value = (i: number): number =>
      oil * band(i, 200) + water * band(i, 260) + 0.01 * Math.sin(n * n * i) ** 2;
    return [`s${n}`, oil.toFixed(3), ...channels.map((i) => value(i).toFixed(6))];
  };
  const header = ["sample", "oil", ...channels.map((i) => String(2500 - 2 * i))];
  return [header, ...Array.from({ length: 3000 }, row)];
}
