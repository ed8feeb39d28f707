use crate::keyword::keywords;

keywords! {
    /// A precision, of arithmetic or of storage.
    pub enum Dtype {
        Fp64 = "fp64",
        Fp32 = "fp32",
        Tf32 = "tf32",
        Bf16 = "bf16",
        Fp16 = "fp16",
        Fp8 = "fp8",
        Int8 = "int8",
        Fp4 = "fp4",
        Int4 = "int4",
    }
}

impl Dtype {
    /// Bytes an element takes in memory. tf32 is stored as fp32.
    pub fn size(self) -> f64 {
        match self {
            Self::Fp64 => 8.0,
            Self::Fp32 | Self::Tf32 => 4.0,
            Self::Bf16 | Self::Fp16 => 2.0,
            Self::Fp8 | Self::Int8 => 1.0,
            Self::Fp4 | Self::Int4 => 0.5,
        }
    }
}
