//! The values that a track can move.

use perro_assets::Kind;
use perro_nodes::NodeType;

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
    pub(crate) fn is_transform(self) -> bool {
        self <= Self::Scale3D
    }

    /// Whether it is true (1) or false (0).
    pub(crate) fn is_flag(self) -> bool {
        matches!(self, Self::Visible | Self::Active | Self::CastShadows)
    }

    /// Whether values between two others make no sense, so that a blend picks one.
    pub(crate) fn is_discrete(self) -> bool {
        self.is_flag() || self == Self::ZIndex || self.asset().is_some()
    }

    /// The [`key`](Self::key) that another spelling stands for.
    pub(crate) fn spelling(key: &str) -> &str {
        match key {
            "rotation_deg" => "rotation",
            "perspective_fovy_degrees" => Self::PerspectiveFov.key(),
            _ => key,
        }
    }

    /// What a key means on a type of node. All lights take the shadow keys.
    pub(crate) fn named(key: &str, kind: NodeType) -> Option<Self> {
        let is_shadow = |it: Self| (Self::ShadowStrength..=Self::ShadowNormalBias).contains(&it);
        let takes = |it: &Self| it.fits(kind) || kind == NodeType::AmbientLight3D && is_shadow(*it);
        let key = Self::spelling(key);
        Self::ALL
            .iter()
            .copied()
            .find(|it| it.key() == key && takes(it))
    }

    /// Whether a type of node has it.
    pub(crate) fn fits(self, kind: NodeType) -> bool {
        use NodeType::*;
        let (is_2d, is_ui) = (kind.is_a(Node2D), kind.ui_offset().is_some());
        let is_3d = kind.is_a(Node3D) || kind == AmbientLight3D;
        let has_shadows = matches!(kind, PointLight3D | SpotLight3D | RayLight3D);
        let is_light = has_shadows || kind == AmbientLight3D;
        match self {
            Self::Position2D | Self::ZIndex => is_2d,
            Self::Rotation2D | Self::Scale2D => is_2d || is_ui,
            Self::Position3D | Self::Rotation3D | Self::Scale3D => is_3d,
            Self::Visible => is_2d || is_3d || is_ui,
            Self::Texture => kind == Sprite2D,
            Self::Mesh | Self::Material | Self::MorphWeights => kind == MeshInstance3D,
            Self::Active => is_light || kind == Camera3D,
            Self::Color | Self::Intensity | Self::CastShadows => is_light,
            Self::ShadowStrength | Self::ShadowDepthBias | Self::ShadowNormalBias => has_shadows,
            Self::Range => matches!(kind, PointLight3D | SpotLight3D),
            Self::InnerAngle | Self::OuterAngle => kind == SpotLight3D,
            _ => kind == Camera3D,
        }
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
