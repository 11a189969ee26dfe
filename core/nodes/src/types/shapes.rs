//! The geometry of bodies.

use perro_baked::Value;
use perro_ids::{AssetKind, MeshID};
use perro_math::Vector3;

use super::Node3D;
use super::groups::flips_3d;
use crate::declare::{declare, key, words};
use crate::keys::{Expected, Fault, KeyInfo, Keyed, Read, Reader, Walk, describe, readers};

declare! {
    /// Gives a shape to its direct parent. A parent may have several.
    node CollisionShape3D: Node3D {
        /// The geometry, before scaling.
        shape: Shape3D;
        /// Makes the shape the triangles of this mesh.
        key trimesh | tri_mesh => |node, source: MeshPath| {
            node.shape = Shape3D::TriMesh { source: source.0 };
        };
        /// Asks for the shape's outline, which is not drawn yet and gives a warning.
        debug: bool;
        use flips_3d;
    }
}

/// A solid centred on its node. Round shapes stand along Y.
#[derive(Debug, PartialEq)]
pub enum Shape3D {
    /// A box.
    Cube {
        /// The full extent along each axis.
        size: Vector3,
    },
    /// A ball.
    Sphere {
        /// The distance from the centre to the surface.
        radius: f32,
    },
    /// A cylinder with a half ball added at each end.
    Capsule {
        /// The radius of the cylinder and of its ends.
        radius: f32,
        /// Half the height of the cylinder alone.
        half_height: f32,
    },
    /// A cylinder.
    Cylinder {
        /// The distance from the axis to the side.
        radius: f32,
        /// Half the height.
        half_height: f32,
    },
    /// A cone with its tip up.
    Cone {
        /// The radius of the base.
        radius: f32,
        /// Half the height.
        half_height: f32,
    },
    /// A triangle in XY, drawn out along Z.
    TriPrism {
        /// The full extent along each axis.
        size: Vector3,
    },
    /// A pyramid on a triangle.
    TriangularPyramid {
        /// The full extent along each axis.
        size: Vector3,
    },
    /// A pyramid on a rectangle.
    SquarePyramid {
        /// The full extent along each axis.
        size: Vector3,
    },
    /// The triangles of a mesh.
    TriMesh {
        /// The mesh's path.
        source: String,
    },
}

impl Default for Shape3D {
    #[inline]
    fn default() -> Self {
        Self::Cube { size: Vector3::ONE }
    }
}

impl Clone for Shape3D {
    #[inline]
    fn clone(&self) -> Self {
        match *self {
            Self::Cube { size } => Self::Cube { size },
            Self::Sphere { radius } => Self::Sphere { radius },
            Self::Capsule {
                radius,
                half_height,
            } => Self::Capsule {
                radius,
                half_height,
            },
            Self::Cylinder {
                radius,
                half_height,
            } => Self::Cylinder {
                radius,
                half_height,
            },
            Self::Cone {
                radius,
                half_height,
            } => Self::Cone {
                radius,
                half_height,
            },
            Self::TriPrism { size } => Self::TriPrism { size },
            Self::TriangularPyramid { size } => Self::TriangularPyramid { size },
            Self::SquarePyramid { size } => Self::SquarePyramid { size },
            Self::TriMesh { ref source } => Self::TriMesh {
                source: source.clone(),
            },
        }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        match (self, other) {
            (Self::TriMesh { source }, Self::TriMesh { source: new }) => source.clone_from(new),
            (this, _) => *this = other.clone(),
        }
    }
}

words! {
    /// The cases of [`Shape3D`].
    enum Kind {
        Cube = cube,
        Sphere = sphere,
        Capsule = capsule,
        Cylinder = cylinder,
        Cone = cone,
        TriPrism = tri_prism,
        TriangularPyramid = triangular_pyramid | tri_pyr,
        SquarePyramid = square_pyramid | sq_pyr,
        TriMesh = trimesh,
    }
}

