//! The allow-list of pure computation: what touches nothing but its arguments.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// A list of names, written with spaces between them.
pub type Names = LazyLock<FxHashSet<&'static str>>;

macro_rules! names {
    ($text:expr) => {
        std::sync::LazyLock::new(|| $text.split_whitespace().collect())
    };
}
pub(crate) use names;

/// Types, traits, cases and constants, with all that is associated with them.
static TYPES: Names = names!(
    "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize
    Option Some None Result Ok Err Vec String Box Self Arc Cow Duration Ordering Range
    BTreeMap BTreeSet BinaryHeap HashMap HashSet VecDeque PI TAU FRAC_PI_2 FRAC_PI_4 SQRT_2
    AsMut AsRef Clone Copy Debug Default Display DoubleEndedIterator Drop Eq ExactSizeIterator Extend
    Fn FnMut FnOnce From FromIterator Hash Into IntoIterator Iterator Ord PartialEq PartialOrd Send
    Sized Sync ToOwned ToString TryFrom TryInto Deref DerefMut Index IndexMut Add AddAssign Div
    DivAssign Mul MulAssign Neg Not Rem Sub SubAssign
    API RT RS IP ScriptAPI ScriptContext RuntimeWindow ResourceWindow InputWindow
    Variant VariantKind VariantParseError DeriveVariant Number IDs EngineStruct ResPath ResPathBuf
    Vector2 Vector3 Vector4 IVector2 IVector3 IVector4 UVector2 UVector3 UVector4 Quaternion Unit
    SignedUnit UnitVector2 UnitVector3 UnitVector4 SignedUnitVector2 Color BitMask Matrix SqMatrix
    Matrix2 Matrix3 Matrix4 SeededRng NodeTag NodeType NodeModulate Node AnimationPlayer
    AnimationTree AnimationPlaybackType AudioEffect AudioDirection CameraProjection WaterShape
    WaterQuality TileSetRef ParticleProfileRef NodeQuery QueryExpr PhysicsQueryFilter KeyCode
    MouseButton MouseMode GamepadButton GamepadAxis GamepadState JoyConButton JoyConSide JoyConState
    JoyConMouseSensor KeyboardState MouseState InputBinding RebindResult PlayerBinding PlayerState
    NodeID TextureID MeshID MaterialID SignalID TagID ScriptMemberID Node2D Node3D UiNode Transform2D
    Transform3D Sprite2D MeshInstance3D Camera2D Camera3D"
);

static FUNCTIONS: Names = names!(
    "drop size_of size_of_val align_of string_to_u64
    deg_to_rad rad_to_deg clamp01 lerp ilerp remap smoothstep slerp ismoothstep islerp wrap_angle_rad
    wrap_angle_deg angle_diff_rad angle_diff_deg lerp_angle_rad lerp_angle_deg approach damp
    smooth_damp repeat ping_pong nearly_eq sin cos tan asin acos atan2 exp ln pow
    rand_u32 rand01 rand11 rand_range rand_range_f32 rand_range_i32 rand_range_u32 chance choose_index
    rand_u32_stream rand01_stream rand11_stream rand_unit_vec2 rand_in_circle rand_unit_vec3 shuffle
    hash hash_u32 hash_i32 hash_u64 hash_i64 hash_u128 hash_bool hash_f32 hash_bytes hash_str
    hash_combine hash_combine3 hash_combine4 hash2_u32 hash3_u32 hash64_u32 hash64_u64 hash64_u128
    hash64_bytes hash64_str"
);

/// The modules of the standard library in which everything is pure.
static STD_MODULES: Names = names!(
    "array borrow boxed char clone cmp collections convert default f32 f64 fmt hash hint i8 i16 i32 i64
    i128 isize iter marker mem num ops option primitive result slice str string u8 u16 u32 u64 u128
    usize vec"
);

