//! The generator as a whole: files in, a crate or diagnostics out.

use std::fs;
use std::path::Path;

use perro_source::{Diagnostic, ResFolder, Source};

use crate::generate::from_sources;
use crate::nesting::{BRACKET_DEPTH, MAX_DEPTH};
use crate::{Generated, Lane, generate};

const MOVER: &str = "#[State] struct S { pub speed: f32 }
lifecycle!({ fn on_update(&self, ctx: &mut ScriptContext<'_, API>) { fps!(ctx.run); } });";

pub fn project(files: &[(&str, &str)]) -> Result<Generated, Vec<Diagnostic>> {
    from_sources(
        sources(files),
        None,
        None,
        Default::default(),
        &mut Vec::new(),
    )
}

/// The place and the message of each warning about a project's only file.
pub fn warnings_of(source: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    from_sources(
        sources(&[("a.rs", source)]),
        None,
        None,
        Default::default(),
        &mut warnings,
    )
    .unwrap();
    let shown = |w: &Diagnostic| format!("{} {}", w.location().unwrap(), w.message());
    warnings.iter().map(shown).collect()
}

fn sources(files: &[(&str, &str)]) -> Vec<(String, Source)> {
    let source = |&(name, text)| {
        (
            format!("res://{name}"),
            Source::new(format!("res/{name}"), text),
        )
    };
    files.iter().map(source).collect()
}

fn text<'a>(generated: &'a Generated, path: &str) -> &'a str {
    let mut files = generated.files.iter();
    &files.find(|(name, _)| name == Path::new(path)).unwrap().1
}

/// The generated copy of a project's only file.
fn copy_of(source: &str) -> String {
    let copy = text(&project(&[("a.rs", source)]).unwrap(), "res/a.rs").to_owned();
    syn::parse_file(&copy).unwrap();
    copy
}

fn error_in(source: &str) -> (usize, usize, String) {
    let errors = project(&[("a.rs", source)]).unwrap_err();
    let at = errors[0].location().unwrap();
    (at.line(), at.column(), errors[0].message().to_owned())
}

fn on_disk(files: &[(&str, &[u8])]) -> Generated {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("res")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join("res").join(name), bytes).unwrap();
    }
    generate(&ResFolder::scan(folder.path()).unwrap(), &mut Vec::new()).unwrap()
}

#[test]
fn how_a_file_is_saved_does_not_change_what_it_means() {
    let glue = |bytes: &[u8]| {
        let generated = on_disk(&[("a.rs", bytes)]);
        assert_eq!(generated.scripts[0].hooks[0].lane, Lane::Own);
        let (_, glue) = text(&generated, "res/a.rs").split_once("// Gen").unwrap();
        // These two follow the text itself.
        let lines = glue
            .lines()
            .filter(|it| !it.contains("LINES") && !it.contains("Shape::of"));
        String::from_iter(lines)
    };
    let marked = format!("\u{feff}{}", MOVER.replace('\n', "\r\n"));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spread = format!("#!/bin/x\n{} // end", MOVER.replace(' ', "\t/* } */\n"));
    for bytes in [marked.as_bytes(), &wide, spread.as_bytes()] {
        assert_eq!(glue(bytes), glue(MOVER.as_bytes()));
    }
}

#[test]
fn tools_and_other_files_are_left_out() {
    let generated = on_disk(&[("a.tool.rs", b"}"), ("b.txt", b"}"), ("c.rs", b"")]);
    let paths: Vec<&Path> = generated.files.iter().map(|(path, _)| &**path).collect();
    assert_eq!(paths, ["src/lib.rs", "res/c.rs"].map(Path::new));
}

#[test]
fn any_one_mark_makes_a_script_but_not_in_a_comment_or_a_string() {
    for (source, is_script) in [
        ("#[State] struct S { n: u32 }", true),
        ("perro_api::lifecycle! { {} }", true),
        ("methods!(Bell {});", true),
        ("// lifecycle!({});\n/* #[State] */", false),
        ("const HELP: &str = \"lifecycle!({});\";", false),
    ] {
        let scripts = project(&[("a.rs", source)]).unwrap().scripts;
        assert_eq!(scripts.len(), usize::from(is_script), "{source}");
        assert!(copy_of(source).starts_with(source));
    }
}

#[test]
fn the_glue_declares_a_struct_only_where_nothing_else_does() {
    for (source, declares) in [
        ("methods!({}); methods!({});", 1),
        ("lifecycle!({}); methods!({});", 0),
        ("struct Script; methods!({});", 0),
        ("#[cfg(unix)] lifecycle!({}); methods!({});", 1),
    ] {
        let found = copy_of(source).matches("pub struct Script;").count();
        assert_eq!(found, declares, "{source}");
    }
}

