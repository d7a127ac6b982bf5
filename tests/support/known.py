"""Every known answer, for each of the three sets of formulas."""

from dataclasses import dataclass
from functools import cache

from . import accurate, answers
from .fields import run_for_fields
from .running import ROOT, run

DIGESTS = ROOT / "tests" / "digests.tsv"
SETS = ["exact", "fast", "accurate"]


@cache
def recorded_digests():
    rows = [line.split("\t") for line in DIGESTS.read_text().splitlines() if line[0] != "#"]
    return {(formulas, name): digest for formulas, name, digest in rows}


@dataclass(frozen=True)
class Known:
    formulas: str
    name: str

    def __str__(self):
        return f"{self.name}, {self.formulas}"

    @property
    def arguments(self):
        if self.formulas == "accurate":
            return [accurate.deck_of(self.name)]
        return [answers.deck_of(self.name), f"--arithmetic={self.formulas}"]

    def check(self, *arguments, **options):
        """Runs it as `run` does, and returns its digest."""
        if self.formulas == "accurate":
            report, fields = run_for_fields(*self.arguments, *arguments, **options)
            accurate.assert_answer(self.name, report, fields)
            digest = report["digest"]
        else:
            result = run(*self.arguments, *arguments, **options)
            digest = result.digest
        if self.formulas == "exact":
            answers.assert_known_answer(self.name, result)
        else:
            assert digest == recorded_digests()[self.formulas, self.name], f"digest {digest}"
        return digest


def known(names):
    """Those decks in both of CloverLeaf's arithmetics, and every deck of the accurate scheme."""
    cloverleaf = [Known(formulas, name) for formulas in SETS[:2] for name in names]
    return cloverleaf + [Known("accurate", name) for name in accurate.NAMES]


EVERY_ANSWER = known([*answers.ALL, *answers.EXTENSIONS])
