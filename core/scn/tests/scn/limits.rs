//! Large scenes load, and runaway ones meet a stated limit. A quadratic step would hang these.

use perro_scn::{MAX_INSTANCE_DEPTH, MAX_NESTING, Scene};
use perro_source::{Diagnostic, Source, Warnings};

use crate::{clean, error, try_load};

/// Loads file `0` of the files `0`, `1`, ... whose texts `text` gives.
fn numbered(text: impl Fn(usize) -> String) -> Result<Scene, Diagnostic> {
    let read = |path: &str| Ok(Source::new(path, text(path.parse().unwrap())));
    perro_scn::load("0", &read, &mut Warnings::new(&mut Vec::new()))
}

#[test]
fn a_chain_of_200_000_parents_loads() {
    let link = |n: u32| format!("[N{n}] parent = N{} [/N{n}]", n + 1);
    let text = (0..200_000).map(link).collect::<String>() + "[N200000] [/N200000]";
    assert_eq!(clean(&[("a", &text)]).root, 200_000);
}

#[test]
fn a_long_parent_cycle_gives_a_short_error() {
    let link = |n: u32| format!("[N{n}] parent = N{} [/N{n}]", (n + 1) % 1000);
    let text: String = (0..1000).map(link).collect();
    assert!(error(&[("a", &text)]).ends_with("N12 -> ... -> N0"));
}

#[test]
fn wide_blocks_merge() {
    let fields: String = (0..30_000).map(|n| format!("f{n} = 1 ")).collect();
    let host = format!(r#"[A] root_of = "b" [T] {fields} [/T] [/A]"#);
    let scene = clean(&[
        ("a", &host),
        ("b", &format!("$root = B [B] [T] {fields} [/T] [/B]")),
    ]);
    assert_eq!(scene.nodes[0].block.as_ref().unwrap().fields.len(), 30_000);
}

#[test]
fn nesting_is_limited_with_variables_counted() {
    let wrap = |depth, inner: &str| format!("{}{inner}{}", "[".repeat(depth), "]".repeat(depth));
    let text = |depth| {
        format!(
            "$v = {} [A] [T] x = {} [/T] [/A]",
            wrap(100, ""),
            wrap(depth, "$v")
        )
    };
    assert!(try_load(&[("a", &text(MAX_NESTING - 100))]).is_ok());
    let runaways = ["[", "{a="].map(|open| format!("$v = {}", open.repeat(100_000)));
    let blocks = format!("[A] {}", "[T]".repeat(100_000));
    for text in runaways.into_iter().chain([blocks, text(MAX_NESTING - 99)]) {
        assert!(error(&[("a", &text)]).ends_with("limit of 128 levels"));
    }
}

#[test]
fn doubling_variables_meet_the_size_limit() {
    let text = format!(
        "$v = 1 {} [A] [T] x = $v [/T] [/A]",
        "$v = [$v, $v] ".repeat(100)
    );
    assert!(error(&[("a", &text)]).ends_with("limit of 1024 MiB"));
}

#[test]
fn doubling_instances_meet_the_size_limit() {
    let result = numbered(|n| match n {
        100 => "$root = A [A] [/A]".to_owned(),
        _ => format!(
            r#"$root = A [A] root_of = "{0}" [/A] [B] root_of = "{0}" [/B]"#,
            n + 1
        ),
    });
    assert!(
        result
            .map(drop)
            .unwrap_err()
            .message()
            .ends_with("limit of 1024 MiB")
    );
}

#[test]
fn instancing_depth_is_limited() {
    let chain = |files: usize| {
        numbered(|n| match n + 1 {
            next if next == files => "$root = A [A] [/A]".to_owned(),
            next => format!(r#"$root = A [A] [/A] [B] root_of = "{next}" [/B]"#),
        })
    };
    assert_eq!(
        chain(MAX_INSTANCE_DEPTH).unwrap().nodes.len(),
        MAX_INSTANCE_DEPTH
    );
    assert!(
        chain(MAX_INSTANCE_DEPTH + 1)
            .unwrap_err()
            .message()
            .ends_with("limit of 256 files")
    );
}

#[test]
fn depth_counts_through_templates_that_are_already_read() {
    let result = numbered(|n| match n {
        0 => (1..1000)
            .map(|n| format!(r#"[N{n}] root_of = "{n}" [/N{n}]"#))
            .collect(),
        1 => "$root = A [A] [/A]".to_owned(),
        _ => format!(r#"$root = A [A] root_of = "{}" [/A]"#, n - 1),
    });
    assert!(
        result
            .map(drop)
            .unwrap_err()
            .message()
            .ends_with("limit of 256 files")
    );
}
