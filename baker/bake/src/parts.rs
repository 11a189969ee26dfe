//! Which big parts of the engine a game needs. In doubt, a part is kept.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use perro_assets::{AssetPath, Kind};
use perro_baked::settings::{Choice, InputBinding, Part};
use perro_baked::{ArchivedScene, Settings};

use crate::pack::Pack;
use crate::scripts::Scripts;

/// The node types that take part in physics, without their `2D` or `3D`.
const PHYSICAL: [&str; 6] = [
    "WaterBody",
    "StaticBody",
    "RigidBody",
    "CharacterBody",
    "Area",
    "TileMap",
];
/// The types of the 2D and 3D worlds that need the user interface, or its text.
const WITH_UI: [&str; 5] = [
    "Label2D",
    "Label3D",
    "Button2D",
    "ImageButton2D",
    "NineSliceButton2D",
];
/// The beginnings of the names by which a script reaches controllers.
const WITH_PADS: [&str; 7] = [
    "Gamepad",
    "gamepad",
    "get_gamepad",
    "JoyCon",
    "joycon",
    "action_start_rebind",
    "start_rebind",
];
/// The names by which a script reaches the network.
const WITH_NETWORK: [&str; 12] = [
    "HttpClient",
    "NetworkWorld",
    "TcpConnection",
    "TcpHost",
    "UdpEndpoint",
    "WebSocketAsyncConnection",
    "WebSocketAsyncHost",
    "WebSocketConnection",
    "WebSocketHost",
    "WebTransportConnection",
    "WebTransportHost",
    "multiplayer",
];
/// Calls that import what a script supplies. The first is the method of several modules, of which
/// those for text formats need no importer.
const IMPORTING: [&str; 7] = [
    "create_from_bytes",
    "texture_create_from_bytes",
    "mesh_create_from_bytes",
    "audio_create_from_bytes",
    "create_source_from_bytes",
    "skeleton_load_bones_3d_from_bytes",
    "load_bones_3d_from_bytes",
];

/// A set of parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(u32);

impl Parts {
    /// Whether the game needs `part`.
    pub fn has(self, part: Part) -> bool {
        self.0 >> part as u32 & 1 == 1
    }

    /// Takes `part` out, and tells whether it was there.
    pub fn remove(&mut self, part: Part) -> bool {
        let rest = Self(self.0 & !(1 << part as u32));
        std::mem::replace(self, rest) != rest
    }

    /// The names that `project.toml` knows them by.
    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let parts = Part::SPELLINGS
            .iter()
            .filter(move |&&(part, _)| self.has(part));
        parts.map(|(_, names)| names[0])
    }

    fn such_that(is_wanted: impl Fn(Part) -> bool) -> Self {
        let parts = Part::SPELLINGS
            .iter()
            .map(|&(part, _)| part)
            .filter(|&it| is_wanted(it));
        Self(parts.fold(0, |bits, part| bits | 1 << part as u32))
    }

    /// Those that a game is linked with.
    pub(crate) fn of(
        project: &Path,
        pack: &Pack<'_>,
        scripts: &Scripts,
        settings: &Settings,
    ) -> Self {
        // Scenes and code that the baker does not see may hold anything.
        let crates = perro_project::dependencies(project, &mut Vec::new()).unwrap_or_default();
        let outside = kinds_outside(pack, scripts);
        let has_unseen_code = pack.files.expects_dlcs()
            || crates
                .values()
                .any(|it| it.get("path").or(it.get("git")).is_some());
        let has_unseen_scenes = ["load_doc", "load_doc_typed"]
            .into_iter()
            .any(|it| scripts.names.contains(it))
            || outside.contains(&Kind::Scene);
        // No node reaches the network.
        let is_unknown = |part| has_unseen_code || (has_unseen_scenes && part != Part::Network);
        let mut bindings = settings.actions.iter().flat_map(|it| &*it.bindings);
        let binds_pads = bindings
            .any(|it| matches!(it, InputBinding::Gamepad(_) | InputBinding::JoyCon(_)))
            || settings.actions.iter().any(|it| !it.sticks.is_empty());
        let (seen, build) = (Self::seen(pack, scripts), &settings.build);
        let is_used = |part| {
            seen.has(part)
                || (part == Part::Gamepads && binds_pads)
                || (part == Part::Importers && !outside.is_empty())
        };
        Self::such_that(|part| {
            !build.without.contains(&part)
                && (is_unknown(part) || build.parts.contains(&part) || is_used(part))
        })
    }

    /// Those that a DLC cannot do without.
    pub(crate) fn of_dlc(pack: &Pack<'_>, scripts: &Scripts) -> Self {
        let seen = Self::seen(pack, scripts);
        Self::such_that(|part| seen.has(part) && part != Part::Gamepads)
    }

    /// Those whose node types or calls are named.
    fn seen(pack: &Pack<'_>, scripts: &Scripts) -> Self {
        let mut types = HashSet::new();
        for bytes in pack.parts_of_kind(Kind::Scene) {
            let scenes = ArchivedScene::read(&bytes).into_iter();
            types.extend(
                scenes
                    .flat_map(|it| it.type_names.iter())
                    .map(|it| it.to_string()),
            );
        }
        let is_named = |name: &str| scripts.names.contains(name) || types.contains(name);
        let simulates = |space| PHYSICAL.iter().any(|it| is_named(&format!("{it}{space}")));
        let has_name_from = |starts: &[&str]| {
            let mut names = scripts.names.iter().chain(&types);
            names.any(|name| starts.iter().any(|start| name.starts_with(start)))
        };
        let has_ui = has_name_from(&["Ui"]) || WITH_UI.into_iter().any(is_named);
        Self::such_that(|part| match part {
            Part::Ui => has_ui,
            Part::Sound => has_name_from(&["Audio", "audio_", "midi_"]),
            Part::Gamepads => has_ui || has_name_from(&WITH_PADS),
            Part::Network => WITH_NETWORK.into_iter().any(is_named),
            Part::Physics2D => simulates("2D"),
            Part::Physics3D => simulates("3D"),
            Part::Importers => IMPORTING.into_iter().any(is_named),
        })
    }
}

