"""Checks `halma score` against sacreBLEU on real files, and times both.

usage: metrics.py     (needs sacrebleu)
"""

import json
import time
import xml.etree.ElementTree as xml

from common import HALMA, SHARED, bhilali, lines, news, run, scratch, write_lines
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest

METRICS = {"chrf++": CHRF(word_order=2), "chrf": CHRF(), "bleu": BLEU(), "ter": TER()}
SENTENCE_METRICS = METRICS | {"bleu": BLEU(effective_order=True)}


def cases() -> dict[str, tuple[list[str], list[str]]]:
    """Hypotheses and references. Every fiftieth line of each is emptied."""
    marathi, hindi = zip(*news("mar", "hin"), strict=True)
    units = xml.parse(SHARED / "data/tico19/all.en-kr.tmx").iter("tu")
    english, kanuri = zip(
        *([" ".join((seg.text or "").split()) for seg in unit.iter("seg")] for unit in units), strict=True
    )
    found = {
        "bhilali": (lines(SHARED / "models/reference/tuned.txt"), [row[2] for row in bhilali("test")]),
        "ntrex": (list(marathi), list(hindi)),
        "tico19": (list(english), list(kanuri)),
    }
    for hypotheses, references in found.values():
        for at in range(0, len(references) - 10, 50):
            hypotheses[at] = references[at + 7] = ""
    return found


def main() -> None:
    with scratch():
        for name, (hypotheses, references) in cases().items():
            score = [HALMA, "score", "--json", "--ref", write_lines("ref", references), write_lines("hyp", hypotheses)]
            each = [json.loads(line) for line in run(*score, "--sentences").output.splitlines()]
            for metric, peer in METRICS.items():
                ours, start = run(*score, "--metric", metric), time.perf_counter()
                theirs = peer.corpus_score(hypotheses, [references]).score
                ratio = (time.perf_counter() - start) / ours.seconds
                alone = SENTENCE_METRICS[metric].sentence_score
                rows = zip(each[:300], hypotheses, references, strict=False)
                gap = max(abs(own[metric] - alone(text, [reference]).score) for own, text, reference in rows)
                own = json.loads(ours.output)[metric]
                print(
                    f"{name} {metric}: {own:.4f}, {theirs:.4f}; sentences within {gap:.4f}; {ratio:.0f} times as fast"
                )
                assert abs(own - theirs) < 0.01 and gap < 0.01
            other = [text if at % 40 else references[at] for at, text in enumerate(hypotheses)]
            ours = run(*score, write_lines("other", other), "--metric", "chrf++")
            systems, metrics = [("hyp", hypotheses), ("other", other)], {"chrf++": METRICS["chrf++"]}
            start = time.perf_counter()
            PairedTest(systems, metrics, [references], "bs")()
            ratio = (time.perf_counter() - start) / ours.seconds
            print(f"{name} paired bootstrap: {ratio:.0f} times as fast")


if __name__ == "__main__":
    main()
