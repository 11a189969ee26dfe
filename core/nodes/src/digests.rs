//! The digests of the types that no table declares.

use crate::*;

perro_digest::digest! {
    struct Look { z_index, render_layers, modulate, visible, top_level };
    struct AnimationObjectBinding { object, node };
    struct MultiMeshInstanceTransform { transform, blend_shape_weights };
    struct UiCornerRadii { tl, tr, br, bl };
    struct UiDropdownOption { label, value };
    struct UiRect { left, top, right, bottom };
    struct UiTreeListItem { id, label, value, icon, parent, open, selectable, has_children_hint };
    struct UiVector2 { x, y };
    enum CameraProjection {
        Perspective { fov_y_degrees, near, far },
        Orthographic { size, near, far },
        Frustum { left, right, bottom, top, near, far },
    }
    enum Shape2D { Quad { width, height }, Circle { radius }, Triangle { kind, width, height } }
    enum Shape3D {
        Cube { size }, Sphere { radius }, Capsule { radius, half_height }, Cylinder { radius, half_height },
        Cone { radius, half_height }, TriPrism { size }, TriangularPyramid { size }, SquarePyramid { size },
        TriMesh { source },
    }
    enum UiFont { Default, Resource(path), System(font) }
    enum UiLayoutSpacingMode { Fixed, Fill }
    enum UiUnit { Pixels(length), Percent(length) }
    enum WaterShape { Rect { size }, Circle { radius }, Box { size }, Cylinder { radius, half_height } }
    enum WaterSkyBias { None, Active { ratio } }
}
