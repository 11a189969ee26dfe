//! The glyphs that are in use, each drawn at the size that it is shown in.

use etagere::{BucketedAtlasAllocator, size2};
use glam::Vec2;
use perro_gpu::{Count, Gpu, Stage};
use perro_ui::{Glyph, Rect, Typesetter};
use rustc_hash::FxHashMap;

const FIRST_SIDE: u32 = 512;
const LONGEST_SIDE: u32 = 4096;
/// Larger text is magnified.
const LARGEST_GLYPH: f32 = 512.0;

/// From a glyph's origin to its top left, its texels, and whether it has colours.
type Entry = (Vec2, Rect, bool);

pub(crate) struct Atlas {
    pub(crate) view: wgpu::TextureView,
    allocator: BucketedAtlasAllocator,
    /// By face, glyph, size and shift. `None` for a blank one.
    entries: FxHashMap<(u32, u16, u32, u8), Option<Entry>>,
    is_full: bool,
}

impl Atlas {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self::of_side(gpu, FIRST_SIDE)
    }

    fn of_side(gpu: &Gpu, side: u32) -> Self {
        Self {
            view: gpu.target("glyphs", [side; 2], wgpu::TextureFormat::Rgba8UnormSrgb),
            allocator: BucketedAtlasAllocator::new(size2(side as i32, side as i32)),
            entries: FxHashMap::default(),
            is_full: false,
        }
    }

    /// If a glyph has found no room, starts afresh and tells so: all text must then be written anew.
    pub(crate) fn make_room(&mut self, stage: &Stage<'_>, all_was_written: bool) -> bool {
        let side = self.view.texture().width();
        if !std::mem::take(&mut self.is_full) {
            return false;
        }
        if side == LONGEST_SIDE && all_was_written {
            stage.warn_once("there are too many large glyphs in sight, and some are not drawn");
            return false;
        }
        *self = Self::of_side(stage.gpu, LONGEST_SIDE.min(2 * side));
        true
    }

    /// The pixels that a glyph with this origin covers, its texels, and whether it has colours.
    pub(crate) fn place(
        &mut self,
        gpu: &Gpu,
        typesetter: &mut dyn Typesetter,
        glyph: &Glyph,
        size: f32,
        origin: Vec2,
    ) -> Option<(Rect, Rect, bool)> {
        // Small text keeps its spacing by quarters of a pixel. Large text would fill the atlas with them.
        let steps = if size < 40.0 { 4.0 } else { 1.0 };
        let (drawn, x) = (
            ((size * steps).round() / steps).min(LARGEST_GLYPH),
            (origin.x * steps).round() / steps,
        );
        let key = (
            glyph.face,
            glyph.id,
            drawn.to_bits(),
            (x.rem_euclid(1.0) * 4.0) as u8,
        );
        let (offset, texels, is_colored) = match self.entries.get(&key) {
            Some(&entry) => entry,
            None if self.is_full || drawn < 1.0 => None,
            None => {
                let entry = typesetter
                    .image(glyph.face, glyph.id, drawn, key.3)
                    .and_then(|image| self.add(gpu, &image));
                self.entries.insert(key, entry);
                entry
            }
        }?;
        let scale = (size / LARGEST_GLYPH).max(1.0);
        Some((
            Rect::new(
                Vec2::new(x.floor(), origin.y.round()) + offset * scale,
                texels.size * scale,
            ),
            texels,
            is_colored,
        ))
    }

    /// A clear texel all round keeps neighbours apart.
    fn add(&mut self, gpu: &Gpu, image: &perro_ui::GlyphImage) -> Option<Entry> {
        let [width, height] = Some(image.size)
            .filter(|size| size.iter().all(|side| (1..LONGEST_SIDE - 2).contains(side)))?;
        let room = self
            .allocator
            .allocate(size2(width as i32 + 2, height as i32 + 2));
        self.is_full = room.is_none();
        let corner = room?.rectangle.min;
        let (x, y) = (corner.x as u32 + 1, corner.y as u32 + 1);
        gpu.counts.add(Count::UploadedBytes, image.rgba.len());
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..self.view.texture().as_image_copy()
            },
            &image.rgba,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * width),
                ..Default::default()
            },
            wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
        );
        let texels = Rect::new(
            Vec2::new(x as f32, y as f32),
            Vec2::new(width as f32, height as f32),
        );
        Some((
            Vec2::from(image.offset.map(|it| it as f32)) - 0.5,
            texels.grown(Vec2::splat(0.5)),
            image.is_colored,
        ))
    }
}
