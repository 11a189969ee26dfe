//! `Sprite3D`: unlit cards on the finished picture, from back to front, hidden by the scene's depth.

use crate::brushes::{Brushes, Paint};
use crate::rows::{Batch, draw_quads, region};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec3, Vec4};
use perro_gpu::{Gpu, Growing, Stage, Targets};
use perro_ids::{NodeID, TextureID};
use perro_math::BitMask;
use perro_nodes::{NodeType, Sprite3D};
use perro_sight::{Eye3D, Mirror, Seen, View};
use std::collections::BTreeMap;
use wgpu::{BindGroupLayout, BindingResource, BufferUsages, TextureView};

/// A sprite as `overlay.wgsl` describes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Card {
    color: [f32; 4],
    region: [f32; 4],
    middle: [f32; 4],
    across: [f32; 4],
    down: [f32; 4],
}

impl Card {
    fn of(seen: &Seen, sprite: &Sprite3D) -> Self {
        let pose = seen.pose_3d();
        let turn = pose.rotation;
        let turn = Vec4::new(turn.x, turn.y, turn.z, turn.w).try_normalize();
        let turn = turn.map_or(Quat::IDENTITY, Quat::from_vec4);
        let side = |axis: Vec3, length: f32, flips: bool| {
            let side = turn * axis * if flips { -length } else { length };
            side.extend(0.0).to_array()
        };
        Self {
            color: seen.tint,
            region: region(sprite.texture_region),
            middle: Vec3::from(pose.position.to_array()).extend(1.0).into(),
            across: side(Vec3::X, sprite.size.x * pose.scale.x, sprite.flip_x),
            down: side(Vec3::NEG_Y, sprite.size.y * pose.scale.y, sprite.flip_y),
        }
    }
}

/// What decides where a visible sprite is drawn, and with what.
#[derive(Clone, Copy, PartialEq)]
struct Member {
    world: NodeID,
    layers: BitMask,
    texture: TextureID,
}

pub(crate) struct Overlay {
    mirror: Mirror<Card, Option<Member>, ()>,
    members: BTreeMap<u32, Member>,
    /// The view that the order was made for, unless a sprite has changed since.
    sorted: Option<(NodeID, Eye3D, f32)>,
    batches: Vec<Batch>,
    to_clip: wgpu::Buffer,
    order: Growing,
    cards: Growing,
    layout: BindGroupLayout,
}

impl Overlay {
    pub(crate) fn new(gpu: &Gpu, layout: &BindGroupLayout) -> Self {
        Self {
            mirror: Mirror::new(&[NodeType::Sprite3D]),
            members: BTreeMap::new(),
            sorted: None,
            batches: Vec::new(),
            to_clip: gpu.buffer("3D sprite view", size_of::<Mat4>(), BufferUsages::UNIFORM),
            order: Growing::new(gpu, "3D sprite order", BufferUsages::STORAGE),
            cards: Growing::new(gpu, "3D sprites", BufferUsages::STORAGE),
            layout: layout.clone(),
        }
    }

    pub(crate) fn extract(&mut self, stage: &mut Stage<'_>, brushes: &mut Brushes) {
        if stage.sight.is_touched(&[NodeType::Sprite3D]) {
            self.sync(stage, brushes);
        }
        if stage.assets_changed {
            let members = self.members.values();
            members.for_each(|member| brushes.want(stage, Paint::Image(member.texture)));
        }
    }

    fn sync(&mut self, stage: &mut Stage<'_>, brushes: &mut Brushes) {
        let (nodes, room) = (stage.nodes, stage.gpu.most_rows::<Card>());
        self.mirror.sync(stage.sight, |seen, card, kept| {
            let member = seen.filter(|seen| seen.visible).and_then(|seen| {
                nodes.with(seen.id, |sprite: &Sprite3D| {
                    *card = Card::of(seen, sprite);
                    let (world, layers, texture) = (seen.world, seen.layers, sprite.texture);
                    Member {
                        world,
                        layers,
                        texture,
                    }
                })
            });
            (std::mem::replace(kept, member) != member).then_some(())
        });
        for (slot, ()) in self.mirror.take_events() {
            match self.mirror.kept[slot] {
                Some(member) if slot < room => {
                    brushes.want(stage, Paint::Image(member.texture));
                    self.members.insert(slot as u32, member);
                }
                Some(_) => {
                    let text =
                        "the GPU has no room for so many nodes, and a `Sprite3D` is not drawn";
                    stage.warn_once(text);
                }
                None => drop(self.members.remove(&(slot as u32))),
            }
        }
        let changed = self.mirror.take_changed();
        let cards = &self.mirror.sent[..self.mirror.sent.len().min(room)];
        self.cards.patch(stage.gpu, cards, changed);
        self.sorted = None;
    }

    /// Sorts the sprites that a view has, and tells whether there are any.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, view: &View) -> bool {
        let Some(eye) = view.eye_3d.filter(|_| !self.members.is_empty()) else {
            return false;
        };
        let outlook = (view.world, eye, view.aspect());
        if self.sorted.replace(outlook) != Some(outlook) {
            let forward = eye.rotation * Vec3::NEG_Z;
            let is_shown = |it: &Member| it.world == view.world && !it.layers.intersects(eye.mask);
            let shown = self.members.iter().filter(|(_, member)| is_shown(member));
            let mut shown = Vec::from_iter(shown.map(|(&slot, member)| {
                let middle = Vec4::from(self.mirror.sent[slot as usize].middle).truncate();
                (forward.dot(middle - eye.position), slot, member.texture)
            }));
            shown.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            self.batches.clear();
            (shown.iter()).for_each(|it| Batch::extend(&mut self.batches, Paint::Image(it.2)));
            (self.order).fill(gpu, &Vec::from_iter(shown.iter().map(|it| it.1)));
            let to_clip = eye.projection(view.aspect()) * eye.view();
            gpu.write(&self.to_clip, 0, &to_clip.to_cols_array());
        }
        !self.batches.is_empty()
    }

    /// Draws what was last [prepared](Self::prepare) to `finished`, with the cards' pipeline set.
    pub(crate) fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass<'_>,
        brushes: &Brushes,
        targets: &Targets,
        finished: &TextureView,
    ) {
        let resources = [
            self.to_clip.as_entire_binding(),
            self.order.buffer.as_entire_binding(),
            self.cards.buffer.as_entire_binding(),
            BindingResource::TextureView(&targets.depth),
        ];
        pass.set_bind_group(0, &gpu.group(&self.layout, resources), &[]);
        for batch in &self.batches {
            // A picture cannot be read while it is drawn to.
            if let Some(brush) = brushes.get(batch.paint)
                && brush.texture.view.texture() != finished.texture()
            {
                pass.set_bind_group(1, &brush.group, &[]);
                draw_quads(gpu, pass, &batch.quads);
            }
        }
    }
}
