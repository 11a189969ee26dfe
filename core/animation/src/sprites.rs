//! Steps sprites through the cells of their images.

use perro_ids::NodeID;
use perro_nodes::{AnimatedSprite2D, UiAnimatedImage};
use perro_world::Nodes;

pub(crate) struct Flipbook {
    pub(crate) id: NodeID,
    /// Whether the world is paused for it.
    pub(crate) held: bool,
    /// The share of the present frame that has passed.
    passed: f32,
}

impl Flipbook {
    pub(crate) fn new(id: NodeID) -> Self {
        let (held, passed) = (false, 0.0);
        Self { id, held, passed }
    }

    pub(crate) fn advance(&mut self, nodes: &mut Nodes, delta: f32) {
        macro_rules! advance {
            ($Node:ty) => {
                nodes
                    .with(self.id, |node: &$Node| {
                        let set = node.current_animation_data()?;
                        let runs = node.playing && !self.held;
                        let frames = if runs {
                            delta * set.fps * node.fps_scale
                        } else {
                            0.0
                        };
                        let next =
                            self.next(node.current_frame, set.frame_count, frames, node.looping);
                        (next != node.current_frame).then_some(next)
                    })
                    .flatten()
                    .and_then(|next| {
                        nodes.with_mut(self.id, |node: &mut $Node| node.current_frame = next)
                    })
            };
        }
        advance!(AnimatedSprite2D);
        advance!(UiAnimatedImage);
    }

    fn next(&mut self, frame: u32, count: u32, frames: f32, looping: bool) -> u32 {
        let last = count.saturating_sub(1);
        // `max` also turns a NaN into 0.
        let passed = (self.passed + frames.max(0.0)).min(u32::MAX as f32);
        let whole = passed as u64;
        self.passed = passed - whole as f32;
        let next = u64::from(frame.min(last)) + whole;
        match next > last.into() {
            true if looping => (next % (u64::from(last) + 1)) as u32,
            true => last,
            false => next as u32,
        }
    }
}
