use perro_assets::Baked;
use perro_math::{BitMask, Vector3};
use proptest::prelude::*;

use super::{ROOMS, at, load, seeded};
use crate::NavMeshPathStatus::{Complete, Failed, Partial};
use crate::path::SCRATCH;
use crate::*;

/// Unit squares, each of the area that `cell` gives; 0 leaves a hole.
fn grid(size: u32, cell: impl Fn(u32, u32) -> u8) -> Baked<NavMesh> {
    let all = |count| (0..count).flat_map(move |z| (0..count).map(move |x| (x, z)));
    let mut data = NavMeshResource3D::default();
    data.mesh.vertices = all(size + 1).map(|(x, z)| at(x as f32, z as f32)).collect();
    for (x, z) in all(size).filter(|&(x, z)| cell(x, z) != 0) {
        let (a, c) = (z * (size + 1) + x, (z + 1) * (size + 1) + x);
        let halves = [[a, a + 1, c + 1], [a, c, c + 1]];
        let layers = BitMask::ALL;
        data.mesh
            .triangles
            .extend(halves.map(|vertices| NavMeshTriangle3D { vertices, layers }));
        data.triangle_areas.extend([cell(x, z); 2]);
    }
    data.bake().unwrap()
}

fn with(edit: impl FnOnce(&mut NavMeshQueryOptions)) -> NavMeshQueryOptions {
    let mut options = NavMeshQueryOptions::default();
    edit(&mut options);
    options
}

fn points(mesh: &Baked<NavMesh>, start: Vector3, end: Vector3) -> Vec<Vector3> {
    mesh.find_path(start, end, &Default::default()).points
}

#[test]
fn a_path_is_its_snapped_ends_and_its_corners() {
    let (mesh, start, far) = (load(ROOMS), at(1.0, 3.0), at(5.0, 7.0));
    assert_eq!(points(&mesh, start, far), [start, at(4.0, 4.0), far]);
    assert_eq!(points(&mesh, far, start), [far, at(4.0, 4.0), start]);
    assert_eq!(points(&mesh, at(-0.5, 3.0), start), [at(0.0, 3.0), start]);
    assert_eq!(points(&mesh, start, start), [start]);
    assert_eq!(points(&mesh, start, at(-1.5, 3.0)), []);
    assert_eq!(points(&mesh, start, at(f32::NAN, 3.0)), []);
    let ground = with(|it| it.path.layers = BitMask(1));
    assert_eq!(mesh.find_path(start, far, &ground).status, Failed);
}

#[test]
fn max_points_cuts_a_path_short() {
    let short = with(|it| it.path.max_points = 2);
    let path = load(ROOMS).find_path(at(0.0, 1.0), at(5.0, 7.0), &short);
    assert_eq!((path.status, path.distance), (Partial, 5.0));
    assert_eq!(path.points, [at(0.0, 1.0), at(4.0, 4.0)]);
}

#[test]
fn a_path_that_is_not_simplified_follows_the_ground() {
    let ridge = load("v 0 0 0\nv 2 3 -2\nv 2 3 2\nv 4 0 0\ntri 0 1 2\ntri 1 2 3");
    let (start, end) = (at(0.0, 0.0), at(4.0, 0.0));
    let path = ridge.find_path(start, end, &with(|it| it.path.simplify = false));
    assert_eq!(path.points, [start, Vector3::new(2.0, 3.0, 0.0), end]);
    assert_eq!(points(&ridge, start, end), [start, end]);
}

#[test]
fn a_link_keeps_to_its_direction_and_layers() {
    let (mesh, start, island) = (load(ROOMS), at(6.0, 1.0), Vector3::new(14.0, 1.0, 1.0));
    let over = [start, at(7.0, 1.0), Vector3::new(13.0, 1.0, 1.0), island];
    assert_eq!(points(&mesh, start, island), over);
    assert_eq!(points(&mesh, island, start), []);
    assert_eq!(
        points(&load(&ROOMS.replace("=no", "=yes")), island, start).len(),
        4
    );
    for options in [
        with(|it| it.use_off_mesh_links = false),
        with(|it| it.path.layers = BitMask(2)),
    ] {
        assert_eq!(mesh.find_path(start, island, &options).status, Failed);
    }
}

