// Plays the game behind the title: follows the navigation mesh to the nearest toy, and home again.
use crate::dog::{Dog, Wish, level};
use crate::mouth::Mouth;
use perro_api::prelude::*;

/// Toys may lie off the mesh, so this last stretch goes straight.
const POUNCE_RANGE: f32 = 3.0;
const CORNER_RANGE: f32 = 0.7;

pub fn wish<API: ScriptAPI + ?Sized>(ctx: &mut ScriptContext<'_, API>, dog: &Dog, at: Vector3) -> Wish {
    let goals = match with_state!(ctx.run, Mouth, dog.mouth, |mouth| mouth.toy.is_nil()) {
        Some(true) => query!(ctx.run, all(tags["lost"])),
        _ => query!(ctx.run, all(name["Basket"], node_type[Area3D])),
    };
    let places = goals.into_iter().filter_map(|goal| get_global_pos_3d!(ctx.run, goal));
    let Some(goal) = places.min_by(|a, b| at.distance_to(*a).total_cmp(&at.distance_to(*b))) else {
        return Wish::default();
    };
    let map = navmesh_load!(ctx.res, "res://models/island.pnav");
    let options = NavMeshPathOptions { max_snap_distance: POUNCE_RANGE, ..Default::default() };
    let path = navmesh_find_path_3d!(ctx.run, map, at, goal, options);
    let mut corners = path.points.into_iter().skip(1);
    let corner = corners.find(|&corner| level(corner - at).length() > CORNER_RANGE);
    let next = corner.filter(|_| at.distance_to(goal) > POUNCE_RANGE).unwrap_or(goal);
    Wish { way: level(next - at).normalized(), jump: dog.blocked, bark: false }
}
