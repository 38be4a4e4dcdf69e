//! The pruned search against one that costs every plan.

use proptest::prelude::*;

use super::plan::{Form, Plan, Serial, Sides};
use super::problem::{MOST_SIDE, Pins, Problem};
use super::search::{ladder, search};
use super::vertex::{Method, is_tight};
use crate::ipu::ElementType::{Float, Half};
use crate::ipu::Target;
use crate::ipu::target::{MK1, MK2};
use crate::ops::params::planning::Options;

fn every_plan(form: Form, tiles: u64) -> Vec<Plan> {
    let along_held = (1..=form.most_serial.held).map(|held| Serial { held, inner: 1 });
    let serials = along_held.chain((2..=form.most_serial.inner).map(|inner| Serial { held: 1, inner }));
    let tight = |grains: u64, steps: u64, most: u64| (1..=most).filter(move |&parts| is_tight(parts * steps, grains));
    let mut plans = Vec::new();
    for serial in serials {
        for groups in tight(form.grains.groups, 1, tiles) {
            for held in tight(form.grains.held, serial.held, tiles / groups) {
                for inner in tight(form.grains.inner, serial.inner, tiles / groups / held) {
                    for streamed in tight(form.grains.streamed, 1, tiles / groups / held / inner) {
                        let plan = Plan { form, split: Sides { groups, held, inner, streamed }, serial, hoist: false };
                        plans.extend(
                            [plan].into_iter().chain((serial.held > 1).then_some(Plan { hoist: true, ..plan })),
                        );
                    }
                }
            }
        }
    }
    let method = form.vertex.method;
    plans.retain(|plan| {
        !(method.needs_one_held_grain() && plan.share().held > 1
            || method.needs_one_inner_grain() && plan.share().inner > 1)
    });
    plans
}

fn side(most: u64) -> impl Strategy<Value = u64> {
    prop_oneof![1..5u64, 1..most, (1..most / 16).prop_map(|grains| 16 * grains)]
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn pruning_changes_no_plan(
        (rows, inner, cols, groups) in (side(200), side(100), side(200), prop_oneof![Just(1u64), 1..20u64]),
        (is_half, half_partials, is_mk1) in any::<(bool, bool, bool)>(),
        tiles in 1u64..40, tile_memory in 100u64..30_000, method in prop::option::weighted(0.4, prop::sample::select(&Method::ALL[..])),
    ) {
        let problem = Problem { element: if is_half { Half } else { Float }, groups, rows, inner, cols };
        let target = Target { tile_memory, ..if is_mk1 { MK1 } else { MK2 } };
        let options = Options { target, tiles, partials: if half_partials { Half } else { Float }, memory_proportion: 0.3 };
        let pins = Pins { method, ..Pins::default() };
        let plans = Form::all(&problem, &options, &pins).unwrap_or_default().into_iter().flat_map(|form| every_plan(form, tiles));
        let costed: Vec<_> = plans.filter_map(|plan| plan.cost(&target).map(|cost| (cost.cycles, cost.temp_bytes, plan.preference()))).collect();
        let best_within = |limit: Option<u64>| Some((costed.iter().filter(|plan| plan.1 <= limit.unwrap_or(u64::MAX)).min()?, limit));
        let expected = ladder(&options).into_iter().map(Some).chain([None]).find_map(best_within);
        let found = search(&problem, &options, &pins).ok().map(|found| ((found.cost.cycles, found.cost.temp_bytes, found.plan.preference()), found.limit));
        prop_assert!(found.as_ref().map(|(best, limit)| (best, *limit)) == expected);
    }
}

/// Tests are built with overflow checks.
#[test]
fn no_plan_overflows_at_the_limits() {
    let sides = [1, 1 << 10, 1 << 20, MOST_SIDE];
    let options = Options { target: MK2, tiles: MK2.tiles, partials: Float, memory_proportion: 0.0 };
    let mut costed = 0;
    for shape in 0..sides.len().pow(4) {
        let [groups, rows, inner, cols] = [0, 2, 4, 6].map(|shift| sides[shape >> shift & 3]);
        let problem = Problem { element: Half, groups, rows, inner, cols };
        let forms = problem.products().map(|_| Form::all(&problem, &options, &Pins::default()).unwrap());
        for form in forms.into_iter().flatten() {
            for serial in [Serial { held: 1, ..form.most_serial }, Serial { inner: 1, ..form.most_serial }] {
                let plan =
                    Plan { form, split: Sides { groups: 1, held: 1, inner: 1, streamed: 1 }, serial, hoist: false };
                costed +=
                    plan.cost(&MK2).inspect(|cost| assert!(cost.cycles.max(cost.temp_bytes) < 1 << 60)).iter().count();
            }
        }
    }
    assert!(costed > 1000);
}
