//! Older spellings that mean the same on every node type.

use crate::Name;

/// Replaces an older spelling of a type.
pub(crate) fn respell_type(name: &mut Name) {
    let current = match &*name.text {
        "UiScroll" => "UiScrollContainer",
        "UiHBox" => "UiHLayout",
        "UiVBox" => "UiVLayout",
        "UiDropDown" => "UiDropdown",
        "UiViewport" => "UiSubView",
        _ => return,
    };
    name.text = current.into();
}

/// Replaces an older spelling of a field.
pub(crate) fn respell_field(name: &mut Name) {
    let current = match &*name.text {
        "flip_h" | "mirror_x" => "flip_x",
        "flip_v" | "mirror_y" => "flip_y",
        "mirror_z" => "flip_z",
        "child_modulate" => "children_modulate",
        "camera_id" | "source_camera" => "camera",
        "casts_shadows" => "cast_shadows",
        "receives_shadows" => "receive_shadows",
        "shadow_opacity" => "shadow_strength",
        "shadow_bias" => "shadow_depth_bias",
        "shape_key_weights" | "morph_weights" => "blend_shape_weights",
        "mesh_blend" | "blending" => "blend",
        "blend_size" => "blend_distance",
        "blend_min_size" => "blend_min_distance",
        "blend_noise" => "blend_noise_factor",
        _ => return,
    };
    name.text = current.into();
}

/// What a field sets: the two units of rotation are one property.
pub(crate) fn property(field: &str) -> &str {
    if field == "rotation_deg" {
        "rotation"
    } else {
        field
    }
}
