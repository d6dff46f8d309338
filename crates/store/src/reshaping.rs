//! Splitting and joining. The old segments stay, unlisted, and new ones take their place.

use halma_text::Span;
use halma_text::corpus::{Id, Kind, Row, Status};
use serde::{Deserialize, Serialize};

use crate::ancestry::uids;
use crate::exchange::{Holding, copy_mark};
use crate::ids::Digest;
use crate::{Change, Detail, Error, History, Identity, Result, Revision, Segment, Topic};

/// On a segment that others have replaced.
#[derive(Serialize, Deserialize)]
pub(crate) struct Reshaping {
    /// Its newest texts at the time, which were carried over.
    seen: Vec<Id>,
    /// The segments that replaced it; empty once someone has looked at what was missed.
    into: Vec<Id>,
    #[serde(skip)]
    pub has_rivals: bool,
}

impl Topic for Reshaping {
    const NAME: &str = "reshaping";

    fn combine(mut self, other: Self) -> Self {
        self.seen.extend(other.seen);
        self.has_rivals |= self.into != other.into && !self.into.is_empty() && !other.into.is_empty();
        self.into = self.into.max(other.into);
        self
    }
}

impl Reshaping {
    /// Whether someone wrote in the old segment without knowing that it was replaced.
    pub fn missed_work(&self, history: &History, identity: &Identity) -> bool {
        let seen: Vec<_> = self.seen.iter().filter_map(|&uid| history.get(uid)).collect();
        let earlier = uids(&history.before(seen));
        let mut heads = identity.languages().flat_map(|language| history.heads(language));
        heads.any(|head| !head.is_blank() && !self.seen.contains(&head.uid) && !earlier.contains(&head.uid))
    }
}

