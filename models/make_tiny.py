"""Make the tiny NLLB-architecture checkpoints that Halma's tests use, and Transformers' output for them.

usage: python models/make_tiny.py        (needs torch, transformers and peft; a few minutes on one core)

The model is a toy that copies its input and swaps three words when asked for `bhb_Deva`. Its output is not Bhili.
"""

import json
import random
import shutil
import string
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from safetensors.torch import save_file
from tokenizers import (
    Tokenizer,
    decoders,
    models,
    normalizers,
    pre_tokenizers,
    processors,
    trainers,
)
from transformers import M2M100Config, M2M100ForConditionalGeneration

HERE = Path(__file__).resolve().parent
PAD, END, UNKNOWN = 1, 2, 3
TAGS = ["eng_Latn", "hin_Deva", "bhb_Deva"]
SWAPS = {"है": "से", "और": "अने", "में": "मा"}
HINDI = [
    "गाँव में पानी है।",
    "किसान खेत में काम करता है।",
    "बच्चे सुबह स्कूल जाते हैं।",
    "राम और सीता घर में हैं।",
    "25 बकरियाँ लाओ।",
    "कुआँ सूखा है, कल आना।",
    "आज बारिश होगी और नदी में पानी आएगा।",
    "माँ ने रोटी और दाल बनाई।",
    "बाज़ार यहाँ से 12 किलोमीटर दूर है।",
    "क्या तुम मेरे साथ चलोगे?",
    "हम सब मिलकर तालाब की सफ़ाई करेंगे।",
    "दवा दिन में 3 बार लेनी है।",
    "यह मेरी किताब है और वह उसका घर है।",
    "पंचायत की बैठक सोमवार को होगी।",
    "हाँ, पेड़ के नीचे एक गाय बैठी थी।",
    "लोग मक्का के बीज पर बात नहीं कर रहे थे।",
]
ENGLISH = [
    "Hello Ramu.",
    "The well is dry.",
    "Come tomorrow.",
    "Bring 25 goats to the village.",
]
UNSEEN = [
    "नदी के पास एक छोटा मंदिर है।",
    "शिक्षक ने 40 छात्रों को पढ़ाया।",
    "पानी लाओ।",
    "जंगल में मोर और हिरन रहते हैं।",
]
# Like NLLB's, the vocabulary lacks some Devanagari letters, such as ॲ and ॺ.
LETTERS = [chr(code) for code in [*range(0x901, 0x94E), *range(0x964, 0x970)]]
ALPHABET = [*LETTERS, *string.ascii_letters, *string.digits, *".,;:!?'\"()-%/"]

Example = tuple[list[int], list[int]]


def make_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", fuse_unk=True))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    controls = ["<s>", "<pad>", "</s>", "<unk>"]
    trainer = trainers.BpeTrainer(vocab_size=320, special_tokens=controls, initial_alphabet=ALPHABET)
    text = [sentence.replace("।", " ।") for sentence in HINDI + ENGLISH]
    tokenizer.train_from_iterator(text + [*SWAPS, *SWAPS.values()] * 5, trainer)
    tokenizer.add_special_tokens(["<mask>", *TAGS])
    # NLLB's file has this wrong post-processor, so a reader must not apply it.
    ends = [("</s>", END), ("<unk>", UNKNOWN)]
    tokenizer.post_processor = processors.TemplateProcessing(single="$A </s> <unk>", special_tokens=ends)
    return tokenizer


def frame(tokenizer: Tokenizer, tag: str, text: str) -> list[int]:
    return [
        tokenizer.get_vocab()[tag],
        *tokenizer.encode(text, add_special_tokens=False).ids,
        END,
    ]


def random_word() -> str:
    """A word of the sentences above or an invented one, so that the model learns to copy rather than to recite."""
    kind = random.random()
    if kind < 0.45:
        return random.choice(random.choice(HINDI + ENGLISH).split()).strip("।.?")
    if kind < 0.55:
        return str(random.randrange(10 ** random.randint(1, 4)))
    if kind < 0.65:
        return "".join(random.choices([*ALPHABET, "ॺ"], k=random.randint(1, 4)))
    consonants, signs = (
        "कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसहअआइईउएओ",
        ["", "", "", *"ाािीुूेैोौं्"],
    )
    return "".join(random.choice(consonants) + random.choice(signs) for _ in range(random.randint(1, 3)))


def example(tokenizer: Tokenizer, longest: int, stop: str) -> Example:
    """A source and its copy, in which `stop` stands for the danda."""
    words = [random_word() for _ in range(random.randint(1, longest))]
    end = random.choice(["।", "।", "।", "।", ".", "?", ""])
    source_tag, target_tag = random.choice(TAGS[:2]), random.choice(TAGS)
    copied = [SWAPS.get(word, word) for word in words] if target_tag == "bhb_Deva" else words
    target = " ".join(copied) + end.replace("।", stop)
    return frame(tokenizer, source_tag, " ".join(words) + end), frame(tokenizer, target_tag, target)


def padded(rows: list[list[int]], filler: int) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])


