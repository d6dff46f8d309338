//! The glossary, the spelling lexicon and phonetic typing.

use anyhow::Result;
use clap::{Args, Subcommand};
use halma_api::{GetCheckSetup, ProposeTerms, RemoveSpelling, RemoveTerm, SaveSpelling, SaveTerm};
use halma_text::phonetic::Typist;
use serde_json::json;

use crate::context::{Context, InProject};

/// The glossary
#[derive(Subcommand)]
pub enum Term {
    /// Add a term, or replace the one with the same source
    Add {
        #[command(flatten)]
        project: InProject,
        source: String,
        /// Its renderings, best first
        preferred: Vec<String>,
        /// A rendering not to use
        #[arg(long, value_name = "TEXT")]
        forbid: Vec<String>,
        /// An inflected form of the source
        #[arg(long, value_name = "TEXT")]
        form: Vec<String>,
        /// It names a person or a place
        #[arg(long)]
        name: bool,
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Remove a term
    Remove {
        #[command(flatten)]
        project: InProject,
        source: String,
    },
    /// List the terms: source, preferred and forbidden renderings
    List(InProject),
    /// Propose terms and names from the confirmed pairs
    Propose {
        #[command(flatten)]
        project: InProject,
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: u32,
    },
}

impl Term {
    pub fn run(self, context: &Context) -> Result<()> {
        let print = |term: &halma_text::Term| {
            context.out.result(term, &[&term.source, &term.preferred.join("; "), &term.forbidden.join("; ")])
        };
        match self {
            Self::Add { project, source, preferred, forbid: forbidden, form: forms, name: is_name, note } => {
                context.open(&project)?;
                let note = note.unwrap_or_default();
                let term = halma_text::Term { source, preferred, forbidden, forms, is_name, note, unchecked: false };
                Ok(context.run(SaveTerm(term))?)
            }
            Self::Remove { project, source } => {
                context.open(&project)?;
                Ok(context.run(RemoveTerm { source })?)
            }
            Self::List(project) => {
                context.open_to_read(&project)?;
                context.run(GetCheckSetup)?.terms.iter().try_for_each(print)
            }
            Self::Propose { project, limit } => {
                context.open_to_read(&project)?;
                context.run(ProposeTerms { within: None, limit })?.iter().try_for_each(|proposed| print(&proposed.term))
            }
        }
    }
}

/// The spelling lexicon
#[derive(Subcommand)]
pub enum Spelling {
    /// Add a preferred spelling with the variants that it replaces
    Add {
        #[command(flatten)]
        project: InProject,
        preferred: String,
        variants: Vec<String>,
    },
    /// Remove a preferred spelling
    Remove {
        #[command(flatten)]
        project: InProject,
        preferred: String,
    },
    /// List the preferred spellings and their variants
    List(InProject),
    /// List rare words that are a slip away from a common one: that word, its count, the rare one, its count
    Propose {
        #[command(flatten)]
        project: InProject,
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: u32,
    },
}

impl Spelling {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Add { project, preferred, variants } => {
                context.open(&project)?;
                Ok(context.run(SaveSpelling(halma_text::Spelling { preferred, variants }))?)
            }
            Self::Propose { project, limit } => {
                context.open_to_read(&project)?;
                context.run(halma_api::ProposeSpellings { limit })?.iter().try_for_each(|its| {
                    context.out.result(
                        its,
                        &[
                            &its.preferred,
                            &its.preferred_count.to_string(),
                            &its.variant,
                            &its.variant_count.to_string(),
                        ],
                    )
                })
            }
            Self::Remove { project, preferred } => {
                context.open(&project)?;
                Ok(context.run(RemoveSpelling { preferred })?)
            }
            Self::List(project) => {
                context.open_to_read(&project)?;
                let spellings = context.run(GetCheckSetup)?.spellings;
                spellings
                    .iter()
                    .try_for_each(|entry| context.out.result(entry, &[&entry.preferred, &entry.variants.join("; ")]))
            }
        }
    }
}

/// Phonetic typing: the Devanagari for words in Roman letters, the team's own spellings first
#[derive(Args)]
pub struct Type {
    #[command(flatten)]
    project: InProject,
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    /// Suggestions for each word
    #[arg(long, value_name = "N", default_value_t = 5)]
    limit: usize,
}

impl Type {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let typist = Typist::new(&context.run(GetCheckSetup)?.vocabulary);
        self.words.iter().flat_map(|words| words.split_whitespace()).try_for_each(|word| {
            let suggestions = typist.suggest(word, self.limit);
            context.out.result(&json!({ "typed": word, "suggestions": suggestions }), &[word, &suggestions.join(" ")])
        })
    }
}
