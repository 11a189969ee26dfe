//! Reads `.panim` files. Line ends matter only where a name may hold spaces.

mod events;
mod keys;
mod tracks;
mod write;

use std::rc::Rc;

use perro_assets::{Baked, Import};
use perro_nodes::NodeType;
use perro_source::{Diagnostic, Source, Warnings};
use rustc_hash::FxHashMap;

use crate::retarget::Map;
use crate::text::{Literal, Scanner, Value, unknown_key, unquoted};
use crate::{Clip, Curve, Event, Object, Skeleton};
use tracks::{Mode, Statement};
pub use write::to_panim;

/// Past this, a 32-bit float cannot count single frames.
const MAX_FRAME: u32 = (1 << 24) - 1;
const HEADER_KEYS: [&str; 4] = ["name", "fps", "default_interp", "default_ease"];

/// The [`Importer`](perro_assets::Importer) of `.panim` files. It applies `x.pretarget` to `x.panim`.
pub fn import_clip(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let stem = import.path.file.rsplit_once('.').map_or("", |it| it.0);
    let side = format!("{stem}.pretarget");
    let side = (import.files.contains(&side)).then(|| import.source_of(&side));

    let mut reader = Reader::new(&source, Warnings::new(&mut import.out.warnings));
    reader.file()?;
    if reader.statements.is_empty() && reader.clip.events.is_empty() {
        let message = "the clip has no key and no event";
        reader.warnings.warn(&source.at(0..0), message);
    }
    let mentions = reader.bake_tracks();
    if let Some(side) = side.transpose()? {
        // The map's own import reports what is wrong with it alone.
        let map = Map::read(&side, &mut Warnings::new(&mut Vec::new()))?;
        map.apply(&mut reader.clip, &mut reader.warnings)?;
    }
    let clip = reader.clip;
    for (path, kind, at) in mentions {
        import.mention(&clip.paths[path], kind, Some(&at));
    }
    import.emit("", &clip)
}

/// The text of a `clip` without events, moved to another rig by the `.pretarget` text `map`. `rigs` are the skeletons
/// of the clip's model and of the target's, for the rest poses that the map does not give.
pub fn retarget_panim(
    clip: &Source,
    map: &Source,
    rigs: [&[Baked<Skeleton>]; 2],
    warnings: &mut Vec<Diagnostic>,
) -> Result<String, Diagnostic> {
    let mut reader = Reader::new(clip, Warnings::new(warnings));
    reader.file()?;
    reader.bake_tracks();
    let map = Map::read(map, &mut reader.warnings)?.with_rigs(rigs);
    map.warn_of_lone_rests(&mut reader.warnings);
    map.apply(&mut reader.clip, &mut reader.warnings)?;
    let moved = Baked::new(&reader.clip).map_err(|cause| Diagnostic::error(cause.to_string()))?;
    to_panim(&moved, reader.clip.fps, None).map_err(Diagnostic::error)
}

struct Reader<'a, 'w> {
    scanner: Scanner<'a>,
    warnings: Warnings<'w>,
    clip: Clip,
    default_mode: Mode,
    variables: FxHashMap<&'a str, Rc<Value>>,
    /// The objects of the latest `[Objects]` block, each with its index.
    declared: FxHashMap<&'a str, (u32, NodeType)>,
    /// Those of every block.
    indices: FxHashMap<&'a str, u32>,
    paths: FxHashMap<(perro_assets::Kind, String), usize>,
    statements: Vec<Statement>,
    events: Vec<(Event, u32)>,
}

/// What follows `word`, which may be in any letter case.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

impl<'a, 'w> Reader<'a, 'w> {
    fn new(source: &'a Source, warnings: Warnings<'w>) -> Self {
        let mut clip = Clip::in_seconds("Animation");
        (clip.smooth, clip.origin.file) = (false, source.name().to_owned());
        Self {
            scanner: Scanner::new(source),
            warnings,
            clip,
            default_mode: Mode {
                step: false,
                ease: Curve::Linear,
            },
            variables: FxHashMap::default(),
            declared: FxHashMap::default(),
            indices: FxHashMap::default(),
            paths: FxHashMap::default(),
            statements: Vec::new(),
            events: Vec::new(),
        }
    }

    fn file(&mut self) -> Result<(), Diagnostic> {
        while !self.scanner.rest.is_empty() {
            if self.scanner.eat('@') {
                let name = self.key()?;
                let value = self.value()?;
                self.variables.insert(name, value);
            } else if let Some(tag) = self.scanner.tag()? {
                if tag.eq_ignore_ascii_case("Animation") {
                    self.block(tag, "Animation", Self::header_key)?;
                } else if tag.eq_ignore_ascii_case("Objects") {
                    self.declared.clear();
                    self.block(tag, "Objects", Self::object)?;
                } else if let Some(number) = after(tag, "Frame") {
                    self.frame(tag, number)?;
                } else {
                    let error = self.scanner.at(tag).error(format!("unexpected `[{tag}]`"));
                    return Err(error.suggest(tag, ["Animation", "Objects", "Frame0"]));
                }
            } else {
                return Err(self.scanner.unexpected("a `[tag]` or `@name = value`"));
            }
        }
        self.events.sort_by_key(|(event, _)| event.frame);
        (self.clip.events, self.clip.origin.events) = self.events.drain(..).unzip();
        Ok(())
    }

