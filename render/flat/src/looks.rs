//! The paint and style of each type of node.

use crate::brushes::Paint;
use crate::rows::{Style, region};
use glam::{Vec2, Vec4};
use perro_ids::{NodeID, TextureID};
use perro_math::{BitMask, Color, UVector2, Vector2};
use perro_nodes::{
    AnimatedSprite2D, Button2D, CameraStream2D, ImageButton2D, NineSlice2D, NineSliceButton2D,
    NodeType, ParticleEmitter2D, Polygon2D, Sprite2D, SubView2D, UiCornerRadii, UiImageScaleMode,
    UiStyle,
};
use perro_sight::Seen;
use perro_world::Nodes;

/// The types that are drawn as one quad.
pub(crate) const KINDS: [NodeType; 12] = [
    NodeType::Polygon2D,
    NodeType::WaterBody2D,
    NodeType::ParticleEmitter2D,
    NodeType::Sprite2D,
    NodeType::AnimatedSprite2D,
    NodeType::NineSlice2D,
    NodeType::TileMap2D,
    NodeType::Button2D,
    NodeType::ImageButton2D,
    NodeType::NineSliceButton2D,
    NodeType::CameraStream2D,
    NodeType::SubView2D,
];

/// All of a visible sprite but its pose, small enough to compare for each one that moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SpriteLook {
    texture: TextureID,
    region: Option<[f32; 4]>,
    layers: BitMask,
    z_index: i32,
    world: u32,
    /// Whether it is flipped in X and in Y, and is additive.
    switches: [bool; 3],
}

impl SpriteLook {
    /// `None` for a node that is no sprite.
    #[inline]
    pub(crate) fn of(nodes: &Nodes, seen: &Seen) -> Option<Self> {
        let (texture, region, switches) = match seen.kind {
            NodeType::Sprite2D => nodes.with(seen.id, |it: &Sprite2D| {
                (
                    it.texture,
                    it.texture_region,
                    [it.flip_x, it.flip_y, it.additive],
                )
            }),
            _ => nodes.with(seen.id, |it: &AnimatedSprite2D| {
                (
                    it.texture,
                    it.current_texture_region(),
                    [it.flip_x, it.flip_y, it.additive],
                )
            }),
        }?;
        Some(Self {
            texture,
            region,
            layers: seen.layers,
            z_index: seen.z_index,
            world: seen.world.index(),
            switches,
        })
    }

    fn quad(&self) -> (Paint, Style) {
        let [x, y, adds] = self.switches.map(u32::from);
        let style = Style {
            color: [1.0; 4],
            region: region(self.region),
            flags: Style::NATURAL_SIZE
                | (x * Style::FLIP_X)
                | (y * Style::FLIP_Y)
                | (adds * Style::ADDITIVE),
            ..Style::default()
        };
        (Paint::Image(self.texture), style)
    }
}

/// How a node of one of the [`KINDS`] looks. A tile map's size is left to fill in.
pub(crate) fn quad(
    nodes: &Nodes,
    seen: &Seen,
    sprite: Option<SpriteLook>,
    lit: (NodeID, bool),
) -> Option<(Paint, Style)> {
    let (paint, mut style) = match sprite {
        Some(sprite) => sprite.quad(),
        None => tinted_quad(nodes, seen, lit)?,
    };
    style.layers = seen.layers.bits();
    (paint != Paint::Image(TextureID::nil())).then_some((paint, style))
}

