//! The pruned search against one that costs every plan.

use proptest::prelude::*;

use super::form::Form;
use super::layer::{ConvPass, Convolution, Product};
use super::pins::Pins;
use super::plan::{Plan, Serial, Side, Sides};
use super::problem::Problem;
use super::search::{ladder, search};
use super::vertex::{Method, Vertex};
use crate::ipu::ElementType::{self, Float, Half, Quarter};
use crate::ipu::Target;
use crate::ipu::target::{MK1, MK2};
use crate::named::NamedEnum;
use crate::plan::Options;
use crate::plan::splits::is_tight;
use crate::plan::window::{MOST_EXTENT, Window};

fn every_serial(form: &Form<'_>, tiles: u64) -> Vec<Serial> {
    let mut serials = vec![Serial::ONE_STEP];
    for held in 2..=form.most_steps(Side::Held, tiles) {
        serials.extend([false, true].map(|hoist| Serial { held, inner: 1, hoist }));
    }
    serials.extend((2..=form.most_steps(Side::Inner, tiles)).map(|inner| Serial { held: 1, inner, hoist: false }));
    serials
}

fn every_split(form: &Form<'_>, serial: Serial, tiles: u64) -> Vec<Sides> {
    let mut splits = vec![Sides::ONES];
    for side in Side::ALL {
        let length = form.lengths[side];
        let is_allowed =
            |parts: u64| is_tight(parts, length) && (parts == length || !form.vertex.method.takes_only_one(side));
        let mut longer = Vec::new();
        for mut split in splits {
            for count in (1..=tiles / split.product()).filter(|count| is_allowed(count * serial.steps_along(side))) {
                split[side] = count;
                longer.push(split);
            }
        }
        splits = longer;
    }
    splits
}

