//! Text to tokens and back, by a checkpoint's `tokenizer.json`.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tokenizers::{AddedToken, Decoder};

use crate::checkpoint::read_json;
use crate::config::Config;
use crate::error::{Error, InFile, Result, require};

pub const TOKENIZER_FILE: &str = "tokenizer.json";
const UNKNOWN: &str = "<unk>";
const CONTROLS: [&str; 5] = ["<s>", "<pad>", "</s>", UNKNOWN, "<mask>"];
const WORD_START: char = '▁';

pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    tags: BTreeMap<String, u32>,
    unknown: u32,
    /// For each row of the table, whether a translation may contain it.
    allowed: Vec<bool>,
}

/// One token of a source.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub id: u32,
    pub starts_word: bool,
    pub ends_clause: bool,
    /// The letters behind an `<unk>`.
    pub unknown: Option<String>,
}

#[derive(Deserialize)]
struct Declarations {
    added_tokens: Vec<Declared>,
}

#[derive(Deserialize)]
struct Declared {
    id: u32,
    content: String,
    special: bool,
}

impl Declared {
    /// Some recipes add their tag as an ordinary token, so the form `bhb_Deva` counts too.
    fn is_tag(&self) -> bool {
        let has_form = self.content.split_once('_').is_some_and(|(code, script)| {
            code.len() >= 2 && script.len() == 4 && script.starts_with(|letter: char| letter.is_ascii_uppercase())
        });
        has_form || (self.special && !CONTROLS.contains(&self.content.as_str()))
    }
}

/// The sorted language tags of a checkpoint, or of an adapter that has its own tokenizer. Reads no weights.
pub fn checkpoint_tags(checkpoint: &Path) -> Result<Vec<String>> {
    let Declarations { added_tokens } = read_json(&tokenizer_path(checkpoint)?)?;
    let mut tags: Vec<String> = added_tokens.into_iter().filter(Declared::is_tag).map(|tag| tag.content).collect();
    tags.sort();
    Ok(tags)
}

pub fn tokenizer_path(folder: &Path) -> Result<PathBuf> {
    let path = folder.join(TOKENIZER_FILE);
    require!(folder.is_dir(), folder, "not a folder; choose the folder that holds {TOKENIZER_FILE}");
    require!(
        path.exists(),
        &path,
        "missing; copy it from the base model, or if tags were added, write it with Transformers: \
         AutoTokenizer.from_pretrained(folder).save_pretrained(folder)"
    );
    Ok(path)
}

/// `tokenizers` panics on some damaged normalisers, when it loads them or when it applies them.
fn guarded<T>(call: impl FnOnce() -> tokenizers::Result<T>) -> tokenizers::Result<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err("the tokenizer is damaged".into()))
}

impl Tokenizer {
    pub fn parse(json: &str, config: &Config, path: &Path) -> Result<Self> {
        let Declarations { added_tokens } = serde_json::from_str(json).in_file(path)?;
        let mut inner: tokenizers::Tokenizer = guarded(|| json.parse()).in_file(path)?;
        let rows = config.vocab_size;
        let mut allowed = vec![false; rows];
        for (token, id) in inner.get_vocab(true) {
            let cause =
                || format!("token {token} has id {id}, but the weights have {rows} rows: is it another model's?");
            *allowed.get_mut(id as usize).ok_or_else(cause).in_file(path)? = !CONTROLS.contains(&token.as_str());
        }
        let mut tags = BTreeMap::new();
        for token in &added_tokens {
            let Declared { id, content, .. } = token;
            let is_in_place = inner.token_to_id(content) == Some(*id) && (*id as usize) < rows;
            require!(is_in_place, path, "token {content} is declared with id {id}, which leaves a gap or is taken");
            if token.is_tag() {
                tags.insert(content.clone(), *id);
                allowed[*id as usize] = false;
            }
        }
        require!(!tags.is_empty(), path, "it has no language tags such as hin_Deva");
        let unknown = inner.token_to_id(UNKNOWN).ok_or("it has no <unk> token").in_file(path)?;
        for id in [config.pad_token_id, config.eos_token_id, config.decoder_start_token_id, unknown] {
            require!(inner.id_to_token(id).is_some() && (id as usize) < rows, path, "it lacks the model's token {id}");
        }
        allowed[config.eos_token_id as usize] = true;
        allowed[unknown as usize] = true;

        // A tag or `</s>` in a user's text is plain text, and a trainer's saved truncation must not shorten it.
        let ordinary_tags = added_tokens.iter().filter(|token| token.is_tag() && !token.special);
        let ordinary_tags: Vec<_> = ordinary_tags.map(|tag| AddedToken::from(&tag.content, true)).collect();
        guarded(|| inner.add_special_tokens(ordinary_tags)).in_file(path)?;
        inner.set_encode_special_tokens(true);
        inner.with_padding(None).with_truncation(None).in_file(path)?;
        Ok(Self { inner, tags, unknown, allowed })
    }

