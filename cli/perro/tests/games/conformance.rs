//! Scripts see what they see in reference Perro.
//! The files in `projects/conformance/expected/` are its recorded output: never edit them.

use crate::project::{Game, MODES, checkout};
use std::fs;

const SOURCE: &str = "cli/perro/tests/games/projects/conformance";
static CONFORMANCE: Game = Game::new(SOURCE);

fn assert_matches_recording(probe: &str) {
    let recording = checkout(&format!("{SOURCE}/expected/{probe}.txt"));
    let recording = fs::read_to_string(recording).unwrap();
    for mode in MODES {
        let run = CONFORMANCE.play(mode, &format!("probes/{probe}"), 10_000, &[]);
        let lines = run.succeeds().stdout.lines();
        let lines: Vec<_> = lines.filter(|line| line.starts_with("probe: ")).collect();
        for (line, recorded) in lines.iter().zip(recording.lines()) {
            assert_eq!(*line, recorded, "{run}");
        }
        assert_eq!(lines.len(), recording.lines().count(), "{run}");
    }
}

macro_rules! probes {
    ($($probe:ident),* $(,)?) => {$(
        #[test]
        fn $probe() {
            assert_matches_recording(stringify!($probe));
        }
    )*};
}

probes!(
    animation,
    by_name,
    collections,
    csv,
    jobs,
    json,
    lifecycle_attach,
    lifecycle_load,
    localization,
    math,
    meshes,
    modules,
    navmesh,
    navmesh_paths,
    node_defaults,
    physics_2d,
    physics_3d,
    queries,
    random,
    scene_instancing,
    scene_values,
    signals,
    state_vars,
    timers,
    transforms,
    tree_edits,
    ui_fields,
    variant_shapes,
);
