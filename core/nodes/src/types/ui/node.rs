//! The base of every UI node: where it goes, how big it is, and whether it takes input.

use perro_math::Vector2;

use super::{UiRect, UiVector2};
use crate::NodeModulate;
use crate::data::HoldsUi;
use crate::declare::{declare, words};

declare! {
    /// A rectangle of the user interface that draws nothing itself.
    ui UiNode {
        /// Shifts, turns and scales the node after layout.
        script transform: UiTransform;
        /// Size and placement.
        script layout: UiLayoutData;
        flat "" => layout;
        flat "" => transform;
        /// A hidden node takes no room, and hides its descendants.
        visible: bool = true;
        /// Cuts the descendants off at the node's edges.
        clip_children: bool;
        /// Whether this node takes input. Its children decide for themselves.
        input_enabled: bool = true;
        /// Whether the node blocks the pointer.
        mouse_filter: UiMouseFilter;
        /// The tints of the node and of its descendants.
        script modulate: NodeModulate;
        flat "" => modulate;
        /// Use `anchor` and `translation_ratio` to place a node.
        inert position | position_ratio | position_percent | position_pct | translation | pivot;
        /// Use `size_ratio` to size a node.
        inert size | size_px | pixel_size;
        /// Use `min_size_ratio` and `max_size_ratio`.
        inert min_size | min_w | min_h | min_width | min_height | max_size | max_w | max_h
            | max_width | max_height;
        /// Use `text_size_ratio`.
        inert font_size;
        /// Use `h_align` and `v_align`.
        inert horizontal_alignment | vertical_alignment;
    }
}

/// Reaches the [`UiNode`] of any UI node.
pub trait UiNodeBase {
    /// The base.
    fn ui_base(&self) -> &UiNode;

    /// The base, for editing.
    fn ui_base_mut(&mut self) -> &mut UiNode;
}

impl UiNodeBase for UiNode {
    #[inline(always)]
    fn ui_base(&self) -> &UiNode {
        self
    }

    #[inline(always)]
    fn ui_base_mut(&mut self) -> &mut UiNode {
        self
    }
}

impl HoldsUi for UiNode {
    const UI_AT: usize = 0;
}

declare! {
    /// What moves a UI node from the place that layout gives it.
    record UiTransform: Copy {
        /// A further shift. A percentage counts from 50.
        script position: UiVector2 = UiVector2::percent(50.0, 50.0);
        /// The centre of rotation, from the bottom left.
        script pivot: UiVector2 = UiVector2::percent(50.0, 50.0);
        /// A shift as a share of the parent's content box.
        script translation: Vector2;
        /// A shift as a share of the node's own size.
        script self_translation: Vector2;
        /// A shift as a share of the parent's content box. +Y is up.
        key translation_ratio => translation;
        /// The same shift in hundredths.
        key translation_percent | translation_pct => |own, by: Vector2| own.translation = by / 100.0;
        /// A shift as a share of the node's own size.
        key self_translation_ratio => self_translation;
        /// The same shift in hundredths.
        key self_translation_percent | self_translation_pct => |own, by: Vector2| {
            own.self_translation = by / 100.0;
        };
        /// The centre of rotation, as shares of the node's size from its bottom left.
        key pivot_ratio => |own, at: Vector2| own.pivot = UiVector2::ratio(at.x, at.y);
        /// The same centre in hundredths.
        key pivot_percent | pivot_pct => |own, at: Vector2| own.pivot = UiVector2::percent(at.x, at.y);
        /// Stretches the node and its descendants.
        scale: Vector2 = Vector2::ONE;
        /// Turns the node's own drawing, in radians.
        rotation: f32;
        /// The same turn in degrees.
        key rotation_deg => |own, degrees: f32| own.rotation = degrees.to_radians();
    }
}

const UNBOUNDED: Vector2 = Vector2::new(f32::INFINITY, f32::INFINITY);

declare! {
    /// How a UI node is sized and placed, and how it places its children.
    record UiLayoutData: Copy {
        /// The point of the parent that the node keeps to.
        anchor: UiAnchor;
        /// The size along an axis whose mode is fixed.
        script size: UiVector2;
        /// The size as a share of the parent's content box.
        key size_ratio => |own, size: Vector2| own.size = UiVector2::ratio(size.x, size.y);
        /// The same size in hundredths.
        key size_percent | size_pct => |own, size: Vector2| own.size = UiVector2::percent(size.x, size.y);
        /// Where the width comes from.
        h_size | horizontal_size | width_mode: UiSizeMode;
        /// Where the height comes from.
        v_size | vertical_size | height_mode: UiSizeMode;
        /// Where a container puts its children from left to right. `fill` acts as `left`.
        h_align | horizontal_align: UiHorizontalAlign;
        /// Where a container puts its children from top to bottom. `fill` acts as `top`.
        v_align | vertical_align: UiVerticalAlign;
        /// The room inside the edges, as shares of the node's size.
        padding: UiRect;
        /// The room outside the edges, in canvas pixels.
        margin: UiRect;
        /// The least size, in canvas pixels.
        script min_size: Vector2;
        /// The greatest size, in canvas pixels.
        script max_size: Vector2 = UNBOUNDED;
        /// The least size, in multiples of the size at first layout.
        script min_size_scale: Vector2;
        /// The greatest size, in multiples of the size at first layout.
        script max_size_scale: Vector2 = UNBOUNDED;
        /// The least size, in multiples of the size at first layout.
        key min_size_ratio | min_size_scale | min_scale => min_size_scale;
        /// The greatest size, in multiples of the size at first layout.
        key max_size_ratio | max_size_scale | max_scale => max_size_scale;
        /// The draw order, added to that of the ancestors.
        z_index: i32;
    }
}

words! {
    /// A point on a rectangle.
    pub enum UiAnchor {
        Center = center | c | middle | center_center | middle_center,
        Left = left | l | middle_left | center_left | left_middle | left_center,
        Right = right | r | middle_right | center_right | right_middle | right_center,
        Top = top | t | top_center | top_middle | center_top | middle_top,
        Bottom = bottom | b | bottom_center | bottom_middle | center_bottom | middle_bottom,
        TopLeft = top_left | tl | left_top,
        TopRight = top_right | tr | right_top,
        BottomLeft = bottom_left | bl | left_bottom,
        BottomRight = bottom_right | br | right_bottom,
    }
}

words! {
    /// Where a UI node's length comes from.
    pub enum UiSizeMode {
        /// Its own `size`.
        Fixed = fixed | f,
        /// The room that the parent offers.
        Fill = fill | expand,
        /// Its children.
        FitChildren = fit_children | fit | fit_child | wrap | content,
    }
}

words! {
    /// Where a container puts its children from left to right.
    pub enum UiHorizontalAlign {
        Center = center | c | middle,
        Left = left | start | l,
        Right = right | end | r,
        Fill = fill | stretch,
    }
}

words! {
    /// Where a container puts its children from top to bottom.
    pub enum UiVerticalAlign {
        Center = center | c | middle,
        Top = top | start | t,
        Bottom = bottom | end | b,
        Fill = fill | stretch,
    }
}

words! {
    /// What a node does with the pointer.
    pub enum UiMouseFilter {
        /// Hides what is beneath from it.
        Stop = stop,
        /// Reacts to it, and lets it through.
        Pass = pass,
        /// Never reacts to it.
        Ignore = ignore,
    }
}
