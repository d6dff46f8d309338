"""Make a toy mT5: a blank model and a tokenizer for a round's text, trained by the round's own recipe.

usage: python models/make_tiny_mt5.py [ROUND OUT]

Without arguments it writes models/tiny-mt5, which copies a sentence of its few words and swaps two of them.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import MT5Config, MT5ForConditionalGeneration, PreTrainedTokenizerFast

HERE = Path(__file__).resolve().parent
WORDS = ["गाँव", "खेत", "घर", "नदी", "पानी", "दाल", "गाय"]


def toy_round(folder: Path) -> Path:
    rows = [{"hin": f"{a} में {b} है।", "bhb": f"{a} मा {b} से।"} for a in WORDS for b in WORDS]
    (folder / "train.jsonl").write_text("\n".join(map(json.dumps, rows * 4)))
    (folder / "dev.jsonl").write_text("")
    (folder / "manifest.json").write_text(json.dumps({"source": "hin", "target": "bhb", "languages": ["hin", "bhb"]}))
    return folder


def blank_model(round_folder: Path, folder: Path) -> None:
    manifest = json.loads((round_folder / "manifest.json").read_text())
    codes = [manifest["source"], manifest["target"]]
    rows = [json.loads(line) for line in (round_folder / "train.jsonl").read_text().splitlines()]
    texts = [f"translate {codes[0]} to {codes[1]}: {row[codes[0]]} {row[codes[1]]}" for row in rows]
    tokenizer: Any = Tokenizer(models.Unigram())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.decoder = decoders.Metaspace()
    marks = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    trainer = trainers.UnigramTrainer(vocab_size=1000, special_tokens=list(marks.values()), unk_token="<unk>")
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **marks).save_pretrained(folder)
    # As in mT5-small, the heads together are narrower than the model.
    shape: dict[str, Any] = {
        "d_model": 64,
        "d_kv": 16,
        "num_heads": 3,
        "d_ff": 64,
        "num_layers": 2,
        "dropout_rate": 0.0,
    }
    torch.manual_seed(0)
    config = MT5Config(vocab_size=tokenizer.get_vocab_size(), num_decoder_layers=2, **shape)
    MT5ForConditionalGeneration(config).save_pretrained(folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch, is_toy = Path(name), len(sys.argv) < 3
        round_folder, out = (toy_round(scratch), HERE / "tiny-mt5") if is_toy else map(Path, sys.argv[1:3])
        blank_model(round_folder, scratch / "blank")
        settings = ["--cpu", "--accumulate", "1", "--learning-rate", "0.005", "--epochs", "50" if is_toy else "3"]
        paths = [str(round_folder), "--model", str(scratch / "blank"), "--out", str(scratch / "run")]
        subprocess.run([sys.executable, str(HERE / "train.py"), *paths, *settings], check=True)
        trained: Any = MT5ForConditionalGeneration.from_pretrained(scratch / "run" / "model")
        trained.half().save_pretrained(out)
        PreTrainedTokenizerFast.from_pretrained(scratch / "blank").save_pretrained(out)


if __name__ == "__main__":
    main()
