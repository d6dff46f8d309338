//! A round's data card, with the header from which Hugging Face's `datasets` learns the splits.

use std::collections::BTreeMap;

use halma_api::{Document, Id};
use halma_text::cleaning::Cleaning;

use super::snapshot::Snapshot;
use super::splits::Split;
use crate::corpus::AcceptedColumn;

/// Tells a card from someone's own README.
pub const MARK: &str = "Exported by Halma";

/// Users' text as Markdown that shows it unchanged.
fn literal(text: &str) -> String {
    let escaped = |letter: char| match letter {
        _ if letter.is_control() => " ".to_owned(),
        _ if letter.is_ascii_punctuation() => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escaped).collect()
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    format!("| {} |\n|{}\n{rows}", headings.join(" | "), "---|".repeat(headings.len()))
}

pub fn card(
    title: &str,
    codes: &[&str],
    snapshot: &Snapshot,
    settings: &Cleaning,
    documents: &BTreeMap<Id, Document>,
    columns: &BTreeMap<String, AcceptedColumn>,
) -> String {
    // `datasets` refuses a split without rows.
    let filled = Split::ALL.into_iter().filter(|&split| snapshot.of(split).next().is_some());
    let splits: String = filled.map(|split| format!("  - split: {0}\n    path: {0}.jsonl\n", split.name())).collect();
    let mut domains = BTreeMap::<&str, [u32; 3]>::new();
    snapshot.rows().for_each(|(split, line, _)| domains.entry(&line.domain).or_default()[split as usize] += 1);
    let sizes = domains.into_iter().chain([("All", snapshot.sizes())]);
    let sizes =
        sizes.map(|(name, sizes)| [literal(name)].into_iter().chain(sizes.map(|its| its.to_string())).collect());
    let removed =
        snapshot.removals().into_iter().map(|(step, count)| vec![step.title().to_string(), count.to_string()]);
    let sources = documents
        .values()
        .map(|its| [&its.name, &its.origin, &its.licence, &its.credit].map(|its| literal(its)).into());
    let machine = columns.iter().map(|(code, AcceptedColumn { reviewed, chrf, .. })| {
        format!(
            "\nTexts whose `{code}_origin` is `machine` are a model's, and nobody has read them. They were accepted on \
             a random sample of {reviewed}, where the model scored {chrf:.1} chrF++ against its reviewed output.\n"
        )
    });
    format!(
        "---\nlanguage: {codes:?}\ntask_categories: [translation]\nconfigs:\n- config_name: default\n  data_files:\n{splits}---\n\n\
         # {}\n\n{MARK}. Each row is a sentence with a text for each language code, or an empty string where it has \
         none. A person confirmed each translation, or imported it as confirmed.\n{}\n\
         ## Splits\n\nA dev or test row stays so in every later round. Neither it nor a near duplicate, in any \
         language, is in train.\n\n{}\n\
         ## Cleaning\n\n`manifest.json` has the settings and each file's checksum. Near duplicates have a cosine over \
         {}. Rows taken out:\n\n{}\n\
         ## Sources and licences\n\n{}",
        literal(title),
        machine.collect::<String>(),
        table(&["Domain", "Train", "Dev", "Test"], sizes),
        f64::from(settings.similarity) / 100.0,
        table(&["Step", "Rows"], removed),
        table(&["Document", "Origin", "Licence", "Credit"], sources),
    )
}
