//! What drafting is worth: each pair is drafted before it is learned, and the draft is scored against it.

use std::path::Path;
use std::time::{Duration, Instant};

use halma_api::{Handle, MEMORY, Message, Origin, Replay, ReplayPoint, ReplayProject, Replayed};
use halma_eval::{ChrfCounts, TerCounts};
use halma_formats::Format;
use halma_memory::Memory;
use halma_store::Store;
use halma_text::{Layout, Profile, without_tags};

use super::learning::{confirmed, lesson};
use super::memory::by_memory;
use super::route::{Bridge, Route};
use crate::files::{self, InFile};
use crate::jobs::{Job, check_cancel};
use crate::project::language;
use crate::{Result, Workbench};

const STRETCHES: usize = 10;
/// Of a project, this many pairs of each stretch are drafted.
const SAMPLED: usize = 100;

/// A text for each language: the source, the target, then any others. Blank where there is none.
type Texts = Vec<String>;

struct Player<'a> {
    route: Option<Route<'a>>,
    /// The languages that the memory goes between.
    learned: [usize; 2],
    memory: Memory,
    next_id: u64,
    has_typist: bool,
    job: &'a Job<'a>,
}

struct Played {
    draft: String,
    chrf: ChrfCounts,
    ter: TerCounts,
    keys: usize,
    characters: usize,
    /// Of drafting, and of learning.
    times: [Duration; 2],
}

impl<'a> Player<'a> {
    fn new(route: Option<Route<'a>>, languages: &[Profile], has_typist: bool, job: &'a Job) -> Self {
        let learned = route.as_ref().and_then(|route| route.bridge.as_ref()).map_or([0, 1], |bridge| bridge.0.memory);
        let memory = Memory::new(&languages[learned[0]], &languages[learned[1]]);
        Self { route, learned, memory, next_id: 0, has_typist, job }
    }

    fn learn(&mut self, rows: &[Texts]) {
        let [from, to] = self.learned;
        let lessons =
            (self.next_id..).zip(rows).map(|(id, row)| lesson(id, Some((row[from].clone(), row[to].clone()))));
        self.memory.learn_all(lessons.collect());
        self.next_id += rows.len() as u64;
    }

    fn rehearse(&mut self) -> Result<()> {
        while self.memory.rehearse() {
            check_cancel(&self.job.cancel)?;
        }
        Ok(())
    }

    fn play(&mut self, row: &Texts) -> Result<Played> {
        let (source, answer, start) = (&row[0], &row[1], Instant::now());
        let (mut draft, mut hints) = (None, Vec::new());
        match &self.route {
            None => draft = by_memory(&self.memory, source, &[]),
            Some(route) => {
                let lend = |work: &mut dyn FnMut(&Memory)| {
                    work(&self.memory);
                    Ok(())
                };
                route.draft(&lend, &[source], &self.job.cancel, &mut |_, made, seen| (draft, hints) = (made, seen))?;
            }
        }
        let drafting = start.elapsed();

        let (mut row, characters) = (row.clone(), answer.chars().count());
        let mut read = without_tags(source).into_owned();
        if let Some(Origin::Pivot { text, .. }) =
            draft.as_ref().map(|draft| &draft.origin).filter(|_| self.learned[1] == 1)
        {
            read.clone_from(text);
            if row[self.learned[0]].is_empty() {
                row[self.learned[0]].clone_from(text);
            }
        }
        let is_helped = self.has_typist && self.learned[1] == 1;
        let keys = if is_helped { self.memory.sentence(&read, &hints).keystrokes(answer) } else { characters };

        let (draft, start) = (draft.map(|draft| draft.text).unwrap_or_default(), Instant::now());
        self.learn(&[row]);
        self.memory.learn_correction(self.next_id - 1, &without_tags(&draft));
        self.memory.learn_hints(self.next_id - 1, hints);
        self.rehearse()?;
        let times = [drafting, start.elapsed()];
        Ok(Played {
            chrf: ChrfCounts::of(&draft, answer),
            ter: TerCounts::of(&draft, answer),
            draft,
            keys,
            characters,
            times,
        })
    }

    /// Plays up to `most` rows at the end of each stretch, and only learns those before them.
    fn run(&mut self, rows: &[Texts], most: usize) -> Result<(Vec<Played>, Vec<ReplayPoint>)> {
        let (mut played, mut points) = (Vec::new(), Vec::new());
        let stretches = rows.chunks(rows.len().div_ceil(STRETCHES).max(1));
        let total = stretches.clone().map(|stretch| stretch.len().min(most)).sum();
        for stretch in stretches {
            let (skipped, drafted) = stretch.split_at(stretch.len().saturating_sub(most));
            self.learn(skipped);
            self.rehearse()?;
            for row in drafted {
                self.job.advance(played.len(), total)?;
                played.push(self.play(row)?);
            }
            points.push(self.point(&played[played.len() - drafted.len()..]));
        }
        Ok((played, points))
    }

