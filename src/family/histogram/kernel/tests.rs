//! Every method on every level against the definition.

use half::f16;
use proptest::prelude::*;

use super::*;

fn by_definition(values: &[f32], bins: &Bins) -> Counts {
    let mut counts = bins.no_counts();
    for &value in values {
        let value = if bins.abs { value.abs() } else { value };
        counts.bins[bins.limits.iter().position(|&limit| value < limit).unwrap_or(bins.limits.len())] += 1;
        counts.nan += u64::from(value.is_nan());
    }
    counts
}

fn limits() -> impl Strategy<Value = Vec<f32>> {
    let not_nan = prop::num::f32::ANY.prop_filter("NaN", |limit| !limit.is_nan());
    let even = (-1e3f64..1e3, 1e-6f64..1e3, 1..300)
        .prop_map(|(first, step, count)| (0..count).map(|i| (first + step * f64::from(i)) as f32).collect());
    let geometric = (1.001f32..3.0, 1..100)
        .prop_map(|(ratio, count)| (0..count).flat_map(|i| [1e-9, -1e-9].map(|x| x * ratio.powi(i))).collect());
    let repeated =
        prop::collection::vec(prop::sample::select(&[-1.0, -0.0, 0.0, 1e-45, 7.0, f32::INFINITY][..]), 1..30);
    prop_oneof![prop::collection::vec(not_nan, 1..60), even, geometric, repeated].prop_map(|mut limits: Vec<f32>| {
        limits.sort_by(f32::total_cmp);
        limits
    })
}

fn check<T: Floating>(values: &[f32], limits: &[f32], abs: bool, most_cells: usize) {
    let rounded =
        |values: &[f32]| -> Vec<f32> { values.iter().map(|&value| T::nearest(value.into()).widen() as f32).collect() };
    let bins = Bins { limits: rounded(limits), abs };
    let expected = by_definition(&rounded(values), &bins);
    let finite = rounded(values)
        .into_iter()
        .filter(|value| value.is_finite())
        .map(|value| if abs { value.abs() } else { value });
    let range = finite.clone().reduce(f32::min).zip(finite.reduce(f32::max));

    let values: Vec<T> = values.iter().map(|&value| T::nearest(value.into())).collect();
    let mut methods = vec![Method::Plain, Method::Cells(cells::Grid::new(&bins, most_cells))];
    methods.extend((limits.len() <= FEW_LIMITS).then_some(Method::FewLimits));
    methods.extend((size_of::<T>() == 2).then_some(Method::HalfPatterns));
    for level in SimdLevel::available() {
        let engine = Engine::new(level, Some(1));
        assert_eq!(finite_range(&engine, &&values[..], abs).unwrap(), range);
        for method in &methods {
            assert_eq!(count_by(method, &engine, &&values[..], &bins).unwrap(), expected, "{}", level.name());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn every_method_counts_by_the_definition(
        limits in limits(),
        mut values in prop::collection::vec(prop::num::f32::ANY, 0..400),
        abs: bool,
        most_cells in prop::sample::select(&[2, 40, 1 << 16][..]),
    ) {
        values.extend(limits.iter().flat_map(|limit| [limit.next_down(), *limit, limit.next_up(), -limit]));
        values.reverse();
        check::<f32>(&values, &limits, abs, most_cells);
        check::<f16>(&values, &limits, abs, most_cells);
    }
}

#[test]
fn a_lanes_counter_does_not_overflow() {
    let (values, bins) = (vec![f16::ONE; 1 << 21], Bins { limits: vec![2.0], abs: false });
    for level in SimdLevel::available() {
        let mut tally = Tally { counts: bins.no_counts(), table: None, in_table: 0 };
        tally.add(level, &Method::FewLimits, &bins, &values);
        assert_eq!(tally.counts.bins, [1 << 21, 0]);
    }
}

#[test]
fn the_most_bins_each_get_their_own_limit() {
    let limits: Vec<f32> = (0..65_534).map(|index| (f64::from(index) * 0.1 - 77.0) as f32).collect();
    let values = limits.repeat(20);
    for threads in [1, 3] {
        let counts = count(
            &Engine::new(SimdLevel::best(), Some(threads)),
            &&values[..],
            &Bins { limits: limits.clone(), abs: false },
        )
        .unwrap();
        assert_eq!(counts.bins[0], 0);
        assert!(counts.bins[1..].iter().all(|&count| count == 20));
    }
}

#[test]
fn a_table_is_emptied_before_its_counters_overflow() {
    let bins = Bins { limits: vec![0.0], abs: false };
    let mut tally = Tally { counts: bins.no_counts(), table: Some(bytemuck::zeroed_box()), in_table: u32::MAX - 1 };
    tally.table.as_mut().unwrap()[0] = tally.in_table;
    tally.add(SimdLevel::best(), &Method::HalfPatterns, &bins, &[f16::ZERO; 5]);
    tally.empty_table(&Method::HalfPatterns, &bins);
    assert_eq!(tally.counts.bins, [0, u64::from(u32::MAX) + 4]);
}