static METHODS: Names = names!(
    "abs abs_diff acos acosh asin asinh atan atan2 atanh cbrt ceil clamp copysign cos cosh count_ones
    count_zeros div_ceil div_euclid exp exp2 exp_m1 floor fract hypot ilog ilog10 ilog2 isqrt
    leading_ones leading_zeros ln ln_1p log log10 log2 max midpoint min mul_add next_multiple_of
    next_power_of_two pow powf powi recip rem_euclid reverse_bits rotate_left rotate_right round
    round_ties_even signum sin sin_cos sinh sqrt swap_bytes tan tanh total_cmp trailing_ones
    trailing_zeros trunc unsigned_abs cast_signed cast_unsigned
    add sub mul div rem neg not clone clone_from cmp partial_cmp eq ne lt le gt ge into try_into from
    try_from default new borrow borrow_mut deref deref_mut hash finish fmt write_str write_char
    write_fmt debug_struct debug_tuple debug_list field entries pad
    and and_then cloned copied err expect expect_err flatten get_or_insert get_or_insert_default
    get_or_insert_with inspect inspect_err map map_err map_or map_or_else ok ok_or ok_or_else or or_else
    replace take take_if then then_some then_with transpose unwrap unwrap_err unwrap_or
    unwrap_or_default unwrap_or_else unzip xor
    all any by_ref chain collect count cycle enumerate filter filter_map find find_map flat_map fold
    for_each fuse last map_while max_by max_by_key min_by min_by_key next next_back next_if nth
    partition peek peekable position product reduce rev rfind rposition scan skip skip_while step_by sum
    take_while try_fold try_for_each zip size_hint
    and_modify append back back_mut binary_search binary_search_by binary_search_by_key capacity chunks
    chunks_exact chunks_exact_mut chunks_mut clear clone_from_slice concat contains contains_key
    copy_from_slice copy_within dedup dedup_by dedup_by_key difference drain each_mut each_ref end
    entry extend extend_from_slice fill fill_with first first_key_value first_mut front front_mut get
    get_mut insert intersection iter iter_mut join key keys last_key_value last_mut len make_contiguous
    or_default or_insert or_insert_with partition_point pop pop_back pop_first pop_front pop_if pop_last
    push push_back push_front range remove reserve resize resize_with retain retain_mut reverse
    select_nth_unstable shrink_to_fit sort sort_by sort_by_cached_key sort_by_key sort_unstable
    sort_unstable_by sort_unstable_by_key splice split_at split_at_mut split_first split_last split_off
    start swap swap_remove truncate union values values_mut windows with_capacity
    bytes char_indices chars ends_with eq_ignore_ascii_case insert_str lines matches parse push_str
    repeat replacen rsplit rsplit_once split split_once split_whitespace splitn starts_with strip_prefix
    strip_suffix trim trim_end trim_end_matches trim_matches trim_start trim_start_matches
    mul_f32 mul_f64 div_f32 div_f64 subsec_millis subsec_micros subsec_nanos
    angle_to compose cross direction_to distance distance_to dot forward inverse inverse_compose length
    length_squared lerp lerped look_at looking_at mul_quat negate negated nlerp nlerped normalize
    normalized project_on right rotate_vector3 rotate_x rotate_xyz rotate_y rotate_z set_euler_xyz slerp
    slerped step stepped up r g b a with_alpha bit bits intersects layer popped pushed with with_bits
    without without_layers cells col count_neighbors_4 count_neighbors_8 determinant find_cell
    for_neighbors_4 for_neighbors_8 get_flat in_bounds map_cells row set shape transposed generation
    index kind kind_name matrix_shape next_01 next_11 next_chance next_index next_range next_range_f32
    next_range_i32 next_range_u32 next_u32 reseed seed
    transform_point inverse_transform_point rotated angle perp clamp_length moved_toward for_each_mut material set_material clear_material
    set_surface_material ensure_surface_mut set_lod_clamp set_meshlet_override collision_policy
    set_collision_policy set_orthographic set_perspective set_projection with_projection
    set_binding accel axis gyro left_stick right_stick stick side text_inputs down pressed released delta
    wheel viewport_size mode connected calibrated calibrating needs_calibration calibration_bias
    mouse_sensor get_binding get_kbm get_gamepad get_joycon_single get_joycon_pair"
);

/// Whole families of pure methods. Only the types that are kept out have impure members in them.
const METHOD_FAMILIES: [&str; 8] = [
    "as_",
    "to_",
    "into_",
    "is_",
    "checked_",
    "overflowing_",
    "saturating_",
    "wrapping_",
];

/// Methods that reach the system, or log, from a receiver as harmless as a string or an `Option`.
static IMPURE_METHODS: Names =
    names!("to_socket_addrs warn_err warn_err_once warn_none warn_none_once");

/// Whether the engine or the standard library certainly has a pure type of this name.
pub fn is_listed_type(name: &str) -> bool {
    TYPES.contains(name)
}

/// Whether a name is that of a pure type, given that it comes from the engine or a prelude.
pub fn is_pure_type(name: &str) -> bool {
    let is_node =
        ["2D", "3D", "ID"].iter().any(|end| name.ends_with(end)) || name.starts_with("Ui");
    let is_constant = !name.contains(char::is_lowercase);
    TYPES.contains(name) || (is_node && !is_constant && name.starts_with(char::is_uppercase))
}

/// The functions of the engine's prelude that have effects.
pub fn is_impure_function(name: &str) -> bool {
    matches!(
        name,
        "spawn" | "join" | "par_map" | "print" | "info" | "warn" | "error"
    )
}

pub fn is_pure_method(name: &str) -> bool {
    METHODS.contains(name) || METHOD_FAMILIES.iter().any(|start| name.starts_with(start))
}

pub fn is_impure_method(name: &str) -> bool {
    IMPURE_METHODS.contains(name)
}

/// `path` is within the standard library.
pub fn is_pure_std(path: &[String]) -> bool {
    match path {
        [module, ..] if STD_MODULES.contains(&**module) => true,
        [module, name, ..] => {
            matches!((&**module, &**name), ("time", "Duration") | ("sync", "Arc"))
        }
        _ => false,
    }
}

/// `path` is within the engine, or starts with a name from a prelude.
pub fn is_pure_engine(path: &[String]) -> bool {
    let is_module = |name: &String| match &**name {
        "MathMod" | "RandomMod" => true,
        name => name.starts_with(char::is_lowercase) && !is_pure_type(name),
    };
    let Some((last, front)) = path.split_last() else {
        return false;
    };
    match front.iter().find(|name| !is_module(name)) {
        Some(ty) => is_pure_type(ty),
        None => is_pure_type(last) || FUNCTIONS.contains(&**last),
    }
}
