//! The engine as its callers see it, on the toy model in `models/tiny`. That copies its input and swaps three words.

mod checkpoints;
mod download;
mod drafting;
mod guidance;
mod training;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use halma_engine::{Model, ModelInfo, Options, Request, Result, Translation, quantize};
use halma_text::Profile;
use tempfile::TempDir;

static GO_ON: AtomicBool = AtomicBool::new(false);

fn models(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models").join(name)
}

/// The sources, or what Transformers made of them.
fn expected(key: &str) -> Vec<String> {
    let json: serde_json::Value = serde_json::from_slice(&fs::read(models("tiny-expected.json")).unwrap()).unwrap();
    serde_json::from_value(json[key].clone()).unwrap()
}

fn options() -> Options {
    Options::new(Profile::of("hin"), "hin_Deva", "bhb_Deva")
}

fn copy_of(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in names.iter().flat_map(|name| fs::read_dir(models(name)).unwrap()).map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

fn quantized(checkpoint: &Path, adapter: Option<&Path>) -> Result<(Model, ModelInfo)> {
    let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap().into_temp_path();
    let info = quantize(checkpoint, adapter, &file, &|_| {}, &GO_ON)?;
    Ok((Model::load(&file)?, info))
}

fn tiny() -> &'static Model {
    static TINY: LazyLock<Model> = LazyLock::new(|| quantized(&models("tiny"), None).unwrap().0);
    &TINY
}

fn bare(model: &Model, beams: usize) -> Vec<String> {
    let sources = expected("sources");
    let sources: Vec<&str> = sources.iter().map(String::as_str).collect();
    model.translate_bare(&sources, &Options { beams, batch: Some(7), ..options() }, 200).unwrap()
}

fn translation(request: Request, options: &Options) -> Translation {
    let mut found = Vec::new();
    tiny().translate_guided(&[request], options, &GO_ON, &mut |_, translation| found.push(translation)).unwrap();
    assert_eq!(found.len(), 1);
    found.remove(0)
}

fn draft(source: &str) -> Translation {
    translation(Request { source, ..Request::default() }, &options())
}
