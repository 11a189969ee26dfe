use super::*;
use UiAnchor::{BottomLeft, Center, TopLeft, TopRight};
use perro_input::{GamepadAxis, GamepadButton, GamepadEvent, InputCommand, PlayerBinding};
use perro_nodes::*;

fn list(stage: &mut Stage, name: &str) -> Vec<SignalID> {
    stage.names.push(name.into());
    vec![SignalID::from_string(name)]
}

fn pad(index: u8, button: GamepadButton) -> [InputEvent; 2] {
    [true, false].map(|down| InputEvent::Gamepad(index, GamepadEvent::Button { button, down }))
}

#[test]
fn a_click_within_one_frame_sends_every_signal_and_one_that_is_dragged_off_is_none() {
    let mut stage = Stage::new();
    let mut node = UiCheckbox::new();
    node.clicked_signals = list(&mut stage, "more");
    let id = stage.corner("A", node, TopLeft);
    assert_eq!(stage.frame(&[at(1.0, 1.0)]), "", "the corner is round");
    assert_eq!(
        stage.click_at(Vec2::splat(50.0)),
        "A_hover_enter A_pressed A_released A_clicked more"
    );
    assert_eq!(
        stage.frame(&[button(true), at(900.0, 50.0), button(false)]),
        "A_pressed A_released"
    );
    assert_eq!(
        stage.nodes.with(id, |it: &UiCheckbox| it.checked),
        Some(true)
    );
    assert_eq!(stage.click_at(Vec2::splat(500.0)), "A_hover_exit");
    stage.frame(&[at(50.0, 50.0), button(true)]);
    stage.edit(id, |it| it.visible = false);
    assert_eq!(stage.frame(&[button(false)]), "A_released A_hover_exit");
}

#[test]
fn a_node_above_blocks_the_pointer_unless_it_is_kin_or_lets_it_pass() {
    let mut stage = Stage::new();
    let id = stage.corner("A", UiButton::new(), TopLeft);
    stage.add(id, "", UiLabel::new(), [1.0; 2]);
    assert_eq!(stage.frame(&[at(50.0, 50.0)]), "A_hover_enter");
    let veil = stage.corner("", UiNode::new(), TopLeft);
    assert_eq!(stage.frame(&[]), "A_hover_exit");
    stage.edit(veil, |it| it.mouse_filter = UiMouseFilter::Pass);
    assert_eq!(stage.frame(&[]), "A_hover_enter");
    assert_eq!(stage.ui.wants().cursor, Some(CursorIcon::Pointer));
}

#[test]
fn the_pointer_reaches_into_a_sub_view_and_into_the_2d_world() {
    let mut stage = Stage::new();
    let view = stage.corner(
        "",
        UiSubView {
            resolution: perro_math::UVector2::new(960, 540),
            ..UiSubView::new()
        },
        TopLeft,
    );
    stage.add(view, "A", UiButton::new(), [0.1; 2]);
    assert_eq!(
        [
            stage.frame(&[at(80.0, 54.0)]),
            stage.frame(&[at(90.0, 54.0)])
        ],
        ["", "A_hover_enter"]
    );

    let mut camera = Camera2D {
        zoom: 2.0,
        active: true,
        ..Camera2D::new()
    };
    camera.position = Vector2::new(100.0, 100.0);
    stage.nodes.create(camera);
    let flat = stage.nodes.create(Button2D::new());
    stage.nodes.set_name(flat, "B".into());
    stage.names.push("B".into());
    assert_eq!(stage.frame(&[at(760.0, 690.0)]), "A_hover_exit");
    assert_eq!(
        stage.click_at(Vec2::new(760.0, 694.0)),
        "B_hover_enter B_pressed B_released B_clicked"
    );
}

#[test]
fn tab_goes_in_the_order_of_reading_and_a_controller_by_direction_where_it_is_admitted() {
    let mut stage = Stage::new();
    stage.corner("C", UiButton::new(), BottomLeft);
    let mut guarded = UiButton::new();
    guarded.input_mask.allow_players = vec![1];
    stage.corner("B", guarded, TopRight);
    stage.corner("A", UiButton::new(), TopLeft);
    stage.corner("D", UiDropdown::new(), Center);
    assert_eq!(
        stage.frame(&keys(&[KeyCode::ShiftLeft, KeyCode::Tab])),
        "C_hover_enter"
    );
    assert_eq!(
        stage.frame(&keys(&[KeyCode::Tab])),
        "C_hover_exit A_hover_enter"
    );
    assert_eq!(
        stage.frame(&keys(&[KeyCode::Enter])),
        "A_pressed A_released A_clicked"
    );

    stage.input.queue(InputCommand::BindPlayer(
        1,
        PlayerBinding::Gamepad { index: 1 },
    ));
    stage.frame(&[0, 1].map(|index| InputEvent::Gamepad(index, GamepadEvent::Connected)));
    assert_eq!(stage.frame(&pad(0, GamepadButton::DpadRight)), "");
    assert_eq!(
        stage.frame(&pad(1, GamepadButton::DpadRight)),
        "A_hover_exit B_hover_enter"
    );
    assert_eq!(stage.frame(&pad(0, GamepadButton::Bottom)), "");
    assert_eq!(
        stage.frame(&pad(1, GamepadButton::Bottom)),
        "B_pressed B_released B_clicked"
    );
}

