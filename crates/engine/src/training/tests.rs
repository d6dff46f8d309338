//! One batch's loss and gradients beside those that PEFT gave.

use super::*;
use crate::checkpoint::{Checkpoint, PEFT_PREFIX};

/// The largest error of any gradient, as a share of its length, and the loss over PEFT's.
fn compare_with_peft(trainer: impl Fn(&Path, Setup) -> Trainer) -> (f32, f64) {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models");
    let pair = |(source, target)| Pair { source_tag: "hin_Deva", source, target_tag: "bhb_Deva", target };
    let pairs = [("गाँव में पानी है।", "पानी गाँव मा से?"), ("25 बकरियाँ लाओ।", "गाय लाओ, कल।")].map(pair);
    let (recipe, start) = (Recipe { dropout: 0.0, ..Recipe::default() }, models.join("tiny-adapter"));
    let trainer = trainer(
        &models.join("tiny"),
        Setup { pairs: &pairs, related_tags: &BTreeMap::new(), start: Some(&start), recipe: &recipe },
    );
    let (loss, _, ours) = trainer.gradients(&mut Vec::from_iter(&trainer.examples), &AtomicBool::new(false)).unwrap();

    let mut theirs = candle_core::safetensors::load(models.join("tiny-gradients.safetensors"), &Device::Cpu).unwrap();
    let their_loss = theirs.remove("loss").unwrap().to_scalar::<f32>().unwrap();
    assert_eq!(theirs.len(), 40);
    let length = |values: Tensor| values.sqr().unwrap().sum_all().unwrap().to_scalar::<f32>().unwrap().sqrt();
    let error = |(name, theirs): (String, Tensor)| {
        let ours = ours[name.strip_prefix(PEFT_PREFIX).unwrap()].to_device(&Device::Cpu).unwrap();
        length((ours - &theirs).unwrap()) / length(theirs)
    };
    (theirs.into_iter().map(error).fold(0.0, f32::max), loss / f64::from(their_loss))
}

#[test]
fn unquantized_gradients_are_pefts() {
    let (error, loss) = compare_with_peft(|folder, setup| {
        let open = || Checkpoint::open(folder, None).unwrap();
        Trainer::with(&open(), &open().config, open().tokenizer, String::new(), false, setup).unwrap()
    });
    assert!(error < 1e-3 && (loss - 1.0).abs() < 1e-4, "{error} {loss}");
}

#[test]
fn quantized_gradients_are_near_pefts() {
    let out = tempfile::tempdir().unwrap();
    let (error, loss) = compare_with_peft(|folder, setup| {
        crate::quantize(folder, None, &out.path().join("model"), &|_| {}, &AtomicBool::new(false)).unwrap();
        Trainer::new(&out.path().join("model"), setup).unwrap()
    });
    assert!(error < 0.3 && (loss - 1.0).abs() < 0.02, "{error} {loss}");
}
