//! Well-known models, with the dimensions of their publishers' `config.json`.

use super::{Dim, Family, Transformer};
use crate::keyword::Keyword;

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub id: &'static str,
    pub name: &'static str,
    family: Family,
    /// Vocabulary, hidden size, layers, heads, MLP width, KV heads, head size and positions.
    common: [u32; 8],
    /// Where else it departs from its family's defaults.
    own: Option<(Dim, u32)>,
}

impl Preset {
    pub fn transformer(&self) -> Transformer {
        let own = |at: usize| self.own.filter(|(dim, _)| dim.index() == at).map(|(_, value)| value);
        Transformer {
            family: self.family,
            given: std::array::from_fn(|at| self.common.get(at).copied().or(own(at)).map(f64::from)),
        }
    }
}

const fn preset(id: &'static str, name: &'static str, family: Family, common: [u32; 8]) -> Preset {
    Preset { id, name, family, common, own: None }
}

#[rustfmt::skip]
pub static PRESETS: &[Preset] = &[
    preset("llama-2-7b", "Llama 2 7B", Family::Llama, [32_000, 4096, 32, 32, 11_008, 32, 128, 4096]),
    preset("llama-3.1-8b", "Llama 3.1 8B", Family::Llama, [128_256, 4096, 32, 32, 14_336, 8, 128, 131_072]),
    preset("llama-3.1-70b", "Llama 3.1 70B", Family::Llama, [128_256, 8192, 80, 64, 28_672, 8, 128, 131_072]),
    preset("llama-3.1-405b", "Llama 3.1 405B", Family::Llama, [128_256, 16_384, 126, 128, 53_248, 8, 128, 131_072]),
    preset("llama-4-scout", "Llama 4 Scout", Family::Llama4, [202_048, 5120, 48, 40, 8192, 8, 128, 10_485_760]),
    preset("mistral-7b-v0.1", "Mistral 7B", Family::Mistral, [32_000, 4096, 32, 32, 14_336, 8, 128, 32_768]),
    preset("mixtral-8x7b", "Mixtral 8x7B", Family::Mixtral, [32_000, 4096, 32, 32, 14_336, 8, 128, 32_768]),
    preset("qwen2.5-7b", "Qwen2.5 7B", Family::Qwen2, [152_064, 3584, 28, 28, 18_944, 4, 128, 32_768]),
    preset("qwen3-8b", "Qwen3 8B", Family::Qwen3, [151_936, 4096, 36, 32, 12_288, 8, 128, 40_960]),
    preset("qwen3-30b-a3b", "Qwen3 30B-A3B", Family::Qwen3Moe, [151_936, 2048, 48, 32, 6144, 4, 128, 40_960]),
    preset("gemma-2-9b", "Gemma 2 9B", Family::Gemma2, [256_000, 3584, 42, 16, 14_336, 8, 256, 8192]),
    Preset {
        own: Some((Dim::Window, 1024)),
        ..preset("gemma-3-27b", "Gemma 3 27B", Family::Gemma3, [262_208, 5376, 62, 32, 21_504, 16, 128, 131_072])
    },
    preset("deepseek-v3", "DeepSeek V3", Family::DeepseekV3, [129_280, 7168, 61, 128, 18_432, 0, 0, 163_840]),
    Preset {
        own: Some((Dim::Experts, 32)),
        ..preset("gpt-oss-20b", "gpt-oss 20B", Family::GptOss, [201_088, 2880, 24, 64, 2880, 8, 64, 131_072])
    },
    preset("gpt2-large", "GPT-2 large", Family::Gpt2, [50_257, 1280, 36, 20, 5120, 20, 64, 1024]),
];
