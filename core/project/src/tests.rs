use std::path::{Component, Path};

use perro_baked::Settings;
use perro_baked::settings::*;
use perro_source::{Diagnostic, write_if_changed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use crate::reader::KEYS;
use crate::{Feature, Manifest, dependencies, load};
use perro_source::covers;

/// Three lines long.
const HEAD: &str = "[project]\nname = \"Game\"\nmain_scene = \"res://main.scn\"\n";

fn project(file: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for other in ["res/main.scn", "res/art/logo.png", "locale.csv"] {
        write_if_changed(&folder.path().join(other), b"").unwrap();
    }
    write_if_changed(&folder.path().join(file), bytes.as_ref()).unwrap();
    folder
}

fn shown(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(ToString::to_string).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> (Result<Settings, String>, Vec<String>) {
    let mut warnings = Vec::new();
    let result = load(project("project.toml", bytes).path(), &mut warnings);
    (result.map_err(|error| error.to_string()), shown(&warnings))
}

#[track_caller]
fn quietly(rest: &str) -> Settings {
    let (settings, warnings) = read(format!("{HEAD}{rest}"));
    assert_eq!(warnings, [""; 0]);
    settings.unwrap()
}

#[track_caller]
fn assert_says(text: &str, place: &str, words: &str) {
    let is_placed = text.contains(&format!(".toml:{place}\n"));
    assert!(
        is_placed && text.contains(words),
        "wanted {place} and {words:?} in\n{text}"
    );
}

#[test]
fn a_minimal_project_has_the_defaults() {
    let settings = quietly("");
    let (name, main_scene) = ("Game".into(), "res://main.scn".into());
    assert_eq!(
        settings,
        Settings {
            name,
            main_scene,
            ..Settings::DEFAULT
        }
    );
    assert_eq!(settings.runtime.fixed_step, Some(1.0 / 60.0));
    assert_eq!(settings.graphics.aspect_ratio.canvas(), [1920, 1080]);
}

#[test]
fn values_are_read_in_every_spelling() {
    let settings = quietly(
        r#"version = " 1.2 "
        company = " "
        icon = "res://art/logo.png"
        startup_splash = "res://icon.png"
        [graphics]
        aspect_ratio = "720x1280"
        hdr = " ON "
        texture_filter = "Pixel_Art"
        default_font = "system://courier_NEW"
        render_scale = 0.5
        [runtime]
        frame_rate_cap = 0x90
        target_fixed_update = 0.25
        [physics]
        gravity = -1_000
        [localization]
        default_locale = " DE "
        [web]
        keywords = ["a", " ", " b"]
        [steam]
        enabled = true
        app_id = 480
        main.depots = { 10 = "linux", 9 = "windows" }"#,
    );
    assert_eq!(
        (settings.version, settings.company),
        (Some("1.2".into()), None)
    );
    let graphics = settings.graphics;
    assert_eq!(graphics.aspect_ratio.canvas(), [1080, 1920]);
    assert_eq!((graphics.hdr, graphics.render_scale), (Hdr::On, 0.5));
    assert_eq!(graphics.texture_filter, TextureFilter::Nearest);
    assert_eq!(graphics.default_font, Font::System(SystemFont::CourierNew));
    assert_eq!(settings.runtime.frame_rate_cap, FrameRateCap::Fps(144.0));
    assert_eq!(settings.runtime.fixed_step, Some(0.25));
    assert_eq!(settings.physics.gravity, -1000.0);
    assert_eq!(settings.localization.default_locale, "de");
    assert_eq!(*settings.web.keywords, ["a", "b"]);
    let depots = [(9, Os::Windows), (10, Os::Linux)].map(|(id, os)| Depot { id, os });
    assert_eq!(
        (settings.steam.app_id, &*settings.steam.main_depots),
        (Some(480), &depots[..])
    );
}

#[test]
fn older_keys_mean_the_same_as_current_ones() {
    let older = "version = ''\n[metadata]\nversion = '2'\n[graphics]\nmsaa = true\n\
        [rendering]\ndefault_font = 'serif'\nui.pixel_snapping = false\n\
        [runtime]\ntarget_fps = 'Uncapped'\n[audio.propagation_3d]\nmax_bounces = 7";
    let current = "version = '2'\n[graphics]\nanti_alias = 'msaa4'\ndefault_font = 'serif'\n\
        [ui]\npixel_snapping = false\n\
        [runtime]\nframe_rate_cap = 'unlimited'\n[audio]\nmax_bounces_3d = 7";
    assert_eq!(quietly(older), quietly(current));
}

#[test]
fn a_suffixed_audio_key_beats_the_plain_one() {
    let audio = quietly("[audio]\nrays_per_tick = 5\nrays_per_tick_3d = 6").audio;
    assert_eq!((audio.rays_per_tick_2d, audio.rays_per_tick_3d), (5, 6));
}

#[test]
fn a_line_without_its_meant_effect_gets_one_located_warning() {
    for (rest, place, words) in [
        ("[graphics]\nvsinc = true", "5:1", "did you mean `vsync`?"),
        ("vsync = true", "4:1", "belongs in `[graphics]`"),
        ("[grafics]\nvsync = true", "4:2", "did you mean `graphics`?"),
        ("[physics]\nmass = 1", "5:1", "coef, gravity"),
        ("[steam]\n'main.depots' = {}", "5:1", "unknown table"),
        (
            "[rendering]\nui = 1",
            "5:1",
            "`rendering.ui` is not a table",
        ),
        ("[[demo]]", "4:3", "`demo` is not a table"),
        ("icon = 1", "4:8", "the default applies"),
        (
            "icon = 'res://Art/logo.png'",
            "4:8",
            "did you mean `res://art/logo.png`?",
        ),
        (
            "[localization]\ndefault_locale = 1",
            "5:18",
            "the default applies",
        ),
        ("[graphics]\nrender_scale = 2", "5:16", "so 1 applies"),
        ("[runtime]\nframe_rate_cap = -1", "5:18", "not capped"),
        (
            "[runtime]\nframe_rate_cap = 1e-300",
            "5:18",
            "so 0.001 applies",
        ),
        (
            "[runtime]\ntarget_fixed_update = 0",
            "5:23",
            "one fixed update",
        ),
        (
            "[runtime]\ntarget_fps = []\nframe_rate_cap = 9",
            "5:1",
            "`runtime.frame_rate_cap` is set",
        ),
        (
            "[audio]\nmax_bounces = 1\npropagation_2d.max_bounces = 2",
            "6:16",
            "`audio.max_bounces` is set",
        ),
        (
            "[demo.graphics]\nvsync = 1",
            "5:9",
            "`demo.graphics.vsync` must be",
        ),
        (
            "[playtest.ui]\npixel_snaping = true",
            "5:1",
            "`pixel_snapping`?",
        ),
        (
            "[demo]\nexclude = ['res://art/*', 'res://art']",
            "5:27",
            "matches no file",
        ),
    ] {
        let (settings, warnings) = read(format!("{HEAD}{rest}"));
        assert!(
            settings.is_ok() && warnings.len() == 1,
            "{rest}: {settings:?} {warnings:#?}"
        );
        assert_says(&warnings[0], place, words);
    }
}

#[test]
fn an_unusable_value_is_a_located_error() {
    for (rest, place, words) in [
        ("<<<<<<< HEAD\n", "4:1", "merge conflict"),
        ("version =\u{a0}'1'", "4:10", "not a plain space"),
        ("version = “1”", "4:11", "not a straight quote"),
        ("name = 'Again'", "4:1", "duplicate key"),
        ("icon = 'icon.png'", "4:8", "starts with `res://`"),
        ("icon = 'res://../x'", "4:8", "`..` segment"),
        ("version = 1", "4:11", "a string, not an integer"),
        ("[graphics]\nvsync = 'true'", "5:9", "without quotes"),
        ("[graphics]\nssao = 'Low'", "5:8", "did you mean `low`?"),
        (
            "[graphics]\naspect_ratio = '16 : 9'",
            "5:16",
            "two positive integers",
        ),
        (
            "[graphics]\ndefault_font = 'Ariel'",
            "5:16",
            "did you mean `Arial`?",
        ),
        ("[graphics]\nvirtual_width = 1", "5:1", "withdrawn"),
        ("[runtime]\nframe_rate_cap = '60'", "5:18", "without quotes"),
        ("[physics]\ngravity = 1e39", "5:11", "finite"),
        ("[physics]\ncoef = 0", "5:8", "above 0"),
        ("[audio]\nmax_bounces = 33", "5:15", "0 to 32"),
        ("[steam]\nenabled = true", "5:11", "`steam.app_id`"),
        ("[steam]\napp_id = 4294967296", "5:10", "0 to 4294967295"),
        ("[demo]\nexclud = []", "5:1", "did you mean `exclude`?"),
        ("[playtest]\nexclude = ['res://a//b']", "5:12", "no empty"),
    ] {
        assert_says(&read(format!("{HEAD}{rest}")).0.unwrap_err(), place, words);
    }
}

#[test]
fn what_is_required_is_named_when_absent() {
    assert!(read("").0.unwrap_err().contains("no `[project]` table"));
    assert_says(
        &read("[project]\nname = 'A'").0.unwrap_err(),
        "1:2",
        "no `main_scene`",
    );
    let folder = project("project.toml", format!("{HEAD}[localization]"));
    let error = |folder: &Path| load(folder, &mut Vec::new()).unwrap_err().to_string();
    assert!(error(&folder.path().join("res")).contains("no `project.toml`"));
    std::fs::remove_file(folder.path().join("locale.csv")).unwrap();
    assert_says(&error(folder.path()), "4:2", "`localization.csv`");
}

#[test]
fn an_edition_changes_no_setting() {
    assert_eq!(
        quietly("[demo.project]\nname = 'Taster'\n[playtest.physics]\ncoef = 2"),
        quietly("")
    );
}

#[test]
fn patterns_match_whole_paths_segment_by_segment() {
    for (pattern, expected) in [
        ("res://**", true),
        ("res://a/**/b/boss_1.ogg", true),
        ("res://**/boss_*.ogg", true),
        ("res://*/*/*", true),
        ("res://a/*.ogg", false),
        ("res://a/b", false),
        ("res://A/**", false),
        ("res://a/b/boss_?.ogg", false),
    ] {
        assert_eq!(
            covers(pattern, "res://a/b/boss_1.ogg"),
            expected,
            "{pattern}"
        );
    }
    assert!(!covers(&format!("{}b", "*a".repeat(60)), &"a".repeat(200)));
}

#[test]
fn dormant_keys_are_listed_on_request_only() {
    let rest = "[graphics]\nmeshlets = true\nvsync = true\nssao = 'off'\n[audio]\ndebug_rays = true\n[demo]";
    quietly(rest);
    let folder = project("project.toml", format!("{HEAD}{rest}"));
    let keys = Manifest::read(folder.path(), &mut Vec::new())
        .unwrap()
        .dormant_keys();
    let listed: Vec<_> = keys
        .iter()
        .map(|key| (key.key, key.at.line(), key.needs))
        .collect();
    assert_eq!(listed, [("graphics.meshlets", 5, Feature::Meshlets)]);
}

#[test]
fn an_edition_lays_its_tables_over_the_games_and_has_its_own_identity() {
    use perro_source::Edition;
    let rest = "[steam]\nenabled = true\napp_id = 1\ndemo_id = 2\n[physics]\ngravity = -1\ncoef = 2\n\
        [demo]\nexclude = ['res://late/**']\nphysics.coef = 3\n[playtest.project]\nname = 'Trial'\n";
    let read = |edition, more: &str| {
        let (folder, mut warnings) = (
            project("project.toml", format!("{HEAD}{rest}{more}")),
            Vec::new(),
        );
        Manifest::read_edition(folder.path(), edition, &mut warnings).map(|it| (it, warnings))
    };
    let [(full, _), (demo, quiet), (playtest, warnings)] =
        [Edition::Full, Edition::Demo, Edition::Playtest].map(|it| read(it, "").unwrap());
    let figures = |it: &Manifest| {
        (
            it.settings.physics.gravity,
            it.settings.physics.coef,
            it.settings.steam.app_id,
            it.selection.exclusions.len(),
        )
    };
    assert_eq!(
        [&full, &demo].map(figures),
        [(-1.0, 2.0, Some(1), 0), (-1.0, 3.0, Some(2), 1)]
    );
    assert!(quiet.is_empty() && warnings[0].message().contains("playtest_id"));
    assert_eq!(demo.settings.save_folder(), full.settings.save_folder());
    assert_eq!(
        playtest.settings.save_folder(),
        full.settings.save_folder() + "_Playtest"
    );
    let bad = "[demo.graphics]\nssao = 'some'";
    assert!(read(Edition::Full, bad).is_ok() && read(Edition::Demo, bad).is_err());
}

/// `clean` as other editors save it.
fn resaved(clean: &str) -> [Vec<u8>; 6] {
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    [
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace(" = ", "\t=\t").into(),
        clean.trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let rest = "description = '''\nCafé\n犬'''\n# remark\n[physics]\ncoef = 2\n";
    for bytes in resaved(&format!("{HEAD}{rest}")) {
        assert_eq!(read(bytes), (Ok(quietly(rest)), Vec::new()));
    }
    for bytes in resaved("[dependencies]\nrand = '0.9'\n") {
        let crates = dependencies(project("deps.toml", bytes).path(), &mut Vec::new());
        assert_eq!(crates.unwrap().to_string(), "rand = \"0.9\"\n");
    }
}

#[test]
fn only_a_projects_own_dependencies_are_kept() {
    let text = "[dependencies]\nperro_api = '1'\nrand = { path = '../r' }\n[dependences]";
    let mut warnings = Vec::new();
    let crates = dependencies(project("deps.toml", text).path(), &mut warnings).unwrap();
    assert_eq!(crates, "rand.path = '../r'".parse().unwrap());
    assert_says(&shown(&warnings)[0], "2:1", "belongs to the engine");
    assert_says(&shown(&warnings)[1], "4:2", "did you mean `dependencies`?");

    let read = |file, text| dependencies(project(file, text).path(), &mut Vec::new());
    assert!(read("other.toml", "").unwrap().is_empty());
    assert_says(
        &read("deps.toml", "[dependencies]\nrand = 1")
            .unwrap_err()
            .to_string(),
        "2:8",
        "in quotes",
    );
    assert_says(
        &read("deps.toml", "[dependencies").unwrap_err().to_string(),
        "1:14",
        "invalid TOML",
    );
}

#[test]
fn deep_nesting_is_an_error() {
    for rest in [
        format!("a = {}", "[".repeat(100_000)),
        format!("[{}a]", "a.".repeat(100_000)),
    ] {
        assert!(
            read(format!("{HEAD}{rest}"))
                .0
                .unwrap_err()
                .contains("project.toml")
        );
    }
}

#[test]
fn a_name_that_is_a_path_stays_in_its_folder() {
    for (name, slug, saves, warnings) in [
        ("My Café", "My_Caf_", "My_Café", 0),
        ("../Up", ".._Up", ".._Up", 1),
        ("..", "__", "__", 1),
        (".", "_", "_", 1),
        ("", "_", "_", 1),
    ] {
        let (settings, notes) = read(HEAD.replace("Game", name));
        let settings = settings.unwrap();
        assert_eq!(
            (&*settings.slug(), &*settings.save_folder(), notes.len()),
            (slug, saves, warnings)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_name_gives_one_plain_folder(name in r"[./\\: a\x00é]{0,5}") {
        let settings = Settings { name: name.into(), ..Settings::DEFAULT };
        for folder in [settings.slug(), settings.save_folder()] {
            let parts: Vec<_> = Path::new(&folder).components().collect();
            prop_assert_eq!(parts, [Component::Normal(folder.as_ref())]);
            prop_assert!(!folder.contains(['\\', ':', '\0']));
        }
    }

    #[test]
    fn any_value_of_any_key_is_used_or_reported_at_its_line(
        key in prop::sample::select(&KEYS[2..]),
        value in r"-?[0-9]{1,22}|-?[0-9]\.[0-9]e-?[0-9]{1,3}|-?inf|nan|true|\[1\]|\{a = 1\}|1979-05-27|'(res://)?[a-z:./ ]{0,4}'",
    ) {
        let text = format!("project.name = 'A'\nproject.main_scene = 'res://a'\n{key} = {value}");
        let (settings, mut notes) = read(text);
        match settings {
            Ok(settings) => {
                let numbers = format!("{:?}", (settings.runtime, settings.physics, settings.audio));
                prop_assert!(!numbers.contains("inf") && !numbers.contains("NaN"), "{numbers}");
            }
            Err(error) => notes.push(error),
        }
        prop_assert!(notes.iter().all(|note| note.contains("project.toml:3:")), "{notes:#?}");
    }

    #[test]
    fn a_damaged_file_loads_or_is_named(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = format!("{HEAD}[demo]\nexclude = ['res://*']\nui = {{ a = [1.5] }}").into_bytes();
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = read(bytes).0 {
            prop_assert!(error.contains("--> project.toml"), "{error}");
        }
    }
}

fn input_map(bytes: impl AsRef<[u8]>) -> (Result<Vec<Action>, String>, Vec<String>) {
    let folder = project("input_map.toml", bytes);
    write_if_changed(&folder.path().join("project.toml"), HEAD.as_bytes()).unwrap();
    let mut warnings = Vec::new();
    let actions = load(folder.path(), &mut warnings).map(|settings| settings.actions.to_vec());
    (actions.map_err(|error| error.to_string()), shown(&warnings))
}

#[test]
fn an_input_map_means_the_same_however_it_is_saved() {
    let text = "[' dash ']\ngamepad = ['GamepadR1']\njoycon = ['JoyConSL']\n\
        keys = ['KeyUp', 'ArrowUp']\nmouse = ['Back']\n";
    let bindings = vec![
        InputBinding::Gamepad(GamepadButton::R1),
        InputBinding::JoyCon(JoyConButton::SL),
        InputBinding::Key(KeyCode::ArrowUp),
        InputBinding::Mouse(MouseButton::Back),
    ];
    let dash = Action {
        name: "dash".into(),
        bindings: bindings.into(),
        sticks: Vec::new().into(),
    };
    let marked = format!("\u{feff}{}", text.trim().replace('\n', "\r\n\t"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &wide] {
        assert_eq!(input_map(bytes), (Ok(vec![dash.clone()]), Vec::new()));
    }
}

#[test]
fn every_key_is_found_by_its_name() {
    assert_eq!(KeyCode::ALL.len(), 194);
    for &key in KeyCode::ALL {
        assert_eq!(KeyCode::from_name(key.as_name()), Some(key));
    }
}

#[test]
fn a_broken_input_map_is_refused_at_the_fault() {
    for (text, place, words) in [
        ("jump = ['Space']", "1:1", "must be a table"),
        ("[' ']\nkeys = ['Space']", "1:2", "needs a name"),
        ("[a]\nkeys = []", "1:2", "has no binding"),
        ("[a]\nkeys = 'Space'", "2:8", "square brackets"),
        ("[a]\nkeys = ['Space', 1]", "2:18", "in quotes"),
        ("[a]\nkeys = ['Spcae']", "2:9", "did you mean `Space`?"),
        ("[a]\nkeys = ['w']", "2:9", "did you mean `KeyW`?"),
        ("[a]\ngamepad = ['A']", "2:12", "Bottom, Right, Left"),
        ("[a]\n<<<<<<< ours", "2:1", "merge conflict"),
    ] {
        assert_says(&input_map(text).0.unwrap_err(), place, words);
    }
}

#[test]
fn a_line_of_an_input_map_that_misleads_is_warned_of() {
    for (text, place, words, bindings) in [
        ("[a]\nkeys = ['F1']\nmose = ['Left']", "3:1", "`mouse`?", 1),
        (
            "[' a']\nkeys = ['F1']\n[a]\nkeys = ['F2']",
            "3:2",
            "both",
            2,
        ),
    ] {
        let (actions, warnings) = input_map(text);
        assert_eq!(actions.unwrap()[0].bindings.len(), bindings);
        assert_says(&warnings.concat(), place, words);
    }
}
