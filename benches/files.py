"""Times import and export through the real command line, and a TMX import against translate-toolkit's reading.

usage: files.py [ROWS]
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.sax.saxutils import escape

from common import HALMA, bhilali, run, scratch, spliced, timed

LANGUAGES = ["hi", "en", "bhi"]
# Reads every text of every unit, and no more.
PEER = """
import sys
from translate.storage import tmx
units = tmx.tmxfile.parsefile(sys.argv[1]).units
assert sum(len(unit.getNodeText(node)) for unit in units for node in unit.getlanguageNodes()) > 0
"""


def write_sample(path: Path, texts: Iterator[list[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        if path.suffix == ".csv":
            writer = csv.writer(out)
            writer.writerow(["id", *LANGUAGES])
            writer.writerows([number, *row] for number, row in enumerate(texts, 1))
            return
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4"><header srclang="hi"/><body>\n')
        for number, row in enumerate(texts, 1):
            pairs = zip(LANGUAGES, row, strict=True)
            variants = "".join(f'<tuv xml:lang="{tag}"><seg>{escape(text)}</seg></tuv>\n' for tag, text in pairs)
            out.write(f'<tu tuid="{number}">\n{variants}</tu>\n')
        out.write("</body></tmx>\n")


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 110_000
    with scratch():
        for extension in ["csv", "tmx"]:
            sample, project = Path(f"sample.{extension}"), f"{extension}.halma"
            write_sample(sample, spliced(bhilali("train"), count))
            run(HALMA, "new", project, "--from", "hin", "--to", "bhi", "--also", "eng")
            timed(f"import {extension}, {sample.stat().st_size >> 20} MB", HALMA, "import", project, sample)
        timed("translate-toolkit reads it", sys.executable, "-c", PEER, sample)
        timed("read and check only (--preview)", HALMA, "import", project, sample, "--preview")
        for extension in ["csv", "jsonl", "xlsx", "tmx", "xlf"]:
            timed(f"export {extension}", HALMA, "export", project, f"out.{extension}")


if __name__ == "__main__":
    main()
