//! Marks as `marks.wgsl` reads them, all in one buffer.

use crate::Store;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use perro_gpu::{Gpu, Growing, Stage};
use perro_nodes::NodeType;
use perro_ui::{Mark, Rect, Rgba, Setting, Shape, Source, Typesetter};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Row {
    rect: [f32; 4],
    clip: [f32; 4],
    /// A point, an angle, and the width of a stroke.
    turn: [f32; 4],
    /// Radii, or margins.
    corners: [f32; 4],
    /// A region, a gradient's direction, or a stack's shift and growth.
    more: [f32; 4],
    /// A colour, and two more colours or the bits of two numbers.
    words: [u32; 3],
    kind: u32,
}

/// In the order of the shader's constants. A row of zeros draws nothing.
#[derive(Clone, Copy)]
enum Kind {
    Box = 1,
    Stack,
    CutStack,
    Triangle,
    Wheel,
    Glyph,
    Emoji,
    Image,
    Picture,
    Slices,
    Stream,
}

/// From the pixels of a surface or a label to clip space.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    axes: [[f32; 4]; 3],
    tests_depth: [u32; 4],
}

impl Frame {
    /// That of a box of `size`, given its middle and its sides from left to right and from top to bottom.
    pub(crate) fn new([middle, across, down]: [Vec4; 3], size: Vec2, tests_depth: bool) -> Self {
        Self {
            axes: [
                middle - (across + down) / 2.0,
                across / size.x,
                down / size.y,
            ]
            .map(Into::into),
            tests_depth: [tests_depth.into(); 4],
        }
    }
}

fn pack(color: Rgba) -> u32 {
    u32::from_le_bytes((color * 255.0 + 0.5).to_array().map(|it| it as u8))
}

fn sides(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.size.x, rect.size.y]
}

/// The rows of one node, before they are stored.
pub(crate) type Draft = Vec<(Row, Option<Source>)>;

/// Turns marks into rows.
pub(crate) struct Scribe<'a, 'b> {
    pub(crate) stage: &'a mut Stage<'b>,
    pub(crate) store: &'a mut Store,
    pub(crate) typesetter: Option<&'a mut (dyn Typesetter + 'static)>,
    /// The pixels of the picture for each of a mark.
    pub(crate) density: f32,
}

impl Scribe<'_, '_> {
    pub(crate) fn write(&mut self, mark: &Mark, draft: &mut Draft) -> Option<()> {
        let row = |kind: Kind, color, rest: [u32; 2], width, corners, more| Row {
            rect: sides(mark.rect),
            clip: sides(mark.clip),
            turn: [
                mark.turn.0.x,
                mark.turn.0.y,
                mark.turn.1 % std::f32::consts::TAU,
                width,
            ],
            corners,
            more,
            words: [pack(color), rest[0], rest[1]],
            kind: kind as u32,
        };
        let bits = |pair: Vec2| pair.to_array().map(f32::to_bits);
        draft.push(match mark.shape {
            Shape::Box { fill, along, stroke, width, radii } => {
                let along = along.normalize_or(Vec2::Y).extend(0.0).extend(0.0).into();
                (row(Kind::Box, fill[0], [fill[1], stroke].map(pack), width, radii, along), None)
            }
            Shape::Stack { color, count, shift, grow, width, radii, is_cut } => {
                let (kind, more) = (if is_cut { Kind::CutStack } else { Kind::Stack }, [shift.x, shift.y, grow[0], grow[1]]);
                (row(kind, color, [count as u32, 0], width, radii, more), None)
            }
            Shape::Triangle { fill, stroke, width } => {
                (row(Kind::Triangle, fill, [fill, stroke].map(pack), width, [0.0; 4], [0.0; 4]), None)
            }
            Shape::Wheel { tint, steps } => (row(Kind::Wheel, tint, [0; 2], steps, [0.0; 4], [0.0; 4]), None),
            Shape::Image { source, region, tint, radii } => {
                let is_stream = matches!(source, Source::Picture(id) if self.stage.nodes.kind(id) == Some(NodeType::UiCameraStream));
                let texture = self.store.brushes.want(self.stage, source)?;
                let size = Vec2::from(texture.size.map(|side| side as f32));
                let region = Rect::new(region.min / size, region.size / size);
                let kind = match (is_stream, texture.is_picture) {
                    (true, _) => Kind::Stream,
                    (_, true) => Kind::Picture,
                    _ => Kind::Image,
                };
                (row(kind, tint, [0; 2], 0.0, radii, sides(region)), Some(source))
            }
            Shape::Slices { source, region, tint, margins, scale } => {
                let size = Vec2::from(self.store.brushes.want(self.stage, source)?.size.map(|side| side as f32));
                let margins = (Vec4::from(margins) / Vec4::from((size, size))).into();
                let region = sides(Rect::new(region.min / size, region.size / size));
                (row(Kind::Slices, tint, bits(scale * size), 0.0, margins, region), Some(source))
            }
            Shape::Text { ref setting, color } => {
                return self.glyphs(mark, setting, row(Kind::Glyph, color, [0; 2], 0.0, [0.0; 4], [0.0; 4]), draft);
            }
        });
        Some(())
    }

