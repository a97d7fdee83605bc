//! Reads the values of flags.

use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, RangedI64ValueParser, TypedValueParser};

use super::{ExtraDepth, Model, Number, Shard, Side, Size};

/// A whole number from `least` to `most`.
pub fn whole<T: TryFrom<i64> + Into<i64> + Clone + Send + Sync>(
    least: T,
    most: T,
) -> RangedI64ValueParser<T> {
    RangedI64ValueParser::new().range(least.into()..=most.into())
}

/// A time such as `500ms`, `30s` or `2h`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let parsed = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text)
            .map_err(|error| format!("{error}; write a time like 500ms, 30s or 2h")),
    };
    match parsed? {
        Duration::ZERO => Err("the time must be above zero".to_owned()),
        time if time > Duration::from_secs(366 * 24 * 3600) => {
            Err("the time must be at most a year".to_owned())
        }
        time => Ok(time),
    }
}

/// The same, or none at all.
pub fn any_duration(text: &str) -> Result<Duration, String> {
    let is_zero = text.trim_end_matches('s').parse() == Ok(0.0);
    if is_zero { Ok(Duration::ZERO) } else { duration(text) }
}

/// Judges count in powers of two, so `M` and `MB` both mean MiB.
pub fn memory(text: &str) -> Result<u64, String> {
    let size = match text.to_uppercase().trim_end_matches("IB").trim_end_matches('B') {
        number if number.ends_with(['K', 'M', 'G']) => format!("{number}iB"),
        _ if text.ends_with(|c: char| c.is_ascii_digit()) => format!("{text}MiB"),
        _ => text.to_owned(),
    };
    match size.parse::<ByteSize>() {
        _ if !cfg!(target_os = "linux") => Err("memory can be measured on Linux only".to_owned()),
        Ok(ByteSize(bytes @ 1..)) => Ok(bytes),
        _ => Err("write a size like 64M or 1G".to_owned()),
    }
}

pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(number, count)| Some((number.parse::<u64>().ok()?, count.parse().ok()?)));
    match numbers {
        Some((number, count)) if (1..=count).contains(&number) => {
            Ok(Shard { index: number - 1, count })
        }
        _ => Err("write K/N with K from 1 to N, such as 2/8"),
    }
}

pub fn side() -> impl TypedValueParser<Value = Side> {
    let is_first = |name: &str| ["max", "first"].contains(&name);
    let side = move |name: String| if is_first(&name) { Side::First } else { Side::Second };
    PossibleValuesParser::new(["first", "second", "max", "min"]).map(side)
}

pub fn size(text: &str) -> Result<Size, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = sides.ok_or("write the rows and the columns, such as 6x7")?;
    Size::new(rows, columns)
}

pub fn extra_depth(text: &str) -> Result<ExtraDepth, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least @ -9..), Ok(most @ ..=ExtraDepth::MOST)) if least <= most => {
            Ok(ExtraDepth { least, most })
        }
        _ => Err("write a number from -9 to 9, or a range of them such as 0..2"),
    }
}

pub fn win(text: &str) -> Result<Number, &'static str> {
    Number::parse(text).filter(|win| win.to_f64() > 0.0).ok_or("write a number above zero")
}

pub fn tolerance(text: &str) -> Result<f64, &'static str> {
    let is_gap = |gap: &f64| gap.is_finite() && *gap >= 0.0;
    text.parse().ok().filter(is_gap).ok_or("write a finite number that is not below zero")
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn sizes_are_in_powers_of_two() {
        for size in ["64", "64M", "64mb", "64MiB", "65536k", "67108864B"] {
            assert_eq!(super::memory(size), Ok(64 << 20), "{size}");
        }
        assert!(super::memory("0").is_err() && super::memory("lots").is_err());
    }
}

/// The name of a built-in game.
pub fn built_in() -> impl TypedValueParser<Value = Model> {
    let names = PossibleValuesParser::new(Model::BUILT_IN.map(Model::name));
    names.try_map(|name| Model::named(&name).ok_or("no such game"))
}
