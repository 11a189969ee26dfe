//! Decides what the archive holds for each file under `res/`, and has it imported.
//!
//! Files that name others go first, since they decide which forms of an image are needed and which
//! plain files are only a model's buffers. Every file ends with an entry at its own path.

mod originals;
mod schedule;
pub(crate) mod tables;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Write};

use perro_archive::{Kind, Payload, is_entry_path};
use perro_assets::{AssetPath, Baked, Bytes, Imported, Mention, has_extension};
use perro_baked::{ArchivedScene, ArchivedValue};
use perro_import::{Cache, Cached, Failed, format_of};
use perro_model::Model;
use perro_project::Manifest;
use perro_source::{Diagnostic, ResFolder, shown};

use crate::progress::Meter;
use crate::report::Report;
use crate::scripts::{Scripts, is_script};
use crate::summary::Work;

/// Whether the bytes are wanted, or only the faults.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Check,
    Bake,
}

/// Where an entry's bytes come from.
enum Content {
    /// An import by its path, and a position among its parts.
    Part(String, usize),
    Made(Kind, Vec<u8>),
    LeftOut,
}

/// A project's entries. Their bytes stay in the cache until they are asked for.
pub(crate) struct Pack<'a> {
    pub(crate) files: &'a ResFolder,
    cache: &'a Cache,
    /// Each import that succeeded, by the path that was asked for.
    pub(crate) imports: BTreeMap<String, Cached>,
    /// Each that did not. Its error is yet to be reported.
    pub(crate) failures: BTreeMap<String, Box<Failed>>,
    /// Every string in the scenes' `script_vars`.
    pub(crate) script_var_texts: BTreeSet<String>,
    entries: BTreeMap<String, Content>,
}

/// The kind of a file's own entry, if it has an importer.
fn kind_of(file: &str) -> Option<Kind> {
    format_of(file).map(|(kind, _)| kind)
}

impl<'a> Pack<'a> {
    pub(crate) fn new(files: &'a ResFolder, cache: &'a Cache) -> Self {
        Self {
            files,
            cache,
            imports: BTreeMap::new(),
            failures: BTreeMap::new(),
            script_var_texts: BTreeSet::new(),
            entries: BTreeMap::new(),
        }
    }

    pub(crate) fn gather(
        &mut self,
        manifest: &Manifest,
        scripts: &Scripts,
        purpose: Purpose,
        meter: &Meter,
        report: &mut Report,
    ) {
        let files = self.files.paths().filter(|path| may_ship(path, report));
        let files: Vec<_> = files.collect();
        let goes_first = |path: &&&str| kind_of(path).is_some_and(|kind| kind != Kind::Image);
        let first: Vec<_> = (files.iter().filter(goes_first))
            .map(|it| it.to_string())
            .collect();
        meter.expect(files.iter().filter(|path| !is_script(path)).count());
        self.import(&first, meter, report);

        self.script_var_texts = self.read_script_vars();
        let mut second = self.images(&files, manifest, scripts);
        let kept = originals::choose(self, scripts, manifest, report);
        let models = (self.imports.values()).filter(|it| kind_of(&it.path) == Some(Kind::Model));
        let consumed: HashSet<_> = models.flat_map(Cached::files_read).collect();
        for file in files.iter().filter(|path| !is_script(path)) {
            let ships_as_it_is = match kind_of(file) {
                None => !consumed.contains(file),
                Some(_) if has_extension(file, "pretarget") => false,
                Some(_) => (self.imports.get(*file)).is_some_and(|it| it.position("").is_none()),
            };
            // A check looks only at the plain files that could be Git LFS pointers.
            let is_wanted = || purpose == Purpose::Bake || self.size(file) < 1024;
            if (ships_as_it_is || kept.contains(file)) && is_wanted() {
                second.push(format!("{file}{}", AssetPath::SOURCE));
            }
        }
        meter.expect(second.len());
        self.import(&second, meter, report);

        for file in files {
            if !self.entries.contains_key(file) {
                let own = self.stand_in(file);
                self.entries.insert(file.to_owned(), own);
            }
        }
    }

    /// Adds an entry that no file under `res/` gives.
    pub(crate) fn add(&mut self, path: &str, kind: Kind, bytes: Vec<u8>) {
        let content = Content::Made(kind, bytes);
        self.entries.insert(path.to_owned(), content);
    }

    /// Drops all but the entries under a DLC's `root`, and the game's scenes that instance one of those, which
    /// the game ships without.
    pub(crate) fn keep_only(&mut self, root: &str) {
        let needs_it = |import: &Cached| {
            import
                .files_read()
                .any(|it| self.files.respell(it).starts_with(root))
        };
        let hosts = self.imports.values().filter(|it| {
            it.path.starts_with("res://") && kind_of(&it.path) == Some(Kind::Scene) && needs_it(it)
        });
        let hosts = HashSet::<String>::from_iter(hosts.map(|it| it.path.clone()));
        self.entries.retain(|path, _| {
            path.starts_with(root) || hosts.contains(AssetPath::split(path).file)
        });
    }

