//! The file's nodes as a checked forest, and which of them are the bones of each skin.

use glam::{Mat3, Mat4, Quat, Vec3, Vec4};
use gltf_json::{Node, Root, Skin};
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::{Result, invalid, pick};

/// What a bone costs, without its name.
const BONE_NUMBERS: usize = 64;

/// A transform in parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trs {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) scale: Vec3,
}

impl Trs {
    /// Takes a matrix apart. Shear is lost, and a mirror shows in the scale of X.
    pub(crate) fn of(matrix: Mat4) -> Self {
        let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec4::truncate);
        let mut scale = axes.map(Vec3::length);
        let mut axes = axes.map(Vec3::normalize_or_zero);
        if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
            (scale[0], axes[0]) = (-scale[0], -axes[0]);
        }
        for flat in 0..3 {
            if axes[flat] == Vec3::ZERO {
                axes[flat] = axes[(flat + 1) % 3].cross(axes[(flat + 2) % 3]);
            }
        }
        let rotation = Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[2]));
        Self {
            position: matrix.w_axis.truncate(),
            rotation: unit(rotation.to_array()),
            scale: scale.into(),
        }
    }

    pub(crate) fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    pub(crate) fn finite(self) -> Result<Self> {
        if self.position.is_finite() && self.scale.is_finite() {
            return Ok(self);
        }
        invalid("its transform is too large for 32-bit floats")
    }
}

/// The rotation that a quaternion of any length stands for.
pub(crate) fn unit(quaternion: [f32; 4]) -> Quat {
    let unit = Vec4::from(quaternion).try_normalize();
    unit.map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// The nodes that one skin moves.
pub(crate) struct Rig {
    /// The skin's joints in their order, then the other nodes between them and the anchor.
    pub(crate) bones: Vec<usize>,
    /// By node: its first place in `bones`.
    pub(crate) bone_of: FxHashMap<usize, usize>,
    /// The lowest node that is above every joint. Root bones are relative to it.
    pub(crate) anchor: Option<usize>,
}

/// Each list but `rigs` is by node.
pub(crate) struct Tree {
    pub(crate) parents: Vec<Option<usize>>,
    pub(crate) transforms: Vec<Trs>,
    /// By skin.
    pub(crate) rigs: Vec<Rig>,
    /// A node that several others list as their child. It stays with the first.
    pub(crate) shared: Option<usize>,
    depths: Vec<usize>,
}

impl Tree {
    pub(crate) fn new(root: &Root, budget: &Budget) -> Result<Self> {
        let count = root.nodes.len();
        let mut tree = Self {
            parents: vec![None; count],
            transforms: Vec::new(),
            rigs: Vec::new(),
            shared: None,
            depths: vec![0; count],
        };
        for (index, node) in root.nodes.iter().enumerate() {
            let added = tree.add(root, index, node);
            added.map_err(|error| error.within("node", index))?;
        }
        let tops = (0..count).filter(|&node| tree.parents[node].is_none());
        for node in tree.descend(root, &Vec::from_iter(tops)) {
            tree.depths[node] = tree.depth(tree.parents[node]) + 1;
        }
        if let Some(node) = tree.depths.iter().position(|&depth| depth == 0) {
            return invalid(format!("the parents of node {node} form a cycle"));
        }
        for (index, skin) in root.skins.iter().enumerate() {
            let rig = tree.rig(root, skin, budget);
            tree.rigs.push(rig.map_err(|it| it.within("skin", index))?);
        }
        Ok(tree)
    }

    fn add(&mut self, root: &Root, index: usize, node: &Node) -> Result<()> {
        for &child in node.children.iter().flatten() {
            pick(&root.nodes, child, "node")?;
            if *self.parents[child.value()].get_or_insert(index) != index {
                self.shared.get_or_insert(child.value());
            }
        }
        let matrix = node.matrix.map(|it| Mat4::from_cols_array(&it));
        // Some exporters write an identity matrix beside the parts.
        let transform = match matrix.filter(|&it| it != Mat4::IDENTITY) {
            Some(matrix) => Trs::of(matrix),
            None => Trs {
                position: node.translation.map_or(Vec3::ZERO, Vec3::from),
                rotation: node.rotation.map_or(Quat::IDENTITY, |it| unit(it.0)),
                scale: node.scale.map_or(Vec3::ONE, Vec3::from),
            },
        };
        self.transforms.push(transform.finite()?);
        Ok(())
    }

    fn depth(&self, node: Option<usize>) -> usize {
        node.map_or(0, |node| self.depths[node])
    }

    /// Climbs from all joints, deepest first, until the paths meet in a node that is not one.
    fn rig(&self, root: &Root, skin: &Skin, budget: &Budget) -> Result<Rig> {
        let mut rig = Rig {
            bones: Vec::new(),
            bone_of: FxHashMap::default(),
            anchor: None,
        };
        let mut open = std::collections::BTreeSet::new();
        let above = |node: usize| (self.depths[node] - 1, self.parents[node]);
        for &joint in &skin.joints {
            pick(&root.nodes, joint, "node")?;
            rig.bone_of.entry(joint.value()).or_insert(rig.bones.len());
            rig.bones.push(joint.value());
            open.insert(above(joint.value()));
        }
        while let Some((_, Some(node))) = open.pop_last() {
            if !rig.bone_of.contains_key(&node) {
                if open.is_empty() {
                    rig.anchor = Some(node);
                    break;
                }
                rig.bone_of.insert(node, rig.bones.len());
                rig.bones.push(node);
            }
            open.insert(above(node));
        }
        let name = |&node: &usize| root.nodes[node].name.as_ref().map_or(0, String::len);
        let cost = rig.bones.iter().map(|node| BONE_NUMBERS + name(node));
        budget.spend(cost.fold(0, usize::saturating_add), 1)?;
        Ok(rig)
    }

    /// `tops` and all below them, once each, depth first.
    pub(crate) fn descend(&self, root: &Root, tops: &[usize]) -> Vec<usize> {
        let mut seen = vec![false; root.nodes.len()];
        let (mut order, mut stack) = (Vec::new(), Vec::from_iter(tops.iter().rev().copied()));
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                order.push(node);
                let children = root.nodes[node].children.iter().flatten();
                let children = children.rev().map(|child| child.value());
                stack.extend(children.filter(|&child| self.parents[child] == Some(node)));
            }
        }
        order
    }
}
