"""Time rivals by turns, and print Markdown tables."""

from collections.abc import Callable, Iterable
from time import perf_counter, sleep
from typing import Any


def race(*jobs: Callable[[], Any], rounds: int = 5) -> tuple[list[float], list[Any]]:
    """Return each job's best time in seconds, and its result. Taking turns shares out the noise."""
    best, results = [float("inf")] * len(jobs), [None] * len(jobs)
    for _ in range(rounds):
        for i, job in enumerate(jobs):
            sleep(0.15)  # until the last job's threads have stopped spinning
            start = perf_counter()
            results[i] = job()
            best[i] = min(best[i], perf_counter() - start)
    return best, results


def table(header: str, rows: Iterable[Iterable[Any]]) -> None:
    print(f"\n| {header} |\n" + "| --- " * (header.count("|") + 1) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"
