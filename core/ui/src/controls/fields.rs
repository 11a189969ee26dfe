//! Typing, and moving the caret of the focused text field.

use super::editor::{Editor, next_stop, selected, word_at};
use super::{Device, Turn};
use crate::widgets::field::{self, selection};
use crate::widgets::image::Framing;
use crate::{Rect, Setting};
use glam::Vec2;
use perro_ids::NodeID;
use perro_input::{Edit, KeyCode};
use perro_nodes::{UiSubView, UiTextEdit};
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

impl Turn<'_> {
    /// [`Self::set_here`], for an edit. That depends on the machine's fonts, so it is recorded.
    fn set_field(&mut self, id: NodeID) -> Option<(Arc<Setting>, usize)> {
        field::read(self.nodes, id, |_| ())?;
        perro_journal::observe("set text", self.set_here(id))
    }

    /// A field's text as it is drawn, and where its caret stands in that.
    fn set_here(&mut self, id: NodeID) -> Option<(Arc<Setting>, usize)> {
        let (item, draft) = (self.items.get(id)?, &self.controls.editor.draft);
        let (passage, caret) = field::read(self.nodes, id, |it| {
            let (text, draft) =
                field::composed(it, if id == self.controls.focus { draft } else { "" });
            (field::passage(item, it, text), draft.end)
        })?;
        Some((self.typesetter.as_mut()?.set(self.assets, &passage), caret))
    }

    /// Changes the focused field, and scrolls to its caret.
    fn edit_field(&mut self, edit: impl FnOnce(&mut Editor, &mut UiTextEdit)) -> Option<()> {
        let id = Some(self.controls.focus).filter(|&id| self.is_usable(id, Some(Device::Desk)))?;
        field::edit(self.nodes, id, |it| edit(&mut self.controls.editor, it))?;
        self.controls.editor.rest = 0.0;
        let ((setting, caret), item) = self.set_field(id).zip(self.items.get(id))?;
        field::edit(self.nodes, id, |it| {
            let (caret, view) = (setting.caret(caret), field::inside(item, it).size);
            let least = caret + Vec2::new(2.0, setting.line_height) - view;
            let scroll = Vec2::new(it.h_scroll, it.v_scroll).max(least).min(caret);
            [it.h_scroll, it.v_scroll] = scroll
                .min(field::overhang(item, it, &setting))
                .max(Vec2::ZERO)
                .to_array();
        })
    }

    pub(super) fn hear_text(&mut self, text: &str) {
        if let Some((id, mut digits)) = self.controls.hex.clone() {
            digits.extend(
                text.chars()
                    .filter(char::is_ascii_hexdigit)
                    .take(8 - digits.len()),
            );
            return self.set_hex(Some((id, digits)));
        }
        self.edit_field(|editor, it| editor.replace(it, selection(it), text));
    }

    pub(super) fn hear_edit(&mut self, edit: &Edit) {
        if let Edit::Paste(text) = edit
            && !text.is_empty()
        {
            return self.hear_text(text);
        }
        let mut copied = None;
        self.edit_field(|editor, it| match edit {
            Edit::SelectAll => (it.anchor, it.caret) = (0, it.text.len()),
            Edit::Copy => copied = selected(it),
            Edit::Cut => {
                copied = selected(it);
                editor.replace(it, selection(it), "");
            }
            Edit::Undo | Edit::Redo => editor.revert(it, *edit == Edit::Redo),
            Edit::Compose(draft) if it.editable => editor.draft.clone_from(draft),
            Edit::Compose(_) | Edit::Paste(_) => {}
        });
        self.controls.wants.copied = copied.or(self.controls.wants.copied.take());
    }

    pub(super) fn edit_by_key(&mut self, key: KeyCode) -> Option<()> {
        use KeyCode::*;
        let (is_wide, selects) = (self.controls.is_wide, self.controls.is_shifted);
        let (is_forward, id) = (
            matches!(key, ArrowRight | ArrowDown | PageDown | Delete | End),
            self.controls.focus,
        );
        match key {
            ArrowLeft | ArrowRight => self.edit_field(|editor, it| {
                let (chosen, next) = (selection(it), next_stop(it, is_forward, is_wide));
                let edge = if is_forward { chosen.end } else { chosen.start };
                editor.go(
                    it,
                    if selects || chosen.is_empty() {
                        next
                    } else {
                        edge
                    },
                    selects,
                );
            }),
            Backspace | Delete => self.edit_field(|editor, it| {
                let (chosen, next) = (selection(it), next_stop(it, is_forward, is_wide));
                let beside = chosen.start.min(next)..chosen.end.max(next);
                editor.replace(it, if chosen.is_empty() { beside } else { chosen }, "");
            }),
            Enter | NumpadEnter => match field::read(self.nodes, id, |it| {
                (it.multiline, it.text.clone())
            })? {
                (true, _) => self.edit_field(|editor, it| editor.replace(it, selection(it), "\n")),
                (false, text) => {
                    let is_new = self.input.keyboard().pressed(key);
                    (is_new && self.is_usable(id, Some(Device::Desk))).then(|| {
                        self.end_edits(0.0);
                        self.signal(id, Some("_submitted"), Vec::new(), &[(&*text).into()]);
                    })
                }
            },
            Home | End | ArrowUp | ArrowDown | PageUp | PageDown => {
                let ((setting, caret), item) = self.set_field(id).zip(self.items.get(id))?;
                let (at, page) = (setting.caret(caret), item.place.rect.size.y);
                let step = if matches!(key, PageUp | PageDown) {
                    page
                } else {
                    setting.line_height
                };
                let y = at.y + setting.line_height / 2.0 + if is_forward { step } else { -step };
                self.edit_field(|editor, it| {
                    let (whole, column) = (0..it.text.len(), editor.column.unwrap_or(at.x));
                    let line = setting.lines.iter().rfind(|line| line.bytes.start <= caret);
                    let ends = match key {
                        Home | End => line
                            .filter(|_| !is_wide)
                            .map_or(whole, |line| line.bytes.clone()),
                        _ if !(0.0..setting.height()).contains(&y) => whole,
                        _ => {
                            editor.go(it, setting.byte_at(&it.text, Vec2::new(column, y)), selects);
                            return editor.column = Some(column);
                        }
                    };
                    // Where a line wraps with no space, its end is the start of the next.
                    let wraps = key == End
                        && !is_wide
                        && !ends.is_empty()
                        && setting
                            .lines
                            .iter()
                            .any(|line| line.bytes.start == ends.end);
                    let last = it
                        .text
                        .get(..ends.end)
                        .filter(|_| wraps)
                        .and_then(|it| it.grapheme_indices(true).next_back());
                    let end = last.map_or(ends.end, |it| it.0);
                    editor.go(it, if is_forward { end } else { ends.start }, selects);
                })
            }
            _ => None,
        }
    }

    /// One click places the caret, two select a word, and three all.
    pub(super) fn click_field(&mut self, id: NodeID, clicks: u8, selects: bool) -> Option<()> {
        self.controls.editor.draft.clear();
        let ((setting, _), item) = self.set_field(id).zip(self.items.get(id))?;
        let point = self.pointer_on(item.place.surface)?;
        let byte = field::read(self.nodes, id, |it| {
            setting.byte_at(&it.text, point - field::origin(item, it, &setting))
        })?;
        self.edit_field(|editor, it| {
            editor.go(it, byte, selects);
            if clicks > 1 {
                let bytes = if clicks == 2 {
                    word_at(&it.text, byte)
                } else {
                    0..it.text.len()
                };
                (it.anchor, it.caret) = (bytes.start, bytes.end);
            }
        })
    }

    /// `None` unless the node is a field with more text than it shows.
    pub(super) fn scroll_field(&mut self, id: NodeID, lines: f32) -> Option<()> {
        let ((setting, _), item) = self.set_field(id).zip(self.items.get(id))?;
        field::edit(self.nodes, id, |it| {
            let overhang = field::overhang(item, it, &setting).y;
            it.v_scroll = (it.v_scroll - 3.0 * lines * setting.line_height)
                .min(overhang)
                .max(0.0);
            (overhang > 0.0).then_some(())
        })?
    }

    /// Tells of the frame's edits, blinks the caret, and says where that is.
    pub(super) fn end_edits(&mut self, delta: f32) {
        let (id, editor) = (self.controls.focus, &mut self.controls.editor);
        let Some(text) = field::read(self.nodes, id, |it| it.text.clone()) else {
            // A picker's hex field takes a paste too.
            return self.controls.wants.caret = self.controls.hex.as_ref().map(|_| Rect::default());
        };
        let showed = editor.shows_caret();
        editor.rest += delta;
        if showed != editor.shows_caret() {
            self.items.touch(id);
        }
        if std::mem::take(&mut editor.has_changed) {
            let list = field::read(self.nodes, id, |it| it.text_changed_signals.clone());
            self.signal(
                id,
                Some("_text_changed"),
                list.unwrap_or_default(),
                &[(&*text).into()],
            );
        }
        self.controls.wants.caret = Some(self.caret_in_window(id).unwrap_or_default());
    }

    fn caret_in_window(&mut self, id: NodeID) -> Option<Rect> {
        let ((setting, caret), item) = self.set_here(id).zip(self.items.get(id))?;
        let top = field::read(self.nodes, id, |it| field::origin(item, it, &setting))?
            + setting.caret(caret);
        self.items.views(item.place.surface).try_fold(
            Rect::new(top, Vec2::new(1.0, setting.line_height)),
            |caret, view| {
                let framing = self.nodes.with(view.id, |it: &UiSubView| {
                    Framing::centred(it.aspect_mode, it.aspect_ratio)
                })?;
                let (drawn, shown) =
                    framing.apply(view.place.rect, Rect::new(Vec2::ZERO, view.picture?));
                let scale = drawn.size / shown.size;
                Some(Rect::new(
                    drawn.min + (caret.min - shown.min) * scale,
                    caret.size * scale,
                ))
            },
        )
    }
}
