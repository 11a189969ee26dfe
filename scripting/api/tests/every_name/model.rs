//! The parts of a script, and what needs no context.

#![allow(
    unexpected_cfgs,
    reason = "a game's own crate has the features of the editions"
)]

use crate::any;
use perro_api::prelude::*;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

#[derive(Default, Variant)]
#[variant(mode = "object")]
struct Gear<T> {
    #[node_ref(Node2D)]
    owner: NodeID,
    load: T,
}

#[derive(Default, DeriveVariant)]
#[variant(tag = "string")]
pub enum Mood {
    #[default]
    Calm,
    Chasing(NodeID),
}

#[State]
struct Guard {
    #[default = 2.0]
    #[expose]
    pub rate: f32,
    #[default(NodeID::ROOT)]
    #[node_ref(Node2D, Node3D)]
    pub post: NodeID,
    pub(crate) gear: Gear<f32>,
    pub look: PostProcessSet,
    client: HttpClient,
    link: Option<TcpConnection>,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        self.hail(
            ctx,
            "a",
            String::new(),
            any(),
            ctx.id,
            any(),
            Variant::Null,
            Mood::Calm,
        );
    }
    fn on_all_init(&self, _ctx: &mut ScriptContext<'_, API>) {}
    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        handles::<API>(ctx.run, ctx.res, ctx.ipt);
    }
    fn on_fixed_update(&self, _ctx: &mut ScriptContext<'_, API>) {}
    fn on_removal(&self, _ctx: &mut ScriptContext<'_, API>) {}
});

methods!({
    const LIMIT: usize = 3;

    #[allow(clippy::too_many_arguments)]
    pub fn hail(
        &self,
        ctx: &mut ScriptContext<'_, API>,
        _a: &str,
        _b: String,
        _c: Arc<str>,
        _d: NodeID,
        _e: TextureID,
        _f: Variant,
        _g: Mood,
    ) {
        self.count(ctx, params![]);
    }

    pub fn count(&self, _ctx: &mut ScriptContext<'_, API>, params: &[Variant]) -> bool {
        params.len() < Self::LIMIT
    }
});

fn handles<API: ScriptAPI + ?Sized>(
    _: &mut RuntimeWindow<'_, API::RT>,
    _: &ResourceWindow<'_, API::RS>,
    _: &InputWindow<'_, API::IP>,
) {
}

/// A script's own names win over the prelude's.
mod shadows {
    use perro_api::prelude::*;

    struct Note(Vector2);
    struct Audio;
    enum NetEvent {}
    mod program {}

    fn spawn(_: Note, _: Audio, _: NetEvent) {}
}

fn editions() {
    demo_exclude!({ log_print!("a") });
    playtest_include!({ log_print!("a") });
    playtest_exclude!({ log_print!("a") });
    gives! { (): spec_begin!("a"), spec_point!("a"), spec_end!("a"), bench_begin!("a"), bench_point!("a"), bench_end!("a"); }
}

#[test]
fn a_log_macro_takes_a_format_or_any_one_value() {
    use perro_api::glue::log_message;
    macro_rules! passed_on {
        ($format:literal) => {
            log_message!($format).to_string()
        };
    }
    let (hp, name) = (7, String::from("ann"));
    let shown = [
        log_message!("hp {hp}").to_string(),
        log_message!("{} {x}", name, x = 2).to_string(),
        passed_on!("{{{hp}}}"),
        log_message!(42).to_string(),
        log_message!(-hp).to_string(),
        log_message!(1 + 2,).to_string(),
        log_message!("{hp}".len()).to_string(),
        log_message!(name).to_string(),
    ];
    assert_eq!(shown, ["hp 7", "ann 2", "{7}", "42", "-7", "3", "4", &name]);
}

fn logs(hp: i32) {
    gives! {
        ():
            log_print!("{hp}"), log_info!(42), log_warn!("{}", hp), log_error!(String::new()),
            print(1), info("a"), warn("a"), error("a"), LogMod::info("a"), perro_api::modules::log::info("a");
        Option<i32>: Some(hp).warn_none("a"), Some(hp).warn_none_once("a");
        Result<i32, String>: any::<Result<i32, String>>().warn_err("a"), any::<Result<i32, String>>().warn_err_once("a");
    }
}