fn each_form(problem: &Problem, options: &Options, pins: &Pins, mut visit: impl FnMut(&Form<'_>)) {
    for rewritten in pins.rewritings(problem).unwrap() {
        let partials = problem.partials(options.partials);
        let mut vertices = Vertex::all_but_hmac(&options.target, &rewritten.problem, partials);
        vertices.extend(Vertex::every_hmac(&rewritten.problem, partials));
        let allowed = vertices.into_iter().filter(|vertex| pins.allow(vertex));
        allowed.filter_map(|vertex| Form::new(&rewritten, vertex)).for_each(|form| visit(&form));
    }
}

fn assert_pruning_changes_no_plan(problem: &Problem, options: &Options, method: Option<Method>) {
    let pins = Pins { method, ..Pins::default() };
    let mut costed = Vec::new();
    each_form(problem, options, &pins, |form| {
        for serial in every_serial(form, options.tiles) {
            for split in every_split(form, serial, options.tiles) {
                let plan = Plan { form, split, serial };
                costed.extend(plan.cost(&options.target).map(|cost| (cost.cycles, cost.temp_bytes, plan.choices())));
            }
        }
    });
    let prefers_swap = problem.origin.has_swapped_operands();
    let best_within = |limit: Option<u64>| {
        let fitting = costed.iter().filter(|(_, bytes, _)| *bytes <= limit.unwrap_or(u64::MAX));
        Some((
            *fitting.min_by_key(|(cycles, bytes, choices)| (cycles, bytes, choices.preference(prefers_swap)))?,
            limit,
        ))
    };
    let expected = ladder(options).into_iter().map(Some).chain([None]).find_map(best_within);
    let found = search(problem, options, &pins).ok();
    assert_eq!(found.map(|found| ((found.cost.cycles, found.cost.temp_bytes, found.choices), found.limit)), expected);
}

fn side(most: u64) -> impl Strategy<Value = u64> {
    prop_oneof![1..5u64, 1..most, (1..most / 16).prop_map(|grains| 16 * grains)]
}

fn any_method() -> impl Strategy<Value = Option<Method>> {
    prop::option::weighted(0.5, prop::sample::select(Method::ALL))
}

prop_compose! {
    fn machine(most_tiles: u64)(
        operands in prop::sample::select(&[Half, Half, Float, Quarter][..]),
        partials in prop::sample::select(ElementType::FLOATING),
        is_mk1: bool,
        tiles in 1..most_tiles,
        tile_memory in 100u64..30_000,
    ) -> (ElementType, Options) {
        let target = Target { tile_memory, ..if is_mk1 && operands != Quarter { MK1 } else { MK2 } };
        (operands, Options { target, tiles, partials, memory_proportion: 0.3 })
    }
}

prop_compose! {
    fn window()(
        size in 1..14u64,
        kernel in prop_oneof![Just(1u64), 1..7u64],
        stride in prop_oneof![Just(1u64), 1..4u64],
        dilation in prop_oneof![Just(1u64), 1..3u64],
        (padding_before, padding_after) in prop_oneof![Just((0u64, 0u64)), (0..4u64, 0..4u64)],
    ) -> Window {
        Window { size, kernel, stride, dilation, padding_before, padding_after, output_padding: 0 }
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn pruning_changes_no_plan_of_a_matmul(
        (rows, inner, cols, groups) in (side(200), side(100), side(200), prop_oneof![Just(1u64), 1..20u64]),
        (operands, options) in machine(40),
        method in any_method(),
    ) {
        let problem = Product { groups, rows, inner, cols }.problem(operands).unwrap();
        assert_pruning_changes_no_plan(&problem, &options, method);
    }

    #[test]
    fn pruning_changes_no_plan_of_a_convolution(
        (batch, groups, inner, held) in (1..4u64, prop_oneof![Just(1u64), 1..10u64], side(40), side(40)),
        (rows, cols) in (prop::option::of(window()), window()),
        (is_transposed, pass) in (any::<bool>(), prop::sample::select(ConvPass::ALL)),
        (operands, options) in machine(16),
        method in any_method(),
    ) {
        let (in_channels, out_channels) = (groups * inner, groups * held);
        let layer = Convolution { batch, groups, in_channels, out_channels, rows, cols, is_transposed, pass };
        if let Ok(problem) = layer.problem(operands) {
            assert_pruning_changes_no_plan(&problem, &options, method);
        }
    }
}

/// Tests are built with overflow checks. Returns the plans that were costed.
fn cost_the_largest_shares(problem: &Problem) -> usize {
    let options = Options { target: MK2, tiles: MK2.tiles, partials: Float, memory_proportion: 0.0 };
    let mut costed = 0;
    each_form(problem, &options, &Pins::default(), |form| {
        let along_held = Serial { held: form.most_steps(Side::Held, MK2.tiles), inner: 1, hoist: false };
        let along_inner = Serial { held: 1, inner: form.most_steps(Side::Inner, MK2.tiles), hoist: false };
        for serial in [Serial::ONE_STEP, along_held, along_inner] {
            costed += usize::from(Plan { form, split: Sides::ONES, serial }.cost(&MK2).is_some());
        }
    });
    costed
}

#[test]
fn no_matmul_overflows_at_the_limits() {
    let sides = [1, 1 << 10, 1 << 20, Product::MOST_SIDE];
    let shapes = (0..sides.len().pow(4)).map(|shape| [0, 2, 4, 6].map(|shift| sides[shape >> shift & 3]));
    let problems =
        shapes.filter_map(|[groups, rows, inner, cols]| Product { groups, rows, inner, cols }.problem(Half).ok());
    assert!(problems.map(|problem| cost_the_largest_shares(&problem)).sum::<usize>() > 1000);
}

#[test]
fn no_convolution_overflows_at_the_limits() {
    let mut costed = 0;
    for shape in 0..1u64 << 7 {
        let [size, kernel, stride, dilation, padding, is_square, is_transposed] =
            std::array::from_fn(|bit| shape >> bit & 1 == 1);
        let extent = |is_large: bool| if is_large { MOST_EXTENT >> (8 * u64::from(is_square)) } else { 1 };
        let cols = Window {
            size: extent(size),
            kernel: extent(kernel),
            stride: extent(stride),
            dilation: extent(dilation),
            padding_before: extent(padding) - 1,
            ..Window::UNIT
        };
        for &pass in &ConvPass::ALL[1..] {
            let rows = is_square.then_some(cols);
            let layer =
                Convolution { batch: 1, groups: 1, in_channels: 1, out_channels: 1, rows, cols, is_transposed, pass };
            costed += layer.problem(Half).map_or(0, |problem| cost_the_largest_shares(&problem));
        }
    }
    assert!(costed > 1000);
}
