//! Other tools' real files, against what independent libraries read in them. `PYTHON` names a Python that has those.

use std::path::{Path, PathBuf};
use std::process::Command;

use halma_formats::{Format, Row, Translation, preview, read, read_glossary, translate};
use halma_text::corpus::Status;
use halma_text::{Layout, Profile, folded, tags, without_tags};

/// The languages of each file that is not English to French.
const LANGUAGES: &[(&str, [&str; 2])] = &[
    ("en-hi", ["en", "hi"]),
    ("en_hi", ["en", "hi"]),
    ("en-kr", ["en", "kr"]),
    ("test-level2", ["en", "be"]),
    ("DifferentTags", ["de", "it"]),
    ("segmented", ["en", "de"]),
    ("simpleTest", ["en", "es"]),
    ("StatusSample", ["en", "pl"]),
    ("test01.tbx", ["en", "hu"]),
    ("sampleTBX", ["en", "hu"]),
    ("win1254", ["en", "tr"]),
    ("maryland", ["fr", "it"]),
    ("lift-standard", ["zxx", "en"]),
    ("AllFLEx", ["th", "en"]),
];

struct Sample {
    path: PathBuf,
    format: Format,
    bytes: Vec<u8>,
    tags: [&'static str; 2],
}

fn samples(folders: &[&str], extensions: &[&str]) -> Vec<Sample> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let files =
        folders.iter().flat_map(|folder| data.join(folder).read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let sample = |path: PathBuf| {
        let name = path.to_str().unwrap();
        let tags = LANGUAGES.iter().find(|(part, _)| name.contains(part)).map_or(["en", "fr"], |&(_, tags)| tags);
        Sample { format: Format::of(name).unwrap(), bytes: std::fs::read(&path).unwrap(), tags, path }
    };
    let wanted = |path: &PathBuf| extensions.iter().any(|extension| path.extension().unwrap() == *extension);
    let samples: Vec<_> = files.filter(wanted).map(sample).collect();
    assert!(!samples.is_empty());
    samples
}

impl Sample {
    fn languages(&self) -> [Profile; 2] {
        self.tags.map(Profile::of)
    }

    fn rows(&self) -> Vec<Row> {
        read(self.format, &self.bytes, &self.languages(), &Layout::default())
            .unwrap_or_else(|error| panic!("{:?}: {error}", self.path))
            .items
    }

    fn ours(&self) -> Vec<[String; 2]> {
        self.rows()
            .into_iter()
            .map(|row| [0, 1].map(|side| bare(row.texts[side].as_deref().unwrap_or_default())))
            .collect()
    }

