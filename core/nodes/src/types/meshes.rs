//! Meshes in the 3D world, and how their surfaces are drawn.

use std::borrow::Cow;

use perro_baked::Value;
use perro_ids::{AssetKind, MaterialID, MeshID, NodeID};
use perro_math::{BitMask, Color};

use super::Node3D;
use crate::declare::declare;
use crate::keys::{Expected, Fault, Read, Reader, readers};

macro_rules! mesh {
    ($($table:tt)*) => { $crate::types::groups::flips_3d! { $($table)*
        /// The geometry: a file, or a built-in mesh such as `"__cube__"`.
        mesh: perro_ids::MeshID, unless(&["model"]);
        /// How each surface of the mesh is drawn.
        surfaces: Vec<$crate::MeshSurfaceBinding>, unless(&["model"]);
        /// The material of the first surface.
        key material => |node, id: perro_ids::MaterialID| {
            node.ensure_surface_mut(0).material = (!id.is_nil()).then_some(id);
        }, unless(&["model", "surfaces"]);
        /// Takes the first mesh and the first material of a glTF file.
        key model => |node, model: $crate::types::meshes::Model| {
            node.mesh = model.mesh;
            node.surfaces.clear();
            node.ensure_surface_mut(0).material = Some(model.material);
        };
        /// The weight of each morph target. Missing ones are 0.
        blend_shape_weights | shape_key_weights | morph_weights: Vec<f32>, range(0.0, 1.0);
        /// The levels of detail to choose from.
        script lod: $crate::LODOptions;
        flat "" => lod;
        /// Whether to draw by meshlets, in place of the project's choice.
        script meshlet_override: Option<bool>;
        /// Whether to draw by meshlets. It affects speed, not the picture.
        key meshlets | use_meshlets => meshlet_override;
        /// Softens the seam where the mesh cuts into another.
        blend | mesh_blend | blending: $crate::MeshBlendOptions;
        flat "blend_" => blend;
        /// Picks a baked shader or the live one. No shader is baked.
        inert shader_use;
    } };
}

macro_rules! mesh_methods {
    ($Node:ident) => {
        impl $Node {
            /// The surface at `index`, after adding default ones up to it if need be.
            #[inline]
            pub fn ensure_surface_mut(&mut self, index: usize) -> &mut $crate::MeshSurfaceBinding {
                if index >= self.surfaces.len() {
                    // Nearly every mesh has one surface, and `resize` alone would make room for four.
                    let count = index.saturating_add(1);
                    self.surfaces.reserve_exact(count - self.surfaces.len());
                    self.surfaces
                        .resize_with(count, $crate::MeshSurfaceBinding::new);
                }
                &mut self.surfaces[index]
            }

            /// Forces meshlets on or off, or with `None` leaves it to the project.
            #[inline]
            pub fn set_meshlet_override(&mut self, meshlets: Option<bool>) {
                self.meshlet_override = meshlets;
            }

            /// Limits the levels of detail. Values above `LODOptions::MAX` count as that.
            #[inline]
            pub fn set_lod_clamp(&mut self, min_lod: u8, max_lod: u8) {
                self.lod.min_lod = min_lod.min($crate::LODOptions::MAX);
                self.lod.max_lod = max_lod.min($crate::LODOptions::MAX);
            }
        }
    };
}

pub(super) use {mesh, mesh_methods};

declare! {
    /// One mesh, drawn with a material for each of its surfaces.
    node MeshInstance3D: Node3D {
        /// The `Skeleton3D` that bends the mesh.
        skeleton: NodeID, unquoted();
        /// Whether the mesh blocks light.
        cast_shadows | casts_shadows: bool = true => script false;
        /// Whether shadows fall on the mesh.
        receive_shadows | receives_shadows: bool = true => script false;
        use mesh;
    }
}

mesh_methods!(MeshInstance3D);

impl MeshInstance3D {
    /// The material of the first surface.
    #[inline]
    pub fn material(&self) -> Option<MaterialID> {
        self.surfaces.first()?.material
    }

    /// Sets the material of the first surface.
    #[inline]
    pub fn set_material(&mut self, material: MaterialID) {
        self.set_surface_material(0, Some(material));
    }

