//! `argmax` and `argmin`: a tile vertex finds each chunk's best, and worker vertices then choose among those.

use super::SIZED;
use super::best_places::best_places;
use crate::cost::Checked;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::error::{Result, invalid};
use crate::ipu::ElementType::{self, Float, Half, Int, Uint};
use crate::ipu::{Argument, Class, Domain, Target, Term};
use crate::ops::kernels::first_tensor::FirstTensor;
use crate::ops::records::vertex_stages::{self, AUTO, INDEX_TYPE};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::{Param, parse};
use crate::report::{Record, columns};
use crate::words::grouped;

const SPARSE: &str = "sparse";
const VARIANTS: &[&str] = &[AUTO, "gather", SPARSE];
/// The fewest values worth a chunk, and the most candidates for a sparse vertex.
const CHUNK_ELEMS: u64 = 32;
const SIGNATURE: &[Argument] = &[Argument::TYPE, Argument::new("index_type", Domain::Types)];

const fn classes(gather: &'static str, sparse: &'static str) -> [Class; 2] {
    [
        Class::new(gather, SIGNATURE, "variant=gather", |terms| {
            matches!(terms, [Term::Type(Half | Float | Int | Uint), Term::Type(Int | Uint)])
        }),
        Class::new(sparse, SIGNATURE, "variant=sparse", |terms| {
            matches!(terms, [Term::Type(Float | Int | Uint), Term::Type(Int | Uint)])
        }),
    ]
}

static MAX_CLASSES: [Class; 2] = classes("popnn::ReduceMaxClassGather", "popnn::ReduceMaxClassSparse");
static MIN_CLASSES: [Class; 2] = classes("popnn::ReduceMinClassGather", "popnn::ReduceMinClassSparse");

#[derive(Clone, Copy)]
struct Search {
    finds_least: bool,
    element: ElementType,
    index: ElementType,
    rows: u64,
    /// In each row.
    elems: u64,
}

impl Search {
    /// The rows take their turns.
    fn estimate(&self, target: &Target, variant: &str) -> Result<Staged> {
        let mut stages = self.stages_of_a_row(target, variant)?;
        for stage in &mut stages {
            stage.cycles = stage.cycles.clone().times(self.rows)?;
            stage.flops = stage.flops * self.rows;
            stage.vertices *= self.rows;
        }
        let rows = Checked::new(self.rows);
        let tensors = [("values", rows * self.elems * self.element.bytes()), ("index", rows * self.index.bytes())];
        Ok(Staged::new(stages, &tensors)?)
    }

    fn stages_of_a_row(&self, target: &Target, variant: &str) -> Result<Vec<Stage>> {
        let Self { finds_least, element, index, elems, .. } = *self;
        let ([gather, sparse], workers) = (if finds_least { &MIN_CLASSES } else { &MAX_CLASSES }, target.workers);
        let is_floating = element.is_floating();
        let chosen_among = |name, candidates: u64| {
            let (setup, per_candidate) = if is_floating { (24, 3) } else { (23, 6) };
            VertexCost::new(
                name,
                setup,
                Checked::new(candidates) * per_candidate,
                Checked::new(candidates) * (is_floating && finds_least),
            )
        };

        let terms = [Term::Type(element), Term::Type(index)];
        if variant == SPARSE {
            return Ok(vec![Stage::of_one_worker(target, chosen_among(sparse.checked(&terms)?, elems)?)?]);
        }
        let (chunk, mut candidates) = if elems / workers < CHUNK_ELEMS {
            (CHUNK_ELEMS, elems.div_ceil(CHUNK_ELEMS))
        } else {
            (elems.div_ceil(workers), workers)
        };
        let (setup, looped) =
            if is_floating { (27, 3 * chunk.min(elems)) } else { (22, elems.div_ceil(chunk) * (6 * chunk + 25)) };
        let flops = Checked::new(elems) * is_floating;
        let first =
            VertexCost::new(gather.checked(&terms)?, 9 + workers * setup, Checked::new(looped) * workers, flops)?;
        let mut stages = vec![Stage::of_tile_vertex(first)];
        let name = sparse.of(&[Term::Type(element.half_or(Float, element)), Term::Type(index)]);
        while variant == AUTO && candidates > 1 {
            let shares = (0..candidates).step_by(CHUNK_ELEMS as usize).map(|start| CHUNK_ELEMS.min(candidates - start));
            stages.push(Stage::of_workers(target, shares.map(|share| Ok((chosen_among(name.clone(), share)?, 1))))?);
            candidates = candidates.div_ceil(CHUNK_ELEMS);
        }
        Ok(stages)
    }
}

static VARIANT: Param = vertex_stages::variant_param(VARIANTS, |text| parse::word(text, VARIANTS));
static OWN: Group = Group { heading: "Search", params: &[&INDEX_TYPE, &VARIANT] };

pub static ARGMAX: Op = Op {
    name: "argmax",
    about: "The index of a row's largest value",
    examples: &["--half --elems 1000", "--int --elems 1000 --explain"],
    groups: || vertex_stages::groups(&[&OWN, &SIZED]),
    types: &[Half, Float, Int, Uint],
    names: Names::of(&[&MAX_CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems seed index_type variant target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts
        comments
    ],
    evaluate: |arguments, context| evaluate(arguments, context, false),
    ..vertex_stages::COMMAND
};

pub static ARGMIN: Op = Op {
    name: "argmin",
    about: "The index of a row's smallest value",
    names: Names::of(&[&MIN_CLASSES]),
    columns: columns![
        input input_format tensor column decimal type elems seed index_type variant target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts
        comments
    ],
    evaluate: |arguments, context| evaluate(arguments, context, true),
    ..ARGMAX
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context, finds_least: bool) -> Result<Record> {
    let data = FirstTensor::flat(&mut arguments, context)?;
    let elems = data.row_length();
    let index = arguments.element(&INDEX_TYPE)?;
    let search = Search { finds_least, element: data.element, index, rows: data.elems() / elems, elems };
    let (variant, target) = (arguments.word(&VARIANT)?, vertex_stages::read_target(&mut arguments)?);
    let most = target.workers * target.max_repeat;
    if search.elems > most {
        return Err(invalid!(
            "{}: {} elements in a row are out of range; a tile takes 1 to {}",
            data.size_flag(),
            grouped(search.elems),
            grouped(most)
        ));
    }
    let record = vertex_stages::record(arguments, context, &target, |_| search.estimate(&target, variant))?;
    data.run(context, record, (index, &[search.rows]), |values| {
        Ok(best_places(context.engine.level, values, elems as usize, finds_least, index.dtype()))
    })
}
