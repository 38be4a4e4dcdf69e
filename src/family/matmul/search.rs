//! Finds the plan that PopLibs would choose: the fewest cycles within a memory limit, and then the fewest bytes.

use super::bound::{Bounds, Partial};
use super::cost::PlanCost;
use super::plan::{Form, Plan, Serial, Sides};
use super::problem::{Pins, Problem, Rule};
use super::vertex::is_tight;
use crate::ops::params::planning::Options;

pub struct Found {
    pub plan: Plan,
    pub cost: PlanCost,
    /// The limit that the options ask for, and the one that was met. `None` is no limit.
    pub first_limit: Option<u64>,
    pub limit: Option<u64>,
}

/// The limits to try in turn, before trying with none.
pub fn ladder(options: &Options) -> Vec<u64> {
    let (memory, proportion) = (options.target.tile_memory, (options.memory_proportion * 1e6).round() / 1e6);
    let first = (memory as f64 * proportion) as u64;
    let doubled =
        |&limit: &u64| ((limit == first || limit / 2 < memory) && limit < u64::MAX).then(|| limit.saturating_mul(2));
    std::iter::successors((first > 0).then_some(first), doubled).collect()
}

/// The problem must be within the limits. The error is the rule that the pins break.
pub fn search(problem: &Problem, options: &Options, pins: &Pins) -> Result<Found, Rule> {
    let pinned_tiles = pins.split.map_or(options.tiles, |split| split.into_iter().fold(1, u64::saturating_mul));
    if pinned_tiles > options.tiles {
        return Err(Rule::Tiles);
    }
    let floor = |form: Form| (least_cycles(&form, Serial { held: 1, inner: 1 }, pinned_tiles), form);
    let mut forms: Vec<(f64, Form)> = Form::all(problem, options, pins)?.into_iter().map(floor).collect();
    forms.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let within =
        |limit| Search { options, pins, tiles: pinned_tiles, limit, best: None, furthest: Rule::Serial }.over(&forms);

    let ladder = ladder(options);
    let found = |(plan, cost), limit| Found { plan, cost, first_limit: ladder.first().copied(), limit };
    if let Some(best) = ladder.first().and_then(|&limit| within(limit).ok()) {
        return Ok(found(best, Some(ladder[0])));
    }
    let fastest = within(u64::MAX)?;
    let on_rung = |&limit: &u64| {
        Some(found(if fastest.1.temp_bytes <= limit { fastest } else { within(limit).ok()? }, Some(limit)))
    };
    Ok(ladder.iter().skip(1).find_map(on_rung).unwrap_or_else(|| found(fastest, None)))
}

fn least_cycles(form: &Form, serial: Serial, tiles: u64) -> f64 {
    Bounds::new(form, serial).least(&Partial::new(form, serial, tiles)).0
}

/// Each number of tiles, up to `most`, that with `steps` in time makes a tight split of `grains`, and its share.
fn splits(grains: u64, steps: u64, most: u64, pin: Option<u64>) -> impl Iterator<Item = (u64, u64)> {
    let (mut next, last) = (pin.unwrap_or(1), pin.unwrap_or(most).min(most).min(grains / steps));
    std::iter::from_fn(move || {
        while next <= last {
            let (tiles, share) = (next, grains.div_ceil(next * steps));
            next = if share > 1 { grains.div_ceil((share - 1) * steps) } else { u64::MAX };
            if (tiles * steps - 1) * share < grains {
                return Some((tiles, share));
            }
        }
        None
    })
}

struct Search<'a> {
    options: &'a Options,
    pins: &'a Pins,
    tiles: u64,
    limit: u64,
    best: Option<(Plan, PlanCost)>,
    /// The last rule that any plan got as far as.
    furthest: Rule,
}

