//! Says, once each, what the game has that is not drawn.

use perro_gpu::Stage;
use perro_ids::NodeID;
use perro_nodes::{AmbientLight2D, Button2D, NodeType, UiDepthEffect, UiFillKind, UiStyle};

const UNDRAWN: [NodeType; 3] = [
    NodeType::UiVideoPlayer,
    NodeType::VideoPlayer2D,
    NodeType::VideoPlayer3D,
];

pub(crate) fn report(stage: &Stage<'_>) {
    let Stage { nodes, sight, .. } = *stage;
    let has_any = |kind, asks: &dyn Fn(NodeID) -> Option<bool>| {
        sight.is_touched(&[kind])
            && (sight.of_type(nodes, kind)).any(|seen| seen.visible && asks(seen.id) == Some(true))
    };
    for kind in UNDRAWN {
        if has_any(kind, &|_| Some(true)) {
            stage.warn_once(&format!("`{}` is not drawn yet", kind.name()));
        }
    }
    let is_rich = |it: &Button2D| {
        [&it.style, &it.hover_style, &it.pressed_style]
            .into_iter()
            .any(is_rich)
    };
    if has_any(NodeType::Button2D, &|id| nodes.with(id, is_rich)) {
        stage.warn_once(
            "a `Button2D` has no gradient, shadow or highlight yet, \
             and is drawn with its `fill` and `stroke`",
        );
    }
    let shines = |it: &AmbientLight2D| it.active && it.visible && it.intensity > 0.0;
    if has_any(NodeType::AmbientLight2D, &|id| nodes.with(id, shines)) {
        stage.warn_once(
            "an `AmbientLight2D` adds no light, as in reference Perro; \
             a `RayLight2D` without shadows lights everything evenly",
        );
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
