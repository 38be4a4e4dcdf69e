//! A folder for each family of vertices or tasks, with its commands, estimators, kernels and explanations.

pub mod asm;
pub mod conv;
pub mod elementwise;
pub mod histogram;
pub mod loss;
pub mod loss_scale;
pub mod pool;
pub mod qr;
pub mod random;
pub mod rearrange;
pub mod reduce;
pub mod softmax_and_norm;
pub mod sparse;
pub mod work;
