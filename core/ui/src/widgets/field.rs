//! Where the text of a text field is.

use crate::items::Item;
use crate::paint::Pen;
use crate::{Passage, Rect, Setting};
use glam::Vec2;
use perro_ids::NodeID;
use perro_nodes::{NodeType, UiTextBlock, UiTextBox, UiTextEdit};
use perro_world::Nodes;
use std::ops::Range;
use std::sync::Arc;

pub(crate) fn read<V>(nodes: &Nodes, id: NodeID, read: impl FnOnce(&UiTextEdit) -> V) -> Option<V> {
    match nodes.kind(id)? {
        NodeType::UiTextBox => nodes.with(id, |it: &UiTextBox| read(it)),
        _ => nodes.with(id, |it: &UiTextBlock| read(it)),
    }
}

pub(crate) fn edit<V>(
    nodes: &mut Nodes,
    id: NodeID,
    edit: impl FnOnce(&mut UiTextEdit) -> V,
) -> Option<V> {
    match nodes.kind(id)? {
        NodeType::UiTextBox => nodes.with_mut(id, |it: &mut UiTextBox| edit(it)),
        _ => nodes.with_mut(id, |it: &mut UiTextBlock| edit(it)),
    }
}

/// A script may have left either end anywhere.
pub(crate) fn selection(it: &UiTextEdit) -> Range<usize> {
    let [caret, anchor] = [it.caret, it.anchor].map(|byte| it.text.floor_char_boundary(byte));
    caret.min(anchor)..caret.max(anchor)
}

/// The rectangle that shows text.
pub(crate) fn inside(item: &Item, it: &UiTextEdit) -> Rect {
    (item.place.rect).inset(it.padding, item.place.unit * item.place.scale.abs())
}

pub(crate) fn passage(item: &Item, it: &UiTextEdit, text: Arc<str>) -> Passage {
    Passage {
        text,
        font: it.font.clone(),
        is_field: true,
        size: item.font_size(it.text_size_ratio, it.font_size, it.font_sizing),
        width: inside(item, it).size.x,
        wraps: it.multiline,
        align: it.h_align,
    }
}

/// How far the text can be scrolled.
pub(crate) fn overhang(item: &Item, it: &UiTextEdit, setting: &Setting) -> Vec2 {
    let width = setting
        .lines
        .iter()
        .fold(0.0, |most, line| line.span.end.max(most));
    let all = if it.multiline {
        Vec2::Y * setting.height()
    } else {
        Vec2::X * (width + 2.0)
    };
    (all - inside(item, it).size).max(Vec2::ZERO)
}

/// Where the top left of the text is on the surface.
pub(crate) fn origin(item: &Item, it: &UiTextEdit, setting: &Setting) -> Vec2 {
    let (inside, overhang) = (inside(item, it), overhang(item, it, setting));
    let top = if overhang.y > 0.0 {
        inside.min.y
    } else {
        setting.top_in(inside, it.v_align)
    };
    Vec2::new(inside.min.x, top)
        - Vec2::new(it.h_scroll, it.v_scroll)
            .max(Vec2::ZERO)
            .min(overhang)
}

/// The text with what an input method is composing, and where that is.
pub(crate) fn composed(it: &UiTextEdit, draft: &str) -> (Arc<str>, Range<usize>) {
    let Range { start, end } = selection(it);
    match draft {
        "" => (
            it.text.clone(),
            it.text.floor_char_boundary(it.caret)..it.text.floor_char_boundary(it.caret),
        ),
        _ => (
            [&it.text[..start], draft, &it.text[end..]].concat().into(),
            start..start + draft.len(),
        ),
    }
}

pub(super) fn paint(pen: &mut Pen<'_>, it: &UiTextEdit) {
    let (item, editor) = (pen.item, &pen.controls.editor);
    let has_focus = pen.controls.focus == item.id;
    pen.style(
        item.place.rect,
        if has_focus {
            &it.focused_style
        } else {
            &it.style
        },
    );
    if pen.turn.1 == 0.0 {
        // One line may be taller than its padding leaves room for.
        let more = if it.multiline {
            Vec2::X
        } else {
            Vec2::new(1.0, item.place.rect.size.y)
        };
        pen.clip = pen
            .clip
            .within(item.place.rect)
            .within(inside(item, it).grown(more));
    }
    let (text, draft) = composed(it, if has_focus { &editor.draft } else { "" });
    if text.is_empty() {
        let hint = passage(item, it, it.placeholder.clone());
        pen.text(inside(item, it), &hint, it.v_align, it.placeholder_color);
    }
    let passage = passage(item, it, text);
    let Some(setting) = pen.set(&passage) else {
        return;
    };
    let (origin, thin) = (
        origin(item, it, &setting),
        (1.5 * item.unit()).round().max(1.0),
    );
    if has_focus && draft.is_empty() {
        for part in setting.boxes(selection(it)) {
            pen.fill(
                Rect::new(origin + part.min, part.size),
                it.selection_color,
                0.0,
            );
        }
    }
    for part in setting.boxes(draft.clone()) {
        let line = Rect::new(
            origin + part.min + Vec2::Y * (part.size.y - thin),
            Vec2::new(part.size.x, thin),
        );
        pen.fill(line, it.color, 0.0);
    }
    let caret = Rect::new(
        (origin + setting.caret(draft.end)).round(),
        Vec2::new(thin, setting.line_height),
    );
    pen.setting(origin, passage.width, setting, it.color);
    if has_focus && it.editable && editor.shows_caret() {
        pen.fill(caret, it.caret_color, 0.0);
    }
}
