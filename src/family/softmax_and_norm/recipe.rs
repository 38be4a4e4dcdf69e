//! The steps of a softmax and of a layer norm, and their sum.

use crate::cost::{Cost, Refusal, Step};
use crate::family::reduce::Operation as Reducer;
use crate::family::work::Arithmetic::{self, Add, Multiply, Subtract};
use crate::family::work::price::{Priced, Pricer};
use crate::family::work::{Function, Matrix, Operand, Work};
use crate::ipu::Division;
use crate::ipu::ElementType::Half;
use crate::note::Note;
use crate::ops::records::part_notes;

pub enum Action {
    Request(Box<Pricer>, Work),
    /// Every tile receives this many elements.
    Receive(u64),
}

pub struct Recipe {
    pub steps: Vec<(&'static str, Action)>,
    flops_per_elem: u64,
    layout: Division,
    is_gradient: bool,
}

struct Rows {
    pricer: Pricer,
    all_rows: u64,
    /// Of the fullest tile.
    tile: Matrix,
    is_spread: bool,
}

type Steps = Vec<(&'static str, Option<Action>)>;

const IN_PLACE: bool = true;
const TO_NEW: bool = false;

impl Rows {
    fn elems(&self) -> u64 {
        self.tile.rows * self.tile.cols
    }

    fn on_tile(&self, work: Work) -> Option<Action> {
        Some(Action::Request(self.pricer.on_one_tile().into(), work))
    }

    fn on_floats(&self, work: Work) -> Option<Action> {
        Some(Action::Request(self.pricer.on_one_tile().in_float().into(), work))
    }

    /// With a second operand as large as the first.
    fn each(&self, operation: Arithmetic, in_place: bool) -> Option<Action> {
        self.on_tile(Work::Binary { operation, operand: Operand::Whole, in_place, elems: self.elems() })
    }

    /// With one value for each row.
    fn by_row(&self, operation: Arithmetic, in_place: bool) -> Option<Action> {
        let operand = Operand::EachRow { cols: self.tile.cols };
        self.on_tile(Work::Binary { operation, operand, in_place, elems: self.elems() })
    }

    fn reduce(&self, reducer: Reducer, to_float: bool) -> Option<Action> {
        self.on_tile(Work::ReduceRows { reducer, matrix: self.tile, is_scaled: false, to_float })
    }

    /// Of each row of this many tensors.
    fn means(&self, reducer: Reducer, tensors: u64, to_float: bool) -> Option<Action> {
        let matrix = Matrix { rows: tensors * self.tile.rows, ..self.tile };
        self.on_tile(Work::ReduceRows { reducer, matrix, is_scaled: true, to_float })
    }

    fn receive_weights(&self, vectors: u64) -> Option<Action> {
        self.is_spread.then_some(Action::Receive(vectors * self.tile.cols))
    }

    #[rustfmt::skip]
    fn softmax(&self) -> Steps {
        let rows = self.tile.rows;
        vec![
            ("max",      self.reduce(Reducer::Max, false)),
            ("subtract", self.by_row(Subtract, IN_PLACE)),
            ("exponent", self.on_tile(Work::Unary { function: Function::Exponent, elems: self.elems() })),
            ("sum",      self.reduce(Reducer::Add, true)),
            ("inverse",  self.on_floats(Work::Unary { function: Function::Inverse, elems: rows })),
            ("cast",     self.on_floats(Work::Cast { to: Half, elems: rows }).filter(|_| self.pricer.element == Half)),
            ("scale",    self.by_row(Multiply, IN_PLACE)),
        ]
    }

    #[rustfmt::skip]
    fn softmax_gradient(&self) -> Steps {
        vec![
            ("product",  self.each(Multiply, TO_NEW)),
            ("sum",      self.reduce(Reducer::Add, false)),
            ("scale",    self.by_row(Multiply, TO_NEW)),
            ("subtract", self.each(Subtract, IN_PLACE)),
        ]
    }

    #[rustfmt::skip]
    fn norm(&self, is_rms: bool) -> Steps {
        let with_mean = |action: Option<Action>| action.filter(|_| !is_rms);
        vec![
            ("weights",     self.receive_weights(weight_vectors(is_rms))),
            ("mean",        with_mean(self.means(Reducer::Add, 1, false))),
            ("power",       self.means(Reducer::SquareAdd, 1, true)),
            ("inv-std-dev", self.on_tile(Work::InvStdDev { has_float_power: true, elems: self.tile.rows })),
            ("centre",      with_mean(self.by_row(Subtract, TO_NEW))),
            ("whiten",      self.by_row(Multiply, IN_PLACE)),
            ("gain",        self.each(Multiply, TO_NEW)),
            ("shift",       with_mean(self.each(Add, IN_PLACE))),
        ]
    }

    #[rustfmt::skip]
    fn norm_gradient(&self, is_rms: bool) -> Steps {
        let with_mean = |action: Option<Action>| action.filter(|_| !is_rms);
        let vectors = weight_vectors(is_rms);
        let products = Matrix { rows: self.all_rows, cols: vectors * self.tile.cols };
        let weight_sums = Work::ReduceColumns { reducer: Reducer::Add, batch: 1, matrix: products };
        vec![
            ("weights",      self.receive_weights(1)),
            ("gain-product", self.each(Multiply, TO_NEW)),
            ("weight-sums",  (self.all_rows > 1).then_some(Action::Request(self.pricer.into(), weight_sums))),
            ("gain",         self.each(Multiply, TO_NEW)),
            ("product",      self.each(Multiply, TO_NEW)),
            ("sums",         self.means(Reducer::Add, vectors, false)),
            ("spread",       self.by_row(Multiply, TO_NEW)),
            ("mean-scale",   with_mean(self.on_tile(Work::by_scalar(Multiply, self.tile.rows)))),
            ("centre",       with_mean(self.by_row(Add, IN_PLACE))),
            ("combine",      self.on_tile(Work::ScaledAdd { elems: self.elems() })),
            ("whiten",       self.by_row(Multiply, IN_PLACE)),
        ]
    }
}

/// A gain, and with a mean also a shift.
fn weight_vectors(is_rms: bool) -> u64 {
    if is_rms { 1 } else { 2 }
}

impl Recipe {
    /// The work is a softmax or a norm, within the limits.
    pub fn of(work: &Work, pricer: &Pricer) -> Self {
        let (matrix, norm_is_rms, is_gradient) = match *work {
            Work::Softmax { matrix, is_gradient } => (matrix, None, is_gradient),
            Work::Norm { matrix, is_rms, is_gradient } => (matrix, Some(is_rms), is_gradient),
            _ => unreachable!("only these two go by rows"),
        };
        let layout = Division::over_tiles(matrix.rows * matrix.cols, pricer.element, pricer.tiles(), matrix.cols);
        let tile = Matrix { rows: layout.largest() / matrix.cols, ..matrix };
        let rows = Rows { pricer: *pricer, all_rows: matrix.rows, tile, is_spread: layout.parts() > 1 };
        let (steps, flops_per_elem) = match (norm_is_rms, is_gradient) {
            (None, false) => (rows.softmax(), 5),
            (None, true) => (rows.softmax_gradient(), 4),
            (Some(is_rms), false) => (rows.norm(is_rms), if is_rms { 4 } else { 7 }),
            (Some(is_rms), true) => {
                let weight_sums = if matrix.rows > 1 { weight_vectors(is_rms) } else { 0 };
                (rows.norm_gradient(is_rms), weight_sums + if is_rms { 8 } else { 10 })
            }
        };
        let steps = steps.into_iter().filter_map(|(name, action)| Some((name, action?))).collect();
        Self { steps, flops_per_elem, layout, is_gradient }
    }

    pub fn most_elems_on_a_tile(&self) -> u64 {
        self.layout.largest()
    }
}

pub fn estimate(work: &Work, pricer: &Pricer) -> Result<Priced, Refusal> {
    let recipe = Recipe::of(work, pricer);
    let tensors = if recipe.is_gradient { 3 } else { 2 };
    let mut cost = Cost {
        flops: recipe.flops_per_elem * work.elems()?,
        tile_bytes: tensors * recipe.most_elems_on_a_tile() * pricer.element.bytes(),
        tiles_used: recipe.layout.parts(),
        ..Cost::default()
    };
    let mut notes: Vec<(&str, Note)> = Vec::new();
    for (name, action) in recipe.steps {
        let cycles = match action {
            Action::Receive(elems) => pricer.exchange_cycles(elems)?,
            Action::Request(pricer, work) => {
                let priced = pricer.price(&work)?;
                notes.extend(priced.notes.iter().map(|note| (name, note.clone())));
                priced.cycles
            }
        };
        cost.steps.push(Step::new(name, cycles));
    }
    Priced::new(cost, part_notes::gathered(notes.iter().map(|(name, note)| (*name, note))))
}
