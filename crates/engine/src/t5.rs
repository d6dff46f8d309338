//! What sets T5 and mT5 apart. Their tensors are given NLLB's names, so that one network runs both.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::error::{InFile, Result, require};
use crate::network::Weights;

/// After `model.encoder.` or `model.decoder.`.
pub const DISTANCES: &str = "distances";
const MOST_DISTANCE: usize = 4096;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct T5 {
    /// Of one attention head. The heads together need not be as wide as the model.
    pub head_units: usize,
    pub buckets: usize,
    pub max_distance: usize,
    pub epsilon: f32,
    /// GELU times a second projection, in place of ReLU.
    pub is_gated: bool,
    pub scales_output: bool,
}

/// A key that is left out has Transformers' default, which for some differs between the two types.
#[derive(Deserialize)]
struct Json {
    model_type: String,
    d_model: usize,
    d_kv: usize,
    d_ff: usize,
    num_layers: usize,
    num_decoder_layers: Option<usize>,
    num_heads: usize,
    relative_attention_num_buckets: Option<usize>,
    relative_attention_max_distance: Option<usize>,
    layer_norm_epsilon: Option<f32>,
    feed_forward_proj: Option<String>,
    tie_word_embeddings: Option<bool>,
    scale_decoder_outputs: Option<bool>,
    pad_token_id: Option<u32>,
    eos_token_id: Option<u32>,
    decoder_start_token_id: Option<u32>,
}

pub fn config(json: serde_json::Value, path: &Path) -> Result<Config> {
    let json: Json = serde_json::from_value(json).in_file(path)?;
    let is_first_t5 = json.model_type == "t5";
    let block = json.feed_forward_proj.unwrap_or_else(|| if is_first_t5 { "relu" } else { "gated-gelu" }.into());
    require!(["relu", "gated-gelu"].contains(&&*block), path, "feed_forward_proj is {block}, not relu or gated-gelu");
    let t5 = T5 {
        head_units: json.d_kv,
        buckets: json.relative_attention_num_buckets.unwrap_or(32),
        max_distance: json.relative_attention_max_distance.unwrap_or(128),
        epsilon: json.layer_norm_epsilon.unwrap_or(1e-6),
        is_gated: block != "relu",
        scales_output: json.scale_decoder_outputs.unwrap_or(is_first_t5 && json.tie_word_embeddings != Some(false)),
    };
    Ok(Config {
        model_type: json.model_type,
        d_model: json.d_model,
        encoder_layers: json.num_layers,
        encoder_attention_heads: json.num_heads,
        encoder_ffn_dim: json.d_ff,
        decoder_layers: json.num_decoder_layers.unwrap_or(json.num_layers),
        decoder_attention_heads: json.num_heads,
        decoder_ffn_dim: json.d_ff,
        scale_embedding: false,
        tie_word_embeddings: json.tie_word_embeddings != Some(false),
        pad_token_id: json.pad_token_id.unwrap_or(0),
        eos_token_id: json.eos_token_id.unwrap_or(1),
        decoder_start_token_id: json.decoder_start_token_id.unwrap_or(0),
        t5: Some(t5),
        ..Config::default()
    })
}

impl T5 {
    pub fn check(&self, path: &Path) -> Result<()> {
        let Self { buckets, max_distance, .. } = *self;
        let is_sound = buckets >= 4 && (buckets / 2 + 1..=MOST_DISTANCE).contains(&max_distance);
        require!(is_sound, path, "{buckets} relative attention buckets do not fit a distance of {max_distance}");
        Ok(())
    }

    /// Near distances have a bucket each, and far ones share them on a logarithmic scale.
    fn bucket(&self, ahead: isize, looks_ahead: bool) -> usize {
        let (count, distance) = match looks_ahead {
            true => (self.buckets / 2, ahead.unsigned_abs()),
            false => (self.buckets, ahead.min(0).unsigned_abs()),
        };
        let exact = count / 2;
        let far = (distance as f32 / exact as f32).ln() / (self.max_distance as f64 / exact as f64).ln() as f32;
        let bucket = if distance < exact { distance } else { exact + (far * (count - exact) as f32) as usize };
        bucket.min(count - 1) + if looks_ahead && ahead > 0 { count } else { 0 }
    }
}

/// What a stack adds to an attention score for how far the key lies from the query. It is T5's only sense of order.
pub struct Distances {
    reach: isize,
    /// For each head, from `reach` behind to `reach` ahead.
    by_head: Vec<Vec<f32>>,
}

impl Distances {
    pub fn load(config: &Config, weights: &dyn Weights, stack: &str) -> Result<Option<Arc<Self>>> {
        let Some(t5) = &config.t5 else { return Ok(None) };
        let (heads, reach) = (config.encoder_attention_heads, t5.max_distance as isize);
        let values = weights.vector(&format!("model.{stack}.{DISTANCES}"), t5.buckets * heads)?.to_vec1::<f32>()?;
        let of_head =
            |head| (-reach..=reach).map(|ahead| values[t5.bucket(ahead, stack == "encoder") * heads + head]).collect();
        Ok(Some(Arc::new(Self { reach, by_head: (0..heads).map(of_head).collect() })))
    }

    pub fn between(&self, head: usize, query: usize, key: usize) -> f32 {
        self.by_head[head][((key as isize - query as isize).clamp(-self.reach, self.reach) + self.reach) as usize]
    }
}

/// NLLB's name for a T5 tensor, or for an adapter's part of one. Any other name stays.
pub fn renamed(name: &str) -> String {
    const RULES: [(&str, &str); 14] = [
        (r"^shared\.", "model.shared."),
        (r"^(encoder|decoder)\.final_layer_norm", "$1.layer_norm"),
        (r"^(encoder|decoder)\.block\.0\.layer\.0\.SelfAttention\.relative_attention_bias\.weight", "$1.distances"),
        (r"^(encoder\.block\.\d+)\.layer\.1\.layer_norm|\.layer\.2\.layer_norm", "$1.final_layer_norm"),
        (r"\.layer\.1\.layer_norm", ".encoder_attn_layer_norm"),
        (r"\.layer\.0\.layer_norm", ".self_attn_layer_norm"),
        (r"Attention\.o\.", "Attention.out."),
        (r"layer\.0\.SelfAttention\.(q|k|v|out)\.", "self_attn.${1}_proj."),
        (r"layer\.1\.EncDecAttention\.(q|k|v|out)\.", "encoder_attn.${1}_proj."),
        (r"layer\.\d\.DenseReluDense\.wi_0\.", "gate."),
        (r"layer\.\d\.DenseReluDense\.wi(_1)?\.", "fc1."),
        (r"layer\.\d\.DenseReluDense\.wo\.", "fc2."),
        (r"^(encoder|decoder)\.block\.", "$1.layers."),
        (r"^(encoder|decoder)\.", "model.$1."),
    ];
    static COMPILED: LazyLock<[Regex; 14]> =
        LazyLock::new(|| RULES.map(|rule| Regex::new(rule.0).expect("a tested pattern")));
    COMPILED
        .iter()
        .zip(RULES)
        .fold(name.to_owned(), |name, (pattern, (_, with))| pattern.replace(&name, with).into_owned())
}