    fn glyphs(
        &mut self,
        mark: &Mark,
        setting: &Setting,
        row: Row,
        draft: &mut Draft,
    ) -> Option<()> {
        let (typesetter, density) = (self.typesetter.as_deref_mut()?, self.density);
        let reach = mark.clip.grown(Vec2::splat(3.0 * setting.size));
        for glyph in setting.lines.iter().flat_map(|line| &line.glyphs) {
            let origin = mark.rect.min + glyph.origin;
            if mark.turn.1 == 0.0 && !reach.contains(origin) {
                continue;
            }
            let placed = (self.store.atlas).place(
                self.stage.gpu,
                typesetter,
                glyph,
                setting.size * density,
                origin * density,
            );
            draft.extend(placed.map(|(rect, texels, is_colored)| {
                let (rect, more) = (
                    sides(Rect::new(rect.min / density, rect.size / density)),
                    sides(texels),
                );
                let kind = if is_colored { Kind::Emoji } else { Kind::Glyph } as u32;
                (
                    Row {
                        rect,
                        more,
                        kind,
                        ..row
                    },
                    None,
                )
            }));
        }
        Some(())
    }
}

/// The rows of all nodes. Each has a run with some room to spare, so that a text can change without changing the order.
pub(crate) struct Rows {
    all: Vec<Row>,
    pub(crate) sources: Vec<Option<Source>>,
    /// The starts of unused runs, by their length.
    free: FxHashMap<usize, Vec<u32>>,
    changed: Vec<Range<usize>>,
    pub(crate) sent: Growing,
}

impl Rows {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            all: Vec::new(),
            sources: Vec::new(),
            free: FxHashMap::default(),
            changed: Vec::new(),
            sent: Growing::new(gpu, "UI marks", wgpu::BufferUsages::STORAGE),
        }
    }

    /// Makes `run` hold a draft. Tells whether it has moved, or has other images. What the GPU has no room for is left out.
    pub(crate) fn store(
        &mut self,
        stage: &Stage<'_>,
        run: &mut Range<u32>,
        draft: &[(Row, Option<Source>)],
    ) -> bool {
        let mut is_new = draft.len() > run.len() || 4 * draft.len() < run.len();
        if is_new {
            self.free
                .entry(run.len())
                .or_default()
                .extend((run.start < run.end).then_some(run.start));
            let mut length = if draft.len() <= 4 {
                draft.len()
            } else {
                draft.len().next_power_of_two()
            };
            let most = stage.gpu.most_rows::<Row>();
            let start = self
                .free
                .get_mut(&length)
                .and_then(Vec::pop)
                .unwrap_or_else(|| {
                    let start = self.all.len();
                    length = length.min(most - start);
                    self.all.resize(start + length, Row::default());
                    self.sources.resize(start + length, None);
                    start as u32
                });
            if length < draft.len() {
                stage.warn_once(
                    "the GPU has no room for so much text and UI, and some is not drawn",
                );
            }
            *run = start..start + length as u32;
        }
        let (rows, mut differs) = (run.start as usize..run.end as usize, false);
        for (at, (row, source)) in rows.clone().zip(
            draft
                .iter()
                .copied()
                .chain(std::iter::repeat(Default::default())),
        ) {
            differs |= std::mem::replace(&mut self.all[at], row) != row;
            is_new |= std::mem::replace(&mut self.sources[at], source) != source;
        }
        self.changed.extend(differs.then_some(rows));
        is_new
    }

    pub(crate) fn send(&mut self, gpu: &Gpu) {
        self.sent.patch(gpu, &self.all, self.changed.drain(..));
    }
}
