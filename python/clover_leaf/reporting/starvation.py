"""Whether other work took a run's CPUs, so that its time says nothing of the solver."""

from clover_leaf.reporting.loading import ACCOUNTS
from clover_leaf.reporting.reports import Json, is_on_cpu, leaf_regions

# Regions in which a rank's main thread may sleep of its own accord.
RESTS = ("barrier", "output", "files")
# As the solver blames a host. A shorter loss counts only if it is most of the run.
LEAST_SHARE, LEAST_LOSS_SECONDS = 0.75, 0.1
LEAST_SHARE_OF_A_SHORT_RUN = 0.25


def starved_share(report: Json) -> float | None:
    """The share of the run for which its worst-off rank had a CPU, if that is too little."""
    # A GPU's host may sleep as it waits, and an oversubscribed run is already marked as that.
    if not is_on_cpu(report) or report["run"]["machine"]["oversubscribed"]:
        return None
    regions = leaf_regions(report)
    rest = sum(regions[name]["exclusive"]["max"] for name in RESTS if name in regions)
    shares = []
    for rank in report.get("by_rank") or []:
        if rank["cells"] and rank.keys() >= ACCOUNTS:
            seconds = rank["compute_seconds"] + rank["wait_seconds"]
            needed, had = seconds - rest, rank["cpu_seconds"]
            is_brief = needed - had < LEAST_LOSS_SECONDS
            if 0 <= had < needed * (LEAST_SHARE_OF_A_SHORT_RUN if is_brief else LEAST_SHARE):
                shares.append(had / max(seconds, needed))
    return min(shares, default=None)


def is_starved(report: Json) -> bool:
    return starved_share(report) is not None
