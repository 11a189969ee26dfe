//! A list whose rows open to show rows beneath them.

use std::borrow::Cow;

use perro_ids::{SignalID, TextureID};
use perro_math::Color;
use perro_variant::Variant;

use super::choosers::label_of;
use super::{UiNode, UiStyle};
use crate::Fault;
use crate::declare::declare;
use crate::keys::via;
use crate::types::forms::Literal;

declare! {
    /// A list of rows that nest.
    ui UiTreeList: UiNode, as base {
        /// The rows. Each comes after its parent.
        items: Vec<UiTreeListItem>;
        /// The chosen row.
        selected_index: Option<usize>;
        /// The height of a row, in canvas pixels.
        row_height | height: f32 = 24.0;
        /// The shift for each level, in canvas pixels.
        indent: f32 = 16.0;
        /// The size of an icon, in canvas pixels.
        icon_size: f32 = 16.0;
        /// The size of the triangle that opens a row, in canvas pixels.
        toggle_size: f32 = 12.0;
        /// The width of the lines between rows, in canvas pixels.
        line_width: f32 = 1.0;
        /// The gap between rows, as a share of the height.
        v_spacing | vertical_spacing | spacing: f32;
        /// The colour of the labels.
        text_color: Color = Color::WHITE;
        /// The colour of the lines.
        line_color: Color = Color::new(0.32, 0.36, 0.44, 1.0);
        /// The colour of the triangles.
        triangle_color: Color = Color::new(0.72, 0.76, 0.84, 1.0);
        /// The look of a row.
        script row_style: UiStyle = UiStyle::button();
        /// The look of the row under the pointer.
        script row_hover_style: UiStyle = UiStyle::hovered_button();
        /// The look of a pressed row.
        script row_pressed_style: UiStyle = UiStyle::pressed_button();
        /// The look of the chosen row.
        script selected_style: UiStyle =
            UiStyle::button().painted([0.18, 0.28, 0.45, 1.0], [0.38, 0.55, 0.82, 1.0]);
        /// Signals for a row that opens or closes.
        toggled_signals | toggle_signals: Vec<SignalID>;
        /// Signals for a choice.
        selected_signals | changed_signals | value_changed_signals: Vec<SignalID>;
    }
}

impl UiTreeList {
    /// Adds a row with no parent, and returns its index.
    pub fn push_root(&mut self, item: UiTreeListItem) -> usize {
        self.push_item(None, item)
    }

    /// Adds a row under another, and returns its index.
    pub fn push_child(&mut self, parent: usize, item: UiTreeListItem) -> usize {
        self.push_item(Some(parent), item)
    }

    /// Adds a row, and returns its index.
    pub fn push_item(&mut self, parent: Option<usize>, item: UiTreeListItem) -> usize {
        self.items.push(UiTreeListItem { parent, ..item });
        self.items.len() - 1
    }

    /// Removes every row.
    pub fn clear_items(&mut self) {
        self.items.clear();
        self.selected_index = None;
    }

    /// Opens or closes a row. False if there is no such row.
    pub fn set_open(&mut self, index: usize, open: bool) -> bool {
        self.items
            .get_mut(index)
            .map(|item| item.open = open)
            .is_some()
    }

    /// Opens a closed row, or closes an open one. False if there is no such row.
    pub fn toggle_open(&mut self, index: usize) -> bool {
        self.items
            .get_mut(index)
            .map(|item| item.open ^= true)
            .is_some()
    }

    /// Chooses a row. One that does not exist chooses none.
    pub fn select(&mut self, index: Option<usize>) {
        self.selected_index = index.filter(|&index| index < self.items.len());
    }