/// That of any node but a sprite, whose tint goes with its pose.
fn tinted_quad(nodes: &Nodes, seen: &Seen, lit: (NodeID, bool)) -> Option<(Paint, Style)> {
    let id = seen.id;
    // Normal, hovered or pressed.
    let state = if lit.0 == id {
        1 + usize::from(lit.1)
    } else {
        0
    };
    let (paint, mut style) = match seen.kind {
        NodeType::NineSlice2D => nodes.with(id, |it: &NineSlice2D| {
            image(it.texture, it.texture_region, it.size, it.tint, it.margins)
        }),
        NodeType::NineSliceButton2D => nodes.with(id, |it: &NineSliceButton2D| {
            let tint = [it.tint, it.hover_tint, it.pressed_tint][state];
            image(it.texture, it.texture_region, it.size, tint, it.margins)
        }),
        NodeType::ImageButton2D => nodes.with(id, |it: &ImageButton2D| {
            let tint = [it.tint, it.hover_tint, it.pressed_tint][state];
            image(it.texture, it.texture_region, it.size, tint, [0.0; 4])
        }),
        NodeType::Button2D => nodes.with(id, |it: &Button2D| {
            button(
                it.size,
                [&it.style, &it.hover_style, &it.pressed_style][state],
                seen.tint,
            )
        }),
        NodeType::ParticleEmitter2D => nodes.with(id, |it: &ParticleEmitter2D| {
            let mut style = sized([0.0; 2], Color::WHITE);
            style.flags = u32::from(it.additive) * Style::ADDITIVE;
            (Paint::Particles(id.index()), style)
        }),
        NodeType::Polygon2D => nodes.with(id, |it: &Polygon2D| {
            let flags = u32::from(it.uvs.is_empty()) * Style::NATURAL_SIZE;
            (
                Paint::Polygon(id.index(), it.texture),
                Style {
                    flags,
                    ..sized([0.0; 2], it.color)
                },
            )
        }),
        NodeType::WaterBody2D => Some((Paint::Water(id.index()), Style::default())),
        NodeType::CameraStream2D => nodes.with(id, |it: &CameraStream2D| {
            let size = [aspect(it.stream.aspect_ratio, it.stream.resolution), 1.0];
            (Paint::Picture(id), sized(size, it.tint))
        }),
        NodeType::SubView2D => nodes.with(id, |it: &SubView2D| sub_view(id, it)),
        NodeType::TileMap2D => Some((Paint::Tiles(id.index()), sized([0.0; 2], Color::WHITE))),
        _ => None,
    }?;
    style.color = tinted(style.color, seen.tint);
    Some((paint, style))
}

fn tinted(color: [f32; 4], tint: [f32; 4]) -> [f32; 4] {
    (Vec4::from(color) * Vec4::from(tint)).to_array()
}

pub(crate) fn sized(size: [f32; 2], color: Color) -> Style {
    Style {
        color: color.to_rgba(),
        size,
        ..Style::default()
    }
}

/// With no margins the whole region stretches, which is also what cutting into thirds comes to.
pub(crate) fn image(
    texture: TextureID,
    texels: Option<[f32; 4]>,
    size: Vector2,
    tint: Color,
    margins: [f32; 4],
) -> (Paint, Style) {
    let corners = margins.map(|margin| if margin > 0.0 { margin.min(1e9) } else { 0.0 });
    let style = Style {
        region: region(texels),
        corners,
        flags: u32::from(corners != [0.0; 4]) * Style::SLICED,
        ..sized(size.to_array(), tint)
    };
    (Paint::Image(texture), style)
}

fn button(size: Vector2, look: &UiStyle, tint: [f32; 4]) -> (Paint, Style) {
    let UiCornerRadii { tl, tr, br, bl } = look.corner_radii;
    let style = Style {
        region: tinted(look.stroke.to_rgba(), tint),
        corners: [tl, tr, br, bl].map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 }),
        stroke_width: look.stroke_width.max(0.0),
        ..sized(size.to_array(), look.fill)
    };
    (Paint::Plain, style)
}

fn texels(resolution: UVector2) -> Vec2 {
    Vec2::new(resolution.x as f32, resolution.y as f32).max(Vec2::ONE)
}

/// The shape that a picture is shown in.
fn aspect(ratio: f32, resolution: UVector2) -> f32 {
    let texels = texels(resolution);
    if ratio > 0.0 {
        ratio
    } else {
        texels.x / texels.y
    }
}

fn sub_view(id: NodeID, node: &SubView2D) -> (Paint, Style) {
    let (view, size) = (&node.sub_view, Vec2::from(node.size.to_array()));
    let room = size.abs() / Vec2::new(aspect(view.aspect_ratio, view.resolution), 1.0);
    let mut style = sized(size.to_array(), node.tint);
    match view.aspect_mode {
        UiImageScaleMode::Stretch => {}
        UiImageScaleMode::Fit => style.size = (size * room.min_element() / room).to_array(),
        UiImageScaleMode::Cover => {
            let whole = texels(view.resolution);
            let shown = whole * room / room.max_element();
            let start = (whole - shown) / 2.0;
            style.region = region(Some([start.x, start.y, shown.x, shown.y]));
        }
    }
    (Paint::Picture(id), style)
}
