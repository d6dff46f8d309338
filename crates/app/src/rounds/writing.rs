//! A round's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use halma_api::{Document, ExportRound, Id, Message};
use halma_store::{Identity, Store};
use halma_text::cleaning::Cleaning;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::card;
use super::origins::{Provenance, provenance};
use super::snapshot::Snapshot;
use super::splits::Split;
use crate::corpus::Line;
use crate::files::{self, InFile};
use crate::jobs::Job;
use crate::session::{PAGE, Session};
use crate::{Result, clock};

const MANIFEST: &str = "manifest.json";
const CARD: &str = "README.md";
const RECIPE: &str = "train.py";

/// Every data file that a round of this project can have.
fn data_files(identity: &Identity) -> impl Iterator<Item = String> {
    identity
        .languages()
        .chain(["jsonl"])
        .flat_map(|ending| Split::ALL.map(|split| format!("{}.{ending}", split.name())))
}

/// These names are common, and a mistaken folder must not cost someone her own files. A round's folder has its card.
pub fn refuse_others_files(folder: &Path, identity: &Identity) -> Result<()> {
    if files::read_text(&folder.join(CARD), 64 << 20).is_ok_and(|text| text.contains(card::MARK)) {
        return Ok(());
    }
    let mut paths = [CARD, MANIFEST, RECIPE]
        .map(str::to_owned)
        .into_iter()
        .chain(data_files(identity))
        .map(|name| folder.join(name));
    paths.find(|path| path.exists()).map_or(Ok(()), |path| Err(Message::new("round-others-file")).in_file(&path))
}

pub struct Writer<'a> {
    session: &'a Session,
    request: &'a ExportRound,
    snapshot: &'a Snapshot,
    /// The languages that some row has, with their places among the project's.
    codes: Vec<(usize, &'a str)>,
    documents: BTreeMap<Id, Document>,
    /// Empty unless it is to be written.
    provenances: FxHashMap<Id, Provenance>,
}

impl<'a> Writer<'a> {
    pub fn new(session: &'a Session, request: &'a ExportRound, snapshot: &'a Snapshot, job: &Job) -> Result<Self> {
        let rows: Vec<_> = snapshot.rows().collect();
        let is_filled = |&(place, _): &(usize, &str)| rows.iter().any(|(.., texts)| !texts[place].is_empty());
        let codes = session.identity.languages().enumerate().filter(is_filled).collect();
        let used = FxHashSet::from_iter(rows.iter().map(|(_, line, _)| line.document));
        let documents = session.read(Store::values::<Document>)?.into_iter().filter(|its| used.contains(&its.uid));
        let (mut provenances, people) = (FxHashMap::default(), session.people()?);
        let tells = request.publish || request.names || rows.iter().any(|(_, line, _)| !line.by_machine.is_empty());
        for page in rows.chunks(PAGE).filter(|_| tells) {
            job.advance(provenances.len(), rows.len())?;
            session.read(|store| {
                let of = |&(_, line, texts): &(_, &Line, _)| Ok((line.uid, provenance(store, line, texts, &people)?));
                provenances.extend(store.reading(|| page.iter().map(of).collect::<halma_store::Result<Vec<_>>>())?);
                Ok(())
            })?;
        }
        Ok(Self {
            session,
            request,
            snapshot,
            codes,
            documents: documents.map(|its| (its.uid, its)).collect(),
            provenances,
        })
    }

    /// Every row has every key as a string, since `datasets` guesses a column's type from the first rows.
    fn json_line(&self, line: &Line, texts: &[String]) -> String {
        let (uid, provenance) = (line.uid.to_string(), self.provenances.get(&line.uid));
        let mut fields = BTreeMap::from([("uid".to_owned(), &*uid), ("domain".to_owned(), &line.domain)]);
        for &(place, code) in &self.codes {
            fields.insert(code.to_owned(), &texts[place]);
            fields.extend(provenance.map(|its| (format!("{code}_origin"), its.origins[place])));
        }
        fields.extend(provenance.filter(|_| self.request.names).map(|its| ("translator".to_owned(), &*its.translator)));
        if let Some(its) = self.documents.get(&line.document).filter(|_| self.request.publish) {
            let about = [("document", &its.name), ("licence", &its.licence), ("credit", &its.credit)];
            fields.extend(about.map(|(key, text)| (key.to_owned(), text.as_str())));
        }
        serde_json::to_string(&fields).expect("strings are JSON") + "\n"
    }

    fn put(&self, name: &str, text: &str) -> Result<()> {
        files::write(&self.request.folder.join(name), |out| Ok(out.write_all(text.as_bytes())?))
    }

