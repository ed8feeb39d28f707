//! The dimensions of a transformer. The build script reads this file too.

use crate::keyword::Keyword;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// Named by Hugging Face's keys, all but `sliding_layers`, which counts its `layer_types`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Dim {
    #[strum(serialize = "vocab_size")]
    Vocab,
    #[strum(serialize = "hidden_size")]
    Hidden,
    #[strum(serialize = "num_hidden_layers")]
    Layers,
    #[strum(serialize = "num_attention_heads")]
    Heads,
    #[strum(serialize = "intermediate_size")]
    Intermediate,
    #[strum(serialize = "num_key_value_heads")]
    KvHeads,
    HeadDim,
    #[strum(serialize = "max_position_embeddings")]
    Positions,
    #[strum(serialize = "sliding_window")]
    Window,
    #[strum(serialize = "attention_chunk_size")]
    Chunk,
    SlidingLayers,
    #[strum(serialize = "num_local_experts")]
    Experts,
    #[strum(serialize = "num_experts_per_tok")]
    TopK,
    #[strum(serialize = "moe_intermediate_size")]
    ExpertWidth,
    #[strum(serialize = "intermediate_size_mlp")]
    DenseWidth,
    #[strum(serialize = "n_shared_experts")]
    SharedExperts,
    #[strum(serialize = "first_k_dense_replace")]
    DenseLayers,
    #[strum(serialize = "kv_lora_rank")]
    KvRank,
    #[strum(serialize = "q_lora_rank")]
    QRank,
    #[strum(serialize = "qk_nope_head_dim")]
    NopeDim,
    #[strum(serialize = "qk_rope_head_dim")]
    RopeDim,
    #[strum(serialize = "v_head_dim")]
    ValueDim,
    #[strum(serialize = "tie_word_embeddings")]
    Tied,
    AttentionBias,
    MlpBias,
}

impl Dim {
    /// Every model has these, so a call must give them.
    pub const REQUIRED: [Self; 4] = [Self::Vocab, Self::Hidden, Self::Layers, Self::Heads];

    /// What some families call them.
    pub const ALIASES: [(&str, Self); 7] = [
        ("n_embd", Self::Hidden),
        ("n_layer", Self::Layers),
        ("n_head", Self::Heads),
        ("n_inner", Self::Intermediate),
        ("n_positions", Self::Positions),
        ("num_experts", Self::Experts),
        ("n_routed_experts", Self::Experts),
    ];

    pub fn from_key(key: &str) -> Option<Self> {
        Self::named(key).or(Self::ALIASES.iter().find(|alias| alias.0 == key).map(|alias| alias.1))
    }

    pub fn is_switch(self) -> bool {
        matches!(self, Self::Tied | Self::AttentionBias | Self::MlpBias)
    }

    pub(super) fn among(self, values: &[(Self, u32)]) -> Option<f64> {
        values.iter().find(|(dim, _)| *dim == self).map(|&(_, value)| value.into())
    }
}
