//! Training an adapter on a model file, and drafting with it.

use std::collections::BTreeMap;

use halma_engine::training::{Pair, Recipe, Setup, Trainer};
use halma_engine::{Error, adapter_base};

use super::*;

const SOURCES: [&str; 3] = ["गाँव में पानी है।", "राम घर में है।", "पानी लाओ।"];
/// With a letter that the vocabulary lacks. These are not in any language.
const TARGETS: [&str; 3] = ["गाँव मा पाॺी से।", "राम घर मा से।", "पाॺी लाओ।"];

struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        quantize(&models("tiny"), None, &workshop.file("base"), &|_| {}, &GO_ON).unwrap();
        workshop
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn trainer(&self, start: Option<&Path>, steps: usize) -> Trainer {
        let pair = |(&source, target)| Pair { source_tag: "hin_Deva", source, target_tag: "bhi_Deva", target };
        let too_long = "पानी ".repeat(300);
        let pairs: Vec<Pair> = SOURCES.iter().zip(TARGETS).chain([(&"पानी", too_long.as_str())]).map(pair).collect();
        let related_tags = &BTreeMap::from([("bhi_Deva".to_owned(), "bhb_Deva".to_owned())]);
        let recipe = &Recipe { rank: 4, alpha: 8.0, learning_rate: 5e-3, batch: 2, ..Recipe::default() };
        let mut trainer =
            Trainer::new(&self.file("base"), Setup { pairs: &pairs, related_tags, start, recipe }).unwrap();
        (0..steps).for_each(|_| _ = trainer.step(&GO_ON).unwrap());
        trainer
    }
}

#[test]
fn an_adapter_brings_a_new_tag_and_letter_to_the_model_file_and_to_the_checkpoint() {
    let workshop = Workshop::new();
    let (trainer, adapter) = (workshop.trainer(None, 60), workshop.file("adapter"));
    let intake = trainer.intake();
    assert_eq!((intake.pairs, intake.too_long, &intake.new_letters[..]), (3, 1, &['ॺ'][..]));
    trainer.save_adapter(&adapter).unwrap();
    assert_eq!(adapter_base(&adapter).unwrap(), Some(ModelInfo::read(&workshop.file("base")).unwrap().digest));

    for base in [workshop.file("base"), models("tiny")] {
        let (model, info) = quantized(&base, Some(&adapter)).unwrap();
        assert_eq!(info.tags, ["bhb_Deva", "bhi_Deva", "eng_Latn", "hin_Deva"]);
        assert_eq!(
            model.translate_bare(&SOURCES, &Options { target_tag: "bhi_Deva".into(), ..options() }, 50).unwrap(),
            TARGETS
        );
    }

    let mut again = workshop.trainer(Some(&adapter), 0);
    assert!(again.intake().new_letters.is_empty() && again.step(&GO_ON).unwrap() < 0.1);

    quantize(&models("tiny"), Some(&models("tiny-adapter")), &workshop.file("other"), &|_| {}, &GO_ON).unwrap();
    let refusal = quantized(&workshop.file("other"), Some(&adapter)).err().unwrap().to_string();
    assert!(refusal.contains("was trained on the model with digest"), "{refusal}");
}

#[test]
fn a_peft_adapter_applies_to_a_model_file() {
    let (model, _) = quantized(&Workshop::new().file("base"), Some(&models("tiny-adapter"))).unwrap();
    assert_eq!(bare(&model, 1), expected("adapter"));
}

#[test]
fn a_run_that_was_stopped_goes_on_as_if_it_had_not_been() {
    let workshop = Workshop::new();
    let mut stopped = workshop.trainer(None, 3);
    assert!(matches!(stopped.step(&AtomicBool::new(true)), Err(Error::Cancelled)));
    stopped.save_state(&workshop.file("state")).unwrap();

    let (mut resumed, mut unbroken) = (workshop.trainer(None, 0), workshop.trainer(None, 3));
    resumed.load_state(&workshop.file("state")).unwrap();
    for _ in 0..3 {
        assert_eq!(resumed.step(&GO_ON).unwrap(), unbroken.step(&GO_ON).unwrap());
    }
    assert_eq!(resumed.steps(), 6);
}
