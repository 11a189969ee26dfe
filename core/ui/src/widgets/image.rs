//! Images, nine-slices and pictures.

use crate::paint::{Pen, radii};
use crate::rect::share;
use crate::{Rect, Shape, Source};
use glam::Vec2;
use perro_ids::TextureID;
use perro_math::Color;
use perro_nodes::{
    NodeType, UiAnimatedImage, UiCameraStream, UiCornerRadii, UiImage, UiImageScaleMode,
    UiNineSlice, UiSubView, UiTextAlign,
};
use perro_world::Nodes;

/// How an image meets its rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    mode: UiImageScaleMode,
    align: Vec2,
    aspect: f32,
}

impl Framing {
    pub(crate) fn new(mode: UiImageScaleMode, align: [UiTextAlign; 2], aspect: f32) -> Self {
        let align = Vec2::from(align.map(share));
        Self {
            mode,
            align,
            aspect,
        }
    }

    pub(crate) fn centred(mode: UiImageScaleMode, aspect: f32) -> Self {
        Self::new(mode, [UiTextAlign::Center; 2], aspect)
    }

    /// The part of `rect` that is drawn, and the part of `region` that it shows.
    pub(crate) fn apply(self, rect: Rect, region: Rect) -> (Rect, Rect) {
        let own = region.size.x / region.size.y;
        let room = rect.size / Vec2::new(if self.aspect > 0.0 { self.aspect } else { own }, 1.0);
        let part = |of: Rect, share: Vec2| {
            Rect::new(
                of.min + self.align * of.size * (1.0 - share),
                of.size * share,
            )
        };
        match self.mode {
            UiImageScaleMode::Stretch => (rect, region),
            UiImageScaleMode::Fit => (part(rect, room.min_element() / room), region),
            UiImageScaleMode::Cover => (rect, part(region, room / room.max_element())),
        }
    }
}

macro_rules! framing {
    ($it:expr) => {
        $crate::widgets::image::Framing::new(
            $it.scale_mode,
            [$it.h_align, $it.v_align],
            $it.aspect_ratio,
        )
    };
}
pub(crate) use framing;

pub(super) fn paint(pen: &mut Pen<'_>, nodes: &Nodes) -> Option<()> {
    let (id, rect) = (pen.item.id, pen.item.place.rect);
    let picture = (Source::Picture(id), None);
    match pen.item.kind {
        NodeType::UiImage => nodes.with(id, |it: &UiImage| {
            pen.image(
                rect,
                (Source::Texture(it.texture), it.texture_region),
                framing!(it),
                it.tint,
                0.0,
            )
        }),
        NodeType::UiAnimatedImage => nodes.with(id, |it: &UiAnimatedImage| {
            let part = (Source::Texture(it.texture), it.current_texture_region());
            pen.image(rect, part, framing!(it), it.tint, 0.0)
        }),
        NodeType::UiNineSlice => nodes.with(id, |it: &UiNineSlice| {
            pen.slices(rect, (it.texture, it.texture_region), it.margins, it.tint)
        }),
        NodeType::UiCameraStream => nodes.with(id, |it: &UiCameraStream| {
            let framing = Framing::centred(it.stream.aspect_mode, it.stream.aspect_ratio);
            pen.image(rect, picture, framing, it.tint, it.corner_radius)
        }),
        _ => nodes.with(id, |it: &UiSubView| {
            let framing = Framing::centred(it.aspect_mode, it.aspect_ratio);
            pen.image(rect, picture, framing, it.tint, it.corner_radius)
        }),
    }?
}

impl Pen<'_> {
    fn region(&mut self, source: Source, texels: Option<[f32; 4]>) -> Option<Rect> {
        let whole = Rect::new(Vec2::ZERO, (self.sizes)(source)?);
        let region = texels
            .map(|[x, y, width, height]| Rect::new(Vec2::new(x, y), Vec2::new(width, height)));
        Some(
            region
                .filter(|it| it.size.min_element() > 0.0)
                .unwrap_or(whole),
        )
    }

    pub(crate) fn image(
        &mut self,
        rect: Rect,
        (source, texels): (Source, Option<[f32; 4]>),
        framing: Framing,
        tint: Color,
        roundness: f32,
    ) -> Option<()> {
        let (rect, region) = framing.apply(rect, self.region(source, texels)?);
        let (tint, radii) = (
            self.color(tint),
            radii(UiCornerRadii::all(roundness), rect.size),
        );
        self.mark(
            rect,
            Shape::Image {
                source,
                region,
                tint,
                radii,
            },
        );
        Some(())
    }

    pub(crate) fn slices(
        &mut self,
        rect: Rect,
        (texture, texels): (TextureID, Option<[f32; 4]>),
        margins: [f32; 4],
        tint: Color,
    ) -> Option<()> {
        let (source, tint) = (Source::Texture(texture), self.color(tint));
        let region = self.region(source, texels)?;
        let (mut margins, mut scale) = (margins.map(|it| it.max(0.0)), Vec2::ONE);
        if margins == [0.0; 4] {
            let third = region.size / 3.0;
            (margins, scale) = (
                [third.x, third.y, third.x, third.y],
                rect.size.min_element() / region.size,
            );
        }
        self.mark(
            rect,
            Shape::Slices {
                source,
                region,
                tint,
                margins,
                scale,
            },
        );
        Some(())
    }
}
