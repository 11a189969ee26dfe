use super::*;
use KeyCode::*;
use perro_input::Edit;
use perro_nodes::{UiTextBlock, UiTextBox, UiTextInputType};

fn typed(text: &str) -> Vec<InputEvent> {
    text.chars()
        .map(|letter| InputEvent::Text(letter.into()))
        .collect()
}

fn edit(edit: Edit) -> Vec<InputEvent> {
    vec![InputEvent::Edit(edit)]
}

fn focused<T: NodeData + UiNodeBase>(node: T) -> Stage {
    let mut stage = Stage::new();
    stage.corner("F", node, UiAnchor::Center);
    assert_eq!(stage.frame(&keys(&[Tab])), "F_focused");
    stage
}

#[test]
fn keys_move_by_graphemes_and_words_and_each_word_is_undone_as_one() {
    let mut stage = focused(UiTextBox::new());
    let steps = [
        (typed("one e\u{301}x"), "one e\u{301}x"),
        ([keys(&[ArrowLeft]), keys(&[Backspace])].concat(), "one x"),
        (
            [keys(&[ControlLeft, ShiftLeft, ArrowLeft]), edit(Edit::Cut)].concat(),
            "x",
        ),
        (edit(Edit::Paste("a\r\nb\t\0".into())), "a b x"),
        (vec![InputEvent::Edit(Edit::Undo); 4], "one "),
        (edit(Edit::Redo), "one e\u{301}x"),
        (
            [
                edit(Edit::SelectAll),
                edit(Edit::Compose("に".into())),
                keys(&[Backspace]),
                edit(Edit::Compose(String::new())),
                typed("日"),
            ]
            .concat(),
            "日",
        ),
    ];
    for (events, text) in steps {
        assert_eq!(stage.frame(&events), format!("F_text_changed:{text}"));
    }
    assert_eq!(stage.ui.wants().copied.as_deref(), Some("one "));
    let paste_nothing = [Edit::SelectAll, Edit::Paste("".into())].map(InputEvent::Edit);
    assert_eq!(stage.frame(&paste_nothing), "");
    assert_eq!(stage.frame(&keys(&[Enter])), "F_submitted:日");
}

#[test]
fn a_field_takes_only_what_its_type_allows() {
    use UiTextInputType::*;
    for (kind, text) in [
        (Letters, "é"),
        (SignedInteger, "-125"),
        (UnsignedInteger, "125"),
        (SignedFloat, "-1.25"),
        (UnsignedFloat, "1.25"),
    ] {
        let mut node = UiTextBox::new();
        node.input_type = kind;
        assert_eq!(
            focused(node).frame(&typed("-1.é2-.5")),
            format!("F_text_changed:{text}")
        );
    }
    let mut node = UiTextBlock::new();
    (node.caret, node.anchor, node.text) = (1, 99, "é".into());
    assert_eq!(
        focused(node.clone()).frame(&keys(&[Enter])),
        "F_text_changed:\n"
    );
    node.editable = false;
    assert_eq!(focused(node).frame(&typed("a")), "");
}
