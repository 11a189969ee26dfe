//! The standard layout. `properties` tries it on random scenes.

use perro_scn::{format, format_lines};
use perro_source::Source;

#[track_caller]
fn formatted(text: &str, dedup: bool) -> String {
    let once = format(&Source::new("a", text), dedup).unwrap();
    assert_eq!(format(&Source::new("a", &*once), dedup).unwrap(), once);
    once
}

#[test]
fn comments_escapes_defaults_and_repeated_keys_are_kept() {
    let messy = r#"# Head
$root=@A $v = only( 1,2 ) // why


# About A
[A] tags=[x,] script_vars={"a b":"c:\d \" e" n:%loc:k}[T] x=(1 ,2,) , x=1.50 # again

  visible=true [Base] , [/Base] list=[ # first
  [],{}, @A]
  # last
[/T][/A][B]parent=$root[/B] # end"#;
    let tidy = r#"# Head
$root = @A
$v = only(1, 2) // why

# About A
[A]
tags = [x]
script_vars = {
    "a b" = "c:\d \" e",
    n = %loc:k
}
    [T]
        x = (1, 2)
        x = 1.50 # again

        visible = true
        [Base/]
        list = [ # first
            [],
            {},
            @A
        ]
        # last
    [/T]
[/A]

[B]
parent = $root
[/B] # end
"#;
    assert_eq!(formatted(messy, false), tidy);
    assert_eq!(
        formatted(&messy.replace('\n', "\r\n"), false),
        tidy.replace('\n', "\r\n")
    );
}

#[test]
fn what_does_not_parse_or_has_no_place_is_refused_at_its_line() {
    for text in [
        "\n[A]",
        "[A] [/A]\nstray",
        "[A] [/A]\n[A] [/A]",
        "[A] [T]\n 7 [/T] [/A]",
    ] {
        assert_eq!(
            format(&Source::new("a", text), false)
                .unwrap_err()
                .location()
                .unwrap()
                .line(),
            2,
            "{text}"
        );
    }
}

#[test]
fn dedup_names_what_is_long_and_there_three_times() {
    let (long, other) = (
        r#""res://a/very/long/path.png""#,
        "{ type = unlit, color = (1, 0, 0) }",
    );
    let node = |key| {
        format!("[{key}] tags = [{long}] [T] a = {long} b = {other} c = \"short\" [/T] [/{key}]\n")
    };
    let head = format!("$root = @A\n$var1 = 1 $red = {other} # kept\n");
    let text = formatted(&(head.clone() + &node("A") + &node("B") + &node("C")), true);
    assert!(
        text.contains(&format!("}} # kept\n$var2 = {long}\n\n[A]")),
        "{text}"
    );
    assert_eq!(
        ["a = $var2\n", "b = $red\n", "\"short\"", "tags = [\""].map(|it| text.matches(it).count()),
        [3; 4]
    );
    assert!(!formatted(&(head + &node("A") + &node("B")), true).contains("$var2"));
}

#[test]
fn lines_are_spaced_and_indented_but_strings_stay() {
    let messy =
        "\n type=custom # a=b {\n\n\nparams={\nx  =  \"{ = \n  kept \"\n[1,\n2]\n }\n// c=d";
    let tidy = "type = custom # a=b {\n\nparams = {\n    x = \"{ = \n  kept \"\n    [1,\n        2]\n}\n// c=d\n";
    assert_eq!(
        [messy, tidy].map(|it| format_lines(&Source::new("a", it))),
        [tidy; 2]
    );
}

#[test]
fn numbers_stay_in_their_rows() {
    let text = formatted("$cells = [1,  -1, 2,\n3,4, # four\n5] [A] [/A]", false);
    assert_eq!(
        text,
        "$cells = [\n    1, -1, 2,\n    3, 4, # four\n    5\n]\n\n[A]\n[/A]\n"
    );
}
