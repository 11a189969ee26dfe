//! What the keys of a `.ptileset` mean. Only a required key that is absent or unusable is an error.

use std::collections::BTreeMap;

use perro_source::{Diagnostic, Location, Source, Warnings};

use crate::syntax::{Entry, Form, HEADER_KEYS, Value, parse};
use crate::{Solid, Tile, TileSet};

/// The tile set, and where it names its texture.
pub(crate) fn read(
    source: &Source,
    warnings: &mut Warnings<'_>,
) -> Result<(TileSet, Location), Diagnostic> {
    let document = parse(source, warnings)?;
    let [texture, tile_size, columns, rows, _] = pick(&document.header, HEADER_KEYS, warnings);
    let top = source.at(0..0);
    let path = |value: &Value<'_>| match value.form {
        Form::Quoted(path) if !path.is_empty() => Some((path.to_owned(), value.at.clone())),
        _ => None,
    };
    let (texture, at) = need(&top, "texture", texture, "a path in quotes", path)?;
    let sides = |value: &Value<'_>| pair(value, whole).filter(|it: &[u32; 2]| !it.contains(&0));
    let wanted = "two whole numbers above 0, such as `(16, 16)`";
    let tile_size = need(&top, "tile_size", tile_size, wanted, sides)?;
    let grid = [columns, rows].map(|value| {
        let count = value.map_or(Some(0), whole);
        if let (Some(value), None) = (value, count) {
            warnings.warn(&value.at, "expected a whole number from 0; this is ignored");
        }
        count.unwrap_or(0)
    });

    let mut tiles = BTreeMap::new();
    for value in &document.tiles {
        let tile = tile(value, grid, warnings)?;
        if let Some(old) = tiles.insert(tile.id, tile) {
            let fault = format!("tile {} is given again; this one counts", old.id);
            warnings.warn(&value.at, fault);
        }
    }
    let set = TileSet {
        texture,
        tile_size,
        grid,
        tiles: tiles.into_values().collect(),
    };
    Ok((set, at))
}

fn tile(
    value: &Value<'_>,
    grid: [u32; 2],
    warnings: &mut Warnings<'_>,
) -> Result<Tile, Diagnostic> {
    let keys = ["id", "atlas", "collision", "collision_shape"];
    let [id, cell, collision, shape] = pick(entries(value), keys, warnings);
    let id = need(&value.at, "id", id, "a whole number", whole)?;
    let wanted = "a column and a row from 0, such as `(2, 0)`";
    let atlas = need(&value.at, "atlas", cell, wanted, |it| {
        pair(it, whole::<u32>)
    })?;
    if (0..2).any(|axis| grid[axis] > 0 && atlas[axis] >= grid[axis]) {
        let fault = "this cell is outside the atlas's `columns` and `rows`; the first is (0, 0)";
        warnings.warn(&cell.unwrap_or(value).at, fault);
    }
    let collides = collision.is_some_and(|value| {
        if !matches!(value.form, Form::Bare("true" | "false")) {
            warnings.warn(&value.at, "expected `true` or `false`; `false` is used");
        }
        matches!(value.form, Form::Bare("true"))
    });
    let solid = shape.map_or(Solid::Cell, |shape| {
        if !collides {
            warnings.warn(
                &shape.at,
                "this shape does nothing without `collision = true`",
            );
        }
        solid(shape, warnings).unwrap_or_else(|needs| {
            warnings.warn(&shape.at, format!("{needs}; the whole cell is used"));
            Solid::Cell
        })
    });
    let solid = collides.then_some(solid);
    Ok(Tile { id, atlas, solid })
}

