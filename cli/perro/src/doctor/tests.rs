use super::*;

const SETTINGS: &str = "[project]\nname = 'Game'\nmain_scene = 'res://main.scn'\n";

/// `severity check file:line` for each finding.
fn findings(files: &[(&str, &str)]) -> Vec<String> {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in [("project.toml", SETTINGS), ("res/main.scn", "[A] [/A]")]
        .iter()
        .chain(files)
    {
        crate::disk::write(&root.path().join(path), text).unwrap();
    }
    examine(root.path()).findings.iter().map(brief).collect()
}

fn brief(it: &Finding) -> String {
    assert!(!it.diagnostic.advice().is_empty(), "{}", it.diagnostic);
    let line = it.diagnostic.location().map_or(0, |at| at.line());
    format!(
        "{} {} {}:{line}",
        it.severity.name(),
        it.check,
        it.diagnostic.file().unwrap()
    )
}

const HERO: &str = r#"use perro_api::prelude::*;
#[State] struct Hero { pub speed: f32, secret: f32, pub seen: HashMap<u8, u8>,
    pub idle: bool }
lifecycle!({ fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
    // get_var!(ctx.run, other, "remark"); texture_load!(ctx.res, "res://remark.png");
    texture_load!(ctx.res, "res://gone.png");
    get_var!(ctx.run, other, var!("sped"));
    set_var!(ctx.run, other, "secret", variant!(1));
    call_method!(ctx.run, other, method!("plain"), params![]);
    signal_connect_pairs!(ctx.run, ctx.id, [("hit", "hurt"), ("miss", "dodge")]);
    get_var!(ctx.run, ctx.id, "seen");
    let now = Instant::now();
    for it in &state.seen { x.sin(); y.cos(); }
    (scene_load!(ctx.run, format!("res://levels/{n}.scn")), "res://wave.panim", "res://bad.wgsl");
}});
methods!({ pub fn plain(&self) {} pub fn hurt(&self, ctx: &mut ScriptContext<'_, API>) {} });
#[cfg(test)] mod tests { fn a() { Instant::now(); } }
"#;

#[test]
fn one_fault_for_each_check_gives_exactly_those() {
    let scene = "[A] script = \"res://hero.rs\" script_vars = { speed = 1,\n secret = 2 }\n [Sprite2D] texture = \"res://absent.png\"\n colour = 1 [/Sprite2D] [/A]
        [B] parent = @A root_of = \"res://levels/1.scn\" script = \"dlc://Other/a.rs\" [/B] # \"res://remark.png\"";
    let clip = "[Animation]\n[/Animation]\n[Objects]\nA = Node2D\n[/Objects]\n[Frame0]\n@A {\nset_var = { name = \"secret\", value = 1 }\n}\n[/Frame0]\n";
    let found = findings(&[
        (
            "project.toml",
            &format!("{SETTINGS}icon = 'res://logo.png'\n[graphics]\nvsinc = true"),
        ),
        ("res/main.scn", scene),
        ("res/hero.rs", HERO),
        ("res/levels/1.scn", "$root = @L [L] [/L]"),
        ("res/wave.panim", clip),
        (
            "res/bad.wgsl",
            "fn shade_material(in: FragmentInput) -> vec4<f32> {\n return nothing; }",
        ),
        ("res/spare.pmat", "color = (1, 0, 0)"),
        (
            "dlcs/Maps/list.json",
            "[\"res://main.scn\",\n \"res://Main.scn\",\n \"dlc://Maps/none.scn\"]",
        ),
    ]);
    let wanted = [
        "error path_case dlcs/Maps/list.json:2",
        "error reference dlcs/Maps/list.json:3",
        "error settings project.toml:4",
        "warning settings project.toml:6",
        "error shader res/bad.wgsl:2",
        "warning unused_pub res/hero.rs:3",
        "warning script_path res/hero.rs:6",
        "warning member res/hero.rs:7",
        "warning member res/hero.rs:8",
        "warning member res/hero.rs:9",
        "warning member res/hero.rs:10",
        "warning self_access res/hero.rs:11",
        "warning determinism res/hero.rs:12",
        "warning determinism res/hero.rs:13",
        "note determinism res/hero.rs:13",
        "warning scene_var res/main.scn:2",
        "error reference res/main.scn:3",
        "warning scene res/main.scn:4",
        "error reference res/main.scn:5",
        "warning unused_asset res/spare.pmat:0",
        "warning scene_var res/wave.panim:8",
    ];
    assert_eq!(found, wanted);
}

#[test]
fn what_the_game_refuses_is_an_error_at_the_same_place() {
    for (path, text, wanted) in [
        ("project.toml", "[project", "error settings project.toml:1"),
        (
            "input_map.toml",
            "[jump]\nkeys = 1",
            "error settings input_map.toml:2",
        ),
        ("deps.toml", "\n[", "error settings deps.toml:2"),
        ("res/main.scn", "\n[A]", "error scene res/main.scn:2"),
        (
            "dlcs/A/a.csv",
            "key,path\na,res://no.png\nb,dlc://self/a.csv",
            "error reference dlcs/A/a.csv:2",
        ),
        (
            "project.toml",
            &format!("{SETTINGS}[demo]\nexclude = ['res://*.scn']"),
            "error edition project.toml:3",
        ),
        ("res/a.rs", "\nfn (", "error script res/a.rs:2"),
        ("res/icon.png", "no image", "error asset res/icon.png:0"),
    ] {
        let mut found = findings(&[(path, text)]);
        found.retain(|it| !it.contains("unused_asset"));
        assert_eq!(found, [wanted]);
    }
}

#[test]
fn the_looks_have_no_error() {
    let found =
        examine(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/projects/looks").as_ref());
    let errors = Vec::from_iter(
        found
            .findings
            .iter()
            .filter(|it| it.severity == Severity::Error)
            .map(brief),
    );
    assert!(
        errors.is_empty() && !found.findings.is_empty(),
        "{errors:?}"
    );
}
