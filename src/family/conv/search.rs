//! Finds the plan that PopLibs would choose: the fewest cycles within a memory limit, and then the fewest bytes.

use super::bound::{Bounds, Least, Partial, least_nominal_cycles, least_rearranging_bytes};
use super::cost::PlanCost;
use super::form::Form;
use super::pins::{Pins, Rule};
use super::plan::{Choices, Plan, Serial, Side, Sides};
use super::problem::{Problem, Rewritten};
use super::vertex::{Method, Vertex};
use crate::cost::Cost;
use crate::plan::splits::{is_tight, tight_splits_downwards};
use crate::plan::{Options, bisect};

pub struct Found {
    pub choices: Choices,
    pub cost: PlanCost,
    /// The limit that the options ask for, and the one that was met. `None` is no limit.
    pub first_limit: Option<u64>,
    pub limit: Option<u64>,
}

impl Found {
    pub fn to_cost(&self, problem: &Problem, tiles: u64) -> Cost {
        Cost {
            steps: self.cost.parts.steps().into_iter().collect(),
            flops: problem.flops,
            tile_bytes: problem.tensor_bytes.div_ceil(tiles),
            temp_bytes: self.cost.temp_bytes,
            tiles_used: self.choices.split.product(),
        }
    }

    /// The times that the tiles sync and launch vertices, which the planner's cycles leave out.
    pub fn compute_sets(&self) -> u64 {
        let Choices { split, serial, .. } = self.choices;
        let stages = super::summing::stages(split[Side::Inner] * split[Side::Taps]);
        serial.steps() * (1 + stages + u64::from(self.cost.parts.transform > 0))
    }

    /// Whether a matmul uses each part of its right matrix on just one tile, all at once.
    pub fn leaves_right_matrix_in_place(&self) -> bool {
        let Choices { rewrites, split, serial, .. } = self.choices;
        let rows = if rewrites.swap { Side::Held } else { Side::Cols };
        split[rows] == 1 && serial.steps() == 1
    }
}

/// The limit on temporary bytes that the options ask for. PopLibs passes the proportion on with six decimals.
pub fn first_limit(options: &Options) -> Option<u64> {
    const DECIMALS: f64 = 1e6;
    let proportion = (options.memory_proportion * DECIMALS).round() / DECIMALS;
    Some((options.target.tile_memory as f64 * proportion) as u64).filter(|&limit| limit > 0)
}

/// The limits to try in turn, before trying with none.
pub fn ladder(options: &Options) -> Vec<u64> {
    let first = first_limit(options);
    let doubled = |&limit: &u64| {
        let goes_on = Some(limit) == first || limit / 2 < options.target.tile_memory;
        (goes_on && limit < u64::MAX).then(|| limit.saturating_mul(2))
    };
    std::iter::successors(first, doubled).collect()
}

/// A form to try. One of hmac stands for all its grains, which are listed only if the search gets that far.
struct Lead<'a> {
    least_cycles: f64,
    form: Form<'a>,
}

/// By rising bound.
fn leads<'a>(rewritings: &'a [Rewritten], options: &Options, pins: &Pins, tiles: u64) -> Result<Vec<Lead<'a>>, Rule> {
    let mut leads = Vec::new();
    let mut furthest = Rule::Vertex;
    for rewritten in rewritings {
        let problem = &rewritten.problem;
        let partials = problem.partials(options.partials);
        let may_be_hmac = pins.method.is_none_or(|method| method == Method::Hmac);
        let first_hmac =
            Vertex::every_hmac(problem, partials).take_while(|_| may_be_hmac).find(|vertex| pins.allow(vertex));
        let others = Vertex::all_but_hmac(&options.target, problem, partials);
        for vertex in others.into_iter().filter(|vertex| pins.allow(vertex)).chain(first_hmac) {
            furthest = Rule::Size;
            let Some(form) = Form::new(rewritten, vertex) else { continue };
            let least_cycles = match vertex.method {
                Method::Hmac => least_nominal_cycles(&form, tiles),
                _ => Bounds::new(&form, Serial::ONE_STEP).least_on(tiles).cycles,
            };
            leads.push(Lead { least_cycles, form });
        }
    }
    leads.sort_unstable_by(|one, other| one.least_cycles.total_cmp(&other.least_cycles));
    if leads.is_empty() { Err(furthest) } else { Ok(leads) }
}

