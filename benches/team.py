"""Times sending, returning, merging, review and reports through the real command line.

Usage: team.py HALMA CORPUS.tsv [--rows N]. Ten translators each get 1,000 drafted rows of a project in which all other
rows are confirmed pairs. Their translations come from the corpus, as in files.py.
"""

import argparse
import csv
import os
import subprocess
import tempfile
from pathlib import Path

from files import rows, timed

TRANSLATORS = 10
ROWS_EACH = 1000


def write_table(path: Path, lines: list[list[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("halma", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rows", type=int, default=110_000)
    options = parser.parse_args()
    halma, texts = options.halma.resolve(), list(rows(options.corpus, options.rows))
    untranslated = TRANSLATORS * ROWS_EACH
    references = {hindi: target for hindi, _, target in texts[:untranslated]}

    def run(*arguments: str) -> None:
        subprocess.run([halma, *arguments], check=True, capture_output=True)

    def translate(project: str, name: str, count: int) -> None:
        """Confirms rows by way of an exported table, which is quicker than a command for each."""
        run("export", project, "table.csv")
        with open("table.csv", encoding="utf-8-sig", newline="") as table:
            header, *lines = list(csv.reader(table))
        for line in lines[:count]:
            line[header.index("bhi")] = references[line[header.index("hin")]]
        write_table(Path("table.csv"), [header, *lines[:count]])
        run("import", project, "table.csv", "--user", name)

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["HALMA_HOME"] = "home"
        sources = [[hindi, english, ""] for hindi, english, _ in texts[:untranslated]]
        write_table(Path("corpus.csv"), [["hin", "eng", "bhi"], *sources, *texts[untranslated:]])
        run("new", "p.halma", "--from", "hin", "--to", "bhi", "--also", "eng")
        run("import", "p.halma", "corpus.csv")
        run("draft", "p.halma")

        names = [f"Translator {number}" for number in range(TRANSLATORS)]
        for number, name in enumerate(names):
            send = ["batch", "send", "p.halma", "batch.halma", "--to", name, "--count", str(ROWS_EACH)]
            receive = ["merge", f"own-{number}.halma", "batch.halma"]
            if number == 0:
                timed("send 1,000 rows and the memory", halma, *send)
                print(f"the batch has {Path('batch.halma').stat().st_size // 1000} KB")
                timed("receive it", halma, *receive)
                translate("own-0.halma", name, 500)
                timed("return 500 rows", halma, "batch", "return", "own-0.halma", "half.halma")
                print(f"the return has {Path('half.halma').stat().st_size // 1000} KB")
            else:
                run(*send)
                run(*receive)
            translate(f"own-{number}.halma", name, ROWS_EACH)
            run("batch", "return", f"own-{number}.halma", f"return-{number}.halma")
            os.remove(f"own-{number}.halma")

        returns = [f"return-{number}.halma" for number in range(TRANSLATORS)]
        timed("merge ten returns of 1,000 rows", halma, "merge", "p.halma", *returns)
        timed("merge them again", halma, "merge", "p.halma", *returns)
        timed("who holds what", halma, "team", "p.halma")
        timed("review queue", halma, "queue", "p.halma")
        timed("report", halma, "report", "p.halma")
        timed("back up", halma, "backup", "make", "p.halma")
        timed("verify", halma, "verify", "p.halma")
        timed("check", halma, "check", "p.halma")
        timed("export a round", halma, "round", "export", "p.halma", "round")
        os.chdir(Path(folder).parent)


if __name__ == "__main__":
    main()