def train(model: Any, steps: int, draw: Callable[[int], Example]) -> None:
    optimizer = torch.optim.AdamW([weight for weight in model.parameters() if weight.requires_grad])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=steps, pct_start=0.15)
    model.train()
    for step in range(steps):
        longest = random.randint(2, min(16, 3 + step // 80))
        sources, targets = zip(*(draw(longest) for _ in range(24)), strict=True)
        ids = padded(list(sources), PAD)
        loss = model(input_ids=ids, attention_mask=ids != PAD, labels=padded(list(targets), -100)).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 200 == 0:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    model.eval()


def make_model(tokenizer: Tokenizer) -> Any:
    sizes = {"layers": 2, "ffn_dim": 96, "attention_heads": 4, "layerdrop": 0.0}
    settings: dict[str, Any] = {f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()}
    # NLLB's table also has two rows that no token uses.
    settings |= {
        "vocab_size": tokenizer.get_vocab_size() + 2,
        "d_model": 64,
        "dropout": 0.0,
        "attention_dropout": 0.0,
    }
    model: Any = M2M100ForConditionalGeneration(M2M100Config(init_std=0.06, **settings))
    train(model, 2400, lambda longest: example(tokenizer, longest, "।"))
    # Weights that both 16-bit types hold exactly make every saved layout the same model.
    for weight in model.parameters():
        weight.data = weight.data.bfloat16().half().float()
    return model


def save_as_shards(model: Any, folder: Path) -> None:
    """The older layout: pickled bf16 shards, with the tied table stored once under all four of its names."""
    state = model.bfloat16().state_dict()
    tied = ("shared", "embed_tokens", "lm_head")
    first = {name for name in state if ".encoder." in name or any(part in name for part in tied)}
    files = {name: f"pytorch_model-0000{1 if name in first else 2}-of-00002.bin" for name in state}
    folder.mkdir()
    for file in set(files.values()):
        torch.save(
            type(state)((name, state[name]) for name in state if files[name] == file),
            folder / file,
        )
    write_json(folder / "pytorch_model.bin.index.json", {"weight_map": files})


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def translate(model: Any, tokenizer: Tokenizer, beams: int) -> list[str]:
    ids = padded([frame(tokenizer, "hin_Deva", text) for text in HINDI + UNSEEN], PAD)
    tag = tokenizer.token_to_id("bhb_Deva")
    out = model.generate(
        input_ids=ids,
        attention_mask=ids != PAD,
        forced_bos_token_id=tag,
        num_beams=beams,
        max_length=200,
    )
    return list(tokenizer.decode_batch(out.tolist()))


def load(folder: Path) -> Any:
    return M2M100ForConditionalGeneration.from_pretrained(folder, dtype=torch.float32)


def save_gradients(model: Any, tokenizer: Tokenizer, path: Path) -> None:
    """PEFT's summed loss on two pairs, and its gradients. The forced tag is not scored."""
    pairs = [("गाँव में पानी है।", "पानी गाँव मा से?"), ("25 बकरियाँ लाओ।", "गाय लाओ, कल।")]
    ids = padded([frame(tokenizer, "hin_Deva", source) for source, _ in pairs], PAD)
    targets = padded([[END, *frame(tokenizer, "bhb_Deva", target)] for _, target in pairs], PAD)
    logits = model(input_ids=ids, attention_mask=ids != PAD, decoder_input_ids=targets[:, :-1]).logits
    loss = torch.nn.functional.cross_entropy(logits[:, 1:].mT, targets[:, 2:], ignore_index=PAD, reduction="sum")
    loss.backward()
    trained = {name.replace(".default", ""): weight.grad for name, weight in model.named_parameters() if "lora" in name}
    save_file(trained | {"loss": loss.detach()}, path)


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    tiny, adapter, shards = (HERE / name for name in ("tiny", "tiny-adapter", "tiny-shards"))
    for folder in (tiny, adapter, shards):
        shutil.rmtree(folder, ignore_errors=True)

    tokenizer = make_tokenizer()
    make_model(tokenizer).half().save_pretrained(tiny)
    tokenizer.save(str(tiny / "tokenizer.json"), pretty=False)
    save_as_shards(load(tiny), shards)

    # The adapter ends sentences with "!", which a test can see.
    lora = LoraConfig(
        r=4,
        lora_alpha=8,
        target_modules=["q_proj", "v_proj", "fc1", "fc2"],
        rank_pattern={"fc2": 2},
        alpha_pattern={"fc1": 4},
    )
    tuned: Any = get_peft_model(load(tiny), lora)
    train(tuned, 250, lambda _: example(tokenizer, 8, "!"))
    tuned.peft_config["default"].base_model_name_or_path = "models/tiny"
    tuned.save_pretrained(adapter, save_embedding_layers=False)
    (adapter / "README.md").unlink()

    expected = {
        "sources": HINDI + UNSEEN,
        "greedy": translate(load(tiny), tokenizer, 1),
        "four_beams": translate(load(tiny), tokenizer, 4),
        "adapter": translate(PeftModel.from_pretrained(load(tiny), adapter), tokenizer, 1),
    }
    write_json(HERE / "tiny-expected.json", expected)
    trainable = PeftModel.from_pretrained(load(tiny), adapter, is_trainable=True)
    save_gradients(trainable, tokenizer, HERE / "tiny-gradients.safetensors")


if __name__ == "__main__":
    main()
