//! Where the catalogue's figures come from.

use crate::hardware::Status::{ThirdParty, Vendor};
use crate::hardware::{Origin, Source, Status};

macro_rules! sources {
    ($($name:ident: $status:expr, $title:literal, $url:literal;)*) => {$(
        pub const $name: Origin =
            Origin { status: $status, source: &Source { title: $title, url: $url }, note: "" };
    )*};
}

sources! {
    CLOUD: Vendor, "Google Cloud TPU documentation", "https://docs.cloud.google.com/tpu/docs";
    CLOUD_7X: Vendor, "Google Cloud TPU7x documentation", "https://docs.cloud.google.com/tpu/docs/tpu7x";
    V8: Vendor, "Google Cloud, “TPU 8t and TPU 8i technical deep dive”",
        "https://cloud.google.com/blog/products/compute/tpu-8t-and-tpu-8i-technical-deep-dive";
    JAX: Vendor, "JAX, tpu_info.py", "https://github.com/jax-ml/jax/blob/cec06d11/jax/_src/tpu_info.py";
    JAX_INT4: Vendor, "JAX, tpu_info.py at 046c7bd7", "https://github.com/jax-ml/jax/blob/046c7bd7/jax/_src/tpu_info.py";
    XPROF: Vendor, "Peaks printed by XProf’s roofline tool", "https://github.com/openxla/xprof";
    ROCM: Vendor, "ROCm documentation, MI300 architecture", "https://github.com/ROCm/ROCm";
    NEURON: Vendor, "AWS Neuron documentation, Trainium2", "https://github.com/aws-neuron/aws-neuron-sdk";
    BOOK: ThirdParty, "“How to Scale Your Model”", "https://github.com/jax-ml/scaling-book";
    J26: ThirdParty, "Jouppi et al., table 1, through a transcription", "https://arxiv.org/abs/2606.15870";
    DATASHEETS: ThirdParty, "Datasheets, as transcribed by ml-engineering and aiconfigurator",
        "https://github.com/stas00/ml-engineering/blob/744d01e1/compute/accelerator/README.md";
    BOOK_AND_LIGHTNING: ThirdParty, "PyTorch Lightning’s throughput.py and “How to Scale Your Model”",
        "https://github.com/Lightning-AI/pytorch-lightning";
    RTX: ThirdParty, "NVIDIA’s RTX Blackwell whitepaper, table 3, through transcriptions", "";
    LIST_PRICE: ThirdParty, "On-demand list price of October 2026, through a third party", "";
    REPORTED: ThirdParty, "A third party’s report", "";
}

pub const JAX_ONLY: Origin =
    JAX.with(Status::Provisional, "in JAX’s table only, not in a Google specification");
