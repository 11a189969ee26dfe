//! A bolt or a blast: a circle that flies or grows for a while, and burns the enemies inside it.
use crate::scripts::danger::Circle;
use perro_api::prelude::*;

#[State]
#[derive(Clone, Copy)]
pub struct Shot {
    pub speed: f32,
    pub first_radius: f32,
    pub last_radius: f32,
    pub seconds: f32,
    origin: Vector2,
    heading: Vector2,
    age: f32,
}

lifecycle!({
    fn on_fixed_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let dt = fixed_delta_time!(ctx.run);
        let is_spent = with_state_mut!(ctx.run, Shot, ctx.id, |shot| {
            shot.age += dt;
            shot.age > shot.seconds
        });
        if is_spent == Some(true) {
            remove_node!(ctx.run, ctx.id);
        }
    }

    fn on_update(&self, ctx: &mut ScriptContext<'_, API>) {
        let lag = (1.0 - fixed_step_fraction!(ctx.run)) * fixed_delta_time!(ctx.run);
        let Some(mut shot) = with_state!(ctx.run, Shot, ctx.id, |it| *it) else { return };
        shot.age = (shot.age - lag).max(0.0);
        let (circle, spent) = (shot.circle(), shot.age / shot.seconds);
        with_base_node_mut!(ctx.run, Node2D, ctx.id, |node| {
            node.position = circle.center;
            node.rotation = shot.heading.angle();
            node.scale = Vector2::splat(circle.radius);
            node.modulate.modulate = Color::WHITE.with_alpha(1.0 - spent * spent * spent);
        });
    }
});

impl Shot {
    pub fn launch(&mut self, origin: Vector2, heading: Vector2) {
        (self.origin, self.heading) = (origin, heading);
    }

    pub fn circle(&self) -> Circle {
        let left = 1.0 - self.age / self.seconds;
        Circle {
            center: self.origin + self.heading * (self.speed * self.age),
            radius: lerp(self.last_radius, self.first_radius, left * left),
        }
    }
}
