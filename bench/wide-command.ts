// Times the `overtone` command, from its start to its end. It needs GNU time.

import { spawnSync } from "node:child_process";
import {
  CAP,
  CAPPED,
  type Case,
  METHODS,
  needsBatches,
  type Timer,
  type Timing,
} from "./wide-cases.ts";
import { COMMAND, FILES, file } from "./wide-files.ts";

function run(args: string[]): Timing {
  const timed = ["--quiet", "--format", "%e %U %S %M", "timeout", String(CAP), COMMAND, ...args];
  const { status, stderr, error } = spawnSync("time", timed, {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (error) throw error;
  const lines = stderr.trimEnd().split("\n");
  const [wall, user, system, peak] = (lines.pop() ?? "").split(" ").map(Number);
  const note = status === 0 ? undefined : status === 124 ? CAPPED : lines.at(-1);
  return { wall: 1e3 * wall, cpu: 1e3 * (user + system), peak: peak / 1e3, note };
}

export const timeCommand: Timer = async ({ simulation }, isWanted, report) => {
  if (!simulation) return;
  const data = (name = FILES[0]) => file(simulation, name);
  const time = (it: Case, args: () => string[]) => isWanted(it) && report(it, run(args()));
  const property = ["--property", "protein"];

  for (const { kind, name } of METHODS) {
    const own = needsBatches({ kind, name }) ? "batches.csv" : FILES[0];
    const command = () =>
      kind === "method" ? ["transfer", data(), data("secondary.csv")] : ["calibrate", data(own)];
    time({ kind, name }, () => [...command(), ...property, `--${kind}`, name]);
  }
  for (const name of FILES) time({ kind: "read", name }, () => ["convert", data(name)]);

  const model = () => `${data()}.json`;
  const save = () => ["calibrate", data(), ...property, "--save", model()];
  time({ kind: "export", name: "model" }, save);
  time({ kind: "export", name: "predictions" }, () => {
    run(save());
    return ["predict", model(), data()];
  });
  time({ kind: "export", name: "simulation" }, () => ["simulate", simulation]);
};
