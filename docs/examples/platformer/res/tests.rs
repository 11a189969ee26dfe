//! `perro test` runs these.
#![cfg(test)]
use crate::player::motion::{Intent, Motion};
use crate::save::{Record, Save};
use perro_api::prelude::*;

const DT: f32 = 1.0 / 60.0;
const PRESS: Intent = Intent { steer: 0.0, jump_pressed: true, jump_held: true };

fn fall(motion: &mut Motion, steps: u32) {
    for _ in 0..steps {
        motion.step(Intent::default(), false, DT);
    }
}

#[test]
fn a_jump_may_come_a_little_late_or_a_little_early() {
    for (steps, jumps) in [(4, true), (9, false)] {
        let mut late = Motion::default();
        late.step(Intent::default(), true, DT);
        fall(&mut late, steps);
        assert_eq!(late.step(PRESS, false, DT), jumps);

        let mut early = Motion::default();
        early.step(PRESS, false, DT);
        fall(&mut early, steps);
        assert_eq!(early.step(Intent::default(), true, DT), jumps);
    }
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_only_one() {
    let tiles = |frames_held| {
        let mut game = perro_test::load!("res://levels/1.scn");
        let floor = game.step(10).read("Hero", |it: &CharacterBody2D| it.position.y);
        game.press(KeyCode::Space).step(frames_held).release(KeyCode::Space);
        let heights = (0..30).map(|_| game.step(1).read("Hero", |it: &CharacterBody2D| it.position.y) - floor);
        heights.fold(0.0, f32::max) as u32 / 16
    };
    assert_eq!((tiles(22), tiles(1)), (3, 1));
}

#[test]
fn a_plank_is_passed_from_below_and_stood_on() {
    let mut game = perro_test::load!("res://levels/1.scn");
    game.with("Hero", |ctx| set_global_pos_2d!(ctx.run, ctx.id, Vector2::new(25.0, -8.0) * 16.0));
    game.with("Hero", |ctx| call_method!(ctx.run, ctx.id, func!("bounce"), params![]));
    assert_eq!(game.step(90).read("Hero", |it: &CharacterBody2D| (it.position.y / 16.0).round()), -6.0);
}

#[test]
fn enter_and_the_autopilot_lead_from_the_title_to_the_end() {
    let mut game = perro_test::load!("res://main.scn");
    for heading in ["Home at last!", "Home at last!", "Good dog! The end"] {
        game.step(5).press(KeyCode::Enter).step(1).release(KeyCode::Enter).step(5);
        game.with("Hero", |ctx| set_var!(ctx.run, ctx.id, var!("autopilot"), variant!(true)));
        assert_eq!(game.step(1800).read("Heading", |it: &UiLabel| it.text.to_string()), heading);
    }
    let save = Save::from_json(&FileMod::load_string("user://save.json").unwrap()).unwrap();
    assert_eq!(save.records.len(), 3);
}

#[test]
fn a_gamepad_starts_a_level_and_running_blindly_loses_it() {
    let mut game = perro_test::load!("res://main.scn");
    game.step(5).press_button(GamepadButton::Bottom).step(1).release_button(GamepadButton::Bottom).step(5);
    game.set_axis(GamepadAxis::LeftStickX, 1.0);
    for _ in 0..3 {
        // One jump onto the first ledge, and none over the brook behind it.
        game.step(55).press_button(GamepadButton::Bottom).step(20).release_button(GamepadButton::Bottom).step(145);
    }
    assert_eq!(game.step(60).read("Heading", |it: &UiLabel| it.text.to_string()), "Out of hearts");
}

#[test]
fn a_late_jump_does_not_dismiss_the_result() {
    let mut game = perro_test::load!("res://main.scn");
    let jump_leaves_a_result = |game: &mut perro_test::Game| {
        game.press(KeyCode::Space).step(2).release(KeyCode::Space).step(2);
        game.with("Game", |ctx| query_first!(ctx.run, all(name["Result"])).is_some())
    };
    game.step(5).press(KeyCode::Enter).step(1).release(KeyCode::Enter).step(5);
    game.with("Hero", |ctx| signal_emit!(ctx.run, signal!("level_lost"), params![ctx.id]));
    // The player still steers, and a stick can move the focus too.
    for steer in [1.0, 0.0, -1.0, 0.0, 1.0, 0.0] {
        assert!(jump_leaves_a_result(game.set_axis(GamepadAxis::LeftStickX, steer)), "{steer}");
    }
    assert!(!jump_leaves_a_result(game.step(15)));
}

#[test]
fn a_save_comes_back_unless_it_is_damaged() {
    let mut save = Save::default();
    save.add_run(1, Record { millis: 9000, fireflies: 3 });
    save.add_run(1, Record { millis: 12000, fireflies: 7 });
    assert_eq!(save.records, [Record { millis: 9000, fireflies: 7 }]);
    let text = JSONMod::stringify(&save.to_variant()).unwrap();
    assert_eq!(Save::from_json(&text), Some(save));
    for damaged in ["", "[]", &text[..20], &text.replace("9000", "-1"), &text.replace("\"en\"", "\"xx\"")] {
        assert_eq!(Save::from_json(damaged), None, "{damaged}");
    }
}
