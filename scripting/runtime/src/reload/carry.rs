//! Takes the states of a batch over to a new build, field by field and by name.
//!
//! A field's bytes move only if its type is known to be the same in both builds. Any other goes
//! through `Variant`, or starts again from its default.

use super::shape::{Field, Shape};
use crate::batch::Batch;
use crate::{Panic, ScriptType};
use perro_variant::{Number, Variant};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// From the old field at this place.
    Move(usize),
    Convert(usize),
    New,
}

pub(super) struct Plan {
    old: Shape,
    new: Shape,
    /// For each new field.
    ways: Vec<Way>,
}

/// Whether every path in a type's name is of the standard library or the engine.
fn is_built_in(type_name: &str) -> bool {
    let paths = type_name.split(|it: char| !(it.is_alphanumeric() || it == '_' || it == ':'));
    let mut crates = paths.filter_map(|path| Some(path.split_once("::")?.0));
    crates.all(|name| matches!(name, "core" | "alloc" | "std") || name.starts_with("perro_"))
}

impl Plan {
    pub(super) fn new(old: &ScriptType, new: &ScriptType, same_dependencies: bool) -> Self {
        let (old, new) = ((old.shape)(), (new.shape)());
        let is_same = |was: &Field, is: &Field| {
            let own = |shape: &Shape, field: &Field| {
                field.type_name.replace(&format!("{}::", shape.module), "")
            };
            let is_known =
                same_dependencies || (is.definition == Some(0) && is_built_in(is.type_name));
            // Behind `dyn Any` or `dyn Error` is a type whose `TypeId` stays when its fields change.
            let hidden = ["core::any::Any", "core::error::Error"];
            let can_be_told =
                is.definition.is_some() && !hidden.iter().any(|it| is.type_name.contains(it));
            is_known
                && can_be_told
                && (was.layout, was.definition, own(&old, was))
                    == (is.layout, is.definition, own(&new, is))
        };
        let way = |is: &Field| match old.fields.iter().position(|was| was.name == is.name) {
            Some(place) if is_same(&old.fields[place], is) => Way::Move(place),
            Some(place) => Way::Convert(place),
            None => Way::New,
        };
        let ways = new.fields.iter().map(way).collect();
        Self { old, new, ways }
    }

