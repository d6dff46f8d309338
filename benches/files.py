"""Times import and export through the real command line, and a TMX import against translate-toolkit's reading.

Usage: files.py HALMA CORPUS.tsv [--rows N] [--formats csv,tmx]. The corpus has the columns id, hin, eng and bhi. Each
row is made of the halves of two of its rows, so that lengths and words are real and no two rows are alike.
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

LANGUAGES = ["hi", "en", "bhi"]
# Reads every text of every unit, and no more.
PEER = """
import sys
from translate.storage import tmx
units = tmx.tmxfile.parsefile(sys.argv[1]).units
assert sum(len(unit.getNodeText(node)) for unit in units for node in unit.getlanguageNodes()) > 0
"""


def rows(corpus: Path, count: int) -> Iterator[list[str]]:
    lines = corpus.read_text(encoding="utf-8").splitlines()[1:]
    verses = [[text.split() for text in line.split("\t")[1:]] for line in lines]
    chance = random.Random(1)
    for _ in range(count):
        halves = zip(chance.choice(verses), chance.choice(verses), strict=True)
        yield [
            " ".join(first[: len(first) // 2] + second[len(second) // 2 :])
            for first, second in halves
        ]


def write_sample(path: Path, texts: Iterator[list[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        if path.suffix == ".csv":
            writer = csv.writer(out)
            writer.writerow(["id", *LANGUAGES])
            writer.writerows([number, *row] for number, row in enumerate(texts, 1))
            return
        out.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4"><header srclang="hi"/><body>\n'
        )
        for number, row in enumerate(texts, 1):
            pairs = zip(LANGUAGES, row, strict=True)
            variants = "".join(
                f'<tuv xml:lang="{tag}"><seg>{escape(text)}</seg></tuv>\n'
                for tag, text in pairs
            )
            out.write(f'<tu tuid="{number}">\n{variants}</tu>\n')
        out.write("</body></tmx>\n")


def timed(what: str, *command: str | Path) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    assert status == 0 and process.stderr, process.communicate()[1].decode()
    print(
        f"{what:34} {seconds:7.2f} s {usage.ru_utime + usage.ru_stime:7.2f} s CPU {usage.ru_maxrss >> 10:6} MB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("halma", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rows", type=int, default=110_000)
    parser.add_argument("--formats", default="csv,tmx", help="to import")
    parser.add_argument("--exports", default="csv,jsonl,xlsx,tmx,xlf")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, halma = Path(name), options.halma.resolve()
        os.environ["HALMA_HOME"] = str(folder / "home")
        for extension in options.formats.split(","):
            sample, project = (
                folder / f"sample.{extension}",
                folder / f"{extension}.halma",
            )
            write_sample(sample, rows(options.corpus, options.rows))
            subprocess.run(
                [
                    halma,
                    "new",
                    project,
                    "--from",
                    "hin",
                    "--to",
                    "bhi",
                    "--also",
                    "eng",
                ],
                check=True,
                capture_output=True,
            )
            timed(
                f"import {extension}, {sample.stat().st_size >> 20} MB",
                halma,
                "import",
                project,
                sample,
            )
            if extension == "tmx":
                timed("translate-toolkit reads it", sys.executable, "-c", PEER, sample)
                timed(
                    "read and check only (--preview)",
                    halma,
                    "import",
                    project,
                    sample,
                    "--preview",
                )
        timed("search", halma, "search", project, "पानी")
        for extension in filter(None, options.exports.split(",")):
            timed(
                f"export {extension}",
                halma,
                "export",
                project,
                folder / f"out.{extension}",
            )


if __name__ == "__main__":
    main()
