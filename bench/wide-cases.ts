// What the wide benchmark times, and on which data.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { ROOT } from "../tests/support/site.ts";

/** Without a simulation, it is the corn that comes with the page. */
export type Size = { name: string; simulation?: string };

export const SIZES: Size[] = [
  { name: "example" },
  { name: "small", simulation: "grain:samples=100,channels=200,seed=9" },
  { name: "medium", simulation: "grain:samples=1000,channels=1000,seed=9" },
  { name: "large", simulation: "grain:samples=10000,channels=2000,seed=9" },
];

/** The first six are also the flags that take those methods. */
export const KINDS = "step select model split cv method read view control chart export".split(" ");

export type Case = { kind: string; name: string };

/** Milliseconds and megabytes. */
export type Timing = {
  wall: number;
  cpu?: number;
  peak?: number;
  /** Until the charts in sight were drawn. */
  charted?: number;
  /** The longest on the page's thread, if any reached 50 ms. */
  task?: number;
  note?: string;
};

export type Timer = (
  size: Size,
  isWanted: (it: Case) => boolean,
  report: (it: Case, timing: Timing) => void,
) => Promise<void>;

/** A case is stopped after this many seconds. */
export const CAP = Number(process.env.CAP ?? 15);
export const CAPPED = `stopped at ${CAP} s`;

/** Where a method needs settings, or has forms that work in different ways. */
const SPECS: Record<string, string[]> = {
  range: ["range:from=1200,to=2400"],
  list: ["list:at=1200-1300/2100"],
  "spline-pls": ["additive", "curve", "channels"].map((form) => `spline-pls:form=${form}`),
  column: ["column:column=batch,test=b0"],
  group: ["group:column=batch"],
};

/** Every method in the reference, so that a new one is timed without being listed here. */
export const METHODS: Case[] = readFileSync(resolve(ROOT, "docs/reference.md"), "utf8")
  .split(/^## /m)
  .flatMap((section) => {
    const kind = section.match(/^.*`--(\w+)`/)?.[1];
    const names = [...section.matchAll(/^### `(.+?)`/gm)].map((match) => match[1]);
    return kind ? names.flatMap((name) => SPECS[name] ?? name).map((name) => ({ kind, name })) : [];
  });

/** A simulation has no labels, so these need a file. */
export const needsBatches = ({ name }: Case): boolean => name.includes("=batch");
