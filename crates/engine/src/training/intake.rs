//! Makes room in the vocabulary for the tags and letters that the pairs bring.

use std::collections::{BTreeMap, BTreeSet};

use super::Setup;
use crate::checkpoint::Origin;
use crate::clean::clean;
use crate::error::{Error, Result};
use crate::tokenizer::{NewToken, Tokenizer};

/// What became of the pairs and their letters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intake {
    pub pairs: usize,
    pub too_long: usize,
    /// Letters that the vocabulary lacked and now has.
    pub new_letters: Vec<char>,
    /// Those for which no row was left. Drafts copy them from the source.
    pub unknown_letters: Vec<char>,
    pub device: String,
}

/// Gives the missing tags, and then the missing letters, a token each. Returns the token whose row each starts from.
pub fn add_tokens(
    tokenizer: &mut Tokenizer,
    origin: &mut Origin,
    setup: Setup,
) -> Result<(BTreeMap<u32, u32>, Intake)> {
    let (mut wanted, mut intake) = (Vec::new(), Intake::default());
    let tags: BTreeSet<&str> = setup.pairs.iter().flat_map(|pair| [pair.source_tag, pair.target_tag]).collect();
    for tag in tags.into_iter().filter(|tag| tokenizer.tag(tag).is_err()) {
        wanted.push((
            NewToken::Tag(tag.to_owned()),
            tokenizer.tag(setup.related_tags.get(tag).map_or(tag, String::as_str))?,
        ));
    }
    let mut counts = BTreeMap::<char, usize>::new();
    let texts = setup.pairs.iter().flat_map(|pair| [pair.source, pair.target]);
    texts.for_each(|text| clean(text).chars().for_each(|letter| *counts.entry(letter).or_default() += 1));
    let mut letters = Vec::new();
    for letter in counts.keys() {
        letters.extend(
            tokenizer.encode(&letter.to_string())?.iter().filter_map(|piece| piece.unknown.as_ref()?.chars().next()),
        );
    }
    letters.sort_by_key(|letter| (std::cmp::Reverse(counts.get(letter)), *letter));
    letters.dedup();
    wanted.extend(letters.into_iter().map(|letter| (NewToken::Letter(letter), tokenizer.settings.unknown)));

    let mut spare =
        tokenizer.spare_tokens(&counts.into_keys().collect()).into_iter().filter(|id| !origin.tokens.contains_key(id));
    let (mut renames, mut kin) = (BTreeMap::new(), BTreeMap::new());
    for (token, like) in wanted {
        match (spare.next(), &token) {
            (None, NewToken::Tag(tag)) => {
                return Err(Error::Options(format!(
                    "the model has no spare row for the tag {tag}; borrow one of its tags"
                )));
            }
            (None, &NewToken::Letter(letter)) => intake.unknown_letters.push(letter),
            (Some(id), _) => {
                intake.new_letters.extend(if let NewToken::Letter(letter) = token { Some(letter) } else { None });
                renames.insert(id, token);
                kin.insert(id, like);
            }
        }
    }
    tokenizer.rename(&renames).map_err(|id| Error::Run(format!("token {id} is not spare")))?;
    origin.tokens.append(&mut renames);
    Ok((kin, intake))
}
