//! Physics.

use crate::any;
use perro_api::prelude::*;
use perro_api::runtime_api::sub_apis::{PhysicsContact2D, PhysicsContact3D};
use perro_api::runtime_api::{
    physics_contacts_2d, physics_contacts_3d, physics_raycast_2d, physics_shape_cast_2d,
    physics_shape_cast_3d,
};

fn filter() -> PhysicsQueryFilter {
    PhysicsQueryFilter {
        layers: BitMask::ALL,
        mask: BitMask::NONE,
        include_areas: true,
        exclude_nodes: vec![NodeID::ROOT],
    }
}

fn settings<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID) {
    gives! {
        f32:
            physics_get_gravity!(ctx.run), ctx.run.Physics().get_gravity(),
            physics_get_coefficient!(ctx.run), ctx.run.Physics().get_coefficient();
        ():
            physics_set_gravity!(ctx.run, 1.0), ctx.run.Physics().set_gravity(1.0),
            physics_set_coefficient!(ctx.run, 1.0), ctx.run.Physics().set_coefficient(1.0),
            physics_pause!(ctx.run, true), ctx.run.Physics().pause(true);
        Option<f32>: physics_get_body_gravity_scale!(ctx.run, id), ctx.run.Physics().get_body_gravity_scale(id);
        bool:
            physics_set_body_gravity_scale!(ctx.run, id, 1.0), ctx.run.Physics().set_body_gravity_scale(id, 1.0),
            physics_is_paused!(ctx.run), ctx.run.Physics().is_paused();
    }
}

fn space_2d<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID, v: Vector2) {
    let (ray, swept) = (any::<PhysicsRayHit2D>(), any::<PhysicsShapeHit2D>());
    let (contact, arcs) = (any::<PhysicsContact2D>(), any::<PhysicsLaunchSolution2D>());
    let (moved, slid) = (any::<PhysicsMoveResult2D>(), any::<PhysicsSlideResult2D>());
    let PhysicsBodyPrediction2D {
        position,
        velocity,
        rotation: _,
        angular_velocity: _,
    } = any();
    gives! {
        bool:
            apply_force!(ctx.run, id, v), ctx.run.Physics().apply_force(id, v), ctx.run.Physics().apply_force_2d(id, v),
            apply_impulse!(ctx.run, id, v), ctx.run.Physics().apply_impulse(id, v), ctx.run.Physics().apply_impulse_2d(id, v),
            ctx.run.Physics().emit_force_2d(PhysicsForceEmitter2D::new()), moved.clipped;
        Option<PhysicsRayHit2D>:
            physics_raycast_2d!(ctx.run, v, v, 1.0), physics_raycast_2d!(ctx.run, v, v, 1.0, filter()),
            ctx.run.Physics().raycast_2d(v, v, 1.0), ctx.run.Physics().raycast_2d_filtered(v, v, 1.0, filter()),
            physics_raycast_2d_with_areas!(ctx.run, v, v, 1.0), ctx.run.Physics().raycast_2d_with_areas(v, v, 1.0),
            physics_raycast_2d_without_areas!(ctx.run, v, v, 1.0), ctx.run.Physics().raycast_2d_without_areas(v, v, 1.0);
        Option<PhysicsShapeHit2D>:
            physics_shape_cast_2d!(ctx.run, any::<Shape2D>(), v, v, 1.0, filter()),
            ctx.run.Physics().shape_cast_2d(any(), v, v, 1.0, filter()), moved.hit;
        Option<PhysicsMoveResult2D>:
            physics_move_body_2d!(ctx.run, id, v), physics_move_body_2d!(ctx.run, id, v, 0.1, filter()),
            ctx.run.Physics().move_body_2d(id, v, 0.1, filter()),
            physics_apply_gravity_2d!(ctx.run, id, 0.1), physics_apply_gravity_2d!(ctx.run, id, 0.1, 9.0, filter()),
            ctx.run.Physics().apply_gravity_2d(id, 0.1, 9.0, filter());
        Option<PhysicsSlideResult2D>:
            physics_move_and_slide_2d!(ctx.run, id, v), physics_move_and_slide_2d!(ctx.run, id, v, filter()),
            ctx.run.Physics().move_and_slide_2d(id, v, filter());
        Vec<PhysicsContact2D>: physics_contacts_2d!(ctx.run, id), ctx.run.Physics().contacts_2d(id);
        Option<Vector2>:
            physics_solve_velocity_to_target_2d!(ctx.run, v, v, 1.0),
            physics_solve_velocity_to_target_2d!(ctx.run, v, v, 1.0, v),
            ctx.run.Physics().solve_velocity_to_target_2d(v, v, 1.0, v);
        Option<PhysicsLaunchSolution2D>:
            physics_solve_launch_velocity_2d!(ctx.run, v, v, 1.0, 1.0),
            physics_solve_launch_velocity_2d!(ctx.run, v, v, 1.0, 1.0, v),
            ctx.run.Physics().solve_launch_velocity_2d(v, v, 1.0, 1.0, v);
        Option<PhysicsBodyPrediction2D>:
            physics_predict_body_2d!(ctx.run, id, 1.0), physics_predict_body_2d!(ctx.run, id, 1.0, v),
            ctx.run.Physics().predict_body_2d(id, 1.0, v);
        Vector2:
            ray.point, ray.normal, swept.point, contact.point, contact.normal, moved.position, slid.position,
            slid.remainder, arcs.low, arcs.high, position, velocity;
        NodeID: ray.node, swept.node, contact.node, slid.hits[0].node;
        f32: ray.distance, swept.distance, contact.impulse;
    }
}

