//! The parsers that parameters are declared with.

use std::ops::RangeInclusive;

use super::{Decimal, Figure, Real, Value, ValueKind, range};
use crate::words::{alternatives, grouped, quoted, real as real_text};

type Parsed<T = Value> = Result<T, String>;

/// The most elements in a tensor.
pub const MOST_ELEMS: u64 = 1 << 40;
/// NumPy's limit on the rank of an array.
const MOST_AXES: usize = 32;

pub fn whole_number(text: &str, range: RangeInclusive<u64>) -> Parsed<u64> {
    let out_of_range =
        || format!("{} is out of range; use {} to {}", quoted(text), grouped(*range.start()), grouped(*range.end()));
    let number = match text.parse() {
        Ok(number) => Some(number),
        Err(_) => match Decimal::parse(text) {
            Some(decimal) if decimal.exponent() < 0 => return Err(format!("{} is not a whole number", quoted(text))),
            Some(decimal) => decimal.in_units_of(0).and_then(|number| number.try_into().ok()),
            None if text.parse::<f64>().is_ok_and(|number| !number.is_nan()) => None,
            None => return Err(format!("{} is not a count such as 4096, 4Ki, 1.5M or 1e6", quoted(text))),
        },
    };
    number.filter(|number| range.contains(number)).ok_or_else(out_of_range)
}

pub fn count(text: &str, range: RangeInclusive<u64>) -> Parsed {
    whole_number(text, range).map(Value::count)
}

/// A count that may end in its unit, as in `624KiB` or `1.85GHz`.
pub fn whole_number_of(unit: &str, text: &str, range: RangeInclusive<u64>) -> Parsed<u64> {
    let split = text.len().checked_sub(unit.len()).and_then(|at| text.split_at_checked(at));
    whole_number(split.filter(|(_, end)| end.eq_ignore_ascii_case(unit)).map_or(text, |(number, _)| number), range)
}

/// A count, or hexadecimal after `0x`.
pub fn bits(text: &str, most: u64) -> Parsed<u64> {
    let hexadecimal = text
        .strip_prefix("0x")
        .or(text.strip_prefix("0X"))
        .and_then(|digits| u128::from_str_radix(&digits.replace('_', ""), 16).ok());
    whole_number(&hexadecimal.map_or(text.into(), |number| number.to_string()), 0..=most)
}

fn sizes(text: &str, range: RangeInclusive<u64>) -> Parsed<Vec<u64>> {
    text.split(['x', 'X', '×']).map(|size| whole_number(size, range.clone())).collect()
}

/// A count or a shape such as `32x128`.
pub fn elems(text: &str) -> Parsed {
    if !text.contains(['x', 'X', '×']) {
        return count(text, 0..=MOST_ELEMS);
    } else if text.starts_with("0x") && text.len() > 2 && text.matches('x').count() == 1 {
        return Err(format!(
            "{} could be hexadecimal or a shape with no rows; write the count in decimal",
            quoted(text)
        ));
    }
    let sizes = sizes(text, 0..=MOST_ELEMS)?;
    let fits = sizes.len() <= MOST_AXES
        && sizes
            .iter()
            .try_fold(1u64, |elems, &size| elems.checked_mul(size.max(1)))
            .is_some_and(|elems| elems <= MOST_ELEMS);
    if fits {
        Ok(Value::Shape(sizes.into()))
    } else {
        Err(format!(
            "{} is out of range; use 0 to {} elements on at most {MOST_AXES} axes",
            quoted(text),
            grouped(MOST_ELEMS)
        ))
    }
}

pub fn block(text: &str) -> Parsed {
    match sizes(text, 1..=MOST_ELEMS)?[..] {
        [side] => Ok(Value::Block(side, side)),
        [rows, cols] => Ok(Value::Block(rows, cols)),
        _ => Err(format!("{} is not rows x columns, such as 16x16", quoted(text))),
    }
}

