use crate::sheet::Sheet;
use crate::*;
use perro_assets::{Baked, Bytes, Import};
use std::cell::RefCell;

const TOOLS: &str = "id,name,price\nsaw, Hand saw ,12\naxe,\"Axe, \"\"old\"\"\",9\n\
                     awl,\"Awl\né\",n/a\nsaw,Spare,2.5\n";

thread_local!(static SAID: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

fn store(translations: &'static str) -> Tables {
    let file = TranslationsFile {
        name: "locale.csv",
        bytes: translations.as_bytes().into(),
    };
    let report = |message: &str| SAID.with_borrow_mut(|said| said.push(message.to_owned()));
    let mut notes = Vec::new();
    let grid = file
        .bake("de", &mut notes)
        .map_err(|it| notes.push(it))
        .ok();
    notes.iter().for_each(|note| report(&note.to_string()));
    let find = move |path: &str| grid.clone().filter(|_| path == TranslationsFile::ENTRY);
    Tables::new(find, "de", report)
}

fn tools() -> &'static Csv {
    store("").parse("tools.csv", TOOLS.as_bytes())
}

fn found(query: CSVQuery) -> Vec<usize> {
    query.run().iter().map(|row| row.source_row()).collect()
}

#[test]
fn cells_are_unquoted_trimmed_and_found_by_their_first_key() {
    let tools = tools();
    assert_eq!((tools.row_count(), tools.col_count()), (4, 3));
    assert_eq!(tools.get_by_header(1, "name"), Some("Axe, \"old\""));
    assert_eq!(tools.find_primary("saw").unwrap().get(1), Some("Hand saw"));
    assert_eq!(tools.find(2, "2.5").unwrap().get(1), Some("Spare"));
    assert_eq!((tools.find_primary("Saw"), tools.find(9, "")), (None, None));
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let semicolons = TOOLS.replace(',', ";").replace("Axe;", "Axe,");
    let texts = [
        format!("\u{feff}{TOOLS}"),
        TOOLS.replace('\n', "\r\n"),
        TOOLS.trim_end().to_owned(),
        semicolons.replace(';', "\t"),
        format!("sep=;\r\n{semicolons}"),
        format!(";;\n\n{semicolons};;\n \n"),
        TOOLS.replace("price\n", "price\n,,\n"),
        TOOLS.replace('\n', ",\n").replace("Awl,", "Awl"),
        semicolons,
    ];
    let utf16 = texts[0].encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(CsvBuf::from_bytes(&bytes), Ok(tools().to_buf()), "{text}");
    }
}