    /// Returns each file's entry in the manifest.
    fn write_split(&self, split: Split) -> Result<Vec<(String, Value)>> {
        let rows: Vec<_> = self.snapshot.of(split).collect();
        let file = |language: Option<(usize, &str)>| {
            let line = |(line, texts): &(&Line, &[String])| match language {
                None => self.json_line(line, texts),
                Some((place, _)) => files::line(&texts[place]),
            };
            let name = format!("{}.{}", split.name(), language.map_or("jsonl", |(_, code)| code));
            let text: String = rows.par_iter().map(line).collect();
            self.put(&name, &text)?;
            Ok((name, json!({ "rows": rows.len(), "sha256": hex::encode(Sha256::digest(&text)) })))
        };
        Vec::from_iter([None].into_iter().chain(self.codes.iter().copied().map(Some)))
            .into_par_iter()
            .map(file)
            .collect()
    }

    /// For each model that the project might train, the letters that it cannot read and how often they occur.
    fn unknown_letters(&self) -> Result<BTreeMap<String, BTreeMap<char, u64>>> {
        let models = Vec::from_iter(self.session.shared.models.all_subwords().filter(|_| !self.request.publish));
        let mut counts = vec![0; if models.is_empty() { 0 } else { char::MAX as usize + 1 }];
        for (.., texts) in self.snapshot.rows().filter(|_| !models.is_empty()) {
            texts.iter().flat_map(|text| text.chars()).for_each(|letter| counts[letter as usize] += 1);
        }
        let used =
            (0..).zip(counts).filter(|its| its.1 > 0).filter_map(|(code, count)| Some((char::from_u32(code)?, count)));
        let used: Vec<_> = used.collect();
        let unknown = |(name, subwords): (String, halma_engine::Subwords)| {
            (name, used.iter().copied().filter(|&(letter, _)| !subwords.knows(letter)).collect())
        };
        Ok(models.into_iter().map(unknown).collect())
    }

    /// Returns what the user should know of it.
    pub fn write(&self, number: u32, settings: &Cleaning) -> Result<Vec<Message>> {
        let (folder, identity) = (&self.request.folder, &self.session.identity);
        fs::create_dir_all(folder).in_file(folder)?;
        // The manifest goes first and comes last, so that a folder with one is a whole round.
        for path in [MANIFEST.to_owned()].into_iter().chain(data_files(identity)).map(|name| folder.join(name)) {
            path.exists().then(|| fs::remove_file(&path)).transpose().in_file(&path)?;
        }
        let codes = Vec::from_iter(self.codes.iter().map(|(_, code)| *code));
        let (title, columns) = (format!("{}, round {number}", identity.name), self.session.accepted_columns()?);
        self.put(CARD, &card::card(&title, &codes, self.snapshot, settings, &self.documents, &columns))?;
        // One that is there may have been fitted to a cluster.
        if !folder.join(RECIPE).exists() {
            self.put(RECIPE, include_str!("../../../../models/train.py"))?;
        }
        let mut listed = BTreeMap::new();
        Split::ALL.into_iter().try_for_each(|split| self.write_split(split).map(|files| listed.extend(files)))?;
        let (languages, unknown) = (self.session.languages(), self.unknown_letters()?);
        let about = json!({
            "project": identity.name,
            "round": number,
            "exported": clock::day(clock::now()),
            "source": identity.source,
            "target": identity.target,
            "languages": codes,
            "tags": BTreeMap::from_iter(languages.iter().map(|profile| (&profile.code, profile.tag()))),
            "files": listed,
            "cleaning": { "off": settings.off, "min_words": settings.min_words, "max_words": settings.max_words,
                "similarity": settings.similarity, "offensive_words": settings.offensive.len() },
            "removed": self.snapshot.removals(),
            "unknown_letters": unknown,
            "documents": Vec::from_iter(self.documents.values()),
        });
        files::write_json(&folder.join(MANIFEST), &about)?;

        let letters = unknown.iter().filter(|(_, letters)| !letters.is_empty()).map(|(model, letters)| {
            let letters = Vec::from_iter(letters.iter().take(30).map(|(letter, count)| format!("{letter} ({count})")));
            Message::new("round-unknown-letters").with("name", model).with("letters", letters.join(", "))
        });
        let unlicensed = self.documents.values().filter(|its| self.request.publish && its.licence.trim().is_empty());
        let unlicensed = Vec::from_iter(unlicensed.map(|its| its.name.as_str())).join(", ");
        let unlicensed =
            (!unlicensed.is_empty()).then(|| Message::new("round-no-licence").with("documents", unlicensed));
        Ok(letters.chain(unlicensed).collect())
    }
}
