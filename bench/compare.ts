// Times each workload in the page and then with the native peers, and prints the ratios.
// It fails if the two disagree on the answer, and never because of a time.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { timePage } from "./page.ts";
import { choose, type Workload } from "./workloads.ts";

type Peer = { peer: string; ms: number; rmsecv: number | null };

const TOLERANCE = 1e-6;

function fastestPeer(workload: Workload): Peer {
  // These would keep OpenBLAS from choosing its best kernels for this processor.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const script = resolve(import.meta.dirname, "peers.py");
  const output = execFileSync("python3", [script, JSON.stringify(workload)], { env });
  const peers: Peer[] = JSON.parse(output.toString());
  return peers.reduce((best, peer) => (peer.ms < best.ms ? peer : best));
}

function print(name: string, peer: string, ...figures: string[]): void {
  console.log(name.padEnd(14) + peer.padEnd(16) + figures.map((f) => f.padStart(12)).join(""));
}

const workloads = choose(process.argv.slice(2));
print("workload", "fastest peer", "peer ms", "1 worker ms", "ratio", "pool ms", "ratio", "RMSECV");
for await (const [workload, ours] of timePage(workloads)) {
  const theirs = fastestPeer(workload);
  const beside = (ms: number): string[] => [ms.toFixed(1), `${(theirs.ms / ms).toFixed(1)}×`];
  const times = [theirs.ms.toFixed(1), ...beside(ours.ms), ...beside(ours.pool_ms)];
  print(workload.name, theirs.peer, ...times, ours.rmsecv?.toFixed(6) ?? "");
  if (theirs.rmsecv !== null && !(Math.abs((ours.rmsecv ?? 0) / theirs.rmsecv - 1) < TOLERANCE)) {
    console.error(`${theirs.peer} gave another RMSECV: ${theirs.rmsecv}.`);
    process.exitCode = 1;
  }
}
