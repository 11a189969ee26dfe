//! A file's scene as `.scn` text. No buffer is read.
//!
//! A skin becomes a `Skeleton3D` that holds its bones and, as children, its meshes. A bone is
//! also a node only where something hangs on it. A rigged model with clips also gets a player, which has none yet.

use std::fmt::Write;

use glam::Mat4;
use gltf_json::{Node, Root};
use perro_model::{quoted, rig_name};

use crate::budget::Budget;
use crate::contents::{self, Block, tuple};
use crate::error::{Result, pick};
use crate::names;
use crate::primitive::has_joints;
use crate::tree::{Tree, Trs};

const ROOT: &str = "Model";
const PLAYER: &str = "AnimationPlayer";

pub(crate) fn text(root: &Root, path: &str, budget: &Budget) -> Result<String> {
    let tree = &Tree::new(root, budget)?;
    let order = tree.descend(root, &tops(root, tree)?);
    let mut scene = Scene {
        root,
        tree,
        path,
        budget,
        names: names::of_nodes(root),
        shown: vec![false; root.nodes.len()],
        holders: vec![None; root.nodes.len()],
        text: format!("$root = @{ROOT}\n\n[{ROOT}]\n    [Node3D/]\n[/{ROOT}]\n"),
    };
    let mut used = vec![false; root.skins.len()];
    for &node in &order {
        scene.shown[node] = true;
        if let Some(skin) = scene.skin_of(node).map_err(|it| it.within("node", node))? {
            used[skin] = true;
        }
    }
    let is_shown = |&skin: &usize| {
        let first = tree.rigs[skin].bones.first();
        used[skin] || first.is_some_and(|&node| scene.shown[node])
    };
    let skins: Vec<_> = (0..root.skins.len()).filter(is_shown).collect();
    let mut carries = vec![false; root.nodes.len()];
    for &skin in &skins {
        let rig = &tree.rigs[skin];
        for &node in &rig.bones {
            scene.holders[node].get_or_insert(skin);
        }
        rig.anchor.into_iter().for_each(|node| carries[node] = true);
    }
    for &node in order.iter().filter(|&&it| scene.holders[it].is_none()) {
        (tree.parents[node].into_iter()).for_each(|parent| carries[parent] = true);
    }
    for &skin in &skins {
        scene.skeleton(skin)?;
    }
    for &node in &order {
        let written = scene.node(node, carries[node]);
        written.map_err(|error| error.within("node", node))?;
    }
    if !root.animations.is_empty() {
        scene.write(PLAYER, PLAYER, ROOT, &Block::new(PLAYER))?;
    }
    Ok(scene.text)
}

/// The nodes of the default scene, or of the first. Without scenes, all that have no parent.
fn tops(root: &Root, tree: &Tree) -> Result<Vec<usize>> {
    let default = root.scene.and_then(|index| root.scenes.get(index.value()));
    let Some(scene) = default.or(root.scenes.first()) else {
        let nodes = 0..root.nodes.len();
        return Ok(nodes.filter(|&it| tree.parents[it].is_none()).collect());
    };
    let checked = |&node| pick(&root.nodes, node, "node").map(|_| node.value());
    scene.nodes.iter().map(checked).collect()
}

struct Scene<'a> {
    root: &'a Root,
    tree: &'a Tree,
    path: &'a str,
    budget: &'a Budget,
    /// By node: its name, which the file's clips use too.
    names: Vec<String>,
    /// By node: whether it is in the scene.
    shown: Vec<bool>,
    /// By node: the first skin that has it as a bone.
    holders: Vec<Option<usize>>,
    text: String,
}

