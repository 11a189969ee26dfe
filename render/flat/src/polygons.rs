//! Polygons. Each has its triangles in a buffer of its own, which is filled again when it or its skeleton changes.

use glam::{Affine2, Vec2};
use perro_gpu::{Count, Gpu, Growing, Stage};
use perro_ids::NodeID;
use perro_jobs::Pacer;
use perro_math::{Transform2D, Vector2};
use perro_nodes::{Bone2D, NodeType, Polygon2D, Skeleton2D};
use perro_sight::Mirror;
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Polygon {
    id: NodeID,
    skeleton: NodeID,
    is_touched: bool,
    /// The outline that was last filled, and its triangles.
    filled: (Vec<Vector2>, Vec<u32>),
    /// Three for each triangle: a place and a texel.
    corners: Vec<[f32; 4]>,
    sent: Option<Growing>,
    fault: Option<String>,
    has_warned: bool,
}

pub(crate) struct Polygons {
    /// The event is the polygon that a touched slot now has, or nil.
    touched: Mirror<(), (), NodeID>,
    /// By slot.
    all: FxHashMap<usize, Polygon>,
    layout: wgpu::BindGroupLayout,
    pacer: Pacer,
}

impl Polygons {
    pub(crate) fn new(layout: &wgpu::BindGroupLayout) -> Self {
        let touched = Mirror::new(&[NodeType::Polygon2D, NodeType::Skeleton2D]);
        Self {
            touched,
            all: FxHashMap::default(),
            layout: layout.clone(),
            pacer: Pacer::default(),
        }
    }

    pub(crate) fn extract(&mut self, stage: &Stage<'_>) {
        let polygon = |seen: &perro_sight::Seen| {
            (seen.kind == NodeType::Polygon2D && seen.visible).then_some(seen.id)
        };
        self.touched.sync(stage.sight, |seen, (), ()| {
            Some(seen.and_then(polygon).unwrap_or_default())
        });
        let touched = self.touched.take_events();
        if touched.is_empty() {
            return;
        }
        for &(slot, id) in &touched {
            if id.is_nil() {
                self.all.remove(&slot);
            } else {
                let polygon = self.all.entry(slot).or_default();
                (polygon.id, polygon.is_touched) = (id, true);
            }
        }
        let has_moved = |id: NodeID| {
            touched
                .binary_search_by_key(&(id.index() as usize), |it| it.0)
                .is_ok()
        };
        let mut due = Vec::from_iter(
            self.all
                .values_mut()
                .filter(|it| it.is_touched || has_moved(it.skeleton)),
        );
        let nodes = stage.nodes;
        self.pacer.for_each_mut(due.len(), &mut due, |_, polygon| {
            nodes.with(polygon.id, |node: &Polygon2D| {
                polygon.fault = polygon.shape(nodes, node).err()
            });
        });
        for polygon in due {
            polygon.is_touched = false;
            let usage = wgpu::BufferUsages::STORAGE;
            let new = || Growing::new(stage.gpu, "corners of a polygon", usage);
            polygon
                .sent
                .get_or_insert_with(new)
                .fill(stage.gpu, &polygon.corners);
            if let Some((fault, name)) = polygon.fault.take().zip(nodes.name(polygon.id))
                && !std::mem::replace(&mut polygon.has_warned, true)
            {
                let warning = format!("warning: the polygon `{name}` is not drawn: {fault}");
                stage.assets.warn(&warning);
            }
        }
    }

    /// Draws the one in `slot` with the pipeline that is set.
    pub(crate) fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass<'_>, group: u32, slot: u32) {
        if let Some(Polygon {
            corners,
            sent: Some(sent),
            ..
        }) = self.all.get(&(slot as usize))
        {
            pass.set_bind_group(
                group,
                &gpu.group(&self.layout, [sent.buffer.as_entire_binding()]),
                &[],
            );
            gpu.counts.add(Count::Draws2D, 1);
            let count = corners.len().min(gpu.most_rows::<[f32; 4]>());
            pass.draw(0..count as u32, slot..slot + 1);
        }
    }
}

fn affine(of: Transform2D) -> Affine2 {
    Affine2::from_scale_angle_translation(of.scale.into(), of.rotation, of.position.into())
}

/// What a bone's pose does to a point of its skeleton's space.
fn pull(bones: &[Bone2D], bone: usize) -> Affine2 {
    let parent = |&bone: &usize| {
        usize::try_from(bones[bone].parent)
            .ok()
            .filter(|&it| it < bones.len())
    };
    // Parents may form a cycle.
    let line = std::iter::successors(Some(bone), parent).take(bones.len());
    let [pose, rest] = line.fold([Affine2::IDENTITY; 2], |[pose, rest], it| {
        [affine(bones[it].pose) * pose, affine(bones[it].rest) * rest]
    });
    pose * rest.inverse()
}

impl Polygon {
    fn shape(&mut self, nodes: &perro_world::Nodes, node: &Polygon2D) -> Result<(), String> {
        self.corners.clear();
        self.skeleton = node.skeleton;
        let count = node.points.len();
        if !node
            .points
            .iter()
            .all(|it| it.x.is_finite() && it.y.is_finite())
        {
            return Err("a point is not finite".into());
        }
        if !node.triangles.len().is_multiple_of(3)
            || node.triangles.iter().any(|&it| it as usize >= count)
        {
            return Err(format!(
                "`triangles` must hold three indices for each, below {count}"
            ));
        }
        if ![0, count].contains(&node.uvs.len())
            || node.bones.iter().any(|it| it.weights.len() != count)
        {
            return Err(format!(
                "`uvs` and each bone's `weights` must have one item for each of its {count} points"
            ));
        }
        if node.triangles.is_empty() && self.filled.0 != node.points {
            self.filled.0.clone_from(&node.points);
            earcut::Earcut::new().earcut(
                node.points.iter().map(|it| it.to_array()),
                &[],
                &mut self.filled.1,
            );
        }
        // Each point's sum of weighted places, and of weights.
        let mut sums = vec![(Vec2::ZERO, 0.0); count];
        let [own, top] =
            [self.id, node.skeleton].map(|id| affine(nodes.peek_world(id).unwrap_or_default()));
        let inward = top.inverse() * own;
        let bend = |skeleton: &Skeleton2D| {
            node.bones.iter().try_for_each(|it| {
                let bone = skeleton
                    .bone_index(&it.bone)
                    .ok_or_else(|| format!("its skeleton has no bone `{}`", it.bone))?;
                let pull = inward.inverse() * pull(&skeleton.bones, bone) * inward;
                for ((sum, &point), &weight) in sums
                    .iter_mut()
                    .zip(&node.points)
                    .zip(&it.weights)
                    .filter(|it| *it.1 > 0.0)
                {
                    *sum = (
                        sum.0 + pull.transform_point2(point.into()) * weight,
                        sum.1 + weight,
                    );
                }
                Ok::<_, String>(())
            })
        };
        nodes.with(node.skeleton, bend).transpose()?;
        let triangles = if node.triangles.is_empty() {
            &self.filled.1
        } else {
            &node.triangles
        };
        self.corners.extend(triangles.iter().map(|&index| {
            let (point, (sum, weight)) = (node.points[index as usize], sums[index as usize]);
            let place = if weight > 0.0 {
                sum / weight
            } else {
                point.into()
            };
            let texel = node
                .uvs
                .get(index as usize)
                .map_or([point.x, -point.y], |it| it.to_array());
            [place.x, place.y, texel[0], texel[1]]
        }));
        Ok(())
    }
}
