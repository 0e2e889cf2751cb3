// A simulation in each kind of file that Overtone reads. Each is written once, and kept.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { ROOT } from "../tests/support/site.ts";
import type { Parts, Table } from "./wide-formats.ts";
import * as formats from "./wide-formats.ts";

export const COMMAND = resolve(ROOT, process.env.OVERTONE ?? "target/release/overtone");

function write(path: string, parts: Parts): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const file = fs.openSync(path, "w");
  for (const part of parts) fs.writeFileSync(file, part);
  fs.closeSync(file);
}

function zip(path: string, files: Iterable<[string, Parts]>): void {
  const cwd = `${path}.parts`;
  for (const [name, parts] of files) write(resolve(cwd, name), parts);
  execFileSync("python3", ["-m", "zipfile", "--create", path, ...fs.readdirSync(cwd)], { cwd });
  fs.rmSync(cwd, { recursive: true });
}

type Writer = (path: string, table: Table) => void;

const whole =
  (format: (table: Table) => Parts): Writer =>
  (path, table) =>
    write(path, format(table));

const oneEach =
  (extension: string, format: (table: Table) => Parts): Writer =>
  (path, { axis, rows }) =>
    zip(
      path,
      rows.map((row) => [`${row.id}.${extension}`, format({ axis, rows: [row] })]),
    );

const WRITERS: Record<string, Writer> = {
  "columns.csv": whole(formats.columns),
  "long.csv": whole(formats.long),
  "blocks.jdx": whole(formats.jcamp),
  "subfiles.spc": whole(formats.spc),
  "matrix.mat": whole(formats.matlab),
  "foss.nir": whole(formats.foss),
  "sheet.xlsx": (path, table) => zip(path, formats.workbook(table)),
  "csv.zip": oneEach("csv", formats.columns),
  "asd.zip": oneEach("asd", formats.asd),
  "omnic.zip": oneEach("spa", formats.omnic),
  "opus.zip": oneEach("0", formats.opus),
};

export const FILES = ["rows.csv", ...Object.keys(WRITERS)];

/** The path of one of `FILES`, of `secondary.csv`, or of `batches.csv`, which adds a label. */
export function file(simulation: string, name: string): string {
  const path = resolve(ROOT, "target/bench", simulation.replaceAll(/\W/g, "-"), name);
  if (fs.existsSync(path)) return path;
  const lines = () => fs.readFileSync(file(simulation, FILES[0]), "utf8").trimEnd().split("\n");
  if (name === "batches.csv") {
    const labelled = (line: string, i: number) => line.replace(",", i ? `,b${i % 8},` : ",batch,");
    write(
      `${path}.new`,
      lines().map((line, i) => `${labelled(line, i)}\n`),
    );
  } else if (name in WRITERS) {
    // The id is followed by four properties.
    const cells = lines().map((line) => line.split(","));
    const [header, ...rows] = cells.map((row) => ({ id: row[0], values: row.slice(5) }));
    WRITERS[name](`${path}.new`, { axis: header.values, rows });
  } else {
    const flags = name === FILES[0] ? [] : ["--secondary"];
    const csv = execFileSync(COMMAND, ["simulate", simulation, ...flags], { maxBuffer: 1 << 30 });
    write(`${path}.new`, [csv]);
  }
  fs.renameSync(`${path}.new`, path);
  return path;
}
