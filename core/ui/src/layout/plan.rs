//! How each type of node arranges its children.

use crate::rect::vec2;
use glam::Vec2;
use perro_ids::NodeID;
use perro_math::UVector2;
use perro_nodes::{
    NodeType, UiFixedLayoutContainer, UiGrid, UiHLayout, UiHorizontalAlign, UiLayout, UiLayoutMode,
    UiLayoutSpacingMode, UiNode, UiScrollBarSide, UiScrollContainer, UiScrollDirection, UiSubView,
    UiVLayout, UiVerticalAlign,
};
use perro_world::Nodes;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plan {
    /// Each by its anchor.
    Free,
    /// As the roots of a picture with this resolution.
    Picture(UVector2),
    /// One after another along an axis.
    Run {
        axis: usize,
        gap: Gap,
        align: Vec2,
    },
    Grid {
        columns: usize,
        gaps: [Gap; 2],
        align: Vec2,
    },
    Scroll(Scroll),
}

/// A share of the container's length; `None` to spread the spare room.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Gap(Option<f32>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Scroll {
    pub(super) axis: usize,
    pub(super) offset: Vec2,
    /// Whether the bar is at the left or the top.
    pub(super) bar_leads: bool,
    pub(super) padding: f32,
}

impl Gap {
    fn new(share: f32, mode: UiLayoutSpacingMode) -> Self {
        Self((mode == UiLayoutSpacingMode::Fixed).then(|| share.max(0.0)))
    }

    /// Its length in a container of `length`, before any spare room is spread.
    pub(super) fn least(self, length: f32) -> f32 {
        self.0.unwrap_or(0.0) * length
    }

    /// Its length between `count` things that take `used` of `length`.
    pub(super) fn between(self, count: usize, used: f32, length: f32) -> f32 {
        let spread = || ((length - used) / (count.max(2) - 1) as f32).max(0.0);
        self.0.map_or_else(spread, |share| share * length)
    }
}

impl Plan {
    pub(crate) fn of(nodes: &Nodes, id: NodeID, kind: NodeType, base: &UiNode) -> Self {
        let align = alignment(base);
        let run = |axis, gap| Self::Run { axis, gap, align };
        let grid = |columns: u32, gaps| Self::Grid {
            columns: columns.max(1) as usize,
            gaps,
            align,
        };
        macro_rules! gaps {
            ($it:expr) => {
                [
                    Gap::new($it.h_spacing, $it.h_spacing_mode),
                    Gap::new($it.v_spacing, $it.v_spacing_mode),
                ]
            };
        }
        let fixed = |it: &UiFixedLayoutContainer, axis: usize| {
            let both = gaps!(it)[axis]
                .0
                .zip(Gap::new(it.spacing, it.spacing_mode).0);
            run(axis, Gap(both.map(|(own, common)| own.max(common))))
        };
        let plan = match kind {
            NodeType::UiHLayout => nodes.with(id, |it: &UiHLayout| fixed(&it.inner, 0)),
            NodeType::UiVLayout => nodes.with(id, |it: &UiVLayout| fixed(&it.inner, 1)),
            NodeType::UiGrid => nodes.with(id, |it: &UiGrid| grid(it.columns, gaps!(it))),
            NodeType::UiLayout => nodes.with(id, |UiLayout { inner: it, .. }: &UiLayout| {
                let common = Gap::new(it.spacing, it.spacing_mode);
                let gaps = gaps!(it).map(|own| if own.0 == Some(0.0) { common } else { own });
                match it.mode {
                    UiLayoutMode::H => run(0, gaps[0]),
                    UiLayoutMode::V => run(1, gaps[1]),
                    UiLayoutMode::Grid => grid(it.columns, gaps),
                }
            }),
            NodeType::UiScrollContainer => nodes.with(id, |it: &UiScrollContainer| {
                Self::Scroll(Scroll {
                    axis: usize::from(it.scroll_dir == UiScrollDirection::Vertical),
                    offset: vec2(it.scroll),
                    bar_leads: matches!(
                        it.scroll_bar_side,
                        UiScrollBarSide::Left | UiScrollBarSide::Top
                    ),
                    padding: it.scroll_bar_padding,
                })
            }),
            _ => nodes.with(id, |it: &UiSubView| Self::Picture(it.resolution)),
        };
        plan.unwrap_or(Self::Free)
    }

    /// Whether one child's size bears on the places of the others.
    pub(crate) fn is_joint(&self) -> bool {
        !matches!(self, Self::Free | Self::Picture(_))
    }
}

/// The share of the spare room that comes before a container's children.
fn alignment(base: &UiNode) -> Vec2 {
    let x = match base.layout.h_align {
        UiHorizontalAlign::Left | UiHorizontalAlign::Fill => 0.0,
        UiHorizontalAlign::Center => 0.5,
        UiHorizontalAlign::Right => 1.0,
    };
    let y = match base.layout.v_align {
        UiVerticalAlign::Top | UiVerticalAlign::Fill => 0.0,
        UiVerticalAlign::Center => 0.5,
        UiVerticalAlign::Bottom => 1.0,
    };
    Vec2::new(x, y)
}