impl Scene<'_> {
    fn skeleton(&mut self, skin: usize) -> Result<()> {
        let path = quoted(&format!("{}:skeleton[{skin}]", self.path));
        let block = Block::new("Skeleton3D").with("skeleton", path);
        let parent = self.key(self.tree.rigs[skin].anchor);
        self.write(&format!("Skin{skin}"), &rig_name(skin), &parent, &block)
    }

    /// `carries` is whether other nodes or skeletons are its children.
    fn node(&mut self, index: usize, carries: bool) -> Result<()> {
        let node: &Node = &self.root.nodes[index];
        let (key, name) = (self.key(Some(index)), self.names[index].clone());
        let mut mesh = contents::mesh(self.root, node, self.path)?;
        let skin = self.skin_of(index)?;
        if let Some(skin) = skin
            && let Some(mesh) = mesh.take()
        {
            // glTF ignores the transform of a skinned mesh's node.
            let mesh = mesh.with("skeleton", format!("@Skin{skin}"));
            self.write(
                &format!("Skinned{index}"),
                &name,
                &format!("Skin{skin}"),
                &mesh,
            )?;
        }
        let camera = contents::camera(self.root, node)?;
        let light = contents::light(self.root, node)?;
        let mut blocks: Vec<_> = [mesh, camera, light].into_iter().flatten().collect();
        let holder = self.holders[index];
        if blocks.is_empty() && !carries && skin.or(holder).is_some() {
            return Ok(());
        }
        let (parent, transform, block) = if let Some(skin) = holder {
            let block = Block::new("BoneAttachment3D")
                .with("skeleton", format!("@Skin{skin}"))
                .with("bone_index", self.tree.rigs[skin].bone_of[&index]);
            (format!("Skin{skin}"), self.in_rig(skin, index)?, block)
        } else {
            let first = (!blocks.is_empty()).then(|| blocks.remove(0));
            let block = first.unwrap_or(Block::new("Node3D"));
            (
                self.key(self.tree.parents[index]),
                self.tree.transforms[index],
                block,
            )
        };
        let block = block
            .with("position", tuple(transform.position.to_array()))
            .with("rotation", tuple(transform.rotation.to_array()))
            .with("scale", tuple(transform.scale.to_array()));
        self.write(&key, &name, &parent, &block)?;
        for block in blocks {
            self.write(
                &format!("{key}{}", block.node_type),
                block.node_type,
                &key,
                &block,
            )?;
        }
        Ok(())
    }

    /// The skin that moves a node's mesh.
    fn skin_of(&self, node: usize) -> Result<Option<usize>> {
        let node = &self.root.nodes[node];
        let Some((skin, mesh)) = node.skin.zip(node.mesh) else {
            return Ok(None);
        };
        pick(&self.root.skins, skin, "skin")?;
        let primitives = &pick(&self.root.meshes, mesh, "mesh")?.primitives;
        self.budget.spend(primitives.len(), 1)?;
        Ok(primitives.iter().any(has_joints).then_some(skin.value()))
    }

    /// Where a bone rests, seen from its skeleton.
    fn in_rig(&self, skin: usize, bone: usize) -> Result<Trs> {
        let mut matrix = Mat4::IDENTITY;
        let line = std::iter::successors(Some(bone), |&node| self.tree.parents[node]);
        for node in line.take_while(|node| self.tree.rigs[skin].bone_of.contains_key(node)) {
            self.budget.spend(1, 16)?;
            matrix = self.tree.transforms[node].matrix() * matrix;
        }
        Trs::of(matrix).finite()
    }

    fn key(&self, node: Option<usize>) -> String {
        let shown = node.filter(|&node| self.shown[node]);
        shown.map_or(ROOT.to_owned(), |node| format!("Node{node}"))
    }

    fn write(&mut self, key: &str, name: &str, parent: &str, block: &Block) -> Result<()> {
        let Block { node_type, fields } = block;
        let name = quoted(name);
        self.budget.spend(fields.len(), 1)?;
        let written = writeln!(
            self.text,
            "\n[{key}]\nname = {name}\nparent = @{parent}\n    \
             [{node_type}]\n{fields}    [/{node_type}]\n[/{key}]"
        );
        written.expect("a string takes any text");
        Ok(())
    }
}
