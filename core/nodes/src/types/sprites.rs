//! Pictures in the 2D and 3D worlds.

use perro_ids::TextureID;
use perro_math::{Color, Vector2, Vector3};

use super::frames::{playback, playback_methods};
use super::groups::{flips_2d, margins, texture, tint};
use super::{AnimatedSprite, Node2D, Node3D};
use crate::declare::declare;

declare! {
    /// An image centred on the node, one unit to a texel.
    node Sprite2D: Node2D {
        /// Adds its light to what is behind it, and hides nothing.
        additive: bool;
        use texture;
        use flips_2d;
    }
}

declare! {
    /// A sprite that steps through the cells of an image.
    node AnimatedSprite2D: Node2D {
        /// The animations to choose from.
        animations | sprites: Vec<AnimatedSprite>;
        /// Adds its light to what is behind it, and hides nothing.
        additive: bool;
        use playback;
        use flips_2d;
    }
}

playback_methods!(AnimatedSprite2D, AnimatedSprite);

declare! {
    /// An image whose corners keep their size while the rest stretches.
    node NineSlice2D: Node2D {
        /// The box, in world units.
        size: Vector2 = Vector2::new(128.0, 48.0);
        use texture;
        use tint;
        use margins;
    }
}

declare! {
    /// An unlit image in the 3D world.
    node Sprite3D: Node3D {
        /// The width and height, in world units.
        size: Vector2 = Vector2::ONE;
        /// Another name for `modulate`.
        key color => base.modulate.modulate;
        use texture;
        use flips_2d;
    }
}

declare! {
    /// Paints the lit surfaces inside a box, along the node's -Z axis.
    node Decal3D: Node3D {
        /// The whole box. Z is the depth of the projection.
        size | extents: Vector3 = Vector3::ONE;
        /// The colours to paint. With none, the tint is painted flat.
        albedo_texture | texture: TextureID;
        /// The normals to paint.
        normal_texture: TextureID;
        /// The glow to paint.
        emission_texture: TextureID;
        /// The tint, whose alpha is the opacity. The inherited tints are `base.modulate`, which a scene sets too
        /// unless it spells this `color`.
        modulate | tint | color: Color = Color::WHITE, also_base();
        /// How the paint mixes with the surface.
        script surface: DecalSurfaceSettings;
        flat "" => surface;
        /// How the decal fades far from the camera.
        script distance_fade: DecalDistanceFade;
        flat "distance_fade_" => distance_fade;
        /// A higher one lies on top.
        sort_priority | priority: i32;
        /// Whether it paints.
        active: bool = true;
    }
}

declare! {
    /// How a decal mixes with a surface.
    record DecalSurfaceSettings: Copy {
        /// The share of the surface's colour that is replaced.
        albedo_mix: f32 = 1.0, range(0.0, 1.0);
        /// Multiplies the glow.
        emission_energy: f32 = 1.0;
        /// Multiplies the bumps.
        normal_strength: f32 = 1.0;
        /// The cosine at which a surface that faces away gets no paint.
        normal_fade: f32 = 0.3, range(0.0, 1.0);
    }
}

declare! {
    /// How a decal fades far from the camera.
    record DecalDistanceFade: Copy {
        /// The distance at which the fade starts. With 0, it never does.
        begin: f32;
        /// The distance that the fade takes.
        length: f32 = 8.0;
    }
}
