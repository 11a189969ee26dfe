//! The sample games are healthy, and still play as they did when they were recorded.

use crate::project::Project;

fn check(name: &str) {
    let project = Project::copy(&format!("docs/examples/{name}"), false);
    project.perro("doctor").succeeds().never_says("warning:");
    let replayed = project.perro("replay play.rec --headless --verify");
    replayed.is_clean().says("Verified");
}

#[test]
fn the_platformer_plays_as_recorded() {
    check("platformer");
}

#[test]
fn the_third_person_game_plays_as_recorded() {
    check("fetch");
}

#[test]
fn the_swarm_plays_as_recorded() {
    check("swarm");
}

#[test]
fn a_networked_match_plays_as_recorded_with_no_server() {
    check("hockey");
}
