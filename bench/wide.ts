// Times every method, reader, chart and export, on the command line and on the page.
// `node bench/wide.ts [WORD...]`: each word is a side, a size, a kind or a name, and narrows the run.

import { type Case, KINDS, SIZES, type Timing } from "./wide-cases.ts";
import { timeCommand } from "./wide-command.ts";
import { timePage } from "./wide-page.ts";

const SIDES = { command: timeCommand, page: timePage };

const words = process.argv.slice(2);
const known = [Object.keys(SIDES), SIZES.map((size) => size.name), KINDS];
const names = words.filter((word) => !known.flat().includes(word));

/** Whether the words allow one of a group: by naming it, or by naming none of them. */
function allows(group: string[], one: string): boolean {
  return words.includes(one) || !group.some((word) => words.includes(word));
}

const isWanted = ({ kind, name }: Case): boolean =>
  allows(KINDS, kind) && (names.length === 0 || names.some((part) => name.includes(part)));

function print(side: string, size: string, what: string, figures: string[], note = ""): void {
  const row = side.padEnd(9) + size.padEnd(9) + what.slice(0, 55).padEnd(56);
  console.log(`${row}${figures.map((figure) => figure.padStart(9)).join("")}  ${note}`.trimEnd());
}

print("", "", "", ["wall ms", "CPU ms", "peak MB", "chart ms", "task ms"]);
for (const [side, time] of Object.entries(SIDES).filter(([side]) => allows(known[0], side))) {
  for (const size of SIZES.filter(({ name }) => allows(known[1], name))) {
    await time(size, isWanted, ({ kind, name }: Case, timing: Timing) => {
      const { wall, cpu, peak, charted, task, note } = timing;
      const figures = [wall, cpu, peak, charted, task].map((figure) => figure?.toFixed(0) ?? "");
      print(side, size.name, `${kind} ${name}`, figures, note);
    });
  }
}