#[test]
fn a_table_that_cannot_be_read_names_the_cause_and_line() {
    let cases: [(&[u8], &str); 7] = [
        (b"a,b\n1,caf\xE9\n", "not valid UTF-8\n --> t:2:6"),
        (b"a;b\r\n\r\n1\r\n", "row: 1; in the header: 2\n --> t:3:1"),
        (b"a,b\n1,2,3\n", "row: 3; in the header: 2\n --> t:2:1"),
        (b"a,b\n1,\"2\n3,4\n", "never closed\n --> t:2:1"),
        (b"a\0,\0b\0", "no byte-order mark"),
        (b"\n,\n", "no header"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ];
    for (bytes, cause) in cases {
        let error = Sheet::read("t", bytes, &mut Vec::new())
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_doubtful_table_gets_a_warning() {
    for (text, cause) in [
        ("Prices,\na,b\n", "column 2 has no name"),
        ("a;b\nx;2,5\n", "`2,5` is read as text"),
        ("a,a\n1,2\n", "repeats the name `a`"),
        ("a;b, c\n1;2,5\n", "both `,` and `;`"),
    ] {
        let mut warnings = Vec::new();
        Sheet::read("t", text.as_bytes(), &mut warnings).unwrap();
        assert!(warnings[0].message().contains(cause), "{text}");
    }
}

#[test]
fn filters_fold_from_the_left() {
    let either = || {
        tools()
            .query()
            .where_eq("id", "axe")
            .or_where_eq("id", "saw")
    };
    assert_eq!(found(either()), [0, 1, 3]);
    assert_eq!(found(either().where_lt("price", 10)), [1, 3]);
    assert_eq!(found(tools().query().or_where_ge("price", 12)), [0]);
    assert_eq!(found(tools().query().where_ne("colour", "red")), [0; 0]);
}

#[test]
fn orders_are_stable_and_put_what_is_no_number_last() {
    let query = || tools().query();
    assert_eq!(found(query().order_by_desc("id")), [0, 3, 1, 2]);
    assert_eq!(found(query().order_by_num_asc("price")), [3, 1, 0, 2]);
    assert_eq!(
        found(query().order_by_num_desc("price").limit(3)),
        [0, 1, 3]
    );
    let picked = query().select(&["price", "id"]).run();
    assert_eq!(picked.row(1).unwrap().get(1), Some("axe"));
}

#[test]
fn what_is_written_reads_back() {
    for header in [vec!["a;b"], vec!["a", "b\tc"]] {
        let mut table = CsvBuf::new(header.clone());
        for cell in ["", "x,\"y\"\nz", ";"] {
            table.push_row(vec![cell; header.len()]).unwrap();
        }
        assert!(table.push_row([""; 3]).is_err() && table.set(3, 0, "").is_err());
        assert_eq!(CsvBuf::from_bytes(&table.to_bytes().unwrap()), Ok(table));
    }
}

#[test]
fn a_file_is_read_again_only_after_a_write_and_a_fault_is_reported_once() {
    let tables = store("key,de");
    let load = |revision, text: &str| tables.load("res://t.csv", revision, || Ok(text.into()));
    let first = load(0, "a\n1");
    assert!(std::ptr::eq(first, load(0, "a\n2")));
    assert!(std::ptr::eq(first, load(1, "a\n1")));
    assert_eq!(load(2, "a\n2").get(0, 0), Some("2"));
    let kept = [3, 4].map(|revision| load(revision, "a\n1,2").get(0, 0));
    assert_eq!(kept, [Some("2"); 2]);
    assert!(matches!(&SAID.take()[..], [said] if said.contains("res/t.csv:2:1")));
    let saved = |revision, text: &str| tables.load("user://t.csv", revision, || Ok(text.into()));
    assert!(!saved(0, "a\n1").is_empty() && saved(1, "a\n1,2").is_empty());
}

#[test]
fn texts_follow_the_locale_and_fall_back_to_english() {
    let tables = store("Key;EN;de;Pirate\ngo;Go;Weg;\ngo;Go;Los;Sail\nend;End;;Sink\nnone;;;");
    let texts = || ["go", "end", "none", "Go"].map(|key| tables.text(key));
    assert_eq!(texts(), [Some("Los"), Some("End"), None, None]);
    assert!(SAID.take()[0].contains("replaces an earlier `go`\n --> locale.csv:3:1"));
    assert!(!tables.set_locale("fr"));
    assert_eq!(tables.locale(), Locale::DE);
    assert!(tables.set_locale("PIRATE"));
    assert_eq!(tables.locale(), Locale::Custom("pirate"));
    assert_eq!(texts()[..2], [Some("Sail"), Some("Sink")]);
    assert_eq!(tables.text_in(Locale::EN.code(), "go"), Some("Go"));
}

#[test]
fn translations_without_a_key_column_are_refused() {
    assert_eq!(store("id,de\ngo,Los").text("go"), None);
    assert!(SAID.take()[0].contains("must be named `key`"));
}

#[test]
fn a_baked_table_is_read_in_place_and_keeps_its_layout() {
    let imported = Import::alone(import, "res://tools.csv", TOOLS.as_bytes()).unwrap();
    let grid: Baked<Grid> = imported.part("").unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/table.bin");
    if std::env::var_os("PERRO_UPDATE_SAMPLES").is_some() {
        std::fs::write(sample, &**grid.bytes()).unwrap();
    }
    assert_eq!(std::fs::read(sample).unwrap(), **grid.bytes());

    let stored = grid.bytes().as_ptr_range();
    let tables = Tables::new(move |_| Some(grid.clone()), "en", |_| {});
    let table = tables.load("res://tools.csv", 0, || unreachable!());
    assert_eq!(table.to_buf(), tools().to_buf());
    assert!(stored.contains(&table.get(0, 1).unwrap().as_ptr()));
}

#[test]
fn a_damaged_baked_table_is_refused_or_whole() {
    let imported = Import::alone(import, "res://tools.csv", TOOLS.as_bytes()).unwrap();
    let (bytes, mut refused) = (&imported.parts[0].bytes, 0);
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        match Baked::read(Bytes::copied(&flipped)).map(Csv::leak) {
            Ok(table) => assert!(
                table
                    .rows()
                    .iter()
                    .all(|it| it.cells.len() == table.col_count())
            ),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 0);
}
