//! Parry's queries, with a bound on one of them.
//!
//! Rapier sweeps a fast body by `cast_shapes_nonlinear` wherever a cylinder or a cone takes part.
//! From a touch, that samples the step once for each thickness of the shapes that is travelled,
//! and never ends if those times are too close to add up.

use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, Pose, Shape, Vector};

/// A sweep that would take more ends at its first touch.
const MOST_SAMPLES: f32 = 4096.0;

pub struct Dispatcher;

/// Passes on queries about two shapes as they are.
macro_rules! forward {
    ($($name:ident($($arg:ident: $Arg:ty),*) -> $Value:ty;)*) => {$(
        #[inline]
        fn $name(&self, $($arg: $Arg),*) -> Result<$Value, Unsupported> {
            DefaultQueryDispatcher.$name($($arg),*)
        }
    )*};
}

impl QueryDispatcher for Dispatcher {
    forward! {
        intersection_test(at: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        distance(at: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        contact(at: &Pose, a: &dyn Shape, b: &dyn Shape, reach: f32) -> Option<Contact>;
        closest_points(at: &Pose, a: &dyn Shape, b: &dyn Shape, reach: f32) -> ClosestPoints;
        cast_shapes(
            at: &Pose, velocity: Vector, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
    }

    fn cast_shapes_nonlinear(
        &self,
        of_a: &NonlinearRigidMotion,
        a: &dyn Shape,
        of_b: &NonlinearRigidMotion,
        b: &dyn Shape,
        start: f32,
        end: f32,
        stops: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        let thickness = a.ccd_thickness() + b.ccd_thickness();
        let rate =
            of_a.linvel.distance(of_b.linvel) / thickness + of_a.angvel.distance(of_b.angvel);
        let stops = stops || rate * (end - start) > MOST_SAMPLES;
        DefaultQueryDispatcher.cast_shapes_nonlinear(of_a, a, of_b, b, start, end, stops)
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    forward! {
        contact_manifolds(
            at: &Pose, a: &dyn Shape, b: &dyn Shape, reach: f32,
            out: &mut Vec<ContactManifold>, workspace: &mut Option<ContactManifoldsWorkspace>
        ) -> ();
        contact_manifold_convex_convex(
            at: &Pose, a: &dyn Shape, b: &dyn Shape,
            on_a: Option<&dyn NormalConstraints>, on_b: Option<&dyn NormalConstraints>,
            reach: f32, out: &mut ContactManifold
        ) -> ();
    }
}
