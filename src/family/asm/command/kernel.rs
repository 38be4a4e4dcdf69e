//! A request's kernel, which can be run at any size. It is assembled once for each target and set of defines.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::flags::{DEFINE, ENTRY, INCLUDE_DIR, LINK};
use crate::data::Inputs;
use crate::error::Result;
use crate::family::asm::assembler::assemble;
use crate::family::asm::link::{Program, link};
use crate::family::asm::memory_map::MemoryMap;
use crate::family::asm::preprocessor::{Settings, read_source};
use crate::family::asm::source::Files;
use crate::family::asm::state::{Contents, Data, Layout, Sizes, State};
use crate::family::asm::tile::{self, Conditions, Run};
use crate::ipu::Target;
use crate::ops::Arguments;
use crate::param::Value;

/// A define may change with every point of a sweep.
const MOST_KEPT_PROGRAMS: usize = 16;

/// All that a program depends on besides its first source.
#[derive(Clone, PartialEq)]
struct Recipe {
    entry: Option<String>,
    linked: Vec<PathBuf>,
    settings: Settings,
}

/// A first source, and the programs that were made of it lately.
pub struct Source {
    path: PathBuf,
    pub text: String,
    programs: RefCell<Vec<(Recipe, Rc<Program>)>>,
}

impl Source {
    pub fn open(path: &Path, inputs: &Inputs) -> Result<Rc<Self>> {
        inputs.made_of(path, || Ok(Self { path: path.into(), text: read_source(path)?, programs: RefCell::default() }))
    }

    fn build(&self, recipe: &Recipe) -> Result<Program> {
        let mut files = Files::default();
        let mut objects = vec![assemble(files.add(&self.path, &self.text), &mut files, &recipe.settings)?];
        for path in &recipe.linked {
            objects.push(assemble(files.add(path, &read_source(path)?), &mut files, &recipe.settings)?);
        }
        link(&objects, files, recipe.entry.as_deref(), MemoryMap::of(&recipe.settings.target))
    }

    fn program(&self, recipe: Recipe) -> Result<Rc<Program>> {
        let mut programs = self.programs.borrow_mut();
        if let Some((_, known)) = programs.iter().find(|(known, _)| *known == recipe) {
            return Ok(Rc::clone(known));
        }
        let program = Rc::new(self.build(&recipe)?);
        programs.truncate(MOST_KEPT_PROGRAMS - 1);
        programs.insert(0, (recipe, Rc::clone(&program)));
        Ok(program)
    }
}

pub struct Kernel {
    source: Rc<Source>,
    /// Its defines may still stand for sizes.
    recipe: Recipe,
}

/// A kernel at one size.
pub struct Trial {
    pub program: Rc<Program>,
    pub layout: Layout,
    /// `None` if it does not fit.
    pub run: Option<Run>,
}

impl Kernel {
    /// `chip` has none of the overrides, which change no program.
    pub fn read(arguments: &mut Arguments<'_>, source: Rc<Source>, chip: Target) -> Self {
        let entry = arguments.optional(&ENTRY).and_then(Value::as_str).map(String::from);
        let linked = arguments.texts(&LINK).iter().map(PathBuf::from).collect();
        let include_dirs = arguments.texts(&INCLUDE_DIR).iter().map(PathBuf::from).collect();
        let pairs = arguments.texts(&DEFINE).iter().map(|text| text.split_once('=').unwrap_or((text, "1")));
        let defines = pairs.map(|(name, body)| (name.into(), body.into())).collect();
        Self { source, recipe: Recipe { entry, linked, settings: Settings { target: chip, include_dirs, defines } } }
    }

    fn program(&self, sizes: Sizes) -> Result<Rc<Program>> {
        let mut recipe = self.recipe.clone();
        for (_, body) in &mut recipe.settings.defines {
            if let Some(size) = sizes.named(body) {
                *body = size.to_string();
            }
        }
        self.source.program(recipe)
    }

    pub fn run(&self, state: &State, sizes: Sizes, data: Data<'_>, conditions: Conditions) -> Result<Trial> {
        let program = self.program(sizes)?;
        let layout = Layout::new(state, sizes, data.file_elems, &program)?;
        let contents = layout.fits.then(|| Contents::new(state, &layout, program.map, data)).transpose()?;
        let run = contents.map(|contents| tile::run(&program, &layout, &contents, conditions)).transpose()?;
        Ok(Trial { program, layout, run })
    }
}