/// The error is the rule that the pins break.
pub fn search(problem: &Problem, options: &Options, pins: &Pins) -> Result<Found, Rule> {
    let tiles = pins.split.map_or(options.tiles, |split| split.swapped.product());
    if tiles > options.tiles {
        return Err(Rule::Tiles);
    }
    let rewritings = pins.rewritings(problem)?;
    let leads = leads(&rewritings, options, pins, tiles)?;
    let within = |limit| Search { options, pins, tiles, limit, best: None, furthest: Rule::Serial }.over(&leads);

    let ladder = ladder(options);
    let first_limit = ladder.first().copied();
    let found = |(choices, cost), limit| Found { choices, cost, first_limit, limit };
    if let Some(best) = first_limit.and_then(|limit| within(limit).ok()) {
        return Ok(found(best, first_limit));
    }
    let fastest = within(u64::MAX)?;
    let on_rung = |&limit: &u64| {
        let best = if fastest.1.temp_bytes <= limit { fastest } else { within(limit).ok()? };
        Some(found(best, Some(limit)))
    };
    Ok(ladder.iter().skip(1).find_map(on_rung).unwrap_or_else(|| found(fastest, None)))
}

struct Search<'a> {
    options: &'a Options,
    pins: &'a Pins,
    tiles: u64,
    limit: u64,
    best: Option<(Choices, PlanCost)>,
    /// The last rule that any plan got as far as.
    furthest: Rule,
}

/// What stays the same while the splits are chosen.
struct Splitting<'a> {
    form: &'a Form<'a>,
    serial: Serial,
    bounds: Bounds<'a>,
    pinned: Option<Sides>,
}

