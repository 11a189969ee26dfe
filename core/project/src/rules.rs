//! How each kind of value is read. The declaration of the keys names these functions.
//! A rule that returns `None` leaves the field to its next key, or to its default.

use std::ops::RangeInclusive;

use perro_baked::settings::{
    AntiAlias, AspectRatio, Choice, Depot, Font, FrameRateCap, List, Text,
};
use toml::de::DeValue;

use crate::field::Field;

/// Frames or steps per second. Any period in this range fits a `Duration` and is not zero.
const RATES: RangeInclusive<f64> = 1e-3..=1e6;
const MOST_BOUNCES: u32 = 32;
const UNLIMITED: [&str; 4] = ["unlimited", "uncapped", "off", "none"];
const REFRESH_RATE: [&str; 4] = ["refresh_rate", "refresh", "display", "monitor"];

pub(crate) fn flag(field: &mut Field) -> Option<bool> {
    let flag = field.value.get_ref().as_bool();
    flag.or_else(|| field.wrong_type("`true` or `false`"))
}

pub(crate) fn msaa(field: &mut Field) -> Option<AntiAlias> {
    flag(field)?.then_some(AntiAlias::Msaa4)
}

pub(crate) fn game_name(field: &mut Field) -> Option<Text> {
    let name = field.text()?;
    if name.contains(['/', '\\']) || name.chars().all(|c| c == '.') {
        field.warn("cannot name a folder, so the save and output folders use `_` in it");
    }
    Some(owned(name))
}

/// Free text, of which a blank one counts as absent.
pub(crate) fn note(field: &mut Field) -> Option<Option<Text>> {
    let text = field.text()?.trim();
    (!text.is_empty()).then(|| Some(owned(text)))
}

pub(crate) fn words(field: &mut Field) -> Option<List<Text>> {
    let values = match field.value.get_ref() {
        DeValue::String(_) => std::slice::from_ref(field.value),
        DeValue::Array(values) => &values[..],
        _ => return field.wrong_type("a string or an array of strings"),
    };
    let words = values.iter().map(|value| note(&mut field.part(value)));
    Some(words.flatten().flatten().collect())
}

pub(crate) fn color(field: &mut Field) -> Option<Option<u32>> {
    let is_hex = |it: &&str| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit());
    match field.text()?.trim().strip_prefix('#').filter(is_hex) {
        Some(digits) => Some(u32::from_str_radix(digits, 16).ok()),
        None => field.refuse("a colour such as \"#101828\""),
    }
}

pub(crate) fn locale(field: &mut Field) -> Option<Text> {
    match field.text_or_default()?.trim() {
        "" => field.refuse("a locale code such as \"en\""),
        code => Some(code.to_lowercase().into()),
    }
}

pub(crate) fn res_path(field: &mut Field) -> Option<Text> {
    let path = field.text()?;
    let Some(inside) = path.strip_prefix("res://") else {
        return field.refuse("a path that starts with `res://`");
    };
    let has_odd_segment = inside
        .split('/')
        .any(|part| matches!(part, "" | "." | ".."));
    if inside.contains('\\') {
        field.refuse("a path with `/` between its folders, not `\\`")
    } else if inside.contains(|c: char| c == ':' || c.is_control()) {
        field.refuse("a path with no second `:` and no control character")
    } else if has_odd_segment {
        field.refuse("a path with no empty, `.` or `..` segment")
    } else {
        Some(owned(path))
    }
}

pub(crate) fn image(field: &mut Field) -> Option<Text> {
    field.text_or_default()?;
    res_path(field)
}

pub(crate) fn font(field: &mut Field) -> Option<Font> {
    let text = field.text()?.trim();
    if text.starts_with("res://") || text.starts_with("dlc://") {
        return Some(Font::File(owned(text)));
    }
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let name = plain(text);
    if name == "default" {
        return Some(Font::Default);
    }
    let name = name.strip_prefix("system://").unwrap_or(&name);
    let others = "\"default\", a `res://` or `dlc://` file, or ";
    pick(field, others, |spelling| plain(spelling) == name).map(Font::System)
}

pub(crate) fn choice<T: Choice>(field: &mut Field) -> Option<T> {
    let word = field.text()?.trim();
    pick(field, "", |spelling| spelling.eq_ignore_ascii_case(word))
}

pub(crate) fn choices<T: Choice>(field: &mut Field) -> Option<List<T>> {
    let Some(values) = field.value.get_ref().as_array() else {
        return field.wrong_type("an array of strings");
    };
    let choices = values.iter().map(|value| choice(&mut field.part(value)));
    Some(choices.flatten().collect())
}

pub(crate) fn exact_choice<T: Choice>(field: &mut Field) -> Option<T> {
    let word = field.text()?;
    pick(field, "", |spelling| spelling == word)
}

