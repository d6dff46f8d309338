"""A document of 200 sentences on the GPU: a CUDA build of `halma translate` beside Transformers in fp16.

usage: gpu.py CHECKPOINT     (the full-size one; see engine.py)

Both are loaded and have translated other sentences before the clock starts. Each time is the best of three documents.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from common import HALMA, bhilali, run, scratch, write_lines
from tokenizers import Tokenizer
from transformers import M2M100ForConditionalGeneration

ROWS = 200
PLAIN = str.maketrans("“”‘’—–", "\"\"''--")
END, PAD = 2, 1


def measure(name: str, translate: Callable[[list[str]], list[str]]) -> None:
    rows, times = bhilali("test"), []
    # No document comes twice, since Halma guesses from what it has said.
    for start in [3 * ROWS, 2 * ROWS, ROWS, 0]:
        began = time.perf_counter()
        drafts = translate([row[0] for row in rows[start : start + ROWS]])
        times.append(time.perf_counter() - began)
    references = write_lines("ref", [row[2] for row in rows[:ROWS]])
    score = json.loads(run(HALMA, "score", "--json", "--ref", references, write_lines("hyp", drafts)).output)
    print(f"{name}: {min(times[1:]):.2f} s (all: {[round(each, 2) for each in times]}), chrF++ {score['chrf++']:.2f}")


def ask(process: Any, sources: list[str]) -> list[str]:
    process.stdin.write("".join(f"{source}\n" for source in sources))
    process.stdin.flush()
    return [process.stdout.readline().strip() for _ in sources]


def generate(model: Any, tokenizer: Any, beams: int, batch: int, sources: list[str]) -> list[str]:
    tag, target = tokenizer.token_to_id("hin_Deva"), tokenizer.token_to_id("bhi_Deva")
    encoded = tokenizer.encode_batch([source.translate(PLAIN) for source in sources], add_special_tokens=False)
    order = sorted(range(len(sources)), key=lambda row: len(encoded[row]))
    drafts: dict[int, str] = {}
    for start in range(0, len(order), batch):
        chosen = order[start : start + batch]
        framed = [torch.tensor([tag, *encoded[row].ids, END]) for row in chosen]
        ids = torch.nn.utils.rnn.pad_sequence(framed, batch_first=True, padding_value=PAD).cuda()
        found = model.generate(
            input_ids=ids, attention_mask=ids != PAD, forced_bos_token_id=target, num_beams=beams, max_length=200
        )
        drafts.update(zip(chosen, tokenizer.decode_batch(found.tolist()), strict=True))
    return [drafts[row] for row in range(len(sources))]


def main() -> None:
    checkpoint = Path(sys.argv[1]).resolve()
    with scratch():
        run(HALMA, "model", "add", checkpoint, "--name", "full")
        command = [str(HALMA), "translate", "--model", "full", "--from", "hin", "--to", "bhi"]
        first = run(*command, text="पानी\n")
        print(f"{torch.cuda.get_device_name()}; {first.notes}; start to the first draft: {first}")
        model: Any = M2M100ForConditionalGeneration.from_pretrained(checkpoint, dtype=torch.float16)
        peer = partial(generate, model.cuda().eval(), Tokenizer.from_file(str(checkpoint / "tokenizer.json")))
        for beams in [1, 4]:
            pipe = subprocess.PIPE
            with subprocess.Popen([*command, "--beams", str(beams)], stdin=pipe, stdout=pipe, encoding="utf-8") as ours:
                measure(f"beams {beams}, Halma", partial(ask, ours))
            for batch in [32, ROWS]:
                measure(f"beams {beams}, Transformers in batches of {batch}", partial(peer, beams, batch))


if __name__ == "__main__":
    main()
