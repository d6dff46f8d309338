"""A T5 checkpoint on 200 NTREX sentences: agreement with Transformers unquantized, and speed beside CTranslate2.

usage: t5.py UNQUANTIZED CHECKPOINT PREFIX FROM TO

UNQUANTIZED is the program that `cargo build -p halma-engine --example unquantized` makes.
"""

import sys
import time
from pathlib import Path
from typing import Any

import ctranslate2
import torch
from common import HALMA, news, run, scratch
from sacrebleu.metrics import CHRF
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MAX_LENGTH = 128


def main() -> None:
    unquantized, checkpoint = (Path(path).resolve() for path in sys.argv[1:3])
    prefix, source, target = sys.argv[3:]
    sources = [row[0] for row in news(source)[:200]]
    text, prefixed = "".join(f"{line}\n" for line in sources), [f"{prefix} {line}" for line in sources]
    tokenizer: Any = AutoTokenizer.from_pretrained(checkpoint)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(checkpoint, dtype=torch.float32).eval()
    theirs = []
    for start in range(0, len(sources), 25):
        batch = tokenizer(prefixed[start : start + 25], padding=True, return_tensors="pt")
        tokens = model.generate(**batch, max_length=MAX_LENGTH, num_beams=1, use_cache=True)
        theirs += tokenizer.batch_decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)
    ours = run(unquantized, checkpoint, prefix, text=text).output.splitlines()
    unequal = [pair for pair in zip(ours, theirs, strict=True) if pair[0].split() != pair[1].split()]
    print(f"unquantized: {len(sources) - len(unequal)} of {len(sources)} lines equal", *unequal[:3], sep="\n")

    with scratch():
        run(HALMA, "model", "add", checkpoint, "--name", "t5", "--prefix", prefix)
        ctranslate2.converters.TransformersConverter(str(checkpoint)).convert("ct2", quantization="int8")
        peer = ctranslate2.Translator("ct2", intra_threads=2)
        pieces = [tokenizer.convert_ids_to_tokens(tokenizer.encode(line)) for line in prefixed]
        for batch_size in [1, 32]:
            translate = ["translate", "--model", "t5", "--from", source, "--to", target, "--batch", batch_size]
            quantized, start_time = run(HALMA, *translate, text=text), time.perf_counter()
            found = peer.translate_batch(pieces, beam_size=1, max_batch_size=batch_size, max_decoding_length=MAX_LENGTH)
            seconds = time.perf_counter() - start_time
            texts = [tokenizer.convert_tokens_to_string(result.hypotheses[0]) for result in found]
            likeness = [CHRF().corpus_score(its, [theirs]).score for its in (quantized.output.splitlines(), texts)]
            print(f"batch {batch_size}: {quantized.seconds:.1f} s, CTranslate2 {seconds:.1f} s;", end=" ")
            print("chrF against unquantized {:.1f}, {:.1f}".format(*likeness))


if __name__ == "__main__":
    main()
