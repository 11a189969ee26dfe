//! Turns a level's plan, a character for each cell, into tiles and things.
use crate::game::load;
use perro_api::prelude::*;

const CELL: f32 = 16.0;
const EMPTY: i32 = -1;
const PLANK: i32 = 8;
const WATER: i32 = 9;
/// What grows on bare earth, at random.
const PLANTS: [i32; 7] = [10, 10, 11, 12, EMPTY, EMPTY, EMPTY];
const THINGS: [(u8, &str); 8] = [
    (b'*', "res://things/firefly.scn"),
    (b'b', "res://things/beetle.scn"),
    (b'^', "res://things/thorns.scn"),
    (b'm', "res://things/mushroom.scn"),
    (b'-', "res://things/ferry.scn"),
    (b'l', "res://things/lantern.scn"),
    (b'T', "res://things/tree.scn"),
    (b'H', "res://things/home.scn"),
];

#[State]
struct Level {
    /// Rows from the top: `#` is earth, `=` a plank, `~` water and `P` the pup. [`THINGS`] has the rest.
    pub plan: Vec<String>,
    pub backdrop: TextureID,
    pub planks: NodeID,
    pub hero: NodeID,
    pub camera: NodeID,
}

lifecycle!({
    fn on_init(&self, ctx: &mut ScriptContext<'_, API>) {
        let Some(Level { plan, backdrop, planks, hero, camera }) =
            with_state_mut!(ctx.run, Level, ctx.id, std::mem::take)
        else {
            return;
        };
        let (width, height) = (plan.first().map_or(0, String::len), plan.len());
        let cells = || (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
        // Beyond the plan there is earth, so that it has no edge there.
        let at = |column: usize, row: usize| {
            plan.get(row).and_then(|line| line.as_bytes().get(column)).copied().unwrap_or(b'#')
        };

        let ground = cells().map(|(column, row)| match at(column, row) {
            b'#' => {
                let open = |right, down| {
                    i32::from(at(column.wrapping_add_signed(right), row.wrapping_add_signed(down)) != b'#')
                };
                open(0, -1) + 2 * open(-1, 0) + 4 * open(1, 0)
            }
            b'~' => WATER,
            b'.' | b'T' if at(column, row + 1) == b'#' => PLANTS[rand_u32(column as u32) as usize % PLANTS.len()],
            _ => EMPTY,
        });
        let boards = cells().map(|(column, row)| if at(column, row) == b'=' { PLANK } else { EMPTY });
        for (map, tiles) in [(ctx.id, ground.collect()), (planks, boards.collect())] {
            with_node_mut!(ctx.run, TileMap2D, map, |map| (map.width, map.height, map.tiles) =
                (width as u32, height as u32, tiles));
        }

        for (column, row) in cells() {
            let (symbol, place) = (at(column, row), Vector2::new(column as f32, -(row as f32)) * CELL);
            if symbol == b'P' {
                set_local_pos_2d!(ctx.run, hero, place);
            } else if let Some((_, path)) = THINGS.iter().find(|thing| thing.0 == symbol) {
                let thing = load(ctx, path, ctx.id);
                set_local_pos_2d!(ctx.run, thing, place);
            }
        }

        // The first and the last column are walls, which stay out of sight.
        let top_left = Vector2::new(0.5, 0.5) * CELL;
        let bottom_right = Vector2::new(width as f32 - 1.5, 0.5 - height as f32) * CELL;
        call_method!(ctx.run, hero, func!("begin"), params![bottom_right.y]);
        call_method!(ctx.run, camera, func!("begin"), params![top_left, bottom_right, backdrop]);
    }
});
