import statistics
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """Lower is better. `times` is the ratio to reach, and `limit` the most that is allowed."""

    work: str
    unit: str
    ours: float
    baseline: float | None = None
    times: float | None = None
    limit: float | None = None

    @property
    def met(self) -> bool:
        ratio_met = not self.times or (self.baseline or 0) >= self.times * self.ours
        return ratio_met and (self.limit is None or self.ours <= self.limit)

    def __str__(self) -> str:
        targets = [f"{self.times:g}×"] if self.times else []
        targets += [f"≤ {self.limit:g} {self.unit}"] if self.limit is not None else []
        cells = [
            self.work,
            self._amount(self.ours),
            self._amount(self.baseline) if self.baseline else "",
            f"{self.baseline / self.ours:.1f}×" if self.baseline else "",
            ", ".join(targets) + ("" if self.met else ": **missed**"),
        ]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


def forget() -> None:
    """Empty every cache in the engine."""
    for name, module in list(sys.modules.items()):
        if name.startswith("flashpoint_engine"):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def cold_ms(work, runs: int = 7) -> float:
    """The median time, with the caches emptied before each run."""
    times = []
    for _ in range(runs):
        forget()
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)
