//! Cleaning a copy of the rows, and people's say in it. Stored texts are never touched.

use halma_api::{
    Cleaned, CleanedRow, CleanedStep, Filter, GetCleaning, Handle, Id, Message, PreviewCleaning, ProposeSpellings,
    ProposedSpelling, PutBack, Row, SaveCleaning, SkipUnclean, Status,
};
use halma_corpus::{Bags, Entry, Removal, Setup, reword, sift};
use halma_store::{Digest, Store, Topic};
use halma_text::checks::{Checker, likely_variants};
use halma_text::cleaning::{Cleaning, Step};
use halma_text::{Catalog, Vocabulary};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::jobs::Job;
use crate::session::Session;
use crate::{Result, Workbench};

const LEAST_SIMILARITY: u32 = 70;

/// Keyed by the row and the step. It holds for the texts with this digest.
#[derive(Serialize, Deserialize)]
struct Overruled {
    row: Id,
    step: Step,
    texts: Id,
}

impl Topic for Overruled {
    const NAME: &str = "put-back";
}

/// A look at a row says nothing of words that were listed as offensive after it.
fn digest_of(texts: &[String], step: Step, settings: &Cleaning) -> Id {
    let listed = settings.offensive.iter().filter(|_| step == Step::Offensive);
    texts.iter().chain(listed).fold(Digest::new("texts"), |digest, text| digest.text(text)).id()
}

/// What is kept of a row beside its texts.
pub struct Line {
    pub uid: Id,
    pub label: String,
    pub document: Id,
    pub domain: String,
    pub blind: bool,
    /// The places of the languages in which its text is a model's.
    pub by_machine: Vec<usize>,
}

/// Rows to clean: a line and an entry for each.
#[derive(Default)]
pub struct Sheet {
    pub lines: Vec<Line>,
    pub entries: Vec<Entry>,
}

impl Session {
    pub fn cleaning(&self) -> Result<Cleaning> {
        Ok(self.read(|store| store.record(None, ""))?.unwrap_or_default())
    }

    /// `each` sees every row before its texts move to its entry.
    pub fn sheet(&self, uids: &[Id], job: &Job, mut each: impl FnMut(&Row) -> Result<()>) -> Result<Sheet> {
        let mut overruled = FxHashMap::<_, Vec<_>>::default();
        self.read(Store::values::<Overruled>)?
            .into_iter()
            .for_each(|its| overruled.entry(its.row).or_default().push(its));
        let (mut sheet, accepted, settings) = (Sheet::default(), self.accepted_columns()?, self.cleaning()?);
        self.each_page(uids, job, |rows| {
            for mut row in rows {
                each(&row)?;
                let (uid, label, rank) = (row.uid, row.label(), 2 - u8::from(row.status == Status::Reviewed));
                let mut texts = vec![row.source, row.target.filter(|_| row.status.is_done()).unwrap_or_default()];
                let mut by_machine = Vec::new();
                for code in &self.identity.others {
                    let mut text = row.others.remove(code);
                    if let Some(column) = accepted.get(code).filter(|_| text.is_none()) {
                        text = self.read(|store| column.text(store, uid, code))?;
                        by_machine.extend(text.is_some().then_some(texts.len()));
                    }
                    texts.push(text.unwrap_or_default());
                }
                let standing = overruled
                    .get(&uid)
                    .into_iter()
                    .flatten()
                    .filter(|its| its.texts == digest_of(&texts, its.step, &settings));
                let put_back = standing.map(|its| its.step).collect();
                let (document, domain) = (row.document, row.domain.unwrap_or_default());
                sheet.lines.push(Line { uid, label, document, domain, blind: row.blind, by_machine });
                sheet.entries.push(Entry { texts, put_back, rank, ..Entry::default() });
            }
            Ok(())
        })?;
        Ok(sheet)
    }

    /// Returns the bags of the entries, and after them those of `more`.
    pub fn clean(&self, entries: &mut [Entry], more: &[&[String]], settings: &Cleaning, job: &Job) -> Result<Bags> {
        let (languages, checker) = (self.languages(), Checker::new(self.check_setup(Vocabulary::default())?));
        let setup = Setup { settings, languages: &languages, checker: &checker };
        reword(entries, &setup);
        job.advance(0, 0)?;
        let bags = Bags::new(&Vec::from_iter(entries.iter().map(|entry| &entry.texts[..]).chain(more.iter().copied())));
        job.advance(0, 0)?;
        sift(entries, &bags, &setup);
        job.advance(0, 0).map(|()| bags)
    }

    /// The untranslated rows, and after them the pairs, which they may repeat. Also how many the former are.
    pub(super) fn cleaned_sources(&self, job: &Job) -> Result<(Sheet, usize)> {
        let mut uids = self.passing(&Filter { statuses: vec![Status::New, Status::Drafted], ..Filter::default() })?;
        let skipped = rustc_hash::FxHashSet::from_iter(self.passing(&Filter { skipped: true, ..Filter::default() })?);
        uids.retain(|uid| !skipped.contains(uid));
        let count = uids.len();
        uids.extend(if count > 0 { self.read(Store::pairs)? } else { Vec::new() });
        let mut sheet = self.sheet(&uids, job, |_| Ok(()))?;
        sheet.entries[count..].iter_mut().for_each(|pair| pair.is_settled = true);
        self.clean(&mut sheet.entries, &[], &self.cleaning()?, job)?;
        Ok((sheet, count))
    }
}