impl Search<'_> {
    fn best_cycles(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |(_, cost)| cost.cycles as f64)
    }

    fn rules_out(&self, (cycles, bytes): (f64, f64)) -> bool {
        cycles > self.best_cycles() || bytes > self.limit as f64
    }

    fn reach(&mut self, rule: Rule) {
        self.furthest = self.furthest.max(rule);
    }

    /// `forms` rise by their least cycles.
    fn over(mut self, forms: &[(f64, Form)]) -> Result<(Plan, PlanCost), Rule> {
        for (floor, form) in forms {
            if *floor > self.best_cycles() {
                break;
            }
            self.try_form(form);
        }
        self.best.ok_or(self.furthest)
    }

    fn pinned_split(&self, form: &Form) -> Option<Sides> {
        let [rows, inner, cols, groups] = self.pins.split?;
        let [held, streamed] = form.oriented([rows, cols]);
        Some(Sides { groups, held, inner, streamed })
    }

    fn try_form(&mut self, form: &Form) {
        if let Some([rows, inner, cols]) = self.pins.serial {
            let [held, streamed] = form.oriented([rows, cols]);
            if streamed == 1 && held.min(inner) == 1 && held <= form.most_serial.held && inner <= form.most_serial.inner
            {
                self.try_serial(form, Serial { held, inner });
            }
            return;
        }
        self.try_serial(form, Serial { held: 1, inner: 1 });
        // Steps along one side cannot mend a pinned split of another.
        let (pinned, grains) = (self.pinned_split(form), form.grains);
        let is_sound = |side: fn(&Sides) -> u64| pinned.is_none_or(|pin| is_tight(side(&pin), side(&grains)));
        let others_are_sound = is_sound(|sides| sides.groups) && is_sound(|sides| sides.streamed);
        if others_are_sound && is_sound(|sides| sides.inner) {
            self.try_steps(form, form.most_serial.held, |held| Serial { held, inner: 1 });
        }
        if others_are_sound && is_sound(|sides| sides.held) {
            self.try_steps(form, form.most_serial.inner, |inner| Serial { held: 1, inner });
        }
    }

    /// More steps along one side take fewer bytes and more cycles, by the bounds.
    fn try_steps(&mut self, form: &Form, most_steps: u64, serial: impl Fn(u64) -> Serial) {
        let (mut too_few, mut enough, tiles) = (1, most_steps + 1, self.tiles as f64);
        while self.limit < u64::MAX && enough - too_few > 1 {
            let steps = if too_few == 1 { 2 } else { too_few.midpoint(enough) };
            let on_all = Partial { spare_tiles: tiles, tiles, ..Partial::new(form, serial(steps), self.tiles) };
            let fits = Bounds::new(form, serial(steps)).least(&on_all).1 <= self.limit as f64;
            *(if fits { &mut enough } else { &mut too_few }) = steps;
        }
        for steps in too_few + 1..=most_steps {
            if least_cycles(form, serial(steps), self.tiles) > self.best_cycles() {
                break;
            }
            self.try_serial(form, serial(steps));
        }
    }

    fn try_serial(&mut self, form: &Form, serial: Serial) {
        let (bounds, whole) = (Bounds::new(form, serial), Partial::new(form, serial, self.tiles));
        if self.rules_out(bounds.least(&whole)) {
            return;
        }
        let pinned = self.pinned_split(form);
        let (grains, method) = (form.grains, form.vertex.method);
        let mut inner_splits: Option<Vec<(u64, u64)>> = None;
        self.reach(Rule::GroupSplit);
        for (groups, group_share) in splits(grains.groups, 1, self.tiles, pinned.map(|pin| pin.groups)) {
            let tiles_left = self.tiles / groups;
            let by_groups = Partial { groups: group_share as f64, spare_tiles: tiles_left as f64, ..whole };
            if self.rules_out(bounds.least(&by_groups)) {
                continue;
            }
            self.reach(Rule::HeldSplit);
            for (held, held_share) in splits(grains.held, serial.held, tiles_left, pinned.map(|pin| pin.held)) {
                let tiles_left = tiles_left / held;
                let spare_tiles = tiles_left.min(grains.inner * grains.streamed) as f64;
                let by_held = Partial {
                    held: held_share as f64,
                    spare_tiles,
                    feed_cycles: Partial::feed_cycles(held),
                    ..by_groups
                };
                if method.needs_one_held_grain() && held_share > 1 {
                    self.reach(Rule::OneGrain);
                    continue;
                } else if self.rules_out(bounds.least(&by_held)) {
                    continue;
                }
                self.reach(Rule::InnerSplit);
                let inner_splits = inner_splits.get_or_insert_with(|| {
                    splits(grains.inner, serial.inner, self.tiles, pinned.map(|pin| pin.inner)).collect()
                });
                for &(inner, inner_share) in inner_splits.iter().take_while(|&&(inner, _)| inner <= tiles_left) {
                    if method.needs_one_inner_grain() && inner_share > 1 {
                        self.reach(Rule::OneGrain);
                        continue;
                    }
                    let most = (tiles_left / inner).min(grains.streamed);
                    let by_inner = Partial {
                        inner: inner_share as f64,
                        spare_tiles: most as f64,
                        sums_across_tiles: inner > 1,
                        ..by_held
                    };
                    if !self.rules_out(bounds.least(&by_inner)) {
                        let plan = Plan {
                            form: *form,
                            split: Sides { groups, held, inner, streamed: most },
                            serial,
                            hoist: false,
                        };
                        self.try_streamed(plan, &bounds, by_inner, pinned.map(|pin| pin.streamed));
                    }
                }
            }
        }
    }

    /// Splits the streamed side over ever fewer tiles, starting from the most that `plan` allows.
    fn try_streamed(&mut self, mut plan: Plan, bounds: &Bounds, partial: Partial, pin: Option<u64>) {
        self.reach(Rule::StreamedSplit);
        let (grains, mut most) = (plan.form.grains.streamed, plan.split.streamed);
        if pin.is_some_and(|tiles| !is_tight(tiles, grains)) {
            return;
        }
        while most >= pin.unwrap_or(1) {
            let share = grains.div_ceil(most);
            plan.split.streamed = grains.div_ceil(share);
            let positions = (share * plan.form.positions_per_grain()) as f64;
            if self.rules_out(bounds.least(&Partial {
                positions,
                spare_tiles: 1.0,
                tiles: plan.tiles() as f64,
                ..partial
            })) {
                break;
            }
            self.reach(Rule::Rate);
            self.consider(plan);
            if plan.serial.held > 1 {
                self.consider(Plan { hoist: true, ..plan });
            }
            most = plan.split.streamed - 1;
        }
    }

    fn consider(&mut self, plan: Plan) {
        let Some(cost) = plan.cost(&self.options.target).filter(|cost| cost.temp_bytes <= self.limit) else { return };
        let rank = |(plan, cost): &(Plan, PlanCost)| (cost.cycles, cost.temp_bytes, plan.preference());
        if self.best.as_ref().is_none_or(|best| cost.cycles <= best.1.cycles && rank(&(plan, cost)) < rank(best)) {
            self.best = Some((plan, cost));
        }
    }
}
