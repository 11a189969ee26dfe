use std::fs;
use std::time::{Duration, SystemTime};

use perro_source::write_if_changed;
use tempfile::TempDir;

use super::*;

const SCENE: &str = "res://main.scn";
const MAIN: &str = "$root = @A\n[A]\nroot_of = \"res://part.scn\"\n[/A]\n";
const PART: &str = "$root = @B\n[B]\nscript = \"res://b.rs\"\n[Sprite2D]\ntexture = \"res://b.png\"\npositon = (1, 2)\n[/Sprite2D]\n[/B]\n";

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("main.scn", MAIN);
        project.write("part.scn", PART);
        project
    }

    fn write(&self, name: &str, text: &str) {
        write_if_changed(&self.0.path().join("res").join(name), text.as_bytes()).unwrap();
    }

    fn files(&self) -> ResFolder {
        ResFolder::scan(self.0.path()).unwrap()
    }

    /// Whether the work was done anew, and all that it gave.
    fn import(&self, root: &Path, path: &str) -> (bool, String) {
        let cache = Cache::new(Some(root), ImportOptions::default());
        let import = cache.import(&self.files(), path).unwrap();
        let bytes = cache.load(&self.files(), &import, 0).unwrap();
        let Imported {
            mentions,
            scripts,
            warnings,
            ..
        } = &import.notes;
        let mut all = format!("{:x}\n", xxh3_128(&bytes));
        all.extend(
            mentions
                .iter()
                .map(|it| format!("{} {}\n", it.path, it.at.as_ref().unwrap())),
        );
        all.extend(scripts.iter().map(|(path, at)| format!("{path} {at}\n")));
        all.extend(warnings.iter().map(ToString::to_string));
        (import.is_fresh, all)
    }
}

fn entries(root: &Path) -> Vec<PathBuf> {
    let list = |folder| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
    };
    list(root.join("imports")).flat_map(list).collect()
}

#[test]
fn another_folder_gets_the_same_bytes_and_messages_without_the_work() {
    let root = tempfile::tempdir().unwrap();
    let (is_fresh, first) = Project::new().import(root.path(), SCENE);
    for wanted in [
        "b.png res/part.scn:5:",
        "b.rs res/part.scn:3:",
        "`position`?",
    ] {
        assert!(is_fresh && first.contains(wanted), "{first}");
    }
    assert_eq!(Project::new().import(root.path(), SCENE), (false, first));
}

#[test]
fn a_change_to_any_input_imports_again() {
    let (root, project) = (tempfile::tempdir().unwrap(), Project::new());
    let first = project.import(root.path(), SCENE).1;
    project.write("part.scn", &PART.replace("b.png", "c.png"));
    let (is_fresh, second) = project.import(root.path(), SCENE);
    assert!(is_fresh && second != first);
    project.write("unrelated.txt", "");
    assert!(!project.import(root.path(), SCENE).0);

    let block_compression = true;
    let cache = Cache::new(
        Some(root.path()),
        ImportOptions {
            block_compression,
            ..ImportOptions::default()
        },
    );
    assert!(cache.import(&project.files(), SCENE).unwrap().is_fresh);
}

#[test]
fn an_absence_counts_as_an_input() {
    use perro_assets::Files;
    let project = Project::new();
    let before = project.files();
    let watch = Watch::new(&before);
    assert!(!watch.contains("res://a.txt") && watch.read("res://b.txt").is_err());
    let (asked, may_keep) = watch.finish();
    project.write("b.txt", "");
    let holds = asked.iter().map(|it| it.holds(&project.files(), |_| None));
    assert!(may_keep && holds.eq([true, false]));
}

