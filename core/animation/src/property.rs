//! The values that a track can move.

use perro_assets::Kind;

macro_rules! properties {
    ($($Property:ident $key:literal $width:literal,)*) => {
        /// What a track moves. Clips store the position, so new ones go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(rkyv::Archive, rkyv::Serialize)]
        pub enum Property {
            $(#[doc = concat!("`", $key, "`")] $Property,)*
        }

        impl Property {
            /// Every property.
            pub const ALL: &[Self] = &[$(Self::$Property),*];

            /// Its key in a `.panim` file.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$Property => $key,)*
                }
            }

            /// The numbers in one value. `None` for morph weights, which have one for each target.
            pub fn width(self) -> Option<usize> {
                let width = match self {
                    $(Self::$Property => $width,)*
                };
                (width > 0).then_some(width)
            }
        }

        impl From<&ArchivedProperty> for Property {
            #[inline]
            fn from(property: &ArchivedProperty) -> Self {
                match property {
                    $(ArchivedProperty::$Property => Self::$Property,)*
                }
            }
        }
    };
}

properties! {
    Position2D "position" 2,
    Rotation2D "rotation" 1,
    Scale2D "scale" 2,
    Position3D "position" 3,
    Rotation3D "rotation" 4,
    Scale3D "scale" 3,
    MorphWeights "blend_shape_weights" 0,
    Visible "visible" 1,
    ZIndex "z_index" 1,
    Texture "texture" 1,
    Mesh "mesh" 1,
    Material "material" 1,
    Active "active" 1,
    Zoom "zoom" 1,
    PerspectiveFov "perspective_fov_y_degrees" 1,
    PerspectiveNear "perspective_near" 1,
    PerspectiveFar "perspective_far" 1,
    OrthographicSize "orthographic_size" 1,
    OrthographicNear "orthographic_near" 1,
    OrthographicFar "orthographic_far" 1,
    FrustumLeft "frustum_left" 1,
    FrustumRight "frustum_right" 1,
    FrustumBottom "frustum_bottom" 1,
    FrustumTop "frustum_top" 1,
    FrustumNear "frustum_near" 1,
    FrustumFar "frustum_far" 1,
    Color "color" 3,
    Intensity "intensity" 1,
    CastShadows "cast_shadows" 1,
    ShadowStrength "shadow_strength" 1,
    ShadowDepthBias "shadow_depth_bias" 1,
    ShadowNormalBias "shadow_normal_bias" 1,
    Range "range" 1,
    InnerAngle "inner_angle_radians" 1,
    OuterAngle "outer_angle_radians" 1,
}

impl Property {
    /// Whether it is a position, a rotation or a scale.
    #[inline]
    pub fn is_transform(self) -> bool {
        self <= Self::Scale3D
    }

    /// Whether it is true (1) or false (0).
    pub fn is_flag(self) -> bool {
        matches!(self, Self::Visible | Self::Active | Self::CastShadows)
    }

    /// What its paths name, if its values are paths.
    pub fn asset(self) -> Option<Kind> {
        match self {
            Self::Texture => Some(Kind::Image),
            Self::Mesh => Some(Kind::Mesh),
            Self::Material => Some(Kind::Material),
            _ => None,
        }
    }
}
