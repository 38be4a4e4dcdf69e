//! What the protobuf decoder reads from: the file, with some fields hidden and its packed lists unpacked.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::BufReader;

use positioned_io::SizeCursor;
use rten_onnx::protobuf::{OwnedValues, ProtobufError, ReadPos, ReadValue, ValueReader};

use crate::data::Content;

/// A field with a length, and with a number that no ONNX message has.
const UNKNOWN_TAG: u64 = 1000 << 3 | 2;

const WIRE_TYPE_BITS: u64 = 0b111;
const INTEGER_WIRE_TYPE: u64 = 0;
const FLOAT_WIRE_TYPE: u64 = 5;

#[derive(Clone, Copy)]
pub enum Rewrite {
    /// The decoder seeks past the field.
    Hide,
    /// The decoder knows no packed lists, so it is shown a field for each number.
    UnpackIntegers,
    UnpackFloats,
}

#[derive(Clone, Copy, Default)]
struct PackedList {
    tag_of_each: u64,
    end: u64,
    is_before_a_tag: bool,
}

/// It is read through a shared reference, so that its position can be seen while the decoder has it.
pub struct FileReader {
    values: RefCell<ValueReader<ReadPos<BufReader<SizeCursor<Content>>>>>,
    /// The fields to rewrite, by where they start.
    rewrites: HashMap<u64, Rewrite>,
    list: Cell<PackedList>,
}

impl FileReader {
    pub fn new(content: &Content, rewrites: HashMap<u64, Rewrite>) -> Self {
        let values = RefCell::new(ValueReader::new(ReadPos::new(BufReader::new(content.cursor()))));
        Self { values, rewrites, list: Cell::default() }
    }

    /// Within a packed list, every other thing that the decoder reads is a tag that the file does not have.
    fn take_turn(&self) -> Option<u64> {
        let list = self.list.get();
        self.list.set(PackedList { is_before_a_tag: !list.is_before_a_tag, ..list });
        (list.is_before_a_tag && self.position() < list.end).then_some(list.tag_of_each)
    }
}

impl ReadValue for &FileReader {
    type Types = OwnedValues;

    fn read_varint(&mut self) -> Result<u64, ProtobufError> {
        if let Some(tag) = self.take_turn() {
            return Ok(tag);
        }
        let rewrite = self.rewrites.get(&self.position());
        let value = self.values.borrow_mut().read_varint()?;
        let wire_type = match rewrite {
            None => return Ok(value),
            Some(Rewrite::Hide) => return Ok(UNKNOWN_TAG),
            Some(Rewrite::UnpackIntegers) => INTEGER_WIRE_TYPE,
            Some(Rewrite::UnpackFloats) => FLOAT_WIRE_TYPE,
        };
        let length = self.values.borrow_mut().read_varint()?;
        let tag_of_each = value & !WIRE_TYPE_BITS | wire_type;
        self.list.set(PackedList { tag_of_each, end: self.position().saturating_add(length), is_before_a_tag: false });
        Ok(tag_of_each)
    }

    fn read_i32(&mut self) -> Result<i32, ProtobufError> {
        self.take_turn();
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
