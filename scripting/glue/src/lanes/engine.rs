//! What each lane makes of each engine call. A call is known by the name of its macro.

use super::allowed::{Names, names};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// A clock of the frame: open to every lane.
    Time,
    /// A read of the input: open to every lane.
    Input,
    /// Reads the node that it is given. The own lane offers it on `ctx.id`.
    ReadNode,
    /// Likewise, for a script's state.
    ReadState,
    /// Writes to the node or state that it is given. Both parallel lanes offer it on `ctx.id`.
    Write,
    /// Writes a world transform. The shared lane offers it on `ctx.id`.
    WriteGlobal,
    /// A read or a queued command of the shared lane.
    Shared { reads_world: bool },
    /// A query, which reads world transforms if it has a `within` term.
    Query,
    /// Only the world lane offers it.
    World,
}

static INPUT: Names = names!(
    "key_down key_pressed key_released mouse_down mouse_pressed mouse_released mouse_position
    mouse_delta mouse_wheel mouse_mode viewport_size action_down action_pressed action_released
    action_axis action_vector action_is_rebinding action_rebind_result gamepad_list gamepad_get gamepad_down gamepad_pressed
    gamepad_released gamepad_left_stick gamepad_right_stick gamepad_gyro gamepad_accel joycon_list
    joycon_get joycon_down joycon_pressed joycon_released joycon_side joycon_stick joycon_gyro
    joycon_accel joycon_calibration_bias joycon_mouse_sensor joycon_connected joycon_calibrated
    joycon_calibrating joycon_needs_calibration player_list player_get"
);

/// The methods by which an input module reads.
static INPUT_METHODS: Names = names!(
    "down pressed released position delta wheel viewport_size mode state all get is_rebinding
    rebind_result left_stick right_stick stick side gyro accel mouse_sensor connected calibrated
    calibrating needs_calibration calibration_bias axis vector"
);

/// The methods of `ctx.ipt` and its modules that queue a command. The queue has no order that
/// threads could keep.
static INPUT_COMMANDS: Names = names!(
    "set_mode show hide capture confine confine_hidden start_rebind cancel_rebind set_rumble
    set_indicator set_indicator_slot bind_player request_joycon_calibration ensure_joycon_calibration"
);

/// Reads and commands of the shared lane that need no world transform.
static SHARED: Names = names!(
    "get_node_name get_node_type get_node_parent_id get_node_children_ids get_children get_child
    find_node descendants get_node_tags has_tag get_var get_node_var timer_is_active timer_remaining
    simulation_time graphics_time frame_time profiling signal_emit apply_force apply_impulse remove_node
    tag_add tag_remove tag_set set_tags set_var broadcast_var timer_start timer_cancel
    script_set_update_enabled script_set_fixed_update_enabled close_app exit_app
    physics_get_gravity physics_get_coefficient physics_get_body_gravity_scale physics_is_paused
    physics_is_on_floor world_is_paused get_skeleton_bone_name get_skeleton_bone_index"
);

static WORLD: Names = names!(
    "call_method create_node spawn create_nodes reparent reparent_multi set_node_name script_attach
    script_detach signal_connect signal_connect_many signal_connect_pairs signal_disconnect
    signal_disconnect_many csv_load_bytes csv_save locale locale_in locale_set locale_get_current
    set_tree_visible force_rerender set_ui_rotation bind_locale_text bind_locale_placeholder
    physics_pause audio_play_attached mouse_set_mode mouse_show mouse_hide mouse_capture mouse_confine
    mouse_confine_hidden action_start_rebind action_cancel_rebind gamepad_set_rumble joycon_set_rumble
    joycon_request_calibration joycon_ensure_calibration joycon_set_indicator player_bind
    world_pause set_pause_exempt is_node_paused tween_start tween_stop tween_is_active task_start task_stop
    task_is_active app_args is_headless ui_focus ui_focused screen_to_world_2d set_drawn_between_steps"
);

