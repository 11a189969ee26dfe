//! What sound can meet in one dimension, and where the listener's rays bounce.

use super::solids::Solid;
use super::{Color, Listener};
use glam::Vec3;
use perro_baked::settings::Audio;
use perro_ids::NodeID;
use perro_math::{BitMask, Vector2, Vector3};
use perro_nodes::{
    AudioEffectZone2D, AudioEffectZone3D, AudioInteraction, AudioMask2D, AudioMask3D,
    AudioMaterial, AudioPortal2D, AudioPortal3D, CharacterBody2D, CharacterBody3D, NodeData,
    RigidBody2D, RigidBody3D, StaticBody2D, StaticBody3D,
};
use perro_world::{Nodes, Physics, PhysicsHit, PhysicsQueryFilter, PhysicsVector};
use rustc_hash::FxHashMap;

const MOST_RAYS: u32 = 4096;
/// The most bodies that one line is followed through.
const MOST_WALLS: usize = 8;

/// A node, with its shapes.
pub(super) struct Thing<T> {
    pub(super) id: NodeID,
    pub(super) solids: Vec<Solid>,
    pub(super) role: T,
}

impl<T> Thing<T> {
    pub(super) fn entry(&self, from: Vec3, to: Vec3) -> Option<(f32, Vec3)> {
        self.solids
            .iter()
            .filter_map(|it| it.entry(from, to))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Where a line from `point` to the middle of its first shape reaches it. The middle of a doorway is inside the wall.
    pub(super) fn nearest(&self, point: Vec3) -> Vec3 {
        let centre = self.solids[0].centre;
        point.lerp(centre, self.entry(point, centre).map_or(1.0, |it| it.0))
    }
}

pub(super) struct Zone {
    pub(super) color: Color,
    pub(super) mask: BitMask,
    bounces: bool,
}

/// A point that a ray from the listener has reached.
#[derive(Clone, Copy)]
pub(super) struct Bounce {
    pub(super) point: Vec3,
    /// The bounce before it, and the first of its ray.
    pub(super) from: Vec3,
    pub(super) first: Vec3,
    /// The way from the first to this one.
    pub(super) length: f32,
    pub(super) color: Color,
    /// The layers that did not bounce on the way.
    pub(super) mask: BitMask,
}

pub(super) struct Scene<'a> {
    pub(super) nodes: &'a Nodes,
    physics: &'a dyn Physics,
    pub(super) settings: &'a Audio,
    is_flat: bool,
    pub(super) ear: Vec3,
    /// The bodies that carry the listener, or that can and that it is inside.
    pub(super) worn: Vec<NodeID>,
    pub(super) masks: Vec<Thing<AudioMaterial>>,
    pub(super) zones: Vec<Thing<Zone>>,
    /// Each with its targets and its strength.
    pub(super) portals: Vec<Thing<(Vec<NodeID>, f32)>>,
    /// For each portal, the places of its targets.
    pub(super) exits: Vec<Vec<usize>>,
    pub(super) shapeless: Option<NodeID>,
}

fn things<N: NodeData, T>(
    nodes: &Nodes,
    shapeless: &mut Option<NodeID>,
    role: impl Fn(&N) -> Option<T>,
) -> Vec<Thing<T>> {
    let thing = |id| {
        let solids = Vec::from_iter(
            nodes
                .children(id)
                .filter_map(|child| Solid::of(nodes, child)),
        );
        let role = nodes.with(id, &role)?.filter(|_| nodes.host(id).is_nil())?;
        if solids.is_empty() {
            *shapeless = Some(id);
            return None;
        }
        Some(Thing { id, solids, role })
    };
    nodes.of_type(N::TYPE).filter_map(thing).collect()
}

/// Whether a node is a body that moves. One that does not may be a whole level.
fn can_carry(nodes: &Nodes, id: NodeID) -> bool {
    let kinds = [
        RigidBody2D::TYPE,
        RigidBody3D::TYPE,
        CharacterBody2D::TYPE,
        CharacterBody3D::TYPE,
    ];
    nodes.kind(id).is_some_and(|it| kinds.contains(&it))
}

