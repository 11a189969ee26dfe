//! Reads `.pnav` files.

use perro_assets::Import;
use perro_math::{BitMask, Vector3};
use perro_source::{Diagnostic, Source, Warnings};

use crate::data::AREAS;
use crate::{NavMesh, NavMeshLink3D, NavMeshResource3D, NavMeshTriangle3D};

/// The [`Importer`](perro_assets::Importer) of `.pnav` files.
pub fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let source = import.source()?;
    let mut reader = Reader {
        source: &source,
        warnings: Warnings::new(&mut import.out.warnings),
        data: NavMeshResource3D::default(),
        link_lines: Vec::new(),
        has_version: false,
    };
    let mut words = Vec::new();
    for line in source.lines() {
        let line = line.split_once('#').map_or(line, |(code, _)| code).trim();
        words.clear();
        words.extend(line.split_whitespace());
        if let Some((record, rest)) = words.split_first() {
            reader.record(line, record, rest)?;
        }
    }
    let mesh = NavMesh::new(&reader.data)
        .map_err(|fault| Diagnostic::error(fault.to_string()).in_file(source.name()))?;
    reader.report_loose_links(&mesh);
    import.emit("", &mesh)
}

/// Every `&str` that it is given is a slice of the source, and so tells its own place.
struct Reader<'a> {
    source: &'a Source,
    warnings: Warnings<'a>,
    data: NavMeshResource3D,
    link_lines: Vec<&'a str>,
    has_version: bool,
}

