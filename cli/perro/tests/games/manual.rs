//! The manual's listings work, and its links lead somewhere.
//!
//! A listing whose first line is a comment with a path is that file of a project. A second one of
//! the same name continues it. Rust with no script and no test is the body of a function with `ctx`.

use crate::process::{PLAYING, Running, perro};
use crate::project::{Project, checkout, vacant};
use std::{collections::BTreeMap, fs, path::Path};

const FIRST_GAME: &str = "docs/first-game.md";
/// What stands before and after a fragment of Rust.
const FRAGMENT: [&str; 2] = [
    "use perro_api::prelude::*; fn fragment<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) \
     -> Result<(), Box<dyn std::error::Error>> {",
    "Ok(()) }",
];
/// For each kind of asset that a page can only name, a file to take its place.
const STAND_INS: [(&str, &str); 5] = [
    (
        ".csv",
        "cli/perro/tests/games/projects/conformance/res/probes/csv/tools.csv",
    ),
    (".png", "perf-scenes/yardstick/res/dot.png"),
    (".wav", "perf-scenes/interface/res/hum.wav"),
    (".ogg", "baker/sounds/samples/tone.ogg"),
    (".glb", "docs/examples/fetch/res/models/dog.glb"),
];

struct Page {
    path: String,
    /// Each line outside the listings, with its number.
    prose: Vec<(usize, String)>,
    listings: Vec<Listing>,
}

struct Listing {
    /// That of the opening fence.
    line: usize,
    language: String,
    text: String,
}

impl Page {
    fn all() -> Vec<Self> {
        let files = fs::read_dir(checkout("docs")).unwrap();
        let paths = files.map(|it| format!("docs/{}", it.unwrap().file_name().display()));
        let paths = paths.filter(|it| it.ends_with(".md"));
        let samples = ["", "platformer/", "fetch/", "swarm/", "hockey/"];
        let samples = samples.map(|it| format!("docs/examples/{it}README.md"));
        let paths = paths.chain(samples).chain(["README.md".into()]);
        paths.map(Self::read).collect()
    }

    fn read(path: String) -> Self {
        let text = fs::read_to_string(checkout(&path)).unwrap();
        let (mut prose, mut listings) = (Vec::new(), Vec::new());
        let mut lines = (1..).zip(text.lines());
        while let Some((line, text)) = lines.next() {
            let Some(language) = text.trim().strip_prefix("```") else {
                prose.push((line, text.to_owned()));
                continue;
            };
            let body = lines.by_ref().take_while(|it| it.1.trim() != "```");
            listings.push(Listing {
                line,
                language: language.into(),
                text: body.map(|it| format!("{}\n", it.1)).collect(),
            });
        }
        Self {
            path,
            prose,
            listings,
        }
    }

    /// As GitHub makes them from headings.
    fn anchors(&self) -> Vec<String> {
        let mut seen = BTreeMap::new();
        let headings = self.prose.iter().filter(|it| it.1.starts_with('#'));
        let anchors = headings.map(|(_, heading)| {
            let words = heading.trim_start_matches('#').trim().to_lowercase();
            let is_dropped = |it: char| !it.is_alphanumeric() && !"-_ ".contains(it);
            let anchor = words.replace(is_dropped, "").replace(' ', "-");
            let count = seen.entry(anchor.clone()).and_modify(|it| *it += 1);
            match count.or_insert(0) {
                0 => anchor,
                count => format!("{anchor}-{count}"),
            }
        });
        anchors.collect()
    }
}

impl Listing {
    fn name(&self) -> Option<&str> {
        let first = self.text.lines().next()?;
        let name = first.strip_prefix("// ").or(first.strip_prefix("# "))?;
        (!name.contains(' ') && name.contains('.')).then_some(name)
    }

    /// Adds it to a file, on the lines that it has in its page.
    fn append_to(&self, file: &mut String) {
        let is_whole = ["lifecycle!(", "#[test]"].map(|it| self.text.contains(it));
        let is_fragment = self.language == "rust" && !is_whole.contains(&true);
        let [before, after] = if is_fragment { FRAGMENT } else { ["", ""] };
        let gap = "\n".repeat(self.line - 1 - file.lines().count());
        *file += &format!("{gap}{before}\n{}{after}\n", self.text);
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut broken, mut count) = (Vec::new(), 0);
    for page in Page::all() {
        for (line, text) in &page.prose {
            let outside_code = String::from_iter(text.split('`').step_by(2));
            let links = outside_code.split("](").skip(1);
            for link in links.map(|it| it.split(')').next().unwrap()) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let path = match file {
                    "" => page.path.clone(),
                    _ => Path::new(&page.path)
                        .with_file_name(file)
                        .display()
                        .to_string(),
                };
                let is_sound = checkout(&path).exists()
                    && (anchor.is_empty() || Page::read(path).anchors().contains(&anchor.into()));
                count += 1;
                if !is_sound && !link.starts_with("https://") {
                    broken.push(format!("{}:{line}: {link}", page.path));
                }
            }
        }
    }
    assert!(broken.is_empty() && count > 100, "{count}: {broken:#?}");
}