    fn theirs(&self) -> Vec<[String; 2]> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference/readers.py");
        let python = std::env::var("PYTHON").unwrap_or("python3".into());
        let output = Command::new(python).arg(script).arg(&self.path).args(self.tags).output().unwrap();
        assert!(output.status.success(), "{:?}: {}", self.path, String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The file with each source, marked, as its translation.
    fn translated(&self) -> (Self, Vec<String>) {
        let marked: Vec<String> =
            self.rows().iter().map(|row| format!("अ{}", row.texts[0].as_ref().unwrap())).collect();
        let translations: Vec<_> =
            marked.iter().map(|text| Some(Translation { text: text.clone(), status: Status::Confirmed })).collect();
        let untouched = translate(self.format, &self.bytes, &self.languages(), &vec![None; marked.len()]).unwrap();
        assert!(untouched.bytes == self.bytes, "{:?}", self.path);
        let translated = translate(self.format, &self.bytes, &self.languages(), &translations).unwrap();
        assert_eq!(translated.flaws, [], "{:?}", self.path);
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.path.file_name().unwrap());
        std::fs::write(&path, &translated.bytes).unwrap();
        (Self { path, bytes: translated.bytes, ..*self }, marked)
    }
}

/// Without tags and white space, in which the readers differ by design.
fn bare(text: &str) -> String {
    without_tags(text).split_whitespace().collect()
}

fn joined(pairs: &[[String; 2]]) -> [String; 2] {
    [0, 1].map(|side| pairs.iter().map(|pair| bare(&pair[side])).collect())
}

#[test]
#[ignore = "reads ../shared"]
fn memories_have_the_units_that_translate_toolkit_finds() {
    for sample in samples(&["formats/tmx/okapi", "formats/tmx/omegat", "tico19"], &["tmx"]) {
        if sample.path.ends_with("invalid.tmx") {
            let refusal = read(sample.format, &sample.bytes, &sample.languages(), &Layout::default()).unwrap_err();
            assert!(refusal.to_string().contains("line 12: <ept>"), "{refusal}");
            continue;
        }
        let theirs: Vec<_> = sample.theirs().into_iter().map(|pair| pair.map(|text| bare(&text))).collect();
        assert_eq!(sample.ours(), theirs, "{:?}", sample.path);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn xliff_has_the_text_that_translate_toolkit_finds_and_goes_back_filled() {
    for sample in samples(&["formats/xliff12/okapi", "formats/xliff2/valid"], &["xlf", "sdlxliff"]) {
        assert_eq!(joined(&sample.ours()), joined(&sample.theirs()), "{:?}", sample.path);
        let (back, marked) = sample.translated();
        let texts = |rows: Vec<Row>, side: usize| {
            rows.into_iter().map(|row| row.texts[side].clone().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(
            (texts(back.rows(), 0), texts(back.rows(), 1)),
            (texts(sample.rows(), 0), marked),
            "{:?}",
            sample.path
        );
        assert_eq!(joined(&back.ours()), joined(&back.theirs()), "{:?}", back.path);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn invalid_xliff_is_refused_with_a_line() {
    for sample in samples(&["formats/xliff2/invalid"], &["xlf"]) {
        let refusal = read(sample.format, &sample.bytes, &sample.languages(), &Layout::default()).unwrap_err();
        println!("{:?}: {refusal}", sample.path.file_name().unwrap());
        assert!(refusal.id.starts_with("xliff-") && refusal.to_string().starts_with("line "), "{refusal}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn documents_have_the_text_that_python_docx_finds_and_come_back_translated() {
    let letters = |pairs: &[[String; 2]]| {
        let mut letters: Vec<char> = joined(pairs)[0].chars().filter(|letter| letter.is_alphanumeric()).collect();
        letters.sort_unstable();
        letters
    };
    for sample in samples(&["formats/docx/mammoth", "formats/docx/omegat"], &["docx"]) {
        let (ours, theirs) = (sample.ours(), sample.theirs());
        assert_eq!(letters(&ours), letters(&theirs), "{:?}", sample.path);
        assert!(
            theirs.iter().all(|[paragraph, _]| !paragraph.contains(char::is_alphanumeric)
                || joined(&ours)[0].contains(&bare(paragraph))),
            "{:?}",
            sample.path
        );

        let (back, marked) = sample.translated();
        let sources: Vec<_> = back.rows().into_iter().filter_map(|mut row| row.texts.remove(0)).collect();
        let shape = |texts: &[String]| (bare(&texts.concat()), tags(&texts.concat()).count());
        assert_eq!(shape(&sources), shape(&marked), "{:?}", sample.path);
        assert_eq!(letters(&back.ours()), letters(&back.theirs()), "{:?}", back.path);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn workbooks_have_every_text_cell_that_openpyxl_and_odfpy_find() {
    for sample in samples(&["formats/xlsx", "formats/ods"], &["xlsx", "ods"]) {
        for [cell, sheet] in sample.theirs().into_iter().filter(|[cell, _]| !cell.trim().is_empty()) {
            let mut layout = Layout { sheet: Some(sheet), no_header: true, ..Layout::default() };
            let columns = preview(sample.format, &sample.bytes, &sample.languages(), &layout).unwrap().unwrap().columns;
            let is_found = columns.into_iter().any(|column| {
                layout.columns.insert("en".into(), column.address);
                let rows =
                    read(sample.format, &sample.bytes, &sample.languages(), &layout).map(|contents| contents.items);
                rows.unwrap_or_default().iter().any(|row| row.texts[0].as_ref() == Some(&cell))
            });
            assert!(is_found, "{:?}: {cell:?}", sample.path);
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn glossaries_have_every_pair_that_the_others_find() {
    let folders = [
        "formats/tbx/okapi",
        "formats/tbx/omegat",
        "formats/lift/lift-standard",
        "formats/lift/flex",
        "formats/glossary",
        "tico19",
    ];
    for sample in samples(&folders, &["tbx", "lift", "txt", "tab", "csv"]) {
        let glossary = read_glossary(sample.format, &sample.bytes, &sample.languages(), &Layout::default());
        let terms = glossary.unwrap_or_else(|error| panic!("{:?}: {error}", sample.path)).items;
        let theirs = sample.theirs();
        println!("{:?}: {} terms, {} pairs", sample.path.file_name().unwrap(), terms.len(), theirs.len());
        assert_eq!(terms.is_empty(), theirs.is_empty(), "{:?}", sample.path);
        for [source, target] in theirs {
            let term = terms.iter().find(|term| folded(&term.source) == folded(&source));
            let term = term.unwrap_or_else(|| panic!("{:?}: {source}", sample.path));
            let renderings: Vec<_> = term.preferred.iter().chain(&term.forbidden).map(|text| bare(text)).collect();
            let is_there = |rendering: String| rendering.is_empty() || renderings.contains(&rendering);
            assert!(
                is_there(bare(&target)) || target.split([';', '|']).map(bare).all(is_there),
                "{:?}: {source} {target}",
                sample.path
            );
        }
    }
}
