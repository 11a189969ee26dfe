//! What a call may cost, going by its name. A wrong guess only moves time to the caller's line.

use crate::lanes::{Access, Names, access, names};

/// What a piece of code may do, beyond what has a scope of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    #[default]
    Arithmetic,
    Unknown,
    Allocates,
}

static ARITHMETIC: Names = names!(
    "abs abs_diff acos asin atan atan2 cbrt ceil clamp copysign cos div_euclid exp floor fract hypot ln
    log2 log10 max min mul_add pow powf powi recip rem_euclid rotate_left rotate_right round signum sin
    sin_cos sqrt tan trunc to_radians to_degrees to_bits from_bits
    angle_to cross direction_to distance distance_to dot forward inverse length length_squared lerp lerped
    normalize normalized project_on right rotate_vector3 rotate_x rotate_y rotate_z rotate_xyz rotated slerp
    slerped up with_alpha deg_to_rad rad_to_deg clamp01 remap smoothstep approach damp
    new default nil identity splat len copied is_empty is_some is_none is_nil is_ok is_err is_finite is_nan
    ok then_some unwrap unwrap_or unwrap_or_default expect"
);
const ARITHMETIC_FAMILIES: [&str; 5] = [
    "as_",
    "checked_",
    "overflowing_",
    "saturating_",
    "wrapping_",
];

static ALLOCATING: Names = names!(
    "collect concat from_iter into_boxed_slice repeat to_owned to_string to_vec with_capacity"
);
/// Types whose `new` and `from` allocate.
static BOXES: Names = names!("Arc Box Rc String Vec");

static FREE_MACROS: Names = names!(
    "var func method smid sid signal timer tag tags audio_bus hash_str res_path color bitmask params variant
    timer_started timer_finished cfg matches panic todo unreachable debug_assert debug_assert_eq"
);
/// Other macros whose arguments are plain expressions, and so may be given scopes.
static OPEN_MACROS: Names = names!(
    "vec format print println eprint eprintln write writeln params variant log_print log_info log_warn log_error
    demo_exclude playtest_include playtest_exclude"
);

/// `owner` is the path's segment before `name`, if any.
pub fn of_call(owner: Option<&str>, name: &str) -> Cost {
    let is_box = owner.is_some_and(|it| BOXES.contains(it)) && matches!(name, "new" | "from");
    // A name in upper case makes a value, as `Some` does.
    let is_free = name.starts_with(char::is_uppercase) || ARITHMETIC.contains(name);
    if is_box || ALLOCATING.contains(name) {
        Cost::Allocates
    } else if is_free || ARITHMETIC_FAMILIES.iter().any(|it| name.starts_with(it)) {
        Cost::Arithmetic
    } else {
        Cost::Unknown
    }
}

/// The cost of a macro that is not an engine call, and whether its arguments can be read.
pub fn of_macro(name: &str) -> (Cost, bool) {
    let cost = match name {
        "vec" | "format" => Cost::Allocates,
        _ if FREE_MACROS.contains(name) => Cost::Arithmetic,
        _ => Cost::Unknown,
    };
    (cost, OPEN_MACROS.contains(name))
}

/// When an engine call has a scope.
#[derive(Clone, Copy, PartialEq)]
pub enum Scoped {
    Never,
    WhenDeep,
    UnlessCrowded,
    Always,
}

/// The category and the treatment of the engine call that has this macro's name. `handle` is the
/// field of the context that the call goes through, if that can be seen.
pub fn of_engine_call(name: &str, handle: Option<&str>) -> Option<(&'static str, Scoped)> {
    let starts = |starts: &str| starts.split(' ').any(|start| name.starts_with(start));
    let scoped = match (access(name), handle) {
        (Some(Access::Time | Access::Input), _) | (_, Some("ipt")) => Scoped::Never,
        _ if starts("with_state") => Scoped::WhenDeep,
        (Some(Access::ReadNode), _) => Scoped::WhenDeep,
        (Some(_), _)
            if starts("get_global_ to_global_ to_local_ get_node_type get_node_parent") =>
        {
            Scoped::WhenDeep
        }
        (Some(Access::Write | Access::WriteGlobal), _) => Scoped::UnlessCrowded,
        (Some(_), _) | (_, Some("run" | "res")) => Scoped::Always,
        _ => return None,
    };
    let categories = [
        ("api.state", "with_state"),
        ("api.query", "query"),
        (
            "api.script",
            "call_method get_var get_node_var set_var broadcast_var script_",
        ),
        ("api.signal", "signal_"),
        ("api.scene", "scene_"),
        ("api.timer", "timer_"),
        ("api.animation", "anim"),
        ("api.physics", "physics_ apply_"),
        ("api.navmesh", "navmesh_"),
        ("api.mesh", "mesh_"),
        ("api.audio", "audio_"),
        (
            "api.window",
            "window_ close_app exit_app app_args is_headless ui_focus ui_focused",
        ),
        (
            "api.time",
            "simulation_time graphics_time frame_time profiling world_",
        ),
    ];
    let is_resource = handle == Some("res") || name.ends_with("_load");
    let other = if is_resource {
        "api.resource"
    } else {
        "api.node"
    };
    let category = categories.into_iter().find(|it| starts(it.1));
    Some((category.map_or(other, |it| it.0), scoped))
}