    /// Reads items up to the closing tag, and returns what follows `word` in that.
    fn block(
        &mut self,
        open: &str,
        word: &str,
        mut item: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<&'a str, Diagnostic> {
        while !self.scanner.rest.is_empty() {
            let Some(tag) = self.scanner.tag()? else {
                item(self)?;
                continue;
            };
            let rest = tag.strip_prefix('/').and_then(|tag| after(tag, word));
            let unexpected = format!("expected `[/{open}]` before this");
            return rest.ok_or_else(|| self.scanner.at(tag).error(unexpected));
        }
        Err((self.scanner.at(open)).error(format!("`[{open}]` is never closed")))
    }

    /// Takes a key and its `=`.
    fn key(&mut self) -> Result<&'a str, Diagnostic> {
        let key = self.scanner.until("=}");
        if key.is_empty() {
            return Err(self.scanner.unexpected("a key"));
        }
        let lone = || self.scanner.at(key).error("expected `=` after this");
        if !self.scanner.rest.starts_with('=') {
            return Err(lone());
        }
        self.scanner.expect('=').map(|()| key)
    }

    /// A value, or that of the variable which it names.
    fn value(&mut self) -> Result<Rc<Value>, Diagnostic> {
        let value = self.scanner.value()?;
        let Literal::Ref(name) = &value.literal else {
            return Ok(Rc::new(value));
        };
        self.variables.get(&**name).cloned().ok_or_else(|| {
            let error = value.at.error(format!("`@{name}` is not defined above"));
            error.suggest(name, sorted(&self.variables))
        })
    }

    fn header_key(&mut self) -> Result<(), Diagnostic> {
        match self.key()? {
            "name" => self.clip.name = self.value()?.text()?.to_owned(),
            "fps" => {
                let value = self.value()?;
                self.clip.fps = value.number()?;
                if self.clip.fps <= 0.0 {
                    return Err(value.expected("a number above 0"));
                }
            }
            "default_interp" | "default_interpolation" => {
                self.default_mode.step = keys::is_step(&*self.value()?)?;
            }
            "default_ease" | "default_easing" => {
                self.default_mode.ease = keys::ease(&*self.value()?)?;
            }
            key => {
                unknown_key(&mut self.warnings, &self.scanner.at(key), &HEADER_KEYS);
                if !self.scanner.rest.starts_with("[/") {
                    self.scanner.until("");
                }
            }
        }
        Ok(())
    }

    fn object(&mut self) -> Result<(), Diagnostic> {
        self.scanner.eat('@');
        let name = unquoted(self.key()?);
        let written = self.scanner.name("a node type")?;
        let kind = NodeType::from_name(NodeType::canonical_name(written)).ok_or_else(|| {
            let error = (self.scanner.at(written)).error(format!("`{written}` is not a node type"));
            error.suggest(written, NodeType::ALL.iter().map(|kind| kind.name()))
        })?;
        let index = *self.indices.entry(name).or_insert_with(|| {
            let line = self.scanner.at(name).line() as u32;
            self.clip.origin.objects.push(line);
            let (name, node_type) = (name.to_owned(), kind.name().into());
            self.clip.objects.push(Object { name, node_type });
            self.clip.objects.len() as u32 - 1
        });
        self.declared.insert(name, (index, kind));
        Ok(())
    }

    fn frame(&mut self, tag: &str, number: &str) -> Result<(), Diagnostic> {
        let parse = |number: &str| number.trim_end_matches('?').trim().parse::<u32>().ok();
        let at = self.scanner.at(tag);
        let Some(frame) = parse(number).filter(|&frame| frame <= MAX_FRAME) else {
            return Err(at.error(format!("expected a frame from 0 to {MAX_FRAME}")));
        };
        if number.ends_with('?') {
            let message = "`?` has no effect: the frame's keys do not start from the live values";
            self.warnings.warn(&at, message);
        }
        self.clip.last_frame = self.clip.last_frame.max(frame as f32);
        let closed = self.block(tag, "Frame", |reader| reader.frame_item(frame))?;
        if !closed.is_empty() && parse(closed) != Some(frame) {
            let message = format!("this closes frame {frame}, but has another number");
            self.warnings.warn(&self.scanner.at(closed), message);
        }
        Ok(())
    }

    fn frame_item(&mut self, frame: u32) -> Result<(), Diagnostic> {
        if !self.scanner.eat('@') {
            let key = self.key()?;
            return match key {
                "emit_signal" => self.event(frame, key, 0),
                _ => Err((self.scanner.at(key))
                    .error(format!("`{key}` must be inside an `@Object {{ }}` block"))
                    .suggest(key, ["emit_signal"])),
            };
        }
        let name = unquoted(self.scanner.until("{"));
        let Some(&(object, kind)) = self.declared.get(name) else {
            let error = (self.scanner.at(name)).error(format!("`{name}` is not in `[Objects]`"));
            return Err(error.suggest(name, sorted(&self.declared)));
        };
        self.scanner.expect('{')?;
        while !self.scanner.eat('}') {
            if self.scanner.rest.is_empty() || self.scanner.rest.starts_with(['[', '@']) {
                return Err(self.scanner.unexpected(&format!("the `}}` of `@{name}`")));
            }
            match self.key()? {
                key @ ("emit_signal" | "call_method" | "set_var") => {
                    self.event(frame, key, object)?
                }
                key => self.statement(frame, key, object, kind)?,
            }
            self.scanner.eat(',');
        }
        Ok(())
    }
}

fn sorted<'a, T>(names: &FxHashMap<&'a str, T>) -> Vec<&'a str> {
    let mut names: Vec<_> = names.keys().copied().collect();
    names.sort_unstable();
    names
}
