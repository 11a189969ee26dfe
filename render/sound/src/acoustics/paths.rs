//! The ways from one source to the listener.

use super::scene::{Bounce, Scene, line};
use glam::Vec3;
use perro_audio::{Place, Spot};
use perro_ids::NodeID;
use perro_math::BitMask;
use perro_nodes::{AudioEffect, AudioInteraction, AudioMaterial};

/// The most portals on one way.
const MOST_HOPS: usize = 4;
/// The most bounces that are tried for a sound that is muffled.
const MOST_TRIES: usize = 48;

/// What a way does to a sound.
#[derive(Clone, Copy)]
pub(crate) struct Color {
    pub(crate) gain: f32,
    /// 1 less how much it is muffled.
    pub(crate) clear: f32,
    /// The shares for the reverb, the echo and early reflections.
    pub(crate) sends: [f32; 3],
}

impl Default for Color {
    fn default() -> Self {
        Self {
            gain: 1.0,
            clear: 1.0,
            sends: [0.0; 3],
        }
    }
}

fn share(value: f32) -> f32 {
    value.max(0.0).min(1.0)
}

impl Color {
    /// This, and then another.
    pub(super) fn then(self, next: Self) -> Self {
        Self {
            gain: self.gain * next.gain,
            clear: self.clear * next.clear,
            sends: [0, 1, 2].map(|at| 1.0 - (1.0 - self.sends[at]) * (1.0 - next.sends[at])),
        }
    }

    pub(super) fn of_effects(effects: &[AudioEffect]) -> Self {
        let one = |it: &AudioEffect| Self {
            gain: 1.0,
            clear: 1.0 - share(it.dampening),
            sends: [it.reverb_send, it.echo, 0.0].map(share),
        };
        effects.iter().map(one).fold(Self::default(), Self::then)
    }

    fn of_wall(it: &AudioMaterial) -> Self {
        let through = |part: f32| libm::powf(share(part), it.thickness_multiplier.max(0.0));
        Self {
            gain: through(it.transmission),
            clear: through(1.0 - it.low_pass_strength),
            ..Self::default()
        }
    }

    pub(super) fn of_bounce(
        AudioInteraction {
            material,
            diffusion,
        }: &AudioInteraction,
    ) -> Self {
        let scattered = share(material.diffusion) * (1.0 - share(diffusion.damping));
        let kept = (share(material.reflection) + scattered).min(1.0 - share(material.absorption));
        Self {
            gain: libm::powf(kept, 1.0 - 0.5 * share(diffusion.compression)),
            clear: 0.7 + 0.3 * share(diffusion.hardness),
            sends: [scattered, 0.0, 0.0],
        }
    }
}

/// The part of a way that is not straight: where it begins and ends, and its length.
#[derive(Clone, Copy)]
pub(crate) struct Detour {
    pub(super) first: Vec3,
    pub(super) last: Vec3,
    pub(super) length: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(super) color: Color,
    pub(super) detour: Option<Detour>,
}

/// One sound in a scene.
struct Search<'a> {
    scene: &'a Scene<'a>,
    origin: Vec3,
    layers: BitMask,
    range: f32,
    /// The bodies that carry the source or the listener.
    passed: Vec<NodeID>,
}

impl Scene<'_> {
    /// The loudest way.
    pub(super) fn path(&self, place: &Place, origin: Vec3, bounces: &[Bounce]) -> Path {
        let carrier = if let Spot::On(node) = place.spot {
            node
        } else {
            NodeID::nil()
        };
        let search = Search {
            scene: self,
            origin,
            layers: place.layers,
            range: super::reach(place, self.settings),
            passed: line(self.nodes, carrier)
                .chain(self.worn.iter().copied())
                .collect(),
        };
        let mut best = Path {
            color: search.leg(origin, self.ear),
            detour: None,
        };
        search.through_portals(&mut best);
        let promising = bounces
            .iter()
            .filter(|it| !it.mask.intersects(place.layers))
            .map(|it| Path {
                color: it.color,
                detour: Some(Detour {
                    first: it.point,
                    last: it.first,
                    length: it.length,
                }),
            });
        let mut promising = Vec::from_iter(
            promising
                .map(|it| (search.loudness(&it), it))
                .filter(|it| it.0 > search.loudness(&best)),
        );
        promising.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Neighbouring rays fail alike, so the tries are spread over them all.
        for (loudness, mut path) in promising
            .iter()
            .copied()
            .step_by(promising.len() / MOST_TRIES + 1)
        {
            if let Some(detour) = path.detour.filter(|_| loudness > search.loudness(&best)) {
                path.color = path.color.then(search.leg(origin, detour.first));
                search.offer(&mut best, path);
            }
        }
        let ends = best
            .detour
            .map_or([self.ear, origin], |it| [it.first, it.last]);
        let zones = self
            .zones
            .iter()
            .filter(|it| !it.role.mask.intersects(place.layers));
        let zones = zones.filter(|it| {
            it.entry(origin, ends[0])
                .or_else(|| it.entry(ends[1], self.ear))
                .is_some()
        });
        let room = Color {
            sends: [0.0, 0.0, share(self.enclosure(bounces))],
            ..Color::default()
        };
        Path {
            color: zones.fold(best.color.then(room), |color, it| color.then(it.role.color)),
            ..best
        }
    }
}

