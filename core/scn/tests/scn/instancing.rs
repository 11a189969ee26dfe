//! `root_of`: order, merging and refs.

use std::cell::Cell;

use perro_scn::Node;
use perro_source::{Source, Warnings};

use crate::{brief, clean, error, fields, show_all, tags, try_load};

const CART: &str = r#"$root = @Cart
    [Cart] name = "unused" tags = [wood] script = "cart.rs"
    script_vars = { drive = { speed = 1, grip = 2 }, horn = "toot", stops = [1, 2], axle = @Axle }
        [T] paint = { type = flat, gloss = 1 } rotation_deg = 90 joint = @Axle [U] x = 1 y = 1 [/U] [/T]
    [/Cart]
    [Axle] parent = $root [/Axle]"#;

/// A host of `CART` with `body` inside it.
fn host(body: &str) -> Node {
    clean(&[
        ("a", &format!(r#"[H] root_of = "cart" {body} [/H]"#)),
        ("cart", CART),
    ])
    .nodes
    .remove(1)
}

#[test]
fn a_bare_host_becomes_the_root_and_keeps_its_own_name() {
    let node = host("tags = [demo_exclude]");
    assert_eq!(
        (&*node.name, node.type_name(), &*tags(&node)),
        ("H", "T", "wood")
    );
    assert_eq!(
        fields(&node),
        "x=1 y=1 paint={type=flat gloss=1} rotation_deg=90 joint=#0"
    );
    assert_eq!(&*node.script.unwrap().text, "cart.rs");
}

#[test]
fn a_merge_keeps_order_and_the_hosts_rotation_wins() {
    let node = host(
        "[T] z = 1 paint = { tint = 3, gloss = 2 } y = __unset__ [U] rotation = 1 x = 2 [/U] [/T]",
    );
    assert_eq!(
        fields(&node),
        "x=2 paint={type=flat gloss=2 tint=3} rotation=1 joint=#0 z=1"
    );
}

#[test]
fn script_vars_merge_even_under_another_script() {
    let node = host(
        r#"tags = [iron] script = "other.rs"
        script_vars = { drive = { speed = 3 }, horn = "__unset__", stops = [9], new = { a = __unset__ } }"#,
    );
    assert_eq!(
        show_all(&node.vars),
        "drive={speed=3 grip=2} stops=[9] axle=#0 new={}"
    );
    assert_eq!(
        (&*tags(&node), &*node.script.unwrap().text),
        ("iron", "other.rs")
    );
}

#[test]
fn a_host_can_remove_the_script() {
    assert!(host("script = null").script.is_none() && host("clear_script = true").script.is_none());
    assert!(host("clear_script = false").script.is_some());
}

#[test]
fn another_type_replaces_the_block_with_a_warning() {
    let text = r#"[H] root_of = "cart" [V] z = 1 x = __unset__ [/V] [/H]"#;
    let (scene, warnings) = try_load(&[("a", text), ("cart", CART)]).unwrap();
    assert_eq!(
        (scene.nodes[1].type_name(), &*fields(&scene.nodes[1])),
        ("V", "z=1")
    );
    assert_eq!(
        brief(&warnings[0]),
        "a:1:23 the template's root is a `T`, not a `V`"
    );
}

#[test]
fn refs_stay_in_their_own_file_and_instance() {
    let text = r#"[Axle] [/Axle] [H] root_of = "cart" [T] own = @Axle [/T] [/H] [I] root_of = "cart" [/I]"#;
    let scene = clean(&[("a", text), ("cart", CART)]);
    assert!(fields(&scene.nodes[2]).ends_with("joint=#1 own=#0"));
    assert!(fields(&scene.nodes[4]).ends_with("joint=#3"));
}

#[test]
fn script_vars_fall_back_to_the_last_node_with_the_key() {
    let text = r#"[A] script = "s" script_vars = { a = Axle, b = Nobody } [T] a = Axle [/T] [/A]
        [H] root_of = "cart" [/H] [I] root_of = "cart" [/I]"#;
    let node = &clean(&[("a", text), ("cart", CART)]).nodes[0];
    assert_eq!(
        (&*show_all(&node.vars), &*fields(node)),
        ("a=#3 b=Nobody", "a=Axle")
    );
}

#[test]
fn templates_come_before_their_host_and_a_root_may_inherit() {
    let wagon = r#"[Seat] parent = Wagon [/Seat] [Wagon] root_of = "cart" [T] x = 5 [/T] [/Wagon]
        [Loose] [/Loose] $root = @Wagon"#;
    let text = r#"[A] [/A] [H] parent = A root_of = "wagon" [/H] [Z] parent = H [/Z]"#;
    let scene = clean(&[("a", text), ("wagon", wagon), ("cart", CART)]);
    let tree: Vec<_> = scene
        .nodes
        .iter()
        .map(|node| (&*node.name, node.parent))
        .collect();
    let host = Some(4);
    let expected = [
        ("A", None),
        ("Seat", host),
        ("Axle", host),
        ("Loose", None),
        ("H", Some(0)),
        ("Z", host),
    ];
    assert_eq!(tree, expected);
    assert!(fields(&scene.nodes[4]).starts_with("x=5 y=1"));
}

#[test]
fn a_template_is_read_once_and_warns_once() {
    let reads = Cell::new(0);
    let read = |path: &str| {
        reads.set(reads.get() + 1);
        let text = match path {
            "a" => r#"[A] root_of = "t" [/A] [B] root_of = "t" [/B]"#,
            _ => "$root = T [T] odd = 1 [U] x = @Gone [/U] [/T]",
        };
        Ok(Source::new(path, text))
    };
    let mut warnings = Vec::new();
    perro_scn::load("a", &read, &mut Warnings::new(&mut warnings)).unwrap();
    assert_eq!((reads.get(), warnings.len()), (2, 2));
}

#[test]
fn a_template_that_cannot_be_used_is_an_error() {
    let a = ("a", r#"$root = A [A] root_of = "b" [/A]"#);
    assert_eq!(error(&[a]), "a:1:25 `b` does not exist");
    assert_eq!(error(&[a, ("b", "")]), "b:1:1 the scene has no nodes");
    assert!(error(&[a, ("b", "[B] [/B]")]).starts_with("a:1:25 `b` has no `$root`"));
    assert!(error(&[a, ("b", r#"$root = B [B] root_of = "a" [/B]"#)]).ends_with(": a -> b -> a"));
}

#[test]
fn an_edition_drops_tagged_trees_and_refuses_what_still_needs_them() {
    use perro_source::{Edition, Source, Warnings};
    let names = |edition, more: &str| {
        let text = format!(
            "[Kid] parent = @Late [/Kid] [Late] parent = @Top tags = [demo_exclude] root_of = \"absent\" [/Late]
            $root = @Top [Top] [/Top] [Trial] parent = @Top tags = [playtest_exclude] {more} [/Trial]"
        );
        let read = |path: &str| {
            Ok(Source::new(
                path,
                if path == "a" {
                    &text
                } else {
                    "$root = @R [R] [/R]"
                },
            ))
        };
        let scene =
            perro_scn::load_edition("a", edition, &read, &mut Warnings::new(&mut Vec::new()))
                .map_err(|it| it.to_string())?;
        let shown = |it: &perro_scn::Node| {
            format!(
                "{}/{}{}",
                it.parent.map_or("", |at| &scene.nodes[at as usize].name),
                it.name,
                it.tags.join("")
            )
        };
        Ok::<_, String>(Vec::from_iter(scene.nodes.iter().map(shown)).join(" "))
    };
    assert_eq!(names(Edition::Demo, "").unwrap(), "/Top Top/Trial");
    assert_eq!(
        names(Edition::Playtest, "").unwrap(),
        "Late/Kid Top/Late /Top"
    );
    assert!(
        names(Edition::Demo, "[T] target = [@Kid] [/T]")
            .unwrap_err()
            .contains("`Kid` is dropped")
    );
}