    pub fn tags(&self) -> Vec<String> {
        self.tags.keys().cloned().collect()
    }

    pub fn tag(&self, tag: &str) -> Result<u32> {
        self.tags.get(tag).copied().ok_or_else(|| Error::MissingTag { tag: tag.to_owned() })
    }

    pub fn allowed(&self) -> &[bool] {
        &self.allowed
    }

    /// The text's own tokens. The file's post-processor frames them wrongly, so it is not run.
    pub fn encode(&self, text: &str) -> Result<Vec<Piece>> {
        let encoding = guarded(|| self.inner.encode(text, false)).map_err(|cause| Error::Run(cause.to_string()))?;
        let tokens = encoding.get_ids().iter().zip(encoding.get_tokens()).zip(encoding.get_offsets());
        let piece = |((&id, token), &(start, end)): ((&u32, &String), &(usize, usize))| Piece {
            id,
            starts_word: token.starts_with(WORD_START),
            ends_clause: token.ends_with([',', ';', ':']),
            unknown: (id == self.unknown).then(|| text.get(start..end).unwrap_or_default().to_owned()),
        };
        Ok(tokens.map(piece).collect())
    }

    /// Each `<unk>` becomes the next of `unknown`, the source's letters that it most likely copies, or nothing.
    pub fn decode<'a>(&self, ids: &[u32], mut unknown: impl Iterator<Item = &'a str>) -> Result<String> {
        let token = |&id: &u32| match id == self.unknown {
            true => unknown.next().map(str::to_owned),
            false => self.inner.id_to_token(id),
        };
        let tokens: Vec<String> = ids.iter().filter_map(token).collect();
        match self.inner.get_decoder() {
            Some(decoder) => guarded(|| decoder.decode(tokens)).map_err(|cause| Error::Run(cause.to_string())),
            None => Err(Error::Run(format!("its {TOKENIZER_FILE} has no decoder"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn tiny(change: impl FnOnce(&mut Value)) -> Tokenizer {
        let mut json = serde_json::from_str(include_str!("../../../models/tiny/tokenizer.json")).unwrap();
        change(&mut json);
        Tokenizer::parse(&json.to_string(), &Config::default(), Path::new(TOKENIZER_FILE)).unwrap()
    }

    #[test]
    fn control_tokens_in_a_text_are_plain_text() {
        let tokenizer = tiny(|json| json["added_tokens"][7]["special"] = json!(false));
        assert_eq!(tokenizer.tags(), ["bhb_Deva", "eng_Latn", "hin_Deva"]);
        let text = "a </s> hin_Deva bhb_Deva <mask> <unk>";
        let pieces = tokenizer.encode(text).unwrap();
        let ids: Vec<u32> = pieces.iter().map(|piece| piece.id).collect();
        assert!(ids.iter().all(|&id| id != 2 && tokenizer.allowed[id as usize]));
        assert_eq!(tokenizer.decode(&ids, pieces.iter().filter_map(|piece| piece.unknown.as_deref())).unwrap(), text);
    }

    #[test]
    fn only_text_and_the_end_may_be_said() {
        let tokenizer = tiny(|_| {});
        let size = tokenizer.inner.get_vocab_size(true);
        let banned: Vec<usize> = (0..size + 2).filter(|&id| !tokenizer.allowed[id]).collect();
        assert_eq!(banned, [0, 1].into_iter().chain(size - 4..size + 2).collect::<Vec<_>>());
    }

    #[test]
    fn a_saved_truncation_is_ignored() {
        let truncation = json!({"direction": "Right", "max_length": 2, "strategy": "LongestFirst", "stride": 0});
        assert_eq!(tiny(|json| json["truncation"] = truncation).encode("है है है है").unwrap().len(), 4);
    }
}
