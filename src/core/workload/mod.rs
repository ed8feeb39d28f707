//! Ops: from a shape to FLOPs and bytes. Nothing here knows about any particular chip's speed.

mod attention;
mod collective;
mod definition;
mod elementwise;
mod matmul;
mod model;
mod op;
mod raw;
pub mod transformer;

pub use collective::{Collective, Exchange, Shard};
pub use definition::{Cost, MAX_OPERANDS, OpDef, Param, ParamKind, Shape, Traffic};
pub use model::{Holding, Model, Phase, Stored};
pub use op::{Home, Op, OperandSetting};

/// Every op, in the order that menus and the reference list them.
pub static OPS: &[&OpDef] = &[
    &matmul::MATMUL,
    &matmul::SQUARE_MATMUL,
    &attention::ATTENTION,
    &matmul::MOE,
    &matmul::CONV2D,
    &elementwise::ADD,
    &elementwise::DOT,
    &elementwise::REDUCE,
    &elementwise::SOFTMAX,
    &elementwise::RMSNORM,
    &elementwise::BIAS,
    &elementwise::ACTIVATION,
    &raw::EMBEDDING,
    &raw::COPY,
    &collective::ALL_GATHER,
    &collective::REDUCE_SCATTER,
    &collective::ALL_REDUCE,
    &collective::ALL_TO_ALL,
    &raw::CUSTOM,
    &raw::POINT,
];

pub fn find(name: &str) -> Option<&'static OpDef> {
    OPS.iter().copied().find(|def| def.id.eq_ignore_ascii_case(name))
}
