"""Fine-tune NLLB or mT5 on a Halma round with Transformers and Accelerate, on one GPU or many machines.

usage: accelerate launch train.py ROUND --model facebook/nllb-200-distilled-600M --out OUT [--lora]

Needs torch, transformers, accelerate and, for --lora, peft. Run the same command again to resume. OUT/model is a
checkpoint for `halma model add`, or with --lora an adapter for its `--adapter`. The defaults are those of `halma train`.
"""

import argparse
import json
import math
import unicodedata
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    DataCollatorForSeq2Seq,
    EarlyStoppingCallback,
    Trainer,
    TrainingArguments,
    set_seed,
)
from transformers.trainer_utils import get_last_checkpoint

LONGEST = 256
# NLLB's vocabulary lacks curly quotes and dashes, and joiners cut a word in two.
PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": " - ", "\u200c": "", "\u200d": ""})


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("round", type=Path)
    parser.add_argument("--model", required=True, help="a checkpoint folder or a hub id")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--lora", action="store_true", help="train an adapter rather than every weight")
    parser.add_argument("--all-directions", action="store_true")
    parser.add_argument("--tag", action="append", default=[], metavar="CODE=TAG", help="borrow a tag for a language")
    parser.add_argument("--related-tag", help="where a new tag starts from (default: the source's)")
    parser.add_argument("--epochs", type=float, default=10)
    parser.add_argument("--learning-rate", type=float, default=5e-4)
    parser.add_argument("--batch", type=int, default=16, help="pairs on each device at once")
    parser.add_argument("--accumulate", type=int, default=4)
    parser.add_argument("--cpu", action="store_true")
    return parser.parse_args()


def add_tags(model: Any, tokenizer: Any, tags: list[str], related: str) -> list[int]:
    """Gives each tag that the model lacks a copy of the related tag's row, and returns their ids."""
    known = tokenizer.get_vocab()
    new = [tag for tag in tags if tag not in known]
    if new and related not in known:
        raise SystemExit(f"the model has no tag {related} to start {new[0]} from; choose one with --related-tag")
    tokenizer.add_tokens(new, special_tokens=True)
    if len(tokenizer) > model.get_input_embeddings().num_embeddings:
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    ids, table = [tokenizer.convert_tokens_to_ids(tag) for tag in new], model.get_input_embeddings().weight.data
    for token in ids:
        table[token] = table[known[related]]
    return ids


def examples(path: Path, directions: list[tuple[str, str]], tokenizer: Any, tags: dict[str, str]) -> list[Any]:
    """NLLB has a tag before each text. A model without `tags` is told the direction in words."""

    def framed(text: str, code: str) -> list[int]:
        ids = tokenizer(unicodedata.normalize("NFKC", text.translate(PLAIN)), add_special_tokens=False).input_ids
        return [*([tokenizer.convert_tokens_to_ids(tags[code])] if tags else []), *ids, tokenizer.eos_token_id]

    rows = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    found = [
        {
            "input_ids": framed(("" if tags else f"translate {source} to {target}: ") + row[source], source),
            "labels": framed(row[target], target),
        }
        for source, target in directions
        for row in rows
        if row.get(source) and row.get(target)
    ]
    return [example for example in found if max(map(len, example.values())) <= LONGEST]


def main() -> None:
    args = arguments()
    set_seed(0)
    manifest = json.loads((args.round / "manifest.json").read_text(encoding="utf-8-sig"))
    source, target = manifest["source"], manifest["target"]
    others = [code for code in manifest["languages"] if code != target]
    every_way = [direction for code in others for direction in ((code, target), (target, code))]
    directions = every_way if args.all_directions else [(source, target)]

    tokenizer: Any = AutoTokenizer.from_pretrained(args.model)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(args.model, dtype=torch.float32)
    is_nllb, tags, new_tokens = model.config.model_type == "m2m_100", {}, []
    if is_nllb:
        tags = manifest["tags"] | dict(choice.split("=") for choice in args.tag)
        used = sorted({tags[code] for direction in directions for code in direction})
        new_tokens = add_tags(model, tokenizer, used, args.related_tag or tags[source])
    if args.lora:
        from peft import LoraConfig, get_peft_model

        lora = LoraConfig(r=16, lora_alpha=32, lora_dropout=0.1, target_modules="all-linear", task_type="SEQ_2_SEQ_LM")
        lora.trainable_token_indices = new_tokens or None
        model = get_peft_model(model, lora)

    train = examples(args.round / "train.jsonl", directions, tokenizer, tags)
    dev = examples(args.round / "dev.jsonl", [(source, target)], tokenizer, tags)
    has_gpu = torch.cuda.is_available() and not args.cpu
    has_bf16 = has_gpu and torch.cuda.is_bf16_supported(including_emulation=False)
    check_every = min(200, math.ceil(len(train) / (args.batch * args.accumulate)))
    settings = TrainingArguments(
        output_dir=str(args.out),
        num_train_epochs=args.epochs,
        per_device_train_batch_size=args.batch,
        gradient_accumulation_steps=args.accumulate,
        learning_rate=args.learning_rate,
        lr_scheduler_type="inverse_sqrt",
        lr_scheduler_kwargs={"timescale": 1000},
        warmup_steps=10,
        adam_beta2=0.98,
        weight_decay=0.01,
        max_grad_norm=1.0,
        bf16=has_bf16,
        # mT5 overflows in fp16.
        fp16=has_gpu and not has_bf16 and is_nllb,
        use_cpu=args.cpu,
        eval_strategy="steps" if dev else "no",
        eval_steps=check_every,
        save_steps=check_every,
        logging_steps=check_every,
        save_total_limit=2,
        load_best_model_at_end=bool(dev),
        label_names=["labels"],
        report_to="none",
    )
    trainer = Trainer(
        model=model,
        args=settings,
        train_dataset=train,
        eval_dataset=dev or None,
        data_collator=DataCollatorForSeq2Seq(tokenizer),
        callbacks=[EarlyStoppingCallback(10)] if dev else None,
    )
    trainer.train(resume_from_checkpoint=get_last_checkpoint(args.out) if args.out.is_dir() else None)
    trainer.save_model(str(args.out / "model"))
    if trainer.is_world_process_zero():
        tokenizer.save_pretrained(args.out / "model")


if __name__ == "__main__":
    main()
