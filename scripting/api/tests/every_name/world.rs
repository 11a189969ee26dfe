//! Scripts, signals, scenes, time, timers and the window.

use crate::any;
use perro_api::prelude::*;
use perro_api::runtime_api::prelude::FrameRateCap;
use std::borrow::Cow;
use std::time::Duration;

fn scripts<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        Option<u8>:
            with_state!(ctx.run, u8, id, |s| *s), with_state_mut!(ctx.run, u8, id, |s| *s),
            ctx.run.Scripts().with_state::<u8, _, _>(id, |s| *s), ctx.run.Scripts().with_state_mut::<u8, _, _>(id, |s| *s);
        Variant:
            get_var!(ctx.run, id, var!("a")), get_var!(ctx.run, id, "a"), get_var!(ctx.run, id, String::new()),
            ctx.run.Scripts().get_var(id, "a"), call_method!(ctx.run, id, func!("a"), params![]),
            call_method!(ctx.run, id, "a", params![1, "b"]), ctx.run.Scripts().call_method(id, method!("a"), &[]);
        NodeID: get_node_var!(ctx.run, id, var!("a"));
        (): set_var!(ctx.run, id, var!("a"), variant!(1)), ctx.run.Scripts().set_var(id, "a", Variant::Null);
        usize: broadcast_var!(ctx.run, id, var!("a"), variant!(1));
        bool:
            script_attach!(ctx.run, id, "res://a.rs"), ctx.run.Scripts().script_attach(id, any::<ResPathBuf>()),
            ctx.run.Scripts().script_attach_hashed(id, hash_str!("res://a.rs")),
            script_detach!(ctx.run, id), ctx.run.Scripts().script_detach(id), ctx.run.Scripts().remove(id),
            script_set_update_enabled!(ctx.run, id, true), ctx.run.Scripts().set_update_enabled(id, true),
            script_set_fixed_update_enabled!(ctx.run, id, true), ctx.run.Scripts().set_fixed_update_enabled(id, true);
    }
}

fn signals<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    let (sig, func) = (signal!("a"), func!("a"));
    gives! {
        bool:
            signal_connect!(ctx.run, id, sig, func), signal_connect!(ctx.run, id, sig, func, params![1]),
            ctx.run.Signals().connect(id, sig, func, &[]), ctx.run.Signals().signal_connect(id, sig, func, &[]),
            signal_disconnect!(ctx.run, id, sig, func),
            ctx.run.Signals().disconnect(id, sig, func), ctx.run.Signals().signal_disconnect(id, sig, func);
        usize:
            signal_connect_many!(ctx.run, id, [sig], [func]), signal_connect_many!(ctx.run, id, &[sig], vec![func], params![1]),
            ctx.run.Signals().connect_many(id, [sig], [func], &[]), ctx.run.Signals().signal_connect_many(id, [sig], [func], &[]),
            signal_connect_pairs!(ctx.run, id, [("a", "b"), ("c", "d")]), signal_connect_pairs!(ctx.run, id, [("a", "b")], params![1]),
            signal_disconnect_many!(ctx.run, id, [sig], [func]),
            ctx.run.Signals().disconnect_many(id, [sig], [func]), ctx.run.Signals().signal_disconnect_many(id, [sig], [func]),
            signal_emit!(ctx.run, sig), signal_emit!(ctx.run, sig, params![1]),
            ctx.run.Signals().emit(sig, &[]), ctx.run.Signals().signal_emit(sig, &[]);
    }
}

