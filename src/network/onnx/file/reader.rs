//! What the protobuf decoder reads from: the file, with some fields hidden so that it seeks past them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::BufReader;

use positioned_io::SizeCursor;
use rten_onnx::protobuf::{OwnedValues, ProtobufError, ReadPos, ReadValue, ValueReader};

use crate::data::Content;

/// A field with a length, and with a number that no ONNX message has.
const UNKNOWN_TAG: u64 = 1000 << 3 | 2;

/// It is read through a shared reference, so that its position can be seen while the decoder has it.
pub struct FileReader {
    values: RefCell<ValueReader<ReadPos<BufReader<SizeCursor<Content>>>>>,
    /// Where the hidden fields start.
    hidden: HashSet<u64>,
}

impl FileReader {
    pub fn new(content: &Content, hidden: HashSet<u64>) -> Self {
        Self { values: RefCell::new(ValueReader::new(ReadPos::new(BufReader::new(content.cursor())))), hidden }
    }
}

impl ReadValue for &FileReader {
    type Types = OwnedValues;

    fn read_varint(&mut self) -> Result<u64, ProtobufError> {
        let is_hidden = self.hidden.contains(&self.position());
        let value = self.values.borrow_mut().read_varint()?;
        Ok(if is_hidden { UNKNOWN_TAG } else { value })
    }

    fn read_i32(&mut self) -> Result<i32, ProtobufError> {
        self.values.borrow_mut().read_i32()
    }

    fn read_i64(&mut self) -> Result<i64, ProtobufError> {
        self.values.borrow_mut().read_i64()
    }

    fn read_bytes(&mut self, length: usize) -> Result<Vec<u8>, ProtobufError> {
        self.values.borrow_mut().read_bytes(length)
    }

    fn read_string(&mut self, length: usize) -> Result<String, ProtobufError> {
        Ok(String::from_utf8_lossy(&self.read_bytes(length)?).into())
    }

    fn skip(&mut self, length: usize) -> Result<(), ProtobufError> {
        self.values.borrow_mut().skip(length)
    }

    fn position(&self) -> u64 {
        self.values.borrow().position()
    }
}
