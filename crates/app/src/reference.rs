//! What a translator looks up: matches, the concordance, the glossary and the spelling lexicon.

use halma_api::{
    GetMatches, GetRenderings, Handle, Id, Match, Message, ProposeTerms, ProposedTerm, RemoveSpelling, RemoveTerm, Row,
    RowName, SaveSpelling, SaveTerm, Search,
};
use halma_store::{Hit, Topic};
use halma_text::{Spelling, Term, find, folded};

use crate::editing::within_limit;
use crate::session::Session;
use crate::{Result, Workbench};

fn name_of(row: &Row) -> RowName {
    RowName { uid: row.uid, number: row.number, part: row.part.clone() }
}

impl Session {
    /// Sets or removes an entry of the glossary or the lexicon.
    fn put_entry<T: Topic>(&self, step: &'static str, word: &str, entry: Option<&T>) -> Result<()> {
        within_limit(word)?;
        if word.trim().is_empty() {
            return Err(Message::new("empty-text"));
        }
        let changed = self.step(step, |change| change.put(None, &folded(word), entry))?;
        if entry.is_none() && !changed {
            return Err(Message::new("no-such-entry").with("word", word));
        }
        self.setup_changed()
    }
}

impl Handle<GetMatches> for Workbench {
    fn handle(&self, GetMatches { text, row, min_score, limit }: GetMatches) -> Result<Vec<Match>> {
        within_limit(&text)?;
        let session = self.session()?;
        if row.map(|uid| session.row(uid)).transpose()?.is_some_and(|row| row.blind) {
            return Ok(Vec::new());
        }
        let found = session.memory.current(&session)?.matches(&text, min_score, limit as usize + 1);
        let others = found.into_iter().filter(|found| Some(Id(found.id as i64)) != row).take(limit as usize);
        session.read(|store| {
            let named = |found: halma_memory::Match| {
                let uid = Id(found.id as i64);
                let row = store.is_listed(uid)?.then(|| store.row(uid)).transpose()?;
                let (row, score) = (row.as_ref().map(name_of), Some(found.score));
                Ok(Match { row, source: found.source, target: Some(found.target), score })
            };
            others.map(named).collect()
        })
    }
}

impl Handle<Search> for Workbench {
    fn handle(&self, Search { text, prefix, translated_only, limit }: Search) -> Result<Vec<Match>> {
        within_limit(&text)?;
        self.session()?.read(|store| {
            let mut hits = store.search(&text, false, translated_only, limit)?;
            if prefix && hits.len() < limit as usize {
                let more = store.search(&text, true, translated_only, limit.saturating_mul(2))?;
                let more: Vec<_> = more.into_iter().filter(|hit| !hits.contains(hit)).collect();
                hits.extend(more.into_iter().take(limit as usize - hits.len()));
            }
            let shown = |hit| match hit {
                Hit::Lent(source, target) => Ok(Match { row: None, source, target: Some(target), score: None }),
                Hit::Row(uid) => {
                    let row = store.row(uid)?;
                    Ok(Match { row: Some(name_of(&row)), source: row.source, target: row.target, score: None })
                }
            };
            store.reading(|| hits.into_iter().map(shown).collect())
        })
    }
}

impl Handle<SaveTerm> for Workbench {
    fn handle(&self, SaveTerm(term): SaveTerm) -> Result<()> {
        self.session()?.put_entry("step-term", &term.source, Some(&term))
    }
}

impl Handle<RemoveTerm> for Workbench {
    fn handle(&self, RemoveTerm { source }: RemoveTerm) -> Result<()> {
        self.session()?.put_entry::<Term>("step-term", &source, None)
    }
}

impl Handle<SaveSpelling> for Workbench {
    fn handle(&self, SaveSpelling(spelling): SaveSpelling) -> Result<()> {
        self.session()?.put_entry("step-spelling", &spelling.preferred, Some(&spelling))
    }
}

impl Handle<RemoveSpelling> for Workbench {
    fn handle(&self, RemoveSpelling { preferred }: RemoveSpelling) -> Result<()> {
        self.session()?.put_entry::<Spelling>("step-spelling", &preferred, None)
    }
}

impl Handle<ProposeTerms> for Workbench {
    fn handle(&self, ProposeTerms { within, limit }: ProposeTerms) -> Result<Vec<ProposedTerm>> {
        let session = self.session()?;
        let memory = session.memory.current(&session)?;
        let proposals =
            if within.is_some() { memory.usual_proposals().to_vec() } else { memory.propose_terms(limit as usize) };
        let is_there = |source: &str| within.as_ref().is_none_or(|sentence| !find(sentence, source, true).is_empty());
        let proposed = proposals.into_iter().filter(|proposal| is_there(&proposal.source)).map(|proposal| {
            let (source, preferred, is_name) = (proposal.source, vec![proposal.target], proposal.is_name);
            ProposedTerm { term: Term { source, preferred, is_name, ..Term::default() }, pairs: proposal.pairs }
        });
        Ok(proposed.take(limit as usize).collect())
    }
}

impl Handle<GetRenderings> for Workbench {
    fn handle(&self, GetRenderings { source }: GetRenderings) -> Result<Vec<String>> {
        let session = self.session()?;
        Ok(session.memory.if_ready(&session)?.map(|memory| memory.renderings(&source)).unwrap_or_default())
    }
}
