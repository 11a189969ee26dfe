//! What one file means, and the mistakes that it survives.

use crate::{brief, clean, fields, show_all, tags, try_load};

#[test]
fn every_literal_reads_as_written() {
    for (written, meant) in [
        ("3.", "3"),
        ("-.5", "-0.5"),
        ("1e-2", "0.01"),
        (r#""say \"hi\" \n # //""#, r#""say \"hi\" \\n # //""#),
        ("\"one\r\ntwo\"", r#""one\ntwo""#),
        ("é_1", "é_1"),
        ("null", "null"),
        ("only", "only"),
        ("(1,,2,)", "T[1.0, 2.0]"),
        (
            "[0.5, (1, 0), @A, A, [false],]",
            "[0.5 T[1.0, 0.0] #0 #0 [false]]",
        ),
        (
            r#"{ a: 1 "b c" = 2, 1.0 = {} a = 3, }"#,
            "{a=1 b c=2 1={} a=3}",
        ),
        ("only(1, 32)", "0x80000001"),
        ("without([2,])", "0xfffffffd"),
        ("only()", "0x0"),
        ("%loc:start", r#""%loc:start""#),
        (r#"%loc:"menu.start""#, r#""%loc:menu.start""#),
    ] {
        let scene = clean(&[("a", &format!("[A] [T] x = {written} [/T] [/A]"))]);
        assert_eq!(fields(&scene.nodes[0]), format!("x={meant}"));
    }
}

#[test]
fn a_use_takes_the_definition_above_it_or_else_the_last() {
    let text = "[A] [T] x = $v [/T] [/A] $v = 1 $w = [$v] [B] [T] x = $v [/T] [/B]
                $v = 2 [C] [T] x = $v y = $w [/T] [/C] $v = 3";
    let (scene, _) = try_load(&[("a", text)]).unwrap();
    assert_eq!(
        scene.nodes.iter().map(fields).collect::<Vec<_>>(),
        ["x=3", "x=1", "x=2 y=[1]"]
    );
}

#[test]
fn the_root_may_be_used_above_its_line() {
    let scene = clean(&[("a", "[A] parent = $root [/A] [B] [/B] [C] [/C] $root = C")]);
    assert_eq!(
        (scene.root, scene.nodes[0].parent, scene.nodes[1].parent),
        (2, Some(2), None)
    );
}

#[test]
fn the_first_parentless_node_is_the_default_root() {
    assert_eq!(
        clean(&[("a", "[A] parent = @B [/A] [B] [/B] [C] [/C]")]).root,
        1
    );
}

#[test]
fn a_key_may_begin_with_at_signs() {
    let scene = clean(&[("a", "$root = @@A [A] parent = @@A [/A] [@A] [/@A]")]);
    assert_eq!(
        (scene.root, scene.nodes[0].parent, &*scene.nodes[1].name),
        (1, Some(1), "@A")
    );
}

#[test]
fn tags_are_distinct_and_lose_the_demo_mark() {
    let scene = clean(&[(
        "a",
        r#"[A] tags = [$t, x, "demo_exclude", "x",] [/A] $t = "red team""#,
    )]);
    assert_eq!(tags(&scene.nodes[0]), "red team,x");
}

#[test]
fn nested_fields_come_first_wherever_they_are_written() {
    let scene = clean(&[(
        "a",
        "[A] [T] x = 1, [U] [V] x = 3 [/V] x = 2 [/U] y = 1 [/T] [/A]",
    )]);
    assert_eq!(fields(&scene.nodes[0]), "x=3 x=2 x=1 y=1");
    let nested = scene.nodes[0]
        .block
        .iter()
        .flat_map(|block| &block.fields)
        .map(|f| f.nested);
    assert_eq!(nested.collect::<Vec<_>>(), [true, true, false, false]);
}

#[test]
fn older_spellings_are_replaced_except_in_script_vars() {
    let text = r#"$o = { flip_h = 1, in = { blending = 2 } }
        [A] script = "s" script_vars = $o [UiHBox] mirror_y = $o [/UiHBox] [/A]"#;
    let node = &clean(&[("a", text)]).nodes[0];
    assert_eq!(node.type_name(), "UiHLayout");
    assert_eq!(fields(node), "flip_y={flip_x=1 in={blend=2}}");
    assert_eq!(show_all(&node.vars), "flip_h=1 in={blending=2}");
}

#[test]
fn of_repeated_asset_paths_only_the_first_usable_one_stays() {
    let text = r#"[A] [T] mesh = 1 mesh = "a" x = 1 mesh = "b" x = 2 [/T] [/A]"#;
    assert_eq!(
        fields(&try_load(&[("a", text)]).unwrap().0.nodes[0]),
        r#"mesh=1 mesh="a" x=1 x=2"#
    );
}

#[test]
fn each_harmless_mistake_gives_one_located_warning() {
    for (text, expected) in [
        ("[A] nmae = 1 [/A]", "a:1:5 unknown header `nmae`"),
        (
            "[A] tags = [] tags = [] [/A]",
            "a:1:15 this `tags` replaces",
        ),
        (
            "[A] [T] flip_x = 1\nflip_h = 1 [/T] [/A]",
            "a:2:1 `flip_x` is already set on line 1",
        ),
        (
            "[A] [T] rotation = 1 rotation_deg = 1 [/T] [/A]",
            "a:1:22 `rotation` is already set",
        ),
        (
            "[A] [T] x = $v [/T] [/A]\n$v = 1\n$v = 2",
            "a:3:1 `$v` is already defined on line 2",
        ),
        (
            "[A] [T] [U/] [V/] [/T] [/A]",
            "a:1:10 this block is ignored",
        ),
        ("loose = (1, 2) [A] [/A]", "a:1:1 text outside a node"),
        (
            "[A] [T] x = 1 2, true [/T] [/A]",
            "a:1:15 this is not part of a field",
        ),
        (
            "[A] [T] x = [@B] [/T] [/A]",
            "a:1:14 no node in this file has the key `B`",
        ),
        (
            r#"[A] script = "s" script_vars = { x = @B } [/A]"#,
            "a:1:38 no node in this file",
        ),
        (
            "[A] script_vars = { x = 1 } [/A]",
            "a:1:21 `script_vars` does nothing",
        ),
    ] {
        let warnings: Vec<_> = try_load(&[("a", text)])
            .unwrap()
            .1
            .iter()
            .map(brief)
            .collect();
        assert!(
            warnings.len() == 1 && warnings[0].starts_with(expected),
            "{text}: {warnings:?}"
        );
    }
}

#[test]
fn a_comment_ends_at_a_lone_carriage_return() {
    let scene = clean(&[("a", "[A] [/A]\r# note\r[B] [/B]\r")]);
    assert_eq!(scene.nodes.len(), 2);
}
