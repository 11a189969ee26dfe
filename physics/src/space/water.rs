//! Water. It has no collider, so it blocks nothing: after each step it looks for the bodies inside, and before the next it pushes them.

use glam::{Vec2, Vec3};
use perro_ids::NodeID;
use perro_water::{Basin, Shore, Stir, Water, level, link};
use perro_world::{Nodes, PhysicsVector};

use super::Solver;
use super::dim::*;
use crate::label::Label;

/// The spring's rate for each unit of `buoyancy`, a second squared.
const SPRING: f32 = 9.5;
/// The seconds between two ripples of one body's wake.
const WAKE: f64 = 0.2;

/// A body inside a water.
#[derive(Clone, Copy)]
struct Swimmer {
    node: NodeID,
    /// Its water's place in the list.
    water: usize,
    handle: RigidBodyHandle,
    is_new: bool,
    /// The height of the ripples under it, when that was last read.
    ripples: f32,
}

#[derive(Default)]
pub struct Waters {
    nodes: Vec<NodeID>,
    pub all: Vec<Water>,
    /// For each, the static shapes that its shore was measured from.
    coasts: Vec<Vec<(ColliderHandle, [Vec3; 2])>>,
    /// By node and water. The second is the step before's.
    swimmers: [Vec<Swimmer>; 2],
}

fn wide(from: Vector) -> Vec3 {
    node_vector(from).widen().into()
}

fn narrow(from: Vec3) -> Vector {
    vector(NodeVector::narrow(from.into()))
}

/// The corners of a box in the basin's space that holds the collider.
fn box_in(basin: &Basin, collider: &Collider) -> [Vec3; 2] {
    let frame = Pose::from_parts(narrow(basin.origin), narrow_rotation(basin.rotation));
    let local = collider
        .shape()
        .compute_aabb(&frame.inv_mul(collider.position()));
    [local.mins, local.maxs].map(wide)
}

fn label_of(basin: &Basin) -> Label {
    Label {
        body: basin.id,
        layers: basin.params.collision_layers.bits(),
        mask: basin.params.collision_mask.bits(),
    }
}

/// Whether a multiple of `period` lies in the step that ends at `time`.
fn is_due(time: f64, seconds: f32, period: f64) -> bool {
    (time / period).floor() != ((time - f64::from(seconds)) / period).floor() || period <= 0.0
}

impl Waters {
    /// Water is not watched, so each is added once.
    pub fn add(&mut self, id: NodeID) {
        self.nodes.push(id);
    }

    /// Makes a ripple in each water whose surface is within `radius` of a push.
    pub fn stir(
        &mut self,
        (label, world): (Label, NodeID),
        centre: Vector,
        radius: f32,
        strength: f32,
        steady: Option<f32>,
    ) {
        for Water { basin, stir, .. } in &mut self.all {
            let local = basin.local(wide(centre));
            let near = 1.0 - (local.y - basin.top).abs() / radius;
            let is_reached = near > 0.0 && basin.inset(basin.sheet(local)) > -radius;
            if is_reached
                && basin.world == world
                && label.collides_with(label_of(basin))
                && steady.is_none_or(|it| is_due(stir.age, it, WAKE))
            {
                stir.splash(
                    basin,
                    NodeID::nil(),
                    wide(centre),
                    radius / 4.0,
                    strength.abs() * near,
                );
            }
        }
    }
}

impl Solver {
    /// Reads the nodes, lets a step pass, and pushes what floats.
    #[inline]
    pub fn run_water(&mut self, nodes: &Nodes, seconds: f32) {
        if !self.waters.nodes.is_empty() {
            let has_changed = self.read_waters(nodes);
            for water in &mut self.waters.all {
                water.stir.advance(&water.basin, seconds);
                water.shape_waves();
            }
            self.edited |= has_changed;
            self.float(has_changed, seconds);
        }
    }

