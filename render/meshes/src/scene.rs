//! The meshes of every world, kept in step with the nodes at a cost that follows what changed.

use crate::batches::{BatchKey, Batches, Member};
use crate::bends::Bends;
use crate::copies::Copies;
use crate::follow::{KINDS, Kept, Place, Style, follow};
use crate::geometry::Geometry;
use crate::materials::{Coat, Key, Materials, Origin};
use crate::pipelines::Class;
use crate::plan::Plan;
use crate::rows::{FIRST_BEND, Instance, NO_COPY, NodeRow};
use crate::seams::Seams;
use crate::store::{Full, bindable};
use crate::warnings::{FULL, NO_MESHLETS};
use perro_gpu::{Gpu, Growing, Stage};
use perro_material::Material;
use perro_math::Color;
use perro_mesh::Topology;
use perro_nodes::{MeshSurfaceBinding, MultiMeshInstance3D};
use perro_sight::Mirror;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) struct Scene {
    /// The event tells whether the node's style has changed. One that has more to read has one at every touch.
    pub(crate) nodes: Mirror<NodeRow, Kept, bool>,
    pub(crate) sent_nodes: Growing,
    pub(crate) copies: Copies,
    pub(crate) bends: Bends,
    pub(crate) seams: Seams,
    pub(crate) geometry: Geometry,
    pub(crate) materials: Materials,
    pub(crate) batches: Batches,
    pub(crate) plan: Plan,
    /// Counts the frames in which an instance may have come, gone or moved.
    pub(crate) version: u64,
    /// Counts those in which a shadow may have changed.
    pub(crate) shadow_version: u64,
    most_nodes: usize,
    is_sent: bool,
}

impl Scene {
    pub(crate) fn new(gpu: &Gpu, lights: &wgpu::BindGroupLayout) -> Self {
        Self {
            nodes: Mirror::new(&KINDS),
            sent_nodes: Growing::new(gpu, "mesh nodes", wgpu::BufferUsages::STORAGE),
            copies: Copies::new(gpu),
            bends: Bends::new(gpu),
            seams: Seams::new(gpu),
            geometry: Geometry::new(gpu),
            materials: Materials::new(gpu, lights),
            batches: Batches::new(gpu),
            plan: Plan::default(),
            version: 0,
            shadow_version: 0,
            most_nodes: gpu.most_rows::<NodeRow>(),
            is_sent: true,
        }
    }

    pub(crate) fn extract(&mut self, stage: &mut Stage<'_>) {
        // The last frame's changes are still here if it drew nothing.
        self.send(stage.gpu);
        self.is_sent = false;
        let mut restyled = self.follow_nodes(stage);
        let mut is_replanned = false;
        if stage.assets_changed {
            is_replanned = self.follow_assets(stage, &mut restyled);
        }
        for &slot in &restyled {
            if self.restyle(stage, slot).is_err() {
                stage.warn_once(FULL);
            }
        }
        let is_bent = self
            .bends
            .follow(stage, &self.geometry, is_replanned)
            .unwrap_or_else(|Full| {
                stage.warn_once(FULL);
                true
            });
        self.version += u64::from(is_bent);
        self.shadow_version += u64::from(is_bent);
        self.seams.prepare(stage.gpu, &self.materials.pipelines);
        if is_replanned || !restyled.is_empty() {
            let pipelines = &mut self.materials.pipelines;
            if (self
                .plan
                .build(stage, &self.batches, &self.geometry, pipelines))
            .is_err()
            {
                stage.warn_once(FULL);
            }
            self.version += 1;
        }
        self.shadow_version += u64::from(self.plan.shadows_sway);
    }

    /// Sends what has changed. It is left to the render thread, where the game does not wait for it.
    pub(crate) fn send(&mut self, gpu: &Gpu) {
        if std::mem::replace(&mut self.is_sent, true) {
            return;
        }
        let changed = self.nodes.take_changed();
        let rows = &self.nodes.sent[..self.nodes.sent.len().min(self.most_nodes)];
        self.sent_nodes.patch(gpu, rows, changed);
        self.copies.pool.send(gpu);
        self.bends.pool.send(gpu);
        self.batches.instances.send(gpu);
        self.materials.rows.send(gpu);
        self.materials.params.send(gpu);
    }

