//! `loss-scale`.

use half::f16;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::histograms::model_file;
use crate::support::{Folder, bytes, notes, npy, record, seeded};

#[test]
fn a_loss_scale_keeps_its_headroom_and_costs_a_histogram_of_each_tensor() {
    let folder = model_file();
    // The largest is 4, which overflows at 2^14.
    let power = |flags| {
        folder.record(&format!("loss-scale --input m.safetensors {flags}"))["output"]["recommended_power"].clone()
    };
    assert_eq!(
        ["", "--headroom 0", "--headroom 22", "--tensor a.weight"].map(power),
        [json!(12), json!(13), Json::Null, json!(13)]
    );
    let watching = |elems| {
        record(&format!("histogram --half --abs --bins 2 --tiles all --whole --elems {elems}"))["cost"]["cycles"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        folder.record("loss-scale --input m.safetensors")["cost"]["cycles"],
        [3, 2, 1].map(watching).iter().sum::<u64>()
    );
    folder.run("loss-scale --input m.safetensors --plot scale.svg").shows(&[
        "4,096 times the scale of this dump",
        "recommended",
        "The largest values 4 b.weight",
    ]);
    assert!(
        crate::support::parse_xml(&folder.text("scale.svg")).1.iter().any(|label| label.contains("a half's range"))
    );
    folder.run("loss-scale --input m.safetensors --tensor ids").refused(2, &["integers"]);
}

/// Values on and beside the thresholds, at every scale.
fn near_thresholds() -> impl Strategy<Value = f64> {
    let near = (
        prop::sample::select(&[1.0, -1.0, 65_520.0 / 32_768.0, 1.37][..]),
        -62..26,
        -1i8..2,
        prop::sample::select(&[1e-15, 1.2e-7][..]),
    );
    let finite =
        near.prop_map(|(fraction, power, side, gap)| fraction * 2f64.powi(power) * (1.0 + f64::from(side) * gap));
    prop_oneof![20 => finite, 1 => prop::sample::select(&[0.0, f64::NAN, f64::INFINITY, 1e300, 1e-300][..])]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_scale_counts_what_a_plain_comparison_does(doubles in prop::collection::vec(near_thresholds(), 1..300), width in 0..3) {
        let floats: Vec<f32> = doubles.iter().map(|&value| value as f32).collect();
        let halves: Vec<f16> = floats.iter().copied().map(f16::from_f32).collect();
        let (descr, data, values): (_, _, Vec<f64>) = match width {
            0 => ("<f8", bytes(&doubles), doubles.clone()),
            1 => ("<f4", bytes(&floats), floats.iter().map(|&value| value.into()).collect()),
            _ => ("<f2", bytes(&halves), halves.iter().map(|&value| value.into()).collect()),
        };
        let found = Folder::with("g.npy", npy(descr, false, &format!("({},)", values.len()), data)).record("loss-scale --input g.npy");
        let sizes = || values.iter().filter(|value| value.is_finite() && **value != 0.0).map(|value| value.abs());
        let scales = (-8..=32).map(|power| {
            let count = |holds: fn(f64) -> bool| sizes().filter(|size| holds(size * 2f64.powi(power))).count();
            let (zero, below_normal) = (count(|size| size <= 2f64.powi(-25)), count(|size| size < 2f64.powi(-14)));
            json!({"power": power, "zero": zero, "subnormal": below_normal - zero, "overflow": count(|size| size >= 65_520.0)})
        });
        let not_finite = values.iter().filter(|value| !value.is_finite()).count();
        prop_assert_eq!(&found["output"]["scales"], &scales.collect::<Json>());
        prop_assert_eq!((&found["output"]["largest"], &found["output"]["not_finite"]), (&json!(sizes().fold(0.0, f64::max)), &json!(not_finite)));
        prop_assert_eq!(notes(&found).contains(&"not-finite"), not_finite > 0);
    }
}

#[test]
fn there_is_no_scale_for_zeros_or_after_an_overflow() {
    for (text, reason) in [("0\n0\n0", "nothing to go by"), ("1\n2\ninf", "overflowed already")] {
        let folder = Folder::with("g.txt", text);
        assert_eq!(folder.record("loss-scale --input g.txt --no-header")["output"]["recommended_power"], Json::Null);
        folder.run("loss-scale --input g.txt --no-header").shows(&[reason, "cycles"]);
    }
}

#[test]
fn a_dump_of_halves_is_answered_relative_to_its_own_scale() {
    let folder = Folder::with("g.npy", npy("<f2", false, "(1,)", bytes(&[half::f16::from_f32(3000.0)])));
    folder.run("loss-scale --input g.npy").shows(&["8 times the scale of this dump", "cycles"]);
    folder.run("loss-scale --input g.npy --dump-scale 1024").shows(&["8,192"]);
}
