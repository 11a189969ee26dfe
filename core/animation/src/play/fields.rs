//! The field of a node that each property stands for.

use perro_ids::{MaterialID, MeshID, NodeID, TextureID};
use perro_math::{Color, Quaternion, Vector2, Vector3};
use perro_nodes::{
    AmbientLight3D, Camera3D, CameraProjection, MeshInstance3D, Node2D, Node3D, NodeData,
    PointLight3D, RayLight3D, SpotLight3D, Sprite2D, UiNode,
};
use perro_variant::Variant;
use perro_world::{Fit, Nodes};

use crate::Property::{self, *};
use crate::sample::{Numbers, parts, quaternion};

const FOV_AT_NO_ZOOM: f32 = 60.0;

pub(super) trait Field {
    fn get(&self) -> Numbers;
    fn set(&mut self, value: Numbers);
    fn variant(&self) -> Variant;
}

/// An ID travels as bits, on which no arithmetic is done.
pub(super) fn asset_value(id: u64) -> Numbers {
    [id as u32, (id >> 32) as u32, 0, 0].map(f32::from_bits)
}

fn asset_id(value: Numbers) -> u64 {
    u64::from(value[0].to_bits()) | u64::from(value[1].to_bits()) << 32
}

/// A field of view, which a clip holds within limits of its own.
struct Angle<'a>(&'a mut f32);
/// The same field, as a magnification.
struct Magnified<'a>(Angle<'a>);

macro_rules! fields {
    ($($Type:ty: |$own:ident, $value:ident| $get:expr, $set:expr, $variant:expr;)*) => {$(
        impl Field for $Type {
            #[inline]
            fn get(&self) -> Numbers {
                let $own = self;
                $get
            }

            #[inline]
            fn set(&mut self, $value: Numbers) {
                let $own = self;
                $set;
            }

            fn variant(&self) -> Variant {
                let $own = self;
                $variant.into()
            }
        }
    )*};
}

fields! {
    f32: |own, it| [*own, 0.0, 0.0, 0.0], *own = it[0], *own;
    i32: |own, it| (*own as f32).get(), *own = it[0] as i32, *own;
    bool: |own, it| f32::from(*own).get(), *own = it[0] != 0.0, *own;
    Vector2: |own, it| [own.x, own.y, 0.0, 0.0], *own = Self::new(it[0], it[1]), *own;
    Vector3: |own, it| [own.x, own.y, own.z, 0.0], *own = Self::new(it[0], it[1], it[2]), *own;
    Quaternion: |own, it| parts(*own), *own = quaternion(it), *own;
    Color: |own, it| own.to_rgba(), *own = Self::new(it[0], it[1], it[2], own.a()),
        Vector3::from(own.to_rgb());
    TextureID: |own, it| asset_value(own.0), own.0 = asset_id(it), *own;
    MeshID: |own, it| asset_value(own.0), own.0 = asset_id(it), *own;
    Option<MaterialID>: |own, it| asset_value(own.unwrap_or_default().0),
        *own = Some(MaterialID(asset_id(it))).filter(|id| !id.is_nil()), own.unwrap_or_default();
    Angle<'_>: |own, it| own.0.get(), *own.0 = it[0].clamp(10.0, 120.0), *own.0;
    Magnified<'_>: |own, it| own.0.get().map(|angle| FOV_AT_NO_ZOOM / angle),
        own.0.set(it.map(|zoom| FOV_AT_NO_ZOOM / if zoom > 0.0 { zoom } else { 1.0 })), own.get()[0];
}

/// Visits a field, if the node has it. One copy of this serves every purpose, which keeps games small.
pub(super) fn with_field(
    nodes: &mut Nodes,
    id: NodeID,
    property: Property,
    visit: &mut dyn FnMut(&mut dyn Field),
) {
    let Some(kind) = nodes.kind(id) else { return };
    macro_rules! field {
        ($($Node:ident)|+ => $($path:tt)+) => { field!(@ [$($Node)+] ($($path)+)) };
        (@ [$($Node:ident)+] $path:tt) => {
            $(if kind.is_a(perro_nodes::NodeType::$Node) {
                edit(nodes, id, &mut |node: &mut $Node| visit(&mut field!(# node $path)));
            } else)+ {}
        };
        (# $node:ident ($($path:tt)+)) => { $node.$($path)+ };
    }
    macro_rules! light {
        ($name:ident) => { field!(PointLight3D | SpotLight3D | RayLight3D | AmbientLight3D => $name) };
    }
    match property {
        Position2D => field!(Node2D => transform.position),
        Rotation2D => field!(Node2D | UiNode => transform.rotation),
        Scale2D => field!(Node2D | UiNode => transform.scale),
        Position3D => field!(Node3D | AmbientLight3D => transform.position),
        Rotation3D => field!(Node3D | AmbientLight3D => transform.rotation),
        Scale3D => field!(Node3D | AmbientLight3D => transform.scale),
        Visible => field!(Node2D | Node3D | UiNode | AmbientLight3D => visible),
        ZIndex => field!(Node2D => z_index),
        Texture => field!(Sprite2D => texture),
        Mesh => field!(MeshInstance3D => mesh),
        Material => field!(MeshInstance3D => ensure_surface_mut(0).material),
        Active => {
            field!(Camera3D | PointLight3D | SpotLight3D | RayLight3D | AmbientLight3D => active)
        }
        Property::Color => light!(color),
        Intensity => light!(intensity),
        CastShadows => light!(cast_shadows),
        ShadowStrength => field!(PointLight3D | SpotLight3D | RayLight3D => shadow_strength),
        ShadowDepthBias => field!(PointLight3D | SpotLight3D | RayLight3D => shadow_depth_bias),
        ShadowNormalBias => field!(PointLight3D | SpotLight3D | RayLight3D => shadow_normal_bias),
        Range => field!(PointLight3D | SpotLight3D => range),
        InnerAngle => field!(SpotLight3D => inner_angle_radians),
        OuterAngle => field!(SpotLight3D => outer_angle_radians),
        _ => {
            edit(nodes, id, &mut |camera: &mut Camera3D| {
                lens(&mut camera.projection, property, visit)
            });
        }
    }
}

/// One copy for each type, and not for each of its fields.
#[inline(never)]
fn edit<T: NodeData>(nodes: &mut Nodes, id: NodeID, edit: &mut dyn FnMut(&mut T)) {
    nodes.edit(id, Fit::Base, edit);
}

fn lens(
    projection: &mut CameraProjection,
    property: Property,
    visit: &mut dyn FnMut(&mut dyn Field),
) {
    use CameraProjection::{Frustum, Orthographic, Perspective};
    match (property, projection) {
        (Zoom, Perspective { fov_y_degrees, .. }) => visit(&mut Magnified(Angle(fov_y_degrees))),
        (PerspectiveFov, Perspective { fov_y_degrees, .. }) => visit(&mut Angle(fov_y_degrees)),
        (PerspectiveNear, Perspective { near: field, .. })
        | (PerspectiveFar, Perspective { far: field, .. })
        | (OrthographicSize, Orthographic { size: field, .. })
        | (OrthographicNear, Orthographic { near: field, .. })
        | (OrthographicFar, Orthographic { far: field, .. })
        | (FrustumLeft, Frustum { left: field, .. })
        | (FrustumRight, Frustum { right: field, .. })
        | (FrustumBottom, Frustum { bottom: field, .. })
        | (FrustumTop, Frustum { top: field, .. })
        | (FrustumNear, Frustum { near: field, .. })
        | (FrustumFar, Frustum { far: field, .. }) => visit(field),
        _ => {}
    }
}