    /// Group 2 of every material.
    pub(crate) fn group(&self, gpu: &Gpu) -> wgpu::BindGroup {
        let buffers = [
            &self.materials.params.sent,
            &self.materials.rows.sent,
            &self.sent_nodes,
            &self.copies.pool.sent,
            &self.bends.pool.sent,
            &self.geometry.weights.sent,
            &self.geometry.vertices.sent,
        ];
        let layout = &self.materials.pipelines.rows_layout;
        gpu.group(layout, buffers.map(|it| bindable(gpu, &it.buffer)))
    }

    /// Gives the slots whose instances must be placed anew.
    fn follow_nodes(&mut self, stage: &Stage<'_>) -> Vec<usize> {
        let (nodes, moved) = (stage.nodes, [false; 2].map(AtomicBool::new));
        self.nodes.sync(stage.sight, |seen, row, kept| {
            let (before, casted) = (*row, kept.style.is_some_and(|it| it.casts));
            let is_restyled = follow(nodes, seen, row, kept);
            // Threads that only read a flag do not fight over it.
            let flag = &moved[usize::from(casted)];
            if !flag.load(Relaxed) && (is_restyled || before != *row) {
                flag.store(true, Relaxed);
            }
            (is_restyled || kept.style.is_some_and(|it| it.has_more())).then_some(is_restyled)
        });
        let mut moved = moved.map(AtomicBool::into_inner);
        let mut restyled = Vec::new();
        for (slot, mut is_restyled) in self.nodes.take_events() {
            if let Some(style) = self.nodes.kept[slot].style.filter(|it| it.is_multi) {
                let before = self.copies.crowds.get(&slot).cloned();
                let follow = |it: &MultiMeshInstance3D| self.copies.follow(slot, it);
                match nodes.with(style.id, follow) {
                    Some(Ok(changed)) => moved[usize::from(style.casts)] |= changed,
                    _ => stage.warn_once(FULL),
                }
                is_restyled |= before.as_ref() != self.copies.crowds.get(&slot);
            } else {
                self.copies.remove(slot);
            }
            self.bends.touch(slot);
            self.seams.follow(nodes, slot, self.nodes.kept[slot].style);
            restyled.extend(is_restyled.then_some(slot));
        }
        self.version += u64::from(moved.contains(&true));
        self.shadow_version += u64::from(moved[1]);
        restyled
    }

    /// Adds the slots that rewritten assets put in other batches, and tells whether a mesh has changed.
    fn follow_assets(&mut self, stage: &mut Stage<'_>, restyled: &mut Vec<usize>) -> bool {
        let (mut meshes, mut materials) = (Vec::new(), Vec::new());
        let has_new_mesh = self.geometry.refresh(stage, &mut meshes);
        let reshapes = self.materials.refresh(stage, &mut materials);
        self.shadow_version += u64::from(has_new_mesh || reshapes);
        if !(meshes.is_empty() && materials.is_empty()) {
            let is_recoated = |place: &Place| materials.binary_search(&place.material).is_ok();
            let is_hit = |kept: &Kept| {
                kept.held.is_some_and(|it| meshes.contains(&it))
                    || kept.places.iter().any(is_recoated)
            };
            let kept = self.nodes.kept.iter().enumerate();
            restyled.extend(kept.filter(|it| is_hit(it.1)).map(|it| it.0));
        }
        has_new_mesh
    }

    fn restyle(&mut self, stage: &mut Stage<'_>, slot: usize) -> Result<(), Full> {
        let mut materials = smallvec::SmallVec::<[u32; 4]>::new();
        while let Some(place) = self.nodes.kept[slot].places.pop() {
            if let Some(moved) = self.batches.remove(place.batch, place.index) {
                let places = &mut self.nodes.kept[moved.slot as usize].places;
                places[moved.place as usize].index = place.index;
            }
            materials.push(place.material);
        }
        self.bends.take_off(slot);
        let kept = &mut self.nodes.kept[slot];
        let held = std::mem::replace(&mut kept.held, kept.style.map(|it| it.mesh));
        let placed = (kept.style).map_or(Ok(()), |style| self.place(stage, slot, style));
        // Last, so that what the node still uses is not made again.
        for material in materials {
            self.materials.release(material);
        }
        held.inspect(|&mesh| self.geometry.release(mesh));
        placed
    }

