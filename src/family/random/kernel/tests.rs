//! The streams against a serial oracle, and against each distribution's exact moments and shape.

use half::f16;
use proptest::prelude::*;

use super::*;
use crate::ipu::Division;
use crate::ipu::ElementType::{self, Float, Half, Int};
use crate::kernel::simd::dispatch;
use crate::kernel::{Engine, SimdLevel};
use crate::number::Number;
use crate::source::Source;

const SEED: Seed = Seed { value: 0x1234_5678_9abc_def0, modifier: 5 };

fn collect<T: Number>(stream: &Stream<'_, T>, threads: usize) -> Vec<T> {
    let chunks = Engine::new(SimdLevel::best(), Some(threads)).fold(stream, Vec::new, |chunks, _, offset, values| {
        chunks.push((offset, values.to_vec()));
        Ok(())
    });
    let mut chunks: Vec<_> = chunks.unwrap().into_iter().flatten().collect();
    chunks.sort_by_key(|(offset, _)| *offset);
    let values: Vec<T> = chunks.into_iter().flat_map(|(_, values)| values).collect();
    assert_eq!(values.len() as u64, stream.elems());
    values
}

fn sample<T: Number>(distribution: Distribution, element: ElementType, elems: u64, tiles: u64) -> Vec<f64> {
    let stream = Stream::<T>::new(SimdLevel::best(), distribution, element, SEED, elems, tiles);
    collect(&stream, 1).into_iter().map(T::widen).collect()
}

/// Each tile from its seed to its end, with no segments and no jumps.
fn assert_matches_serial_oracle<T: Number>(distribution: Distribution, element: ElementType, elems: u64, tiles: u64) {
    // For dropout: every kind of bit pattern, infinities and NaN among them.
    let input_at = |index: u64| -> T {
        bytemuck::pod_read_unaligned(&index.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes()[..size_of::<T>()])
    };
    let read = |offset: u64, values: &mut [T]| {
        (offset..).zip(values).for_each(|(index, value)| *value = input_at(index));
        Ok(())
    };
    let mut expected: Vec<T> = (0..elems).map(input_at).collect();
    let layout = Division::over_tiles(elems, element, tiles, element.lanes());
    for tile in 0..layout.parts() {
        let part = layout.part(tile);
        oracle::fill(
            distribution,
            distribution.lanes(element),
            &mut SEED.workers(tile),
            &mut expected[part.start as usize..part.end as usize],
        );
    }
    let bits = |value: &T| if value.widen().is_nan() { u64::MAX } else { value.widen().to_bits() };
    for (level, threads) in SimdLevel::available().zip([3, 1, 2, 1]) {
        let mut stream = Stream::new(level, distribution, element, SEED, elems, tiles);
        if matches!(distribution, Distribution::Dropout { .. }) {
            stream = stream.with_input(&read);
        }
        let differs =
            collect(&stream, threads).iter().zip(&expected).position(|(got, expected)| bits(got) != bits(expected));
        assert_eq!(differs, None, "{distribution:?} {element} {elems} on {tiles}, {}", level.name());
    }
}

fn assert_every_distribution_matches(elems: u64, tiles: u64) {
    let floating = |element| {
        [
            Distribution::uniform(element, -3.3, 1000.0).unwrap(),
            Distribution::Bernoulli { threshold: 20_000 },
            Distribution::Dropout { threshold: 50_000, scale: -3.5 },
            Distribution::Normal { mean: 1.5, std_dev: 30_016.0 },
            Distribution::TruncatedNormal { mean: -0.0, std_dev: 3.0, steps: 20, iterations: 2 },
        ]
    };
    floating(Half).into_iter().for_each(|each| assert_matches_serial_oracle::<f16>(each, Half, elems, tiles));
    floating(Float).into_iter().for_each(|each| assert_matches_serial_oracle::<f32>(each, Float, elems, tiles));
    let ranges = [(i32::MIN, i32::MAX), (i32::MAX - 16_777_214, i32::MAX), (-7, 16_777_208), (i32::MIN, i32::MAX - 1)];
    for distribution in ranges.map(|(min, max)| Distribution::UniformInt { min, max }) {
        assert_matches_serial_oracle::<i32>(distribution, Int, elems, tiles);
    }
    assert_matches_serial_oracle::<i32>(Distribution::Bernoulli { threshold: 65_536 }, Int, elems, tiles);
}

#[test]
fn every_tail_length_matches_the_oracle() {
    (0..70).for_each(|elems| assert_every_distribution_matches(elems, 1));
}

#[test]
fn tiles_that_are_cut_into_segments_match_the_oracle() {
    assert_every_distribution_matches(100_003, 1);
    assert_every_distribution_matches(1_100_001, 5);
}

