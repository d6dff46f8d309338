//! A round: the confirmed pairs as files to train on.

mod splits;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use halma_api::{Document, ExportRound, Handle, Message, RoundReport, Row};
use halma_store::{Store, Topic, source_key};
use halma_text::is_legacy_font;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use self::splits::{Candidate, Placements, Split};
use crate::files::{self, InFile};
use crate::session::Session;
use crate::{Result, Workbench, clock};

/// Keyed by a digest of its files, so that exporting the same pairs again is the same round.
#[derive(Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    /// What this round placed for the first time.
    placed: Placements,
}

impl Topic for Round {
    const NAME: &str = "round";
}

/// One of a round's files.
#[derive(Default)]
struct Lines {
    bytes: Vec<u8>,
    rows: u32,
}

impl Lines {
    fn add(&mut self, row: Row, codes: &[&str]) {
        let mut others = row.others;
        let texts =
            [Some(row.source), row.target].into_iter().chain(codes[2..].iter().map(|&code| others.remove(code)));
        let mut object: Map<_, _> = codes.iter().map(|&code| code.to_owned()).zip(texts.map(Value::from)).collect();
        object.insert("uid".into(), row.uid.to_string().into());
        object.insert("domain".into(), row.domain.unwrap_or_default().into());
        self.bytes.extend(format!("{}\n", Value::Object(object)).into_bytes());
        self.rows += 1;
    }

    fn checksum(&self) -> String {
        format!("{:x}", Sha256::digest(&self.bytes))
    }
}

impl Session {
    fn trainable_rows(&self) -> Result<(Vec<Row>, Vec<Candidate>)> {
        let (job, languages) = (self.shared.job(Message::new("job-exporting")), self.languages());
        let (mut all, mut candidates) = (Vec::new(), Vec::new());
        self.each_page(&self.read(Store::pairs)?, &job, |mut rows| {
            rows.retain(|row| {
                let target = row.target.as_deref().unwrap_or_default();
                !is_legacy_font(&row.source, &languages[0]) && !is_legacy_font(target, &languages[1])
            });
            let candidate = |store: &Store, row: &Row| {
                let marks = [source_key(&row.source)].into_iter().chain(store.lineage(row.uid)?).collect();
                Ok(Candidate { marks, domain: row.domain.clone(), blind: row.blind })
            };
            let more: Vec<_> =
                self.read(|store| store.reading(|| rows.iter().map(|row| candidate(store, row)).collect()))?;
            candidates.extend(more);
            all.extend(rows);
            Ok(())
        })?;
        Ok((all, candidates))
    }

    fn write_round(&self, folder: &Path, number: u32, parts: &BTreeMap<Split, Lines>, codes: &[&str]) -> Result<()> {
        // The manifest goes first and comes last, so that a folder with one is a whole round.
        let manifest = folder.join("manifest.json");
        if manifest.exists() {
            fs::remove_file(&manifest).in_file(&manifest)?;
        }
        let mut listed = Map::new();
        for (split, lines) in parts {
            files::write(&folder.join(split.file()), |out| Ok(out.write_all(&lines.bytes)?))?;
            listed.insert(split.file().into(), json!({ "rows": lines.rows, "sha256": lines.checksum() }));
        }
        let tags: Map<_, _> =
            self.languages().iter().map(|profile| (profile.code.clone(), profile.tag().into())).collect();
        let about = json!({
            "project": self.identity.name,
            "round": number,
            "exported": clock::day(clock::now()),
            "source": self.identity.source,
            "target": self.identity.target,
            "languages": codes,
            "tags": tags,
            "files": listed,
            "documents": self.read(Store::values::<Document>)?,
        });
        files::write_json(&manifest, &about)
    }
}

impl Handle<ExportRound> for Workbench {
    fn handle(&self, ExportRound { folder }: ExportRound) -> Result<RoundReport> {
        let session = self.session()?;
        session.keep_working_copies()?;
        let (rows, candidates) = session.trainable_rows()?;
        if rows.is_empty() {
            return Err(Message::new("round-no-pairs"));
        }
        let earlier = session.read(|store| store.records::<Round>(None))?;
        let (splits, placed) = splits::place(&candidates, earlier.iter().map(|round| &round.value.placed));

        let is_filled = |code: &&str| rows.iter().any(|row| row.others.contains_key(*code));
        let languages = || session.identity.languages();
        let codes: Vec<_> = languages().take(2).chain(languages().skip(2).filter(is_filled)).collect();
        let mut parts: BTreeMap<_, _> = Split::ALL.into_iter().map(|split| (split, Lines::default())).collect();
        for (row, split) in rows.into_iter().zip(splits) {
            split.into_iter().zip([row]).for_each(|(split, row)| parts.entry(split).or_default().add(row, &codes));
        }

        fs::create_dir_all(&folder).in_file(&folder)?;
        let key = parts.values().fold(halma_store::Digest::new("round"), |digest, lines| digest.bytes(&lines.bytes));
        let key = key.id().to_string();
        let number = match earlier.iter().find(|round| round.key == key) {
            Some(same) => same.value.number,
            None => {
                let number = earlier.iter().map(|round| round.value.number).max().unwrap_or(0) + 1;
                // Recorded before any file exists, so that no test row can be out there unknown to the project.
                session.change(|change| change.put(None, &key, Some(&Round { number, placed })))?;
                number
            }
        };
        session.write_round(&folder, number, &parts, &codes)?;
        let [train, dev, test] = Split::ALL.map(|split| parts[&split].rows);
        Ok(RoundReport { number, train, dev, test })
    }
}