    pub(super) fn new_fields(&self) -> Vec<&'static str> {
        let fields = self.new.fields.iter().zip(&self.ways);
        Vec::from_iter(fields.filter(|it| *it.1 == Way::New).map(|it| it.0.name))
    }

    /// Whether the old code can go on using the new state.
    pub(super) fn keeps_layout(&self) -> bool {
        let is_in_place = |(way, is): (&Way, &Field)| matches!(*way, Way::Move(was) if self.old.fields[was].offset == is.offset);
        self.old.fields.len() == self.ways.len()
            && self.ways.iter().zip(&self.new.fields).all(is_in_place)
    }

    /// Whether the script's own file is known to be as it was.
    pub(super) fn keeps_text(&self) -> bool {
        self.old.text == self.new.text && self.old.text != 0
    }

    pub(super) fn needs_defaults(&self) -> bool {
        self.ways.iter().any(|way| !matches!(way, Way::Move(_)))
    }

    /// Makes one default state in the empty batch `new`, and takes it apart again.
    pub(super) fn try_defaults(&self, new: &mut Batch) -> Result<(), Panic> {
        let state = new.room_for(1);
        // SAFETY: the batch has room there, and no instance.
        unsafe { new.script.code.init(state) }?;
        // SAFETY: each field of the state that was just made is dropped once.
        self.new
            .fields
            .iter()
            .try_for_each(|field| unsafe { (field.drop)(state.add(field.offset)) })
    }

    /// Moves every instance of the tidy batch `old` into the empty batch `new`, and says what was lost.
    pub(super) fn carry(&self, old: &mut Batch, new: &mut Batch) -> Vec<String> {
        let (mut lost, path) = (vec![0_usize; self.ways.len()], new.script.path);
        let mut dropped = 0;
        let code = new.script.code;
        let carry = |from: *mut u8, to: *mut u8| {
            // SAFETY: `to` is room for a state of the new script.
            let has_state = !self.needs_defaults() || unsafe { code.init(to) }.is_ok();
            dropped += usize::from(!has_state);
            if has_state {
                // SAFETY: `from` is a state of the old one, which is ours, and `to` has the defaults that it needs.
                unsafe { self.carry_state(from, to, &mut lost) };
            }
            has_state
        };
        // SAFETY: `carry` leaves a whole state at `to` whenever it returns true.
        unsafe { new.take_over(old, carry) };
        let fields = self.new.fields.iter().zip(lost).filter(|it| it.1 > 0);
        let notes = fields.map(|(field, count)| format!("{path}: the type of `{}` has changed, so it starts from its default (instances: {count})", field.name));
        let dropped = (dropped > 0).then(|| format!("{path} panicked in the defaults of its state, so it was taken off nodes ({dropped})"));
        notes.chain(dropped).collect()
    }

    /// No `Drop` of a whole state runs, since the instance lives on. A panic in that of a field
    /// only leaks it.
    ///
    /// # Safety
    /// `from` is a state of the old script, which is used up. `to` is one of the new script if the plan
    /// needs defaults, and otherwise room for one.
    unsafe fn carry_state(&self, from: *mut u8, to: *mut u8, lost: &mut [usize]) {
        let has_defaults = self.needs_defaults();
        for ((is, way), lost) in self.new.fields.iter().zip(&self.ways).zip(lost) {
            let places = |old: usize| {
                (
                    from.wrapping_add(self.old.fields[old].offset),
                    to.wrapping_add(is.offset),
                )
            };
            match *way {
                // SAFETY: both fields have one type. The default goes, and the old value is not used again.
                Way::Move(old) => unsafe {
                    let (from, to) = places(old);
                    let _ = has_defaults.then(|| (is.drop)(to));
                    from.copy_to_nonoverlapping(to, is.layout.size());
                },
                Way::Convert(old) => {
                    // SAFETY: both fields are live, since a plan that converts needs defaults.
                    *lost += usize::from(
                        unsafe { convert([&self.old.fields[old], is], places(old)) }.is_none(),
                    );
                }
                Way::New => {}
            }
        }
        for (place, was) in self.old.fields.iter().enumerate() {
            if !self.ways.contains(&Way::Move(place)) {
                // SAFETY: the field is live, and was not moved.
                let _ = unsafe { (was.drop)(from.add(was.offset)) };
            }
        }
    }
}

/// # Safety
/// `from` and `to` are live values of the two fields.
unsafe fn convert([was, is]: [&Field; 2], (from, to): (*mut u8, *mut u8)) -> Option<()> {
    let is_aligned = |field: &Field, at: *mut u8| at.addr().is_multiple_of(field.layout.align());
    let (old, new) = was
        .codec
        .zip(is.codec)
        .filter(|_| is_aligned(was, from) && is_aligned(is, to))?;
    // SAFETY: each codec gets a live, aligned value of its own type.
    unsafe {
        let value = (old.read)(from)?;
        ((new.write)(to, &value) || (new.write)(to, &adapted(&value, &(new.read)(to)?)))
            .then_some(())
    }
}

/// `value` in the form of `like`: a member that it lacks is taken from there, and a number changes
/// its type if it fits.
fn adapted(value: &Variant, like: &Variant) -> Variant {
    match (value, like) {
        (Variant::Object(old), Variant::Object(new))
            if new.keys().any(|key| old.contains_key(key)) =>
        {
            let member = |(key, like)| {
                (
                    Clone::clone(key),
                    old.get(key)
                        .map_or_else(|| Variant::clone(like), |it| adapted(it, like)),
                )
            };
            Variant::Object(new.iter().map(member).collect())
        }
        (Variant::Array(old), Variant::Array(new)) if !new.is_empty() => {
            Variant::Array(old.iter().map(|it| adapted(it, &new[0])).collect())
        }
        (Variant::Number(old), Variant::Number(new)) => {
            renumbered(*old, *new).unwrap_or_else(|| value.clone())
        }
        _ => value.clone(),
    }
}

fn renumbered(number: Number, like: Number) -> Option<Variant> {
    macro_rules! by_way_of_text {
        ($($case:ident)*) => {{
            let text = match number { $(Number::$case(it) => it.to_string(),)* };
            match like { $(Number::$case(_) => Number::$case(text.parse().ok()?),)* }
        }};
    }
    // A whole float prints with no point, so this takes exactly what fits.
    Some(Variant::Number(
        by_way_of_text!(I8 I16 I32 I64 I128 U8 U16 U32 U64 U128 F32 F64),
    ))
}
