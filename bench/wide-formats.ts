// A table of spectra in each format, with no more than a reader needs.

export type Table = { axis: string[]; rows: { id: string; values: string[] }[] };
export type Parts = Iterable<string | Uint8Array>;

const bytes = (values: ArrayBufferView): Uint8Array => new Uint8Array(values.buffer);

const singles = (values: (string | number)[]): Uint8Array =>
  bytes(Float32Array.from(values, Number));

const spacing = (axis: string[]): number =>
  (Number(axis.at(-1)) - Number(axis[0])) / (axis.length - 1);

/** Zeros, but for these fields at their offsets. */
function record(length: number, fields: Record<number, string | ArrayBufferView>): Buffer {
  const all = Buffer.alloc(length);
  for (const [at, field] of Object.entries(fields)) {
    all.set(typeof field === "string" ? Buffer.from(field) : bytes(field), Number(at));
  }
  return all;
}

export function* columns({ axis, rows }: Table): Parts {
  yield `nm,${rows.map(({ id }) => id)}\n`;
  for (const [i, at] of axis.entries()) yield `${at},${rows.map(({ values }) => values[i])}\n`;
}

export function* long({ axis, rows }: Table): Parts {
  yield "sample,wavelength,value\n";
  for (const { id, values } of rows)
    yield axis.map((at, i) => `${id},${at},${values[i]}\n`).join("");
}

export function* jcamp({ axis, rows }: Table): Parts {
  yield `##TITLE=all\n##JCAMP-DX=4.24\n##DATA TYPE=LINK\n##BLOCKS=${rows.length}\n`;
  for (const { id, values } of rows) {
    yield `##TITLE=${id}\n##DATA TYPE=INFRARED SPECTRUM\n##XUNITS=NANOMETERS\n##FIRSTX=${axis[0]}
##LASTX=${axis.at(-1)}\n##NPOINTS=${axis.length}\n##XYDATA=(X++(Y..Y))`;
    yield `${values.map((value, i) => (i % 5 ? value : `\n${axis[i]} ${value}`)).join(" ")}\n##END=\n`;
  }
  yield "##END=\n";
}

export function* spc({ axis, rows }: Table): Parts {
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
    yield singles(values);
  }
}

export function* matlab({ axis, rows }: Table): Parts {
  yield `${"MATLAB 5.0 MAT-file".padEnd(124)}\0\x01IM`;
  // One matrix of doubles, named X: its size, class, shape, name and values.
  const size = 8 * axis.length * rows.length;
  const shape = [rows.length, axis.length];
  yield bytes(Uint32Array.of(14, size + 56, 6, 8, 6, 0, 5, 8, ...shape, 1, 1, 88, 0, 9, size));
  for (const i of axis.keys()) yield bytes(Float64Array.from(rows, (row) => Number(row.values[i])));
}

export function* workbook({ axis, rows }: Table): Iterable<[string, Parts]> {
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

export function* foss({ axis, rows }: Table): Parts {
  // The counts of spectra and points, one segment, even spacing, and that segment's start and step.
  yield record(896, {
    0: Uint16Array.of(1, rows.length, 0, axis.length),
    160: Uint16Array.of(1, axis.length),
    202: Uint16Array.of(1),
    204: singles([axis[0]]),
    232: singles([spacing(axis)]),
  });
  const length = 256 + 128 * Math.ceil(axis.length / 32) + 128;
  for (const { id, values } of rows) yield record(length, { 0: id, 256: singles(values) });
}

/** It and the next two hold the first spectrum alone. */
export function* asd({ axis, rows }: Table): Parts {
  const range = singles([axis[0], spacing(axis)]);
  yield record(484, { 0: "ASD", 191: range, 204: Uint16Array.of(axis.length) });
  yield singles(rows[0].values);
}

export function* omnic({ axis, rows }: Table): Parts {
  // The directory has two keys, each with an offset and a length: the header, and the values.
  yield record(360, {
    0: "Spectral Data File",
    294: Uint16Array.of(2),
    304: Uint16Array.of(2),
    306: Uint32Array.of(336, 24),
    320: Uint16Array.of(3),
    322: Uint32Array.of(360, 4 * axis.length),
    340: Uint32Array.of(axis.length, 3),
    352: singles([axis[0], axis[axis.length - 1]]),
  });
  yield singles(rows[0].values);
}

export function* opus({ axis, rows }: Table): Parts {
  const parameter = (name: string, type: number, value: string | ArrayBufferView) =>
    record(16, { 0: name, 4: Uint16Array.of(type, 4), 8: value });
  // The directory has two blocks, each with its type, words and offset: parameters, and absorbance.
  yield bytes(Uint32Array.of(0xfefe0a0a, 0, 0, 24, 2, 2, 0x1010, 16, 48, 0x1000, axis.length, 112));
  yield parameter("NPT", 0, Int32Array.of(axis.length));
  yield parameter("FXV", 1, Float64Array.of(Number(axis[0])));
  yield parameter("LXV", 1, Float64Array.of(Number(axis.at(-1))));
  yield parameter("DXU", 3, "NM");
  yield singles(rows[0].values);
}
