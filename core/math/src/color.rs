//! Colours, at eight bits a channel.

use crate::components::convert;
use crate::{Unit, UnitVector4};
use bytemuck::{Pod, Zeroable};

/// Red, green, blue and alpha, each from 0 to 1 in one byte. The default is transparent black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: Unit,
    /// Green.
    pub g: Unit,
    /// Blue.
    pub b: Unit,
    /// Opacity.
    pub a: Unit,
}

/// A [`Color`] from hexadecimal digits, checked at compile time: see [`Color::from_hex`].
///
/// ```
/// # use perro_math::{Color, color};
/// const WARNING: Color = color!("#ff0");
/// assert_eq!(WARNING, Color::YELLOW);
/// ```
#[macro_export]
macro_rules! color {
    ($hex:expr $(,)?) => {{
        const CHECKED_COLOR: $crate::Color =
            $crate::Color::from_hex($hex).expect("a colour has 3, 4, 6 or 8 hexadecimal digits");
        CHECKED_COLOR
    }};
}

macro_rules! palette {
    ($($($NAME:ident)|+ = $r:literal $g:literal $b:literal;)*) => {
        $(palette!(@one $r $g $b $($NAME)+);)*
    };
    (@one $r:literal $g:literal $b:literal $($NAME:ident)+) => {$(
        #[doc = concat!("Opaque, with red ", $r, ", green ", $g, " and blue ", $b, ".")]
        pub const $NAME: Self = Self::rgb($r, $g, $b);
    )+};
}

macro_rules! channels {
    ($($channel:ident)*) => {$(
        #[doc = concat!("The `", stringify!($channel), "` channel, from 0 to 1.")]
        #[inline]
        pub const fn $channel(self) -> f32 {
            self.$channel.to_f32()
        }
    )*};
}

impl Color {
    /// Black with no opacity.
    pub const TRANSPARENT: Self = Self::new(0.0, 0.0, 0.0, 0.0);

    palette! {
        WHITE = 1.0 1.0 1.0;
        BLACK = 0.0 0.0 0.0;
        RED = 1.0 0.0 0.0;
        GREEN | LIME = 0.0 1.0 0.0;
        BLUE = 0.0 0.0 1.0;
        YELLOW = 1.0 1.0 0.0;
        CYAN = 0.0 1.0 1.0;
        MAGENTA = 1.0 0.0 1.0;
        GRAY | GREY = 0.5 0.5 0.5;
        LIGHT_GRAY | LIGHT_GREY = 0.75 0.75 0.75;
        DARK_GRAY | DARK_GREY = 0.25 0.25 0.25;
        MAROON = 0.5 0.0 0.0;
        NAVY = 0.0 0.0 0.5;
        OLIVE = 0.5 0.5 0.0;
        TEAL = 0.0 0.5 0.5;
        PURPLE = 0.5 0.0 0.5;
        ORANGE = 1.0 0.5 0.0;
        CRIMSON = 0.86 0.08 0.24;
        FOREST_GREEN = 0.13 0.55 0.13;
        MINT = 0.6 1.0 0.6;
        ROYAL_BLUE = 0.25 0.41 0.88;
        SKY_BLUE = 0.53 0.81 0.92;
        CORNFLOWER_BLUE = 0.39 0.58 0.93;
        INDIGO = 0.29 0.0 0.51;
        VIOLET = 0.56 0.0 1.0;
        TURQUOISE = 0.25 0.88 0.82;
        PINK = 1.0 0.75 0.8;
        BROWN = 0.59 0.29 0.0;
        GOLD = 1.0 0.84 0.0;
    }

