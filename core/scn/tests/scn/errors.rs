//! Every fault that stops one file from loading, with its place.

use crate::error;

#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = error(&[("a", text)]);
        assert!(
            found.starts_with(&format!("a:{expected}")),
            "{text}: {found}"
        );
    }
}

#[test]
fn bad_tokens_and_values_are_located() {
    assert_errors(&[
        ("$v = .5", "1:6 unexpected character '.'"),
        ("$v = +1", "1:6 unexpected character '+'"),
        ("$v = 1;", "1:7 unexpected character ';'"),
        ("$v = 1-2", "1:6 `1-2` is not a number"),
        ("$v = -", "1:6 `-` is not a number"),
        ("$v = 1e99", "1:6 `1e99` is too large"),
        (r#"$v = "a\\""#, "1:6 this string is never closed"),
        (
            "$v = #ff0000\n",
            "1:5 expected a value, found the end of the file",
        ),
        ("$v = (1 2)", "1:9 expected `,` or `)`"),
        ("$v = (1)", "1:6 a tuple holds 2 to 4 numbers, not 1"),
        (
            "$v = (1, 2, 3, 4, 5)",
            "1:6 a tuple holds 2 to 4 numbers, not 5",
        ),
        ("$v = (1, $v)", "1:10 expected a number"),
        ("$v = [1 2]", "1:9 expected `,` or `]`"),
        ("$v = { true = 1 }", "1:8 expected a key or `}`"),
        ("$v = only(33)", "1:11 expected a layer from 1 to 32"),
        ("$v = without(1.5)", "1:14 expected a layer from 1 to 32"),
        ("$v = %lock:a", "1:7 expected `loc`"),
        ("$v = $w $w = 1", "1:6 `$w` is not defined above"),
        ("[A] name = $w [/A]", "1:12 `$w` is not defined"),
        (
            "[A]\n<<<<<<< HEAD\n[/A]",
            "2:1 the file holds an unresolved merge conflict",
        ),
        (
            "[A] [/A]\n=======\n>>>>>>> theirs",
            "3:1 the file holds an unresolved merge conflict",
        ),
    ]);
}

#[test]
fn bad_blocks_are_located() {
    assert_errors(&[
        (
            "\n[A]",
            "2:2 `[A]` is not closed before the end of the file",
        ),
        (
            "[A]\n[T] x = 1\n[/A]",
            "2:2 `[T]` is not closed before `[/A]` on line 3",
        ),
        (
            "[A] [T/]\n[B] [/B]",
            "1:2 `[A]` is not closed before `[B]` on line 2",
        ),
        ("[A] [/B]", "1:7 `[/B]` does not match `[A]`"),
        (
            "[A] [UiHBox] [/UiHLayout] [/A]",
            "1:16 `[/UiHLayout]` does not match `[UiHBox]`",
        ),
        ("[A] [/A] [/A]", "1:12 `[/A]` closes nothing"),
        ("[A/]", "1:2 the type block `[A/]` is outside a node"),
        ("[true] [/true]", "1:2 expected a name"),
        ("@root = A", "1:1 `@` cannot stand outside a node"),
        ("[A] [T] x: 1 [/T] [/A]", "1:10 expected `=`"),
        ("[A] [T/] tags = [] [/A]", "1:10 expected `[/A]`"),
        ("[A] tags = [], [/A]", "1:14 expected `[/A]`"),
    ]);
}

#[test]
fn a_header_of_the_wrong_kind_is_an_error() {
    assert_errors(&[
        ("[A] name = B [/A]", "1:12 `name` must be"),
        (r#"[A] parent = "B" [/A] [B] [/B]"#, "1:14 `parent` must be"),
        ("$t = [a] [A] tags = $t [/A]", "1:21 `tags` must be"),
        ("[A] tags = [1] [/A]", "1:13 a tag must be"),
        ("[A] tags = [@A] [/A]", "1:13 a tag must be"),
        ("[A] script = none [/A]", "1:14 `script` must be"),
        ("[A] clear_script = 1 [/A]", "1:20 `clear_script` must be"),
        ("[A] script_vars = [] [/A]", "1:19 `script_vars` must be"),
        ("[A] root_of = b [/A]", "1:15 `root_of` must be"),
    ]);
}

#[test]
fn a_bad_tree_is_an_error() {
    assert_errors(&[
        ("# Nothing.", "1:1 the scene has no nodes"),
        (
            "[A] [/A]\n[A] [/A]",
            "2:2 the key `A` is already used on line 1",
        ),
        ("[A] parent = @B [/A]", "1:14 `parent` is `B`, but no node"),
        ("$root = @B [A] [/A]", "1:9 `$root` is `B`, but no node"),
        (
            r#"$root = "A" [A] [/A]"#,
            "1:9 `$root` must be a node's key",
        ),
        (
            "$root = A [A] parent = B [/A] [B] [/B]",
            "1:12 `A` is the root",
        ),
        ("[A] parent = A [/A]", "1:2 parents form a cycle: A -> A"),
        (
            "[A] parent = B [/A]\n[B] parent = C [/B] [C] parent = B [/C]",
            "2:2 parents form a cycle: B -> C -> B",
        ),
    ]);
}