/// With whole 512-bit registers, all the workers are drawn at once. That runs here on whatever SIMD the machine has.
#[test]
fn the_wide_blocking_matches_the_generator() {
    const ROWS: usize = 9;
    let start: draw::Workers = std::array::from_fn(|tile| SEED.workers(tile as u64));
    let (mut drawn, mut buffers) = (start, [[[0; _]; _]; draw::SEGMENTS]);
    dispatch!(SimdLevel::best(), simd => draw::draw_together::<_, 0, 0, 3>(simd, &mut drawn, ROWS, &mut buffers),
        scalar => return);
    for ((mut workers, buffer), drawn) in start.into_iter().zip(buffers).zip(drawn) {
        assert!(buffer[..ROWS].iter().all(|row| *row == workers.each_mut().map(Generator::word)));
        assert_eq!(workers, drawn);
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn any_layout_matches_the_oracle(elems in 0u64..30_000, tiles in prop_oneof![1u64..9, 1u64..1473]) {
        assert_every_distribution_matches(elems, tiles);
    }

    #[test]
    fn a_shorter_run_on_one_tile_is_a_prefix_of_a_longer_one(shorter in 0u64..70_000, more in 0u64..70_000) {
        for distribution in [Distribution::Normal { mean: 0.0, std_dev: 1.0 }, Distribution::TruncatedNormal { mean: 0.0, std_dev: 1.0, steps: 32, iterations: 4 }] {
            prop_assert!(sample::<f32>(distribution, Float, shorter + more, 1).starts_with(&sample::<f32>(distribution, Float, shorter, 1)));
        }
    }

    #[test]
    fn uniform_floats_and_ints_stay_in_range(min in -1e6f64..1e6, width in 1.0f64..3e8) {
        let floats = sample::<f32>(Distribution::uniform(Float, min, min + width).unwrap(), Float, 5000, 3);
        prop_assert!(floats.iter().all(|value| (min..=min + width).contains(value)));
        let (min, max) = (min as i32, (min + width) as i32);
        let ints = sample::<i32>(Distribution::UniformInt { min, max }, Int, 5000, 3);
        prop_assert!(ints.iter().all(|&value| (min..=max).contains(&(value as i32))));
    }
}

/// Mean, variance and chi-squared, each within five standard errors of what the exact chances give.
fn assert_follows(values: &[f64], outcomes: &[(f64, f64)]) {
    let count = values.len() as f64;
    let moment = |centre: f64, power: i32| {
        outcomes.iter().map(|(value, chance)| chance * (value - centre).powi(power)).sum::<f64>()
    };
    let mean = moment(0.0, 1);
    for power in [1, 2] {
        let seen = values.iter().map(|value| (value - mean).powi(power)).sum::<f64>() / count;
        let standard_error = ((moment(mean, 2 * power) - moment(mean, power).powi(2)) / count).sqrt();
        assert!((seen - moment(mean, power)).abs() < 5.0 * standard_error, "moment {power} is {seen}");
    }
    let mut seen = vec![0.0; outcomes.len()];
    for value in values {
        seen[outcomes
            .binary_search_by(|outcome| outcome.0.partial_cmp(value).unwrap())
            .expect("an impossible value")] += 1.0;
    }
    let expected = outcomes.iter().map(|(_, chance)| chance * count);
    let terms: Vec<f64> =
        expected.zip(seen).filter(|&(expected, _)| expected >= 10.0).map(|(e, s)| (s - e).powi(2) / e).collect();
    let (chi_squared, freedom) = (terms.iter().sum::<f64>(), terms.len() as f64);
    assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "chi-squared is {chi_squared} for {freedom}");
}

/// The values and chances of a sum of twelve 5-bit fields, by convolution.
fn gaussian_outcomes() -> Vec<(f64, f64)> {
    let mut chances = vec![1.0];
    for _ in 0..12 {
        chances = (0..chances.len() + 31)
            .map(|sum| (0..32).filter_map(|field| chances.get(sum.checked_sub(field)?)).sum::<f64>() / 32.0)
            .collect();
    }
    chances.into_iter().enumerate().map(|(sum, chance)| ((sum as f64 - 186.0) / 32.0, chance)).collect()
}

#[test]
fn each_distribution_has_its_exact_mean_variance_and_shape() {
    const ELEMS: u64 = 400_000;
    let even =
        |values: i32| -> Vec<(f64, f64)> { (0..values).map(|value| (value.into(), 1.0 / f64::from(values))).collect() };
    let in_steps_of =
        |step: f64, values: Vec<f64>| -> Vec<f64> { values.into_iter().map(|value| (value / step).floor()).collect() };
    assert_follows(
        &in_steps_of(0.01, sample::<f32>(Distribution::uniform(Float, 0.0, 1.0).unwrap(), Float, ELEMS, 40)),
        &even(100),
    );
    assert_follows(&sample::<i32>(Distribution::UniformInt { min: 0, max: 36 }, Int, ELEMS, 40), &even(37));
    assert_follows(
        &in_steps_of(1e7, sample::<i32>(Distribution::UniformInt { min: 0, max: 499_999_999 }, Int, ELEMS, 40)),
        &even(50),
    );
    assert_follows(
        &sample::<f16>(Distribution::Bernoulli { threshold: 16_384 }, Half, ELEMS, 40),
        &[(0.0, 0.75), (1.0, 0.25)],
    );
    assert_follows(
        &sample::<f32>(Distribution::Dropout { threshold: 49_152, scale: 4.0 }, Float, ELEMS, 40),
        &[(0.0, 0.25), (4.0, 0.75)],
    );
    assert_follows(
        &sample::<f16>(Distribution::Normal { mean: 0.0, std_dev: 1.0 }, Half, ELEMS, 40),
        &gaussian_outcomes(),
    );

    // With one retry, a lane keeps z in the first round or the second, or misses both and takes zero.
    let within: Vec<(f64, f64)> = gaussian_outcomes().into_iter().filter(|(value, _)| value.abs() <= 1.0).collect();
    let miss = 1.0 - within.iter().map(|(_, chance)| chance).sum::<f64>();
    let truncated: Vec<_> = within
        .iter()
        .map(|&(z, chance)| (z, chance * (1.0 + miss) + if z == 0.0 { miss * miss } else { 0.0 }))
        .collect();
    assert_follows(
        &sample::<f32>(
            Distribution::TruncatedNormal { mean: 0.0, std_dev: 1.0, steps: 32, iterations: 1 },
            Float,
            ELEMS,
            40,
        ),
        &truncated,
    );
}
