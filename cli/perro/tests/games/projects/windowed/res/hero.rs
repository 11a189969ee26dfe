// Each key asks one thing of the engine, and what the player does is printed.
use perro_api::prelude::*;

#[State]
struct Hero {
    viewport: Vector2,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        if std::env::var_os("UNCAPPED").is_some() {
            window_set_frame_rate_cap!(ctx.run, FrameRateCap::Unlimited);
        }
        // A slow load: it lasts for as long as this file is there.
        let busy = std::env::var("BUSY_WHILE").unwrap_or_default();
        while std::path::Path::new(&busy).exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        obey(ctx);
        let size = viewport_size!(ctx.ipt);
        let old = with_state_mut!(ctx.run, Hero, ctx.id, |s| std::mem::replace(&mut s.viewport, size));
        if old != Some(size) {
            println!("viewport {}x{}", size.x, size.y);
        }
        for text in ctx.ipt.Keyboard().state().text_inputs() {
            println!("typed {text}");
        }
        let (at, by, wheel) = (mouse_position!(ctx.ipt), mouse_delta!(ctx.ipt), mouse_wheel!(ctx.ipt));
        if mouse_pressed!(ctx.ipt, MouseButton::Right) {
            println!("clicked {:.2} {:.2}", at.x, at.y);
        }
        if wheel.y > 0.0 {
            println!("scrolled up");
        }
        if mouse_mode!(ctx.ipt) == MouseMode::Captured && by != Vector2::ZERO {
            println!("turned {} {}", by.x, by.y);
        }
    }

    fn on_removal(&self, _ctx: &mut ScriptContext<'_, API>) {
        println!("removed");
    }
});

fn obey<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>) {
    if key_pressed!(ctx.ipt, KeyCode::ArrowRight) {
        with_node_mut!(ctx.run, Sprite2D, ctx.id, |hero| hero.position.x += 480.0);
    }
    if key_down!(ctx.ipt, KeyCode::ArrowUp) {
        let (at, size) = (Vector2::new(0.25, 0.74), Vector2::new(160.0, 160.0));
        ctx.res.Draw2D().rect(at, size, [0.0, 1.0, 0.0, 1.0]);
    }
    if key_pressed!(ctx.ipt, KeyCode::F1) {
        window_set_title!(ctx.run, "Renamed\0");
        window_set_size!(ctx.run, 320, 180);
        window_set_cursor_icon!(ctx.run, CursorIcon::Crosshair);
    }
    if key_pressed!(ctx.ipt, KeyCode::F2) {
        mouse_capture!(ctx.ipt);
    }
    if key_pressed!(ctx.ipt, KeyCode::F3) {
        post_processing_add!(ctx.res, PostProcessEffect::BlackWhite { amount: 1.0 });
    }
    if key_pressed!(ctx.ipt, KeyCode::F4) {
        post_processing_clear!(ctx.res);
    }
    if key_pressed!(ctx.ipt, KeyCode::F5) {
        enable_colorblind_filter!(ctx.res, ColorBlindFilter::Achroma, 1.0);
    }
    if key_pressed!(ctx.ipt, KeyCode::Escape) {
        close_app!(ctx.run);
    }
}