impl Sheet {
    fn why(&self, Removal { why, like, .. }: &Removal) -> Message {
        like.map_or(why.clone(), |like| why.clone().with("row", &self.lines[like].label))
    }

    /// Of the first `count` rows.
    fn preview(&self, count: usize, limit: usize) -> Cleaned {
        let entries = &self.entries[..count];
        let step = |&step: &Step| {
            let is_touched = |entry: &Entry| {
                entry.rewordings.iter().any(|its| its.step == step) || entry.removals.iter().any(|its| its.step == step)
            };
            let touched = self.lines.iter().zip(entries).filter(|(_, entry)| is_touched(entry));
            let (put_back, standing): (Vec<_>, Vec<_>) = touched.partition(|(_, entry)| entry.put_back.contains(&step));
            let row = |&(line, entry): &(&Line, &Entry)| CleanedRow {
                uid: line.uid,
                label: line.label.clone(),
                texts: match entry.rewordings.iter().find(|its| its.step == step) {
                    Some(its) => [its.before.clone(), its.after.clone()],
                    None => [entry.texts[0].clone(), entry.texts[1].clone()],
                },
                why: entry.removals.iter().find(|its| its.step == step).map(|its| self.why(its)),
                is_put_back: entry.put_back.contains(&step),
            };
            let rows = standing.iter().take(limit).chain(put_back.iter().take(limit)).map(row).collect();
            CleanedStep { step, count: standing.len() as u32, rows }
        };
        let kept = entries.iter().filter(|entry| entry.is_kept()).count() as u32;
        Cleaned { rows: count as u32, kept, steps: Step::ALL.iter().map(step).collect() }
    }
}

impl Handle<GetCleaning> for Workbench {
    fn handle(&self, _: GetCleaning) -> Result<Cleaning> {
        self.session()?.cleaning()
    }
}

impl Handle<SaveCleaning> for Workbench {
    fn handle(&self, SaveCleaning(settings): SaveCleaning) -> Result<()> {
        if settings.min_words > settings.max_words || !(LEAST_SIMILARITY..100).contains(&settings.similarity) {
            return Err(Message::new("cleaning-settings-unfit").with("least", LEAST_SIMILARITY));
        }
        if let Some(&step) = settings.off.iter().find(|step| !step.is_optional()) {
            return Err(Message::new("cleaning-always-runs").with("step", step.title()));
        }
        self.session()?.change(|change| change.put(None, "", Some(&settings)).map(drop))
    }
}

impl Handle<PreviewCleaning> for Workbench {
    fn handle(&self, PreviewCleaning { sources, limit }: PreviewCleaning) -> Result<Cleaned> {
        let (session, job) = (self.session()?, self.shared.job(Message::new("job-cleaning")));
        let (sheet, count) = match sources {
            true => session.cleaned_sources(&job)?,
            false => session.snapshot(&session.cleaning()?, false, &job).map(|its| (its.sheet, its.splits.len()))?,
        };
        Ok(sheet.preview(count, limit as usize))
    }
}

impl Handle<PutBack> for Workbench {
    fn handle(&self, PutBack { uids, step, put_back }: PutBack) -> Result<()> {
        if !step.can_put_back() {
            return Err(Message::new("cleaning-always-runs").with("step", step.title()));
        }
        let session = self.session()?;
        let (sheet, settings) =
            (session.sheet(&uids, &self.shared.job(Message::new("job-cleaning")), |_| Ok(()))?, session.cleaning()?);
        session.change(|change| {
            for (row, entry) in sheet.lines.iter().zip(&sheet.entries) {
                let record = Overruled { row: row.uid, step, texts: digest_of(&entry.texts, step, &settings) };
                change.put(None, &format!("{} {}", row.uid, step.name()), put_back.then_some(&record))?;
            }
            Ok(())
        })
    }
}

impl Handle<SkipUnclean> for Workbench {
    fn handle(&self, SkipUnclean { locale }: SkipUnclean) -> Result<u32> {
        let (session, catalog) = (self.session()?, Catalog::shipped(&locale));
        let (sheet, count) = session.cleaned_sources(&self.shared.job(Message::new("job-cleaning")))?;
        let unclean = || sheet.lines.iter().zip(&sheet.entries[..count]).filter(|(_, entry)| !entry.is_kept());
        session.step("step-skip", |change| {
            let reason = |entry: &Entry| entry.removals.last().map(|removal| catalog.format(&sheet.why(removal)));
            unclean().try_for_each(|(line, entry)| change.skip(line.uid, reason(entry)))
        })?;
        session.rows_changed().map(|()| unclean().count() as u32)
    }
}

impl Handle<ProposeSpellings> for Workbench {
    fn handle(&self, ProposeSpellings { limit }: ProposeSpellings) -> Result<Vec<ProposedSpelling>> {
        let session = self.session()?;
        let vocabulary = session.spellings.current(&session)?.vocabulary.clone();
        let proposed = |[(variant, variant_count), (preferred, preferred_count)]: [(String, u32); 2]| {
            ProposedSpelling { variant, variant_count, preferred, preferred_count }
        };
        Ok(likely_variants(&session.check_setup(vocabulary)?).into_iter().take(limit as usize).map(proposed).collect())
    }
}
