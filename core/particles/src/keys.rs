//! Gives each key its meaning, for files and inline objects alike.

use std::collections::BTreeMap;
use std::ops::Range;

use perro_source::{Diagnostic, Location, Source, Warnings};

use crate::compile::compile;
use crate::{Preset, Profile};

/// One `key = value`.
pub(crate) struct Setting {
    pub(crate) key: String,
    pub(crate) key_at: Location,
    /// Without quotes.
    pub(crate) value: String,
    pub(crate) value_at: Location,
    /// The file, if `value` is the very text of `value_at`.
    pub(crate) source: Option<Source>,
}

impl Setting {
    fn locate(&self, part: Range<usize>) -> Location {
        let start = self.value_at.bytes().start;
        match &self.source {
            Some(source) => source.at(start + part.start..start + part.end),
            None => self.value_at.clone(),
        }
    }
}

#[derive(Clone, Copy)]
enum Target {
    Numbers(fn(&mut Profile) -> &mut [f32]),
    /// One axis, for which a bad number is an error.
    Force(usize),
    Preset,
    Offset(usize),
}

const KEYS: [(&str, Target); 24] = [
    ("lifetime_min", Target::Numbers(|it| &mut it.lifetime[..1])),
    ("lifetime_max", Target::Numbers(|it| &mut it.lifetime[1..])),
    ("speed_min", Target::Numbers(|it| &mut it.speed[..1])),
    ("speed_max", Target::Numbers(|it| &mut it.speed[1..])),
    (
        "spread_radians",
        Target::Numbers(|it| std::slice::from_mut(&mut it.spread_radians)),
    ),
    (
        "size",
        Target::Numbers(|it| std::slice::from_mut(&mut it.size)),
    ),
    ("size_min", Target::Numbers(|it| &mut it.size_scale[..1])),
    ("size_max", Target::Numbers(|it| &mut it.size_scale[1..])),
    ("force", Target::Numbers(|it| &mut it.force)),
    ("force_x", Target::Force(0)),
    ("force_y", Target::Force(1)),
    ("force_z", Target::Force(2)),
    ("color_start", Target::Numbers(|it| &mut it.color_start)),
    ("color_end", Target::Numbers(|it| &mut it.color_end)),
    ("emissive", Target::Numbers(|it| &mut it.emissive)),
    (
        "spin",
        Target::Numbers(|it| std::slice::from_mut(&mut it.spin)),
    ),
    ("preset", Target::Preset),
    (
        "preset_param_a",
        Target::Numbers(|it| &mut it.preset_params[..1]),
    ),
    (
        "preset_param_b",
        Target::Numbers(|it| &mut it.preset_params[1..2]),
    ),
    (
        "preset_param_c",
        Target::Numbers(|it| &mut it.preset_params[2..3]),
    ),
    (
        "preset_param_d",
        Target::Numbers(|it| &mut it.preset_params[3..]),
    ),
    ("x", Target::Offset(0)),
    ("y", Target::Offset(1)),
    ("z", Target::Offset(2)),
];

const PRESETS: [(&str, Preset); 6] = [
    ("none", Preset::None),
    ("ballistic", Preset::Ballistic),
    ("spiral", Preset::Spiral),
    ("orbit_y", Preset::OrbitY),
    ("noise_drift", Preset::NoiseDrift),
    ("flat_disk", Preset::FlatDisk),
];

fn find<T: Copy>(table: &[(&'static str, T)], name: &str) -> Option<(&'static str, T)> {
    table
        .iter()
        .find(|it| it.0.eq_ignore_ascii_case(name))
        .copied()
}

/// The default profile with `settings` applied in order.
pub(crate) fn apply(
    settings: &[Setting],
    warnings: &mut Warnings<'_>,
) -> Result<Profile, Diagnostic> {
    let mut profile = Profile::default();
    let mut last: BTreeMap<&str, &Setting> = BTreeMap::new();
    let mut offsets = [None; 3];
    for setting in settings {
        let Setting {
            key,
            key_at,
            value,
            value_at,
            ..
        } = setting;
        let Some((name, target)) = find(&KEYS, key) else {
            let advice = |it: Diagnostic| it.suggest(key, KEYS.map(|it| it.0));
            warnings.advise(key_at, format!("unknown key `{key}`"), advice);
            continue;
        };
        if let Some(earlier) = last.insert(name, setting) {
            let line = earlier.key_at.line();
            warnings.warn(
                key_at,
                format!("`{name}` is already set on line {line}; the last counts"),
            );
        }
        match target {
            Target::Numbers(field) => set_numbers(field(&mut profile), setting, warnings),
            Target::Force(axis) => {
                let force = value
                    .parse()
                    .map_err(|_| value_at.error(format!("`{name}` needs a number")))?;
                if f32::is_finite(force) {
                    profile.force[axis] = force;
                } else {
                    warnings.warn(
                        value_at,
                        format!("`{name}` needs a finite number; this is ignored"),
                    );
                }
            }
            Target::Preset => match find(&PRESETS, value) {
                Some((_, preset)) => profile.preset = preset,
                None => warnings.advise(value_at, format!("unknown preset `{value}`"), |it| {
                    let names = PRESETS.map(|it| it.0);
                    it.suggest(value, names)
                        .help(format!("the presets are {}", names.join(", ")))
                }),
            },
            Target::Offset(axis) => offsets[axis] = Some(setting),
        }
    }
    for (program, setting) in profile.offset.iter_mut().zip(offsets) {
        if let Some(setting) = setting {
            *program = compile(&setting.value, &|part| setting.locate(part))?;
        }
    }
    for (name, [min, max]) in [
        ("lifetime", &mut profile.lifetime),
        ("speed", &mut profile.speed),
        ("size", &mut profile.size_scale),
    ] {
        let set = |end| last.get(&*format!("{name}_{end}"));
        if min > max
            && let Some(setting) = set("max").or_else(|| set("min"))
        {
            let message =
                format!("`{name}_min` ({min}) is above `{name}_max` ({max}), so both are {min}");
            warnings.warn(&setting.value_at, message);
            *max = *min;
        }
    }
    Ok(profile)
}

fn set_numbers(field: &mut [f32], setting: &Setting, warnings: &mut Warnings<'_>) {
    let (key, wanted) = (&setting.key, field.len());
    let items = setting
        .value
        .trim_start_matches(['(', '['])
        .trim_end_matches([')', ']']);
    let items: Vec<&str> = items.trim_end().split_terminator(',').collect();
    let number = |item: &&str| item.trim().parse().ok().filter(|it: &f32| it.is_finite());
    let numbers: Vec<f32> = items.iter().take(wanted).map_while(number).collect();
    let amount = match wanted {
        1 => "one number".to_owned(),
        _ => format!("{wanted} numbers"),
    };
    // `size = 1,5` is a decimal comma more often than it is the size 1.
    if numbers.len() < wanted || (wanted == 1 && items.len() > 1) {
        return warnings.warn(
            &setting.value_at,
            format!("`{key}` needs {amount}; this is ignored"),
        );
    }
    field.copy_from_slice(&numbers);
    if items.len() > wanted {
        warnings.warn(
            &setting.value_at,
            format!("`{key}` takes {amount}; the rest are ignored"),
        );
    }
}
