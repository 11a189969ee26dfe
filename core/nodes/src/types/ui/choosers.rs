//! Buttons that open a popup to choose from.

use std::borrow::Cow;

use perro_ids::SignalID;
use perro_math::Color;
use perro_variant::Variant;

use super::{UiButton, UiStyle};
use crate::Fault;
use crate::declare::{declare, words};
use crate::keys::via;
use crate::types::forms::Literal;

declare! {
    /// A button that shows one option, and opens a list of all.
    ui UiDropdown: UiButton, as button {
        /// What there is to choose from.
        options | items: Vec<UiDropdownOption>;
        /// The look of a row of the list.
        option_style: UiStyle = UiStyle::button();
        after |dropdown| {
            dropdown.option_hover_style.clone_from(&dropdown.option_style);
            dropdown.option_pressed_style.clone_from(&dropdown.option_style);
        };
        /// The chosen option. One that does not exist becomes 0.
        selected_index | selected | index: usize;
        after |dropdown| if dropdown.selected_index >= dropdown.options.len() {
            dropdown.selected_index = 0;
        };
        /// Whether the list is shown.
        open | popup_open: bool;
        /// The height of a row, in canvas pixels.
        option_height | item_height: f32 = 28.0, range(8.0, f32::INFINITY);
        /// The size of the list. With 0, the button's width or the rows' height.
        popup_size: [f32; 2];
        /// Shifts the list.
        popup_offset: [f32; 2];
        /// The side on which the list opens.
        popup_direction | direction: UiDropdownDirection;
        /// How the list appears.
        open_animation | popup_animation: UiDropdownOpenAnimation;
        /// The seconds that it takes to appear.
        open_animation_duration | popup_animation_duration: f32 = 0.18;
        /// The look of the list.
        popup_style: UiStyle;
        /// The look of the row under the pointer.
        option_hover_style: UiStyle = UiStyle::button();
        /// The look of a pressed row.
        option_pressed_style: UiStyle = UiStyle::button();
        /// Signals for a choice.
        selected_signals | changed_signals | value_changed_signals: Vec<SignalID>;
    }
}

impl UiDropdown {
    /// The label of the chosen option, which is empty if there is none.
    pub fn selected_label(&self) -> &str {
        self.options
            .get(self.selected_index)
            .map_or("", |option| &option.label)
    }
}

/// One row of a [`UiDropdown`].
#[derive(Clone, Debug, PartialEq)]
pub struct UiDropdownOption {
    /// What the player reads.
    pub label: Cow<'static, str>,
    /// What the signals carry.
    pub value: Variant,
}

impl Default for UiDropdownOption {
    fn default() -> Self {
        Self::new("", Variant::Null)
    }
}

impl UiDropdownOption {
    /// An option with this label and value.
    pub fn new(label: impl Into<Cow<'static, str>>, value: impl Into<Variant>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
        }
    }
}

mod object {
    use super::*;

    declare! {
        /// An option as a scene writes it.
        record Choice, or label {
            /// What the player reads.
            label | name | text: Literal;
            /// What the signals carry. It is the label if left out.
            value | val: Literal;
        }
    }
}

via!(UiDropdownOption, |choice: object::Choice| {
    let label = choice
        .label
        .0
        .or_else(|| choice.value.0.clone())
        .ok_or(Fault::Missing("label"))?;
    Self::new(label_of(&label), choice.value.0.unwrap_or(label))
});

/// How a list shows a value that a scene gives as a label.
pub(super) fn label_of(value: &Variant) -> String {
    match (value, value.as_f32()) {
        (Variant::String(text), _) => text.to_string(),
        (Variant::Bool(flag), _) => flag.to_string(),
        (_, number) => number.map(|number| number.to_string()).unwrap_or_default(),
    }
}

words! {
    /// The side of a [`UiDropdown`] on which its list opens.
    pub enum UiDropdownDirection {
        Down = down,
        Up = up,
        Left = left,
        Right = right,
    }
}

words! {
    /// How the list of a [`UiDropdown`] appears.
    pub enum UiDropdownOpenAnimation {
        Pop = pop,
        Extend = extend | expand,
    }
}

declare! {
    /// A button that shows a colour, and opens a popup to change it.
    ui UiColorPicker: UiButton, as button {
        /// The chosen colour.
        color | value | tint: Color = Color::WHITE;
        /// Whether the popup is shown.
        popup_open | open: bool;
        /// The least size of the popup.
        popup_size: [f32; 2] = [360.0, 344.0];
        /// The radius of the colour wheel.
        wheel_radius: f32 = 88.0;
        /// The look of the popup.
        popup_style: UiStyle;
        /// How colours are offered.
        picker_mode | wheel_type | selection_mode: UiColorPickerMode;
        /// Whether the wheel or the swatches are shown.
        show_selector | wheel_visible | selector_visible: bool = true;
        /// Whether the hex field is shown.
        show_hex | hex_visible: bool = true;
        /// Whether the RGBA fields are shown.
        show_rgba | rgba_visible: bool = true;
        /// Whether the HSL fields are shown.
        show_hsl | hsl_visible: bool = true;
        /// Signals for a new colour.
        color_changed_signals | changed_signals | value_changed_signals: Vec<SignalID>;
    }
}

words! {
    /// How a [`UiColorPicker`] offers colours.
    pub enum UiColorPickerMode {
        SmoothWheel = smooth_wheel | smooth | wheel,
        BlockWheel = block_wheel | block | blocky,
        Swatches = swatches | swatch | palette,
    }
}
