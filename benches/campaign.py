"""The Bhili paper's campaign through the command line alone, with Bhilali's references standing in for translators.

usage: campaign.py [ROWS_A_ROUND]

A seed, then three rounds of send, post-edit, return, merge, review, export, train and adopt. It fails unless TER on the
first round's test set falls each time.
"""

import json
import sys
from typing import Any

from common import HALMA, SHARED, bhilali, run, scratch, write_lines

SEED_ROWS = 1000
TRANSLATORS = ["first-translator", "second-translator"]


def halma(*arguments: object, user: str = "coordinator") -> list[Any]:
    return [json.loads(line) for line in run(HALMA, *arguments, "--json", "--user", user).output.splitlines()]


def post_edit(translator: str, batch: str, references: dict[str, str]) -> str:
    """In her own copy of the project. Returns her return."""
    halma("merge", translator, batch, user=translator)
    for row in halma("list", translator, "--status", "new,drafted"):
        halma("edit", translator, row["uid"], "--confirm", references[row["source"]], user=translator)
    return str(halma("batch", "return", translator, f"{translator}.return", user=translator)[0]["file"])


def train_and_adopt(number: int, model: str) -> float:
    halma("round", "export", "P", f"round-{number}")
    name = f"bhi-{number}"
    halma("train", f"round-{number}", "--model", model, "--name", name, "--epochs", 1)
    scores = halma("compare", "P", name, "--round", 1)
    halma("model", "adopt", "P", name)
    return float(next(row["ter"] for row in scores if row["table"] == "scores-hin-bhi" and row["system"] == name))


def main() -> None:
    count, rows = int(sys.argv[1]) if sys.argv[1:] else 800, bhilali("train")
    references, seed = {hin: bhi for hin, _, bhi in rows}, rows[:: len(rows) // SEED_ROWS][:SEED_ROWS]
    with scratch():
        halma("new", "P", "--from", "hin", "--to", "bhi")
        halma("import", "P", write_lines("seed.tsv", ["hin\tbhi", *(f"{hin}\t{bhi}" for hin, _, bhi in seed)]))
        halma("import", "P", write_lines("text.tsv", ["hin", *(row[0] for row in rows if row not in seed)]))
        halma("clean", "P", "--sources", "--skip")
        halma("model", "add", SHARED / "models/small-base", "--name", "base")
        errors = [train_and_adopt(1, "base")]
        for number in (2, 3, 4):
            to = [word for name in TRANSLATORS for word in ("--to", name)]
            batches = halma("batch", "send", "P", "batches", *to, "--count", count, "--most-useful")
            halma("merge", "P", *(post_edit(batch["to"], batch["file"], references) for batch in batches))
            sample = halma("queue", "P", "--sample", 20)
            halma("review", "P", ",".join(row["uid"] for row in sample), "--accept")
            errors.append(train_and_adopt(number, f"bhi-{number - 1}"))
        print(run(HALMA, "round", "list", "P").output, "TER:", *(f"{error:.1f}" for error in errors))
        assert errors == sorted(set(errors), reverse=True), "TER did not fall in every round"


if __name__ == "__main__":
    main()