#[test]
fn a_link_is_taken_only_where_it_is_cheaper() {
    let count = |cost| {
        let mesh = load(&format!("{ROOMS}link 0 0 3 8 0 3 cost={cost}"));
        points(&mesh, at(0.0, 2.0), at(8.0, 2.0)).len()
    };
    assert_eq!([count(0.1), count(1.0)], [4, 2]);
}

#[test]
fn a_link_lands_on_the_nearest_triangle_of_the_query() {
    let mesh = load(&format!("{ROOMS}link 13 1 1 6 0 4.5"));
    let landing = |layers| {
        let options = with(|it| it.path.layers = BitMask(layers));
        mesh.find_path(at(14.0, 1.0), at(5.0, 3.0), &options).points[2]
    };
    assert_eq!([landing(3), landing(1)], [at(6.0, 4.5), at(6.0, 4.0)]);
}

#[test]
fn dear_ground_is_avoided_and_cheap_ground_sought() {
    let mesh = grid(9, |x, z| {
        if (3..6).contains(&x) && (2..8).contains(&z) {
            2
        } else {
            1
        }
    });
    let (start, end) = (at(0.5, 4.5), at(8.5, 4.5));
    let priced = |area, multiplier| {
        let options = with(|it| it.area_costs.push(NavMeshAreaCost { area, multiplier }));
        mesh.find_path(start, end, &options).points
    };
    let around = [start, at(3.0, 2.0), at(6.0, 2.0), end];
    assert_eq!(priced(2, 10.0), around);
    assert_eq!(priced(2, f32::INFINITY), around);
    assert_eq!(priced(1, 0.1), around);
    assert_eq!(priced(3, 10.0), [start, end]);
}

#[test]
fn an_obstacle_closes_its_triangles_for_one_query() {
    let (mesh, start, end) = (grid(9, |_, _| 1), at(0.5, 4.5), at(8.5, 4.5));
    let past = |obstacle| mesh.find_path(start, end, &with(|it| it.obstacles.push(obstacle)));
    let wall = NavMeshObstacle3D::Aabb {
        min: at(4.0, 2.0),
        max: at(5.0, 9.0),
    };
    assert_eq!(past(wall).points, [start, at(4.0, 2.0), at(5.0, 2.0), end]);
    let disc = |radius| NavMeshObstacle3D::Circle {
        center: at(4.5, 4.5),
        radius,
    };
    assert!(past(disc(1.0)).distance > 8.2);
    assert_eq!(past(disc(5.0)).status, Failed);
    assert_eq!(points(&mesh, start, end), [start, end]);
}

#[test]
fn a_point_is_projected_to_its_own_storey() {
    let floor = |y, first: u32| {
        format!(
            "v 0 {y} 0\nv 4 {y} 0\nv 0 {y} 4\ntri {first} {} {}\n",
            first + 1,
            first + 2
        )
    };
    let mesh = load(&(floor(0, 0) + &floor(3, 3)));
    let project = |x, y| mesh.project_point(Vector3::new(x, y, 1.0), 1.0);
    assert_eq!(project(1.0, 1.0), Some(at(1.0, 1.0)));
    assert_eq!(project(1.0, 50.0), Some(Vector3::new(1.0, 3.0, 1.0)));
    assert_eq!(project(-0.5, 2.0), Some(Vector3::new(0.0, 3.0, 1.0)));
    assert_eq!(project(-1.5, 0.0), None);
}

#[test]
fn three_triangles_may_meet_at_an_edge() {
    let mesh =
        load("v 0 0 0\nv 0 0 2\nv -2 0 1\nv 2 0 1\nv 2 4 1\ntri 0 1 2\ntri 0 1 3\ntri 0 1 4");
    for end in [at(1.0, 1.0), Vector3::new(1.0, 2.0, 1.0)] {
        assert_eq!(points(&mesh, at(-1.0, 1.0), end), [at(-1.0, 1.0), end]);
    }
}

