//! A binary operation, and its cost where the second operand is a whole tensor or a scalar.

use super::{OPERATIONS, classes};
use crate::cost::Refusal;
use crate::cost::unsuited;
use crate::cost::{Caveat, Checked, Model};
use crate::family::elementwise::operation::{self, Loop, Operation, TypeCost, cost_for};
use crate::family::elementwise::sharing::{Cap, Regions, Sharing};
use crate::family::elementwise::tile;
use crate::family::elementwise::tile::{
    Elementwise, Run, Share, Tile, TileFigure, Variant, WorkerFigure, bytes_of, flops_of,
};
use crate::ipu::ElementType::{self, Bool, Float};
use crate::ipu::NoVertex;
use crate::ipu::{Class, Target, Term, VertexName};

/// What the second operand is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Broadcast {
    None,
    Scalar,
    /// A float scalar that multiplies halves.
    FloatScalar,
    /// A scalar, with a result of another type than the operation's own.
    ScalarTo(ElementType),
    /// A value for each column. A tile's rows are in `slices` groups, each with values of its own.
    Inner {
        cols: u64,
        slices: u64,
    },
    /// A value for each row.
    Outer {
        cols: u64,
        unaligned: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Binary {
    pub operation: &'static Operation,
    pub element: ElementType,
    pub in_place: bool,
    pub broadcast: Broadcast,
}

impl Elementwise for Binary {
    fn element(&self) -> ElementType {
        self.element
    }

    fn variants(&self) -> &'static [Variant] {
        match self.broadcast {
            Broadcast::None => &[Variant::OneD, Variant::TwoD, Variant::Hadamard],
            Broadcast::Scalar => &[Variant::OneD, Variant::TwoD, Variant::Each],
            Broadcast::ScalarTo(_) if self.has_two_results() => &[Variant::OneD],
            Broadcast::FloatScalar | Broadcast::ScalarTo(_) | Broadcast::Inner { .. } => {
                &[Variant::OneD, Variant::TwoD]
            }
            Broadcast::Outer { .. } => &[Variant::ByRow, Variant::ByColumn],
        }
    }

    fn grain(&self, target: &Target) -> u64 {
        match self.broadcast {
            Broadcast::Inner { cols, slices } => cols * slices,
            Broadcast::Outer { cols, .. } => cols,
            _ => target.vector_width(self.element),
        }
    }

    fn on_tile(&self, target: &Target, share: Share<'_>, variant: Variant, model: Model) -> Result<Tile, Refusal> {
        match self.broadcast {
            Broadcast::None if variant == Variant::Hadamard => self.hadamard(target, share),
            Broadcast::None => self.of_tensors(target, share, variant),
            Broadcast::Scalar => self.with_scalar(target, share, variant, model),
            Broadcast::FloatScalar => self.scalar_multiply(target, share, variant),
            Broadcast::ScalarTo(to) if self.has_two_results() => self.dual_output(target, share, to),
            Broadcast::ScalarTo(to) => self.two_types(target, share, variant, to, model),
            Broadcast::Inner { cols, slices } => self.inner(target, share, variant, cols, slices, model),
            Broadcast::Outer { cols, unaligned } => self.outer(target, share, variant, cols, unaligned, model),
        }
    }

    /// A broadcast keeps whole rows on a tile, and an inner one whole rows on a worker.
    fn with_idlers_put_to_work(&self, target: &Target, elems: u64, tiles: u64) -> Option<Box<dyn Elementwise>> {
        let has_few_rows = match self.broadcast {
            Broadcast::Inner { cols, .. } => tile::layout(self, target, elems, tiles).largest() / cols < target.workers,
            Broadcast::Outer { cols, .. } => elems / cols < tiles,
            _ => false,
        };
        (has_few_rows && tiles > 1).then(|| Box::new(Self { broadcast: Broadcast::None, ..*self }) as _)
    }
}

impl Binary {
    /// `name` is one of the table's.
    pub fn new(name: &str, element: ElementType, in_place: bool, broadcast: Broadcast) -> Self {
        Self {
            operation: operation::find(OPERATIONS, name).expect("the name is the table's"),
            element,
            in_place,
            broadcast,
        }
    }

    /// The operation's own type of result, if it takes this type.
    pub fn own_result(&self) -> Option<ElementType> {
        cost_for(self.operation.scalar_costs, self.element).map(|cost| cost.result)
    }

    /// A comparison into half or float gives its opposite as well.
    pub fn has_two_results(&self) -> bool {
        matches!(self.broadcast, Broadcast::ScalarTo(_)) && self.own_result() == Some(Bool)
    }

    pub(super) fn terms(&self) -> [Term; 2] {
        [Term::Word(self.operation.name), Term::Type(self.element)]
    }