impl Search<'_> {
    /// What the walls on a straight line do. A body that it starts in is none.
    fn leg(&self, from: Vec3, to: Vec3) -> Color {
        let masks = self
            .scene
            .masks
            .iter()
            .filter(|it| it.entry(from, to).is_some())
            .map(|it| it.role);
        let bodies = self
            .scene
            .bodies(from, to, &self.passed)
            .filter(|it| it.0.distance > 0.0)
            .map(|it| it.1.material);
        let walls = masks
            .chain(bodies)
            .filter(|it| !it.audio_mask.intersects(self.layers));
        walls.fold(Color::default(), |color, wall| {
            color.then(Color::of_wall(&wall))
        })
    }

    fn loudness(&self, path: &Path) -> f32 {
        let ear = self.scene.ear;
        let length = path.detour.map_or(self.origin.distance(ear), |it| {
            self.origin.distance(it.first) + it.length + it.last.distance(ear)
        });
        path.color.gain * (1.0 - length / self.range).max(0.0)
    }

    fn offer(&self, best: &mut Path, path: Path) {
        if self.loudness(&path) > self.loudness(best) {
            *best = path;
        }
    }

    /// Keeps, for each portal, the loudest way that leaves by it, and extends those hop by hop.
    fn through_portals(&self, best: &mut Path) {
        let portals = &self.scene.portals;
        let least = self.scene.settings.energy_cutoff.max(self.loudness(best));
        let strength = |path: &Path| {
            path.detour.map_or(0.0, |it| {
                path.color.gain * (1.0 - (self.origin.distance(it.first) + it.length) / self.range)
            })
        };
        let (mut exits, mut fresh) = (
            vec![None::<Path>; portals.len()],
            vec![(
                None,
                Path {
                    color: Color::default(),
                    detour: None,
                },
            )],
        );
        for _ in 0..MOST_HOPS {
            let mut improved = vec![false; portals.len()];
            let entries = portals.iter().zip(&self.scene.exits);
            for ((left_by, way), (portal, targets)) in fresh
                .iter()
                .flat_map(|way| entries.clone().map(move |it| (way, it)))
            {
                let (from, entry) = (
                    way.detour.map_or(self.origin, |it| it.last),
                    portal.solids[0].centre,
                );
                let (first, length) = way.detour.map_or((entry, 0.0), |it| {
                    (it.first, it.length + from.distance(entry))
                });
                // Rays are cast only for a way that could win if nothing were in it.
                let most = way.color.gain
                    * portal.role.1
                    * (1.0 - (self.origin.distance(first) + length) / self.range);
                let could_win = |&at: &usize| most > exits[at].as_ref().map_or(least, strength);
                if !targets.iter().any(could_win) || (way.detour.is_some() && from == entry) {
                    continue;
                }
                let start = left_by.map_or(from, |at: usize| portals[at].nearest(entry));
                let color = way
                    .color
                    .then(self.leg(start, portal.nearest(start)))
                    .then(Color {
                        gain: portal.role.1,
                        ..Color::default()
                    });
                for &index in targets {
                    let exit = &portals[index];
                    let path = Path {
                        color,
                        detour: Some(Detour {
                            first,
                            last: exit.solids[0].centre,
                            length,
                        }),
                    };
                    if strength(&path) > exits[index].as_ref().map_or(least, strength) {
                        (exits[index], improved[index]) = (Some(path), true);
                    }
                }
            }
            fresh = exits
                .iter()
                .enumerate()
                .filter_map(|(at, path)| Some((Some(at), path.filter(|_| improved[at])?)))
                .collect();
        }
        for (path, exit) in exits
            .into_iter()
            .zip(portals)
            .filter_map(|(path, it)| Some((path?, it)))
        {
            self.offer(
                best,
                Path {
                    color: path
                        .color
                        .then(self.leg(exit.nearest(self.scene.ear), self.scene.ear)),
                    ..path
                },
            );
        }
    }
}
