"""What the benchmarks share: large corpora made from a small one, and a stopwatch for a command."""

import os
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
HALMA = Path(os.environ.get("HALMA", ROOT / "target/release/halma")).resolve()


@dataclass
class Run:
    seconds: float
    peak_mb: int
    output: str
    notes: str

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.peak_mb:6} MB"


def run(*command: object, text: str = "") -> Run:
    """Needs GNU time: a child's peak memory starts at its parent's size, so a small program goes in between."""
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        start = time.perf_counter()
        timed = ["/usr/bin/time", "--format=%M", *map(str, command)]
        done = subprocess.run(timed, stdin=source, capture_output=True, check=False)
        seconds = time.perf_counter() - start
    *notes, peak = done.stderr.decode().splitlines()
    if done.returncode:
        raise SystemExit("\n".join([" ".join(timed[2:]), *notes]))
    return Run(seconds, int(peak) >> 10, done.stdout.decode(), "\n".join(notes))


def timed(what: str, *command: object) -> Run:
    result = run(*command)
    print(f"{what:36} {result}", flush=True)
    return result


def scratch() -> tempfile.TemporaryDirectory[str]:
    """A folder that is also the working folder, and holds Halma's data folder."""
    folder = tempfile.TemporaryDirectory()
    os.chdir(folder.name)
    os.environ["HALMA_HOME"] = f"{folder.name}/home"
    return folder


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def write_lines(path: str, texts: Iterator[str] | list[str]) -> str:
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{text}\n" for text in texts)
    return path


def bhilali(part: str) -> list[list[str]]:
    """Hindi, English and Bhilali."""
    return [line.split("\t")[1:] for line in lines(SHARED / f"data/bhilali/{part}.tsv")[1:]]


def news(*codes: str) -> list[list[str]]:
    names = ["src.eng" if code == "eng" else f"ref.{code}" for code in codes]
    columns = [lines(SHARED / f"data/ntrex/newstest2019-{name}.txt") for name in names]
    return [[text.strip() for text in row] for row in zip(*columns, strict=True)]


def spliced(rows: list[list[str]], count: int) -> Iterator[list[str]]:
    """Each row joins the halves of two real ones, so that lengths and words are real and few rows are alike."""
    words, chance = [[text.split() for text in row] for row in rows], random.Random(1)
    for _ in range(count):
        halves = zip(chance.choice(words), chance.choice(words), strict=True)
        yield [" ".join(first[: len(first) // 2] + second[len(second) // 2 :]) for first, second in halves]
