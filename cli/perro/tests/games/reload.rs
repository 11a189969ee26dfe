//! Files that are saved while `perro dev` runs.

use crate::{
    process::{COMPILING, PLAYING, Run, Running},
    project::{Greeter, Project, line_of},
};
use rustix::process::Signal;
use std::{
    fs,
    sync::{Mutex, MutexGuard, PoisonError},
};

const KEEPER: &str = "res/keeper.rs";
const HELD: &str =
    r#"1 3 ["kept"] Purse { coins: 5 } Secret { bits: 9 } Some("1") "Hello" rang=true"#;

/// The project `live`, running, for one test at a time.
struct Live {
    game: Running,
    project: Project,
    /// How much of each stream was there before the latest edit.
    seen: [usize; 2],
    _turn: MutexGuard<'static, ()>,
}

impl Live {
    fn start() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let project = Project::copy("cli/perro/tests/games/projects/live", false);
        let game = project.start_dev(&[], &[]);
        let mut live = Self {
            game,
            project,
            seen: [0; 2],
            _turn: turn,
        };
        live.shows(&format!("edition 0: {HELD}"));
        live
    }

    /// Waits until one of the streams has `text`, after the latest edit.
    #[track_caller]
    fn shows(&mut self, text: &str) -> Run {
        let [out, err] = self.seen;
        let has_it =
            |run: &Run| run.stdout[out..].contains(text) || run.stderr[err..].contains(text);
        let run = self.game.wait_until(PLAYING, has_it);
        assert!(
            run.status.is_none() && has_it(&run),
            "`{text}` is missing: {run}"
        );
        run
    }

    fn edit(&mut self, path: &str, changes: &[(&str, &str)]) -> &mut Self {
        let replace = |text: String, (old, new): &(&str, &str)| {
            assert!(text.contains(old), "{old}");
            text.replacen(old, new, 1)
        };
        let text = changes.iter().fold(self.project.read(path), replace);
        self.write(path, &text)
    }

    fn write(&mut self, path: &str, text: &str) -> &mut Self {
        let run = self.game.wait_until(PLAYING, |_| true);
        self.seen = [run.stdout.len(), run.stderr.len()];
        self.project.write(path, text);
        self
    }

    fn quit(self) -> Run {
        self.game.signal(Signal::INT);
        self.game.finish(PLAYING)
    }
}

#[test]
fn twenty_edits_run_and_a_bad_one_is_reported_while_the_game_lives() {
    let mut live = Live::start();
    let (original, body) = (live.project.read(KEEPER), "let text = ");
    let line = line_of(&original, body);
    for edition in 1..=20 {
        let text = original.replace("EDITION: u32 = 0", &format!("EDITION: u32 = {edition}"));
        match edition {
            7 => {
                live.write(KEEPER, &text.replace(body, "let text: u8 = "));
                live.shows("the old scripts run on")
                    .says(&format!("res/keeper.rs:{line}:"))
                    .never_says("\x1b[");
            }
            13 => {
                live.write(
                    KEEPER,
                    &text.replace(body, "Vec::<u8>::new().remove(0); let text = "),
                );
                live.shows(&format!("res://keeper.rs:{line}:"))
                    .says("panicked in on_update");
            }
            _ => {
                live.write(KEEPER, &text)
                    .shows(&format!("edition {edition}: {HELD}"));
                // The bell is rung by its own handler, which a stopped instance misses.
                if edition < 13 {
                    live.shows(&format!("the bell rings in edition {edition}\n"));
                }
            }
        }
    }
    let folder = live
        .project
        .root
        .join("target/run")
        .join(live.game.id().to_string());
    assert!(fs::read_dir(&folder).unwrap().count() <= 5);
    let run = live.quit();
    assert_eq!(
        run.fails()
            .stderr
            .matches("[perro][reload] scripts in ")
            .count(),
        19,
        "{run}"
    );
    assert!(!folder.exists());
}