    /// Takes the material off the first surface.
    #[inline]
    pub fn clear_material(&mut self) {
        if let Some(surface) = self.surfaces.first_mut() {
            surface.material = None;
        }
    }

    /// Sets or clears the material of one surface.
    #[inline]
    pub fn set_surface_material(&mut self, index: usize, material: Option<MaterialID>) {
        self.ensure_surface_mut(index).material = material;
    }
}

declare! {
    /// How one surface of a mesh is drawn.
    record MeshSurfaceBinding, or material {
        /// The material, or `None` for the default one.
        material | source: Option<MaterialID>;
        /// Material parameters for this surface alone.
        overrides: Vec<MaterialParamOverride>;
        /// Tints the surface.
        modulate: Color = Color::WHITE;
        /// Picks a baked shader or the live one. No shader is baked.
        inert shader_use;
    }
}

declare! {
    /// A material parameter set for one surface.
    record MaterialParamOverride, needs name value {
        /// The parameter.
        name: Cow<'static, str>;
        /// Its value.
        value: MaterialParamOverrideValue = MaterialParamOverrideValue::F32(0.0);
    }
}

/// The value of a material parameter.
pub type MaterialParamOverrideValue = perro_variant::CustomPostParamValue;

declare! {
    /// The range of detail that a mesh is drawn with, from 0 for the least to 5 for all of it.
    record LODOptions: Copy {
        /// The least detail allowed.
        min_lod | lod_min: u8 = LODOptions::MIN, range(0.0, 5.0);
        /// The most detail allowed.
        max_lod | lod_max: u8 = LODOptions::MAX, range(0.0, 5.0);
    }
}

impl LODOptions {
    /// The least detail.
    pub const MIN: u8 = 0;
    /// Level 1.
    pub const LOW: u8 = 1;
    /// Level 2.
    pub const MEDIUM_LOW: u8 = 2;
    /// Level 3.
    pub const MEDIUM: u8 = 3;
    /// Level 4.
    pub const HIGH: u8 = 4;
    /// Full detail.
    pub const MAX: u8 = 5;
}

declare! {
    /// How a mesh blends into the meshes that it cuts into.
    record MeshBlendOptions: Copy, or enabled {
        /// Whether this mesh blends into others.
        enabled: bool;
        /// The layers that this mesh is on when others blend into it.
        script blend_layers: BitMask = BitMask::ALL;
        /// The layers that this mesh is on when others blend into it.
        key layers | blend_layers => blend_layers;
        /// The layers not to blend into.
        script blend_mask: BitMask = BitMask::NONE;
        /// The layers not to blend into.
        key mask | blend_mask => blend_mask;
        /// The width of the seam, in world units.
        distance | size: f32 = 0.6;
        /// Where the fade starts.
        min_distance | min_size: f32 = 0.03;
        /// Whether normals are smoothed across the seam.
        script normal_blending: bool;
        /// Whether normals are smoothed across the seam.
        key normals | normal_blending => normal_blending;
        /// Whether colours are mixed across the seam.
        script screen_blending: bool = true;
        /// Whether colours are mixed across the seam.
        key screen | screen_blending => screen_blending;
        /// How ragged the seam's edge is.
        noise_factor | noise: f32 = 0.35;
        /// The scale of the ragged pattern.
        noise_scale | noise_tile_size: f32 = 14.0;
        /// How much steep contacts are weakened.
        slope_factor: f32 = 2.0, range(0.0, 8.0);
        /// The strength of the whole effect.
        strength: f32 = 1.0, range(0.0, 1.0);
        /// Whether the copies in one multimesh blend with each other.
        salt_instances: bool = true;
    }
}

/// The first mesh and the first material of a glTF file.
#[derive(Default)]
pub(super) struct Model {
    pub(super) mesh: MeshID,
    pub(super) material: MaterialID,
}

readers! {
    Model: Expected::Asset(AssetKind::Mesh), |reader| {
        Value::Text(path) if !path.is_empty() => Some(Self {
            mesh: MeshID(reader.links.load(AssetKind::Mesh, &format!("{path}:mesh[0]"))),
            material: MaterialID(reader.links.load(AssetKind::Material, &format!("{path}:mat[0]"))),
        }),
    };

}
