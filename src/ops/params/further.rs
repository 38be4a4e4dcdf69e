//! `--input2` and `--input3`: the files of a kernel's further operands.

use std::sync::Arc;

use super::input;
use crate::data::{ChoiceFlags, DecimalMark, ReadOptions, Tensor, TextOptions};
use crate::error::{Result, invalid};
use crate::number::Dtype;
use crate::ops::kernels::delivery::shapes_agree;
use crate::ops::{Arguments, Context, Request};
use crate::param::{Param, Value, ValueKind, parse};
use crate::words::counted;

pub const HEADING: &str = "Operands of the reference kernel";

/// The flags for a file that holds a further operand.
pub struct FileFlags {
    ordinal: &'static str,
    pub input: Param,
    pub tensor: Param,
    pub column: Param,
}

pub static SECOND: FileFlags = FileFlags {
    ordinal: "second",
    input: Param::new("input2", ValueKind::Path, "FILE", parse::path, "The file of the second operand"),
    tensor: Param::new("tensor2", ValueKind::Text, "NAME", parse::text, "Its tensor [default: that of --tensor]")
        .for_experts(),
    column: Param::new(
        "column2",
        ValueKind::Text,
        "NAME_OR_NUMBER",
        parse::text,
        "Its column [default: that of --column]",
    )
    .for_experts(),
};
pub static THIRD: FileFlags = FileFlags {
    ordinal: "third",
    input: Param::new("input3", ValueKind::Path, "FILE", parse::path, "The file of the third operand"),
    tensor: Param::new("tensor3", ValueKind::Text, "NAME", parse::text, "Its tensor [default: that of --tensor]")
        .for_experts(),
    column: Param::new(
        "column3",
        ValueKind::Text,
        "NAME_OR_NUMBER",
        parse::text,
        "Its column [default: that of --column]",
    )
    .for_experts(),
};

impl FileFlags {
    /// How to read the file. What its own flags do not say is as for `--input`.
    pub fn options(&self, request: &Request, dtype: Dtype) -> Result<ReadOptions> {
        Ok(ReadOptions { wanted_type: Some(dtype), ..self.choices(request)? })
    }

    /// As [`Self::options`], for any type.
    pub fn choices(&self, request: &Request) -> Result<ReadOptions> {
        let shared = input::read_options(&Arguments::new(request))?;
        let own = |param| request.get(param).and_then(Value::as_str).map(String::from);
        Ok(ReadOptions {
            format: None,
            tensor: own(&self.tensor).or(shared.tensor),
            wanted_type: None,
            text: TextOptions { column: own(&self.column).or(shared.text.column.clone()), ..shared.text },
            flags: ChoiceFlags { tensor: self.tensor.key, column: self.column.key },
        })
    }

    /// The message of the note that says so.
    pub fn was_generated(&self) -> String {
        format!("the {} operand was generated, since there is no {}", self.ordinal, self.input)
    }

    fn open_with(
        &'static self,
        arguments: &mut Arguments<'_>,
        context: &Context,
        options: ReadOptions,
    ) -> Result<Option<Arc<Tensor>>> {
        let Some(path) = arguments.optional(&self.input).and_then(Value::as_path) else { return Ok(None) };
        arguments.optional(&self.tensor);
        arguments.optional(&self.column);
        context.open(path, options).map(Some)
    }

    /// The file, if it is given, with all the columns of a text file. `dtype` is that of a file of bare values.
    pub fn open_table(
        &'static self,
        arguments: &mut Arguments<'_>,
        context: &Context,
        dtype: Dtype,
    ) -> Result<Option<Arc<Tensor>>> {
        let mut options = self.options(arguments.request, dtype)?;
        options.text.all_columns = true;
        options.text.needs_rectangle = true;
        // Between indices a comma can only split them.
        options.text.decimal = options.text.decimal.or(dtype.is_integer().then_some(DecimalMark::Point));
        self.open_with(arguments, context, options)
    }

    /// The file, if it is given, which must suit a shape.
    pub fn open_shaped(
        &'static self,
        arguments: &mut Arguments<'_>,
        context: &Context,
        dtype: Dtype,
        shape: &[u64],
    ) -> Result<Option<Arc<Tensor>>> {
        let file = self.open_with(arguments, context, self.options(arguments.request, dtype)?)?;
        file.as_ref().map_or(Ok(()), |file| self.check_shape(file, shape)).map(|()| file)
    }

    pub fn check_shape(&self, file: &Tensor, shape: &[u64]) -> Result<()> {
        if shapes_agree(shape, &file.shape) {
            return Ok(());
        }
        Err(invalid!("{}: {} has the shape {:?}, and this operand needs {shape:?}", self.input, file.name, file.shape))
    }

    /// The rows of `cols` values that a file holds.
    pub fn rows_in(&self, file: &Tensor, cols: u64) -> Result<u64> {
        let rows = (file.elems / cols).max(1);
        let has_such_rows =
            file.elems == rows * cols && (file.is_a_list() || file.shape.last() == Some(&cols) || cols == 1);
        has_such_rows.then_some(rows).ok_or_else(|| {
            invalid!(
                "{}: {} has the shape {:?}, and this operand needs rows of {}",
                self.input,
                file.name,
                file.shape,
                counted(cols, "value")
            )
        })
    }
}