impl Change<'_> {
    /// Cuts the source at a UTF-8 offset. The translations go to the first part, unconfirmed. Returns both parts.
    pub fn split(&mut self, segment: Id, at: usize) -> Result<[Id; 2]> {
        let row = self.reshapable(segment)?;
        let between_clusters = row.source.is_char_boundary(at) && Span::new(0, at).snapped(&row.source).end == at;
        let (first, second) = if between_clusters { row.source.split_at(at) } else { ("", "") };
        if first.trim().is_empty() || second.trim().is_empty() {
            return Err(Error::refused("split-needs-two-parts"));
        }
        let old = self.segment(segment)?;
        let mut texts = self.texts_of(segment)?;
        let mut parts = [Id::default(); 2];
        for (index, source) in [first.trim_end(), second.trim_start()].into_iter().enumerate() {
            texts[0] = source.to_owned();
            let (part, place) = (format!("{}.{}", old.part, index + 1), [&old.place[..], &[index as u8 + 1]].concat());
            parts[index] = self.make_from(Segment { part, place, made_from: vec![segment], ..old.clone() }, &texts)?;
            texts.iter_mut().for_each(String::clear);
        }
        self.replace_by(segment, &parts)?;
        Ok(parts)
    }

    /// Joins a row with the next of its document.
    pub fn join(&mut self, segment: Id) -> Result<Id> {
        self.reshapable(segment)?;
        let old = self.segment(segment)?;
        let sql =
            "SELECT uid FROM rows WHERE listed AND (place, uid) > (?, ?) AND coalesce(flag, '') NOT LIKE 'reshaped%'
                   ORDER BY place, uid LIMIT 64";
        let later = self.ids(sql, (&old.place, segment.0))?.into_iter().map(|next| self.segment(next));
        // Second translations of a row stand between it and the next sentence.
        let next =
            later.collect::<Result<Vec<_>>>()?.into_iter().find(|next| copy_mark(&next.part) == copy_mark(&old.part));
        // A batch may skip rows, and then the next listed row is not the next sentence.
        let last_number = self.last_number_in(&old)?;
        let next = next.filter(|next| next.document == old.document && next.number <= last_number + 1);
        let next = next.ok_or_else(|| Error::refused("nothing-to-join"))?.uid;
        self.reshapable(next)?;
        let halves = self.texts_of(segment)?.into_iter().zip(self.texts_of(next)?);
        let texts: Vec<_> = halves.map(|(first, second)| format!("{first} {second}").trim().to_owned()).collect();
        let joined = self.make_from(Segment { made_from: vec![segment, next], ..old }, &texts)?;
        self.replace_by(segment, &[joined])?;
        self.replace_by(next, &[joined])?;
        Ok(joined)
    }

    /// Records that all of a replaced segment's texts have been carried over, which unlists it.
    pub fn mark_reshaped(&mut self, segment: Id) -> Result<()> {
        self.replace_by(segment, &[])
    }

    fn replace_by(&mut self, segment: Id, into: &[Id]) -> Result<()> {
        self.keep_working_copies()?;
        let history = self.history(segment)?;
        let seen = self.identity.languages().flat_map(|language| uids(&history.heads(language))).collect();
        self.put(Some(segment), "", Some(&Reshaping { seen, into: into.to_vec(), has_rivals: false }))?;
        Ok(())
    }

    fn last_number_in(&self, segment: &Segment) -> Result<u32> {
        match segment.made_from.last() {
            Some(&last) if self.has_segment(last)? => self.last_number_in(&self.segment(last)?),
            _ => Ok(segment.number),
        }
    }

    fn reshapable(&mut self, segment: Id) -> Result<Row> {
        self.keep_working_copies()?;
        let row = self.row(segment)?;
        if row.status == Status::Conflict {
            return Err(halma_text::Message::new("row-in-conflict").with("row", row.label()).into());
        }
        if self.history(segment)?.record::<Reshaping>()?.is_some() {
            return Err(Error::refused("already-reshaped"));
        }
        Ok(row)
    }

    /// One for each language; empty where there is none.
    fn texts_of(&self, segment: Id) -> Result<Vec<String>> {
        let history = self.history(segment)?;
        let text = |language| history.text(language).agreed().map_or("", Revision::text).to_owned();
        let source = history.source().map_or("", Revision::text).to_owned();
        Ok(std::iter::once(source).chain(self.identity.languages().skip(1).map(text)).collect())
    }

    /// Its uid derives from what it is made of, so that two people who cut at the same place make the same rows.
    fn make_from(&mut self, mut segment: Segment, texts: &[String]) -> Result<Id> {
        let digest = segment.made_from.iter().fold(Digest::new("reshaped"), |digest, uid| digest.number(uid.0));
        segment.uid = digest.text(&segment.part).text(&texts[0]).id();
        let scope = self.ensure_segment(&segment)?;
        let holding = self.history(segment.made_from[0])?.record::<Holding>()?;
        self.put(Some(segment.uid), "", holding.as_ref())?;
        let history = self.history_at(scope)?;
        let languages: Vec<String> = self.identity.languages().map(str::to_owned).collect();
        let mut source = None;
        for (language, text) in languages.iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            let (status, parents) = match source {
                None => (Status::Confirmed, Vec::new()),
                Some(_) => (Status::Editing, uids(&history.heads(language))),
            };
            let detail = Detail { source, ..Detail::new(Kind::Edit, status) };
            let uid = self.append_signed(scope, Revision::of_text(language, text, detail, parents, self.action))?;
            source = source.or(Some(uid));
        }
        Ok(segment.uid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stage;
    use crate::testing::{ASHA, Sandbox};

    fn shown(project: &Sandbox) -> Vec<String> {
        let show = |row: Row| format!("{} {} = {}", row.label(), row.source, row.target.unwrap_or_default());
        project.all_rows().into_iter().map(show).collect()
    }

    #[test]
    fn splitting_and_joining_keep_order_and_text_and_can_be_undone() {
        let mut project = Sandbox::with_sources(&["एक दो", "तीन", "चार"]);
        project.save(ASHA, 1, "one two", Stage::Confirmed);
        project.save(ASHA, 2, "three", Stage::Typing);
        let (before, uid) = (shown(&project), project.at(1).uid);
        let ([_, second], split) = project.by(ASHA, |change| Ok((change.split(uid, "एक".len())?, change.action)));
        assert_eq!(shown(&project), ["1.1 एक = one two", "1.2 दो = ", "2 तीन = three", "3 चार = "]);
        assert_eq!(project.counts().unwrap().done(), 0);
        let (joined, join) = project.by(ASHA, |change| Ok((change.join(second)?, change.action)));
        assert_eq!(shown(&project), ["1.1 एक = one two", "1.2 दो तीन = three", "3 चार = "]);
        let again = project.by(ASHA, |change| change.join(joined).map(|_| change.action));
        assert_eq!(shown(&project)[1], "1.2 दो तीन चार = three");
        for action in [again, join, split] {
            project.by(ASHA, |change| change.set_retracted(action, true));
        }
        assert_eq!((shown(&project), project.at(1).status), (before, Status::Confirmed));
    }

    #[test]
    fn a_split_never_cuts_a_cluster_or_leaves_a_part_empty() {
        let mut project = Sandbox::with_sources(&["पानी लाओ"]);
        let uid = project.at(1).uid;
        for at in [0, 1, "प".len(), "पानी लाओ".len(), 999] {
            assert!(project.change(Some(ASHA), 0, |change| change.split(uid, at)).is_err(), "{at}");
        }
        assert!(project.change(Some(ASHA), 0, |change| change.join(uid)).is_err());
    }
}
