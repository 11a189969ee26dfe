// Plays the game with no window. `perro test` runs these.
#![cfg(test)]
use crate::game::{Game, Phase, Progress, ROUND_SECONDS, TOYS};
use perro_api::prelude::*;

const SECOND: u32 = 60;

fn progress(game: &mut perro_test::Game) -> Progress {
    let state = game.with("Game", |ctx| with_state!(ctx.run, Game, ctx.id, |it| it.progress));
    state.expect("the game has its script")
}

#[test]
fn the_autopilot_fetches_every_toy_in_time() {
    let mut game = perro_test::load!("res://main.scn");
    let mut frames = 0..ROUND_SECONDS as u32 * SECOND;
    assert!(frames.any(|_| progress(game.step(1)).fetched == TOYS));
}

#[test]
fn the_clock_stops_in_a_pause_and_runs_out_after_it() {
    let mut game = perro_test::load!("res://main.scn");
    game.press(KeyCode::Enter).step(SECOND);
    let paused = progress(game.press(KeyCode::Escape).step(1));
    let later = progress(game.release(KeyCode::Escape).step(SECOND));
    assert_eq!(later.seconds_left, paused.seconds_left);
    game.press(KeyCode::Escape).step(ROUND_SECONDS as u32 * SECOND);
    assert_eq!(progress(&mut game).phase, Phase::Lost);

    assert!(game.read("Dialog", |it: &UiNode| it.visible));
    let words = ["Clock", "Heading", "Detail"].map(|name| game.read(name, |it: &UiLabel| it.text.to_string()));
    assert_eq!(words, ["0:00", "Time for bed", "You have fetched 0 of 5 toys."]);
    game.release(KeyCode::Enter).step(1).press(KeyCode::Enter).step(2);
    assert_eq!(progress(&mut game).phase, Phase::Playing);
    assert!(!game.read("Dialog", |it: &UiNode| it.visible));
}

#[test]
fn the_camera_does_not_pass_through_the_kennel_or_the_crates() {
    for behind in [Vector3::new(-1.5, 1.02, -5.5), Vector3::new(-3.85, 1.02, 1.8)] {
        let mut game = perro_test::load!("res://main.scn");
        game.press(KeyCode::Enter).step(SECOND);
        let in_the_open = game.read("Camera", |it: &Node3D| it.position.z);
        game.with("Dog", move |ctx| set_global_pos_3d!(ctx.run, ctx.id, behind));
        let there = game.step(2).read("Camera", |it: &Node3D| it.position.z);
        assert!(in_the_open > 3.5 && there < 2.0, "{behind}: {in_the_open}, {there}");
    }
}

#[test]
fn a_gamepad_runs_the_way_that_the_camera_looks() {
    let mut game = perro_test::load!("res://main.scn");
    game.press_button(GamepadButton::Start).step(1);
    game.set_axis(GamepadAxis::RightStickX, 1.0).step(40); // About a quarter turn to the right.
    game.set_axis(GamepadAxis::RightStickX, 0.0);
    let from = game.read("Dog", |it: &Node3D| it.position);
    game.set_axis(GamepadAxis::LeftStickY, 1.0).step(SECOND / 2);
    let gone = game.read("Dog", |it: &Node3D| it.position) - from;
    assert!(gone.x > 2.0 && gone.z.abs() < 0.5, "{gone}");
}
