"""Halma's replay beside SIL's Thot on the same rows: chrF++, and the time to draft and learn a sentence.

usage: replay_peer.py HALMA THOT_SCRIPT SEED_TSV SEED_ROWS STREAM_TSV STREAM_ROWS

THOT_SCRIPT is ../shared/tools/thot_replay.py, which needs sil-machine[thot] and sacrebleu.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def first_rows(path: str, rows: str, copy: Path) -> str:
    lines = Path(path).read_text(encoding="utf-8").split("\n")[: int(rows) + 1]
    copy.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(copy)


def report(name: str, command: list[str], score: str) -> float:
    """Runs a replay, prints its figures and returns its milliseconds for each sentence."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    notes = done.stdout + done.stderr
    draft, learn = map(float, re.findall(r"draft ([\d.]+) ms, learn ([\d.]+) ms", notes)[-1])
    print(f"{name}: chrF++ {re.findall(score, notes)[-1]}, draft {draft} ms, learn {learn} ms")
    return draft + learn


def main() -> None:
    halma, thot, seed_path, seed_rows, stream_path, stream_rows = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        seed = first_rows(seed_path, seed_rows, Path(folder, "seed.tsv"))
        stream = first_rows(stream_path, stream_rows, Path(folder, "stream.tsv"))
        replay = [halma, "replay", stream, "--from", "hin", "--to", "bhi", "--seed", seed, "--no-typist"]
        ours = report("Halma", replay, r"chrF\+\+ ([\d.]+)")
        theirs = report("Thot", [sys.executable, thot, seed, seed_rows, stream], r"thot chrF2\+\+ = ([\d.]+)")
    print(f"times as fast: {theirs / ours:.1f}")


if __name__ == "__main__":
    main()