    fn point(&self, played: &[Played]) -> ReplayPoint {
        let share = |count: fn(&Played) -> usize| {
            played.iter().map(count).sum::<usize>() as f64
                / played.iter().map(|row| row.characters).sum::<usize>() as f64
        };
        ReplayPoint {
            pairs: self.next_id as u32,
            chrf: played.iter().map(|row| row.chrf).sum::<ChrfCounts>().score(),
            ter: played.iter().map(|row| row.ter).sum::<TerCounts>().score(),
            keystrokes: share(|row| row.keys),
            length: share(|row| row.draft.chars().count()),
        }
    }
}

/// The rows of a file that have both of the `needed` languages, of which there must be one.
fn read_rows(path: &Path, languages: &[Profile], needed: [usize; 2]) -> Result<Vec<Texts>> {
    let format = Format::of(&files::name_of(path)).in_file(path)?;
    let bytes = files::read(path, halma_formats::limits::FILE_BYTES)?;
    let rows = halma_formats::read(format, &bytes, languages, &Layout::default()).in_file(path)?.items;
    let whole =
        rows.into_iter().map(|row| row.texts).filter(|texts| needed.iter().all(|&place| texts[place].is_some()));
    let rows: Vec<Texts> = whole.map(|texts| texts.into_iter().map(Option::unwrap_or_default).collect()).collect();
    let [from, to] = needed.map(|place| &languages[place].code);
    if rows.is_empty() {
        Err(Message::new("replay-no-pairs").with("from", from).with("to", to)).in_file(path)
    } else {
        Ok(rows)
    }
}

impl Handle<Replay> for Workbench {
    fn handle(&self, Replay { pairs, seed, source, target, model, typist }: Replay) -> Result<Replayed> {
        let mut languages = vec![language(&source)?, language(&target)?];
        if languages[0].code == languages[1].code {
            return Err(Message::new("replay-same-language"));
        }
        let neighbour = languages.iter().rev().find_map(|language| language.close_to.iter().next().map(Profile::of));
        languages.extend(neighbour.filter(|neighbour| !languages.contains(neighbour)));
        let shelf = &self.shared.models;
        let route = model.filter(|name| name != MEMORY).map(|name| Route::new(shelf, shelf.get(&name)?, &languages));
        let job = self.shared.job(Message::new("job-replaying"));
        let mut player = Player::new(route.transpose()?, &languages, typist, &job);
        let rows = read_rows(&pairs, &languages, [0, 1])?;
        if let Some(seed) = seed {
            player.learn(&read_rows(&seed, &languages, player.learned)?);
        }
        let (played, points) = player.run(&rows, usize::MAX)?;
        let mean =
            |part: usize| played.iter().map(|row| row.times[part].as_secs_f64()).sum::<f64>() * 1e3 / rows.len() as f64;
        let (total, draft_ms, learn_ms) = (player.point(&played), mean(0), mean(1));
        Ok(Replayed { drafts: played.into_iter().map(|row| row.draft).collect(), points, total, draft_ms, learn_ms })
    }
}

impl Handle<ReplayProject> for Workbench {
    fn handle(&self, ReplayProject { model }: ReplayProject) -> Result<Vec<ReplayPoint>> {
        let session = &*self.session()?;
        let (job, languages) = (self.shared.job(Message::new("job-replaying")), session.languages());
        let bridge = Bridge::among(&languages).map(|bridge| &languages[bridge.language()].code);
        let mut rows = Vec::new();
        session.each_page(&session.read(Store::pairs)?, &job, |page| {
            for row in page {
                let mut texts = vec![row.source, row.target.unwrap_or_default()];
                for language in &languages[2..] {
                    let history =
                        (Some(&language.code) == bridge).then(|| session.read(|store| store.history(row.uid)));
                    let text = history.transpose()?.and_then(|history| confirmed(&history, &language.code));
                    texts.push(text.unwrap_or_default());
                }
                rows.push(texts);
            }
            Ok(())
        })?;
        let mut player = Player::new(session.route(model.as_deref())?, &languages, true, &job);
        if player.learned == [0, 1] {
            player.memory.set_terms(&session.read(Store::values)?);
        }
        Ok(player.run(&rows, SAMPLED)?.1)
    }
}
