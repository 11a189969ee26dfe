//! Cost follows what changed, and our own part of a steady step allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, through `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_during(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn edits_rays_and_results_allocate_nothing_in_a_steady_step() {
    let mut game = Game::new();
    game.floor();
    let cubes = [0.0, 2.0, 4.0].map(|x| game.cube(v(x, 50.0, 0.0)));
    let platforms =
        [9.0, 11.0, 13.0].map(|z| game.add::<StaticBody3D>(v(0.0, 3.0, z), cube(1.0, 1.0, 1.0)));
    game.nodes().reparent(cubes[0], cubes[1]);
    let time = *game.resources.get::<Time>().unwrap();
    let filter = PhysicsQueryFilter::default();
    let mut step = || {
        platforms
            .iter()
            .for_each(|&id| game.place(id, |it| it.position.x += 0.5));
        game.tune(cubes[2], |it| it.linear_velocity.x += 0.1);
        game.both(|physics, nodes| {
            // Rapier frees its list of edited bodies in each step; let it grow back uncounted.
            physics.deep().world.bodies.iter_mut().for_each(drop);
            let before = allocations_during(|| {
                physics.push(cubes[0], Push::Force(v(0.0, 1.0, 0.0)));
                physics.settle(nodes);
                assert!(
                    physics
                        .three
                        .cast(None, v(-9.0, 9.0, 0.0), DOWN, 99.0, &filter)
                        .is_some()
                );
            });
            let pull = allocations_during(|| physics.pull(nodes, &time));
            physics.step();
            [before, pull, allocations_during(|| physics.write(nodes))]
        })
    };
    assert!(step()[0] > 0, "the counter sees allocations");
    (0..8).for_each(|_| _ = step());
    assert_eq!([(); 20].map(|()| step()), [[0; 3]; 20]);
}

#[test]
fn a_world_at_rest_skips_rapier_even_when_its_nodes_are_touched() {
    let mut game = Game::new();
    assert!(!game.physics().three.is_busy());
    let (floor, cube) = (game.floor(), game.cube(v(0.0, 0.5, 0.0)));
    game.run(60);
    assert_eq!(allocations_during(|| game.run(10)), 0);

    let shape = game.shape_of(cube);
    game.tune(cube, |it| it.visible = false);
    game.edit(floor, |_: &mut StaticBody3D| {});
    game.edit(shape, |it: &mut CollisionShape3D| it.debug = true);
    game.under(0.0, 0.0);
    assert!(!game.physics().three.is_busy());
}

#[test]
fn removed_nodes_leave_nothing_behind() {
    let mut game = Game::new();
    game.floor();
    for steps in [0, 1, 3] {
        let cube = game.cube(v(0.0, 0.5, 0.0));
        game.run(steps);
        game.physics().push(cube, Push::Force(Vector3::ONE));
        game.nodes().remove(cube);
    }
    game.run(1);
    let world = &game.physics().deep().world;
    assert_eq!((world.bodies.len(), world.colliders.len()), (1, 1));
}