    fn place(&mut self, stage: &mut Stage<'_>, slot: usize, style: Style) -> Result<(), Full> {
        self.geometry.acquire(stage, style.mesh)?;
        self.shadow_version += u64::from(style.casts);
        if slot >= self.most_nodes {
            return Err(Full);
        }
        let crowd = self.copies.crowds.get(&slot).cloned();
        if style.wants_meshlets {
            stage.warn_once(NO_MESHLETS);
        }
        let has_weights = style.has_weights || crowd.as_ref().is_some_and(|it| it.has_weights);
        let morphs = has_weights && !self.geometry.shapes[&style.mesh].offsets.is_empty();
        let mut copies = crowd
            .as_ref()
            .map_or(NO_COPY..NO_COPY, |it| it.rows.clone());
        if morphs || !style.skeleton.is_nil() {
            copies = self.bends.put_on(slot, style, copies)?;
        }
        let sides = crowd.as_ref().map_or([true, false], |it| it.sides);
        // A multimesh with both kinds of copy is in two batches, and each leaves out the other's.
        for is_turned in [false, true]
            .into_iter()
            .filter(|&it| sides[usize::from(it)])
        {
            let is_mirrored = style.is_mirrored != is_turned;
            if is_mirrored {
                self.geometry.mirror(stage.gpu, style.mesh)?;
            }
            let style = Style {
                is_mirrored,
                ..style
            };
            for surface in 0..self.geometry.shapes[&style.mesh].surfaces.len() {
                self.place_surface(stage, slot, &style, surface, &copies)?;
            }
        }
        Ok(())
    }

    /// `copies` is what its instances name: copies, heads among the bends, or nothing.
    fn place_surface(
        &mut self,
        stage: &mut Stage<'_>,
        slot: usize,
        style: &Style,
        surface: usize,
        copies: &Range<u32>,
    ) -> Result<(), Full> {
        let origin = self.origin(stage, style, &self.nodes.kept[slot].surfaces, surface);
        let (kept, shape) = (
            &mut self.nodes.kept[slot],
            &self.geometry.shapes[&style.mesh],
        );
        let binding = kept.surfaces.get(surface);
        let key = Key::new(origin, binding.map_or(&[], |it| &it.overrides));
        let material = self.materials.acquire(stage, key)?;
        let entry = &self.materials.entries[&material];
        let shows_back = entry.double_sided || shape.is_sheet();
        let class = match (shape.surfaces[surface].topology, entry.coat.class) {
            (Topology::Lines, _) => Class::Lines,
            (Topology::Points, _) => Class::Points,
            (_, Class::Solid) if shows_back => Class::Open,
            (_, class) => class,
        };
        let key = BatchKey {
            world: style.world.0,
            coat: Coat {
                class,
                ..entry.coat
            },
            is_bent: (FIRST_BEND..NO_COPY).contains(&copies.start),
            casts: style.casts && class <= Class::Cut,
            mesh: style.mesh.0,
            surface: surface as u32,
            levels: style.levels,
            is_mirrored: style.is_mirrored,
            is_multi: style.is_multi,
        };
        let member = Member {
            slot: slot as u32,
            place: kept.places.len() as u32,
            copies: copies.len().max(1) as u32,
        };
        let instance = Instance {
            node: slot as u32,
            copy: copies.start,
            material: material << 4
                | u32::from(style.blends) << 2
                | u32::from(shows_back) << 1
                | u32::from(style.receives),
            tint: binding.map_or(Color::WHITE, |it| it.modulate).to_rgba_u8(),
        };
        let added = self.batches.add(key, member, instance);
        let (batch, index) = added.inspect_err(|_| self.materials.release(material))?;
        kept.places.push(Place {
            batch,
            index,
            material,
        });
        Ok(())
    }

    /// A node that has one of its model's materials, as `model` gives it, has the model's own on the
    /// surfaces that it does not list.
    fn origin(
        &self,
        stage: &Stage<'_>,
        style: &Style,
        bindings: &[MeshSurfaceBinding],
        surface: usize,
    ) -> Origin {
        let own = || {
            let first = stage.assets.path::<Material>(bindings.first()?.material?)?;
            self.geometry.shapes[&style.mesh].own_material(surface, &first)
        };
        match (style.picture, bindings.get(surface)) {
            (Some(shown), _) => Origin::Picture(style.id, shown),
            (None, Some(binding)) => binding.material.map_or(Origin::Default, Origin::Id),
            (None, None) => own().map_or(Origin::Default, Origin::Path),
        }
    }
}