    /// The rows that show, from the top. A row whose parent does not come before it is a root.
    pub fn visible_items(&self) -> Vec<UiTreeListVisibleItem> {
        let roots = self.items.len();
        let mut children = vec![Vec::new(); roots + 1];
        for (index, item) in self.items.iter().enumerate() {
            children[item
                .parent
                .filter(|&parent| parent < index)
                .unwrap_or(roots)]
            .push(index);
        }
        let under = |parent: usize, depth| {
            let children = &children;
            children[parent]
                .iter()
                .rev()
                .enumerate()
                .map(move |(from_end, &index)| {
                    let has_children =
                        !children[index].is_empty() || self.items[index].has_children_hint;
                    UiTreeListVisibleItem {
                        index,
                        depth,
                        has_children,
                        last_child: from_end == 0,
                    }
                })
        };
        let (mut pending, mut visible): (Vec<_>, _) = (under(roots, 0).collect(), Vec::new());
        while let Some(row) = pending.pop() {
            if self.items[row.index].open {
                pending.extend(under(row.index, row.depth + 1));
            }
            visible.push(row);
        }
        visible
    }
}

/// One row of a [`UiTreeList`].
#[derive(Clone, Debug, PartialEq)]
pub struct UiTreeListItem {
    /// What scripts call the row.
    pub id: Cow<'static, str>,
    /// What the player reads.
    pub label: Cow<'static, str>,
    /// What the signals carry.
    pub value: Variant,
    /// The picture before the label.
    pub icon: TextureID,
    /// The index of the row that it is under.
    pub parent: Option<usize>,
    /// Whether the rows under it show.
    pub open: bool,
    /// Whether a click chooses it.
    pub selectable: bool,
    /// Shows a triangle although no row is under it yet.
    pub has_children_hint: bool,
}

impl Default for UiTreeListItem {
    fn default() -> Self {
        Self::new("")
    }
}

impl UiTreeListItem {
    /// An open row with no parent, whose ID and value are its label.
    pub fn new(label: impl Into<Cow<'static, str>>) -> Self {
        let label = label.into();
        Self {
            id: label.clone(),
            value: Variant::String(label.as_ref().into()),
            label,
            icon: TextureID::nil(),
            parent: None,
            open: true,
            selectable: true,
            has_children_hint: false,
        }
    }

    /// Returns the row, put under another.
    #[must_use]
    pub fn child(self, parent: usize) -> Self {
        Self {
            parent: Some(parent),
            ..self
        }
    }

    /// Returns the row with another ID.
    #[must_use]
    pub fn with_id(self, id: impl Into<Cow<'static, str>>) -> Self {
        Self {
            id: id.into(),
            ..self
        }
    }

    /// Returns the row with another value.
    #[must_use]
    pub fn with_value(self, value: impl Into<Variant>) -> Self {
        Self {
            value: value.into(),
            ..self
        }
    }

    /// Returns the row with another icon.
    #[must_use]
    pub fn with_icon(self, icon: TextureID) -> Self {
        Self { icon, ..self }
    }
}

/// A row that shows, and its place among the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UiTreeListVisibleItem {
    /// Its index in `items`.
    pub index: usize,
    /// The number of rows that it is under.
    pub depth: u32,
    /// Whether it can be opened.
    pub has_children: bool,
    /// Whether it is the last under its parent.
    pub last_child: bool,
}

mod object {
    use super::*;

    declare! {
        /// A row as a scene writes it.
        record Row, or label {
            /// What the player reads.
            label | name | text: Literal;
            /// What scripts call the row. It is the label if left out.
            id | key: Literal;
            /// What the signals carry. It is the ID if left out.
            value | val: Literal;
            /// The index of an earlier row that it is under.
            parent | parent_index: Option<usize>;
            /// Whether the rows under it show.
            open | expanded: bool = true;
            /// Whether a click chooses it.
            selectable: bool = true;
        }
    }
}

via!(UiTreeListItem, |row: object::Row| {
    let label = row
        .label
        .0
        .or_else(|| row.id.0.clone())
        .ok_or(Fault::Missing("label"))?;
    let id = row.id.0.unwrap_or_else(|| label.clone());
    let item = Self::new(label_of(&label))
        .with_id(label_of(&id))
        .with_value(row.value.0.unwrap_or(id));
    Self {
        parent: row.parent,
        open: row.open,
        selectable: row.selectable,
        ..item
    }
});
