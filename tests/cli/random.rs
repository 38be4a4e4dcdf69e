//! What the random commands say of their requests.

use serde_json::json;

use crate::support::{note, notes, record};

#[test]
fn keeping_everything_is_a_copy_in_poplibs() {
    let (all, some) = (record("dropout --elems 99 --keep-prob 1"), record("dropout --elems 99"));
    assert!(note(&all, "no-vertex").contains("scales nothing") && notes(&some).is_empty());
    assert_eq!(all["cost"], some["cost"]);
    assert_eq!(record("dropout --elems 2 --keep-prob 1 --scale 2")["output"]["first"], json!([1.0, 1.0]));
}

#[test]
fn a_uniform_that_can_leave_its_range_says_so() {
    for (range, leaves) in
        [("1e-6 --max 2e-6", true), ("-2e-6 --max -1e-6", true), ("0 --max 1", false), ("0.1 --max 0.3", false)]
    {
        let record = record(&format!("uniform --half --elems 4096 --min {range}"));
        assert_eq!(notes(&record).contains(&"outside-range"), leaves, "{range}");
    }
}
