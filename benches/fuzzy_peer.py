"""RapidFuzz's full scan on the queries that fuzzy.rs has just timed, which runs this.

usage: fuzzy_peer.py FOLDER MIN_SCORE LIMIT
"""

import statistics
import sys
import time
from pathlib import Path

from common import lines
from rapidfuzz import __version__, process
from rapidfuzz.distance import Levenshtein


def summary(milliseconds: list[float]) -> tuple[float, float]:
    return statistics.mean(milliseconds), sorted(milliseconds)[len(milliseconds) * 95 // 100]


def main() -> None:
    folder, min_score, limit = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    keys = lines(folder / "keys.txt")
    ours, theirs, matched, differing = [], [], 0, 0
    for line in lines(folder / "results.tsv"):
        milliseconds, score, query = line.split("\t")
        start = time.perf_counter()
        # The margin keeps a match of exactly the least score from being lost to rounding.
        found = process.extract(
            query, keys, scorer=Levenshtein.normalized_similarity, score_cutoff=min_score / 100 - 1e-6, limit=limit
        )
        theirs.append((time.perf_counter() - start) * 1e3)
        ours.append(float(milliseconds))
        matched += bool(found)
        differing += int(score) != (int(found[0][1] * 100 + 1e-6) if found else 0)

    (our_mean, our_p95), (their_mean, their_p95) = summary(ours), summary(theirs)
    print(f"\nmatch at {min_score} and over: {len(ours)} queries, {matched} with a match, {differing} scored otherwise")
    print(f"Halma: mean {our_mean:.2f} ms, p95 {our_p95:.2f} ms")
    print(f"RapidFuzz {__version__}: mean {their_mean:.2f} ms, p95 {their_p95:.2f} ms")
    print(f"times as fast: mean {their_mean / our_mean:.1f}, p95 {their_p95 / our_p95:.1f}")
    sys.exit(differing > 0)


if __name__ == "__main__":
    main()
