//! Tables of small hooks, and the lane that each must get.
//!
//! A row is the body of `on_update`, then `@` and more items of its file, then `@` and the text of
//! `res/kit.rs`. `CTX` stands for the context parameter and `<API>` for its declaration.

use super::{HookInfo, Lane};
use crate::tests::{project, warnings_of};

fn analyse(attribute: &str, row: &str) -> Result<HookInfo, Vec<perro_source::Diagnostic>> {
    let row = row.replace("CTX", "ctx: &mut ScriptContext<'_, API>");
    let row = row.replace("<API>", "<API: ScriptAPI + ?Sized>");
    let mut parts = row.split(" @ ").chain(["", ""]);
    let [body, items, kit] = std::array::from_fn(|_| parts.next().unwrap());
    let script = format!(
        "use perro_api::prelude::*; #[State] struct S {{ n: f32 }}
        lifecycle!({{ {attribute} fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {{
        {body}
        }} }});
        {items}"
    );
    let generated = project(&[("a.rs", &script), ("kit.rs", kit)])?;
    Ok(generated.scripts[0].hooks[0].clone())
}

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().map(str::trim).filter(|row| !row.is_empty())
}

fn assert_own(table: &str) {
    for row in rows(table) {
        let hook = analyse("", row).unwrap();
        assert_eq!(hook.lane, Lane::Own, "{row}\n{:?}", hook.reason);
    }
}

/// Each row starts with a part of the reason and ` => `.
fn assert_world(table: &str) {
    for (reason, row) in rows(table).map(|row| row.split_once(" => ").unwrap()) {
        let hook = analyse("", row).unwrap();
        assert_eq!(hook.lane, Lane::World, "{row}");
        let message = hook.reason.unwrap().message;
        assert!(message.contains(reason), "{row}\n{message}");
    }
}

#[test]
fn own_lane_offers_the_own_node_time_and_input() {
    assert_own(
        r#"
        let dt = delta_time!(ctx.run); with_node_mut!(ctx.run, Node3D, ctx.id, |n| n.position.x += dt);
        with_state!(ctx.run, S, ctx.id, |s| s.n).unwrap_or_default().abs();
        with_base_node_mut!(ctx, Node2D, ctx.id, |n| { const K: f32 = 1.0; n.rotation = K });
        let p = get_local_pos_3d!(ctx.run, ctx.id); set_local_rot_2d!(ctx.run, ctx.id, 0.0);
        delta_time_clamped!(ctx.run, 0.0, 1.0) + elapsed_time!(ctx.run) + ctx.run.Time().get_delta();
        if key_down!(ctx.ipt, KeyCode::KeyW) || ctx.ipt.Actions().pressed("jump") {}
        ctx.ipt.Keyboard().state().text_inputs(); ctx.ipt.MouseState().state().wheel(); ctx.ipt.JoyCons().side(0);
        player_get!(ctx.ipt, 0).and_then(|p| p.get_gamepad(gamepad_list!(ctx.ipt))).map(|g| g.axis(GamepadAxis::LeftTrigger));
        matches!(action_rebind_result!(ctx.ipt), Some(RebindResult { binding: InputBinding::Key(_), .. }));
        ctx.run.Nodes().with_node_mut::<Node3D, _, _>(ctx.id, |n| n.visible = true);
        ctx.run.Scripts().with_state::<S, _, _>(ctx.id, |s| s.n);
        let id = ctx.id; let me: NodeID = id; get_local_pos_2d!(ctx.run, me); ctx.id.index();
        let (id, dt) = (ctx.id, 1.0); get_local_pos_2d!(ctx.run, id);
        let id = ctx.id; for id in [1] {} if let Some(id) = None {} else { get_local_pos_2d!(ctx.run, id); }
        perro_api::prelude::fps!(ctx.run); rate!(ctx.run); @ use perro_api::prelude::fps as rate;
        "#,
    );
}

