#!/usr/bin/env python3
"""Lists the libraries that Halma is built from, by licence. With --texts, also each one's licence files."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=Path(__file__).parent, encoding="utf-8")


def main() -> None:
    tree = cargo("tree", "--workspace", "--target=all", "--edges=normal", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    licences, texts = defaultdict(list), defaultdict(list)
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if package["source"] and (package["name"], f"v{package['version']}") in used:
            name = f"{package['name']} {package['version']}"
            licences[package["license"] or "See its licence file"].append(name)
            for path in sorted(Path(package["manifest_path"]).parent.iterdir()):
                if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "UNLICEN")):
                    texts[path.read_text(encoding="utf-8", errors="replace")].append(name)
    parts = [f"{licence}: {', '.join(names)}\n" for licence, names in sorted(licences.items())]
    parts += [f"{'=' * 80}\n{', '.join(names)}\n\n{text}" for text, names in texts.items() if "--texts" in sys.argv]
    sys.stdout.buffer.write("\n".join(parts).encode())


if __name__ == "__main__":
    main()
