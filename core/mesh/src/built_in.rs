//! The meshes that need no file. Each has one surface, with normals, UVs and tangents.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::{Bounds, IndexRange, Mesh, Surface};

const SEGMENTS: u32 = 36;
const BANDS: u32 = 24;
/// The UVs of a flat face, anticlockwise from its bottom left corner.
const SQUARE: [[f32; 2]; 4] = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
const TRIANGLE: [[f32; 2]; 3] = [[0.0, 1.0], [1.0, 1.0], [0.5, 0.0]];
/// The bottom of a cube, anticlockwise from above.
const FLOOR: [[f32; 3]; 4] = [
    [-0.5, -0.5, 0.5],
    [0.5, -0.5, 0.5],
    [0.5, -0.5, -0.5],
    [-0.5, -0.5, -0.5],
];

/// The mesh that has this one of [`perro_ids::BUILT_IN_MESHES`] as its name.
pub(crate) fn named(name: &str) -> Option<Mesh> {
    let mut mesh = Mesh::default();
    match name {
        "__cube__" => mesh.prism(FLOOR, Vec3::Y, SQUARE),
        "__tri_prism__" => {
            let back = [[-0.5, -0.5, -0.4], [0.5, -0.5, -0.4], [0.0, 0.5, -0.4]];
            mesh.prism(back, Vec3::Z * 0.8, TRIANGLE);
        }
        "__sq_pyr__" => mesh.pyramid(FLOOR, 0.65, SQUARE),
        "__tri_pyr__" => mesh.pyramid([FLOOR[0], FLOOR[1], [0.0, -0.5, -0.6]], 0.6, TRIANGLE),
        "__quad__" => mesh.face(FLOOR.map(|[x, _, z]| [x, -z, 0.0]), SQUARE),
        "__plane__" => mesh.face(
            FLOOR.map(|[x, _, z]| [x, 0.0, z]),
            SQUARE.map(|[u, v]| [u, 1.0 - v]),
        ),
        "__sphere__" => {
            let rings =
                (0..=BANDS).map(|band| Ring::of_ball(band, 0.0, band as f32 / BANDS as f32));
            mesh.lathe(SEGMENTS, rings);
        }
        "__capsule__" => {
            // V follows the length of the outline: half a circle, and the straight part.
            let ring = |band, height, straight: f32| {
                let arc = 0.5 * PI * (band as f32 / BANDS as f32);
                Ring::of_ball(band, height, (arc + straight) / (0.5 * PI + 0.5))
            };
            let top = (0..=BANDS / 2).map(|band| ring(band, 0.25, 0.0));
            let bottom = (BANDS / 2..=BANDS).map(|band| ring(band, -0.25, 0.5));
            mesh.lathe(SEGMENTS, top.chain(bottom));
        }
        "__cylinder__" => {
            mesh.wall(3 * SEGMENTS, Vec2::new(0.5, 0.5));
            mesh.disc(3 * SEGMENTS, 1.0);
            mesh.disc(3 * SEGMENTS, -1.0);
        }
        "__cone__" => {
            mesh.wall(SEGMENTS, Vec2::new(0.0, 0.6));
            mesh.disc(SEGMENTS, -1.0);
        }
        _ => return None,
    }
    let count = mesh.indices.len() as u32;
    mesh.surfaces.push(Surface {
        indices: IndexRange { start: 0, count },
        ..Surface::default()
    });
    mesh.bounds = Bounds::around(&mesh.positions);
    Some(mesh)
}

/// One circle of a round mesh. X is away from the axis, and Y is up.
struct Ring {
    at: Vec2,
    normal: Vec2,
    v: f32,
}

impl Ring {
    fn of_ball(band: u32, height: f32, v: f32) -> Self {
        let normal = turn(band, 2 * BANDS);
        let at = normal * 0.5 + Vec2::Y * height;
        Self { at, normal, v }
    }
}

/// The sine and cosine of `step / steps` of a turn: exact at each quarter, so seams and poles close.
fn turn(step: u32, steps: u32) -> Vec2 {
    let both = Vec2::from(libm::sincosf(TAU * step as f32 / steps as f32));
    match (4 * step).is_multiple_of(steps) {
        true => both.round() + 0.0,
        false => both,
    }
}

impl Mesh {
    fn vertex(&mut self, position: Vec3, normal: Vec3, tangent: [f32; 4], uv: [f32; 2]) {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.tangents.push(tangent);
        self.uv0.push(uv);
    }

