//! Writes the settings as a constant Rust expression, for a scope that imports `Cow` and has
//! `perro_baked::settings` as `settings`. Users' text only ever appears as an escaped literal.

use perro_baked::settings::*;

pub(crate) trait Constant {
    fn expression(&self) -> String;
}

/// For these types, `Debug` prints a literal that reads back as the same value.
macro_rules! literals {
    ($($type:ty),+) => {$(
        impl Constant for $type {
            fn expression(&self) -> String {
                format!("{self:?}")
            }
        }
    )+};
}

literals!(bool, u32, f32, f64);

/// For these enums, `Debug` prints the variant and at most a number.
macro_rules! variants {
    ($($type:ident)+) => {$(
        impl Constant for $type {
            fn expression(&self) -> String {
                format!("settings::{}::{self:?}", stringify!($type))
            }
        }
    )+};
}

variants! {
    AntiAlias FrameRateCap GamepadButton Hdr JoyConButton KeyCode MouseButton OcclusionCulling Os
    Part ParticleSim PowerPreference ShadowQuality Ssao SteamInput StickPush SystemFont TextureFilter ToneMap
}

macro_rules! tables {
    ({ $($own:tt)* } $($(#[$doc:meta])* $name:ident: $table:ident $fields:tt)*) => {
        tables!(Settings { $($own)* } $($name)*);
        $(tables!($table $fields);)*
    };
    ($table:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr, $keys:tt;)* } $($inner:ident)*) => {
        structs!($table { $($field)* $($inner)* });
    };
}

macro_rules! structs {
    ($($type:ident { $($field:ident)* })+) => {$(
        impl Constant for $type {
            fn expression(&self) -> String {
                structure(stringify!($type), &[$((stringify!($field), &self.$field)),*])
            }
        }
    )+};
}

perro_baked::with_settings!(tables);
structs!(Action { name bindings sticks } AspectRatio { width height } Depot { id os });

fn structure(name: &str, fields: &[(&str, &dyn Constant)]) -> String {
    let line = |(field, value): &(&str, &dyn Constant)| {
        format!(
            "    {field}: {},\n",
            value.expression().replace('\n', "\n    ")
        )
    };
    let lines: String = fields.iter().map(line).collect();
    format!("settings::{name} {{\n{lines}}}")
}

impl Constant for Font {
    fn expression(&self) -> String {
        match self {
            Self::Default => "settings::Font::Default".to_owned(),
            Self::System(font) => format!("settings::Font::System({})", font.expression()),
            Self::File(path) => format!("settings::Font::File({})", path.expression()),
        }
    }
}

impl Constant for InputBinding {
    fn expression(&self) -> String {
        let (case, button): (_, &dyn Constant) = match self {
            Self::Key(key) => ("Key", key),
            Self::Mouse(button) => ("Mouse", button),
            Self::Gamepad(button) => ("Gamepad", button),
            Self::JoyCon(button) => ("JoyCon", button),
        };
        format!("settings::InputBinding::{case}({})", button.expression())
    }
}

impl Constant for Text {
    fn expression(&self) -> String {
        format!("Cow::Borrowed({self:?})")
    }
}

impl<T: Constant + Clone> Constant for List<T> {
    fn expression(&self) -> String {
        let items: Vec<_> = self.iter().map(T::expression).collect();
        format!("Cow::Borrowed(&[{}])", items.join(", "))
    }
}

impl<T: Constant> Constant for Option<T> {
    fn expression(&self) -> String {
        match self {
            Some(value) => format!("Some({})", value.expression()),
            None => "None".to_owned(),
        }
    }
}
