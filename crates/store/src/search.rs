//! The concordance.

use halma_text::corpus::Id;
use halma_text::{key, words};

use crate::exchange::LENT_ROWID;
use crate::{Result, Store};

#[derive(PartialEq)]
pub enum Hit {
    Row(Id),
    /// A source and its target, from the memory that a batch lent.
    Lent(String, String),
}

impl Store {
    pub(crate) fn index_words(&self, id: i64, was_indexed: bool, texts: Option<[String; 3]>) -> Result<()> {
        if was_indexed {
            self.execute("DELETE FROM words WHERE rowid = ?", [id])?;
        }
        if let Some([source, target, others]) = texts {
            self.execute(
                "INSERT INTO words (rowid, source, target, others) VALUES (?, ?, ?, ?)",
                (id, source, target, others),
            )?;
        }
        Ok(())
    }

    /// Rows that have these words in this order, in any language. With `prefix`, the last word need only begin so.
    pub fn search(&self, text: &str, prefix: bool, translated_only: bool, limit: u32) -> Result<Vec<Hit>> {
        let text = key(text);
        // Words hold no quotes, so nothing that a user types is FTS5 syntax.
        let phrase: Vec<&str> = words(&text).map(|word| word.of(&text)).collect();
        if phrase.is_empty() {
            return Ok(Vec::new());
        }
        let query = format!("\"{}\"{}", phrase.join(" "), if prefix { "*" } else { "" });
        let sql = "SELECT rows.uid, words.rowid FROM words LEFT JOIN rows ON segment = words.rowid
                   WHERE words MATCH ? AND (NOT ? OR rows.target NOT NULL OR rows.uid IS NULL) ORDER BY words.rowid LIMIT ?";
        let hit = |(uid, rowid): (Option<i64>, i64)| match uid {
            Some(uid) => Ok(Hit::Row(Id(uid))),
            None => self.lent_pair(rowid - LENT_ROWID).map(|(source, target)| Hit::Lent(source, target)),
        };
        self.all(sql, (query, translated_only, limit), |row| row.try_into())?.into_iter().map(hit).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stage;
    use crate::testing::{ASHA, Sandbox};

    fn found(project: &Sandbox, text: &str, prefix: bool) -> Vec<u32> {
        let number = |hit| match hit {
            Hit::Row(uid) => project.row(uid).unwrap().number,
            Hit::Lent(..) => 0,
        };
        project.search(text, prefix, false, 10).unwrap().into_iter().map(number).collect()
    }

    #[test]
    fn vowel_signs_count_and_joiners_and_unicode_form_do_not() {
        let project = Sandbox::with_sources(&["काम", "कौम", "कीमा", "कामों", "पक्\u{200D}का घर", "\u{0958}लम \u{0931}"]);
        assert_eq!(found(&project, "काम", false), [1]);
        assert_eq!(found(&project, "काम", true), [1, 4]);
        assert_eq!(found(&project, "पक्का घर", false), [5]);
        assert_eq!(found(&project, "\u{0915}\u{093C}लम \u{0930}\u{093C}", false), [6]);
        assert_eq!(project.at(5).source, "पक्\u{200D}का घर");
    }

    #[test]
    fn a_query_is_only_words() {
        let project = Sandbox::with_sources(&["Rice AND wheat", "rice"]);
        assert_eq!(found(&project, "\"rice\" AND (wheat*", false), [1]);
        assert_eq!(found(&project, "\" * ^", false), [0; 0]);
    }

    #[test]
    fn the_index_follows_edits() {
        let mut project = Sandbox::with_sources(&["एक", "दो"]);
        project.save(ASHA, 2, "पहला", Stage::Confirmed);
        project.save(ASHA, 2, "दूसरा", Stage::Leaving);
        assert_eq!((found(&project, "पहला", false), found(&project, "दूसरा", false)), (vec![], vec![2]));
    }
}