    /// A flat convex face, whose first two corners have the same V and a rising U.
    fn face<const N: usize>(&mut self, corners: [[f32; 3]; N], uvs: [[f32; 2]; N]) {
        let (first, corners) = (self.positions.len() as u32, corners.map(Vec3::from));
        let along = corners[1] - corners[0];
        let normal = along.cross(corners[2] - corners[0]).normalize();
        let tangent = along.normalize().extend((uvs[0][1] - uvs[2][1]).signum());
        for (corner, uv) in corners.into_iter().zip(uvs) {
            self.vertex(corner, normal, tangent.into(), uv);
        }
        let fan = (2..N as u32).flat_map(|last| [first, first + last - 1, first + last]);
        self.indices.extend(fan);
    }

    /// The far side of a face.
    fn underside<const N: usize>(&mut self, corners: [[f32; 3]; N], uvs: [[f32; 2]; N]) {
        self.face(std::array::from_fn(|n| corners[(N + 1 - n) % N]), uvs);
    }

    fn prism<const N: usize>(&mut self, base: [[f32; 3]; N], rise: Vec3, uvs: [[f32; 2]; N]) {
        let top = base.map(|corner| (Vec3::from(corner) + rise).into());
        for (this, next) in (0..N).map(|n| (n, (n + 1) % N)) {
            self.face([base[this], base[next], top[next], top[this]], SQUARE);
        }
        self.face(top, uvs);
        self.underside(base, uvs);
    }

    fn pyramid<const N: usize>(&mut self, base: [[f32; 3]; N], tip: f32, uvs: [[f32; 2]; N]) {
        for n in 0..N {
            self.face([base[n], base[(n + 1) % N], [0.0, tip, 0.0]], TRIANGLE);
        }
        self.underside(base, uvs);
    }

    /// Joins rings from the top down. U runs from left to right as seen from outside, with its seam at -Z.
    fn lathe(&mut self, segments: u32, rings: impl IntoIterator<Item = Ring>) {
        let mut above: Option<(u32, f32)> = None;
        for Ring { at, normal, v } in rings {
            let first = self.positions.len() as u32;
            for step in 0..=segments {
                let out = -turn(step % segments, segments);
                let spun = |it: Vec2| Vec3::new(out.x * it.x, it.y, out.y * it.x) + 0.0;
                let uv = [step as f32 / segments as f32, v];
                self.vertex(spun(at), spun(normal), [out.y, 0.0, -out.x, 1.0], uv);
            }
            if let Some((upper, upper_radius)) = above.replace((first, at.x)) {
                for (high, low) in (upper..).zip(first..first + segments) {
                    // A tip is shaded as the segment's second edge, as in reference Perro.
                    let apex = high + u32::from(upper_radius == 0.0);
                    let halves = [
                        (at.x, [apex, low, low + 1]),
                        (upper_radius, [high, low + 1, high + 1]),
                    ];
                    let with_area = halves.into_iter().filter(|(radius, _)| *radius > 0.0);
                    self.indices.extend(with_area.flat_map(|(_, half)| half));
                }
            }
        }
    }

    /// A straight side from the circle `top` down to the usual base.
    fn wall(&mut self, segments: u32, top: Vec2) {
        let base = Vec2::new(0.5, -0.5);
        let normal = (base - top).perp().normalize();
        self.lathe(
            segments,
            [(top, 0.0), (base, 1.0)].map(|(at, v)| Ring { at, normal, v }),
        );
    }

    /// The cap that faces up for a `side` of 1, or down for -1.
    fn disc(&mut self, segments: u32, side: f32) {
        let centre = self.positions.len() as u32;
        let rim = (0..segments).map(|step| -0.5 * turn(step, segments));
        for at in [Vec2::ZERO].into_iter().chain(rim) {
            let (position, uv) = (
                Vec3::new(at.x, 0.5 * side, at.y),
                [0.5 + at.x, 0.5 + side * at.y],
            );
            self.vertex(position, Vec3::Y * side, [1.0, 0.0, 0.0, 1.0], uv);
        }
        for step in 0..segments {
            let [this, next] = [step, (step + 1) % segments].map(|step| centre + 1 + step);
            self.indices.extend(if side > 0.0 {
                [centre, this, next]
            } else {
                [centre, next, this]
            });
        }
    }
}