    /// The nearest colour to these channels.
    #[inline]
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self {
            r: Unit::new(r),
            g: Unit::new(g),
            b: Unit::new(b),
            a: Unit::new(a),
        }
    }

    /// The nearest opaque colour to these channels.
    #[inline]
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::new(r, g, b, 1.0)
    }

    /// The same colour at another opacity.
    #[inline]
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self {
            a: Unit::new(a),
            ..self
        }
    }

    /// The colour at `t` between `self` (0) and `to` (1).
    #[inline]
    #[must_use]
    pub fn lerped(self, to: Self, t: f32) -> Self {
        let [from, to] = [self, to].map(Self::to_rgba);
        Self::from_rgba([0, 1, 2, 3].map(|it| crate::scalar::lerp(from[it], to[it], t)))
    }

    /// [`new`](Self::new) with the channels in an array.
    #[inline]
    pub const fn from_rgba([r, g, b, a]: [f32; 4]) -> Self {
        Self::new(r, g, b, a)
    }

    /// The same as [`from_rgba`](Self::from_rgba).
    #[inline]
    pub const fn from_float_slice(rgba: [f32; 4]) -> Self {
        Self::from_rgba(rgba)
    }

    /// The colour with these bytes.
    #[inline]
    pub const fn from_rgba_u8([r, g, b, a]: [u8; 4]) -> Self {
        Self {
            r: Unit(r),
            g: Unit(g),
            b: Unit(b),
            a: Unit(a),
        }
    }

    /// The colour with red in `x` and alpha in `w`.
    #[inline]
    pub const fn from_unit_vector4(vector: UnitVector4) -> Self {
        Self::from_rgba_u8(vector.to_u8())
    }

    /// Reads `RGB`, `RGBA`, `RRGGBB` or `RRGGBBAA` in either case, with or without a leading `#`.
    pub const fn from_hex(text: &str) -> Option<Self> {
        let ([b'#', digits @ ..] | digits) = text.trim_ascii().as_bytes();
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let mut bytes = [u8::MAX; 4];
        let mut channel = 0;
        while channel * width < digits.len() {
            // With one digit to a channel, both of these read the same digit.
            let high = (digits[channel * width] as char).to_digit(16);
            let low = (digits[channel * width + width - 1] as char).to_digit(16);
            let (Some(high), Some(low)) = (high, low) else {
                return None;
            };
            bytes[channel] = (high * 16 + low) as u8;
            channel += 1;
        }
        Some(Self::from_rgba_u8(bytes))
    }

    channels!(r g b a);

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_rgba(self) -> [f32; 4] {
        self.to_unit_vector4().to_array()
    }

    /// The same as [`to_rgba`](Self::to_rgba).
    #[inline]
    pub const fn to_float_slice(self) -> [f32; 4] {
        self.to_rgba()
    }

    /// Red, green and blue.
    #[inline]
    pub const fn to_rgb(self) -> [f32; 3] {
        [self.r(), self.g(), self.b()]
    }

    /// The stored bytes.
    #[inline]
    pub const fn to_rgba_u8(self) -> [u8; 4] {
        [self.r.0, self.g.0, self.b.0, self.a.0]
    }

    /// The vector with red in `x` and alpha in `w`.
    #[inline]
    pub const fn to_unit_vector4(self) -> UnitVector4 {
        UnitVector4::from_u8(self.to_rgba_u8())
    }

    /// `#RRGGBB`, in upper case.
    pub fn to_hex_rgb(self) -> String {
        format!("#{:06X}", u32::from_be_bytes(self.to_rgba_u8()) >> 8)
    }

    /// `#RRGGBBAA`, in upper case.
    pub fn to_hex_rgba(self) -> String {
        format!("#{:08X}", u32::from_be_bytes(self.to_rgba_u8()))
    }
}

convert!([f32; 4] => Color, |rgba| Self::from_rgba(rgba));
convert!([f32; 3] => Color, |[r, g, b]| Self::rgb(r, g, b));
convert!(UnitVector4 => Color, |vector| Self::from_unit_vector4(vector));
convert!(Color => [f32; 4], |color| color.to_rgba());
convert!(Color => UnitVector4, |color| color.to_unit_vector4());

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn channels_round_to_the_same_bytes_as_the_reference() {
        for (color, hex) in [
            (Color::new(0.5, 0.2, 2.0, -1.0), "#8033FF00"),
            (color!("#336699").with_alpha(0.25), "#33669940"),
            (Color::from([1.0, 0.0, 0.2, 1.0]), "#FF0033FF"),
            (Color::default(), "#00000000"),
            (Color::GREY, "#808080FF"),
            (Color::CRIMSON, "#DB143DFF"),
            (Color::SKY_BLUE, "#87CFEBFF"),
            (Color::GOLD, "#FFD600FF"),
        ] {
            assert_eq!(
                (&*color.to_hex_rgba(), &*color.to_hex_rgb()),
                (hex, &hex[..7])
            );
        }
        assert_near(Color::ORANGE, [1.0, 0.502, 0.0, 1.0]);
    }

    #[test]
    fn hex_has_three_four_six_or_eight_digits() {
        let read = |text| {
            Color::from_hex(text)
                .map(Color::to_hex_rgba)
                .unwrap_or_default()
        };
        let good = ["#1a2", "1a2b", "#102030", "#10203040"];
        assert_eq!(
            good.map(read),
            ["#11AA22FF", "#11AA22BB", "#102030FF", "#10203040"]
        );
        assert_eq!(
            ["", "#", "#12345", "blue", "##123", "+12", "é1", "ééé"].map(read),
            [""; 8]
        );
    }
}