    /// Tells whether any has come, gone or changed.
    fn read_waters(&mut self, nodes: &Nodes) -> bool {
        let (waters, warnings) = (&mut self.waters, &mut self.warnings);
        let (mut count, mut has_changed) = (0, false);
        waters.nodes.retain(|&id| {
            let basin = Basin::read(nodes, id);
            if !nodes.contains(id) {
                warnings.forget(id);
            } else if basin.is_none() {
                warnings.about_node(nodes, id, "is left out: its sizes and its `wave_length` must be above 0, and its numbers below 1e7");
            }
            let is_known = waters.all.get(count).is_some_and(|it| it.basin.id == id);
            match basin.filter(|it| !self.roster.is_suspended(nodes, it.world)) {
                Some(basin) if is_known => {
                    if std::mem::replace(&mut waters.all[count].basin, basin) != basin {
                        has_changed = true;
                        waters.coasts[count].clear();
                        waters.all[count].stir.shore = Shore::default();
                    }
                    count += 1;
                }
                Some(basin) => {
                    waters.all.insert(count, Water::new(basin, Stir { id, ..Stir::default() }));
                    waters.coasts.insert(count, Vec::new());
                    waters.swimmers[0].iter_mut().filter(|it| it.water >= count).for_each(|it| it.water += 1);
                    (count, has_changed) = (count + 1, true);
                }
                None if is_known => {
                    waters.all.remove(count);
                    waters.coasts.remove(count);
                    self.to_wake.extend(waters.swimmers[0].extract_if(.., |it| it.water == count).map(|it| it.handle));
                    waters.swimmers[0].iter_mut().filter(|it| it.water > count).for_each(|it| it.water -= 1);
                    has_changed = true;
                }
                None => {}
            }
            nodes.contains(id)
        });
        if has_changed {
            link(&mut waters.all);
        }
        has_changed
    }

    /// A damped spring draws each body to where as much of its height is under water as its density says.
    fn float(&mut self, has_changed: bool, seconds: f32) {
        let (
            Waters {
                all,
                swimmers: [swimmers, _],
                ..
            },
            world,
        ) = (&mut self.waters, &mut self.world);
        for wet in swimmers.chunk_by_mut(|a, b| a.node == b.node) {
            let (handle, count) = (wet[0].handle, wet.len() as f32);
            let (Some(body), Some(Some(copy))) =
                (world.bodies.get(handle), self.body_copies.get(handle.0))
            else {
                continue;
            };
            let (mut push, mut wakes) = (Vec3::ZERO, has_changed);
            for swimmer in wet {
                let (water, centre) = (&all[swimmer.water], wide(body.translation()));
                let (basin, physics) = (&water.basin, water.basin.params.physics);
                let boxes = body
                    .colliders()
                    .iter()
                    .map(|&it| box_in(basin, &world.colliders[it]));
                let Some([low, high]) = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
                else {
                    continue;
                };
                if is_due(
                    water.stir.age,
                    seconds,
                    f64::from(physics.sample_readback_rate.max(0.0).recip()),
                ) {
                    swimmer.ripples = water.ripples_at(centre, swimmer.node);
                }
                let (level, up) = (level(all, swimmer.water, centre), basin.rotation * Vec3::Y);
                let (height, under) = (
                    high.y - low.y,
                    basin.top + level.height + swimmer.ripples - low.y,
                );
                let settled = (height * copy.surface.density.clamp(0.05, 0.95)).max(1e-4);
                let (wet, gravity) = (
                    (under / settled).clamp(0.0, 1.0),
                    -wide(world.gravity).dot(up) * body.gravity_scale(),
                );

                let rate = SPRING * physics.buoyancy.max(0.0);
                let lift = (gravity * wet * physics.buoyancy.clamp(0.0, 0.1) * 10.0
                    + rate * wet * (under - settled).min(height))
                .max(0.0);
                let speed = wide(body.linvel()) - level.flow;
                let (rising, drag) = (speed.dot(up), physics.drag.max(0.0));
                // Implicit, so that no drag can turn a body round.
                let slowing = |rate: f32| wet * rate / (1.0 + rate * seconds);
                let downhill = -Vec3::new(level.slope.x, 0.0, level.slope.y)
                    * (0.25 * gravity * wet * f32::from(under < height));
                push +=
                    up * (lift - rising * slowing(2.0 * (0.9 + 0.35 * drag) * rate.sqrt() + drag));
                push += downhill - (speed - up * rising) * slowing(2.0 * drag);
                wakes |= water.crest() > 0.0
                    || level.flow != Vec3::ZERO
                    || swimmer.ripples.abs() > 0.02 * height;

                let size = (high - low).max_element();
                let is_in_turn = is_due(
                    water.stir.age + f64::from(swimmer.node.index()) * 0.037,
                    seconds,
                    WAKE,
                );
                if (std::mem::take(&mut swimmer.is_new) || is_in_turn)
                    && under < 1.5 * height
                    && speed.length() > 0.5 * size
                {
                    let Water { basin, stir, .. } = &mut all[swimmer.water];
                    stir.splash(basin, swimmer.node, centre, 0.75 * size, speed.length());
                }
            }
            if body.is_dynamic() && push.is_finite() && (wakes || !body.is_sleeping()) {
                let force = narrow(push * (body.mass() / count));
                world.bodies[handle].add_force(force, wakes);
                self.forced.push(handle);
                self.edited |= wakes;
            }
        }
    }