/// A node, and the bodies above it that carry it.
pub(super) fn line(nodes: &Nodes, id: NodeID) -> impl Iterator<Item = NodeID> {
    std::iter::successors(Some(id), |&id| nodes.parent(id))
        .filter(move |&it| it == id || can_carry(nodes, it))
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        nodes: &'a Nodes,
        physics: &'a dyn Physics,
        settings: &'a Audio,
        is_flat: bool,
        listener: &Listener,
    ) -> Self {
        let mut shapeless = None;
        macro_rules! things {
            ($Flat:ident $Deep:ident, |$it:ident| $role:expr) => {
                match is_flat {
                    true => things(nodes, &mut shapeless, |$it: &$Flat| {
                        $it.active.then(|| $role)
                    }),
                    false => things(nodes, &mut shapeless, |$it: &$Deep| {
                        $it.active.then(|| $role)
                    }),
                }
            };
        }
        let mut scene = Self {
            nodes,
            physics,
            settings,
            is_flat,
            ear: listener.position,
            worn: line(nodes, listener.node).collect(),
            masks: things!(AudioMask2D AudioMask3D, |it| it.material),
            zones: things!(AudioEffectZone2D AudioEffectZone3D, |it| Zone { color: Color::of_effects(&it.effects), mask: it.audio_mask, bounces: it.bounce }),
            portals: things!(AudioPortal2D AudioPortal3D, |it| (it.targets.clone(), it.strength)),
            exits: Vec::new(),
            shapeless,
        };
        let places = FxHashMap::from_iter(scene.portals.iter().map(|it| it.id).zip(0..));
        let exits = |it: &Thing<(Vec<NodeID>, f32)>| {
            Vec::from_iter(it.role.0.iter().filter_map(|id| places.get(id).copied()))
        };
        scene.exits = scene.portals.iter().map(exits).collect();
        let around = Vec::from_iter(
            scene
                .bodies(scene.ear, scene.ear + Vec3::X * 1e-3, &scene.worn)
                .map(|it| it.0.node)
                .filter(|&it| can_carry(nodes, it)),
        );
        scene.worn.extend(around);
        scene
    }

    /// The bodies on a line, in order, that sound does not pass freely.
    pub(super) fn bodies(
        &self,
        from: Vec3,
        to: Vec3,
        passed: &[NodeID],
    ) -> impl Iterator<Item = (PhysicsHit<Vector3>, AudioInteraction)> {
        fn cast<V: PhysicsVector>(
            physics: &dyn Physics,
            from: Vec3,
            way: Vec3,
            filter: &PhysicsQueryFilter,
        ) -> Option<PhysicsHit<Vector3>> {
            let [origin, direction] = [from, way].map(|it| V::narrow(it.to_array().into()));
            let PhysicsHit {
                node,
                point,
                normal,
                distance,
            } = V::space(physics).cast(None, origin, direction, way.length(), filter)?;
            Some(PhysicsHit {
                node,
                point: point.widen(),
                normal: normal.widen(),
                distance,
            })
        }
        let mut filter = PhysicsQueryFilter {
            include_areas: false,
            exclude_nodes: passed.to_vec(),
            ..Default::default()
        };
        let cast = if self.is_flat {
            cast::<Vector2>
        } else {
            cast::<Vector3>
        };
        let hits = std::iter::from_fn(move || {
            cast(self.physics, from, to - from, &filter)
                .inspect(|hit| filter.exclude_nodes.push(hit.node))
        });
        hits.take(MOST_WALLS).filter_map(|hit| {
            macro_rules! of {
                ($($Body:ident)*) => { None$(.or_else(|| self.nodes.with(hit.node, |it: &$Body| it.audio_interaction)))* };
            }
            let own = of!(StaticBody3D RigidBody3D CharacterBody3D StaticBody2D RigidBody2D CharacterBody2D);
            Some((hit, own.unwrap_or(Some(AudioInteraction::default()))?))
        })
    }

    /// The first thing that a ray bounces off: how far it is, its normal, and what it does.
    fn surface(&self, from: Vec3, way: Vec3) -> Option<(f32, Vec3, Color, BitMask)> {
        let length = way.length();
        let body = self.bodies(from, from + way, &self.worn).next();
        let body = body.map(|(hit, it)| {
            (
                hit.distance,
                hit.normal.to_array().into(),
                Color::of_bounce(&it),
                it.material.audio_mask,
            )
        });
        let masks = self.masks.iter().filter_map(|it| {
            let interaction = AudioInteraction {
                material: it.role,
                ..Default::default()
            };
            Some((
                it.entry(from, from + way)?,
                Color::of_bounce(&interaction),
                it.role.audio_mask,
            ))
        });
        let zones = (self.zones.iter().filter(|it| it.role.bounces))
            .filter_map(|it| Some((it.entry(from, from + way)?, it.role.color, it.role.mask)));
        let solids = masks
            .chain(zones)
            .map(|((share, normal), color, mask)| (share * length, normal, color, mask));
        solids
            .chain(body)
            .filter(|it| it.0 > 0.0)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Where the listener's rays bounce, the loudest first.
    pub(super) fn bounces(&self) -> Vec<Bounce> {
        let it = self.settings;
        let (rays, most, reach) = match self.is_flat {
            true => (
                it.rays_per_tick_2d,
                it.max_bounces_2d,
                it.max_ray_distance_2d,
            ),
            false => (
                it.rays_per_tick_3d,
                it.max_bounces_3d,
                it.max_ray_distance_3d,
            ),
        };
        let mut all = vec![Vec::new(); rays.min(MOST_RAYS) as usize];
        let count = all.len() as f32;
        perro_jobs::for_each_mut(&mut all, |index, bounces: &mut Vec<Bounce>| {
            // Evenly round a circle, or along a golden spiral over a sphere.
            let share = (index as f32 + 0.5) / count;
            let (turn, z) = if self.is_flat {
                (share, 0.0)
            } else {
                (index as f32 * 0.618_034, 2.0 * share - 1.0)
            };
            let (y, x) = libm::sincosf(turn * std::f32::consts::TAU);
            let (mut aim, mut left) = (
                (glam::Vec2::new(x, y) * (1.0 - z * z).sqrt()).extend(z),
                reach,
            );
            let mut at = Bounce {
                point: self.ear,
                from: self.ear,
                first: self.ear,
                length: 0.0,
                color: Color::default(),
                mask: BitMask::NONE,
            };
            while bounces.len() < most as usize
                && let Some((distance, normal, color, mask)) = self.surface(at.point, aim * left)
            {
                let point = at.point + aim * distance + normal * (0.01 + 1e-3 * distance);
                let (first, length) = if bounces.is_empty() {
                    (point, 0.0)
                } else {
                    (at.first, at.length + distance)
                };
                at = Bounce {
                    point,
                    from: at.point,
                    first,
                    length,
                    color: at.color.then(color),
                    mask: at.mask.union(mask),
                };
                if at.color.gain < it.energy_cutoff {
                    break;
                }
                bounces.push(at);
                (aim, left) = (aim.reflect(normal), left - distance);
            }
        });
        let mut all = all.concat();
        all.sort_by(|a, b| b.color.gain.total_cmp(&a.color.gain));
        all
    }

    /// How enclosed the listener is: the mean of what its rays bring back.
    pub(super) fn enclosure(&self, bounces: &[Bounce]) -> f32 {
        let rays = if self.is_flat {
            self.settings.rays_per_tick_2d
        } else {
            self.settings.rays_per_tick_3d
        };
        bounces.iter().map(|it| it.color.gain).sum::<f32>() / rays.clamp(1, MOST_RAYS) as f32
    }
}
