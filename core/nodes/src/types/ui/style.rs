//! The look of a box: fill, border, corners, shadows and highlights.

use perro_baked::Value;
use perro_math::{Color, Vector2};

use crate::declare::{declare, words};
use crate::keys::{Expected, Fault, KeyInfo, Read, Reader, array, describe, find_word, readers};

const DOWN: Vector2 = Vector2::new(0.0, -1.0);
const UP: Vector2 = Vector2::new(0.0, 1.0);

declare! {
    /// The look of a box. The default is that of a panel.
    fields UiStyle {
        /// The colour of a solid fill.
        script fill: Color = Color::new(0.11, 0.12, 0.14, 0.92);
        /// Fills the box with one colour.
        key fill | color => |style, fill: Color| (style.fill, style.fill_kind) = (fill, UiFillKind::Solid);
        /// Whether `fill` or `gradient` is used.
        fill_kind: UiFillKind;
        /// The colours of a linear fill.
        script gradient: UiLinearGradient;
        with |style, walk| {
            let earlier = walk.applied();
            let whole = crate::declare::key! {
                /// Fills the box with a blend of two colours.
                gradient
            };
            walk.field(whole, "gradient", &mut style.gradient);
            walk.flat("gradient_", "gradient", &mut style.gradient);
            if walk.applied() && !earlier {
                style.fill_kind = UiFillKind::Linear;
            }
        };
        /// The colour of the border.
        stroke: Color = Color::new(0.22, 0.24, 0.28, 1.0);
        /// The width of the border, in canvas pixels.
        stroke_width: f32 = 1.0;
        /// How round each corner is, from 0 to 1.
        corner_radii | radius | corner_radius: UiCornerRadii = UiCornerRadii::all(0.2);
        flat "radius_" => corner_radii;
        flat "corner_radius_" => corner_radii;
        /// A shadow behind the box.
        script outer_shadow: UiDepthEffect = UiDepthEffect::of(0.0, 0.28, 2.0, 4.0, DOWN);
        /// A shadow inside the box.
        script inner_shadow: UiDepthEffect;
        /// A glow around the box.
        script outer_highlight: UiDepthEffect;
        /// A glow inside the box's rim.
        script inner_highlight: UiDepthEffect = UiDepthEffect::of(1.0, 0.035, 1.0, 1.0, UP);
        /// A shadow behind the box.
        key outer_shadow | shadow => |style, new: UiDepthEffect| style.outer_shadow = new;
        /// A shadow inside the box.
        key inner_shadow => |style, new: UiDepthEffect| style.inner_shadow = new;
        /// A glow around the box.
        key outer_highlight => |style, new: UiDepthEffect| style.outer_highlight = new;
        /// A glow inside the box's rim.
        key inner_highlight | highlight => |style, new: UiDepthEffect| style.inner_highlight = new;
        flat "outer_shadow_" => outer_shadow;
        flat "shadow_" => outer_shadow;
        flat "inner_shadow_" => inner_shadow;
        flat "outer_highlight_" => outer_highlight;
        flat "inner_highlight_" => inner_highlight;
        flat "highlight_" => inner_highlight;
    }
}

impl UiStyle {
    /// The look of a new panel.
    pub fn panel() -> Self {
        Self::new()
    }

    /// The look of a new button.
    pub fn button() -> Self {
        Self {
            outer_shadow: UiDepthEffect::of(0.0, 0.22, 1.0, 2.0, DOWN),
            inner_highlight: UiDepthEffect::of(1.0, 0.045, 1.0, 1.0, UP),
            ..Self::new().painted([0.18, 0.2, 0.24, 1.0], [0.32, 0.35, 0.4, 1.0])
        }
    }

    pub(crate) fn hovered_button() -> Self {
        Self::button().painted([0.24, 0.27, 0.32, 1.0], [0.42, 0.46, 0.54, 1.0])
    }

    pub(crate) fn pressed_button() -> Self {
        Self::button().painted([0.12, 0.14, 0.18, 1.0], [0.42, 0.46, 0.54, 1.0])
    }

    pub(crate) fn painted(self, fill: [f32; 4], stroke: [f32; 4]) -> Self {
        Self {
            fill: fill.into(),
            stroke: stroke.into(),
            ..self
        }
    }

    /// Rounds every corner alike.
    pub fn set_corner_radius(&mut self, radius: f32) {
        self.corner_radii = UiCornerRadii::all(radius);
    }

    /// How round the top left corner is.
    pub fn corner_radius(&self) -> f32 {
        self.corner_radii.tl
    }
}

