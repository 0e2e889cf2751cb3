"""Times the native peers on one thread.

Takes one workload from workloads.ts as JSON, and prints each peer's best time and its answer.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from ikpls.fast_cross_validation.numpy import PLS as DowndatingPls
from ikpls.numpy import PLS as KernelPls
from numpy.typing import NDArray
from pls4all.sklearn import CARSSelector, RandomFrogSelector
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]
Workload = dict[str, Any]
# Each peer's run gives the lowest RMSECV, where the workload has one.
Peers = dict[str, Callable[[], float | None]]

SECONDS_PER_PEER = 3


def load(workload: Workload) -> tuple[Array, Array]:
    table = pd.read_csv(workload["file"])
    table = table[table[workload["property"]].notna()]
    spectra = table.filter(regex=r"^[\d.]+$").to_numpy(float)
    return np.ascontiguousarray(spectra), table[workload["property"]].to_numpy(float)


def cross_validation(workload: Workload) -> Peers:
    x, y = load(workload)
    folds, components = workload["folds"], workload["components"]
    # Consecutive blocks, the first ones larger by one.
    fold_of_row = np.sort(np.arange(len(y)) % folds)

    def squared_errors(reference: Array, predicted: Array) -> Array:
        """One sum for each count of components."""
        errors = predicted.reshape(components, -1) - reference.ravel()
        return np.asarray(np.square(errors).sum(axis=1))

    def lowest_rmsecv(by_fold: list[Array]) -> float:
        return float(np.sqrt(np.min(np.sum(by_fold, axis=0)) / len(y)))

    def refitting() -> float:
        by_fold = []
        for fold in range(folds):
            held_out = fold_of_row == fold
            pls = KernelPls(algorithm=1, scale_X=False, scale_Y=False)
            pls.fit(x[~held_out], y[~held_out], components)
            by_fold.append(squared_errors(y[held_out], pls.predict(x[held_out])))
        return lowest_rmsecv(by_fold)

    def downdating(algorithm: int) -> float:
        pls = DowndatingPls(algorithm=algorithm, scale_X=False, scale_Y=False)
        by_fold = pls.cross_validate(
            x, y, components, fold_of_row, squared_errors, n_jobs=1, verbose=0
        )
        return lowest_rmsecv(list(by_fold.values()))

    return {
        "ikpls refit": refitting,
        "ikpls fast 1": partial(downdating, 1),
        "ikpls fast 2": partial(downdating, 2),
    }


def selection(workload: Workload) -> Peers:
    x, y = load(workload)
    # Its random frog needs to be told how many wavelengths to keep.
    make = {"cars": CARSSelector, "frog": partial(RandomFrogSelector, top_k=30)}[workload["method"]]

    def select() -> None:
        make(
            n_iterations=workload["iterations"],
            n_components=workload["components"],
            n_folds=workload["folds"],
        ).fit(x, y)

    return {"pls4all": select}


def parse(workload: Workload) -> Peers:
    def read() -> None:
        pd.read_csv(workload["file"])

    return {"pandas": read}


KINDS: dict[str, Callable[[Workload], Peers]] = {
    "cross-validation": cross_validation,
    "selection": selection,
    "parse": parse,
}


def measure(peer: str, run: Callable[[], float | None]) -> dict[str, object]:
    best, deadline = float("inf"), time.perf_counter() + SECONDS_PER_PEER
    while (start := time.perf_counter()) < deadline:
        rmsecv = run()
        best = min(best, time.perf_counter() - start)
    return {"peer": peer, "ms": 1000 * best, "rmsecv": rmsecv}


def main() -> None:
    workload = json.loads(sys.argv[1])
    peers = KINDS[workload["kind"]](workload)
    # ikpls announces each cross-validation on standard output.
    with threadpool_limits(1), redirect_stdout(None):
        results = [measure(peer, run) for peer, run in peers.items()]
    print(json.dumps(results))


if __name__ == "__main__":
    main()