#[test]
fn a_stick_repeats_and_the_focus_is_scrolled_into_sight() {
    let mut stage = Stage::new();
    let scroll = stage.corner("", UiScrollContainer::new(), TopLeft);
    let column = stage.add(scroll, "", UiVLayout::new(), [1.0, 4.0]);
    let rows =
        ["A", "B", "C", "D"].map(|name| stage.add(column, name, UiButton::new(), [1.0, 0.25]));
    let tilt = |value| {
        InputEvent::Gamepad(
            0,
            GamepadEvent::Axis {
                axis: GamepadAxis::LeftStickY,
                value,
            },
        )
    };
    assert_eq!(
        stage.frame(&[InputEvent::Gamepad(0, GamepadEvent::Connected), tilt(-0.5)]),
        ""
    );
    assert_eq!(stage.frame(&[tilt(-0.6)]), "A_hover_enter");
    let steps = [(); 4].map(|()| !stage.frame(&[tilt(-0.4)]).is_empty());
    assert_eq!(steps, [false, false, false, true]);
    stage.frame(&[tilt(-0.3)]);
    assert_eq!(stage.rect(rows[1]).unwrap()[1], 0.0);
}

#[test]
fn a_panel_in_front_keeps_the_wheel_from_a_container() {
    let mut stage = Stage::new();
    let scroll = stage.add(NodeID::nil(), "", UiScrollContainer::new(), [1.0; 2]);
    let page = stage.add(scroll, "", UiPanel::new(), [1.0, 3.0]);
    stage.add(NodeID::nil(), "", UiPanel::new(), [0.5; 2]);
    let tops = [500.0, 9.0].map(|place| {
        let wheel = InputEvent::WheelLines(Vector2::new(0.0, -5.0));
        stage.frame(&[at(place, place), wheel]);
        stage.ui.rect(page).unwrap().min.y
    });
    assert_eq!(tops, [0.0, -648.0]);
}

#[test]
fn a_container_scrolls_by_wheel_keys_thumb_and_wish_within_its_range() {
    let mut stage = Stage::new();
    let scroll = stage.add(NodeID::nil(), "", UiScrollContainer::new(), [1.0; 2]);
    let page = stage.add(scroll, "", UiPanel::new(), [1.0, 3.0]);
    let after = |stage: &mut Stage, events: &[InputEvent]| {
        stage.frame(events);
        -stage.ui.rect(page).unwrap().min.y
    };
    assert_eq!(
        after(
            &mut stage,
            &[
                at(9.0, 9.0),
                InputEvent::WheelLines(Vector2::new(0.0, -5.0))
            ]
        ),
        648.0
    );
    assert_eq!(after(&mut stage, &keys(&[KeyCode::End])), 2160.0);
    assert_eq!(
        after(
            &mut stage,
            &[
                at(1917.0, 1000.0),
                button(true),
                at(1500.0, 640.0),
                button(false)
            ]
        ),
        1080.0
    );
    stage
        .nodes
        .with_mut(scroll, |it: &mut UiScrollContainer| it.scroll_to(0.0, 0.2));
    assert_eq!(
        [after(&mut stage, &[]), after(&mut stage, &[])],
        [540.0, 0.0]
    );
    stage
        .nodes
        .with_mut(scroll, |it: &mut UiScrollContainer| it.scroll.y = 1e9);
    stage.frame(&[]);
    assert_eq!(
        stage
            .nodes
            .with(scroll, |it: &UiScrollContainer| it.scroll.y),
        Some(2160.0)
    );
}