fn scenes<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, ready: PreloadedSceneID) {
    gives! {
        Result<NodeID, String>:
            scene_load!(ctx.run, "res://a.scn"), scene_load!(ctx.run, String::new()), scene_load!(ctx.run, any::<Cow<'static, str>>()),
            scene_load!(ctx.run, res_path!("res://a.scn")), scene_load!(ctx.run, any::<ResPathBuf>()), scene_load!(ctx.run, ready),
            ctx.run.Scene().load("a"), ctx.run.Scene().load_preloaded(ready), ctx.run.Scene().load_hashed(0);
        LoadResult<NodeID>:
            ctx.run.Scene().load_typed("a"), ctx.run.Scene().load_preloaded_typed(ready), ctx.run.Scene().load_hashed_typed(0);
        Result<PreloadedSceneID, String>:
            scene_preload!(ctx.run, "res://a.scn"), ctx.run.Scene().preload("a"), ctx.run.Scene().preload_hashed(0);
        Result<PreloadedSceneID, LoadError>: ctx.run.Scene().preload_typed("a"), ctx.run.Scene().preload_hashed_typed(0);
        bool:
            ctx.run.Scene().preload_ready(ready), ctx.run.Scene().preload_pending(ready),
            scene_drop_preloaded!(ctx.run, "a"), scene_free_preloaded!(ctx.run, ready),
            ctx.run.Scene().drop_preloaded(ready), ctx.run.Scene().drop_preloaded_hashed(0), ctx.run.Scene().free_preloaded(ready),
            scene_assets_ready!(ctx.run), ctx.run.Scene().assets_ready();
        (u32, u32): scene_asset_progress!(ctx.run), ctx.run.Scene().asset_progress();
        u32: scene_assets_pending!(ctx.run), ctx.run.Scene().assets_pending();
    }
}

fn time<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, cost: ProfilingSnapshot) {
    gives! {
        f32:
            delta_time!(ctx.run), ctx.run.Time().delta(), ctx.run.Time().get_delta(),
            fixed_delta_time!(ctx.run), ctx.run.Time().fixed_delta(), ctx.run.Time().get_fixed_delta(),
            delta_time_capped!(ctx.run, 0.1), delta_time_clamped!(ctx.run, 0.0, 0.1),
            elapsed_time!(ctx.run), ctx.run.Time().elapsed(), ctx.run.Time().get_elapsed(),
            fps!(ctx.run), ctx.run.Time().fps(), ctx.run.Time().get_fps(), cost.fps;
        Duration:
            simulation_time!(ctx.run), ctx.run.Time().simulation_time(), ctx.run.Time().get_simulation_time(),
            graphics_time!(ctx.run), ctx.run.Time().graphics_time(), ctx.run.Time().get_graphics_time(),
            frame_time!(ctx.run), ctx.run.Time().frame_time(), ctx.run.Time().get_frame_time(),
            cost.simulation_time, cost.graphics_time, cost.frame_time, cost.draw_gpu_prepare_3d,
            cost.draw_gpu_prepare_3d_frustum, cost.draw_gpu_prepare_3d_hiz, cost.draw_gpu_prepare_3d_indirect,
            cost.draw_gpu_prepare_3d_cull_inputs;
        u32:
            cost.draw_calls_2d, cost.draw_calls_3d, cost.draw_calls_total, cost.sprite_batches_2d,
            cost.sprite_bind_group_switches_2d, cost.draw_batches_3d, cost.pipeline_switches_3d,
            cost.texture_bind_group_switches_3d, cost.draw_instances_3d, cost.draw_material_refs_3d, cost.skip_prepare_3d,
            cost.skip_prepare_3d_frustum, cost.skip_prepare_3d_hiz, cost.skip_prepare_3d_indirect, cost.skip_prepare_3d_cull_inputs;
        ProfilingSnapshot: profiling!(ctx.run), ctx.run.Time().profiling(), ctx.run.Time().get_profiling();
        ():
            timer_start!(ctx.run, Duration::ZERO, "a"), timer_start!(ctx.run, Duration::ZERO, String::new()),
            ctx.run.Timers().start(Duration::ZERO, timer!("a"), timer_started!("a"), timer_finished!(String::new()));
        bool:
            timer_cancel!(ctx.run, "a"), ctx.run.Timers().cancel(timer!("a")),
            timer_is_active!(ctx.run, "a"), ctx.run.Timers().is_active(timer!("a"));
        Option<Duration>: timer_remaining!(ctx.run, "a"), ctx.run.Timers().remaining(timer!("a"));
    }
}

fn window<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    gives! {
        ():
            window_set_title!(ctx.run, "a"), ctx.run.Window().set_title(String::new()),
            window_set_size!(ctx.run, 1_u32, 1_u32), ctx.run.Window().set_size(1, 1),
            window_set_mode!(ctx.run, WindowMode::Windowed), ctx.run.Window().set_mode(WindowMode::BorderlessFullscreen),
            ctx.run.Window().set_windowed(), ctx.run.Window().set_borderless_fullscreen(),
            window_set_frame_rate_cap!(ctx.run, FrameRateCap::Fps(1.0)), ctx.run.Window().set_frame_rate_cap(FrameRateCap::Unlimited),
            ctx.run.Window().set_refresh_rate_cap(), ctx.run.Window().set_unlimited_frame_rate(),
            window_set_frame_rate_limit!(ctx.run, 1.0), ctx.run.Window().set_frame_rate_limit(1.0),
            window_set_cursor_icon!(ctx.run, CursorIcon::Default), ctx.run.Window().set_cursor_icon(CursorIcon::Pointer),
            close_app!(ctx.run), ctx.run.Window().close_app();
        Option<f32>:
            window_get_active_refresh_rate!(ctx.run), ctx.run.Window().active_refresh_rate(), ctx.run.Window().get_active_refresh_rate();
        FrameRateCap: FrameRateCap::RefreshRate;
        CursorIcon: CursorIcon::NotAllowed, CursorIcon::EwResize, CursorIcon::DndAsk, CursorIcon::AllResize;
    }
}
