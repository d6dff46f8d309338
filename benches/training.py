"""`halma train` beside the round's recipe with PEFT, with the same settings on the same CPU.

usage: training.py quality [EPOCHS]     small-base on Bhilali: chrF++ on test.tsv
       training.py speed CHECKPOINT     pairs a second and memory, on the full-size checkpoint
"""

import json
import re
import sys
from pathlib import Path

from common import HALMA, SHARED, bhilali, run, scratch, timed, write_lines

RECIPE = [sys.executable, "round/train.py", "round", "--lora", "--cpu", "--out", "peft", "--model"]


def prepare(checkpoint: Path, rows: list[list[str]]) -> None:
    run(HALMA, "new", "P", "--from", "hin", "--to", "bhi")
    run(HALMA, "import", "P", write_lines("rows.tsv", ["hin\tbhi", *(f"{hin}\t{bhi}" for hin, _, bhi in rows)]))
    print(run(HALMA, "round", "export", "P", "round").notes)
    run(HALMA, "model", "add", checkpoint, "--name", "base")


def score(name: str, drafts: str) -> None:
    Path("hyp").write_text(drafts, encoding="utf-8")
    scored = run(HALMA, "score", "--json", "--ref", write_lines("ref", [row[2] for row in bhilali("test")]), "hyp")
    print(f"{name}: chrF++ {json.loads(scored.output)['chrf++']:.2f}")


def quality(epochs: str) -> None:
    base, sources = SHARED / "models/small-base", "".join(f"{row[0]}\n" for row in bhilali("test"))
    prepare(base, bhilali("train"))
    print(timed("Halma", HALMA, "train", "round", "--model", "base", "--name", "ours", "--epochs", epochs).notes)
    timed("PEFT", *RECIPE, base, "--epochs", epochs)
    run(HALMA, "model", "add", base, "--adapter", "peft/model", "--name", "theirs")
    for name in ["ours", "theirs"]:
        score(name, run(HALMA, "translate", "--model", name, "--from", "hin", "--to", "bhi", text=sources).output)


def speed(checkpoint: Path) -> None:
    prepare(checkpoint, bhilali("train")[:150])
    Path("round/dev.jsonl").write_text("")
    pairs = len(Path("round/train.jsonl").read_text(encoding="utf-8").splitlines())
    ours = timed("Halma, whole", HALMA, "train", "round", "--model", "base", "--name", "ours", "--epochs", "1")
    theirs = timed("PEFT, whole", *RECIPE, checkpoint, "--epochs", "1", "--batch", "8", "--accumulate", "8")
    seconds = float(re.findall(r"'train_runtime': '?([\d.]+)", theirs.output + theirs.notes)[-1])
    print(f"pairs a second: {pairs / ours.seconds:.2f} with loading and saving; PEFT {pairs / seconds:.2f} without")


if __name__ == "__main__":
    argument = sys.argv[2] if sys.argv[2:] else "2"
    path = Path(argument).resolve()
    with scratch():
        quality(argument) if sys.argv[1] == "quality" else speed(path)
