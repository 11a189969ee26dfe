//! Buttons. In a scene, each state's look starts as a copy of the finished normal look.

use perro_baked::Value;
use perro_math::Color;
use std::sync::LazyLock;

use super::images::framing;
use super::{UiNode, UiStyle, UiTextAlign, clickable};
use crate::declare::{declare, key};
use crate::keys::{Expected, Fault, KeyInfo, Keyed, Read, Reader, Walk, describe};
use crate::types::groups::{margins, texture, tint};

/// The table itself declares `style`.
macro_rules! state_styles {
    ($($table:tt)*) => { declare! { $($table)*
        flat "" => style;
        after |button| {
            button.hover_style.clone_from(&button.style);
            button.pressed_style.clone_from(&button.style);
        };
        /// The look under the pointer.
        hover_style: UiStyle = UiStyle::button() => script UiStyle::hovered_button(), last();
        /// The look while pressed.
        pressed_style: UiStyle = UiStyle::button() => script UiStyle::pressed_button(), last();
        flat "hover_" => hover_style;
        flat "pressed_" => pressed_style;
    } };
}

/// Goes after `tint`.
macro_rules! state_tints {
    ($($table:tt)*) => { declare! { $($table)*
        after |button| (button.hover_tint, button.pressed_tint) = (button.tint, button.tint);
        /// The tint under the pointer.
        hover_tint | hover_color | hover_modulate: Color =
            Color::WHITE => script Color::new(1.0, 1.0, 1.0, 0.9);
        /// The tint while pressed.
        pressed_tint | pressed_color | pressed_modulate: Color =
            Color::WHITE => script Color::new(0.8, 0.8, 0.8, 1.0);
    } };
}

pub(crate) use {state_styles, state_tints};

macro_rules! states {
    ($hover:ident $pressed:ident $($table:tt)*) => { clickable! { $($table)*
        /// Turns off the button's states, signals and focus.
        disabled: bool;
        /// The node as it is under the pointer, if that differs.
        script hover_base: Option<UiNode>;
        /// The node as it is while pressed, if that differs.
        script pressed_base: Option<UiNode>;
        /// Whether `hover_base` changes the size.
        script hover_size_override: bool;
        /// Whether `pressed_base` changes the size.
        script pressed_size_override: bool;
        with |button, walk| {
            let hover = key! {
                /// The look and the `UiNode` keys that apply under the pointer.
                hover, last()
            };
            let (node, sized) = (&mut button.hover_base, &mut button.hover_size_override);
            let (look, normal) = (&mut button.$hover, &button.base);
            walk.field(hover, "hover_base", &mut State { look, normal, node, sized });
            let pressed = key! {
                /// The look and the `UiNode` keys that apply while pressed.
                pressed, last()
            };
            let (node, sized) = (&mut button.pressed_base, &mut button.pressed_size_override);
            let look = &mut button.$pressed;
            walk.field(pressed, "pressed_base", &mut State { look, normal, node, sized });
        };
    } };
}

macro_rules! styled_states {
    ($($table:tt)*) => { states! { hover_style pressed_style $($table)* } };
}

macro_rules! tinted_states {
    ($($table:tt)*) => { states! { hover_tint pressed_tint $($table)* } };
}

declare! {
    /// A box to click. Its caption is a `UiLabel` child.
    ui UiButton: UiNode, as base {
        /// Add a `UiLabel` child for a caption.
        inert text;
        /// The normal look.
        style: UiStyle = UiStyle::button(), last();
        use state_styles;
        use styled_states;
    }
}

declare! {
    /// A picture to click.
    ui UiImageButton: UiNode, as base {
        use texture;
        use framing;
        use tint;
        use state_tints;
        use tinted_states;
    }
}

declare! {
    /// A nine-slice picture to click.
    ui UiNineSliceButton: UiNode, as base {
        use texture;
        use margins;
        use tint;
        use state_tints;
        use tinted_states;
    }
}

declare! {
    /// A button that each click checks or clears.
    ui UiCheckbox: UiButton, as button {
        /// Whether it is checked.
        checked | value: bool;
        /// The colour of the mark.
        dot_fill | dot_color | mark_color: Color = Color::WHITE;
        flat "" => button;
        after |checkbox| {
            checkbox.checked_style.clone_from(&checkbox.button.style);
            checkbox.checked_hover_style.clone_from(&checkbox.button.hover_style);
            checkbox.checked_pressed_style.clone_from(&checkbox.button.pressed_style);
        };
        /// The look while checked.
        checked_style: UiStyle = UiStyle::button(), last();
        /// The look while checked and under the pointer.
        checked_hover_style: UiStyle = UiStyle::button() => script UiStyle::hovered_button(), last();
        /// The look while checked and pressed.
        checked_pressed_style: UiStyle = UiStyle::button() => script UiStyle::pressed_button(), last();
        flat "checked_" => checked_style;
        flat "checked_hover_" => checked_hover_style;
        flat "checked_pressed_" => checked_pressed_style;
    }
}

/// What a state can change besides the base.
trait StateLook: Default {
    fn offer(&mut self, walk: &mut Walk<'_, '_>);
}

impl StateLook for UiStyle {
    fn offer(&mut self, walk: &mut Walk<'_, '_>) {
        let style = key! {
            /// The state's look.
            style
        };
        walk.field(style, "style", self);
        self.keys(walk);
    }
}

impl StateLook for Color {
    fn offer(&mut self, walk: &mut Walk<'_, '_>) {
        let tint = key! {
            /// The state's tint.
            tint | color | modulate
        };
        walk.field(tint, "tint", self);
    }
}

/// The fields that a `hover` or `pressed` object sets.
struct State<'a, L> {
    look: &'a mut L,
    normal: &'a UiNode,
    node: &'a mut Option<UiNode>,
    sized: &'a mut bool,
}

impl<L: StateLook> Keyed for State<'_, L> {
    fn keys(&mut self, walk: &mut Walk<'_, '_>) {
        self.look.offer(walk);
        if !walk.applied() {
            let mut node = self.node.unwrap_or(*self.normal);
            node.keys(walk);
            if walk.applied() {
                *self.node = Some(node);
            }
        }
    }
}

impl<L: StateLook> Read for State<'_, L> {
    const EXPECTED: Expected = Expected::Object {
        short: None,
        needs: &[],
    };

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        reader.object(self, Self::EXPECTED, value)?;
        if let Value::Object(entries) = value {
            // Asking `NodeType` would link the description of every type into a game.
            static KEYS: LazyLock<Vec<KeyInfo>> = LazyLock::new(|| describe(&mut UiNode::new()));
            let sizes = KEYS
                .iter()
                .filter(|key| key.name.contains("size") && key.expected != Expected::Inert);
            *self.sized |= sizes
                .flat_map(KeyInfo::spellings)
                .any(|size| entries.iter().any(|(key, _)| **key == *size));
        }
        Ok(())
    }

    fn members() -> Vec<KeyInfo> {
        let (look, normal) = (&mut L::default(), &UiNode::new());
        describe(&mut State {
            look,
            normal,
            node: &mut None,
            sized: &mut false,
        })
    }
}