/// The value with a spelling that `matches`. `others` lists what else the key accepts.
fn pick<T: Choice>(field: &mut Field, others: &str, matches: impl Fn(&str) -> bool) -> Option<T> {
    let is_meant = |(_, words): &&(T, &[&str])| words.iter().any(|word| matches(word));
    if let Some((value, _)) = T::SPELLINGS.iter().find(is_meant) {
        return Some(*value);
    }
    let written = field.text()?.trim();
    let lists = || T::SPELLINGS.iter().map(|(_, words)| *words);
    let usual: Vec<_> = lists().map(|words| format!("{:?}", words[0])).collect();
    field.refuse_with(format!("{others}one of {}", usual.join(", ")), |error| {
        error.suggest(written, lists().flatten().copied())
    })
}

pub(crate) fn aspect_ratio(field: &mut Field) -> Option<AspectRatio> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
    let sides = field.text()?.trim().split_once([':', 'x', 'X']);
    match sides.map(|(width, height)| (side(width), side(height))) {
        Some((Some(width), Some(height))) => Some(AspectRatio { width, height }),
        _ => field.refuse("two positive integers, as in \"16:9\" or \"1280x720\""),
    }
}

pub(crate) fn render_scale(field: &mut Field) -> Option<f32> {
    let scale = field.number()?;
    Some(clamp(field, scale, 0.25..=1.0) as f32)
}

pub(crate) fn frame_rate(field: &mut Field) -> Option<FrameRateCap> {
    let expected = "a number without quotes, \"unlimited\" or \"refresh_rate\"";
    match field.value.get_ref() {
        DeValue::String(word) => {
            let word = word.trim().to_lowercase();
            if UNLIMITED.contains(&word.as_str()) {
                Some(FrameRateCap::Unlimited)
            } else if REFRESH_RATE.contains(&word.as_str()) {
                Some(FrameRateCap::RefreshRate)
            } else {
                let words = UNLIMITED.into_iter().chain(REFRESH_RATE);
                field.refuse_with(expected, |error| error.suggest(&word, words))
            }
        }
        DeValue::Integer(_) | DeValue::Float(_) => match field.number()? {
            rate if rate > 0.0 => Some(FrameRateCap::Fps(clamp(field, rate, RATES))),
            _ => {
                field.warn("is not positive, so frames are not capped; \"unlimited\" says so");
                Some(FrameRateCap::Unlimited)
            }
        },
        _ => field.wrong_type(expected),
    }
}

/// Seconds per step, from a rate of 1 or more or from a period below 1.
pub(crate) fn fixed_step(field: &mut Field) -> Option<Option<f64>> {
    let fastest = *RATES.end();
    Some(match field.number()? {
        rate if rate >= 1.0 => Some(1.0 / clamp(field, rate, 1.0 / fastest..=fastest)),
        period if period > 0.0 => Some(clamp(field, period, 1.0 / fastest..=fastest)),
        _ => {
            field.warn("is not positive, so each frame runs one fixed update of its own length");
            None
        }
    })
}

fn clamp(field: &mut Field, number: f64, range: RangeInclusive<f64>) -> f64 {
    let (least, most) = range.into_inner();
    let clamped = number.clamp(least, most);
    if clamped != number {
        field.warn(format!(
            "is outside {least} to {most}, so {clamped} applies"
        ));
    }
    clamped
}

pub(crate) fn finite(field: &mut Field) -> Option<f32> {
    bounded(field, "a finite number", |_| true)
}

pub(crate) fn positive(field: &mut Field) -> Option<f32> {
    bounded(field, "a finite number above 0", |number| number > 0.0)
}

pub(crate) fn not_negative(field: &mut Field) -> Option<f32> {
    bounded(field, "a finite number, 0 or more", |number| number >= 0.0)
}

fn bounded(field: &mut Field, expected: &str, fits: fn(f32) -> bool) -> Option<f32> {
    match field.number()? as f32 {
        number if number.is_finite() && fits(number) => Some(number),
        _ => field.refuse(expected),
    }
}

pub(crate) fn count(field: &mut Field) -> Option<u32> {
    up_to(field, u32::MAX)
}

pub(crate) fn bounces(field: &mut Field) -> Option<u32> {
    up_to(field, MOST_BOUNCES)
}

pub(crate) fn id(field: &mut Field) -> Option<Option<u32>> {
    count(field).map(Some)
}

fn up_to(field: &mut Field, most: u32) -> Option<u32> {
    match u32::try_from(field.integer()?) {
        Ok(integer) if integer <= most => Some(integer),
        _ => field.refuse(format!("an integer from 0 to {most}")),
    }
}

pub(crate) fn depots(field: &mut Field) -> Option<List<Depot>> {
    let Some(table) = field.value.get_ref().as_table() else {
        field.warn("is not a table, so it is ignored");
        return None;
    };
    let depots = table.iter().filter_map(|(id, os)| {
        let mut field = field.part(os);
        let Ok(id) = id.get_ref().parse() else {
            return field.refuse("keyed by depot ID, as in `700101 = \"windows\"`");
        };
        choice(&mut field).map(|os| Depot { id, os })
    });
    let mut depots: Vec<_> = depots.collect();
    depots.sort_by_key(|depot| depot.id);
    Some(depots.into())
}

fn owned(text: &str) -> Text {
    text.to_owned().into()
}
