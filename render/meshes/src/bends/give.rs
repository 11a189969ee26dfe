//! How far a mesh can be bent, from which a box around any of its poses follows.

use glam::{Affine3A, Vec3, Vec3A};
use perro_mesh::ArchivedMesh;
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Give {
    /// For each morph target, the most that it moves a vertex along each axis.
    pub(super) targets: Vec<Vec3>,
    /// Each bone that has vertices, and the centre and half size of their box.
    bones: Vec<(usize, [Vec3A; 2])>,
}

impl Give {
    pub(crate) fn of(mesh: &ArchivedMesh) -> Self {
        let mut bones = BTreeMap::new();
        for ((&position, joints), shares) in mesh
            .positions()
            .iter()
            .zip(mesh.joints())
            .zip(mesh.weights())
        {
            let pulling = joints
                .iter()
                .zip(shares)
                .filter(|it| *it.1 > 0.0)
                .map(|it| usize::from(*it.0));
            // A vertex that no bone pulls stays at rest, as does one whose bone the skeleton lacks.
            let loose = pulling.clone().next().is_none().then_some(usize::MAX);
            for bone in pulling.chain(loose) {
                let position = Vec3A::from(position);
                let [low, high] = bones.entry(bone).or_insert([position; 2]);
                (*low, *high) = (low.min(position), high.max(position));
            }
        }
        let most = |offsets: &[[f32; 3]]| {
            offsets
                .iter()
                .fold(Vec3::ZERO, |most, &it| most.max(Vec3::from(it).abs()))
        };
        Self {
            targets: mesh
                .morph_targets
                .iter()
                .map(|it| most(it.positions()))
                .collect(),
            bones: bones
                .into_iter()
                .map(|(bone, corners)| (bone, centred(corners)))
                .collect(),
        }
    }

    /// The centre and half size of a box around the mesh, whose morph targets have moved it by up to `slack`.
    /// A vertex is a mean of where its bones would each put it, so it lies in the box around their boxes.
    pub(super) fn posed(&self, bones: &[Affine3A], slack: Vec3) -> [Vec3; 2] {
        let mut corners = [Vec3A::INFINITY, Vec3A::NEG_INFINITY];
        for &(bone, [centre, half_size]) in &self.bones {
            let bone = bones.get(bone).unwrap_or(&Affine3A::IDENTITY);
            let (centre, half_size) = (
                bone.transform_point3a(centre),
                bone.matrix3.abs() * (half_size + Vec3A::from(slack)),
            );
            corners = [
                corners[0].min(centre - half_size),
                corners[1].max(centre + half_size),
            ];
        }
        let [centre, half_size] = centred(corners);
        // Shares are rounded to 16 bits.
        [centre, half_size + (centre.abs() + half_size) * 1e-4].map(Vec3::from)
    }
}

fn centred([low, high]: [Vec3A; 2]) -> [Vec3A; 2] {
    [(high + low) / 2.0, (high - low) / 2.0]
}