fn work(mut job: Job<u8>) {
    gives! {
        Job<u8>: spawn(|| 1), perro_api::jobs::spawn(|| 1);
        Result<Option<u8>, JobError>: job.try_take();
        Result<u8, JobError>: job.take(), Err(JobError::Panic(String::new())), Err(JobError::Canceled);
        (u8, bool): join(|| 1, || true);
        Vec<bool>: par_map(vec![1], |n| n > 0);
    }
}

fn maths(x: f32) {
    gives! {
        f32:
            deg_to_rad(x), rad_to_deg(x), clamp01(x), lerp(x, x, x), ilerp(x, x, x), remap(x, x, x, x, x), smoothstep(x, x, x),
            slerp(x, x, x), ismoothstep(x, x, x), islerp(x, x, x), wrap_angle_rad(x), wrap_angle_deg(x), angle_diff_rad(x, x),
            angle_diff_deg(x, x), lerp_angle_rad(x, x, x), lerp_angle_deg(x, x, x), approach(x, x, x), damp(x, x, x, x),
            repeat(x, x), MathMod::ping_pong(x, x);
        (f32, f32): smooth_damp(x, x, x, x, x, x);
        bool: perro_api::modules::math::nearly_eq(x, x, x);
    }
}

fn random(s: u32) {
    let mut rng = SeededRng::new(s);
    gives! {
        u32:
            rand_u32(s), rand_range(0, 1, s), rand_range_u32(0, 1, s), rand_u32_stream(s, 1), rng.next_u32(), rng.next_range_u32(0, 1),
            rng.seed(), hash(1_u32), hash_u32(1), hash_i32(1), hash_u64(1), hash_i64(1), hash_u128(1), hash_bool(true), hash_f32(1.0),
            hash_bytes(b"a"), hash_str("a"), hash_combine(s, s), hash_combine3(s, s, s), hash_combine4(s, s, s, s), hash2_u32(s, s),
            RandomMod::hash3_u32(s, s, s);
        u64: hash64_u32(1), hash64_u64(1), hash64_u128(1), hash64_bytes(b"a"), hash64_str("a");
        i32: rand_range(0, 1, s), rand_range_i32(0, 1, s), rng.next_range(0, 1), rng.next_range_i32(0, 1);
        f32:
            rand01(s), rand11(s), rand_range(0.0, 1.0, s), rand_range_f32(0.0, 1.0, s), rand01_stream(s, 1), rand11_stream(s, 1),
            rng.next_01(), rng.next_11(), rng.next_range_f32(0.0, 1.0);
        bool: chance(0.5, s), rng.next_chance(0.5);
        Option<usize>: choose_index(1, s), rng.next_index(1);
        (f32, f32): rand_unit_vec2(s), rand_in_circle(s);
        (f32, f32, f32): rand_unit_vec3(s);
        (): shuffle(s, &mut [1]), rng.reseed(s);
    }
}

fn files(path: &ResPath, limits: ZipLimits) {
    gives! {
        io::Result<Vec<u8>>: FileMod::load_bytes(path), ZipMod::read_entry(path, "a"), ZipMod::read_entry_with_limits(path, "a", limits);
        io::Result<String>: perro_api::modules::file::load_string("a");
        io::Result<()>: FileMod::save_bytes(path, b"a"), FileMod::save_string(path, "a"), ZipMod::write_files(path, &[("a", "b")]);
        io::Result<Vec<String>>:
            FileMod::read_dir(path), FileMod::walk_dir(path), ZipMod::list(path), ZipMod::list_with_limits(path, limits),
            ZipMod::extract_all(path, "a"), perro_api::modules::zip::extract_all_with_limits(path, "a", limits);
        bool: FileMod::exists(path), FileMod::is_file(path), FileMod::is_dir(path);
        String: FileMod::resolve_path_string(path);
        Option<String>: FileMod::pick_folder("a"), FileMod::pick_file("a", &[("a", &["b"])]);
        Result<Variant, _>: JSONMod::parse("a");
        Result<String, _>: perro_api::modules::json::stringify(&Variant::Object(BTreeMap::new()));
    }
}
