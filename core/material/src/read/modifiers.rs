//! The list of `vertex_modifiers`.

use perro_scn::{Entry, Kind, Value};

use super::keys::{Keys, Notes};
use super::values::{COUNT, NUMBER, VECTOR};
use crate::VertexAxis3D::{self, X, Y, Z};
use crate::{MAX_MODIFIERS, VertexMask3D, VertexModifier3D};

type Read = fn(&mut Keys<'_, '_, '_>) -> VertexModifier3D;

const AXES: [(&str, VertexAxis3D); 3] = [("x", X), ("y", Y), ("z", Z)];
const UPWARD: VertexMask3D = VertexMask3D {
    axis: Y,
    start: 0.0,
    end: 1.0,
};

const TYPES: [(&str, Read); 7] = [
    ("wind", |keys| VertexModifier3D::Wind {
        direction: keys.get("direction", VECTOR).unwrap_or([1.0, 0.0, 0.0]),
        strength: keys.number("strength", 0.2),
        speed: keys.number("speed", 1.0),
        frequency: keys.number("frequency", 1.0),
        mask: keys.mask(Some(Y)).unwrap_or(UPWARD),
    }),
    ("wave", |keys| VertexModifier3D::Wave {
        axis: keys.axis("axis", X),
        direction: keys.get("direction", VECTOR).unwrap_or([0.0, 1.0, 0.0]),
        amplitude: keys.number("amplitude", 0.1),
        speed: keys.number("speed", 1.0),
        frequency: keys.number("frequency", 1.0),
        phase: keys.number("phase", 0.0),
        mask: keys.mask(None),
    }),
    ("bend", |keys| VertexModifier3D::Bend {
        along_axis: keys.axis("along_axis", Y),
        bend_axis: keys.axis("bend_axis", Z),
        angle_radians: keys.angle(20.0),
        start: keys.number("start", 0.0),
        end: keys.number("end", 1.0),
    }),
    ("twist", |keys| VertexModifier3D::Twist {
        axis: keys.axis("axis", Y),
        angle_radians: keys.angle(45.0),
        start: keys.number("start", 0.0),
        end: keys.number("end", 1.0),
    }),
    ("inflate", |keys| VertexModifier3D::Inflate {
        amount: keys.number("amount", 0.1),
        mask: keys.mask(None),
    }),
    ("jitter", |keys| VertexModifier3D::Jitter {
        amount: keys.number("amount", 0.02),
        scale: keys.number("scale", 8.0),
        rate: keys.number("rate", 8.0),
        seed: keys.number("seed", 0.0),
        mask: keys.mask(None),
    }),
    ("pixel_snap", |keys| VertexModifier3D::PixelSnap {
        virtual_height: keys.get("virtual_height", COUNT).unwrap_or(180),
        strength: keys.number("strength", 1.0),
    }),
];

/// One that cannot be read is left out, and the rest stay.
pub(super) fn list(entry: &Entry, notes: &mut Notes<'_>) -> Option<Vec<VertexModifier3D>> {
    let Kind::Array(items) = &entry.value.kind else {
        return notes.refuse(entry, "a list, such as `[{ type = \"wind\" }]`");
    };
    let mut modifiers = Vec::new();
    for item in items.iter() {
        if modifiers.len() == MAX_MODIFIERS {
            notes.warn(
                &item.at,
                format!("only the first {MAX_MODIFIERS} vertex modifiers count"),
            );
            break;
        }
        modifiers.extend(modifier(item, notes));
    }
    Some(modifiers)
}

fn modifier(item: &Value, notes: &mut Notes<'_>) -> Option<VertexModifier3D> {
    let entries = match &item.kind {
        Kind::Object(entries) => &entries[..],
        _ => &[],
    };
    let mut keys = Keys::new(entries, notes);
    let Some(read) = keys.choose("type", &TYPES) else {
        if !keys.has_known() {
            notes.warn(
                &item.at,
                "a vertex modifier must be an object with a `type`",
            );
        }
        return None;
    };
    let modifier = read(&mut keys);
    keys.finish("this vertex modifier");
    Some(modifier)
}

impl Keys<'_, '_, '_> {
    fn number(&mut self, name: &'static str, default: f32) -> f32 {
        self.get(name, NUMBER).unwrap_or(default)
    }

    fn axis(&mut self, name: &'static str, default: VertexAxis3D) -> VertexAxis3D {
        self.choose(name, &AXES).unwrap_or(default)
    }

    fn angle(&mut self, default_degrees: f32) -> f32 {
        let degrees = self.number("angle_degrees", default_degrees);
        self.number("angle_radians", degrees.to_radians())
    }

    /// The object wins over the three flat keys.
    fn mask(&mut self, default: Option<VertexAxis3D>) -> Option<VertexMask3D> {
        let flat = self.mask_from(["mask_axis", "mask_start", "mask_end"], default);
        let object = self.read("mask", |entry, notes| match &entry.value.kind {
            Kind::Object(entries) if !entries.is_empty() => {
                let mut keys = Keys::new(entries.iter(), notes);
                let mask = keys.mask_from(["axis", "start", "end"], default);
                keys.finish("a mask");
                mask
            }
            _ => notes.refuse(
                entry,
                "an object, such as `{ axis = \"y\", start = 0, end = 1 }`",
            ),
        });
        object.or(flat)
    }

    fn mask_from(
        &mut self,
        [axis, start, end]: [&'static str; 3],
        default: Option<VertexAxis3D>,
    ) -> Option<VertexMask3D> {
        let chosen = self.choose(axis, &AXES).or(default);
        let mut bound = |name, default| {
            let bound = self.read(name, |entry, notes| {
                if chosen.is_none() {
                    notes.warn(
                        &entry.name.at,
                        format!("`{}` does nothing without `{axis}`", entry.name),
                    );
                }
                (NUMBER.read)(&entry.value).or_else(|| notes.refuse(entry, NUMBER.wanted))
            });
            bound.unwrap_or(default)
        };
        let (start, end) = (bound(start, UPWARD.start), bound(end, UPWARD.end));
        chosen.map(|axis| VertexMask3D { axis, start, end })
    }
}
