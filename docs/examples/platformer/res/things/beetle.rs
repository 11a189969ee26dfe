//! Walks to and fro, and turns where a ray finds a wall, or no ground.
use perro_api::{prelude::*, tween::*};

const SPEED: f32 = 24.0;
const FEELER: f32 = 10.0;
/// The earth and the planks are on this layer, and the hero is not.
const FOOTING: BitMask = bitmask!([2]);

#[State]
struct Beetle {
    pub sprite: NodeID,
    #[default = -1.0]
    heading: f32,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let (sprite, mut heading) =
            with_state!(ctx.run, Beetle, ctx.id, |it| (it.sprite, it.heading)).unwrap_or_default();
        let at = get_global_pos_2d!(ctx.run, ctx.id).unwrap_or_default();
        let level = PhysicsQueryFilter { include_areas: false, layers: FOOTING, ..Default::default() };
        let ahead = Vector2::X * heading;
        let wall = physics_raycast_2d!(ctx.run, at, ahead, FEELER, level.clone());
        let ground = physics_raycast_2d!(ctx.run, at + ahead * FEELER, -Vector2::Y, FEELER, level);
        if wall.is_some() || ground.is_none() {
            heading = -heading;
            with_state_mut!(ctx.run, Beetle, ctx.id, |it| it.heading = heading);
        }
        let stride = heading * SPEED * fixed_delta_time!(ctx.run);
        set_global_pos_2d!(ctx.run, ctx.id, at + Vector2::X * stride);
        with_node_mut!(ctx.run, AnimatedSprite2D, sprite, |it| it.flip_x = heading < 0.0);
    }
});

methods!({
    pub fn flatten(&self, ctx: &mut ScriptContext<'_, API>) {
        script_set_fixed_update_enabled!(ctx.run, ctx.id, false);
        tag_remove!(ctx.run, ctx.id, "danger");
        with_node_mut!(ctx.run, Area2D, ctx.id, |it| it.enabled = false);
        let sprite = with_state!(ctx.run, Beetle, ctx.id, |it| it.sprite).unwrap_or_default();
        let flatten = Tween::new()
            .to(sprite, |it: &mut Node2D| &mut it.scale, Vector2::new(1.4, 0.3), 0.1)
            .with(sprite, |it: &mut Node2D| &mut it.position.y, -6.0, 0.1)
            .to(sprite, |it: &mut Node2D| &mut it.modulate.modulate, Color::WHITE.with_alpha(0.0), 0.5);
        tween_start!(ctx.run, flatten);
    }
});
