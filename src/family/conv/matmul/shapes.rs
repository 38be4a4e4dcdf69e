//! The sizes of a `matmul` whose matrices come from files. They are read as numpy's `matmul` takes arrays.

use crate::data::{Tensor, elems_of};

/// One operand's file, as the product sees it.
#[derive(Clone)]
pub struct Operand {
    pub shape: Vec<u64>,
    pub elems: u64,
    is_a_list: bool,
}

/// The sizes of a product, as far as they are known.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    pub groups: Option<u64>,
    pub rows: Option<u64>,
    pub inner: Option<u64>,
    pub cols: Option<u64>,
}

/// The axes that come before the matrices, where the two files each have some and one is repeated along the other's.
pub struct Broadcast {
    pub result: Vec<u64>,
    pub left: Vec<u64>,
    pub right: Vec<u64>,
}

pub struct Shapes {
    pub sizes: Sizes,
    pub broadcast: Option<Broadcast>,
}

impl Operand {
    pub fn of(file: &Tensor, is_transposed: bool) -> Self {
        let mut shape = file.shape.clone();
        if let ([.., rows, cols], true) = (&mut shape[..], is_transposed) {
            std::mem::swap(rows, cols);
        }
        Self { shape, elems: file.elems, is_a_list: file.is_a_list() }
    }

    fn stack(&self) -> &[u64] {
        &self.shape[..self.shape.len().saturating_sub(2)]
    }

    /// This is `None` for a file that has no axes before its matrix.
    fn groups(&self) -> Option<u64> {
        (!self.stack().is_empty()).then(|| elems_of(self.stack()))
    }
}

impl Broadcast {
    /// The axes are lined up from the last, and each pair must be equal or have a 1.
    fn of(left: &[u64], right: &[u64]) -> Option<Self> {
        let rank = left.len().max(right.len());
        let padded = |axes: &[u64]| [&vec![1; rank - axes.len()], axes].concat();
        let left = padded(left);
        let right = padded(right);
        let joined = |(&one, &other): (&u64, &u64)| (one == other || one == 1 || other == 1).then(|| one.max(other));
        Some(Self { result: left.iter().zip(&right).map(joined).collect::<Option<_>>()?, left, right })
    }

    /// Which of an operand's matrices a group of the result takes. `own` is `left` or `right`.
    pub fn matrix_of(&self, mut group: u64, own: &[u64]) -> u64 {
        let mut matrix = 0;
        let mut stride = 1;
        for (&size, &own_size) in self.result.iter().zip(own).rev() {
            matrix += group % size % own_size * stride;
            stride *= own_size;
            group /= size;
        }
        matrix
    }
}

impl Sizes {
    fn has_a_side(&self) -> bool {
        self.rows.or(self.inner).or(self.cols).is_some()
    }

    pub fn has_any(&self) -> bool {
        self.has_a_side() || self.groups.is_some()
    }
}

/// `given` are the flags' sizes. This is `None` if the files do not make a product.
pub fn find(left: Option<&Operand>, right: Option<&Operand>, given: Sizes) -> Option<Shapes> {
    if let Some((left, right)) = left.zip(right)
        && let [_, .., inner, cols] = right.shape[..]
        && left.shape.last() == Some(&inner)
        && right.groups() != Some(1)
        && !(left.shape.len() == 2 && given.groups.is_some() && given.rows.is_some_and(|rows| rows != left.shape[0]))
    {
        let broadcast = Broadcast::of(left.stack(), right.stack()).filter(|_| left.elems > 0 && right.elems > 0)?;
        let rows = left.shape.iter().rev().nth(1).copied().unwrap_or(1);
        let groups = elems_of(&broadcast.result);
        let sizes = Sizes { groups: Some(groups), rows: Some(rows), inner: Some(inner), cols: Some(cols) };
        return Some(Shapes { sizes, broadcast: Some(broadcast) });
    }
    Some(Shapes { sizes: without_broadcast(left, right, given)?, broadcast: None })
}

/// One right matrix serves all the rows of the left file. A flat file takes its shape from the flags and the other file.
fn without_broadcast(left: Option<&Operand>, right: Option<&Operand>, given: Sizes) -> Option<Sizes> {
    let has_a_shape = |file: &&Operand| file.shape.len() >= 2 && !(file.is_a_list && given.has_a_side());
    let last_size = |file: Option<&Operand>| file.filter(has_a_shape)?.shape.last().copied();
    let groups = given.groups.or(right.and_then(Operand::groups)).unwrap_or(1);
    let rest_of = |file: Option<&Operand>, known: Option<u64>| file?.elems.checked_div(groups.saturating_mul(known?));

    let inner = last_size(left)
        .or(rest_of(right, last_size(right)))
        .or(given.inner)
        .or(rest_of(left, given.rows))
        .or(rest_of(right, given.cols))
        .or(rest_of(left.or(right), Some(1)));
    let rows = rest_of(left, inner);
    let cols = last_size(right).or(rest_of(right, inner));

    let fills = |file: Option<&Operand>, side: Option<u64>| {
        file.is_none_or(|file| {
            file.elems > 0 && file.elems == elems_of(&[groups, inner.unwrap_or(0), side.unwrap_or(0)])
        })
    };
    let has_the_groups = |file: Option<&Operand>| file.and_then(Operand::groups).is_none_or(|own| own == groups);
    let agrees =
        fills(left, rows) && fills(right, cols) && has_the_groups(right) && (groups == 1 || has_the_groups(left));
    agrees.then_some(Sizes { groups: Some(groups), rows, inner, cols })
}