#[test]
fn every_listing_works_and_the_first_game_can_be_won() {
    let mut files = BTreeMap::<String, (String, String)>::new();
    for page in Page::all() {
        for listing in &page.listings {
            let place = format!("{}:{}", page.path, listing.line);
            let unnamed = |extension| format!("res/{}.{extension}", place.replace([':', '.'], "_"));
            let name = match (listing.language.as_str(), listing.name()) {
                ("toml", _) if page.path != FIRST_GAME => {
                    check_settings(listing, &place);
                    continue;
                }
                ("sh", _) => {
                    check_commands(listing, &place);
                    continue;
                }
                // Output, and files of no project.
                ("console" | "csv" | "yaml", _) => continue,
                (_, Some(name)) => name.to_owned(),
                ("rust", None) => unnamed("rs"),
                ("scn", None) => unnamed("scn"),
                _ => panic!("{place}: name the listing's file, or a language that is checked"),
            };
            let (owner, text) = files.entry(name).or_insert((page.path.clone(), "".into()));
            assert_eq!(*owner, page.path, "{place}: another page has this file");
            listing.append_to(text);
        }
    }
    let with_pages = |said: String| {
        files.iter().fold(said, |said, (name, (page, _))| {
            said.replace(&format!("{name}:"), &format!("{page}:"))
        })
    };

    let project = new_project();
    for (name, (_, text)) in &files {
        project.write(name, text);
        for path in text.split("\"res://").skip(1) {
            let path = format!("res/{}", path.split(['"', ':']).next().unwrap());
            if let Some((_, file)) = STAND_INS.iter().find(|it| path.ends_with(it.0)) {
                project.write(&path, fs::read(checkout(file)).unwrap());
            }
        }
    }
    let mut faults = Vec::new();
    let checked = perro_bake::check(&project.root, &Default::default(), &mut faults);
    faults.extend(checked.err().into_iter().flatten());
    let faults = String::from_iter(faults.iter().map(|it| format!("{it}\n")));
    assert!(faults.is_empty(), "{}", with_pages(faults));

    let scenes = files.keys().filter(|it| it.ends_with(".scn"));
    let loads = scenes.map(|it| format!("perro_test::load!(\"res://{}\").step(3);", &it[4..]));
    let loads = String::from_iter(loads);
    project.write("res/loads.rs", format!("#[test] fn loads() {{ {loads} }}"));
    let run = project.perro("test -- --lib -- --nocapture --test-threads 1");
    let said = with_pages(run.to_string());
    // A test has no sound, and says so.
    let mut lines = said.lines().filter(|it| !it.contains("playing sound"));
    let has_warned = lines.any(|it| it.contains("warning") || it.contains("[WARN]"));
    assert!(run.status.unwrap().success() && !has_warned, "{said}");
    for test in ["::loads ", "_starts_over ", "::taking_every_gem_wins "] {
        assert!(run.stdout.contains(test), "`{test}` did not run: {run}");
    }
}

/// What `perro new` makes, at a path whose build is kept from run to run.
fn new_project() -> Project {
    let parent = vacant("manual-new");
    let new = &mut perro(&["new", "--name", "Marble", "--path"]);
    Running::start(new.arg(&parent)).finish(PLAYING).succeeds();
    Project::copy(parent.join("Marble").to_str().unwrap(), false)
}

fn check_settings(listing: &Listing, place: &str) {
    let folder = tempfile::tempdir().unwrap();
    let name = listing.name().unwrap_or("project.toml");
    fs::write(folder.path().join(name), &listing.text).unwrap();
    let manifest = folder.path().join("project.toml");
    let text = fs::read_to_string(&manifest).unwrap_or_default();
    if !text.contains("[project]") {
        let required = "[project]\nname = 'Game'\nmain_scene = 'res://main.scn'";
        fs::write(manifest, text + required).unwrap();
    }
    let mut faults = Vec::new();
    let errors = [
        perro_project::Manifest::read(folder.path(), &mut faults).err(),
        perro_project::routes(folder.path(), &mut faults).err(),
        perro_project::dependencies(folder.path(), &mut faults).err(),
    ];
    faults.extend(errors.into_iter().flatten());
    let faults = String::from_iter(faults.iter().map(|it| format!("{it}\n")));
    assert!(faults.is_empty(), "{place}: {faults}");
}

/// `perro` knows each command and flag. With `--help` last, it reads them and does nothing.
fn check_commands(listing: &Listing, place: &str) {
    let lines = listing.text.lines();
    for line in lines.filter_map(|it| it.trim().strip_prefix("perro ")) {
        let words = line.split_whitespace();
        let words = words.take_while(|it| !["#", "&&", "--"].contains(it));
        let words = Vec::from_iter(words.chain(["--help"]));
        let run = Running::start(&mut perro(&words)).finish(PLAYING);
        assert!(run.stdout.contains("Usage:"), "{place}: {run}");
    }
}
