//! What all buttons share, and how each is drawn.

use super::image::framing;
use super::{dropdown, picker};
use crate::controls::State;
use crate::items::Item;
use crate::paint::Pen;
use crate::rect::{flipped, vec2};
use crate::{Rect, Source};
use glam::Vec2;
use perro_ids::{NodeID, SignalID};
use perro_math::Vector2;
use perro_nodes::{
    Button2D, CursorIcon, ImageButton2D, NineSliceButton2D, NodeType, UiButton, UiCheckbox,
    UiColorPicker, UiCornerRadii, UiDropdown, UiImageButton, UiInputMask, UiMouseFilter,
    UiNineSliceButton, UiNode, UiStyle,
};
use perro_world::Nodes;

/// The first four can take the focus.
pub(crate) const KINDS: [NodeType; 6] = [
    NodeType::UiButton,
    NodeType::UiImageButton,
    NodeType::UiNineSliceButton,
    NodeType::UiCheckbox,
    NodeType::UiDropdown,
    NodeType::UiColorPicker,
];

/// Any button, of the UI or of the 2D world.
pub(crate) struct Button<'a> {
    pub(crate) is_enabled: bool,
    pub(crate) filter: UiMouseFilter,
    pub(crate) mask: &'a UiInputMask,
    pub(crate) cursor: CursorIcon,
    pub(crate) link: Option<&'a str>,
    /// For hover, its end, a press, its end, and a click.
    pub(crate) signals: [&'a [SignalID]; 5],
    pub(crate) corners: UiCornerRadii,
    /// That of a 2D button.
    pub(crate) size: Vec2,
    /// The base and whether it sets the size, when hovered and when pressed.
    states: [(Option<&'a UiNode>, bool); 2],
}

pub(crate) fn read<V>(nodes: &Nodes, id: NodeID, read: impl FnOnce(Button<'_>) -> V) -> Option<V> {
    macro_rules! button {
        ($it:expr, $corners:expr, $is_enabled:expr, $size:expr, $states:expr) => {
            read(Button {
                is_enabled: $it.input_enabled && $is_enabled,
                filter: $it.mouse_filter,
                mask: &$it.input_mask,
                cursor: $it.cursor_icon,
                link: $it.web.as_ref().map(|it| &*it.href),
                signals: [
                    &$it.hover_signals,
                    &$it.hover_exit_signals,
                    &$it.pressed_signals,
                    &$it.released_signals,
                    &$it.clicked_signals,
                ],
                corners: $corners,
                size: $size,
                states: $states,
            })
        };
        (ui $Type:ident $(, $style:ident)?) => {
            nodes.with(id, |it: &$Type| {
                let states = [
                    (it.hover_base.as_ref(), it.hover_size_override),
                    (it.pressed_base.as_ref(), it.pressed_size_override),
                ];
                button!(it, [$(it.$style.corner_radii,)? UiCornerRadii::zero()][0], !it.disabled, Vec2::ZERO, states)
            })
        };
        (flat $Type:ident $(, $style:ident)?) => {
            nodes.with(id, |it: &$Type| {
                button!(it, [$(it.$style.corner_radii,)? UiCornerRadii::zero()][0], true, vec2(it.size), [(None, false); 2])
            })
        };
    }
    match nodes.kind(id)? {
        NodeType::UiButton => button!(ui UiButton, style),
        NodeType::UiCheckbox => button!(ui UiCheckbox, style),
        NodeType::UiDropdown => button!(ui UiDropdown, style),
        NodeType::UiColorPicker => button!(ui UiColorPicker, style),
        NodeType::UiImageButton => button!(ui UiImageButton),
        NodeType::UiNineSliceButton => button!(ui UiNineSliceButton),
        NodeType::Button2D => button!(flat Button2D, style),
        NodeType::ImageButton2D => button!(flat ImageButton2D),
        _ => button!(flat NineSliceButton2D),
    }
}

/// What a state does to the drawing of a button.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    shift: Vec2,
    growth: Vec2,
    /// In shares of the size, from the bottom left.
    pivot: Vec2,
    rotation: f32,
}

impl Pose {
    pub(crate) fn of(item: &Item, button: &Button<'_>, state: State) -> Self {
        let (base, is_sized) = state.pick([(None, false), button.states[0], button.states[1]]);
        let (own, normal) = (base.unwrap_or(&item.base), &item.base.transform);
        let size = item.place.rect.size.max(Vec2::ONE);
        let shares =
            |of: perro_nodes::UiVector2| vec2(of.resolve(Vector2::new(size.x, size.y))) / size;
        Self {
            // A state starts as a copy of the normal base, whose translation is already laid out.
            shift: match own.transform.translation == normal.translation {
                true => Vec2::ZERO,
                false => flipped(own.transform.translation),
            },
            growth: match is_sized {
                true => shares(own.layout.size) * vec2(own.transform.scale),
                false => Vec2::ONE,
            },
            pivot: shares(own.transform.pivot),
            rotation: own.transform.rotation,
        }
    }

    /// A share of the way to `goal`, or all of it once the rest is too small to see.
    pub(crate) fn toward(self, goal: Self, share: f32) -> Self {
        let next = Self {
            shift: self.shift.lerp(goal.shift, share),
            growth: self.growth.lerp(goal.growth, share),
            pivot: self.pivot.lerp(goal.pivot, share),
            rotation: self.rotation + (goal.rotation - self.rotation) * share,
        };
        let rest = (next.shift - goal.shift).abs() / 100.0
            + (next.growth - goal.growth).abs()
            + (next.pivot - goal.pivot).abs();
        if rest.max_element() + (next.rotation - goal.rotation).abs() > 0.001 {
            next
        } else {
            goal
        }
    }
}

fn look(it: &UiButton, state: State) -> &UiStyle {
    state.pick([&it.style, &it.hover_style, &it.pressed_style])
}

pub(super) fn paint(pen: &mut Pen<'_>, nodes: &Nodes) -> Option<()> {
    let (id, mut rect) = (pen.item.id, pen.item.place.rect);
    if let Some(pose) = pen.controls.pose(id) {
        rect = Rect::around(rect.centre() + pose.shift, rect.size * pose.growth);
        pen.turn = (
            rect.min + Vec2::new(pose.pivot.x, 1.0 - pose.pivot.y) * rect.size,
            pose.rotation,
        );
    }
    let state = pen.controls.state(id);
    match pen.item.kind {
        NodeType::UiCheckbox => nodes.with(id, |it: &UiCheckbox| {
            let checked = state.pick([
                &it.checked_style,
                &it.checked_hover_style,
                &it.checked_pressed_style,
            ]);
            pen.style(rect, if it.checked { checked } else { look(it, state) });
            if it.checked {
                let dot = Vec2::splat(0.48 * rect.size.min_element());
                pen.fill(Rect::around(rect.centre(), dot), it.dot_fill, 1.0);
            }
        }),
        NodeType::UiDropdown => nodes.with(id, |it: &UiDropdown| {
            pen.style(rect, look(it, state));
            dropdown::paint(pen, rect, it);
        }),
        NodeType::UiColorPicker => nodes.with(id, |it: &UiColorPicker| {
            let (fill, fill_kind) = (it.color, Default::default());
            pen.style(
                rect,
                &UiStyle {
                    fill,
                    fill_kind,
                    ..look(it, state).clone()
                },
            );
            picker::paint(pen, it);
        }),
        NodeType::UiImageButton => nodes.with(id, |it: &UiImageButton| {
            let tint = state.pick([it.tint, it.hover_tint, it.pressed_tint]);
            pen.image(
                rect,
                (Source::Texture(it.texture), it.texture_region),
                framing!(it),
                tint,
                0.0,
            );
        }),
        NodeType::UiNineSliceButton => nodes.with(id, |it: &UiNineSliceButton| {
            let tint = state.pick([it.tint, it.hover_tint, it.pressed_tint]);
            pen.slices(rect, (it.texture, it.texture_region), it.margins, tint);
        }),
        _ => nodes.with(id, |it: &UiButton| pen.style(rect, look(it, state))),
    }
}
