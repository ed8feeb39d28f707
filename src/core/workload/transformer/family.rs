//! The architectures that are counted exactly. Their defaults are those of Hugging Face's transformers 5.27.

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
        self >= Self::Tied
    }
}

/// Named by Hugging Face's `model_type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Family {
    Llama,
    Llama4,
    Mistral,
    Mixtral,
    Qwen2,
    Qwen3,
    Qwen3Moe,
    Gemma2,
    Gemma3,
    DeepseekV2,
    DeepseekV3,
    GptOss,
    Phi3,
    Gpt2,
}

impl Family {
    /// Of the first eight dimensions, which every family has. 0 follows from the others.
    #[rustfmt::skip]
    fn common(self) -> [u32; 8] {
        match self {
            //                    vocab    hidden layers heads  MLP  KV heads, head_dim, positions
            Self::Llama      => [ 32_000, 4096, 32,  32, 11_008,   0,   0,    2048],
            Self::Llama4     => [202_048, 5120, 48,  40,   8192,   8, 128, 131_072],
            Self::Mistral | Self::Mixtral
                             => [ 32_000, 4096, 32,  32, 14_336,   8,   0, 131_072],
            Self::Qwen2      => [151_936, 4096, 32,  32, 22_016,  32,   0,  32_768],
            Self::Qwen3      => [151_936, 4096, 32,  32, 22_016,  32, 128,  32_768],
            Self::Qwen3Moe   => [151_936, 2048, 24,  32,   6144,   4,   0,  32_768],
            Self::Gemma2     => [256_000, 2304, 26,   8,   9216,   4, 256,    8192],
            Self::Gemma3     => [262_208, 2304, 26,   8,   9216,   4, 256, 131_072],
            Self::DeepseekV2 => [102_400, 4096, 32,  32, 11_008,   0,   0,    2048],
            Self::DeepseekV3 => [129_280, 7168, 61, 128, 18_432,   0,   0,    4096],
            Self::GptOss     => [201_088, 2880, 36,  64,   2880,   8,  64, 131_072],
            Self::Phi3       => [ 32_064, 3072, 32,  32,   8192,   0,   0,    4096],
            Self::Gpt2       => [ 50_257,  768, 12,  12,      0,   0,   0,    1024],
        }
    }

    #[rustfmt::skip]
    fn own(self) -> &'static [(Dim, u32)] {
        use Dim::*;
        match self {
            Self::Llama => &[(AttentionBias, 0), (MlpBias, 0)],
            Self::Llama4 => &[(AttentionBias, 0), (Chunk, 8192), (Experts, 16), (TopK, 1), (DenseWidth, 16_384), (SharedExperts, 1)],
            Self::Mistral => &[(Window, 4096)],
            Self::Mixtral => &[(Window, 0), (Experts, 8), (TopK, 2)],
            Self::Qwen2 | Self::Phi3 => &[(Window, 0)],
            Self::Qwen3 => &[(AttentionBias, 0), (Window, 0)],
            Self::Qwen3Moe => &[(AttentionBias, 0), (Window, 0), (Experts, 128), (TopK, 8), (ExpertWidth, 768)],
            Self::Gemma2 | Self::Gemma3 => &[(AttentionBias, 0), (Window, 4096), (Tied, 1)],
            Self::DeepseekV2 => &[
                (AttentionBias, 0), (MlpBias, 0), (Experts, 64), (TopK, 0), (ExpertWidth, 1407), (SharedExperts, 2),
                (DenseLayers, 0), (KvRank, 512), (QRank, 1536), (NopeDim, 128), (RopeDim, 64), (ValueDim, 128),
            ],
            Self::DeepseekV3 => &[
                (AttentionBias, 0), (Experts, 256), (TopK, 8), (ExpertWidth, 2048), (SharedExperts, 1),
                (DenseLayers, 3), (KvRank, 512), (QRank, 1536), (NopeDim, 128), (RopeDim, 64), (ValueDim, 128),
            ],
            Self::GptOss => &[(AttentionBias, 1), (Window, 128), (Experts, 128), (TopK, 4)],
            Self::Gpt2 => &[(Tied, 1)],
        }
    }

    /// `None` for a dimension that this family's code does not read.
    pub fn default(self, dim: Dim) -> Option<f64> {
        let own = self.own().iter().find(|(known, _)| *known == dim).map(|(_, value)| *value);
        self.common().get(dim.index()).copied().or(own).or((dim == Dim::Tied).then_some(0)).map(f64::from)
    }

    /// One layer in this many sees all the keys. With no such period, every layer has the window.
    pub fn global_period(self) -> Option<f64> {
        match self {
            Self::Gemma2 | Self::GptOss => Some(2.0),
            Self::Llama4 => Some(4.0),
            Self::Gemma3 => Some(6.0),
            _ => None,
        }
    }

    pub(super) fn sliding_layers(self, layers: f64) -> f64 {
        layers - self.global_period().map_or(0.0, |period| (layers / period).floor())
    }
}
