//! Every layout that a checkpoint comes in, and the ways in which it can be wrong.

use std::collections::HashMap;

use candle_core::{DType, Device, Tensor, safetensors};
use halma_engine::{Error, checkpoint_tags, verify};
use serde_json::{Value, json};

use super::*;

type Tensors = HashMap<String, Tensor>;
const WEIGHTS: &str = "model.safetensors";
const TABLE: &str = "model.shared.weight";

fn change_tensors(file: &Path, change: impl FnOnce(&mut Tensors)) {
    let mut tensors = safetensors::load(file, &Device::Cpu).unwrap();
    change(&mut tensors);
    safetensors::save(&tensors, file).unwrap();
}

fn change_json(file: &Path, change: impl FnOnce(&mut Value)) {
    let mut json = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    change(&mut json);
    fs::write(file, json.to_string()).unwrap();
}

fn tiny_with(change: impl FnOnce(&mut Tensors)) -> TempDir {
    let folder = copy_of(&["tiny"]);
    change_tensors(&folder.path().join(WEIGHTS), change);
    folder
}

fn digest(folder: &Path) -> String {
    quantized(folder, None).unwrap().1.digest
}

#[track_caller]
fn assert_refused(checkpoint: &Path, adapter: Option<&Path>, words: &[&str]) {
    let out = tempfile::tempdir().unwrap();
    let message = quantize(checkpoint, adapter, &out.path().join("model"), &|_| {}, &GO_ON).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 0);
}

#[test]
fn gives_what_transformers_gives() {
    let (base, adapter) = (models("tiny"), models("tiny-adapter"));
    let both = |adapter| [Model::unquantized(&base, adapter).unwrap(), quantized(&base, adapter).unwrap().0];
    for model in both(None) {
        assert_eq!(bare(&model, 1), expected("greedy"));
        assert_eq!(bare(&model, 4), expected("four_beams"));
    }
    for model in both(Some(&adapter)) {
        assert_eq!(bare(&model, 1), expected("adapter"));
    }
}

#[test]
fn every_layout_gives_the_same_model_file() {
    let mut layouts = Vec::new();
    for dtype in [DType::F32, DType::BF16] {
        layouts.push(tiny_with(|tensors| {
            tensors.values_mut().for_each(|tensor| *tensor = tensor.to_dtype(dtype).unwrap())
        }));
    }
    for names in [&["lm_head.weight"][..], &["model.decoder.embed_tokens.weight"], &[TABLE, "lm_head.weight"]] {
        layouts.push(tiny_with(|tensors| {
            let table = tensors.remove(TABLE).unwrap();
            tensors.extend(names.iter().map(|name| (name.to_string(), table.clone())));
        }));
    }

    let pickled = copy_of(&["tiny", "tiny-shards"]);
    fs::remove_file(pickled.path().join(WEIGHTS)).unwrap();
    layouts.push(pickled);

    let sharded = copy_of(&["tiny"]);
    let tensors = safetensors::load(sharded.path().join(WEIGHTS), &Device::Cpu).unwrap();
    let shard = |name: &str| format!("model-{}.safetensors", name.len() % 2);
    for file in [shard(""), shard("a")] {
        let own: Tensors = tensors.clone().into_iter().filter(|(name, _)| shard(name) == file).collect();
        safetensors::save(&own, sharded.path().join(file)).unwrap();
    }
    let index = json!({"weight_map": tensors.keys().map(|name| (name, shard(name))).collect::<HashMap<_, _>>()});
    fs::write(sharded.path().join("model.safetensors.index.json"), format!("\u{feff}{index}")).unwrap();
    fs::remove_file(sharded.path().join(WEIGHTS)).unwrap();
    layouts.push(sharded);

    let plain = digest(&models("tiny"));
    for (number, layout) in layouts.iter().enumerate() {
        assert_eq!(digest(layout.path()), plain, "layout {number}");
    }
}

#[test]
fn the_table_may_be_resized_or_untied() {
    let shrunk = tiny_with(|tensors| _ = tensors.insert(TABLE.into(), tensors[TABLE].narrow(0, 0, 324).unwrap()));
    let untied = tiny_with(|tensors| _ = tensors.insert("lm_head.weight".into(), (&tensors[TABLE] * 2.0).unwrap()));
    for folder in [shrunk, untied] {
        assert_eq!(bare(&quantized(folder.path(), None).unwrap().0, 1), expected("greedy"));
    }
    let too_short = tiny_with(|tensors| _ = tensors.insert(TABLE.into(), tensors[TABLE].narrow(0, 0, 323).unwrap()));
    assert_refused(too_short.path(), None, &["tokenizer.json", "bhb_Deva", "323 rows"]);
}

