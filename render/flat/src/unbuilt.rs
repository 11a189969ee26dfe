//! Says, once each, what the game has that is not drawn.

use perro_gpu::Stage;
use perro_nodes::{AmbientLight2D, Button2D, NodeType, UiDepthEffect, UiFillKind, UiStyle};

const UNDRAWN: [NodeType; 3] = [
    NodeType::UiVideoPlayer,
    NodeType::VideoPlayer2D,
    NodeType::VideoPlayer3D,
];

#[derive(Default)]
pub(crate) struct Unbuilt {
    warned_of_kinds: [bool; UNDRAWN.len()],
    warned_of_style: bool,
    warned_of_ambient: bool,
}

impl Unbuilt {
    pub(crate) fn report(&mut self, stage: &Stage<'_>) {
        let Stage { nodes, sight, .. } = *stage;
        let shown = |kind| sight.of_type(nodes, kind).filter(|seen| seen.visible);
        for (kind, warned) in UNDRAWN.into_iter().zip(&mut self.warned_of_kinds) {
            if !*warned && sight.is_touched(&[kind]) && shown(kind).next().is_some() {
                let text = format!("`{}` is not drawn yet", kind.name());
                crate::warn_once(stage, warned, &text);
            }
        }
        let is_rich = |id| {
            nodes.with(id, |it: &Button2D| {
                [&it.style, &it.hover_style, &it.pressed_style]
                    .into_iter()
                    .any(is_rich)
            }) == Some(true)
        };
        if !self.warned_of_style
            && sight.is_touched(&[NodeType::Button2D])
            && shown(NodeType::Button2D).any(|seen| is_rich(seen.id))
        {
            let text = "a `Button2D` has no gradient, shadow or highlight yet, \
                        and is drawn with its `fill` and `stroke`";
            crate::warn_once(stage, &mut self.warned_of_style, text);
        }
        let shines = |it: &AmbientLight2D| it.active && it.visible && it.intensity > 0.0;
        if !self.warned_of_ambient
            && sight.is_touched(&[NodeType::AmbientLight2D])
            && shown(NodeType::AmbientLight2D).any(|seen| nodes.with(seen.id, shines) == Some(true))
        {
            let text = "an `AmbientLight2D` adds no light, as in reference Perro; \
                        a `RayLight2D` without shadows lights everything evenly";
            crate::warn_once(stage, &mut self.warned_of_ambient, text);
        }
    }
}

/// Whether it asks for more than a fill and a stroke. Every new button's faint effects do not count.
fn is_rich(style: &UiStyle) -> bool {
    let plain = UiStyle::button();
    let asks = |effect: &UiDepthEffect, plain| effect.color.a() > 0.0 && effect != plain;
    style.fill_kind == UiFillKind::Linear
        || asks(&style.outer_shadow, &plain.outer_shadow)
        || asks(&style.inner_shadow, &plain.inner_shadow)
        || asks(&style.outer_highlight, &plain.outer_highlight)
        || asks(&style.inner_highlight, &plain.inner_highlight)
}