fn space_3d<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, id: NodeID, v: Vector3) {
    let (ray, swept) = (any::<PhysicsRayHit3D>(), any::<PhysicsShapeHit3D>());
    let (contact, arcs) = (any::<PhysicsContact3D>(), any::<PhysicsLaunchSolution3D>());
    let (moved, slid) = (any::<PhysicsMoveResult3D>(), any::<PhysicsSlideResult3D>());
    let PhysicsBodyPrediction3D {
        position,
        velocity,
        rotation: _,
        angular_velocity: _,
    } = any();
    gives! {
        bool:
            apply_force!(ctx.run, id, v), ctx.run.Physics().apply_force(id, v), ctx.run.Physics().apply_force_3d(id, v),
            apply_impulse!(ctx.run, id, v), ctx.run.Physics().apply_impulse(id, v), ctx.run.Physics().apply_impulse_3d(id, v),
            ctx.run.Physics().emit_force_3d(PhysicsForceEmitter3D::new()), moved.clipped;
        Option<PhysicsRayHit3D>:
            physics_raycast_3d!(ctx.run, v, v, 1.0), physics_raycast_3d!(ctx.run, v, v, 1.0, filter()),
            ctx.run.Physics().raycast_3d(v, v, 1.0), ctx.run.Physics().raycast_3d_filtered(v, v, 1.0, filter()),
            physics_raycast_3d_with_areas!(ctx.run, v, v, 1.0), ctx.run.Physics().raycast_3d_with_areas(v, v, 1.0),
            physics_raycast_3d_without_areas!(ctx.run, v, v, 1.0), ctx.run.Physics().raycast_3d_without_areas(v, v, 1.0);
        Option<PhysicsShapeHit3D>:
            physics_shape_cast_3d!(ctx.run, any::<Shape3D>(), v, v, 1.0, filter()),
            ctx.run.Physics().shape_cast_3d(any(), v, v, 1.0, filter()), moved.hit;
        Option<PhysicsMoveResult3D>:
            physics_move_body_3d!(ctx.run, id, v), physics_move_body_3d!(ctx.run, id, v, 0.1, filter()),
            ctx.run.Physics().move_body_3d(id, v, 0.1, filter()),
            physics_apply_gravity_3d!(ctx.run, id, 0.1), physics_apply_gravity_3d!(ctx.run, id, 0.1, 9.0, filter()),
            ctx.run.Physics().apply_gravity_3d(id, 0.1, 9.0, filter());
        Option<PhysicsSlideResult3D>:
            physics_move_and_slide_3d!(ctx.run, id, v), physics_move_and_slide_3d!(ctx.run, id, v, filter()),
            ctx.run.Physics().move_and_slide_3d(id, v, filter());
        Vec<PhysicsContact3D>: physics_contacts_3d!(ctx.run, id), ctx.run.Physics().contacts_3d(id);
        Option<Vector3>:
            physics_solve_velocity_to_target_3d!(ctx.run, v, v, 1.0),
            physics_solve_velocity_to_target_3d!(ctx.run, v, v, 1.0, v),
            ctx.run.Physics().solve_velocity_to_target_3d(v, v, 1.0, v);
        Option<PhysicsLaunchSolution3D>:
            physics_solve_launch_velocity_3d!(ctx.run, v, v, 1.0, 1.0),
            physics_solve_launch_velocity_3d!(ctx.run, v, v, 1.0, 1.0, v),
            ctx.run.Physics().solve_launch_velocity_3d(v, v, 1.0, 1.0, v);
        Option<PhysicsBodyPrediction3D>:
            physics_predict_body_3d!(ctx.run, id, 1.0), physics_predict_body_3d!(ctx.run, id, 1.0, v),
            ctx.run.Physics().predict_body_3d(id, 1.0, v);
        Vector3:
            ray.point, ray.normal, swept.point, contact.point, contact.normal, moved.position, slid.position,
            slid.remainder, arcs.low, arcs.high, position, velocity;
        NodeID: ray.node, swept.node, contact.node, slid.hits[0].node;
        f32: ray.distance, swept.distance, contact.impulse;
    }
}