impl Search<'_> {
    fn best_cycles(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |(_, cost)| cost.cycles as f64)
    }

    fn rules_out(&self, least: Least) -> bool {
        least.cycles > self.best_cycles() || least.bytes > self.limit as f64
    }

    fn reach(&mut self, rule: Rule) {
        if self.best.is_none() && rule.progress() > self.furthest.progress() {
            self.furthest = rule;
        }
    }

    fn over(mut self, leads: &[Lead<'_>]) -> Result<(Choices, PlanCost), Rule> {
        for Lead { least_cycles, form } in leads {
            if *least_cycles > self.best_cycles() {
                break;
            } else if least_rearranging_bytes(form, self.tiles) > self.limit {
                continue;
            }
            match form.vertex.method {
                Method::Hmac => self.try_every_hmac(form),
                _ => self.try_form(form),
            }
        }
        self.best.ok_or(self.furthest)
    }

    fn try_every_hmac(&mut self, first: &Form<'_>) {
        let form_of = |vertex| Form::new(first.rewritten, vertex);
        let bounded =
            |vertex| Some((Bounds::new(&form_of(vertex)?, Serial::ONE_STEP).least_on(self.tiles).cycles, vertex));
        let vertices =
            Vertex::every_hmac(first.problem(), first.vertex.partials).filter(|vertex| self.pins.allow(vertex));
        let mut vertices: Vec<(f64, Vertex)> = vertices.filter_map(bounded).collect();
        vertices.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        for (least_cycles, vertex) in vertices {
            match form_of(vertex) {
                Some(form) if least_cycles <= self.best_cycles() => self.try_form(&form),
                _ => break,
            }
        }
    }

    fn pinned_split(&self, form: &Form<'_>) -> Option<Sides> {
        self.pins.split.map(|split| split.get(form.rewritten.rewrites.swap))
    }

    fn try_form(&mut self, form: &Form<'_>) {
        if let Some(pinned) = self.pins.serial {
            let is_allowed = |serial: &Serial| {
                let is_few = |side| serial.steps_along(side) <= form.most_steps(side, self.options.tiles);
                serial.held.min(serial.inner) == 1 && is_few(Side::Held) && is_few(Side::Inner)
            };
            if let Some(serial) = pinned.get(form.rewritten.rewrites.swap).filter(is_allowed) {
                self.try_serial(form, serial);
                if serial.held > 1 {
                    self.try_serial(form, Serial { hoist: true, ..serial });
                }
            }
            return;
        }
        self.try_serial(form, Serial::ONE_STEP);
        self.try_steps(form, Side::Held, |held| Serial { held, inner: 1, hoist: true });
        self.try_steps(form, Side::Held, |held| Serial { held, inner: 1, hoist: false });
        self.try_steps(form, Side::Inner, |inner| Serial { held: 1, inner, hoist: false });
    }

    /// By the bounds, more steps along a side take fewer bytes and more cycles.
    fn try_steps(&mut self, form: &Form<'_>, side: Side, serial: impl Fn(u64) -> Serial) {
        // Steps along one side cannot mend a pinned split of another.
        let is_broken = |pinned: Sides| {
            Side::ALL.iter().any(|&other| other != side && !is_tight(pinned[other], form.lengths[other]))
        };
        let most_steps = form.most_steps(side, self.options.tiles);
        if most_steps == 1 || self.pinned_split(form).is_some_and(is_broken) {
            return;
        }
        let tiles = self.tiles;
        let least = |steps| Bounds::new(form, serial(steps)).least_on(tiles);
        let fits = |least: Least| least.bytes <= self.limit as f64;
        let in_two = least(2);
        if in_two.cycles > self.best_cycles() {
            return;
        }
        let fewest_steps = if fits(in_two) { 2 } else { bisect(2, most_steps + 1, |steps| fits(least(steps))) };
        for steps in fewest_steps..=most_steps {
            if least(steps).cycles > self.best_cycles() {
                break;
            }
            self.try_serial(form, serial(steps));
        }
    }

    fn try_serial(&mut self, form: &Form<'_>, serial: Serial) {
        let splitting = Splitting { form, serial, bounds: Bounds::new(form, serial), pinned: self.pinned_split(form) };
        let whole = splitting.bounds.start(self.tiles);
        if !self.rules_out(splitting.bounds.least(&whole)) {
            self.try_splits(&splitting, &Side::ALL, Sides::ONES, &whole, self.tiles);
        }
    }

    /// Splits each of `sides` in turn, over ever fewer tiles.
    fn try_splits(
        &mut self,
        splitting: &Splitting<'_>,
        sides: &[Side],
        mut split: Sides,
        partial: &Partial,
        tiles_left: u64,
    ) {
        let Splitting { form, serial, ref bounds, pinned } = *splitting;
        let needs_no_split =
            |side: &&Side| pinned.is_none() && form.lengths[**side] == 1 && serial.steps_along(**side) == 1;
        let sides = &sides[sides.iter().take_while(needs_no_split).count()..];
        let Some((&side, later_sides)) = sides.split_first() else {
            return self.consider(Plan { form, split, serial });
        };
        self.reach(Rule::Tight(side));
        let pin = pinned.map(|pinned| pinned[side]);
        for (tiles, share) in
            tight_splits_downwards(form.lengths[side], serial.steps_along(side), pin.unwrap_or(tiles_left))
        {
            if pin.is_some_and(|pin| pin != tiles) {
                break;
            } else if share > 1 && form.vertex.method.takes_only_one(side) {
                return self.reach(Rule::Single(side));
            }
            let later_tiles = tiles_left / tiles;
            let narrowed = bounds.split(partial, side, tiles, share, later_tiles);
            if !self.rules_out(bounds.least(&narrowed)) {
                split[side] = tiles;
                self.try_splits(splitting, later_sides, split, &narrowed, later_tiles);
            } else if side == Side::Cols {
                break;
            }
        }
    }

    fn consider(&mut self, plan: Plan<'_>) {
        self.reach(Rule::Rate);
        let Some(cost) = plan.cost(&self.options.target).filter(|cost| cost.temp_bytes <= self.limit) else { return };
        let prefers_swap = plan.form.problem().origin.has_swapped_operands();
        let rank = |choices: Choices, cost: &PlanCost| (cost.cycles, cost.temp_bytes, choices.preference(prefers_swap));
        let is_better = |(choices, best): &(Choices, PlanCost)| {
            cost.cycles <= best.cycles && rank(plan.choices(), &cost) < rank(*choices, best)
        };
        if self.best.as_ref().is_none_or(is_better) {
            self.best = Some((plan.choices(), cost));
        }
    }
}
