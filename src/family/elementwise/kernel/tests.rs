//! Every fast path against the oracle: on every pattern of a type of one or two bytes, and on seeded patterns of the rest.

use rayon::prelude::*;

use super::*;
use crate::family::elementwise::{binary, nonlinearity, scaled_add, unary};
use crate::ipu::ElementType::{self, Float, Half};
use crate::kernel::split_mix;
use crate::number::Float8;

/// The operand at `place` has every pattern, in an order of its own. Wide types get their ends and small values too.
fn patterns(dtype: Dtype, place: usize) -> Operand {
    const EDGES: [f64; 14] =
        [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, 31.0, 32.0, 65504.0, 65520.0, 1e300, -1e300, f64::NAN, 1e-40];
    Operand::new(dtype, move |offset, bytes| {
        for (index, bytes) in (offset..).zip(bytes.chunks_exact_mut(dtype.bytes())) {
            let bits = if dtype.bytes() <= 2 {
                index.wrapping_mul([1, 40503, 7, 12345][place])
            } else {
                split_mix(place as u64, index)
            };
            bytes.copy_from_slice(&bits.to_le_bytes()[..dtype.bytes()]);
            if dtype.bytes() > 2 && index < 14 * 14 {
                dtype.store_nearest(Scalar::Real(EDGES[index as usize / [1, 14, 3, 5][place] % 14]), bytes);
            } else if dtype.bytes() > 2 && index % 2 == 0 {
                dtype.store_nearest(Scalar::Real(f64::from(bits as i32) / f64::from(1 << 25)), bytes);
            }
        }
        Ok(())
    })
}

fn results(level: SimdLevel, formula: Formula, operands: Vec<Operand>, result: Dtype) -> (Vec<u8>, [bool; 2]) {
    let elems = if operands[0].dtype.bytes() == 2 { HALF_PATTERNS + 37 } else { 1500 };
    let (map, mut bytes) = (Map::new(level, formula, operands, result, LEAST_ELEMS_FOR_A_TABLE), Vec::new());
    map.each_chunk(0, elems as u64, &mut |_, chunk| {
        bytes.extend_from_slice(chunk);
        Ok(())
    })
    .unwrap();
    (bytes, [map.undefined().is_some(), map.has_saturated()])
}

#[track_caller]
fn assert_levels_agree(what: &str, formula: Formula, operands: impl Fn() -> Vec<Operand>, result: Dtype) {
    let expected = results(SimdLevel::Scalar, formula, operands(), result);
    for level in SimdLevel::available().filter(|level| !matches!(level, SimdLevel::Scalar)) {
        let found = results(level, formula, operands(), result);
        let first = found.0.iter().zip(&expected.0).position(|(found, expected)| found != expected);
        assert!(found == expected, "{what} to {result:?} on {} differs at byte {first:?}", level.name());
    }
}

fn tensors(elements: &[ElementType]) -> Vec<Operand> {
    elements.iter().enumerate().map(|(place, element)| patterns(element.dtype(), place)).collect()
}

#[test]
fn unary_operations() {
    for operation in unary::OPERATIONS {
        for cost in operation.costs {
            assert_levels_agree(
                operation.name,
                operation.formula(cost.element),
                || tensors(&[cost.element]),
                cost.result.dtype(),
            );
        }
    }
}

#[test]
fn binary_operations_with_a_tensor_and_with_a_scalar() {
    for operation in binary::OPERATIONS {
        for cost in operation.scalar_costs {
            let (formula, dtype) = (operation.formula(cost.element), cost.element.dtype());
            assert_levels_agree(operation.name, formula, || tensors(&[cost.element; 2]), cost.result.dtype());
            let scalar =
                || Operand::constant(dtype, if dtype == Dtype::Bool { Scalar::Int(1) } else { Scalar::Real(3.0) });
            assert_levels_agree(operation.name, formula, || vec![patterns(dtype, 0), scalar()], cost.result.dtype());
        }
    }
}

#[test]
fn casts_between_all_types_and_fp8_formats() {
    let quarters =
        [Float8::IPU_152, Float8::IPU_143.scaled(-32), Float8::IPU_152.scaled(31), Float8::IPU_143.scaled(5)]
            .map(Dtype::F8);
    let dtypes = || ElementType::ALL.iter().map(|element| element.dtype()).chain(quarters);
    for from in dtypes().filter(|from| from.bytes() < 8) {
        for to in dtypes() {
            assert_levels_agree(&format!("{from:?}"), Formula::copy(from.is_integer()), || vec![patterns(from, 0)], to);
        }
    }
}

#[test]
fn scaled_forms_and_nonlinearities() {
    for element in [Half, Float] {
        for form in &scaled_add::FORMS {
            assert_levels_agree(
                form.name,
                Formula::Real(form.real),
                || tensors(&[element, Half, Float, element]),
                element.dtype(),
            );
        }
        for kind in &nonlinearity::KINDS {
            assert_levels_agree(kind.name, kind.forward_formula(element), || tensors(&[element]), element.dtype());
            assert_levels_agree(kind.name, Formula::Real(kind.backward), || tensors(&[element; 2]), element.dtype());
        }
    }
}

/// Holds each approximated function to its definition, on one float in every `stride`. A second operand is seeded.
fn assert_functions_agree(stride: u64) {
    let of_operations =
        unary::OPERATIONS.iter().chain(binary::OPERATIONS).map(|operation| (operation.name, operation.real));
    let of_kinds = nonlinearity::KINDS
        .iter()
        .flat_map(|kind| [(kind.name, kind.forward.map(|(formula, _)| formula)), (kind.name, Some(kind.backward))]);
    let functions = of_operations.chain(of_kinds).filter_map(|(name, formula)| Some((name, formula?)));
    for (name, formula) in functions.filter(|(_, formula)| formula.is_costly) {
        (0..(1u64 << 32).div_ceil(stride * BLOCK as u64)).into_par_iter().for_each(|block| {
            let index = |lane: usize| block * BLOCK as u64 + lane as u64;
            let first: [f32; BLOCK] = std::array::from_fn(|lane| f32::from_bits((index(lane) * stride) as u32));
            let second: [f32; BLOCK] = std::array::from_fn(|lane| match split_mix(1, index(lane)) {
                bits if bits % 4 == 0 => f32::from_bits((bits >> 32) as u32),
                bits if bits % 4 == 1 => f32::from((bits >> 32) as i8) / 8.0,
                bits => (bits >> 32) as i32 as f32 / (1 << 29) as f32,
            });
            let exact = |lane: usize| (formula.definition)([first[lane].into(), second[lane].into(), 0.0, 0.0]) as f32;
            let expected: [f32; BLOCK] = std::array::from_fn(exact);
            for level in SimdLevel::available().filter(|level| !matches!(level, SimdLevel::Scalar)) {
                let mut found = [0.0; BLOCK];
                let operands = [&first, &second, &first, &first];
                (formula.block)(level, RealBlock { operands, results: &mut found, is_rounded_again: false });
                for lane in (0..BLOCK).filter(|&lane| found[lane].to_bits() != expected[lane].to_bits()) {
                    let are_nan = found[lane].is_nan() && expected[lane].is_nan();
                    assert!(are_nan, "{name} of {:e} and {:e} on {}", first[lane], second[lane], level.name());
                }
            }
        });
    }
}

#[test]
fn functions_of_a_sample_of_the_floats() {
    assert_functions_agree(40_503);
}

#[test]
#[ignore = "it takes an hour of one core, with --release"]
fn functions_of_every_float() {
    assert_functions_agree(1);
}