impl Kind {
    fn defaults(self) -> Shape3D {
        let (size, radius, half_height) = (Vector3::ONE, 0.5, 0.5);
        match self {
            Self::Cube => Shape3D::Cube { size },
            Self::Sphere => Shape3D::Sphere { radius },
            Self::Capsule => Shape3D::Capsule {
                radius,
                half_height,
            },
            Self::Cylinder => Shape3D::Cylinder {
                radius,
                half_height,
            },
            Self::Cone => Shape3D::Cone {
                radius,
                half_height,
            },
            Self::TriPrism => Shape3D::TriPrism { size },
            Self::TriangularPyramid => Shape3D::TriangularPyramid { size },
            Self::SquarePyramid => Shape3D::SquarePyramid { size },
            Self::TriMesh => Shape3D::TriMesh {
                source: String::new(),
            },
        }
    }
}

/// A mesh that is kept by path. It is requested too, so that a missing file is noticed.
#[derive(Default)]
struct MeshPath(String);

readers! {
    MeshPath: Expected::Asset(AssetKind::Mesh), |reader| {
        text @ Value::Text(path) if !path.is_empty() => {
            reader.new_value::<MeshID>(text)?;
            Some(Self(path.clone()))
        },
    };
}

/// Only the keys of the present case are known, so a key of another case gets a warning.
impl Keyed for Shape3D {
    fn keys(&mut self, walk: &mut Walk<'_, '_>) {
        // `read` has chosen the case already, as `type` may come last.
        walk.value::<Kind>(key! {
            /// The kind of solid.
            type | kind
        });
        let radius_key = key! {
            /// The radius of a round shape.
            radius
        };
        match self {
            Self::Cube { size }
            | Self::TriPrism { size }
            | Self::TriangularPyramid { size }
            | Self::SquarePyramid { size } => {
                let size_key = key! {
                    /// The full extent of a box, prism or pyramid.
                    size
                };
                walk.field(size_key, "size", size);
            }
            Self::Sphere { radius } => {
                walk.field(radius_key, "radius", radius);
            }
            Self::Capsule {
                radius,
                half_height,
            }
            | Self::Cylinder {
                radius,
                half_height,
            }
            | Self::Cone {
                radius,
                half_height,
            } => {
                walk.field(radius_key, "radius", radius);
                let half_key = key! {
                    /// Half the height of a capsule, cylinder or cone, without a capsule's ends.
                    half_height
                };
                walk.field(half_key, "half_height", half_height);
                let height = walk.value::<f32>(key! {
                    /// Twice `half_height`.
                    height
                });
                *half_height = height.map_or(*half_height, |height| height / 2.0);
            }
            Self::TriMesh { source } => {
                if let Some(MeshPath(path)) = walk.value(key! {
                    /// The mesh of a `trimesh`.
                    source | mesh | trimesh
                }) {
                    *source = path;
                }
            }
        }
    }
}

impl Read for Shape3D {
    const EXPECTED: Expected =
        Expected::Other("a shape such as `{ type = cube, size = (1, 1, 1) }`, or a mesh's path");

    fn read(&mut self, value: &Value, reader: &mut Reader<'_>) -> Result<(), Fault> {
        let shape = match value {
            Value::Text(_) => Self::TriMesh {
                source: reader.new_value::<MeshPath>(value)?.0,
            },
            Value::Object(entries) => {
                let mut shape = reader.case::<Kind>(entries, "kind")?.defaults();
                reader.entries(&mut shape, entries);
                shape
            }
            _ => return Err(Fault::shape(Self::EXPECTED, value)),
        };
        if matches!(&shape, Self::TriMesh { source } if source.is_empty()) {
            return Err(Fault::Missing("source"));
        }
        *self = shape;
        Ok(())
    }

    fn members() -> Vec<KeyInfo> {
        let mut members: Vec<KeyInfo> = Vec::new();
        for key in Kind::CASES
            .iter()
            .flat_map(|kind| describe(&mut kind.defaults()))
        {
            if members.iter().all(|member| member.name != key.name) {
                members.push(key);
            }
        }
        members
    }
}
