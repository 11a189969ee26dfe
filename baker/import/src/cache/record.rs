//! The head of an entry: its length, its checksum, and all of an import but the parts' bytes,
//! which follow it.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;

use perro_archive::Payload;
use perro_assets::{Imported, Kind, Mention, ShaderKind};
use perro_source::{Diagnostic, Location, Source};
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

use super::watch::Asked;
use super::{Cached, Place};

#[derive(Default, rkyv::Archive, rkyv::Serialize)]
struct Record {
    key: u128,
    asked: Vec<Asked>,
    parts: Vec<(String, Payload)>,
    /// The name and text of each file that a place lies in.
    sources: Vec<(String, String)>,
    mentions: Vec<(String, Kind, Option<Span>, Option<ShaderKind>)>,
    scripts: Vec<(String, Span)>,
    warnings: Vec<Note>,
}

/// A source's position in the list, and a range of its bytes.
type Span = [u64; 3];

#[derive(rkyv::Archive, rkyv::Serialize)]
struct Note {
    is_error: bool,
    message: String,
    file: Option<String>,
    at: Option<Span>,
    advice: Vec<String>,
}

pub(super) fn write(import: &Cached, key: u128) -> Option<Vec<u8>> {
    let mut record = Record {
        key,
        asked: import.asked.clone(),
        parts: import.parts.clone(),
        ..Record::default()
    };
    let mut positions = HashMap::new();
    let mut span = |at: &Location| {
        let (name, text) = (at.source().name(), at.source().text());
        let position = positions.entry((name.to_owned(), text.as_ptr()));
        let position = *position.or_insert_with(|| {
            let source = (name.to_owned(), text.to_owned());
            let known = record.sources.iter().position(|known| *known == source);
            known.unwrap_or_else(|| {
                record.sources.push(source);
                record.sources.len() - 1
            })
        });
        [position, at.bytes().start, at.bytes().end].map(|number| number as u64)
    };
    for Mention {
        path,
        kind,
        role,
        at,
    } in &import.notes.mentions
    {
        let at = at.as_ref().map(&mut span);
        record.mentions.push((path.clone(), *kind, at, *role));
    }
    for (path, at) in &import.notes.scripts {
        record.scripts.push((path.clone(), span(at)));
    }
    for warning in &import.notes.warnings {
        record.warnings.push(Note {
            is_error: warning.is_error(),
            message: warning.message().to_owned(),
            file: warning.file().map(str::to_owned),
            at: warning.location().map(&mut span),
            advice: warning.advice().to_vec(),
        });
    }
    let bytes = perro_baked::Bounded::serialize(&record)?;
    let head = [bytes.len() as u64, xxh3_64(&bytes)].map(u64::to_le_bytes);
    Some([head.as_flattened(), &bytes].concat())
}

/// `None` if the entry is damaged.
pub(super) fn read((mut file, size): (File, u64), path: &str, key: u128) -> Option<Cached> {
    let mut head = [[0; 8]; 2];
    file.read_exact(head.as_flattened_mut()).ok()?;
    let [length, checksum] = head.map(u64::from_le_bytes);
    if length > size.min(i32::MAX as u64) {
        return None;
    }
    let mut bytes = AlignedVec::<16>::new();
    bytes.resize(length as usize, 0);
    file.read_exact(&mut bytes).ok()?;
    let bytes = Some(bytes).filter(|bytes| xxh3_64(bytes) == checksum)?;
    let record = rkyv::access::<ArchivedRecord, Failure>(&bytes).ok()?;
    let parts = record.parts.iter();
    let parts = parts.map(|it| (it.0.to_string(), Payload::from(&it.1)));
    let found = Cached {
        path: path.to_owned(),
        parts: parts.collect(),
        notes: notes(record)?,
        is_fresh: false,
        asked: rkyv::deserialize::<Vec<Asked>, Failure>(&record.asked).ok()?,
        place: Place::Entry(key, length + 16),
    };
    (record.key == key && found.parts.iter().all(|it| it.1.is_sound())).then_some(found)
}

fn notes(record: &ArchivedRecord) -> Option<Imported> {
    let sources = record.sources.iter();
    let sources: Vec<_> = sources.map(|it| Source::new(&*it.0, &*it.1)).collect();
    let place = |span: &rkyv::Archived<Span>| {
        let [source, start, end] = span.map(|number| number.to_native() as usize);
        Some(sources.get(source)?.at(start..end))
    };
    let mut notes = Imported::default();
    for mention in record.mentions.iter() {
        notes.mentions.push(Mention {
            path: mention.0.to_string(),
            kind: Kind::from(&mention.1),
            role: mention.3.as_ref().map(ShaderKind::from),
            at: mention.2.as_ref().and_then(place),
        });
    }
    for script in record.scripts.iter() {
        let at = place(&script.1)?;
        notes.scripts.push((script.0.to_string(), at));
    }
    for note in record.warnings.iter() {
        let plain = match note.is_error {
            true => Diagnostic::error(&*note.message),
            false => Diagnostic::warning(&*note.message),
        };
        let placed = match (note.at.as_ref().and_then(place), note.file.as_deref()) {
            (Some(at), _) => plain.at(at),
            (None, Some(file)) => plain.in_file(file),
            (None, None) => plain,
        };
        let advice = note.advice.iter();
        notes
            .warnings
            .push(advice.fold(placed, |note, line| note.help(&**line)));
    }
    Some(notes)
}
