//! Language models that a server runs, and that are told what to do in a prompt.

use crate::Model;

crate::data! {
    pub struct Endpoint {
        /// Up to and with `/v1`.
        pub url: String,
        /// The model's name on that server.
        pub model: String,
        /// Prompt and answer together must fit in this many tokens.
        pub context: u32,
        /// The longest wait for one answer.
        pub seconds: u32,
        pub examples: u32,
        /// Examples are the pairs most like the sentence, and not random ones.
        pub nearest: bool,
        pub dictionary: bool,
        /// Blank for none.
        pub grammar: String,
    }

    /// Adds a prompted model, or changes one. Nothing is sent until it drafts.
    pub struct SaveEndpoint {
        pub name: String,
        pub endpoint: Endpoint,
        /// `None` keeps the one that it has, if the address is the same.
        pub key: Option<String>,
        /// That project text goes to this address. Needed for any new address beyond this machine.
        pub agreed: bool,
    }

    /// What would be sent for this source in the open project: each turn's role and text.
    pub struct PreviewPrompt {
        pub model: String,
        pub source: String,
    }
}

impl Default for Endpoint {
    fn default() -> Self {
        let (url, model, grammar) = ("http://localhost:8080/v1".into(), String::new(), String::new());
        Self { url, model, context: 4096, seconds: 300, examples: 5, nearest: true, dictionary: true, grammar }
    }
}

impl Model {
    /// What its drafts are marked with. A prompted model's changes with its settings, which its digest does not.
    pub fn version(&self) -> String {
        let Some(Endpoint { model, examples, nearest, dictionary, grammar, context, .. }) = &self.endpoint else {
            return self.digest.clone();
        };
        let settings = format!("{model} {examples} {nearest} {dictionary} {context} {grammar}");
        // FNV-1a.
        let hash = settings
            .bytes()
            .fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
        format!("{}-{hash:016x}", self.digest)
    }

    /// The Bhili paper's numbers of random examples, the same by nearness, and the Kanuri paper's resources. Each has
    /// a label.
    pub fn prompt_variants(&self) -> Vec<(String, Self)> {
        let Some(own) = &self.endpoint else { return Vec::new() };
        let bare = Endpoint { examples: 0, dictionary: false, grammar: String::new(), ..own.clone() };
        let mut variants = vec![("0-shot".to_owned(), bare.clone())];
        for (examples, nearest) in [(5, false), (10, false), (5, true), (10, true)] {
            let label = format!("{examples} {}", if nearest { "nearest" } else { "random" });
            variants.push((label, Endpoint { examples, nearest, ..bare.clone() }));
        }
        variants.push(("dictionary".into(), Endpoint { dictionary: true, ..bare.clone() }));
        if !own.grammar.trim().is_empty() {
            variants.push(("grammar".into(), Endpoint { grammar: own.grammar.clone(), ..bare }));
        }
        variants.push(("all".into(), Endpoint { examples: 10, nearest: true, dictionary: true, ..own.clone() }));
        variants.into_iter().map(|(label, its)| (label, Self { endpoint: Some(its), ..self.clone() })).collect()
    }
}