    /// After a step, finds the bodies inside each water, and the static shapes that cut its surface.
    pub fn survey_water(&mut self, was_edited: bool) {
        let (
            Waters {
                all,
                coasts,
                swimmers,
                ..
            },
            world,
        ) = (&mut self.waters, &self.world);
        swimmers.swap(0, 1);
        let [now, before] = swimmers;
        now.clear();
        for index in 0..all.len() {
            let (basin, mut coast) = (all[index].basin, Vec::new());
            let ([low, high], width) =
                (basin.bounds(2.0 * all[index].crest()), basin.shore_width());
            let near = world.intersect_aabb_conservative(
                Aabb::new(narrow(low - width), narrow(high + width)),
                QueryFilter::new().exclude_sensors(),
            );
            for (collider_handle, collider) in near {
                let Some((handle, Some(copy))) = collider
                    .parent()
                    .and_then(|it| Some((it, self.body_copies.get(it.0)?)))
                else {
                    continue;
                };
                let is_fixed = world.bodies[handle].is_fixed();
                if copy.surface.world != basin.world
                    || !copy.surface.label.collides_with(label_of(&basin))
                    || (is_fixed && !was_edited)
                {
                    continue;
                }
                let [low, high] = box_in(&basin, collider);
                if is_fixed {
                    coast.extend(
                        (basin.is_flat || (low.y..high.y).contains(&basin.top))
                            .then_some((collider_handle, [low, high])),
                    );
                    continue;
                }
                let nearest = Vec2::ZERO.max(basin.sheet(low)).min(basin.sheet(high));
                // A crest of 2D water stands out of its outline.
                let nearest = if basin.is_flat && !basin.is_round {
                    nearest.with_y(0.0)
                } else {
                    nearest
                };
                let surface =
                    || basin.top + level(all, index, basin.global((low + high) / 2.0)).height;
                if basin.inset(nearest) > 0.0 && high.y > basin.bottom && low.y < surface() {
                    let known = before
                        .binary_search_by_key(&(copy.node(), index), |it| (it.node, it.water));
                    let new = Swimmer {
                        node: copy.node(),
                        water: index,
                        handle,
                        is_new: true,
                        ripples: 0.0,
                    };
                    now.push(known.map_or(new, |at| Swimmer {
                        handle,
                        ..before[at]
                    }));
                }
            }
            coast.sort_unstable_by_key(|it| it.0.into_raw_parts());
            if was_edited && coast != coasts[index] {
                let distance = |&shape: &ColliderHandle, point| {
                    let shape = &world.colliders[shape];
                    shape
                        .shape()
                        .distance_to_point(shape.position(), narrow(point), false)
                };
                all[index].stir.shore = Shore::measure(&basin, &coast, &distance);
                coasts[index] = coast;
            }
        }
        now.sort_unstable_by_key(|it| (it.node, it.water));
        now.dedup_by_key(|it| (it.node, it.water));
        self.touches
            .add_inside(now.iter().map(|it| [all[it.water].basin.id, it.node]));
    }
}
