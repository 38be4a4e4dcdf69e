//! The input files of a request, as the fills of its buffers.

use std::cell::RefCell;
use std::sync::Arc;

use crate::data::Tensor;
use crate::error::Result;
use crate::family::asm::state::State;
use crate::ipu::ElementType;
use crate::kernel::Buffer;
use crate::ops::kernels::operand_file::OperandFile;
use crate::ops::params::further::{SECOND, THIRD};
use crate::ops::params::input::{self, INPUT};
use crate::ops::{Arguments, Context};
use crate::report::Record;

pub struct InputFiles {
    tensors: [Option<Arc<Tensor>>; 3],
    read: RefCell<Vec<OperandFile>>,
}

impl InputFiles {
    /// It gives each file to a buffer of the state.
    pub fn open(arguments: &mut Arguments<'_>, context: &Context, state: &mut State) -> Result<Self> {
        let are_given = [&INPUT, &SECOND.input, &THIRD.input].map(|flag| arguments.request.get(flag).is_some());
        let [first, second, third] = state.take_files(are_given)?.map(|element| element.map(ElementType::dtype));
        let first = match first {
            Some(_) => Some(input::open_table(arguments, context, first)?),
            None => input::refuse_file_options(arguments).map(|()| None)?,
        };
        let second = second.map_or(Ok(None), |dtype| SECOND.open_table(arguments, context, dtype))?;
        let third = third.map_or(Ok(None), |dtype| THIRD.open_table(arguments, context, dtype))?;
        Ok(Self { tensors: [first, second, third], read: RefCell::default() })
    }

    pub fn elems(&self) -> [Option<u64>; 3] {
        self.tensors.each_ref().map(|tensor| tensor.as_ref().map(|tensor| tensor.elems))
    }

    pub fn read(&self, file: usize, element: ElementType) -> Result<Vec<u8>> {
        let tensor = self.tensors[file].as_ref().expect("a fill names only a file that is given");
        let file = OperandFile::new(tensor, element.dtype());
        let mut bytes = Buffer::new((tensor.elems * element.bytes()) as usize);
        file.operand().fill(0, &mut bytes)?;
        self.read.borrow_mut().push(file);
        Ok(bytes.to_vec())
    }

    pub fn add_notes(&self, record: &mut Record) {
        for file in self.read.borrow().iter() {
            file.note_reading(record);
            file.note_values(record);
        }
    }
}