    /// The vertex of the plain or the in-place class of a pair.
    pub(super) fn name_in(&self, pair: &'static [Class; 2]) -> Result<VertexName, NoVertex> {
        pair[usize::from(self.in_place)].checked(&self.terms())
    }

    /// With two tensors, if there is such a vertex.
    pub(super) fn tensor_cost(&self) -> Result<&'static TypeCost, Refusal> {
        self.name_in(&classes::TENSORS_1D)?;
        Ok(cost_for(self.operation.costs, self.element).expect("the vertex exists"))
    }

    /// `second` is the elements of the second operand that the tile holds.
    pub(super) fn tile(
        &self,
        run: Run,
        variant: Variant,
        cost: &TypeCost,
        elems: u64,
        second: u64,
    ) -> Result<Tile, Refusal> {
        let tensors = [
            ("first operand", bytes_of(elems, self.element)),
            ("second operand", bytes_of(second, self.element)),
            ("result", bytes_of(elems, cost.result) * !self.in_place),
        ];
        Ok(Tile::new(run, Some(variant), flops_of(elems, self.element, cost.flops), &tensors)?.with(cost.caveat))
    }

    pub(super) fn of_tensors(&self, target: &Target, share: Share<'_>, variant: Variant) -> Result<Tile, Refusal> {
        let (cost, elems) = (self.tensor_cost()?, share.elems());
        let looped = cost.loop_for(self.in_place).expect("the vertex exists");
        let looped = |elems| looped.over(elems, target.vector_width(self.element));
        let variant = variant.or_by_size(share, cost.limit(target));
        let run = if variant == Variant::OneD {
            let setup = match (self.in_place, self.element) {
                (true, _) => 58,
                (false, Float) => 29,
                (false, _) => 26,
            };
            let figure = TileFigure { launch: Checked::new(11), setup, looped: looped(elems.div_ceil(target.workers)) };
            Run::of_tile_vertex(self.name_in(&classes::TENSORS_1D)?, target, share, figure)?
        } else {
            let figure = |regions: &Regions| WorkerFigure::new(regions, if self.in_place { 20 } else { 5 }, 0, looped);
            Run::of_workers(self.name_in(&classes::TENSORS_2D)?, target, share, cost.sharing(target), figure)?
        };
        Ok(self.tile(run, variant, cost, elems, elems)?.limited_to(cost.limit(target), elems))
    }

    fn hadamard(&self, target: &Target, share: Share<'_>) -> Result<Tile, Refusal> {
        if self.operation.name != "multiply" || !self.in_place {
            return Err(unsuited!("--variant hadamard is for multiply with --in-place"));
        }
        let (name, cost) = (classes::HADAMARD[0].checked(&[Term::Type(self.element)])?, self.tensor_cost()?);
        let looped = |elems: u64| Checked::new(2) * elems.div_ceil(target.vector_width(self.element));
        let run = Run::of_workers(name, target, share, cost.sharing(target), |regions| {
            WorkerFigure::new(regions, 5, 6, looped)
        })?;
        let caveat = Caveat::rough("PopLibs' figure is a sketch of a loop, and PopLibs never picks this vertex");
        Ok(self.tile(run, Variant::Hadamard, cost, share.elems(), share.elems())?.with(Some(caveat)))
    }

    pub(super) fn with_scalar(
        &self,
        target: &Target,
        share: Share<'_>,
        variant: Variant,
        model: Model,
    ) -> Result<Tile, Refusal> {
        let workers = if variant == Variant::Each { &classes::SCALAR_EACH } else { &classes::SCALAR_2D };
        let names = [self.name_in(&classes::SCALAR_1D)?, self.name_in(workers)?];
        self.with_scalar_as(
            target,
            share,
            variant,
            names,
            cost_for(self.operation.scalar_costs, self.element).expect("the vertex exists"),
            model,
        )
    }

    fn two_types(
        &self,
        target: &Target,
        share: Share<'_>,
        variant: Variant,
        to: ElementType,
        model: Model,
    ) -> Result<Tile, Refusal> {
        let ([operation, element], [tile, workers]) = (self.terms(), &classes::TWO_TYPES);
        let terms = [operation, element, Term::Type(to)];
        let names = [tile.checked(&terms)?, workers.of(&terms)];
        let cost = self.operation.scalar_costs.iter().find(|cost| (cost.element, cost.result) == (self.element, to));
        self.with_scalar_as(target, share, variant, names, cost.expect("the vertex exists"), model)
    }

    fn with_scalar_as(
        &self,
        target: &Target,
        share: Share<'_>,
        variant: Variant,
        [of_tile, of_workers]: [VertexName; 2],
        cost: &TypeCost,
        model: Model,
    ) -> Result<Tile, Refusal> {
        let (elems, vector, sharing) = (share.elems(), target.vector_width(self.element), cost.sharing(target));
        let mut looped =
            cost.loop_for(self.in_place).ok_or_else(|| unsuited!("--in-place needs a result of the operand's type"))?;
        if variant == Variant::Each && classes::is_outer(&self.terms()) {
            // Only the other classes have an assembly loop for add, subtract and multiply.
            looped.cycles += 3;
        }
        let worker_figure =
            |looped: Loop, regions: &Regions| WorkerFigure::new(regions, 20, 28, |length| looped.over(length, vector));
        let as_one_vertex = |looped: Loop| {
            let figure = TileFigure {
                launch: Checked::new(11),
                setup: 20,
                looped: looped.over(elems.div_ceil(target.workers), vector),
            };
            Run::of_tile_vertex(of_tile.clone(), target, share, figure)
        };
        let mut chosen = variant.or_by_size(share, cost.limit(target));
        if variant == Variant::Auto && chosen == Variant::OneD {
            // PopLibs weighs the first worker with the most regions, which is often not the slowest.
            let (weighed, _) = sharing
                .vertices(elems)
                .min_by_key(|(regions, _)| std::cmp::Reverse(regions.count()))
                .expect("there is a vertex");
            let worker = worker_figure(looped, &weighed);
            let by_workers = (worker.setup + worker.regions + worker.looped) * target.workers;
            if as_one_vertex(looped)?.figure >= by_workers.get()? {
                chosen = Variant::TwoD;
            }
        }
        // The class is chosen by PopLibs' own figures, so the correction comes only now.
        let correction = cost.correction_for(self.in_place);
        if let Some(correction) = correction
            && model.corrects()
        {
            looped = correction.looped;
        }
        let run = if chosen == Variant::OneD {
            as_one_vertex(looped)?
        } else {
            Run::of_workers(of_workers, target, share, sharing, |regions| worker_figure(looped, regions))?
        };
        Ok(self
            .tile(run, chosen, cost, elems, 0)?
            .with(correction.map(|correction| Caveat::slip(model, correction.reason)))
            .limited_to(cost.limit(target), elems))
    }

    fn dual_output(&self, target: &Target, share: Share<'_>, to: ElementType) -> Result<Tile, Refusal> {
        let ([operation, element], elems) = (self.terms(), share.elems());
        let name = classes::DUAL_OUTPUT[0].checked(&[operation, element, Term::Type(to)])?;
        let steps = elems.div_ceil(target.workers).div_ceil((target.vector_width(to) / 2).max(1));
        let figure = TileFigure {
            launch: Checked::new(11),
            setup: to.half_or(56, 35),
            looped: Checked::new(steps) * to.half_or(23, 8),
        };
        let tensors = [("first operand", bytes_of(elems, self.element)), ("results", bytes_of(elems, to) * 2)];
        Tile::new(Run::of_tile_vertex(name, target, share, figure)?, Some(Variant::OneD), Checked::new(0), &tensors)
    }

    fn scalar_multiply(&self, target: &Target, share: Share<'_>, variant: Variant) -> Result<Tile, Refusal> {
        /// Fours, then a pair and a single element.
        fn looped(elems: u64) -> Checked {
            let (fours, rest) = (Checked::new(elems / 4), elems % 4);
            (2 + 5 * fours) * (elems >= 4) + Checked::new(7 + 5 * (rest / 2) + 6 * (rest % 2)) * (rest > 0)
        }
        let (terms, elems, in_place) =
            ([Term::Type(self.element), Term::Type(Float)], share.elems(), usize::from(self.in_place));
        let variant = variant.or_by_size(share, None);
        let run = if variant == Variant::OneD {
            let (fours_each, spare_fours) = (elems / 4 / target.workers, elems / 4 % target.workers);
            let looped = (looped(4 * fours_each + 4) * (spare_fours > 0)).max(looped(4 * fours_each + elems % 4));
            let figure = TileFigure { launch: Checked::new(0), setup: 53, looped };
            Run::of_tile_vertex(classes::SCALAR_MULTIPLY_1D[in_place].checked(&terms)?, target, share, figure)?
        } else {
            let sharing = Sharing::new(target, target.vector_width(Float), Cap::None);
            let figure =
                |regions: &Regions| WorkerFigure::new(regions, if self.in_place { 36 } else { 37 }, 19, looped);
            Run::of_workers(classes::SCALAR_MULTIPLY_2D[in_place].checked(&terms)?, target, share, sharing, figure)?
        };
        self.tile(run, variant, self.tensor_cost()?, elems, 0)
    }
}
