//! The work that passes add to an operation: unpacking its matrix, an adapter, and a loop.

use super::backward::Gradient;
use crate::family::conv::Product;
use crate::family::work::Arithmetic::{Add, Multiply};
use crate::family::work::Work;
use crate::ipu::ElementType::{Half, Quarter, Uchar};
use crate::network::form::Form;
use crate::network::forward::{Kind, Operation, Packing, elems_of};
use crate::network::lowered::Use;

/// The elements of the matrix that an operation unpacks, which is live at that operation alone.
pub fn unpacked_elems(operation: &Operation) -> Option<u64> {
    match (operation.form, operation.extras.packing?) {
        (Form::Product { product, .. }, Packing::Scale | Packing::ScaleAndOffset) => {
            Some(elems_of(&[product.groups, product.inner, product.cols]))
        }
        _ => None,
    }
}

fn unpacking(elems: u64, packing: Packing) -> Vec<Use> {
    let named = |suffix, work| Use { suffix, ..Use::new(work, Kind::Other, 0) };
    let mut uses = vec![
        Use { element: Some(Uchar), ..named("/unpack", Work::Cast { to: Half, elems }) },
        named("/unpack-scale", Work::each(Multiply, elems)),
    ];
    if packing == Packing::ScaleAndOffset {
        uses.push(named("/unpack-offset", Work::each(Add, elems)));
    }
    uses
}

fn add_adapter(Product { rows, inner, cols, .. }: Product, rank: u64, forward: &mut Vec<Use>, backward: &mut Vec<Use>) {
    let products = [
        (inner, rank, ["/adapter-in", "/adapter-in/left-gradient", "/adapter-in/right-gradient"]),
        (rank, cols, ["/adapter-out", "/adapter-out/left-gradient", "/adapter-out/right-gradient"]),
    ];
    for (inner, cols, [suffix, of_gradients @ ..]) in products {
        let usage =
            Use::new(Work::Matmul(Product { groups: 1, rows, inner, cols }), Kind::Matmul, elems_of(&[rows, inner]));
        forward.push(Use { suffix, ..usage });
        let gradients = usage.gradients(Gradient::OF_BOTH).into_iter().zip(of_gradients);
        backward.extend(gradients.map(|(gradient, suffix)| Use { suffix, ..gradient }));
    }
    let sum = |suffix, elems| Use { suffix, ..Use::new(Work::each(Add, elems), Kind::Matmul, elems) };
    forward.push(sum("/adapter-add", elems_of(&[rows, cols])));
    backward.push(sum("/adapter-add/gradient", elems_of(&[rows, inner])));
}

pub fn add(operation: &Operation, is_training: bool, forward: &mut Vec<Use>, backward: &mut Vec<Use>) {
    let extras = operation.extras;
    if let Some((elems, packing)) = unpacked_elems(operation).zip(extras.packing) {
        forward.splice(..0, unpacking(elems, packing));
        if is_training {
            backward.extend(unpacking(elems, packing));
        }
    }
    if let Form::Product { product, .. } = operation.form {
        if extras.packing == Some(Packing::MultipliedAsFp8) {
            forward[0].element = Some(Quarter);
            let cast = Work::Cast { to: Quarter, elems: elems_of(&[product.groups, product.rows, product.inner]) };
            forward.insert(0, Use { suffix: "/cast", ..Use::new(cast, Kind::Other, 0) });
        }
        if let Some(rank) = extras.adapter_rank {
            add_adapter(product, rank, forward, backward);
        }
    }
    if extras.is_made_again && is_training {
        backward.extend(forward.iter().map(|&usage| Use { suffix: "/slice-again", ..usage }));
    }
    if let Some(turns @ 2..) = extras.turns {
        for usage in forward.iter_mut().chain(backward) {
            *usage = Use { is_looped: true, ..usage.times(usage.count * turns) };
        }
    }
}