/// The kinds of asset that the game may load from the player's disk.
pub(crate) fn kinds_outside(pack: &Pack<'_>, scripts: &Scripts) -> HashSet<Kind> {
    let mentions = pack.mentions().map(|it| &it.path);
    let texts = mentions
        .chain(&pack.script_var_texts)
        .chain(&scripts.other_literals);
    let texts: Vec<_> = texts
        .filter(|it| perro_source::split_root(it).is_none())
        .collect();
    let kind = |text: &str| Some(perro_import::format_of(AssetPath::split(text).file)?.0);
    // A script may join a folder there to any file's name.
    let is_folder = |text: &str| text.starts_with("user://") && !text.contains('.');
    let has_folder = texts.iter().any(|it| is_folder(it));
    let may_be_outside = |text: &str| has_folder || text.starts_with("user://");
    let kinds = texts
        .iter()
        .filter(|it| may_be_outside(it))
        .filter_map(|it| kind(it));
    kinds
        .filter(|kind| ![Kind::File, Kind::Table].contains(kind))
        .collect()
}

impl fmt::Display for Parts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*Vec::from_iter(self.names()).join(", ") {
            "" => out.write_str("none"),
            names => out.write_str(names),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Options, check};
    use perro_source::write_if_changed;

    #[test]
    fn a_game_gets_the_parts_that_its_scenes_scripts_and_settings_name() {
        const FOR_NODES: &str = "physics_2d, physics_3d, importers, ui, sound, gamepads";
        const ALL: &str = "physics_2d, physics_3d, importers, ui, sound, gamepads, network";
        for (file, text, parts) in [
            (
                "res/a.rs",
                "// RigidBody2D\nfn f() { physics_raycast_3d!() }",
                "none",
            ),
            ("res/b.scn", "[A] [Area3D/] [/A]", "physics_3d"),
            ("res/b.scn", "[A] [Label2D/] [/A]", "ui, gamepads"),
            (
                "res/a.rs",
                "fn f() { midi_play!(res, note, options) }",
                "sound",
            ),
            ("res/a.rs", "fn f() { multiplayer::poll() }", "network"),
            ("input_map.toml", "[jump]\ngamepad = ['Bottom']", "gamepads"),
            (
                "res/a.rs",
                "fn f() { create_node!(run, RigidBody2D) }",
                "physics_2d",
            ),
            (
                "res/a.rs",
                "fn f() { texture_create_from_bytes!(res, b) }",
                "importers",
            ),
            ("res/a.rs", "const A: &str = \"user://save.json\";", "none"),
            (
                "res/a.rs",
                "const A: &str = \"user://shots/{}.png\";",
                "importers",
            ),
            ("res/a.rs", r#"const A: &str = "{dir}/{n}.png";"#, "none"),
            (
                "res/a.rs",
                r#"const A: [&str; 2] = ["user://shots", "{dir}/{n}.png"];"#,
                "importers",
            ),
            (
                "res/b.scn",
                r#"[A] [Sprite2D] texture = "user://face.png" [/Sprite2D] [/A]"#,
                "importers",
            ),
            (
                "res/b.scn",
                r#"[A] script = "dlc://a/a.rs" script_vars = { next = ["user://a.scn"] } [/A]"#,
                FOR_NODES,
            ),
            (
                "res/a.rs",
                "const A: &str = \"user://level.scn\";",
                FOR_NODES,
            ),
            (
                "deps.toml",
                "[dependencies]\nours = { path = '../ours' }",
                ALL,
            ),
            (
                "project.toml",
                "[build]\nparts = ['physics_2d']",
                "physics_2d",
            ),
            ("dlcs/a/a.scn", "[A] [/A]", ALL),
        ] {
            let project = tempfile::tempdir().unwrap();
            let write = |file, text: &str| {
                write_if_changed(&project.path().join(file), text.as_bytes()).unwrap();
            };
            write("res/main.scn", "[A] [Sprite2D/] [/A]");
            write(file, text);
            let build = if file == "project.toml" { text } else { "" };
            let settings = format!("[project]\nname = 'A'\nmain_scene = 'res://main.scn'\n{build}");
            write("project.toml", &settings);
            let found = || check(project.path(), &Options::default(), &mut Vec::new());
            assert_eq!(found().unwrap().parts.to_string(), parts, "{text}");

            let without = "build.without = ['physics_2d', 'physics_3d', 'importers', 'ui', 'sound', 'gamepads', 'network']";
            write(
                "project.toml",
                &format!("{without}\n{}", settings.replace(build, "")),
            );
            assert_eq!(found().unwrap().parts.to_string(), "none");
        }
    }
}
