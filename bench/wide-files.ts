// A simulation in each kind of file that can hold many spectra. Each is written once, and kept.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { ROOT } from "../tests/support/site.ts";

export const COMMAND = resolve(ROOT, process.env.OVERTONE ?? "target/release/overtone");

type Table = { axis: string[]; rows: { id: string; values: string[] }[] };
type Parts = Iterable<string | Uint8Array>;

const bytes = (values: ArrayBufferView): Uint8Array => new Uint8Array(values.buffer);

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

function* columns({ axis, rows }: Table): Parts {
  yield `nm,${rows.map(({ id }) => id)}\n`;
  for (const [i, at] of axis.entries()) yield `${at},${rows.map(({ values }) => values[i])}\n`;
}

function* long({ axis, rows }: Table): Parts {
  yield "sample,wavelength,value\n";
  for (const { id, values } of rows)
    yield axis.map((at, i) => `${id},${at},${values[i]}\n`).join("");
}

function* jcamp({ axis, rows }: Table): Parts {
  yield `##TITLE=all\n##JCAMP-DX=4.24\n##DATA TYPE=LINK\n##BLOCKS=${rows.length}\n`;
  for (const { id, values } of rows) {
    yield `##TITLE=${id}\n##DATA TYPE=INFRARED SPECTRUM\n##XUNITS=NANOMETERS\n##FIRSTX=${axis[0]}
##LASTX=${axis.at(-1)}\n##NPOINTS=${axis.length}\n##XYDATA=(X++(Y..Y))`;
    yield `${values.map((value, i) => (i % 5 ? value : `\n${axis[i]} ${value}`)).join(" ")}\n##END=\n`;
  }
  yield "##END=\n";
}

function* spc({ axis, rows }: Table): Parts {
  // Many subfiles, the new layout, floats; then the counts, the axis's ends and nanometres.
  const header = Buffer.alloc(512);
  header.set([4, 0x4b, 0, 0x80]);
  header.writeUInt32LE(axis.length, 4);
  header.set(bytes(Float64Array.of(Number(axis[0]), Number(axis.at(-1)))), 8);
  header.writeUInt32LE(rows.length, 24);
  header[28] = 3;
  yield header;
  for (const { values } of rows) {
    yield Buffer.concat([Uint8Array.of(0, 0x80)], 32);
    yield bytes(Float32Array.from(values, Number));
  }
}

function* matlab({ axis, rows }: Table): Parts {
  yield `${"MATLAB 5.0 MAT-file".padEnd(124)}\0\x01IM`;
  // One matrix of doubles, named X: its size, class, shape, name and values.
  const size = 8 * axis.length * rows.length;
  const shape = [rows.length, axis.length];
  yield bytes(Uint32Array.of(14, size + 56, 6, 8, 6, 0, 5, 8, ...shape, 1, 1, 88, 0, 9, size));
  for (const i of axis.keys()) yield bytes(Float64Array.from(rows, (row) => Number(row.values[i])));
}

function* workbook({ axis, rows }: Table): Iterable<[string, Parts]> {
  const schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const link = (type: string, target: string) => [
    `<Relationships><Relationship Id="a" Type="${schema}/${type}" Target="${target}"/></Relationships>`,
  ];
  function* sheet(): Parts {
    yield "<worksheet><sheetData>";
    for (const { id, values } of [{ id: "sample", values: axis }, ...rows]) {
      yield `<row><c t="str"><v>${id}</v></c><c><v>${values.join("</v></c><c><v>")}</v></c></row>`;
    }
    yield "</sheetData></worksheet>";
  }
  const sheets = `<sheets><sheet name="a" sheetId="1" r:id="a"/></sheets>`;
  yield ["[Content_Types].xml", ["<Types/>"]];
  yield ["_rels/.rels", link("officeDocument", "xl/workbook.xml")];
  yield ["xl/workbook.xml", [`<workbook xmlns:r="${schema}">${sheets}</workbook>`]];
  yield ["xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")];
  yield ["xl/worksheets/a.xml", sheet()];
}

const WRITERS: Record<string, (path: string, table: Table) => void> = {
  "columns.csv": (path, table) => write(path, columns(table)),
  "long.csv": (path, table) => write(path, long(table)),
  "blocks.jdx": (path, table) => write(path, jcamp(table)),
  "subfiles.spc": (path, table) => write(path, spc(table)),
  "matrix.mat": (path, table) => write(path, matlab(table)),
  "sheet.xlsx": (path, table) => zip(path, workbook(table)),
  "files.zip": (path, { axis, rows }) =>
    zip(
      path,
      rows.map((row) => [`${row.id}.csv`, columns({ axis, rows: [row] })]),
    ),
};

export const FILES = ["rows.csv", ...Object.keys(WRITERS)];

/** The path of one of `FILES`, or of `secondary.csv`. */
export function file(simulation: string, name: string): string {
  const path = resolve(ROOT, "target/bench", simulation.replaceAll(/\W/g, "-"), name);
  if (fs.existsSync(path)) return path;
  if (name in WRITERS) {
    const lines = fs.readFileSync(file(simulation, FILES[0]), "utf8").trimEnd().split("\n");
    // The id is followed by four properties.
    const cells = lines.map((line) => line.split(","));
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
