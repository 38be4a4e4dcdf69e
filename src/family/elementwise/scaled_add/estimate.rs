//! The cost of the scaled forms, which always work in place.

use super::forms::{FORMS, Form};
use crate::cost::Refusal;
use crate::cost::unsuited;
use crate::cost::{Caveat, Checked, Model};
use crate::family::elementwise::sharing::{Cap, MOST_IN_16_BITS, Regions, Sharing};
use crate::family::elementwise::tile::{
    Elementwise, Run, Share, Tile, TileFigure, Variant, WorkerFigure, bytes_of, flops_of,
};
use crate::ipu::ElementType::{self, Float, Half};
use crate::ipu::NoVertex;
use crate::ipu::{Class, Target, Term, VertexName};

/// The longest region that a 2d vertex's short span holds.
const LONGEST_SPAN: u64 = 2047;

pub struct ScaledAdd {
    pub form: &'static Form,
    pub element: ElementType,
    pub b_type: ElementType,
    pub scale_type: ElementType,
    /// The operands are in different memory elements, so both can be loaded at once.
    pub constrained: bool,
}

impl ScaledAdd {
    /// x + by, all of one type.
    pub fn plain(element: ElementType) -> Self {
        Self { form: &FORMS[0], element, b_type: element, scale_type: element, constrained: false }
    }
}

/// One worker's loop with half data and two float scales.
fn mixed_loop(elems: u64, model: Model) -> Checked {
    const UP_TO_THREE: [u64; 4] = [6, 20, 19, 28];
    const PER_PAIR: u64 = 5;
    const ODD_ELEMENT: u64 = 9;
    let setup = if model.corrects() { 10 } else { 5 };
    match UP_TO_THREE.get(elems as usize) {
        Some(&cycles) => cycles.into(),
        None if elems == 4 && !model.corrects() => UP_TO_THREE[0].into(),
        None => setup + PER_PAIR * Checked::new(elems / 2) + ODD_ELEMENT * (elems % 2),
    }
}

impl ScaledAdd {
    fn is_mixed(&self) -> bool {
        self.form.has_two_scales && (self.element, self.scale_type) == (Half, Float)
    }

    fn name(&self, class: &'static Class) -> Result<VertexName, NoVertex> {
        let term = |key| match key {
            "b_type" => Term::Type(self.b_type),
            "scale_type" => Term::Type(self.scale_type),
            "constrained" => Term::Switch(self.constrained),
            _ => Term::Type(self.element),
        };
        class.checked(&class.arguments.iter().map(|argument| term(argument.key)).collect::<Vec<_>>())
    }

    /// The slots for each vector in the plain kernel's assembly, and the reason, where PopLibs has another figure.
    fn counted_loop(&self, variant: Variant) -> Option<(u64, &'static str)> {
        const TWO: &str = "the kernel's loop takes 2 slots for each vector, which is not what PopLibs says";
        const THREE: &str = "the kernel's loop takes 3 slots for each vector, which is not what PopLibs says";
        const FIVE: &str = "the kernel's loop takes 5 slots for each vector, which is not what PopLibs says";
        let is_x_minus_ax = self.form.scales_x && !self.form.has_two_scales;
        match (variant, self.element, self.b_type) {
            (Variant::OneD, Float, Half) => Some((3, THREE)),
            (Variant::OneD, element, _) if self.constrained && (element == Float || is_x_minus_ax) => Some((2, TWO)),
            (Variant::TwoD, Half, Float) => Some((5, FIVE)),
            _ => None,
        }
    }

    /// `vectors` are those of each worker of a tile vertex.
    fn slots_per_vector(&self, variant: Variant, vectors: u64, model: Model) -> u64 {
        const LEAST_FOR_THE_FAST_LOOP: u64 = 16;
        match self.counted_loop(variant) {
            Some((slots, _)) if model.corrects() => slots,
            _ if variant == Variant::TwoD => 3 - u64::from(self.constrained),
            _ if self.constrained => 1 + u64::from(vectors < LEAST_FOR_THE_FAST_LOOP),
            _ => 3 + u64::from(self.b_type != self.element),
        }
    }

    fn tile_figure(&self, target: &Target, elems: u64, model: Model) -> TileFigure {
        let (vector, negates, loads_second) =
            (target.vector_width(self.element), u64::from(self.form.negates), u64::from(self.form.loads_second_scale));
        // The vectors that every worker has, whether some have one more, and the elements after the last.
        let (each, has_spare, tail) =
            (elems / vector / target.workers, !(elems / vector).is_multiple_of(target.workers), elems % vector);
        let (vectors, launch) = (Checked::new(each), Checked::new(if tail > 0 { 63 } else { 57 }));
        let if_tail = |cycles: u64| Checked::new(cycles) * (tail > 0);
        if !self.element.is_floating() {
            TileFigure {
                launch: 73 + negates + 26 * Checked::new(elems / 3 + elems % 3),
                setup: 0,
                looped: Checked::new(0),
            }
        } else if self.is_mixed() {
            self.mixed_tile_figure(target, elems, model)
        } else if (self.element, self.b_type) == (Half, Float) {
            let with_tail = (4 + 5 * vectors) * (each > 0) + 1 + if_tail(4 + 5 * u64::from(tail > 1) + 6 * (tail % 2));
            TileFigure { launch: launch + 8 * negates, setup: 19, looped: with_tail.max((9 + 5 * vectors) * has_spare) }
        } else if self.element == Float && self.form.has_two_scales {
            TileFigure {
                launch: launch + 12 * loads_second,
                setup: 18,
                looped: (3 + 3 * vectors) * (each > 0) + if_tail(5),
            }
        } else {
            let per_vector = self.slots_per_vector(Variant::OneD, each, model);
            let whole = (6 + per_vector * Checked::new(each.saturating_sub(1))) * (each > 0);
            let ragged = if_tail(self.element.half_or(5 + 7 * u64::from(tail > 1) + 6 * u64::from(tail == 3), 8));
            TileFigure { launch: launch + 7 * negates + 12 * loads_second, setup: 19, looped: whole + ragged }
        }
    }

