use crate::jobs::{Job, JobError, join, par_map};
use crate::zip::ZipLimits;
use crate::*;
use ::zip::write::SimpleFileOptions;
use perro_math::{Color, Transform2D};
use perro_variant::{Variant, variant};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Once, mpsc};
use std::time::Duration;

struct Shipped;

const SHIPPED: [&str; 3] = ["res://a.txt", "res://attacks/ball.scn", "res://attacks/x/y"];

impl ResFiles for Shipped {
    fn contains(&self, path: &str) -> bool {
        SHIPPED.contains(&path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Ok(path.into())
    }

    fn files_in(&self, folder: &str) -> Vec<String> {
        let inside = SHIPPED.into_iter().filter(|path| path.starts_with(folder));
        inside.map(str::to_owned).collect()
    }
}

/// Starts the tests' game, and returns a new folder in its `user://` with its path.
fn game() -> (tempfile::TempDir, String) {
    static START: Once = Once::new();
    START.call_once(|| {
        install(Box::leak(Box::new(Services {
            roots: Roots::new(Arc::new(Shipped), std::env::temp_dir(), None),
            background: Background::new(1, false),
        })));
    });
    let folder = tempfile::tempdir().unwrap();
    let path = format!("user://{}", folder.path().file_name().unwrap().display());
    (folder, path)
}

#[test]
fn a_path_in_the_wrong_case_is_missing_and_suggests_the_real_name() {
    game();
    assert_eq!(file::load_string(SHIPPED[1]).unwrap(), SHIPPED[1]);
    let error = file::load_bytes("res://Attacks/ball.scn").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert!(
        error
            .to_string()
            .ends_with("mean `res://attacks/ball.scn`?")
    );
    assert!(file::is_dir("res://attacks") && !file::exists("res://Attacks"));
}

#[test]
fn no_path_leaves_its_root() {
    let folder = tempfile::tempdir().unwrap();
    let (root, outside) = (folder.path().join("root"), folder.path().join("x"));
    std::fs::write(&outside, "outside").unwrap();
    let roots = Roots::new(Arc::new(Shipped), root.clone(), Some(&root));
    let absolute = format!("user://{}", outside.display());
    let paths = "res://../../x user://../x user://a/../../x user://..\\x user://./x ../x";
    for path in paths.split(' ').chain([&*absolute]) {
        for error in [roots.read(path).map(drop), roots.save_asset(path, b"")] {
            assert_eq!(error.unwrap_err().kind(), ErrorKind::InvalidInput, "{path}");
        }
    }
    assert_eq!(std::fs::read(outside).unwrap(), b"outside");
}

#[test]
fn res_is_written_only_as_an_asset_in_dev() {
    let (folder, _) = game();
    let dev = Roots::new(Arc::new(Shipped), "/unused".into(), Some(folder.path()));
    let shipped = services().roots.save_asset("res://t.csv", b"");
    for refused in [
        dev.save("res://t.csv", b""),
        dev.save("t.csv", b""),
        shipped,
    ] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::PermissionDenied);
    }
    assert_eq!(dev.revision(), 0);
    dev.save_asset("res://t.csv", b"a").unwrap();
    assert_eq!(dev.read("res/t.csv").unwrap(), b"a");
    assert_ne!(dev.revision(), 0);
}

#[test]
fn folders_list_sorted_and_without_unfinished_writes() {
    let (folder, user) = game();
    for name in ["b/c", "a", ".perro-1-0.tmp"] {
        file::save_string(format!("{user}/{name}"), "\u{feff}é").unwrap();
    }
    let on_disk = ["a", "b", "b/c"].map(|name| format!("{}/{name}", folder.path().display()));
    assert_eq!(file::walk_dir(&user).unwrap(), on_disk);
    assert_eq!(file::read_dir(&user).unwrap(), on_disk[..2]);
    assert_eq!(file::load_string(&on_disk[2]).unwrap(), "é");
    let listed = file::read_dir("res://attacks/").unwrap();
    assert_eq!(listed, ["res://attacks/ball.scn", "res://attacks/x"]);
    assert_eq!(file::walk_dir("res://").unwrap().len(), 5);
}

