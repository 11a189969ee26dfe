//! What an author is told about a faulty scene.

use perro_source::Diagnostic;

use crate::{Scene, import, own_keys};

#[track_caller]
fn assert_shows(diagnostic: &Diagnostic, parts: &[&str]) {
    let shown = diagnostic.to_string();
    assert!(
        parts.iter().all(|part| shown.contains(part)),
        "{parts:?} in\n{shown}"
    );
}

#[track_caller]
fn error(files: &[(&str, &str)]) -> Diagnostic {
    import(files).map(drop).unwrap_err()
}

#[test]
fn an_error_shows_file_line_column_and_the_line() {
    for (line, column, cause) in [
        ("<<<<<<< HEAD", 1, "merge conflict"),
        ("  [Sprit2D/]", 4, "unknown node type `Sprit2D`"),
        (
            "[Sprite2D] [Nod2D/] [Node2D/] [/Sprite2D]",
            13,
            "did you mean `Node2D`?",
        ),
        (
            "[Node3D] position = (1, 2, 3)",
            2,
            "`[Node3D]` is not closed",
        ),
        (
            r#"[MeshInstance3D] skeleton = "A" [/MeshInstance3D]"#,
            29,
            "without quotes",
        ),
    ] {
        let error = error(&[("main.scn", &format!("[A]\n{line}\n[/A]"))]);
        assert_shows(
            &error,
            &[
                &format!("res/main.scn:2:{column}\n"),
                &format!("2 | {line}\n"),
                cause,
            ],
        );
    }
}

#[test]
fn a_faulty_field_gives_one_warning_at_the_very_place() {
    for (kind, fields, place, advice) in [
        (
            "Node3D",
            "positon = (1, 2, 3)",
            "positon",
            "did you mean `position`?",
        ),
        ("Node3D", "position = (1, 2)", "(1, 2)", "expects 3 numbers"),
        ("Node", "visible = true", "visible", "not a known key"),
        (
            "Node2D",
            r#"modulate = "red""#,
            r#""red""#,
            "expects a colour",
        ),
        ("Node2D", "modulate = (2, 0, 0)", "(2, 0, 0)", "2 becomes 1"),
        ("Node2D", "z_index = 1.5", "1.5", "whole number"),
        ("Node2D", "render_layers = [1, 33]", "33", "from 1 to 32"),
        (
            "Camera3D",
            "projection = ortographic",
            "ortographic",
            "did you mean `orthographic`?",
        ),
        ("Sprite2D", "[Node3D/]", "Node3D", "its base is `Node2D`"),
        (
            "Sprite2D",
            "[Node2D] flip_x = true [/Node2D]",
            "flip_x",
            "move it to the `[Sprite2D]`",
        ),
        (
            "MeshInstance3D",
            "surfaces = [{}, { modulat = 1 }]",
            "modulat",
            "did you mean `modulate`?",
        ),
        (
            "MeshInstance3D",
            r#"model = "a" mesh = "b""#,
            "mesh",
            "because `model` is set",
        ),
        (
            "MeshInstance3D",
            "skeleton = @Gone",
            "@Gone",
            "no node in this file",
        ),
        (
            "MeshInstance3D",
            "skeleton = Gone",
            "Gone",
            "not a node in this file",
        ),
        (
            "MeshInstance3D",
            "skeleton = @A",
            "@A",
            "not a `MeshInstance3D`",
        ),
    ] {
        let text = format!("[A] [{kind}] {fields} [/{kind}] [/A]");
        let warnings = import(&[("main.scn", text)]).unwrap().warnings;
        assert_eq!(warnings.len(), 1, "{fields}: {warnings:?}");
        assert_eq!(warnings[0].location().unwrap().text(), place);
        assert_shows(&warnings[0], &["warning: ", advice]);
    }
}

#[test]
fn a_faulty_field_leaves_the_last_usable_value() {
    let text = "[A] [Sprite2D] scale = (2, 2) scale = 3 flip_x = true flip_x = 0 odd = 1
        [Node2D] flip_y = true [/Node2D] [/Sprite2D] [/A]";
    let imported = import(&[("main.scn", text)]).unwrap();
    assert_eq!(imported.scene().scales[1], [2.0, 2.0, 1.0]);
    assert_eq!(own_keys(&imported), ["1: flip_x=Bool(true)"]);
}

#[test]
fn a_templates_warning_is_given_once() {
    let main = r#"[A] root_of = "res://t.scn" [/A] [B] root_of = "res://t.scn" [/B]"#;
    let template = "$root = T [T] [Node2D] odd = 1 [/Node2D] [/T]";
    let warnings = import(&[("main.scn", main), ("t.scn", template)])
        .unwrap()
        .warnings;
    assert_eq!(warnings.len(), 1);
    assert_shows(&warnings[0], &["res/t.scn:1:24"]);
}

#[test]
fn scenes_that_instance_each_other_print_the_chain() {
    let host = |other| format!(r#"$root = A [A] [/A] [B] root_of = "res://{other}" [/B]"#);
    let error = error(&[("main.scn", &host("b.scn")), ("b.scn", &host("main.scn"))]);
    assert_shows(
        &error,
        &[
            "res://main.scn -> res://b.scn -> res://main.scn",
            "res/b.scn:1:34",
        ],
    );
}

#[test]
fn levels_whose_doors_name_each_other_load() {
    let level = |other| {
        format!(r#"[A] script = "res://a.rs" script_vars = {{ to = "res://{other}" }} [/A]"#)
    };
    let imported = import(&[("main.scn", level("b.scn")), ("b.scn", level("main.scn"))]).unwrap();
    assert_eq!(
        (imported.scene().names.len(), imported.warnings.len()),
        (2, 0)
    );
}

#[test]
fn a_missing_empty_or_broken_scene_is_named() {
    assert_shows(&error(&[("main.scn", "")]), &["no nodes", "res/main.scn"]);
    let latin = import(&[("main.scn", b"[A]\n# caf\xE9\n[/A]")])
        .map(drop)
        .unwrap_err();
    assert_shows(&latin, &["not valid UTF-8", "res/main.scn:2:6"]);
    let host = r#"[A] root_of = "res://Props/a.scn" [/A]"#;
    let error = error(&[("main.scn", host), ("props/a.scn", "")]);
    assert_shows(
        &error,
        &["`res://Props/a.scn` does not exist", "res/main.scn:1:15"],
    );
}
