//! Readers and writers, a file for each format. Every reader gives a [`Tensor`].

mod archive;
mod atomic;
mod compressed;
mod content;
mod format;
mod inputs;
mod lines;
mod mtx;
mod npy;
mod npz;
mod pass;
mod raw;
mod row_major;
mod safetensors;
mod scipy;
mod sparse;
mod stamp;
mod tensor;
mod text;
mod writer;

pub use atomic::{
    AtomicFile, abandon_unfinished_files, is_a_standard_stream, is_same_file, is_standard_output,
    remove_unfinished_files,
};
pub use content::{Content, name_of};
pub use format::FileFormat;
pub use inputs::Inputs;
pub use lines::{Lines, MOST_LINE_BYTES, read_text};
pub use pass::Pass;
pub use tensor::{Tensor, elems_of};
pub use text::{DecimalMark, TextOptions};
pub use writer::{OutputFile, TensorWriter};

use crate::number::Dtype;

/// The name that stands for standard input.
pub const STDIN: &str = "-";

/// How to read a file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ReadOptions {
    /// `None` goes by the extension.
    pub format: Option<FileFormat>,
    pub tensor: Option<String>,
    /// What the values will be converted to. A file of bare values holds this type.
    pub wanted_type: Option<Dtype>,
    pub text: TextOptions,
    pub flags: ChoiceFlags,
}

/// The keys of the flags that choose a tensor and a column of one file, for its messages.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ChoiceFlags {
    pub tensor: &'static str,
    pub column: &'static str,
}

impl Default for ChoiceFlags {
    fn default() -> Self {
        Self { tensor: "tensor", column: "column" }
    }
}

impl ChoiceFlags {
    fn tensor(self) -> String {
        format!("--{}", self.tensor.replace('_', "-"))
    }

    fn column(self) -> String {
        format!("--{}", self.column.replace('_', "-"))
    }
}
