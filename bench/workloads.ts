// What is timed. The page (page.ts) and the peers (peers.py) each have a case for every `kind`.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ROOT } from "../tests/support/site.ts";

export type Task =
  | { kind: "cross-validation"; property: string; folds: number; components: number }
  | {
      kind: "selection";
      property: string;
      method: "cars" | "frog";
      iterations: number;
      folds: number;
      components: number;
    }
  | { kind: "parse" };

export type Workload = Task & { name: string; file: string };

/** The public data sets that may not be passed on with the project. */
const DATA = resolve(ROOT, process.env.DATA ?? "../shared/data");
const CORN = resolve(ROOT, "examples/corn-m5.csv");
const WHEAT = resolve(DATA, "wheat-idrc2016/B1.csv");
const DIESEL = resolve(DATA, "diesel/bp50.csv");
const SOIL = resolve(DATA, "soil-chimiometrie2006.csv");
const TALL = simulatedPath(10_000, 1000);

function crossValidation(property: string, folds: number, components: number): Task {
  return { kind: "cross-validation", property, folds, components };
}

function selection(property: string, method: "cars" | "frog", iterations: number): Task {
  return { kind: "selection", property, method, iterations, folds: 5, components: 10 };
}

const WORKLOADS: Workload[] = [
  { name: "corn-loo", file: CORN, ...crossValidation("oil", 80, 15) },
  { name: "wheat-10fold", file: WHEAT, ...crossValidation("protein", 10, 20) },
  { name: "wheat-loo", file: WHEAT, ...crossValidation("protein", 248, 20) },
  { name: "soil-10fold", file: SOIL, ...crossValidation("Ciso", 10, 20) },
  { name: "tall-10fold", file: TALL, ...crossValidation("protein", 10, 20) },
  { name: "cars", file: WHEAT, ...selection("protein", "cars", 50) },
  { name: "frog", file: DIESEL, ...selection("bp50", "frog", 1000) },
  { name: "parse", file: TALL, kind: "parse" },
];

/** The named workloads, or all of them, less those whose data are not on this machine. */
export function choose(names: string[]): Workload[] {
  const known = WORKLOADS.map((workload) => workload.name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) {
    console.error(`There is no workload “${unknown}”. Use any of ${known.join(", ")}.`);
    process.exit(2);
  }
  const chosen = WORKLOADS.filter(({ name }) => names.length === 0 || names.includes(name));
  if (chosen.some(({ file }) => file === TALL)) simulatedFile(10_000, 1000);
  return chosen.filter(({ name, file }) => {
    if (!existsSync(file)) console.error(`Skipping ${name}, which needs ${file}.`);
    return existsSync(file);
  });
}

function simulatedPath(rows: number, channels: number): string {
  return resolve(ROOT, `target/bench/grain-${rows}x${channels}.csv`);
}

/** A CSV from the simulator, with six decimals. It is written once, and kept. */
export function simulatedFile(rows: number, channels: number): string {
  const path = simulatedPath(rows, channels);
  if (existsSync(path)) return path;
  const spec = `grain:samples=${rows},channels=${channels}`;
  const command = ["run", "--quiet", "--locked", "-p", "overtone-cli", "--", "simulate", spec];
  const csv = execFileSync("cargo", command, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 30 });
  const [header, ...lines] = csv.trimEnd().split("\n");
  const rounded = lines.map((line) => {
    const [id, ...values] = line.split(",");
    return [id, ...values.map((value) => Number(value).toFixed(6))].join();
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${[header, ...rounded].join("\n")}\n`);
  return path;
}
