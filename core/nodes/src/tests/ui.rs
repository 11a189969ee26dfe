//! Text, styles and lists of the UI types.

use perro_math::Color;

use super::*;
use crate::*;

#[test]
fn display_text_is_decoded_and_keeps_its_locale_key() {
    let shown = |written| {
        let label: UiLabel = load(&[("text", text(written))]);
        (
            label.text.to_string(),
            label.text_locale_key.as_deref().map(str::to_owned),
        )
    };
    assert_eq!(shown(r"a\nb\\n\q\"), ("a\nb\\n\\q\\".into(), None));
    assert_eq!(
        shown("%loc:\"menu.start\""),
        ("menu.start".into(), Some("menu.start".into()))
    );
    assert_eq!(shown("%%loc:x"), ("%loc:x".into(), None));
}

#[test]
fn only_a_text_block_keeps_line_breaks_and_the_caret_stays_in_the_text() {
    let keys = [("text", text(r"a\nb"))];
    assert_eq!(&*load::<UiTextBlock>(&keys).text, "a\nb");
    let mut field: UiTextBox = load(&keys);
    assert_eq!((&*field.text, field.caret), ("a b", 3));
    field.set_text("éé");
    assert_eq!((field.caret, field.anchor), (2, 2));
}

#[test]
fn an_effect_object_starts_clear_and_a_flat_key_edits_one_member() {
    let whole: UiPanel = load(&[("shadow", object([("blur", number(9.0))]))]);
    assert_eq!(
        whole.style.outer_shadow,
        UiDepthEffect {
            falloff: 9.0,
            ..UiDepthEffect::none()
        }
    );
    let flat: UiPanel = load(&[("shadow_blur", number(9.0)), ("gradient_end", text("#f00"))]);
    assert_eq!(
        (
            flat.style.outer_shadow.falloff,
            flat.style.outer_shadow.distance
        ),
        (9.0, 2.0)
    );
    assert_eq!(
        (flat.style.fill_kind, flat.style.gradient.end_color),
        (UiFillKind::Linear, Color::RED)
    );
    assert_eq!(whole.style.fill_kind, UiFillKind::Solid);
}

#[test]
fn an_effect_has_no_negative_length() {
    let mut panel = UiPanel::new();
    for key in ["shadow_distance", "shadow_blur", "shadow_size"] {
        let _ = panel.set_key(key, &number(-2.0), &FakeLinks);
    }
    let shadow = panel.style.outer_shadow;
    assert_eq!([shadow.distance, shadow.falloff, shadow.size], [0.0; 3]);
}

#[test]
fn a_type_that_is_not_simulated_says_what_it_lacks() {
    assert_eq!(NodeType::SubView2D.lacks(), None);
    assert!(NodeType::UiVideoPlayer.lacks().unwrap().contains("nothing"));
}

#[test]
fn a_tree_list_shows_open_rows_depth_first() {
    let mut list = UiTreeList::new();
    let [a, b] = ["a", "b"].map(|label| list.push_root(UiTreeListItem::new(label)));
    let under_a = list.push_child(a, UiTreeListItem::new("c"));
    list.push_child(b, UiTreeListItem::new("d"));
    assert!(list.toggle_open(b) && !list.toggle_open(9));
    let rows = list.visible_items().into_iter();
    let rows: Vec<_> = rows
        .map(|row| (row.index, row.depth, row.has_children, row.last_child))
        .collect();
    assert_eq!(
        rows,
        [
            (a, 0, true, false),
            (under_a, 1, false, true),
            (b, 0, true, true)
        ]
    );
}

#[test]
fn the_offset_of_a_base_is_where_it_lies() {
    let (picker, field) = (UiColorPicker::new(), UiTextBlock::new());
    let offset =
        |node: *const u8, base: &UiNode| Some(std::ptr::from_ref(base).addr() - node.addr());
    assert_eq!(
        offset((&raw const picker).cast(), picker.ui_base()),
        NodeType::UiColorPicker.ui_offset()
    );
    assert_eq!(
        offset((&raw const field).cast(), field.ui_base()),
        NodeType::UiTextBlock.ui_offset()
    );
}