    /// The files that others name, or are made from.
    pub(crate) fn named(&self) -> BTreeSet<String> {
        let read = self.imports.values().flat_map(Cached::files_read);
        let scripts = self.notes().flat_map(|it| &it.1.scripts).map(|it| &*it.0);
        let mentions = self.notes().flat_map(|(owner, notes)| {
            notes
                .mentions
                .iter()
                .filter(move |it| AssetPath::split(&it.path).file != owner)
        });
        let paths = mentions
            .map(|it| &*it.path)
            .chain(read)
            .chain(scripts)
            .chain(self.script_var_texts.iter().map(|it| &**it));
        paths
            .map(|it| self.files.respell(AssetPath::split(it).file).into_owned())
            .collect()
    }

    /// What each file names, even one that failed.
    pub(crate) fn notes(&self) -> impl Iterator<Item = (&str, &Imported)> {
        let done = self.imports.iter().map(|(path, it)| (path, &it.notes));
        let failed = self.failures.iter().map(|(path, it)| (path, &it.notes));
        (done.chain(failed)).map(|(path, notes)| (AssetPath::split(path).file, notes))
    }

    /// Every mention.
    pub(crate) fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.notes().flat_map(|(_, notes)| &notes.mentions)
    }

    fn read_script_vars(&self) -> BTreeSet<String> {
        let mut texts = BTreeSet::new();
        for bytes in self.parts_of_kind(Kind::Scene) {
            let scenes = ArchivedScene::read(&bytes).into_iter();
            let scripts = scenes.flat_map(|it| it.scripts.iter());
            let vars = scripts.flat_map(|script| script.vars.iter());
            vars.for_each(|var| add_texts(&var.value, &mut texts));
        }
        texts
    }

    /// The path of the entry that a mention of `path` stands for.
    pub(crate) fn resolve(&self, path: &str, kind: Kind) -> String {
        let path = self.files.respell(path);
        let whole = AssetPath::split(&path);
        let inner = Some(AssetPath::split(whole.file)).filter(|it| !it.suffix.is_empty());
        let entry = inner.unwrap_or(whole).entry(kind);
        let elsewhere = || {
            let split = AssetPath::split(&entry);
            let model = self.model(split.file)?;
            match split.selector()? {
                ("tex", index) => model.texture_path(index.parse().ok()?).map(str::to_owned),
                _ => model.numbered(split),
            }
        };
        (!self.entries.contains_key(&entry))
            .then(elsewhere)
            .flatten()
            .unwrap_or(entry)
    }

    pub(crate) fn model(&self, file: &str) -> Option<Baked<Model>> {
        Baked::read(
            self.load(file)
                .filter(|_| self.kind(file) == Some(Kind::Model))?,
        )
        .ok()
    }

    /// The kind of the entry at `path`.
    pub(crate) fn kind(&self, path: &str) -> Option<Kind> {
        Some(self.payload(self.entries.get(path)?).kind)
    }

    /// Whether `file` has an importer that gave nothing, which has been reported.
    pub(crate) fn has_failed(&self, file: &str) -> bool {
        let linear = format!("{file}{}", AssetPath::LINEAR);
        let is_done = self.imports.contains_key(file) || self.imports.contains_key(&linear);
        kind_of(file).is_some() && !is_done
    }

    /// The content of each imported entry of one kind, one at a time.
    pub(crate) fn parts_of_kind(&self, kind: Kind) -> impl Iterator<Item = Bytes> {
        let paths = self.entries.keys();
        let paths = paths.filter(move |path| self.kind(path) == Some(kind));
        paths.filter_map(|path| self.load(path))
    }

    pub(crate) fn payloads(&self) -> BTreeMap<String, Payload> {
        let entries = self.entries.iter();
        let payloads = entries.map(|(path, content)| (path.clone(), self.payload(content)));
        payloads.collect()
    }

    /// Writes the stored bytes of the entry at `path`.
    pub(crate) fn copy(&self, path: &str, out: &mut dyn Write) -> io::Result<()> {
        match &self.entries[path] {
            Content::Part(of, part) => self.cache.copy(self.files, &self.imports[of], *part, out),
            Content::Made(kind, bytes) => {
                out.write_all(Payload::pack(*kind, bytes).1.as_ref().unwrap_or(bytes))
            }
            Content::LeftOut => Ok(()),
        }
    }

    pub(crate) fn work(&self) -> Work {
        let imports = self.imports.values();
        let imports = imports.filter(|it| !it.path.ends_with(AssetPath::SOURCE));
        let file = |import: &'_ Cached| AssetPath::split(&import.path).file.to_owned();
        let all: BTreeSet<_> = imports.clone().map(file).collect();
        let imported: BTreeSet<_> = imports.filter(|it| it.is_fresh).map(file).collect();
        Work {
            cached: all.len() - imported.len(),
            imported: imported.into_iter().collect(),
        }
    }

    fn import(&mut self, paths: &[String], meter: &Meter, report: &mut Report) {
        let (cache, files) = (self.cache, self.files);
        let mut found: Vec<_> = paths.iter().map(|path| (path, None)).collect();
        perro_jobs::for_each_mut(&mut found, |_, (path, it)| *it = cache.find(files, path));
        let misses = found.iter().filter(|(_, it)| it.is_none());
        let misses: Vec<_> = misses.map(|&(path, _)| path).collect();
        meter.skip(paths.len() - misses.len());
        let work = |path: &str| {
            meter.during(AssetPath::split(path).file, || {
                cache.import_anew(files, path)
            })
        };
        let fresh = misses
            .iter()
            .copied()
            .zip(schedule::run(files, &misses, work));
        let found = found
            .into_iter()
            .filter_map(|(path, it)| Some((path, Ok(it?))));
        for (path, result) in found.chain(fresh) {
            let file = AssetPath::split(path).file;
            match result {
                Ok(mut import) => {
                    report.add(file, std::mem::take(&mut import.notes.warnings));
                    for (index, (suffix, _)) in import.parts.iter().enumerate() {
                        let part = Content::Part(path.clone(), index);
                        self.entries.insert(format!("{path}{suffix}"), part);
                    }
                    self.imports.insert(path.clone(), import);
                }
                Err(mut failed) => {
                    if failed.error.file().is_none() {
                        failed.error = failed.error.in_file(shown(file));
                    }
                    report.add(file, std::mem::take(&mut failed.notes.warnings));
                    self.failures.insert(path.clone(), failed);
                }
            }
        }
    }

    /// The imports that the images need: as numbers if something asks for that, and as colours
    /// unless that is all that is asked for.
    fn images(&self, files: &[&str], manifest: &Manifest, scripts: &Scripts) -> Vec<String> {
        let mentions = self.mentions().chain(&scripts.loads);
        let mentions = mentions.chain(&scripts.attempts);
        let mut named: HashSet<_> = mentions.map(|it| self.resolve(&it.path, it.kind)).collect();
        named.extend(scripts.literals.iter().cloned());
        named.extend(manifest.assets().into_iter().map(|(path, _)| path));
        let may_be_loaded = originals::named_by_text(self, scripts);
        let mut wanted = Vec::new();
        for file in files.iter().filter(|it| kind_of(it) == Some(Kind::Image)) {
            let linear = Some(format!("{file}{}", AssetPath::LINEAR));
            let linear = linear.filter(|path| named.contains(path));
            if linear.is_none() || named.contains(*file) || may_be_loaded(file) {
                wanted.push(file.to_string());
            }
            wanted.extend(linear);
        }
        wanted
    }

    /// What lies at the own path of a file for which no importer put anything there.
    fn stand_in(&mut self, file: &str) -> Content {
        if let Some(Content::Part(of, part)) =
            self.entries.get(&format!("{file}{}", AssetPath::LINEAR))
        {
            return Content::Part(of.clone(), *part);
        }
        let original = self.entries.remove(&format!("{file}{}", AssetPath::SOURCE));
        original.unwrap_or(Content::LeftOut)
    }

    fn payload(&self, content: &Content) -> Payload {
        match content {
            Content::Part(of, part) => self.imports[of].parts[*part].1,
            Content::Made(kind, bytes) => Payload::pack(*kind, bytes).0,
            Content::LeftOut => Payload::left_out(),
        }
    }

    pub(crate) fn load(&self, path: &str) -> Option<Bytes> {
        let Content::Part(of, part) = self.entries.get(path)? else {
            return None;
        };
        self.cache.load(self.files, &self.imports[of], *part).ok()
    }

    fn size(&self, file: &str) -> u64 {
        let file = self.files.locate(file).ok();
        file.and_then(|it| it.metadata().ok())
            .map_or(0, |it| it.len())
    }
}

fn add_texts(value: &ArchivedValue, texts: &mut BTreeSet<String>) {
    match value {
        ArchivedValue::Text(text) => drop(texts.insert(text.to_string())),
        ArchivedValue::Array(items) => items.iter().for_each(|item| add_texts(item, texts)),
        ArchivedValue::Object(entries) => entries.iter().for_each(|it| add_texts(&it.1, texts)),
        _ => {}
    }
}

/// Whether an archive can hold `path`. Warns of that, and of a file that looks private.
fn may_ship(path: &str, report: &mut Report) -> bool {
    if ["/.env", "/.git/HEAD"].iter().any(|it| path.ends_with(it)) {
        let place = path.trim_end_matches("/HEAD");
        let message = format!("`{place}` ships with the game, where any player can read it");
        report.add(
            path,
            [Diagnostic::warning(message).help("move it out of res/")],
        );
    }
    let rule = match AssetPath::split(path).suffix {
        _ if !is_entry_path(path) => "no path may hold a `\\`".to_owned(),
        "" => return true,
        suffix => format!("`{suffix}` names a part of another file"),
    };
    let message = format!("`{path}` is left out, because {rule}");
    report.add(path, [Diagnostic::warning(message)]);
    false
}