#[test]
fn an_adapter_may_grow_the_table_by_a_trained_row() {
    let adapter = copy_of(&["tiny-adapter"]);
    let table = safetensors::load(models("tiny").join(WEIGHTS), &Device::Cpu).unwrap().remove(TABLE).unwrap();
    let row = table.narrow(0, 0, 1).unwrap();
    change_tensors(&adapter.path().join("adapter_model.safetensors"), |tensors| {
        for module in ["model.shared", "lm_head"] {
            let name = |part| format!("base_model.model.{module}.token_adapter.{part}");
            tensors.insert(name("base_layer.weight"), Tensor::cat(&[&table, &row], 0).unwrap());
            tensors.insert(name("trainable_tokens_delta"), row.clone());
        }
    });
    change_json(&adapter.path().join("adapter_config.json"), |config| {
        config["trainable_token_indices"] = json!([table.dim(0).unwrap()])
    });
    assert_eq!(bare(&quantized(&models("tiny"), Some(adapter.path())).unwrap().0, 1), expected("adapter"));
}

#[test]
fn a_wrong_checkpoint_is_refused_with_its_file_and_cause() {
    let name = "model.decoder.layers.1.fc1.weight";
    assert_refused(tiny_with(|tensors| _ = tensors.remove(name)).path(), None, &["lack", name]);
    let diverged = tiny_with(|tensors| _ = tensors.insert(name.into(), (&tensors[name] * f64::NAN).unwrap()));
    assert_refused(diverged.path(), None, &[WEIGHTS, name, "NaN"]);
    assert_refused(&models("tiny-adapter"), None, &["this is an adapter"]);

    let folder = copy_of(&["tiny"]);
    let file = |name| folder.path().join(name);
    fs::remove_file(file("tokenizer.json")).unwrap();
    assert_refused(folder.path(), None, &["tokenizer.json", "missing"]);
    change_json(&file("config.json"), |config| config["encoder_layers"] = json!(1));
    assert_refused(folder.path(), None, &["model.encoder.layers.1", "no place"]);
    fs::write(file(WEIGHTS), &fs::read(file(WEIGHTS)).unwrap()[..100_000]).unwrap();
    assert_refused(folder.path(), None, &[WEIGHTS, "cut short"]);
    change_json(&file("config.json"), |config| config["model_type"] = json!("marian"));
    assert_refused(folder.path(), None, &["config.json", "marian"]);
}

#[test]
fn an_adapter_that_would_not_apply_in_full_is_refused() {
    let (base, adapter) = (models("tiny"), copy_of(&["tiny-adapter"]));
    let file = |name| adapter.path().join(name);
    change_tensors(&file("adapter_model.safetensors"), |tensors| {
        let any = tensors.values().next().unwrap().clone();
        tensors.insert("base_model.model.model.decoder.layers.9.fc1.lora_A.weight".into(), any);
    });
    assert_refused(&base, Some(adapter.path()), &["layers.9", "cannot be applied"]);
    change_json(&file("adapter_config.json"), |config| config["r"] = json!(5));
    assert_refused(&base, Some(adapter.path()), &["rank 5"]);
    change_json(&file("adapter_config.json"), |config| config["use_dora"] = json!(true));
    assert_refused(&base, Some(adapter.path()), &["adapter_config.json", "use_dora"]);
}

#[test]
fn a_missing_tag_is_an_error() {
    assert_eq!(checkpoint_tags(&models("tiny")).unwrap(), ["bhb_Deva", "eng_Latn", "hin_Deva"]);
    let options = Options { target_tag: "bhi_Deva".into(), ..options() };
    let result = tiny().translate(&[], &options, &GO_ON, &mut |_, _| {});
    assert!(matches!(result, Err(Error::MissingTag { tag }) if tag == "bhi_Deva"));
}

#[test]
fn damage_to_a_model_file_is_found_and_a_cancel_keeps_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("model");
    quantize(&models("tiny"), None, &file, &|_| {}, &GO_ON).unwrap();
    let mut bytes = fs::read(&file).unwrap();
    let cancelled = quantize(&models("tiny"), Some(&models("tiny-adapter")), &file, &|_| {}, &AtomicBool::new(true));
    assert!(matches!(cancelled, Err(Error::Cancelled)) && fs::read(&file).unwrap() == bytes);
    verify(&file).unwrap();

    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&file, &bytes).unwrap();
    assert!(verify(&file).unwrap_err().to_string().contains("fails its checksum"));
    for length in [0, 20, middle, bytes.len() - 1] {
        fs::write(&file, &bytes[..length]).unwrap();
        assert!(matches!(Model::load(&file), Err(Error::File { .. })));
    }
}
