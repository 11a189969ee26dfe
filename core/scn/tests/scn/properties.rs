//! Seeded random input: nothing panics, and layout never changes what a scene means.

use perro_scn::Scene;
use perro_source::{Diagnostic, Source, Warnings};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::fields;

const SOUP: &str = r#"[A] [/A] [B] [/B] [T] [/T] [T/] [ ] / @ $ % = , ( ) { } : $root $v $v= x= @A A
    parent= tags= script= script_vars= root_of="a" root_of="t" only loc 1 -.5 1e true " "s" \ # é"#;

const GAPS: [&str; 6] = [" ", "\t", "\n", "\n\n\t ", " # [/X] \"\n", " // $v = (\n"];

fn load(bytes: &[u8]) -> Result<(Scene, Vec<Diagnostic>), Diagnostic> {
    let read = |path: &str| match path {
        "a" => Source::decode(path, bytes),
        _ => Ok(Source::new(
            path,
            "$root = R [R] [T] x = { x = R } [/T] [/R] [S] [/S]",
        )),
    };
    let mut warnings = Vec::new();
    Ok((
        perro_scn::load("a", &read, &mut Warnings::new(&mut warnings))?,
        warnings,
    ))
}

/// Whatever the outcome, every message has a place and can be printed.
fn survives(bytes: &[u8]) -> bool {
    let messages = load(bytes).map_or_else(|error| vec![error], |(_, warnings)| warnings);
    messages
        .iter()
        .all(|message| message.to_string().contains("--> a:"))
}

/// A value's tokens, with `~` between them, and how `show` prints it.
fn literal() -> impl Strategy<Value = (String, String)> {
    let number = || (-9999i16..9999).prop_map(|n| f32::from(n) / 8.0);
    let text = vec(
        select(&["a", "é", "🐕", " ", "\n", "\"", "\\n", "#", "//", "[/N0]"]),
        0..6,
    );
    let leaf = prop_oneof![
        any::<bool>().prop_map(|flag| (flag.to_string(), flag.to_string())),
        number().prop_map(|n| (format!("{n:e}"), n.to_string())),
        any::<u8>().prop_map(|n| (format!("wörd_{n}"), format!("wörd_{n}"))),
        Just(("@~N0".to_owned(), "#0".to_owned())),
        Just(("$~late".to_owned(), "7".to_owned())),
        (1..=32u32).prop_map(|n| (format!("only~(~{n}~)"), format!("{:#x}", 1u32 << (n - 1)))),
        (number(), number())
            .prop_map(|(x, y)| (format!("(~{x}~,~{y}~)"), format!("T{:?}", [x, y]))),
        text.prop_map(|parts| parts.concat()).prop_map(|text| (
            format!("\"{}\"", text.replace('"', "\\\"")),
            format!("{text:?}")
        )),
    ];
    leaf.prop_recursive(3, 16, 4, |inner| {
        let items = vec(inner, 0..4);
        let array = items.clone().prop_map(|items| {
            let (written, shown): (Vec<_>, Vec<_>) = items.into_iter().unzip();
            (
                format!("[~{}~]", written.join("~,~")),
                format!("[{}]", shown.join(" ")),
            )
        });
        let object =
            (items, select(&["=", ":"]), select(&["~", "~,~"])).prop_map(|(items, is, and)| {
                let entry = |(written, shown)| (format!("k~{is}~{written}"), format!("k={shown}"));
                let (written, shown): (Vec<_>, Vec<_>) = items.into_iter().map(entry).unzip();
                (
                    format!("{{~{}~}}", written.join(and)),
                    format!("{{{}}}", shown.join(" ")),
                )
            });
        prop_oneof![array, object]
    })
}

fn encode(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_bytes_never_panic(bytes in vec(prop_oneof![any::<u8>(), 32..127u8], 0..64)) {
        prop_assert!(survives(&bytes));
    }

    #[test]
    fn formatting_keeps_meaning_and_comments_and_is_done_at_once(
        values in vec(literal(), 1..4), gaps in vec(select(&GAPS), 1..40), dedup: bool,
    ) {
        let fields = String::from_iter((0..).zip(&values).map(|(at, it): (u8, _)| format!("f{at}~=~{}~", it.0)));
        let node = |key| format!("[~N{key}~]~[~T~]~{fields}[~U~]~[~/~U~]~[~/~T~]~[~/~N{key}~]~");
        let (whole, mut gaps) = (format!("~$~root~=~N0~{}{}{}$~late~=~7~", node(0), node(1), node(2)), gaps.iter().cycle());
        let text = String::from_iter(whole.split('~').flat_map(|it| [it, gaps.next().unwrap()]));
        let format = |text: &str| perro_scn::format(&Source::new("a", text), dedup).unwrap();
        let meaning = |text: &str| Vec::from_iter(load(text.as_bytes()).unwrap().0.nodes.iter().map(crate::fields));
        let comments = |text: &str| [GAPS[4], GAPS[5]].map(|it| text.matches(it.trim_start()).count());
        let once = format(&text);
        prop_assert_eq!((meaning(&once), comments(&once)), (meaning(&text), comments(&text)));
        prop_assert_eq!(format(&once), once);
    }

    #[test]
    fn formatting_soup_never_panics(tokens in vec(select(SOUP.split_whitespace().collect::<Vec<_>>()), 0..8)) {
        let text = format!("[A] [T] {} [/T] [/A]", tokens.join(" "));
        if let Ok(once) = perro_scn::format(&Source::new("a", &*text), true) {
            prop_assert_eq!(load(once.as_bytes()).is_ok(), load(text.as_bytes()).is_ok());
        }
    }

    #[test]
    fn token_soup_never_panics(
        around in select(&[("", ""), ("[A] ", " [/A]"), ("[A] root_of=\"t\" [T] x = ", " [/T] [/A]")]),
        tokens in vec(select(SOUP.split_whitespace().collect::<Vec<_>>()), 0..12),
    ) {
        let text = [around.0, &tokens.join(" "), around.1].concat();
        prop_assert!(survives(text.as_bytes()));
    }

    #[test]
    fn a_generated_scene_reads_back_in_any_layout(
        nodes in vec((any::<Index>(), literal()), 1..5),
        gaps in vec(select(&GAPS), 1..12),
        line_end in select(&["\n", "\r\n"]),
        encoding in 0..4u8,
    ) {
        let (mut tokens, mut expected) = (String::new(), Vec::new());
        for (n, (parent, (written, shown))) in nodes.iter().enumerate() {
            let parent = (n > 0).then(|| parent.index(n) as u32);
            let header = parent.map_or(String::new(), |parent| format!("parent~=~@~N{parent}"));
            tokens += &format!("[~N{n}~]~{header}~[~T~]~x~=~{written}~[~/~T~]~[~/~N{n}~]~");
            expected.push((format!("N{n}"), parent, format!("x={shown}")));
        }
        tokens += "$~late~=~7";
        let spaced = gaps.iter().cycle().zip(tokens.split('~'));
        let text: String = spaced.flat_map(|(gap, token)| [*gap, token]).collect();

        let (scene, warnings) = load(&encode(&text.replace('\n', line_end), encoding)).unwrap();
        let found = scene.nodes.iter().map(|node| (node.name.to_string(), node.parent, fields(node)));
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
        prop_assert!(warnings.is_empty());
    }
}
