// Run with `perro test`. None of these opens a socket.
#![cfg(test)]
use crate::client::timeline::Timeline;
use crate::shared::{protocol::*, rules::*, table::Table};
use perro_api::prelude::*;

#[test]
fn only_a_whole_and_sane_message_is_read() {
    let state = Message::State(Snapshot {
        you: Some(1),
        phase: Phase::Forfeit,
        score: [4, 2],
        puck: home(1),
        ..Snapshot::default()
    });
    for message in [Message::Aim(home(0)), state] {
        let frame = message.encode();
        assert_eq!(Message::decode(&frame), Some(message));
        assert!((0..frame.len()).all(|end| Message::decode(&frame[..end]).is_none()));
        assert_eq!(Message::decode(&[frame, vec![0]].concat()), None);
    }
    for wild in [f32::NAN, f32::INFINITY, -1e9] {
        assert_eq!(Message::decode(&Message::Aim(Vector2::splat(wild)).encode()), None);
    }
}

#[test]
fn the_puck_moves_evenly_between_snapshots_that_come_unevenly() {
    let (mut timeline, mut shown) = (Timeline::default(), Vec::new());
    let mut sent = (0..).step_by(2).peekable();
    for frame in 0..240 {
        while let Some(tick) = sent.next_if(|tick| tick + tick % 4 / 2 <= frame) {
            timeline.push(Snapshot { tick, puck: Vector2::splat(tick as f32), ..Snapshot::default() });
        }
        shown.push(timeline.advance(1.0 / 60.0, 4.0).unwrap().puck.x);
    }
    assert!(shown[120..].windows(2).all(|it| nearly_eq(it[1] - it[0], 1.0, 0.1)));
}

#[test]
fn bots_finish_a_match_and_the_puck_stays_on_the_table() {
    let mut game = perro_test::load!("res://shared/table.scn");
    let has_ended = (0..10 * 60 * TICKS_PER_SECOND).any(|_| {
        let now = game.step(1).with("Table", |ctx| with_state!(ctx.run, Table, ctx.id, Table::now)).unwrap();
        assert!(now.puck.y.abs() < HALF_TABLE.y);
        now.has_ended() && now.score[now.favoured] == WINNING_SCORE
    });
    assert!(has_ended);
}

#[test]
fn keys_alone_lead_through_a_match_against_the_bot() {
    let mut game = perro_test::load!("res://client/client.scn");
    let card = |game: &perro_test::Game| {
        game.read("Card", |it: &UiNode| it.visible).then(|| game.read("Heading", |it: &UiLabel| it.text.to_string()))
    };
    for key in [KeyCode::ArrowDown, KeyCode::Enter, KeyCode::Escape] {
        game.step(3).press(key).step(3).release(key);
    }
    assert_eq!(card(&game).as_deref(), Some("Paused"));
    // The player resumes, and leaves the goal open.
    game.press(KeyCode::Enter).step(3).release(KeyCode::Enter).press(KeyCode::KeyW).step(3);
    let result = (0..600).find_map(|_| card(game.step(TICKS_PER_SECOND)));
    assert_eq!(result.as_deref(), Some("You lose"));
    assert_eq!(card(game.press(KeyCode::Enter).step(3).release(KeyCode::Enter).step(3)), None);
}