#[cfg(unix)]
#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_noticed() {
    let project = Project::new();
    let file = project.0.path().join("res/main.scn");
    let modified = file.metadata().unwrap().modified().unwrap();
    let (first, second) = (Hashes::default(), Hashes::default());
    let before = first.of(&file).unwrap();
    // A hash is kept only once its file has settled.
    let saved = (0..600).find_map(|_| {
        std::thread::sleep(Duration::from_millis(50));
        first.of(&file).unwrap();
        first.save()
    });
    second.load(&saved.expect("the hash is never kept"));
    assert!(second.of(&file).unwrap() == before && second.save().is_none());

    let mut open = File::options().write(true).open(&file).unwrap();
    open.write_all(b"#").unwrap();
    open.set_modified(modified).unwrap();
    std::thread::sleep(Duration::from_millis(150));
    assert_ne!(second.of(&file).unwrap(), before);
}

#[test]
fn a_damaged_entry_is_made_again() {
    let (root, project) = (tempfile::tempdir().unwrap(), Project::new());
    let wanted = project.import(root.path(), SCENE).1;
    let [entry] = entries(root.path()).try_into().unwrap();
    let whole = fs::read(&entry).unwrap();
    for at in (0..whole.len()).step_by(whole.len() / 40).chain([7, 8]) {
        let mut flipped = whole.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &whole[..at]] {
            fs::write(&entry, damaged).unwrap();
            assert_eq!(project.import(root.path(), SCENE).1, wanted);
            assert!(fs::read(&entry).unwrap() == whole);
        }
    }
}

#[test]
fn an_entry_may_vanish_while_it_is_in_use_but_its_file_may_not_change() {
    let (root, project) = (tempfile::tempdir().unwrap(), Project::new());
    project.write("plain.txt", "before");
    let (cache, files) = (
        Cache::new(Some(root.path()), ImportOptions::default()),
        project.files(),
    );
    let imports = [SCENE, "res://plain.txt:source"].map(|it| cache.import(&files, it).unwrap());
    fs::remove_dir_all(root.path()).unwrap();
    assert!(imports.iter().all(|it| cache.load(&files, it, 0).is_ok()));

    fs::remove_dir_all(root.path()).unwrap();
    project.write("main.scn", &MAIN.replace('A', "Other"));
    project.write("plain.txt", "BEFORE");
    for import in &imports {
        let error = cache.load(&files, import, 0).unwrap_err();
        assert!(error.to_string().contains("changed"), "{error}");
    }
}

#[test]
fn a_folder_that_cannot_be_written_costs_one_warning() {
    let project = Project::new();
    let (taken, files) = (project.0.path().join("res/main.scn"), project.files());
    let cache = Cache::new(Some(&taken), ImportOptions::default());
    let warnings = [SCENE, "res://part.scn"].map(|path| {
        let import = cache.import(&files, path).unwrap();
        cache.load(&files, &import, 0).unwrap();
        cache.tidy().is_some()
    });
    assert_eq!(warnings, [true, false]);
}

#[test]
fn a_trim_removes_the_longest_unused_and_nothing_foreign() {
    let root = tempfile::tempdir().unwrap();
    let shelf = root.path().join("imports/00");
    let add = |name: String, hours: u64| {
        write_if_changed(&shelf.join(&name), b"x").unwrap();
        let file = File::options().write(true).open(shelf.join(&name)).unwrap();
        let then = SystemTime::now() - Duration::from_secs(hours * 3600);
        file.set_modified(then).unwrap();
        shelf.join(name)
    };
    let mut files = Vec::from([0, 5, 9, 9000].map(|hours| add(format!("{hours:032x}"), hours)));
    files.push(add(format!("{:032x}.1f", 1), 7));
    files.push(add("notes".into(), 9000));
    let left_by = |limit| {
        disk::trim(&root.path().join("imports"), limit);
        Vec::from_iter(files.iter().map(|file| file.exists()))
    };
    assert_eq!(left_by(u64::MAX), [true, true, true, false, false, true]);
    assert_eq!(left_by(2 * 4096), [true, true, false, false, false, true]);
    assert_eq!(left_by(0), [true, false, false, false, false, true]);
}
