//! `--stair`: a count of rows for each column, where `VxK` stands for K counts of V.

use super::estimate::Front;
use super::estimate::stair::StairStep;
use crate::error::{Result, invalid};
use crate::param::{Param, Value, ValueKind, parse};
use crate::words::{counted, grouped};

pub static STAIR: Param = Param::new(
    "stair",
    ValueKind::List,
    "COUNTS",
    parse_stair,
    "For each column, the rows that start in it or before; 40x32 is 32 counts of 40",
);

struct Item {
    count: u64,
    repeats: u64,
}

fn items(text: &str) -> impl Iterator<Item = Result<Item, String>> {
    let item = |text: &str| {
        let (count, repeats) = text.split_once(['x', 'X', '×']).unwrap_or((text, "1"));
        let number = |text: &str| parse::whole_number(text.trim(), 0..=u64::MAX);
        Ok(Item { count: number(count)?, repeats: number(repeats)? })
    };
    let texts = text.split(',').filter(move |_| !text.trim().is_empty());
    texts.zip(1..).map(move |(text, number)| item(text).map_err(|problem: String| format!("item {number}: {problem}")))
}

/// The rules need the front's size, so only the spelling is checked here.
fn parse_stair(text: &str) -> Result<Value, String> {
    let plain = |item: Item| {
        if item.repeats == 1 { item.count.to_string() } else { format!("{}x{}", item.count, item.repeats) }
    };
    Ok(Value::Text(items(text).map(|item| item.map(plain)).collect::<Result<Vec<_>, _>>()?.join(",").into()))
}

pub fn steps(text: &str, front: Front) -> Result<Vec<StairStep>> {
    let (mut steps, mut last) = (Vec::new(), StairStep { rows: 0, end_col: 0 });
    let wanted = counted(front.cols, "column");
    for (item, number) in items(text).zip(1..) {
        let Item { count, repeats } = item.map_err(|problem| invalid!("{STAIR}: {problem}"))?;
        let refusal = |col: u64, problem: String| invalid!("{STAIR}: item {number}, at column {col} from 0: {problem}");
        if repeats == 0 {
            continue;
        } else if count < last.rows {
            return Err(refusal(
                last.end_col,
                format!("the counts must not fall, but {count} comes after {}", last.rows),
            ));
        } else if count > front.rows {
            return Err(refusal(last.end_col, format!("{count} is more than the {}", counted(front.rows, "row"))));
        } else if repeats > front.cols - last.end_col {
            return Err(refusal(front.cols, format!("there are more counts than the {wanted}")));
        }
        last = StairStep { rows: count, end_col: last.end_col + repeats };
        steps.push(last);
    }
    if last.end_col < front.cols {
        let (missing, given) = (last.end_col, grouped(last.end_col));
        return Err(invalid!("{STAIR}: column {missing} from 0 has no count; {given} are given for {wanted}"));
    }
    Ok(steps)
}
