"""Times cleaning and exporting 110,000 rows, and the steps that Halma shares with OpusFilter beside that program.

usage: cleaning.py     (needs opusfilter)
"""

import sys
from pathlib import Path

from common import HALMA, bhilali, run, scratch, spliced, timed, write_lines

# OpusFilter's nearest steps. It has no near-duplicate search, and its similarity is of words, as Halma's is.
PEER = """
common: {output_directory: ., default_n_jobs: 2}
steps:
- type: preprocess
  parameters: {inputs: [a.hin, a.bhi], outputs: [b.hin, b.bhi], preprocessors: [WhitespaceNormalizer: {}]}
- type: filter
  parameters:
    inputs: [b.hin, b.bhi]
    outputs: [c.hin, c.bhi]
    filters:
    - LengthFilter: {unit: word, min_length: 6, max_length: 80}
    - LengthRatioFilter: {unit: char, threshold: 3}
    - CharacterScoreFilter: {scripts: [Devanagari, Devanagari], thresholds: [0.5, 0.5]}
    - SimilarityFilter: {threshold: 0.95, unit: word}
- type: remove_duplicates
  parameters: {inputs: [c.hin, c.bhi], outputs: [d.hin, d.bhi], compare: [0]}
"""


def main() -> None:
    with scratch():
        rows = list(spliced([[hin, bhi] for hin, _, bhi in bhilali("train")], 110_000))
        files = [write_lines(f"a.{code}", [row[at] for row in rows]) for at, code in enumerate(["hin", "bhi"])]
        run(HALMA, "new", "P", "--from", "hin", "--to", "bhi")
        run(HALMA, "import", "P", *files)
        print(timed("every step, and the export", HALMA, "round", "export", "P", "all").notes)
        run(HALMA, "clean", "P", "--off", "near-duplicate,misaligned")
        ours = timed("the shared steps, and the export", HALMA, "round", "export", "P", "shared")
        program = Path(sys.executable).with_name("opusfilter")
        theirs = timed("OpusFilter", program, write_lines("peer.yaml", [PEER]))
        print(f"times as fast: {theirs.seconds / ours.seconds:.1f}")


if __name__ == "__main__":
    main()
