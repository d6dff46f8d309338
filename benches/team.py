"""Times sending, returning and merging through the real command line.

usage: team.py [ROWS]

Ten translators each get 1,000 drafted rows of a project in which all other rows are confirmed pairs.
"""

import csv
import os
import sys
from pathlib import Path

from common import HALMA, bhilali, run, scratch, spliced, timed

TRANSLATORS = 10
ROWS_EACH = 1000


def write_table(path: Path, lines: list[list[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(lines)


def main() -> None:
    texts = list(spliced(bhilali("train"), int(sys.argv[1]) if sys.argv[1:] else 110_000))
    untranslated = TRANSLATORS * ROWS_EACH
    references = {hindi: target for hindi, _, target in texts[:untranslated]}

    def translate(project: str, name: str, count: int) -> None:
        """Confirms rows by way of an exported table, which is quicker than a command for each."""
        run(HALMA, "export", project, "table.csv")
        with open("table.csv", encoding="utf-8-sig", newline="") as table:
            header, *lines = list(csv.reader(table))
        for line in lines[:count]:
            line[header.index("bhi")] = references[line[header.index("hin")]]
        write_table(Path("table.csv"), [header, *lines[:count]])
        run(HALMA, "import", project, "table.csv", "--user", name)

    with scratch():
        sources = [[hindi, english, ""] for hindi, english, _ in texts[:untranslated]]
        write_table(Path("corpus.csv"), [["hin", "eng", "bhi"], *sources, *texts[untranslated:]])
        run(HALMA, "new", "p.halma", "--from", "hin", "--to", "bhi", "--also", "eng")
        run(HALMA, "import", "p.halma", "corpus.csv")
        run(HALMA, "draft", "p.halma")

        names = [f"Translator {number}" for number in range(TRANSLATORS)]
        for number, name in enumerate(names):
            send = ["batch", "send", "p.halma", "batch.halma", "--to", name, "--count", str(ROWS_EACH)]
            receive = ["merge", f"own-{number}.halma", "batch.halma"]
            if number == 0:
                timed("send 1,000 rows and the memory", HALMA, *send)
                print(f"the batch has {Path('batch.halma').stat().st_size // 1000} KB")
                timed("receive it", HALMA, *receive)
                translate("own-0.halma", name, 500)
                timed("return 500 rows", HALMA, "batch", "return", "own-0.halma", "half.halma")
                print(f"the return has {Path('half.halma').stat().st_size // 1000} KB")
            else:
                run(HALMA, *send)
                run(HALMA, *receive)
            translate(f"own-{number}.halma", name, ROWS_EACH)
            run(HALMA, "batch", "return", f"own-{number}.halma", f"return-{number}.halma")
            os.remove(f"own-{number}.halma")

        returns = [f"return-{number}.halma" for number in range(TRANSLATORS)]
        timed("merge ten returns of 1,000 rows", HALMA, "merge", "p.halma", *returns)
        timed("merge them again", HALMA, "merge", "p.halma", *returns)


if __name__ == "__main__":
    main()