#[test]
fn a_save_that_is_cut_short_leaves_the_old_file() {
    let (folder, user) = game();
    let (path, on_disk) = (format!("{user}/save"), folder.path().join("save"));
    file::save_string(&path, "old").unwrap();
    let cut_short = crate::file::disk::replace(&on_disk, true, |new| {
        new.write_all(b"ne")?;
        // This is what a game that is killed now leaves behind.
        assert_eq!(file::load_string(&path)?, "old");
        Err(ErrorKind::StorageFull.into())
    });
    assert_eq!(cut_short.unwrap_err().kind(), ErrorKind::StorageFull);
    assert_eq!(file::load_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn writers_that_share_a_file_never_mix_their_bytes() {
    let (folder, user) = game();
    let (path, on_disk) = (format!("{user}/save"), folder.path().join("save"));
    let first = crate::file::disk::replace(&on_disk, true, |new| {
        new.write_all(b"fir")?;
        file::save_string(&path, "the second")?;
        assert_eq!(file::load_string(&path)?, "the second");
        new.write_all(b"st")
    });
    assert_eq!(first.and(file::load_string(&path)).unwrap(), "first");
}

#[test]
fn json_keeps_numbers_exact_and_sorts_keys() {
    let value =
        json::parse("\u{feff}{\"b\": [7, 0.1, 18446744073709551615], \"a\": null}").unwrap();
    let numbers = [variant!(7_i64), variant!(0.1), variant!(u64::MAX)];
    assert_eq!(
        value.as_object().unwrap()["b"],
        Variant::Array(numbers.into())
    );
    let text = |value: Variant| json::stringify(&value).unwrap();
    assert_eq!(
        text(value),
        r#"{"a":null,"b":[7,0.1,18446744073709551615]}"#
    );
    assert_eq!(
        text(Color::RED.into()),
        r#"{"w":1.0,"x":1.0,"y":0.0,"z":0.0}"#
    );
    assert!(text(Transform2D::default().into()).contains(r#""scale":{"x":1.0,"y":1.0}"#));
    assert_eq!(text(f32::NAN.into()), "null");
    assert!(json::stringify(&variant!(i128::MIN)).is_err());
}

#[test]
fn json_nests_as_deep_in_writing_as_in_reading() {
    let nested = |depth| json::parse(&("[".repeat(depth) + &"]".repeat(depth)));
    let deepest = nested(127).unwrap();
    assert!(json::stringify(&deepest).is_ok() && nested(128).is_err());
    assert!(json::stringify(&Variant::Array(vec![deepest])).is_err());
}

#[test]
fn a_zip_unpacks_what_was_packed_within_the_limits() {
    let (_folder, user) = game();
    let (pack, out) = (format!("{user}/p.zip"), format!("{user}/out"));
    zip::write_files(&pack, &[("res://a.txt", "in/a"), ("b", "text")]).unwrap();
    assert_eq!(zip::list(&pack).unwrap(), ["in/a", "b"]);
    assert_eq!(zip::read_entry(&pack, "b").unwrap(), b"text");
    for (limits, name) in [
        ((1, 99, 99), "entries"),
        ((9, 10, 99), "entry"),
        ((9, 99, 14), "total"),
    ] {
        let limits = ZipLimits {
            max_entries: limits.0,
            max_entry_bytes: limits.1,
            max_total_bytes: limits.2,
        };
        let error = zip::extract_all_with_limits(&pack, &out, limits).unwrap_err();
        assert!(error.to_string().contains(&format!("`max_{name}")) && !file::exists(&out));
    }
    assert_eq!(zip::extract_all(&pack, &out).unwrap().len(), 2);
    assert_eq!(file::load_string(out + "/in/a").unwrap(), "res://a.txt");
}

#[test]
fn a_zip_with_an_entry_that_leaves_its_folder_unpacks_nothing() {
    let (folder, user) = game();
    let (pack, absolute) = (format!("{user}/p.zip"), folder.path().join("x"));
    for name in ["../x", "a\\..\\..\\x", absolute.to_str().unwrap(), "link"] {
        let mut zip = ::zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        zip.start_file("fine", options).unwrap();
        match name {
            "link" => zip.add_symlink(name, "..", options).unwrap(),
            _ => zip.start_file(name, options).unwrap(),
        }
        file::save_bytes(&pack, zip.finish().unwrap().get_ref()).unwrap();
        assert!(
            zip::extract_all(&pack, format!("{user}/out")).is_err(),
            "{name}"
        );
        assert_eq!(file::walk_dir(&user).unwrap().len(), 1);
    }
}

fn one_thread(fixed_clock: bool) -> &'static Background {
    Box::leak(Box::new(Background::new(1, fixed_clock)))
}

#[test]
fn a_job_gives_its_value_or_its_panic_and_may_wait_for_another() {
    let threads = one_thread(false);
    let mut failing = Job::spawn(threads, || -> u8 { panic!("on purpose") });
    let mut outer = Job::spawn(threads, move || Job::spawn(threads, || 7).take());
    assert!(threads.settle(Duration::from_secs(60)));
    assert_eq!(
        failing.try_take(),
        Err(JobError::Panic("on purpose".into()))
    );
    assert_eq!(outer.try_take(), Ok(Some(Ok(7))));
    assert_eq!(outer.try_take(), Err(JobError::Canceled));
}

#[test]
fn on_the_fixed_clock_an_outcome_shows_in_the_next_frame() {
    let (threads, (sender, ended)) = (one_thread(true), mpsc::channel());
    let mut job = Job::spawn(threads, || 7);
    drop(Job::spawn(threads, move || sender.send(())));
    ended.recv().unwrap();
    assert_eq!(job.try_take(), Ok(None));
    threads.end_frame();
    assert_eq!(job.try_take(), Ok(Some(7)));

    let mut polled_in_a_loop = Job::spawn(threads, || 8);
    assert!((0..100).any(|_| polled_in_a_loop.try_take() == Ok(Some(8))));
}

#[test]
fn a_job_that_does_not_end_is_waited_for_once() {
    let (threads, (_open, gate)) = (one_thread(true), mpsc::channel::<()>());
    drop(Job::spawn(threads, move || gate.recv()));
    assert!(!threads.settle(Duration::ZERO));
    assert!(threads.settle(Duration::ZERO));
}

#[test]
fn join_and_par_map_borrow_and_keep_order() {
    perro_jobs::start(3).unwrap();
    let words = ["a".to_owned(), "bb".to_owned()];
    assert_eq!(join(|| words[0].as_str(), || words[1].len()), ("a", 2));
    let mapped = par_map((0..999).collect(), |n: usize| n + words.len());
    assert_eq!(mapped, Vec::from_iter(2..1001));
}

#[test]
fn once_means_once_for_each_place() {
    let here = || log::is_first_here();
    assert_eq!([here(), here(), log::is_first_here()], [true, false, true]);
}
