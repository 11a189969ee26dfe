//! Follows the hero within the level, and slides its children, the backdrop's layers, at their own speeds.
use perro_api::prelude::*;

/// The canvas, in world units.
const VIEW: Vector2 = Vector2::new(320.0, 180.0);
const LOOK_AHEAD: Vector2 = Vector2::new(36.0, -4.0);
const STIFFNESS: f32 = 6.0;
/// For each layer, its share of the ground's speed.
const PARALLAX: [f32; 4] = [0.0, 0.08, 0.22, 0.45];
/// The width after which a layer's picture repeats.
const REPEAT: f32 = 384.0;

#[State]
struct Camera {
    pub target: NodeID,
    top_left: Vector2,
    bottom_right: Vector2,
    /// Where it looked at the last two fixed steps.
    before: Vector2,
    now: Vector2,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let (goal, dt) = (self.goal(ctx), fixed_delta_time!(ctx.run));
        with_state_mut!(ctx.run, Camera, ctx.id, |it| (it.before, it.now) =
            (it.now, it.now.lerped(goal, STIFFNESS * dt)));
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        // The hero is drawn between two steps, so the camera must be too. It blends by hand, since
        // the layers wrap round by where it is drawn.
        let fraction = fixed_step_fraction!(ctx.run);
        let view = with_state!(ctx.run, Camera, ctx.id, |it| (it.before.lerped(it.now, fraction), it.bottom_right.y));
        let (at, bottom) = view.unwrap_or_default();
        set_local_pos_2d!(ctx.run, ctx.id, at);
        let climb = at.y - (bottom + VIEW.y / 2.0);
        for (layer, share) in get_children!(ctx.run, ctx.id).into_iter().zip(PARALLAX) {
            let slide = repeat(at.x * share + REPEAT / 2.0, REPEAT) - REPEAT / 2.0;
            set_local_pos_2d!(ctx.run, layer, Vector2::new(-slide, -climb * share));
        }
    }
});

methods!({
    pub fn begin(
        &self,
        ctx: &mut ScriptContext<'_, API>,
        top_left: Vector2,
        bottom_right: Vector2,
        backdrop: TextureID,
    ) {
        with_state_mut!(ctx.run, Camera, ctx.id, |it| (it.top_left, it.bottom_right) = (top_left, bottom_right));
        let goal = self.goal(ctx);
        with_state_mut!(ctx.run, Camera, ctx.id, |it| (it.before, it.now) = (goal, goal));
        for layer in get_children!(ctx.run, ctx.id) {
            with_node_mut!(ctx.run, Sprite2D, layer, |sprite| sprite.texture = backdrop);
        }
    }

    fn goal(&self, ctx: &mut ScriptContext<'_, API>) -> Vector2 {
        let state = with_state!(ctx.run, Camera, ctx.id, |it| (it.target, it.top_left, it.bottom_right));
        let (target, top_left, bottom_right) = state.unwrap_or_default();
        let wish = get_global_pos_2d!(ctx.run, target).unwrap_or_default() + LOOK_AHEAD;
        // A window of another shape than the canvas shows more of the world.
        let window = get_viewport_size!(ctx.res) / VIEW;
        let half = VIEW / 2.0 * window / window.x.min(window.y);
        Vector2::new(
            wish.x.min(bottom_right.x - half.x).max(top_left.x + half.x),
            wish.y.min(top_left.y - half.y).max(bottom_right.y + half.y),
        )
    }
});