#[test]
fn own_lane_offers_pure_computation() {
    assert_own(
        r#"
        let v = vec![0.0; 3]; assert!(v.len() > 0, "{v:?} {x}", x = 1); format!("{{a}} {K}"); @ const K: u8 = 1;
        demo_exclude!({ lerp(0.0, 1.0, 0.5); }); playtest_include!({}); playtest_exclude!({});
        let v = Vector3::new(lerp(0.0, 1.0, 0.5), MathMod::clamp01(2.0), portable::sin(rand01(1))).normalized();
        std::mem::take(&mut f32::MAX); PI.sin(); take(&mut 1); @ use std::{mem::take, f32::consts::PI};
        let m = Mode::A(1); matches!(m, Mode::A(n) | Mode::B(n) if n > 0); @ enum Mode { A(u8), B(u8) }
        use Mode::*; match A { A => {} } @ enum Mode { A }
        let f = |x: f32| x * 2.0; f(1.0); fn g() {} g(); [1].map(h); @ fn h(n: u8) {}
        (P::new() + P::new()).grow(); @ struct P; impl P { fn new() -> Self { Self } fn grow(&self) {} } impl std::ops::Add for P { type Output = P; fn add(self, o: P) -> P { o } }
        square!(2.0); @ macro_rules! square { ($x:expr) => { $x * $x }; ($($x:expr),*) => { $(drop($x);)* } }
        f(3); @ fn f(n: u8) { if n > 0 { f(n - 1) } }
        "#,
    );
}