#[test]
fn fields_are_carried_by_name_and_old_memory_is_never_taken_for_another_type() {
    let mut live = Live::start();
    live.edit(
        KEEPER,
        &[
            (
                "    pub dial: i32,\n",
                "    #[default = 200]\n    first: u8,\n",
            ),
            ("    rings: u32,", "    rings: u32,\n    pub dial: i32,"),
            (
                "rang={}\", *rings > 0",
                "rang={} {}\", *rings > 0, it.first",
            ),
        ],
    );
    live.shows(&format!("{HELD} 200")).never_says("warning");

    // Each new type has the size of the old one.
    live.edit(
        KEEPER,
        &[
            ("lives: u32", "lives: f32"),
            ("bits: u32", "bits: f32"),
            ("coins: i32,", "gems: i16,\n    coins: i16,"),
        ],
    );
    live.shows(r#"1 3.0 ["kept"] Purse { gems: 0, coins: 5 } Secret { bits: 0.0 }"#);
    live.shows("[perro][reload]")
        .says_once("has changed")
        .says("the type of `secret`");

    live.edit(
        KEEPER,
        &[(
            "words: Vec<String>",
            "#[default = panic!(\"no default\")]\n    words: Vec<Box<str>>",
        )],
    );
    live.shows("the old scripts run on").says("no default");
    live.edit(
        KEEPER,
        &[
            ("panic!(\"no default\")", "Vec::new()"),
            ("u32 = 0", "u32 = 1"),
        ],
    )
    .shows("edition 1: 1 3.0");
    live.quit().succeeds();
}

#[test]
fn scripts_can_be_added_renamed_and_deleted() {
    let mut live = Live::start();
    let guest = "use perro_api::prelude::*;
        #[State] struct Guest { age: u32 }
        lifecycle!({
            fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
                with_state_mut!(ctx.run, Guest, ctx.id, |it| it.age = 4);
                println!(\"guest arrives\");
            }
            fn on_removal(&self, ctx: &mut ScriptContext<'_, API>) {
                println!(\"{} leaves at {:?}\", module_path!(), with_state!(ctx.run, Guest, ctx.id, |it| it.age));
            }
        });";
    // The scene comes first, and its script sorts before the one that runs.
    live.edit(
        "res/main.scn",
        &[(
            "parent = $root",
            "parent = $root\nscript = \"res://a_guest.rs\"",
        )],
    )
    .shows("stays as it was");
    live.write("res/a_guest.rs", guest).shows("guest arrives");
    live.shows("the bell rings");

    let [old, new] =
        ["a_guest.rs", "visitor.rs"].map(|name| live.project.root.join("res").join(name));
    live.write("res/notes.txt", "");
    fs::rename(old, &new).unwrap();
    live.shows("[perro][reload] scripts");
    fs::remove_file(new).unwrap();
    live.shows("::visitor leaves at Some(4)");
    live.shows("res://visitor.rs is gone");
    // The scene still names it, and names a field before the script has that.
    live.write("res/a_guest.rs", guest).shows("guest arrives");
    live.edit(
        "res/main.scn",
        &[("a_guest.rs\"", "a_guest.rs\"\nscript_vars = { hat = 9 }")],
    )
    .shows("`hat`");
    live.edit(
        "res/a_guest.rs",
        &[
            ("age: u32", "age: u32, pub hat: u32"),
            ("|it| it.age))", "|it| it.hat))"),
        ],
    )
    .shows("[perro][reload] scripts");
    let run = live.quit();
    assert_eq!(
        run.succeeds().stdout.matches("guest arrives").count(),
        2,
        "{run}"
    );
    assert!(run.stdout.contains("::a_guest leaves at Some(9)"), "{run}");
}

#[test]
fn a_task_outlives_the_reload_of_another_script_but_not_of_its_own() {
    let mut live = Live::start();
    let beat = "use perro_api::{prelude::*, task::*};
        lifecycle!({ fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
            task_start!(ctx.run, ctx.id, async |task| loop { task.wait(0.1).await; println!(\"beat\") });
        }});";
    live.write("res/beat.rs", beat)
        .shows("[perro][reload] scripts");
    let attach = "static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| { let id = create_node!(ctx.run, Node3D); script_attach!(ctx.run, id, \"res://beat.rs\"); });";
    let hook = "fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {";
    live.edit(KEEPER, &[(hook, &format!("{hook} {attach}"))])
        .shows("beat");
    live.edit(KEEPER, &[(attach, ""), ("u32 = 0", "u32 = 1")])
        .shows("edition 1")
        .never_says("ended tasks");
    live.write("res/unrelated.txt", "").shows("beat");
    live.edit("res/beat.rs", &[("0.1", "0.2")])
        .shows("ended tasks that were running (1)");
    live.quit().succeeds();
}

#[test]
fn data_reloads_in_place_beside_another_projects_game() {
    let mut live = Live::start();
    let other = Greeter::take();
    other
        .start(&["dev", "--headless"], &[])
        .finish(COMPILING)
        .is_clean()
        .prints(&[Greeter::GREETING]);

    live.edit("res/main.scn", &[("dial = 1", "dial = 8")])
        .shows(": 8 3 [\"kept\"]");
    live.edit("res/items.csv", &[("sword,1", "sword,2")])
        .shows("Some(\"2\")");
    live.edit("localization.csv", &[("Hello", "Howdy")])
        .shows("\"Howdy\"");
    live.edit("input_map.toml", &[("Space", "KeyW")])
        .shows("[perro][reload] input_map.toml");
    live.write("input_map.toml", "[jump")
        .shows("the actions stay as they were");
    live.write("localization.csv", "word,en\n")
        .shows("localization.csv:1");
    live.write("res/items.csv", "name,cost\n\"sword,3")
        .shows("items.csv:2");
    live.edit(KEEPER, &[("u32 = 0", "u32 = 1")]).shows(
        "edition 1: 8 3 [\"kept\"] Purse { coins: 5 } Secret { bits: 9 } Some(\"2\") \"Howdy\"",
    );
    live.quit().succeeds();
}
