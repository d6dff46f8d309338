"""Halma's replay beside SIL's Thot on the same rows: chrF++, and the time to draft and learn a sentence.

usage: replay_peer.py SEED_ROWS STREAM_ROWS     (needs sil-machine[thot] and sacrebleu)
"""

import re
import sys

from common import HALMA, SHARED, lines, run, scratch, write_lines


def report(name: str, score: str, *command: object) -> float:
    """Runs a replay, prints its figures and returns its milliseconds for each sentence."""
    done = run(*command)
    notes = done.output + done.notes
    draft, learn = map(float, re.findall(r"draft ([\d.]+) ms, learn ([\d.]+) ms", notes)[-1])
    print(f"{name}: chrF++ {re.findall(score, notes)[-1]}, draft {draft} ms, learn {learn} ms")
    return draft + learn


def main() -> None:
    with scratch():
        parts = zip(["train.tsv", "test.tsv"], map(int, sys.argv[1:]), strict=True)
        seed, stream = (write_lines(name, lines(SHARED / "data/bhilali" / name)[: rows + 1]) for name, rows in parts)
        replay = ["replay", stream, "--from", "hin", "--to", "bhi", "--seed", seed, "--no-typist"]
        ours = report("Halma", r"chrF\+\+ ([\d.]+)", HALMA, *replay)
        thot = [sys.executable, SHARED / "tools/thot_replay.py", seed, sys.argv[1], stream]
        print(f"times as fast: {report('Thot', r'thot chrF2.. = ([0-9.]+)', *thot) / ours:.1f}")


if __name__ == "__main__":
    main()