/// Any number but NaN: also a fraction such as `1/64`, or a power such as `2^-14`.
fn number(text: &str) -> Parsed<f64> {
    let plain = |text: &str| {
        text.trim()
            .parse::<f64>()
            .ok()
            .or_else(|| text.contains('_').then(|| Decimal::parse(text))?.map(Decimal::to_f64))
    };
    let fraction = || text.split_once('/').and_then(|(above, below)| Some(plain(above)? / plain(below)?));
    let power = || {
        text.split_once('^')
            .and_then(|(base, power)| Some(libm::pow(plain(base)?.abs(), plain(power)?).copysign(plain(base)?)))
    };
    plain(text)
        .or_else(fraction)
        .or_else(power)
        .filter(|number| !number.is_nan())
        .ok_or_else(|| format!("{} is not a number", quoted(text)))
}

pub fn finite_number(text: &str, range: RangeInclusive<f64>) -> Parsed<f64> {
    match number(text)? {
        number if number.is_infinite() => Err(format!("{} is not a finite number", quoted(text))),
        number if range.contains(&number) => Ok(number),
        _ if *range.end() == f64::MAX => {
            Err(format!("{} is out of range; use {} or more", quoted(text), real_text(*range.start())))
        }
        _ => Err(format!(
            "{} is out of range; use {} to {}",
            quoted(text),
            real_text(*range.start()),
            real_text(*range.end())
        )),
    }
}

/// A number, or a percentage with its sign.
pub fn share(text: &str, range: RangeInclusive<f64>) -> Parsed<f64> {
    let Some(percent) = text.trim().strip_suffix('%') else { return finite_number(text, range) };
    let percent = finite_number(percent, 100.0 * range.start()..=100.0 * range.end())?;
    Ok(Decimal::of(percent).expect("a finite number has digits").shifted(-2).to_f64())
}

pub fn real(text: &str) -> Parsed {
    finite_number(text, f64::MIN..=f64::MAX).map(Value::real)
}

/// Any number but NaN. A whole one keeps all its digits.
pub fn scalar(text: &str) -> Parsed {
    let whole = text.trim().parse().map(Figure::Count).or_else(|_| text.trim().parse().map(Figure::Int));
    whole
        .ok()
        .filter(|&whole| whole != Figure::Int(0))
        .map_or_else(|| number(text).map(Value::real), |whole| Ok(Value::Number(whole)))
}

/// Counts split by commas.
pub fn counts(text: &str, lengths: RangeInclusive<usize>, range: RangeInclusive<u64>) -> Parsed {
    check_length(text.split(',').count(), lengths)?;
    text.split(',').map(|count| whole_number(count, range.clone())).collect::<Parsed<_>>().map(Value::Counts)
}

fn check_length(length: usize, lengths: RangeInclusive<usize>) -> Parsed<()> {
    if lengths.contains(&length) {
        return Ok(());
    }
    let (least, most) = (*lengths.start() as u64, *lengths.end() as u64);
    let wanted = if least == most { grouped(least) } else { format!("{least} to {}", grouped(most)) };
    Err(format!("give {wanted} numbers split by commas, not {}", grouped(length as u64)))
}

pub fn probability(text: &str) -> Parsed {
    finite_number(text, 0.0..=1.0).map(Value::real)
}

/// Numbers that do not decrease, split by commas.
pub fn ascending(text: &str, lengths: RangeInclusive<usize>) -> Parsed {
    let mut list = Vec::new();
    for item in text.split(',') {
        let Some(range) =
            item.split_once("..").and_then(|(first, rest)| range::parse(ValueKind::Real, first, rest)).transpose()?
        else {
            list.push(Real(number(item)?));
            continue;
        };
        check_length((list.len() + range.count() as usize).max(*lengths.start()), lengths.clone())?;
        for index in 0..range.count() {
            list.push(Real(number(&range.text(ValueKind::Real, index))?));
        }
    }
    check_length(list.len(), lengths)?;
    match list.windows(2).find(|pair| pair[0].0 > pair[1].0) {
        Some(pair) => Err(format!(
            "the numbers must not decrease, but {} comes after {}",
            real_text(pair[1].0),
            real_text(pair[0].0)
        )),
        None => Ok(Value::List(list.into())),
    }
}

