//! `--demo`, `--playtest` and `--tools`.

use crate::process::PLAYING;
use crate::project::{Greeter, start_game};
use std::{env::consts::ARCH, fs};

const PROBE: &str = r#"use perro_api::prelude::*;
lifecycle!({ fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
    let mut has = Vec::new();
    demo_exclude!({ has.push(crate::late::boss::NAME); scene_load!(ctx.run, "res://late/boss.scn").unwrap(); });
    playtest_include!({ has.push("feedback") });
    #[cfg(feature = "perro-tools")] has.push(crate::cheat_tool::NAME);
    has.extend(get_child!(ctx.run, ctx.id, "Gate").map(|_| "gate"));
    has.extend(perro_api::modules::file::exists(&format!("res://late/{}.txt", "lore")).then_some("lore"));
    perro_api::modules::file::save_string("user://save", "").unwrap();
    println!("{} step={}", has.join(" "), fixed_delta_time!(ctx.run));
    close_app!(ctx.run);
}});"#;

#[test]
fn each_variant_has_its_own_content_settings_and_saves_and_a_demo_ships_nothing_of_the_rest() {
    let (project, data) = (Greeter::take(), tempfile::tempdir().unwrap());
    let tables = "[demo]\nexclude = ['res://late/**']\nruntime.target_fixed_update = 25\n";
    project.write("project.toml", project.read("project.toml") + tables);
    project.write("res/greeter.rs", PROBE);
    project.write("res/main.scn", "[Top] script = \"res://greeter.rs\" [/Top] [Gate] parent = @Top tags = [demo_exclude] root_of = \"res://late/boss.scn\" [/Gate]");
    project.write("res/late/boss.rs", "pub const NAME: &str = \"Zorblax\";");
    project.write(
        "res/late/boss.scn",
        "$root = @Zorblax [Zorblax] [/Zorblax] [Zorblaxling] parent = $root [/Zorblaxling]",
    );
    project.write("res/late/lore.txt", "Zorblax wins");
    project.write("res/cheat.tool.rs", "pub const NAME: &str = \"cheat\";");
    let vars = [("XDG_DATA_HOME", data.path().to_str().unwrap())];
    let saves = || {
        ["Greeter", "Greeter_Playtest"].map(|it| data.path().join(it).join("data/save").exists())
    };

    project
        .dev(&["--playtest", "--tools"], &vars)
        .succeeds()
        .prints(&["Zorblax feedback cheat gate lore step=0.02"]);
    assert_eq!(saves(), [false, true]);
    project
        .dev(&["--demo"], &vars)
        .succeeds()
        .prints(&[" step=0.04"]);
    assert_eq!(saves(), [true, true]);

    project.perro("build --headless --demo").succeeds();
    let demo = project
        .root
        .join(format!(".output/demo/Greeter-linux-{ARCH}/game"));
    start_game(&demo, &vars)
        .finish(PLAYING)
        .is_clean()
        .prints(&[" step=0.04"]);
    project.build().succeeds();
    project
        .play_output(&vars)
        .is_clean()
        .prints(&["Zorblax gate lore step=0.02"]);
    let traces = |game| {
        ["Zorblax", "late/boss"]
            .map(|it| String::from_utf8_lossy(&fs::read(game).unwrap()).contains(it))
    };
    assert_eq!(
        [&demo, &project.output()].map(traces),
        [[false; 2], [true; 2]]
    );

    project.write(
        "res/leak.rs",
        "pub const LORE: &str = include_str!(\"./late/lore.txt\");",
    );
    project
        .perro("build --headless --demo")
        .fails()
        .says("left out by `exclude`")
        .says("res/leak.rs:1:");
    project.edit("res/main.scn", "tags = [demo_exclude]", "");
    project
        .perro("build --headless --demo")
        .fails()
        .says("left out by `exclude` under `[demo]`")
        .says("res/main.scn:1:");
}
