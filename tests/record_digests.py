"""Writes digests.tsv again. A digest that changes needs a line in the changelog."""

from support.known import DIGESTS, EVERY_ANSWER
from support.running import run

HEADING = """\
# The digests of the two sets of formulas whose rounding is this solver's own, as it computed them.
# They show that every machine and back end rounds alike. record_digests.py writes this file.
"""

if __name__ == "__main__":
    rows = [
        f"{case.formulas}\t{case.name}\t{run(*case.arguments, threads=None).digest}\n"
        for case in EVERY_ANSWER
        if case.formulas != "exact"
    ]
    DIGESTS.write_text(HEADING + "".join(rows))