impl Read for UiStyle {
    const EXPECTED: Expected = Expected::Style;

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        match value {
            Value::Object(entries) => reader.entries(self, entries),
            Value::Array(file) if let [Value::Object(entries)] = &file[..] => {
                *self = Self::panel();
                reader.entries(self, entries);
            }
            _ => return Err(Fault::shape(Self::EXPECTED, value)),
        }
        Ok(())
    }

    fn members() -> Vec<KeyInfo> {
        describe(&mut Self::new())
    }
}

words! {
    /// How a box is filled.
    pub enum UiFillKind {
        Solid = solid,
        Linear = linear | gradient | linear_gradient,
    }
}

declare! {
    /// A blend of two colours across a box.
    record UiLinearGradient: Copy {
        /// The colour where it starts.
        start_color | start | from: Color = Color::TRANSPARENT;
        /// The colour where it ends.
        end_color | end | to: Color = Color::TRANSPARENT;
        /// The direction from start to end. +Y is up.
        vector | direction | dir: Vector2 = DOWN;
    }
}

declare! {
    /// A shadow or a highlight.
    record UiDepthEffect: Copy {
        /// Its colour.
        color: Color = Color::TRANSPARENT;
        /// How far it is moved, in canvas pixels.
        distance | dist: f32, range(0.0, f32::INFINITY);
        /// The width of its soft edge, in canvas pixels.
        falloff | blur: f32, range(0.0, f32::INFINITY);
        /// The direction in which it is moved.
        vector | direction | dir: Vector2 = DOWN;
        /// Its size as a multiple of the box's.
        size: f32 = 1.0, range(0.0, f32::INFINITY);
    }
}

impl UiDepthEffect {
    /// An effect that draws nothing.
    pub fn none() -> Self {
        Self::new()
    }

    fn of(grey: f32, alpha: f32, distance: f32, falloff: f32, vector: Vector2) -> Self {
        let color = Color::new(grey, grey, grey, alpha);
        Self {
            color,
            distance,
            falloff,
            vector,
            size: 1.0,
        }
    }
}

/// How round each corner of a box is, as a share of half its shorter side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UiCornerRadii {
    /// Top left.
    pub tl: f32,
    /// Top right.
    pub tr: f32,
    /// Bottom right.
    pub br: f32,
    /// Bottom left.
    pub bl: f32,
}

impl UiCornerRadii {
    /// A radius for each corner, clockwise from the top left.
    pub const fn new(tl: f32, tr: f32, br: f32, bl: f32) -> Self {
        Self { tl, tr, br, bl }
    }

    /// One radius for every corner.
    pub const fn all(radius: f32) -> Self {
        Self::new(radius, radius, radius, radius)
    }

    /// Square corners.
    pub const fn zero() -> Self {
        Self::all(0.0)
    }
}

declare! {
    keys UiCornerRadii {
        /// How round the top left corner is.
        key tl => |radii, radius: Radius| radii.tl = radius.0;
        /// How round the top right corner is.
        key tr => |radii, radius: Radius| radii.tr = radius.0;
        /// How round the bottom right corner is.
        key br => |radii, radius: Radius| radii.br = radius.0;
        /// How round the bottom left corner is.
        key bl => |radii, radius: Radius| radii.bl = radius.0;
    }
}

/// How round a corner is.
#[derive(Default)]
pub(crate) struct Radius(pub(crate) f32);

readers! {
    Radius: Expected::Other("a number from 0 to 1, or `full`"), |reader| {
        Value::Number(radius) => Some(Self(reader.clamp(*radius, 0.0, 1.0))),
        word @ (Value::Word(_) | Value::Text(_)) => {
            find_word(&[&["full", "pill", "round", "rounded"]], word).ok().map(|_| Self(1.0))
        },
    };

    UiCornerRadii: Expected::Other("a number from 0 to 1, `full`, or four numbers clockwise from the top left"), |reader| {
        Value::Tuple(items) => array(items).map(|radii: [f32; 4]| {
            let [tl, tr, br, bl] = radii.map(|radius| reader.clamp(radius, 0.0, 1.0));
            Self::new(tl, tr, br, bl)
        }),
        one @ (Value::Number(_) | Value::Word(_) | Value::Text(_)) => {
            Some(Self::all(reader.new_value::<Radius>(one)?.0))
        },
    } literal |radii| Value::Tuple(vec![radii.tl, radii.tr, radii.br, radii.bl]);
}
