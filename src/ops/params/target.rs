//! The target parameters: the chip, its overrides, and the tiles to use.

use crate::error::{Result, invalid};
use crate::ipu::Target;
use crate::ipu::target::{MK2, TARGETS};
use crate::ops::{Arguments, Group};
use crate::param::{Param, Value, ValueKind, parse};
use crate::words::{grouped, quoted};

const NAMES: &[&str] = &[TARGETS[0].name, TARGETS[1].name, TARGETS[2].name, TARGETS[3].name];
const ALL_TILES: &str = "all";
const PATH_STEP_BITS: u64 = 32;
const WIDEST_PATH_BITS: u64 = 1024;

pub static TARGET: Param =
    Param::new("target", ValueKind::Word(NAMES), "NAME", parse_target, "The chip").with_default(Value::Word(MK2.name));
pub static TILES: Param = tiles_param("Lay the tensor over at most this many tiles").with_default(Value::count(1));
pub static EVERY_TILE: Param = tiles_param("Tiles that share the work").with_default(Value::Word(ALL_TILES));
static WORKERS: Param = Param::count("workers", "N", 1..=64, "Override the workers on a tile");
pub static DATA_PATH_WIDTH: Param =
    Param::count("data_path_width", "BITS", PATH_STEP_BITS..=WIDEST_PATH_BITS, "Override the data path's width")
        .parsed_by(parse_data_path);
pub static CLOCK: Param = Param::count("clock", "HZ", 1..=u64::MAX, "Override the tile clock, such as 1.85G")
    .parsed_by(|text| parse::whole_number_of("Hz", text, 1..=u64::MAX).map(Value::count));
static TILE_MEMORY: Param =
    Param::count("tile_memory", "BYTES", 1..=u64::MAX, "Override the memory of a tile, such as 624Ki")
        .parsed_by(|text| parse::whole_number_of("B", text, 1..=u64::MAX).map(Value::count));

const fn tiles_param(help: &'static str) -> Param {
    Param::count("tiles", "N|all", 1..=MK2.tiles, help).parsed_by(parse_tiles).pasted()
}

pub const HEADING: &str = "Target";
pub static GROUP: Group =
    Group { heading: HEADING, params: &[&TARGET, &TILES, &WORKERS, &DATA_PATH_WIDTH, &CLOCK, &TILE_MEMORY] };

pub static OF_A_PLANNER: Group = Group { heading: HEADING, params: &[&TARGET, &EVERY_TILE, &CLOCK, &TILE_MEMORY] };

/// Poplar's names for the architectures are taken too.
fn parse_target(text: &str) -> Result<Value, String> {
    let name = match parse::plain_word(text).as_str() {
        "ipu1" => "mk1",
        "ipu2" => "mk2",
        "ipu21" => "c600",
        _ => text,
    };
    parse::word(name, NAMES)
}

fn parse_tiles(text: &str) -> Result<Value, String> {
    if text.trim().eq_ignore_ascii_case(ALL_TILES) {
        return Ok(Value::Word(ALL_TILES));
    }
    parse::count(text, 1..=MK2.tiles).map_err(|problem| problem + ", or all")
}

fn parse_data_path(text: &str) -> Result<Value, String> {
    match parse::whole_number(text, PATH_STEP_BITS..=WIDEST_PATH_BITS)? {
        bits if bits.is_multiple_of(PATH_STEP_BITS) => Ok(Value::count(bits)),
        _ => Err(format!("{} is out of range; use 32 to 1,024 in steps of 32", quoted(text))),
    }
}

/// The chip as it is made, and the number of its tiles that `tiles` asks for.
pub fn chip(arguments: &mut Arguments<'_>, tiles: &'static Param) -> Result<(Target, u64)> {
    let target = named_chip(arguments)?;
    let name = target.name;
    let count =
        arguments.request.get(tiles).or(tiles.default.as_ref()).and_then(Value::as_count).unwrap_or(target.tiles);
    if count > target.tiles {
        return Err(invalid!(
            "--tiles: {} is out of range for {name}; use 1 to {}, or all",
            grouped(count),
            grouped(target.tiles)
        ));
    }
    arguments.fill(tiles, Value::count(count));
    Ok((target, count))
}

/// The chip with its overrides, and the tiles to use.
pub fn read(arguments: &mut Arguments<'_>) -> Result<(Target, u64)> {
    let (chip, tiles) = chip(arguments, &TILES)?;
    Ok((overridden(arguments, chip), tiles))
}

/// A planner knows only the real workers and data path.
pub fn read_for_a_planner(arguments: &mut Arguments<'_>) -> Result<(Target, u64)> {
    let (chip, tiles) = chip(arguments, &EVERY_TILE)?;
    let (clock, tile_memory) =
        (arguments.count_or(&CLOCK, chip.clock), arguments.count_or(&TILE_MEMORY, chip.tile_memory));
    Ok((Target { clock, tile_memory, ..chip }, tiles))
}

/// For work on one tile, for this `reason`. A case file's default number of tiles has no use there.
pub fn read_one_tile(arguments: &mut Arguments<'_>, reason: &str) -> Result<Target> {
    let chip = named_chip(arguments)?;
    if arguments.request.given(&TILES).is_some_and(|tiles| tiles.as_count() != Some(1)) {
        return Err(invalid!("--tiles must be 1: {reason}"));
    }
    arguments.fill(&TILES, Value::count(1));
    Ok(overridden(arguments, chip))
}

pub fn named_chip(arguments: &mut Arguments<'_>) -> Result<Target> {
    let name = arguments.word(&TARGET)?;
    Ok(TARGETS.into_iter().find(|target| target.name == name).unwrap_or(MK2))
}

fn overridden(arguments: &mut Arguments<'_>, chip: Target) -> Target {
    Target {
        workers: arguments.count_or(&WORKERS, chip.workers),
        data_path_width: arguments.count_or(&DATA_PATH_WIDTH, chip.data_path_width),
        clock: arguments.count_or(&CLOCK, chip.clock),
        tile_memory: arguments.count_or(&TILE_MEMORY, chip.tile_memory),
        ..chip
    }
}