#[test]
fn own_lane_follows_the_context_into_helpers() {
    assert_own(
        r#"
        self.step(ctx); @ methods!({ fn step(&self, CTX) { Self::more(&mut *ctx) } fn more(CTX) { fps!(ctx.run); } });
        crate::kit::nudge(ctx, ctx.id); @  @ pub fn nudge<API>(c: &mut ScriptContext<'_, API>, me: NodeID) { get_local_pos_2d!(c.run, me); }
        place(ctx.run, ctx.ipt, ctx.id); @ use crate::kit::*; @ pub fn place<API>(run: &mut RuntimeWindow<'_, API::RT>, ipt: &InputWindow<'_, API::IP>, id: NodeID) { set_local_pos_2d!(run, id, mouse_delta!(ipt)); }
        kit::Gun.aim(ctx); @ use super::kit; @ pub struct Gun; impl Gun { pub fn aim<API>(&self, CTX) { fps!(ctx.run); } }
        f(P { id: 1 }); @ struct P { id: u8 } fn f(mut ctx: P) { ctx.id = 2; }
        "#,
    );
}

#[test]
fn impure_namesakes_elsewhere_cost_nothing() {
    assert_own(
        r#"
        self.step(ctx); @ methods!({ fn step(&self, CTX) {} }); @ methods!({ fn step(&self, CTX) { close_app!(ctx.run); } });
        lerp(0.0, 1.0, 0.5); Vector2::new(0.0, 0.0); @  @ fn lerp() { println!() } struct L; impl L { fn new() { println!() } }
        None::<f32>.unwrap_or_default(); @  @ struct L; impl Default for L { fn default() -> L { println!(); L } }
        1.0_f32.abs(); @  @ macro_rules! show { ($t:ty) => { impl Show for $t { fn text(&self) {} } } } show!(f32); thread_local!(static N: u8 = 0);
        1; @  @ trait Show {} impl<T> Show for Vec<T> { fn text(&self) { println!() } } macro_rules! show { () => { impl Show for u8 {} } }
        "#,
    );
}

#[test]
fn other_engine_calls_and_other_nodes_need_the_world_lane() {
    assert_world(
        r#"
        `signal_emit!` => signal_emit!(ctx.run, signal!("a"));
        `get_global_pos_3d!` => get_global_pos_3d!(ctx.run, ctx.id);
        `mouse_capture!` => mouse_capture!(ctx.ipt);
        `Mouse().capture` => ctx.ipt.Mouse().capture();
        `bind_player` => ctx.ipt.bind_player(0, PlayerBinding::Kbm);
        `physics_contacts_2d!` => physics_contacts_2d!(ctx.run, ctx.id);
        `physics_get_gravity!` => physics_get_gravity!(ctx.run);
        `node_collection!` => node_collection! { { node = Node2D } };
        `JSONMod::parse` => JSONMod::parse("1");
        `file::is_file` => file::is_file("a"); @ use perro_api::modules::file;
        `par_map` => par_map(vec![1], |n| n);
        `CsvBuf::new` => CsvBuf::new(["a"]);
        `Nodes().remove_node` => ctx.run.Nodes().remove_node(ctx.id);
        `Time().frame_time` => ctx.run.Time().frame_time();
        `ctx.res` => let r = ctx.res;
        may not be => with_node!(ctx.run, Node3D, NodeID::ROOT, |n| ());
        may not be => ctx.run.Nodes().get_local_pos_3d(NodeID::ROOT);
        may not be => let mut id = ctx.id; get_local_pos_2d!(ctx.run, id);
        may not be => let id = ctx.id; let id = NodeID::ROOT; get_local_pos_2d!(ctx.run, id);
        may not be => let id = ctx.id; [id].map(|id| get_local_pos_2d!(ctx.run, id));
        may not be => let id = ctx.id; match id { id => get_local_pos_2d!(ctx.run, id) };
        may not be => let id = NodeID::ROOT; { let id = ctx.id; } get_local_pos_2d!(ctx.run, id);
        may not be => let id = NodeID::ROOT; #[cfg(a)] let id = ctx.id; get_local_pos_2d!(ctx.run, id);
        may not be => f(ctx, ctx.id); f(ctx, NodeID::ROOT); @ fn f<API>(CTX, id: NodeID) { get_local_pos_2d!(ctx.run, id); }
        may not be => f(ctx, P { id: NodeID::ROOT }); @ struct P { id: NodeID } fn f<API>(c: &mut ScriptContext<'_, API>, ctx: P) { get_local_pos_2d!(c.run, ctx.id); }
        shadows `id` => let id = ctx.id; { const id: NodeID = NodeID::ROOT; get_local_pos_2d!(ctx.run, id); }
        "#,
    );
}

#[test]
fn a_context_out_of_sight_needs_the_world_lane() {
    assert_world(
        r#"
        change the context => ctx.id = NodeID::ROOT;
        change the context => ctx.id.0 += 1;
        change the context => (ctx.id, _) = (NodeID::ROOT, 1);
        change the context => std::mem::take(&mut ctx.id);
        change the context => ctx.id.clone_from(&NodeID::ROOT);
        change the context => let ref mut id = ctx.id;
        change the context => set!(ctx.id); @ macro_rules! set { ($p:expr) => { $p = NodeID::ROOT } }
        shadows `ctx` => let ctx = 1;
        hands the context => let c = ctx;
        hands the context => let nodes = ctx.run.Nodes();
        hands the context => let ScriptContext { id, .. } = ctx;
        hands the context => (|c| ())(ctx);
        hands the context => Some(ctx);
        hands the context => vec![].push(ctx.run);
        hands the context => W(ctx); @ struct W<T>(T);
        hands the context => twice(ctx, |_| ()); @ fn twice<API>(CTX, f: impl Fn(u8)) { f(ctx) }
        hands the context => go!(ctx); @ macro_rules! go { ($c:expr) => { close_app!($c.run) } }
        hands the context => Go::go(ctx); @ trait Go { fn go(&mut self) {} }
        "#,
    );
}

#[test]
fn effects_and_unknown_code_need_the_world_lane() {
    assert_world(
        r#"
        `println!` => println!("a");
        `log_info!` => with_state!(ctx.run, S, ctx.id, |s| log_info!("a"));
        `info` => info("a");
        `warn_none` => None::<u8>.warn_none("a");
        `Instant::now` => Instant::now(); @ use std::time::Instant;
        `std::fs::read` => std::fs::read("a");
        `FileMod::exists` => FileMod::exists("a");
        `rand::random` => rand::random();
        `par_iter` => [1].par_iter();
        `unsafe` => unsafe {}
        `static` => N.abs(); @ static N: f32 = 0.0;
        `static` => format!("{N}"); @ use crate::kit::*; @ pub static N: f32 = 0.0;
        `N` => N.get(); @ thread_local!(static N: u8 = 0);
        `println!` => F(); @ const F: fn() = || println!();
        `println!` => [1].map(f); @ fn f(n: u8) { println!() }
        `println!` => 1.abs(); @  @ trait T { fn abs(&self) { println!() } }
        `println!` => f::<u8>(); @ fn f<T: Tr>() { T::make() } trait Tr { fn make() { println!() } }
        `println!` => let _d = D; @ struct D; @ impl Drop for crate::a::D { fn drop(&mut self) { println!() } }
        `println!` => f(); @ fn f() -> W { W::default() } #[derive(Default)] struct W(D); struct D; impl Default for D { fn default() -> D { println!(); D } }
        `println!` => 1.0 * D; @ struct D; type A = D; impl std::ops::Mul<A> for f32 { fn mul(self, d: A) { println!() } }
        `println!` => say!(); @ macro_rules! say { () => { more!() } } macro_rules! more { () => { println!() } }
        `D` => D; @ struct D; loud!(D); macro_rules! loud { ($t:ty) => { impl Drop for $t { fn drop(&mut self) {} } } }
        stores code => let _: T; @ struct T(fn());
        attribute => f(); @ #[traced] fn f() {}
        cannot be followed => let id = ctx.id; bind!(id); @ macro_rules! bind { ($n:ident) => { let $n = 1; } }
        unseen => 1; @ include!("more.in");
        "#,
    );
}

#[test]
fn a_shadowed_engine_name_is_not_trusted() {
    assert_world(
        r#"
        redefines => fps!(ctx.run); @  @ #[macro_export] macro_rules! fps { ($r:expr) => {} }
        `fps!` => fps!(ctx.run); @ use outside::fps;
        `fps!` => fps!(ctx.run); @ use perro_api::prelude::close_app as fps;
        `fps!` => fps!(ctx.run); @ use crate::kit::*; @ pub use outside::quit as fps;
        `println!` => lerp(); @ fn lerp() { println!() }
        `println!` => lerp(); @ use crate::kit::loud as lerp; @ pub fn loud() { println!() }
        `println!` => use crate::kit::lerp; lerp(); @  @ pub fn lerp() { println!() }
        `lerp` => lerp(); @ use outside::lerp;
        `lerp` => lerp(); @ make!(lerp);
        `Vector3::new` => Vector3::new(); @ use std::sync::Mutex as Vector3;
        `info` => info("a"); @ #[cfg(a)] fn info(a: &str) {}
        `x` => x(); @ use self::y as x; use self::x as y;
        "#,
    );
}

#[test]
fn a_type_is_not_the_engines_just_for_its_name() {
    assert_world(
        r#"
        `ShotID::new` => ShotID::new(); @ macro_rules! id { ($n:ident) => { struct $n; } } id!(ShotID);
        `Color::new` => Color::new(); @ macro_rules! id { ($n:ident) => { struct $n; } } id!(Color);
        `UiBar::new` => UiBar::new(); @ outside::make! { widgets { UiBar } }
        `ShotID::new` => ShotID::new(); @ macro_rules! id { () => { struct ShotID; impl ShotID {} } } id!();
        `Unit` => let mut u = Unit(0); u += 1; @ struct Unit(u32); macro_rules! add { ($t:ty) => { impl AddAssign<u32> for $t {} } } add!(Unit);
        `Noise2D::new` => Noise2D::new(); @ use outside::Noise2D;
        `Noise2D::new` => Noise2D::new(); @ use outside::*;
        `Noise2D::new` => Noise2D::new(); @ use crate::kit::*; @ pub use outside::*;
        "#,
    );
    assert_own(
        r#"
        Vector3::new(); RigidBody3D::new(); @ macro_rules! show { ($($t:ty),*) => { $(impl Show for $t {})* } } show!(Vector3, RigidBody3D);
        Vector3::new(); Default::default(); @ make! { #[derive(Default)] struct P { at: Vector3 } }
        RigidBody3D::new(); @  @ use outside::*;
        "#,
    );
}

#[test]
fn shared_lane_refuses_a_method_whose_every_candidate_it_refuses() {
    let table = r#"
        x.go(ctx); @ impl A { fn go<API>(&self, CTX) { spawn!(ctx.run, Node2D); } } impl B { fn go<API>(&self, CTX) { f(ctx) } } fn f<API>(CTX) { reparent!(ctx.run, a, b); }
        x.go(ctx); @ trait T { fn go<API>(&self, CTX); } impl T for A { fn go<API>(&self, CTX) { spawn!(ctx.run, Node2D); } }
    "#;
    for row in rows(table) {
        let errors = analyse("#[parallel]", row).unwrap_err();
        assert!(errors[0].message().contains("`spawn!`"), "{row}");
    }
}

#[test]
fn shared_lane_warns_of_what_a_macro_cannot_queue() {
    for (fragment, call, count) in [
        ("expr", "call_method!($c.run, a, b, c)", 1),
        ("ident", "call_method!($c.run, a, b, c)", 1),
        ("expr", "set_local_pos_2d!($c.run, $c.id, p)", 0),
    ] {
        let warnings = warnings_of(&format!(
            "macro_rules! go {{ ($c:{fragment}) => {{\n{call} }} }}
            lifecycle!({{ #[parallel] fn on_update(&self, ctx: &mut C) {{ go!(ctx); go!(ctx); }} }});"
        ));
        assert_eq!(warnings.len(), count, "{call}");
        let expected = "res/a.rs:2:1 a `#[parallel]` hook cannot call `call_method!`";
        assert!(
            warnings.iter().all(|w| w.starts_with(expected)),
            "{warnings:?}"
        );
    }
}

#[test]
fn the_reason_points_at_the_line_that_causes_it() {
    let row = "crate::kit::f(); @  @ pub fn f() {\n  g();\n}\nfn g() {\n    println!();\n}";
    let reason = analyse("", row).unwrap().reason.unwrap();
    assert_eq!(reason.at.to_string(), "res/kit.rs:5:5");
}

#[test]
fn shared_lane_reads_and_queues_and_knows_when_transforms_must_settle() {
    let settled = r#"
        get_global_pos_3d!(ctx.run, NodeID::ROOT);
        set_global_pos_3d!(ctx.run, ctx.id, Vector3::ZERO); look_at_3d!(ctx.run, ctx.id, Vector3::ONE);
        physics_raycast_3d!(ctx.run, Vector3::ZERO, Vector3::ONE, 1.0);
        physics_shape_cast_2d!(ctx.run, s, o, d, 1.0, f); ctx.run.Physics().contacts_3d(ctx.id);
        query!(ctx.run, all(within[Vector3::ZERO, Vector3::ONE]));
        let q = NodeQuery::new(); query!(ctx.run, q);
        twice(ctx, |c| set_local_pos_2d!(c.run, c.id, Vector2::ONE)); @ fn twice<API>(CTX, f: impl Fn(u8)) { f(ctx) }
        x.go(ctx); @ impl A { fn go<API>(&self, CTX) {} } impl B { fn go<API>(&self, CTX) { create_node!(ctx.run, Node2D); } }
    "#;
    let unsettled = r#"
        with_node!(ctx.run, Node3D, NodeID::ROOT, |n| n.position); with_node_mut!(ctx.run, Node3D, ctx.id, |n| ());
        with_state!(ctx.run, crate::kit::S, NodeID::ROOT, |s| ()); @  @ #[State] pub struct S;
        query!(ctx.run, all(tags["a"], base_type[Node3D])); get_var!(ctx.run, NodeID::ROOT, var!("a"));
        signal_emit!(ctx.run, signal!("a"), params![ctx.id]); ctx.run.Signals().emit(signal!("a"), &[]);
        action_down!(ctx.ipt, "a"); ctx.ipt.Mouse().delta(); ctx.run.Physics().apply_force_2d(ctx.id, Vector2::ONE);
        physics_solve_velocity_to_target_2d!(ctx.run, Vector2::ZERO, Vector2::ONE, physics_get_gravity!(ctx.run));
        remove_node!(ctx.run, NodeID::ROOT); tag_add!(ctx.run, ctx.id, "a"); close_app!(ctx.run);
    "#;
    for (table, reads_world_transforms) in [(settled, true), (unsettled, false)] {
        for row in rows(table) {
            let lane = analyse("#[parallel]", row).unwrap().lane;
            assert_eq!(
                lane,
                Lane::Shared {
                    reads_world_transforms
                },
                "{row}"
            );
        }
    }
}

#[test]
fn shared_lane_refuses_what_cannot_be_queued() {
    let table = r#"
        `call_method!` => call_method!(ctx.run, ctx.id, func!("a"), params![]);
        `Scripts().call_method` => ctx.run.Scripts().call_method(ctx.id, "a", &[]);
        `texture_load!` => texture_load!(ctx.res, "res://a.png");
        `locale!` => locale!(ctx.res, "a");
        `ctx.res` => ctx.res.Csv().load("res://a.csv");
        `mouse_capture!` => mouse_capture!(ctx.ipt);
        `Gamepads().set_rumble` => ctx.ipt.Gamepads().set_rumble(0, 1.0, 1.0);
        `bind_player` => ctx.ipt.bind_player(0, PlayerBinding::Kbm);
        `Mouse()` only with => let mouse = ctx.ipt.Mouse(); mouse.hide();
        `physics_move_and_slide_2d!` => physics_move_and_slide_2d!(ctx.run, ctx.id, Vector2::ONE);
        `Physics().apply_gravity_3d` => ctx.run.Physics().apply_gravity_3d(ctx.id, 0.1, 64.0, f);
        `create_nodes!` => create_nodes!(ctx.run, node_collection! { { node = Node2D } });
        `Scene().preload_ready` => ctx.run.Scene().preload_ready(id);
        `scene_load!` => println!("{:?}", scene_load!(ctx.run, "res://a.scn"));
        `spawn!` => spawn!(ctx.run, Node2D, |n| ());
        `reparent!` => query_each!(ctx.run, all(tags["a"]), |id| reparent!(ctx.run, ctx.id, id));
        `set_node_name!` => set_node_name!(ctx.run, ctx.id, "a");
        `script_attach!` => script_attach!(ctx.run, ctx.id, "res://a.rs");
        `Signals().connect` => ctx.run.Signals().connect(ctx.id, s, f, &[]);
        only on `ctx.id` => with_node_mut!(ctx.run, Node2D, NodeID::ROOT, |n| ());
        only on `ctx.id` => set_global_pos_2d!(ctx.run, NodeID::ROOT, Vector2::ONE);
        `S` only on => with_state!(ctx.run, S, NodeID::ROOT, |s| s.n);
        `S` only on => crate::kit::peek(ctx); @  @ use crate::a::*; pub fn peek<API>(CTX) { with_state!(ctx.run, S, NodeID::ROOT, |s| ()); }
    "#;
    for (expected, row) in rows(table).map(|row| row.split_once(" => ").unwrap()) {
        let errors = analyse("#[parallel]", row).unwrap_err();
        assert_eq!(errors.len(), 1, "{row}");
        assert!(errors[0].message().contains(expected), "{}", errors[0]);
    }
}

#[test]
fn a_shared_lane_error_shows_the_chain_of_calls() {
    let row = "self.fire(ctx); @ methods!({ fn fire(&self, CTX) { crate::kit::shoot(ctx) } }); \
        @ pub fn shoot<API>(CTX) {\n  create_node!(ctx.run, Node2D);\n}";
    let error = analyse("#[parallel]", row).unwrap_err().remove(0);
    assert_eq!(error.location().unwrap().to_string(), "res/kit.rs:2:3");
    let chain = "`on_update` (res/a.rs:2:37) -> `fire` (res/a.rs:5:23) -> `shoot` (res/kit.rs:1:8)";
    assert!(error.to_string().contains(chain), "{error}");
}

#[test]
fn a_long_chain_of_doubling_calls_is_read_once() {
    let step = |n: usize| format!("fn f{n}<API>(CTX) {{ f{0}(ctx); f{0}(ctx) }}", n + 1);
    let chain: String = (0..2_000).map(step).collect();
    assert_world(&format!(
        "`dbg!` => f0(ctx); @ {chain} fn f2000<API>(CTX) {{ dbg!() }}"
    ));
}