impl<'a> Reader<'a> {
    fn record(&mut self, line: &'a str, record: &str, words: &[&'a str]) -> Result<(), Diagnostic> {
        match (record, words) {
            ("pnav", _) if self.has_version => Err(self.error(line, "the version is given twice")),
            ("pnav", ["1", rest @ ..]) => {
                self.has_version = true;
                self.options(rest, []);
                Ok(())
            }
            ("pnav", _) => Err(self.error(line, "the only version is `pnav 1`")),
            ("v", [x, y, z, rest @ ..]) => {
                self.options(rest, []);
                let vertex = self.point([x, y, z])?;
                self.data.mesh.vertices.push(vertex);
                Ok(())
            }
            ("tri", [a, b, c, rest @ ..]) => self.triangle(line, [a, b, c], rest),
            ("link", [x, y, z, u, v, w, rest @ ..]) => {
                self.link(line, [[x, y, z], [u, v, w]], rest)
            }
            ("v", _) => Err(self.error(line, "a vertex needs three numbers: `v x y z`")),
            ("tri", _) => Err(self.error(line, "a triangle needs three vertices: `tri a b c`")),
            ("link", _) => Err(self.error(line, "a link needs six numbers: `link x y z x y z`")),
            _ => Err(self
                .error(record, format!("unknown record `{record}`"))
                .suggest(record, ["pnav", "v", "tri", "link"])),
        }
    }

    fn triangle(
        &mut self,
        line: &str,
        [a, b, c]: [&str; 3],
        rest: &[&'a str],
    ) -> Result<(), Diagnostic> {
        let [layers, area] = self.options(rest, ["layers", "area"]);
        let triangle = NavMeshTriangle3D {
            vertices: [self.index(a)?, self.index(b)?, self.index(c)?],
            layers: self.layers(layers)?,
        };
        let checked = triangle.check(&self.data.mesh.vertices);
        checked.map_err(|fault| self.error(line, format!("the triangle {fault}")))?;
        let area = area.map_or(Ok(1), |word| {
            let area = word.parse().ok().filter(|it| (1..=AREAS).contains(it));
            area.ok_or_else(|| self.error(word, "an area is a whole number from 1 to 32"))
        })?;
        self.data.mesh.triangles.push(triangle);
        self.data.triangle_areas.push(area);
        Ok(())
    }

    fn link(
        &mut self,
        line: &'a str,
        [start, end]: [[&str; 3]; 2],
        rest: &[&'a str],
    ) -> Result<(), Diagnostic> {
        let [layers, cost, snap, both] =
            self.options(rest, ["layers", "cost", "snap", "bidirectional"]);
        let link = NavMeshLink3D {
            start: self.point(start)?,
            end: self.point(end)?,
            layers: self.layers(layers)?,
            cost: cost.map_or(Ok(1.0), |word| self.number(word))?,
            snap_distance: snap.map_or(Ok(1.0), |word| self.number(word))?,
            bidirectional: both.map_or(Ok(true), |word| match &*word.to_ascii_lowercase() {
                "true" | "1" | "yes" => Ok(true),
                "false" | "0" | "no" => Ok(false),
                _ => Err(self.error(word, "expected `true` or `false`")),
            })?,
        };
        link.check()
            .map_err(|fault| self.error(line, format!("the link {fault}")))?;
        self.data.links.push(link);
        self.link_lines.push(line);
        Ok(())
    }

    /// The value of each of `names` among `words`.
    fn options<const N: usize>(
        &mut self,
        words: &[&'a str],
        names: [&str; N],
    ) -> [Option<&'a str>; N] {
        let mut values = [None; N];
        for word in words {
            let Some((name, value)) = word.split_once('=') else {
                self.warnings.advise(
                    &self.source.locate(word),
                    format!("`{word}` is ignored"),
                    |it| it.help("an option is `name=value`, with no spaces"),
                );
                continue;
            };
            let meant = if name == "mask" { "layers" } else { name };
            match names.iter().position(|known| *known == meant) {
                Some(slot) if values[slot].is_none() => values[slot] = Some(value),
                Some(_) => self.warnings.warn(
                    &self.source.locate(word),
                    format!("`{meant}` is given twice; the first counts"),
                ),
                None => self.warnings.advise(
                    &self.source.locate(name),
                    format!("unknown option `{name}`"),
                    |it| it.suggest(name, names),
                ),
            }
        }
        values
    }

    fn layers(&self, word: Option<&str>) -> Result<BitMask, Diagnostic> {
        let Some(word) = word else {
            return Ok(BitMask::ALL);
        };
        let mask = match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(hex) => u32::from_str_radix(hex, 16).ok().map(BitMask),
            None => word
                .split(',')
                .filter(|it| !it.is_empty())
                .try_fold(BitMask::NONE, |mask, it| {
                    Some(mask.union(BitMask::try_layer(it.parse().ok()?)?))
                }),
        };
        mask.ok_or_else(|| {
            self.error(
                word,
                "expected layers from 1 to 32, as in `1,3`, or bits, as in `0x5`",
            )
        })
    }

    fn index(&self, word: &str) -> Result<u32, Diagnostic> {
        let count = self.data.mesh.vertices.len();
        match word.parse::<u32>() {
            Ok(index) if (index as usize) < count => Ok(index),
            Ok(_) => Err(self
                .error(word, format!("vertex {word} is not listed above this line"))
                .help(format!(
                    "vertices are numbered from 0, and there are {count} so far"
                ))),
            Err(_) => Err(self.error(word, format!("expected a vertex number, found `{word}`"))),
        }
    }

    fn point(&self, [x, y, z]: [&str; 3]) -> Result<Vector3, Diagnostic> {
        Ok(Vector3::new(
            self.number(x)?,
            self.number(y)?,
            self.number(z)?,
        ))
    }

    fn number(&self, word: &str) -> Result<f32, Diagnostic> {
        let number = word.parse().ok().filter(|it: &f32| it.is_finite());
        number.ok_or_else(|| self.error(word, format!("expected a finite number, found `{word}`")))
    }

    fn report_loose_links(&mut self, mesh: &NavMesh) {
        for end in 0..2 * self.link_lines.len() {
            if mesh
                .landings
                .binary_search_by_key(&end, |it| it.end as usize)
                .is_err()
            {
                let which = ["start", "end"][end % 2];
                let message =
                    format!("the link is unused: no triangle is within `snap` of its {which}");
                self.warnings
                    .warn(&self.source.locate(self.link_lines[end / 2]), message);
            }
        }
    }

    fn error(&self, part: &str, message: impl Into<String>) -> Diagnostic {
        self.source.locate(part).error(message)
    }
}