#[test]
fn conditions_follow_their_items_into_the_glue() {
    let copy = copy_of(
        "#[cfg(unix)] #[State] struct S;
        lifecycle!({ #[cfg(unix)] fn on_init(&self) { a() } fn on_removal(&self) {} });
        methods!({ #[cfg(unix)] pub fn f(&self, ctx: &mut ScriptContext<'_, API>) {} });",
    );
    for expected in [
        "#[cfg(all(all(unix)))] type __PerroState = S;",
        "#[cfg(all(not(all(all(unix)))))] type __PerroState = ();",
        "ON_INIT: bool = if ::core::cfg!(all(all(unix))) { true } else { false };",
        "ON_REMOVAL: bool = false;",
        "#[cfg(all(all(unix)))] 0xaf63db4c8601ead9 => Script::__perro_call_f(",
    ] {
        assert!(copy.contains(expected), "{expected}\n{copy}");
    }
}

#[test]
fn paths_become_modules_and_stay_text() {
    let generated = project(&[
        ("Boss-AI/move.rs", MOVER),
        ("boss_ai/say \"hi\".rs", ""),
        ("kit/mod.rs", "pub mod motion;\nconst A: u8 = 1;"),
        ("kit/motion.rs", ""),
        ("lib.rs", ""),
        (
            "mod.rs",
            "//! The game.\n#![allow(unused)]\nconst B: u8 = 1;",
        ),
    ])
    .unwrap();
    let root = text(&generated, "src/lib.rs");
    syn::parse_file(root).unwrap();
    for expected in [
        "#[path = \"../res/Boss-AI\"] pub mod boss_ai {",
        "#[path = \"move.rs\"] pub mod move_;",
        "#[path = \"../boss_ai/say \\\"hi\\\".rs\"] pub mod say__hi;",
        "#[path = \"../res/lib.rs\"] pub mod lib;",
        "#![allow(unused)]",
        "scripts: [crate::boss_ai::move_]",
    ] {
        assert!(root.contains(expected), "{expected}\n{root}");
    }
    let kit = text(&generated, "res/kit/mod.rs");
    assert_eq!(kit.matches("mod motion;").count(), 1);
    assert_eq!(kit.lines().nth(1), Some("const A: u8 = 1;"));
    let lines: Vec<&str> = text(&generated, "res/mod.rs")
        .lines()
        .map(str::trim)
        .collect();
    assert_eq!(lines[..3], ["", "", "const B: u8 = 1;"]);
}

#[test]
fn an_included_path_leads_from_the_copy_to_the_authors_file() {
    let source = r#"const A: &str = std::include_str!("a.txt");
        methods!({ fn f() { include_bytes!(concat!(r"../art/", "b.png")); } });
        const C: &str = include_str!("/c.txt"); // include_str!("d")
        const E: &str = include_str!(concat!(env!("E"), "/e.txt"));"#;
    let root = "#![doc = include_str!(\"a.md\")]";
    let generated = project(&[("npc/a.rs", source), ("mod.rs", root)]).unwrap();
    let expected = source
        .replace("\"a.txt", "\"../../../../res/npc/a.txt")
        .replace("r\"../art", "\"../../../../res/npc/../art");
    assert!(text(&generated, "res/npc/a.rs").starts_with(&expected));
    assert!(text(&generated, "src/lib.rs").contains(&root.replace("a.md", "../../../res/a.md")));
}

#[test]
fn two_files_with_one_module_path_are_an_error_that_names_both() {
    for [first, second] in [["A-b.rs", "a_b.rs"], ["kit.rs", "kit/mod.rs"]] {
        let errors = project(&[(first, ""), (second, "")]).unwrap_err();
        assert!(errors[0].message().contains(first));
        assert!(errors[0].location().unwrap().file().ends_with(second));
    }
}

#[test]
fn a_syntax_error_has_its_line_and_column() {
    for (source, line, column, message) in [
        ("// é\nconst É: u8 = ;", 2, 15, "expected an expression"),
        ("fn a() {}\nfn b() {\n", 2, 8, "never closed"),
        ("fn a() { ) }", 1, 10, "does not match"),
        ("fn a() {}\nstruct\n\n", 2, 7, "unexpected end"),
        ("methods!({\n  fn f() { let = 1; }\n});", 2, 16, "expected"),
        ("lifecycle!({});\nlifecycle!({});", 2, 1, "one `lifecycle!`"),
    ] {
        let error = error_in(source);
        assert_eq!((error.0, error.1), (line, column), "{source}");
        assert!(error.2.contains(message), "{error:?}");
    }
}

#[test]
fn what_will_not_be_attached_is_warned_of() {
    for source in [
        "#[State] struct A; #[State] struct B;",
        "mod m { lifecycle!({}); }",
        "macro_rules! m { () => { lifecycle!({}); } } m!();",
        "mod n { macro_rules! m { ($methods:tt) => { perro_api::methods!($methods); } } }",
    ] {
        assert_eq!(warnings_of(source).len(), 1, "{source}");
    }
}

#[test]
fn a_literal_path_that_names_no_file_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let res = folder.path().join("res");
    fs::create_dir_all(res.join("art")).unwrap();
    fs::write(res.join("art/ship.glb"), "").unwrap();
    for (call, expected) in [
        (r#"mesh_load!(r, "res://art/ship.glb:mesh[2]")"#, ""),
        (r#"mesh_load!(r, "__cube__")"#, ""),
        (r#"res_path!("res://art/"); res_path!("res://")"#, ""),
        (
            r#"csv_load!(r, "user://a"); scene_load!(r, "dlc://b/c")"#,
            "",
        ),
        (r#"scene_load!(r, format!("res://{n}.scn"))"#, ""),
        (r#"mesh_load!(r, "__cbue__")"#, "`__cube__`"),
        (r#"mesh_load!(r, "res://art/ship.glb:mseh[0]")"#, "`mesh`"),
        (
            r#"material_load!(r, "res://ship.glb:mat[0]")"#,
            "mean `res://art/ship.glb`",
        ),
        (r#"texture_load!(r, res_path!("res://b.png"))"#, "not exist"),
        (r#"texture_load!(r, "b.png")"#, "start with `res://`"),
        (r#"scene_preload!(r, "res://art")"#, "not exist"),
        (r#"mesh_reserve!(r, "__quad__")"#, ""),
        (r#"animation_load!(r, "res://art/ship.glb:anim[Run]")"#, ""),
        (r#"animation_load!(r, "res://run.panim")"#, "not exist"),
        (r#"navmesh_load!(r, "res://deck.pnav")"#, "not exist"),
        (r#"audio_load!(r, "res://horn.ogg")"#, "not exist"),
        (
            r#"script_attach!(r, id, "res://A.rs")"#,
            "mean `res://a.rs`",
        ),
    ] {
        fs::write(res.join("a.rs"), format!("fn f() {{\n{call};\n}}")).unwrap();
        let mut warnings = Vec::new();
        generate(&ResFolder::scan(folder.path()).unwrap(), &mut warnings).unwrap();
        assert_eq!(warnings.len(), usize::from(!expected.is_empty()), "{call}");
        for warning in warnings {
            let at = warning.location().unwrap();
            assert_eq!((at.line(), at.column() - 1), (2, call.find('"').unwrap()));
            assert!(warning.to_string().contains(expected), "{warning}");
        }
    }
}

#[test]
fn the_bounds_of_a_type_that_holds_itself_leave_it_out_and_raise_no_lint() {
    let copy = copy_of("enum Plan { Seq(Vec<Plan>), If(Box<(Cell<u8>, [Self; 2])>) }");
    let glue = copy.replace(' ', "");
    for expected in [
        "(Vec<()>,):",
        "(Box<(Cell<u8>,[();2],)>,):",
        "#[allow(warnings,",
    ] {
        assert!(glue.contains(expected), "{expected}\n{copy}");
    }
}

#[test]
fn deep_code_is_read_up_to_the_limit_and_refused_beyond_it() {
    for (open, close, cost) in [
        ("(", ")", BRACKET_DEPTH + 1),
        ("{", "}", BRACKET_DEPTH + 1),
        ("if a {", "}", BRACKET_DEPTH + 2),
        ("-", "", 1),
        ("return ", "", 1),
        ("a = ", "", 1),
        ("a + ", "", 1),
        ("", "?", 1),
        ("|a, b| ", "", 2),
        ("&mut |a, b| ", "", 4),
        ("if a {} else ", "", 3),
    ] {
        let nested = |count: usize| {
            let body = format!("{}{{a}}{}", open.repeat(count), close.repeat(count));
            MOVER.replace("fps!(ctx.run)", &format!("let _ = {body}"))
        };
        assert!(
            project(&[("a.rs", &nested((MAX_DEPTH - 60) / cost))]).is_ok(),
            "{open}"
        );
        assert!(error_in(&nested(20_000)).2.contains("too deeply"), "{open}");
    }
    let ty = |count: usize| {
        format!(
            "type T = {}u8{};",
            "A<u8, ".repeat(count),
            ">".repeat(count)
        )
    };
    assert!(project(&[("a.rs", &ty(MAX_DEPTH / 2 - 10))]).is_ok());
    assert!(error_in(&ty(20_000)).2.contains("too deeply"));
}

#[test]
fn long_flat_code_is_not_deep() {
    for (start, piece, end) in [
        ("const T: [u8; 1] = [", "-1 << 2 | A, ", "];"),
        ("struct S {", "a: Vec<u8>, ", "}"),
        ("fn f() { match a {", "A | B => {} ", "} }"),
        ("", "#[a] fn f() {} ", ""),
        ("", "/// Words.\n", "fn f() {}"),
    ] {
        let source = format!("{start}{}{end}", piece.repeat(MAX_DEPTH + 1));
        let tokens = source.parse().unwrap();
        assert!(crate::nesting::too_deep(&tokens).is_none(), "{piece}");
    }
}

#[test]
fn literal_names_are_collected_for_reports() {
    let source = "#[State] struct S { pub hp: u8, hidden: u8 }
        fn f() { g(signal!(\"a\\\"b\"), \"no\"); call_method!(r, id, \"hit\", params![\"no\"]);
        timer_start!(r, d, \"t\"); signal_connect_pairs!(r, id, [(\"s\", \"m\")]); }";
    let generated = project(&[("a.rs", source)]).unwrap();
    let (_, names) = text(&generated, "src/lib.rs").split_once("names:").unwrap();
    let names: String = names
        .split("dlcs:")
        .take(1)
        .flat_map(str::split_whitespace)
        .collect();
    assert_eq!(
        names,
        r#"["a\"b","hit","hp","m","s","t","t_finished","t_started"],"#
    );
}

#[test]
fn plain_is_implemented_only_where_it_cannot_break_the_build() {
    for (source, expected) in [
        ("struct A { x: f32 } enum B { X(A), Y }", "A B"),
        (
            "struct A<T: Copy, const N: usize>([T; N]) where T: Eq;",
            "A",
        ),
        ("struct A { #[cfg(unix)] x: Missing }", "A"),
        (
            "mod m {\n struct A;\n}\nmod n { struct B; } struct C;",
            "A C",
        ),
        ("struct A<'a>(&'a u8); struct B<T: Iterator>(T::Item);", ""),
        (
            "struct A(Vec<A>); struct B(Box<Self>); struct C(A);",
            "A B C",
        ),
        (
            "struct A(Vec<B>); struct B(Vec<A>); struct C<T>(T, Vec<Self>);",
            "",
        ),
        (
            "struct A(W<A>); struct B(Vec<W<Self>>); struct W<T: Tr>(Box<T>);",
            "W",
        ),
        ("struct A(Vec<A>); struct Vec<T: Tr>(Box<T>);", "V"),
        ("make!(Speed, Vector3); struct A(Vector3);", "A"),
        ("struct A(K); type K = Vec<Z>; use self::A as Z;", ""),
        (
            "struct A(m::B); mod m {\n pub struct B(A); struct A;\n}",
            "B A A",
        ),
        ("#[rewrite] struct A; struct B(kind!());", ""),
        (
            "struct A(Vec<A>); impl glue::Plain for self::A {} struct B(A);",
            "B",
        ),
        (
            "macro_rules! p { ($t:ty) => { impl Plain for $t {} } } struct A; p!(A);",
            "",
        ),
        ("alias!(K = Vec<A>); struct A(K);", ""),
    ] {
        let copy = copy_of(source);
        let impls = copy.split("::perro_api::glue::Plain for ").skip(1);
        let names: Vec<&str> = impls.map(|rest| &rest[..1]).collect();
        assert_eq!(names.join(" "), expected, "{source}");
    }
}

#[test]
fn equal_sources_give_equal_text() {
    let files = [
        ("a.rs", MOVER),
        (
            "b/c.rs",
            "struct A(B, C); struct B; enum C { X(u8) } fn f() { var!(\"v\"); }",
        ),
        ("b/d.rs", MOVER),
    ];
    let first = project(&files).unwrap().files;
    assert_eq!(first, project(&files).unwrap().files);
    let mut reversed = files;
    reversed.reverse();
    let root = text(&project(&reversed).unwrap(), "res/b/c.rs").to_owned();
    assert!(first.iter().any(|(_, text)| *text == root));
}