    /// The worst case: the kernel takes a faster loop when both scales fit a half.
    fn mixed_tile_figure(&self, target: &Target, elems: u64, model: Model) -> TileFigure {
        let (each, spare) = (elems / target.workers, elems % target.workers);
        let looped = if model.corrects() {
            let pairs = elems / 2;
            let with_a_spare_pair = mixed_loop(2 * pairs.div_ceil(target.workers), model);
            with_a_spare_pair.max(mixed_loop(2 * (pairs / target.workers) + elems % 2, model))
        } else {
            // PopLibs gives the workers up to `last` one more pair, and that one the spare elements too.
            let last = each % target.workers + spare.div_ceil(2);
            let of_worker = |worker: u64| {
                let elems = each / 2 * 2 + 2 * u64::from(worker <= last) + spare * u64::from(worker == last);
                mixed_loop(elems, model) + (worker == last)
            };
            (0..target.workers).map(of_worker).fold(Checked::new(0), Checked::max)
        };
        let launch = 149 + 6 * u64::from(self.constrained) + 5 * u64::from(spare == 0);
        TileFigure { launch: launch.into(), setup: 19, looped }
    }

    fn worker_figure(&self, target: &Target, regions: &Regions, model: Model) -> WorkerFigure {
        let (vector, negates, constrained) =
            (target.vector_width(self.element), u64::from(self.form.negates), u64::from(self.constrained));
        if !self.element.is_floating() {
            WorkerFigure::new(regions, 9 + negates, 7, |length| 5 * Checked::new(length))
        } else if self.is_mixed() {
            const PER_REGION: u64 = 7;
            let (per_region, factor) = if model.corrects() { (PER_REGION, 1) } else { (0, PER_REGION) };
            WorkerFigure::new(regions, 22 + constrained, per_region, |length| factor * mixed_loop(length, model))
        } else {
            let per_vector = self.slots_per_vector(Variant::TwoD, 0, model);
            WorkerFigure::new(regions, 10 + 2 * negates + 6 * u64::from(self.form.loads_second_scale), 15, |length| {
                let tail = length % vector;
                let ragged =
                    self.element.half_or(4 + 6 * u64::from(tail > 1) + 7 * (tail % 2), 7) * u64::from(tail > 0);
                5 * u64::from(length >= vector) + per_vector * Checked::new(length / vector) + ragged
            })
        }
    }
}

impl Elementwise for ScaledAdd {
    fn element(&self) -> ElementType {
        self.element
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, model: Model) -> Result<Tile, Refusal> {
        let ([of_tile, of_workers], elems, vector) =
            (self.form.classes, share.elems(), target.vector_width(self.element));
        for (key, element) in [("b_type", self.b_type), ("scale_type", self.scale_type)] {
            if element != self.element && !of_tile.arguments.iter().any(|argument| argument.key == key) {
                return Err(unsuited!(
                    "--{}: the form {} takes only {}",
                    key.replace('_', "-"),
                    self.form.name,
                    self.element
                ));
            }
        }
        let (name, longest_loop) = (self.name(of_tile)?, target.max_repeat * vector);
        let limit = Some(MOST_IN_16_BITS.min(longest_loop * target.workers));
        let variant = variant.or_by_size(share, limit);
        let run = if variant == Variant::OneD {
            Run::of_tile_vertex(name, target, share, self.tile_figure(target, elems, model))?
        } else {
            let cap =
                Cap::Region(if self.element.is_floating() { longest_loop.min(LONGEST_SPAN) } else { longest_loop });
            Run::of_workers(self.name(of_workers)?, target, share, Sharing::new(target, vector, cap), |regions| {
                self.worker_figure(target, regions, model)
            })?
        };
        let (flops, defect) = match (self.is_mixed(), variant) {
            (true, Variant::OneD) => (
                3 * Checked::new(elems),
                Some(Caveat::slip(
                    model,
                    "PopLibs' shares for the workers do not add up, and one of 4 costs what an empty one does",
                )),
            ),
            (true, _) => (
                3 * Checked::new(if model.corrects() { elems } else { run.regions }),
                Some(Caveat::slip(
                    model,
                    "PopLibs multiplies the loop by a region's overhead of 7, where it should add it",
                )),
            ),
            (_, Variant::OneD) if !self.element.is_floating() => (
                Checked::new(0),
                Some(Caveat::rough(
                    "PopLibs charges 26 cycles for three elements or for each left over, whatever the workers",
                )),
            ),
            _ => (
                flops_of(elems, self.element, 2),
                self.counted_loop(variant).map(|(_, reason)| Caveat::slip(model, reason)),
            ),
        };
        let tensors =
            [("first operand", bytes_of(elems, self.element)), ("second operand", bytes_of(elems, self.b_type))];
        Ok(Tile::new(run, Some(variant), flops, &tensors)?.with(defect).limited_to(limit, elems))
    }
}