#[test]
fn a_query_visits_little_of_200_000_triangles() {
    let mesh = grid(320, |x, _| u8::from(x != 310));
    let visited = || SCRATCH.with_borrow(|it| it.search.steps.len());
    assert!(mesh.triangles.len() > 200_000);
    for (start, end) in [
        (at(3.3, 7.9), at(300.2, 211.4)),
        (at(0.0, 300.0), at(300.0, 0.0)),
    ] {
        assert_eq!(points(&mesh, start, end), [start, end]);
        assert!(visited() < 15_000, "{}", visited());
    }
    assert_eq!(points(&mesh, at(1.0, 1.0), at(315.0, 1.0)), []);
    assert_eq!(visited(), 0);
}

#[test]
fn a_long_way_round_a_wall_bends_only_at_the_wall() {
    let mesh = grid(100, |x, z| u8::from(x != 50 || z < 10));
    for (start, end) in [
        (at(3.3, 90.1), at(95.5, 71.2)),
        (at(40.0, 99.0), at(60.0, 30.0)),
    ] {
        let mut around = [start, at(50.0, 10.0), at(51.0, 10.0), end];
        assert_eq!(points(&mesh, start, end), around);
        around.reverse();
        assert_eq!(points(&mesh, end, start), around);
    }
}

/// The true shortest distance between the first two of `places`, by lines that are `clear`.
fn shortest(places: &[Vector3], clear: impl Fn(Vector3, Vector3) -> bool) -> f32 {
    let mut open: Vec<_> = places.iter().map(|&it| (it, f32::INFINITY)).collect();
    open[0].1 = 0.0;
    loop {
        open.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (here, cost) = open.pop().unwrap();
        if here == places[1] || cost.is_infinite() {
            return cost;
        }
        for (there, best) in &mut open {
            let through = cost + (*there - here).length();
            if through < *best && clear(here, *there) {
                *best = through;
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn paths_among_pillars_stay_on_the_mesh_and_near_the_shortest(
        pillars in prop::collection::vec((0..4u32, 0..4u32), 0..10),
        ends in [(0..=26u32, 0..=26u32), (0..=26u32, 0..=26u32)],
    ) {
        let is_hole = |x, z| x % 3 != 0 && z % 3 != 0 && pillars.contains(&(x / 3, z / 3));
        let mesh = grid(13, |x, z| u8::from(!is_hole(x, z)));
        let [start, end] = ends.map(|(x, z)| {
            mesh.project_point(at(x as f32 / 2.0, z as f32 / 2.0), 9.0).unwrap()
        });
        let lows: Vec<_> = pillars.iter().map(|&(x, z)| at((3 * x + 1) as f32, (3 * z + 1) as f32)).collect();
        let clear = |a: Vector3, b: Vector3| lows.iter().all(|low| {
            let inside = |a: f32, b: f32, low: f32| {
                let [p, q] = [low + 0.001, low + 1.999].map(|wall| (wall - a) / (b - a));
                (p.min(q), p.max(q))
            };
            let (x, z) = (inside(a.x, b.x, low.x), inside(a.z, b.z, low.z));
            x.0.max(z.0).max(0.0) >= x.1.min(z.1).min(1.0)
        });
        let posts = [at(0.0, 0.0), at(2.0, 0.0), at(0.0, 2.0), at(2.0, 2.0)];
        let posts = lows.iter().flat_map(|&low| posts.map(|it| low + it));
        let best = shortest(&[start, end].into_iter().chain(posts).collect::<Vec<_>>(), clear);
        for simplify in [true, false] {
            let path = mesh.find_path(start, end, &with(|it| it.path.simplify = simplify));
            prop_assert_eq!(path.status, Complete);
            let is_post = |it: &Vector3| lows.iter().any(|&low| (*it - low - at(1.0, 1.0)).length_squared() == 2.0);
            let mut bends = path.points.array_windows().map(|[_, bend, _]| bend);
            prop_assert!(!simplify || bends.all(is_post), "{path:?}");
            prop_assert_eq!((path.points[0], path.points[path.points.len() - 1]), (start, end));
            prop_assert!(path.points.array_windows().all(|&[a, b]| clear(a, b)), "{path:?}");
            prop_assert!(path.distance <= 1.1 * best, "{best} {path:?}");
        }
    }
}
