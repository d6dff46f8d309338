"""Times every command on a project of this many rows, nine in ten of them confirmed, made from NTREX's news.

usage: commands.py [ROWS [COMMAND...]]     (the import, and then only these commands)
"""

import sys

from common import HALMA, news, run, scratch, spliced, timed, write_lines

DOMAINS = ["health", "farming", "schools", "law"]


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 110_000
    with scratch():
        rows = enumerate(spliced(news("hin", "mar", "eng"), count))
        table = (f"{hin}\t{mar if at % 10 else ''}\t{eng}\t{DOMAINS[at % 4]}" for at, (hin, mar, eng) in rows)
        write_lines("rows.tsv", ["hin\tmar\teng\tdomain", *table])
        run(HALMA, "new", "P", "--from", "hin", "--to", "mar", "--also", "eng")
        for command in [
            "import P rows.tsv",
            "status P",
            "list P",
            "show P 11",
            "history P 12",
            "search P पानी",
            "match P पानी",
            "edit P 11 पाणी --confirm",
            "undo P",
            "review P 12-20 --accept",
            "replace P आहे असे --preview",
            "complete P 21 या",
            "type P pani",
            "term propose P",
            "spelling propose P",
            "check P",
            "export P out.csv",
            "batch send P batch --to Asha --count 100",
            "edit batch 1 पाणी --confirm --user Asha",
            "batch return batch return --user Asha",
            "merge P return",
            "team P",
            "queue P",
            "report P",
            "backup make P",
            "verify P",
            "corpus P",
            "next P",
            "clean P",
            "round export P round",
            "round publish P published",
            "round list P",
            "compare P memory",
            "compare P",
            "study new P first raters --method mqm --rater Bina",
            "results P results.html",
        ]:
            if not sys.argv[2:] or command.startswith(("import P", *sys.argv[2:])):
                timed(command, HALMA, *command.split())


if __name__ == "__main__":
    main()