#[test]
fn lists_and_pickers_report_what_was_chosen() {
    let mut stage = Stage::new();
    let options = ["Easy", "Hard"]
        .map(|it| UiDropdownOption::new(it, it))
        .into();
    let node = UiDropdown {
        options,
        selected_signals: list(&mut stage, "chose"),
        ..UiDropdown::new()
    };
    let dropdown = stage.corner("D", node, TopLeft);
    stage.click_at(Vec2::splat(50.0));
    assert_eq!(
        stage.click_at(Vec2::new(50.0, 150.0)),
        "D_hover_exit chose:1:Hard"
    );
    assert_eq!(
        stage
            .nodes
            .with(dropdown, |it: &UiDropdown| (it.open, it.selected_index)),
        Some((false, 1))
    );

    let mut tree = UiTreeList {
        toggled_signals: list(&mut stage, "toggled"),
        selected_signals: list(&mut stage, "chose"),
        ..UiTreeList::new()
    };
    let top = tree.push_root(UiTreeListItem::new("top"));
    tree.push_child(top, UiTreeListItem::new("leaf"));
    stage.corner("", tree, TopRight);
    assert_eq!(stage.click_at(Vec2::new(1800.0, 30.0)), "chose:1:leaf");
    assert_eq!(
        stage.click_at(Vec2::new(1735.0, 10.0)),
        "toggled:0:false:top"
    );
    assert_eq!(stage.click_at(Vec2::new(1800.0, 30.0)), "");
    assert_eq!(
        stage.click_at(Vec2::new(1800.0, 10.0)),
        "toggled:0:true:top chose:0:top"
    );

    let node = UiColorPicker {
        popup_open: true,
        color_changed_signals: list(&mut stage, "picked"),
        ..UiColorPicker::new()
    };
    stage.corner("P", node, Center);
    stage.frame(&[]);
    // The wheel's centre is 160 by 100 into the popup, and red lies to its right.
    assert_eq!(
        stage
            .frame(&[
                at(1040.0, 694.0),
                button(true),
                at(1500.0, 694.0),
                button(false)
            ])
            .rsplit(' ')
            .next(),
        Some("picked:1:0:0:1")
    );
    stage.click_at(Vec2::new(1000.0, 888.0));
    assert_eq!(
        stage.frame(&[InputEvent::Text("#00ff00".into())]),
        "picked:0:1:0:1"
    );
}

#[test]
fn arrows_and_the_pointer_move_the_focus_only_in_a_menu_that_a_script_has_focused() {
    let mut stage = Stage::new();
    let a = stage.corner("A", UiButton::new(), TopLeft);
    let b = stage.corner("B", UiButton::new(), TopRight);
    let field = stage.corner("F", UiTextBox::new(), BottomLeft);
    let press = |stage: &mut Stage, key| (stage.frame(&keys(&[key])), stage.ui.focused()).1;
    assert_eq!(press(&mut stage, KeyCode::Tab), a);
    assert_eq!(press(&mut stage, KeyCode::ArrowRight), a);
    stage.ui.focus(b);
    assert_eq!(
        press(&mut stage, KeyCode::ArrowLeft),
        b,
        "the menu opens after the key"
    );
    stage.frame(&[at(50.0, 50.0)]);
    assert_eq!(stage.ui.focused(), a);
    assert_eq!(press(&mut stage, KeyCode::ArrowRight), b);
    assert_eq!(stage.ui.lit().0, b);
    assert_eq!(press(&mut stage, KeyCode::ArrowDown), field);
    assert_eq!(press(&mut stage, KeyCode::ArrowRight), field);
    assert_eq!(press(&mut stage, KeyCode::ArrowUp), a);
    stage.edit(b, |it| it.visible = false);
    assert_eq!(press(&mut stage, KeyCode::ArrowDown), a);
    stage.ui.focus(NodeID::nil());
    assert!(press(&mut stage, KeyCode::KeyA).is_nil());
}

#[test]
fn a_resting_pointer_and_a_refused_wish_leave_a_menu_as_it_is() {
    let mut stage = Stage::new();
    let a = stage.corner("A", UiButton::new(), TopLeft);
    let b = stage.corner("B", UiButton::new(), TopRight);
    stage.ui.focus(b);
    stage.frame(&[at(50.0, 50.0)]);
    assert_eq!(stage.ui.lit().0, b);
    let panel = stage.corner("", UiPanel::new(), Center);
    stage.ui.focus(panel);
    assert_eq!(stage.frame(&[]), "");
    assert_eq!(
        stage.frame(&keys(&[KeyCode::ArrowLeft])),
        "B_hover_exit A_hover_enter"
    );
    assert_eq!(stage.ui.focused(), a);
}

#[test]
fn a_held_enter_submits_once_and_does_not_press_what_is_focused_next() {
    let mut stage = Stage::new();
    let field = stage.corner("F", UiTextBox::new(), TopLeft);
    let next = stage.corner("A", UiButton::new(), TopRight);
    let key = KeyCode::Enter;
    let enter = |down| [InputEvent::Key { key, down }];
    stage.ui.focus(field);
    stage.frame(&[]);
    assert_eq!(stage.frame(&enter(true)), "F_submitted:");
    stage.ui.focus(next);
    assert_eq!(stage.frame(&enter(true)), "F_unfocused A_hover_enter");
    assert_eq!([true, false].map(|it| stage.frame(&enter(it))), ["", ""]);
}