/// The form in which words are compared: lower case, with `-` for `_`.
pub fn plain_word(text: &str) -> String {
    text.trim().to_lowercase().replace('_', "-")
}

pub fn word(text: &str, words: &[&'static str]) -> Parsed {
    let typed = plain_word(text);
    let found = words.iter().find(|&&word| word == typed);
    found
        .map(|word| Value::Word(word))
        .ok_or_else(|| format!("{} is not known; use {}", quoted(text), alternatives(words)))
}

pub fn switch(text: &str) -> Parsed {
    Ok(Value::Switch(word(text, &["true", "false"])? == Value::Word("true")))
}

pub fn text(text: &str) -> Parsed {
    if text.is_empty() { Err("the value is empty".into()) } else { Ok(Value::Text(text.into())) }
}

pub fn path(path: &str) -> Parsed {
    text(path).map(|_| Value::Path(std::path::Path::new(path).into()))
}

/// Seconds, perhaps with a unit, as in `10us` or `5 ms`.
pub fn seconds(text: &str) -> Parsed<f64> {
    const UNITS: [(&str, i32); 6] = [("ns", -9), ("us", -6), ("µs", -6), ("μs", -6), ("ms", -3), ("s", 0)];
    let with_unit = UNITS.into_iter().find_map(|(unit, power)| Some((text.trim().strip_suffix(unit)?, power)));
    let (number, power) = with_unit.unwrap_or((text, 0));
    // Moving the decimal point, unlike multiplying, makes `10us` the very number `1e-5`.
    let number = Decimal::of(finite_number(number, 0.0..=f64::MAX)?).expect("a finite number has digits");
    Ok(number.shifted(power).to_f64())
}

/// A decimal with any size suffix, or the shortest one that stands for a fraction or a power.
pub fn decimal(text: &str) -> Option<Decimal> {
    Decimal::parse(text).or_else(|| Decimal::of(number(text).ok()?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn counts_take_suffixes_exactly() {
        let texts =
            ["4096", "4k", "4Ki", "4 KI", "1.5M", "1e6", "1_000", "0.5ki", "1Ti", "18446744073709551615", "1.0", "-0"];
        let expected = [4096, 4000, 4096, 4096, 1_500_000, 1_000_000, 1000, 512, 1 << 40, u64::MAX, 1, 0];
        assert_eq!(texts.map(|text| whole_number(text, 0..=u64::MAX).unwrap()), expected);
    }

    #[test]
    fn what_is_not_a_count_is_not_rounded_into_one() {
        for text in [
            "",
            "1.5",
            "0.1Ki",
            "-1",
            "nan",
            "inf",
            "1e30",
            "1e99999",
            "4i",
            "k",
            "1,000",
            "_1",
            ".-5",
            "1e",
            "18446744073709551616",
        ] {
            assert!(whole_number(text, 0..=u64::MAX).is_err(), "{text}");
        }
    }

    #[test]
    fn numbers_may_be_fractions_or_powers() {
        assert_eq!(
            ["1/64", "2^-14", "-2^3", " 1e-06"].map(|text| number(text).unwrap()),
            [0.015625, 1.0 / 16384.0, -8.0, 1e-6]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_count_is_its_digits_times_its_suffix(whole in 0u64..1 << 20, thousandths in 0u64..1000) {
            prop_assert_eq!(whole_number(&format!("{whole}.{thousandths:03}k"), 0..=u64::MAX), Ok(whole * 1000 + thousandths));
            prop_assert_eq!(whole_number(&format!("{whole}Gi"), 0..=u64::MAX), Ok(whole << 30));
        }

        #[test]
        fn any_accepted_size_is_within_the_limit(text in "[-+0-9._exX×kKMTi ]{0,24}") {
            if let Ok(value) = elems(&text) {
                prop_assert!(value.as_count().unwrap() <= MOST_ELEMS);
                prop_assert_eq!(elems(&value.as_count().unwrap().to_string()).unwrap().as_count(), value.as_count());
            }
        }
    }
}