/// `None` for a name that is not known as an engine call.
pub fn access(name: &str) -> Option<Access> {
    let starts = |starts: &str| starts.split(' ').any(|start| name.starts_with(start));
    let is_transform = |start: &str| {
        let rest = name.strip_prefix(start);
        let part = rest.and_then(|rest| rest.strip_suffix("_2d").or(rest.strip_suffix("_3d")));
        matches!(part, Some("pos" | "rot" | "scale" | "transform"))
    };
    Some(match name {
        "delta_time" | "fixed_delta_time" | "elapsed_time" | "fps" => Access::Time,
        "delta_time_capped" | "delta_time_clamped" | "fixed_step_fraction" => Access::Time,
        "with_node" | "with_base_node" => Access::ReadNode,
        "with_state" => Access::ReadState,
        "with_node_mut" | "with_base_node_mut" | "with_state_mut" => Access::Write,
        "look_at_3d" => Access::WriteGlobal,
        "query" | "query_iter" | "query_first" | "query_each" | "query_map" => Access::Query,
        _ if is_transform("get_local_") => Access::ReadNode,
        _ if is_transform("set_local_") => Access::Write,
        _ if is_transform("set_global_") => Access::WriteGlobal,
        _ if INPUT.contains(name) => Access::Input,
        _ if SHARED.contains(name) => Access::Shared { reads_world: false },
        _ if WORLD.contains(name) || name.ends_with("_load") => Access::World,
        _ if starts("scene_ window_set_ anim_player_ anim_tree_") => Access::World,
        _ if starts("physics_set_ physics_move_ physics_apply_gravity_ physics_emit_") => {
            Access::World
        }
        _ if starts("get_global_ to_global_ to_local_") => Access::Shared { reads_world: true },
        _ if starts("physics_raycast_ physics_shape_cast_ physics_contacts_ physics_predict_") => {
            Access::Shared { reads_world: true }
        }
        _ if starts("mesh_instance_") => Access::Shared { reads_world: true },
        _ if starts("physics_solve_ mesh_data_ navmesh_find_ navmesh_project_") => {
            Access::Shared { reads_world: false }
        }
        _ => return None,
    })
}

/// Whether a macro's second argument is a type.
pub fn takes_type(name: &str) -> bool {
    name.starts_with("with_") || name == "create_node" || name == "spawn"
}

/// The macro that does what `ctx.run.module().method(..)` does.
pub fn macro_of(module: &str, method: &str) -> String {
    let name = match (module, method) {
        ("Time", _) => match method.strip_prefix("get_").unwrap_or(method) {
            "delta" => "delta_time",
            "fixed_delta" => "fixed_delta_time",
            "elapsed" => "elapsed_time",
            "pause_world" => "world_pause",
            "is_world_paused" => "world_is_paused",
            other => other,
        },
        ("Nodes", "create") => "create_node",
        ("Nodes", "set_subtree_visible") => "set_tree_visible",
        ("Scripts", "remove") => "script_detach",
        ("Scripts", "set_update_enabled" | "set_fixed_update_enabled") => {
            return format!("script_{method}");
        }
        ("Signals", _) if !method.starts_with("signal_") => return format!("signal_{method}"),
        ("Physics", _) if method.starts_with("apply_force") => "apply_force",
        ("Physics", _) if method.starts_with("apply_impulse") => "apply_impulse",
        ("Physics", _) => return format!("physics_{method}"),
        ("Window", "close_app" | "exit_app" | "app_args" | "is_headless") => method,
        ("Window", "ui_focus" | "ui_focused") | ("Nodes" | "Scripts" | "Signals", _) => method,
        ("Scene", _) => return format!("scene_{method}"),
        ("Timers", _) => return format!("timer_{method}"),
        ("Tweens", _) => return format!("tween_{method}"),
        ("Tasks", _) => return format!("task_{method}"),
        ("Window", _) => return format!("window_{method}"),
        ("NavMesh", _) => return format!("navmesh_{method}"),
        ("MeshQuery", _) => return format!("mesh_{method}"),
        ("AnimPlayer" | "AnimTree", _) => return format!("anim_player_{method}"),
        _ => "",
    };
    name.to_owned()
}

/// What a method of `ctx.ipt`, or of one of its modules, does.
pub fn input_access(method: &str) -> Option<Access> {
    if INPUT_COMMANDS.contains(method) {
        return Some(Access::World);
    }
    INPUT_METHODS.contains(method).then_some(Access::Input)
}

/// Whether commands can be queued through this module of `ctx.ipt`.
pub fn has_input_commands(module: &str) -> bool {
    matches!(module, "Mouse" | "Actions" | "Gamepads" | "JoyCons")
}