fn solid(value: &Value<'_>, warnings: &mut Warnings<'_>) -> Result<Solid, &'static str> {
    if let Form::Bare("auto") | Form::Quoted("auto") = value.form {
        return Ok(Solid::Cell);
    }
    let keys = ["rect", "circle", "triangle", "polygon", "offset"];
    let [rect, circle, triangle, polygon, outer] = pick(entries(value), keys, warnings);
    let centre = |inner: Option<&Value<'_>>| {
        let offset = inner
            .or(outer)
            .map_or(Some([0.0; 2]), |it| pair(it, number));
        let centre = offset.map(|[right, down]| [right, 0.0 - down]);
        centre.ok_or("`offset` must be two numbers")
    };
    let around = |[x, y]: [f32; 2], points: &[[f32; 2]]| {
        Solid::Polygon(points.iter().map(|it| [x + it[0], y + it[1]]).collect())
    };
    match [rect, circle, triangle, polygon] {
        [Some(shape), None, None, None] | [None, None, Some(shape), None] => {
            let keys = ["size", "width", "height", "offset"];
            let [size, width, height, offset] = pick(entries(shape), keys, warnings);
            let sides = || Some([length(width?)?, length(height?)?]);
            let size = size.map_or_else(sides, |it| pair(it, length));
            let size = size.ok_or("the shape needs `size = (width, height)`, both above 0")?;
            let (centre, [x, y]) = (centre(offset)?, size.map(|side| side / 2.0));
            Ok(match rect {
                Some(_) => Solid::Rect { centre, size },
                None => around(centre, &[[-x, -y], [x, -y], [0.0, y]]),
            })
        }
        [None, Some(shape), None, None] => {
            let [radius, offset] = pick(entries(shape), ["radius", "offset"], warnings);
            let radius = radius
                .and_then(length)
                .ok_or("a circle needs a `radius` above 0")?;
            let centre = centre(offset)?;
            Ok(Solid::Circle { centre, radius })
        }
        [None, None, None, Some(shape)] => {
            let [points, offset] = pick(entries(shape), ["points", "offset"], warnings);
            let points =
                points.and_then(|it| items(it).iter().map(|it| pair(it, number)).collect());
            let points: Vec<_> = points
                .filter(|it: &Vec<_>| has_area(it))
                .ok_or("a polygon needs three or more `points` that are not on one line")?;
            Ok(around(centre(offset)?, &points))
        }
        _ => Err(
            "expected \"auto\", or an object with one of `rect`, `circle`, `triangle` and `polygon`",
        ),
    }
}

fn has_area(points: &[[f32; 2]]) -> bool {
    let mut spokes = points
        .iter()
        .map(|it| [it[0] - points[0][0], it[1] - points[0][1]]);
    let first = spokes.find(|&spoke| spoke != [0.0; 2]);
    first.is_some_and(|a| spokes.any(|b| a[0] * b[1] != a[1] * b[0]))
}

/// The value of each of `keys`. Warns of other keys, and of repeats.
fn pick<'v, 'a, const N: usize>(
    entries: &'v [Entry<'a>],
    keys: [&str; N],
    warnings: &mut Warnings<'_>,
) -> [Option<&'v Value<'a>>; N] {
    let mut values = [None; N];
    for Entry { key: at, value } in entries {
        let key = at.text();
        let Some(index) = keys.iter().position(|&it| it == key) else {
            let fault = format!("unknown key `{key}` is ignored");
            warnings.advise(at, fault, |it| it.suggest(key, keys));
            continue;
        };
        if values[index].replace(value).is_some() {
            warnings.warn(at, format!("`{key}` is given again; this one counts"));
        }
    }
    values
}

fn need<T>(
    owner: &Location,
    key: &str,
    value: Option<&Value<'_>>,
    wanted: &str,
    read: impl Fn(&Value<'_>) -> Option<T>,
) -> Result<T, Diagnostic> {
    let value = value.ok_or_else(|| owner.error(format!("`{key}` is missing: give {wanted}")))?;
    read(value).ok_or_else(|| value.at.error(format!("`{key}` must be {wanted}")))
}

fn entries<'v, 'a>(value: &'v Value<'a>) -> &'v [Entry<'a>] {
    match &value.form {
        Form::Object(entries) => entries,
        _ => &[],
    }
}

fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    match &value.form {
        Form::List(items) => items,
        _ => &[],
    }
}

fn pair<T>(value: &Value<'_>, read: fn(&Value<'_>) -> Option<T>) -> Option<[T; 2]> {
    match items(value) {
        [first, second] => Some([read(first)?, read(second)?]),
        _ => None,
    }
}

fn whole<T: std::str::FromStr>(value: &Value<'_>) -> Option<T> {
    match value.form {
        Form::Bare(text) => text.strip_suffix(".0").unwrap_or(text).parse().ok(),
        _ => None,
    }
}

/// Small enough that a sum of two stays finite.
fn number(value: &Value<'_>) -> Option<f32> {
    match value.form {
        Form::Bare(text) => text.parse().ok().filter(|it: &f32| it.abs() <= 1e9),
        _ => None,
    }
}

fn length(value: &Value<'_>) -> Option<f32> {
    number(value).filter(|&it| it > 0.0)
}
