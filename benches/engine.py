"""Time `halma translate` beside CTranslate2 int8 on the full-size checkpoint, and print the table.

usage: python benches/engine.py CHECKPOINT [--cpu avx2] [--plain] [--quick] [--work document]

It needs Linux with GNU time, ../shared, and ctranslate2, numpy, sacrebleu, tokenizers, torch and transformers. CHECKPOINT is a folder
outside the repository, which the first run fills (2.5 GB, and 1.3 GB beside it for the two quantized copies).
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy
from common import HALMA, SHARED, run
from sacrebleu.metrics import CHRF
from tokenizers import Tokenizer

# Rows, beams, and whether they go one at a time.
WORKS = {
    "start": (1, 1, True),
    "sentence": (20, 1, True),
    "sentence-beams": (20, 4, True),
    "document": (200, 1, False),
    "document-beams": (200, 4, False),
}
AVX2_ONLY = {
    "HALMA_CPU": "avx2",
    "CT2_FORCE_CPU_ISA": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}
# The decoder's matrices, which every step reads; the output rows come on top.
STEP_BYTES = 12 * 14 * 2**20


def memory_bytes_per_second() -> float:
    parts: list[Any] = [numpy.ones(2**25, dtype=numpy.uint64) for _ in os.sched_getaffinity(0)]
    times = []
    with ThreadPoolExecutor(len(parts)) as pool:
        for _ in range(8):
            start = time.perf_counter()
            list(pool.map(numpy.max, parts))
            times.append(time.perf_counter() - start)
    return float(sum(part.nbytes for part in parts) / min(times))


def prepare(checkpoint: Path) -> tuple[list[str], list[str]]:
    """The two engines' commands, once each has its quantized copy."""
    if not (checkpoint / "pytorch_model.bin").exists():
        subprocess.run([sys.executable, SHARED / "tools/make_full_size.py", checkpoint], check=True)
    os.environ["HALMA_HOME"] = f"{checkpoint}-halma"
    if not run(HALMA, "model", "list").output:
        added = run(HALMA, "model", "add", checkpoint, "--name", "full")
        print(f"model add: {added.seconds:.1f} s, {added.peak_mb} MB")
    ours = [str(HALMA), "translate", "--model", "full", "--from", "hin", "--to", "bhi"]
    return ours, [sys.executable, str(SHARED / "tools/ctranslate2_baseline.py"), str(checkpoint)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--cpu", choices=["avx2"], help="keep both engines from using VNNI and AVX-512")
    parser.add_argument("--plain", action="store_true", help="also time CTranslate2 without --vmap")
    parser.add_argument("--work", choices=list(WORKS), action="append")
    parser.add_argument("--quick", action="store_true", help="take a quarter of the rows")
    args = parser.parse_args()
    os.environ.update(AVX2_ONLY if args.cpu else {})
    ours, peer = prepare(args.checkpoint.resolve())
    engines = {"Halma": ours, "CTranslate2 --vmap": [*peer, "--vmap"]} | ({"CTranslate2": peer} if args.plain else {})
    table = (SHARED / "data/bhilali/test.tsv").read_text(encoding="utf-8").splitlines()[1:]
    _, sources, _, references = map(list, zip(*(row.split("\t") for row in table), strict=True))
    tokenizer = Tokenizer.from_file(str(args.checkpoint / "tokenizer.json"))

    # These runs bring each engine's weights into the page cache.
    for command in (ours, [*peer, "--vmap"]):
        run(*command, text="पानी\n")
    print(run(HALMA, "model", "list").notes)
    bandwidth = memory_bytes_per_second()
    print(f"memory: {bandwidth / 1e9:.0f} GB/s, so a step takes at least {STEP_BYTES / bandwidth * 1000:.1f} ms\n")
    print("| work | engine | seconds | times Halma's | tokens | ms a token | peak MB | chrF++ |\n" + "|---" * 8 + "|")
    for work in args.work or WORKS:
        rows, beams, is_single = WORKS[work]
        rows = max(1, rows // 4) if args.quick else rows
        for name, command in engines.items():
            text = "".join(f"{line}\n" for line in sources[:rows])
            result = run(*command, "--beams", beams, *(["--batch", 1] if is_single else []), text=text)
            drafts, report = result.output.splitlines(), result.notes.rpartition("\n")[2]
            # Halma's time is always the whole process. The peer's leaves out its start, except where that is the work.
            seconds = result.seconds if name == "Halma" or work == "start" else json.loads(report)["translate_s"]
            if name == "Halma":
                our_seconds = seconds
            tokens = sum(len(tokenizer.encode(line, add_special_tokens=False)) + 1 for line in drafts)
            score = CHRF(word_order=2).corpus_score(drafts, [references[:rows]]).score
            times = f"{seconds:.2f} | {seconds / our_seconds:.1f} | {tokens} | {seconds / tokens * 1000:.1f}"
            print(f"| {work} | {name} | {times} | {result.peak_mb} | {score:.2f} |", flush=True)


if __name__ == "__main__":
    main()
