//! Works out the edges, the islands, the search tree and where links land.

use glam::Vec3;
use perro_assets::Baked;

use crate::mesh::{Landing, Link, Triangle};
use crate::tree::{self, Bounds};
use crate::{NavMesh, NavMeshError, NavMeshLink3D, NavMeshResource3D};

impl NavMeshResource3D {
    /// Checks the data and gives its stored form.
    #[doc(hidden)]
    pub fn bake(&self) -> Result<Baked<NavMesh>, NavMeshError> {
        store(&NavMesh::new(self)?)
    }
}

fn store(mesh: &NavMesh) -> Result<Baked<NavMesh>, NavMeshError> {
    Baked::new(mesh).map_err(|_| NavMeshError::TooLarge)
}

impl NavMesh {
    pub(crate) fn new(data: &NavMeshResource3D) -> Result<Self, NavMeshError> {
        data.validate()?;
        let vertex = |index: u32| Vec3::from(data.mesh.vertices[index as usize]);
        let given = &data.mesh.triangles;
        let boxes = given
            .iter()
            .map(|it| Bounds::of(it.vertices.map(vertex), it.layers.0));
        let (bounds, leaves) = tree::build(&boxes.collect::<Vec<_>>());
        let triangles = given.iter().enumerate().map(|(index, it)| Triangle {
            corners: it.vertices,
            edges: [0; 3],
            layers: it.layers.0,
            islands: [0; 2],
            area: data.triangle_areas.get(index).copied().unwrap_or(1),
        });
        let mut mesh = Self {
            vertices: data
                .mesh
                .vertices
                .iter()
                .map(|&it| Vec3::from(it).into())
                .collect(),
            triangles: triangles.collect(),
            edge_starts: vec![0],
            sides: Vec::new(),
            bounds,
            leaves,
            links: Vec::new(),
            landings: Vec::new(),
            departures: Vec::new(),
            cheapest_link: data.links.iter().map(|it| it.cost).fold(1.0, f32::min),
        };
        let mut islands = Islands((0..given.len() as u32).collect());
        mesh.join_edges(&mut islands);
        mesh.name_islands(&mut islands, 0);
        if !data.links.is_empty() {
            mesh.land_links(&data.links, &mut islands)?;
        }
        mesh.name_islands(&mut islands, 1);
        Ok(mesh)
    }

    fn join_edges(&mut self, islands: &mut Islands) {
        let mut halves = Vec::with_capacity(3 * self.triangles.len());
        for (triangle, it) in (0u32..).zip(&self.triangles) {
            halves.extend([0u8, 1, 2].map(|side| {
                let [a, b] = [side, (side + 1) % 3].map(|corner| it.corners[usize::from(corner)]);
                (
                    u64::from(a.min(b)) << 32 | u64::from(a.max(b)),
                    triangle,
                    side,
                )
            }));
        }
        halves.sort_unstable();
        for (edge, meeting) in (0u32..).zip(halves.chunk_by(|a, b| a.0 == b.0)) {
            for &(_, triangle, side) in meeting {
                self.triangles[triangle as usize].edges[usize::from(side)] = edge;
                self.sides.push(triangle);
                islands.join(meeting[0].1, triangle);
            }
            self.edge_starts.push(self.sides.len() as u32);
        }
    }

    fn land_links(
        &mut self,
        links: &[NavMeshLink3D],
        islands: &mut Islands,
    ) -> Result<(), NavMeshError> {
        let ground = store(self)?;
        for (index, link) in (0u32..).zip(links) {
            let ends = [link.start, link.end].map(Vec3::from);
            let first = self.landings.len();
            for (end, at) in (2 * index..).zip(ends) {
                let mut layers = u32::MAX;
                while let Some(spot) = ground.nearest(at, link.snap_distance, layers) {
                    let (triangle, point) = (spot.triangle, spot.point.into());
                    layers &= !self.triangles[triangle as usize].layers;
                    if end % 2 == 0 || link.bidirectional {
                        self.departures.push([triangle, self.landings.len() as u32]);
                    }
                    self.landings.push(Landing {
                        end,
                        triangle,
                        point,
                    });
                    islands.join(self.landings[first].triangle, triangle);
                }
            }
            self.links.push(Link {
                ends: ends.map(Into::into),
                layers: link.layers.0,
                cost: link.cost,
                snap_distance: link.snap_distance,
                bidirectional: link.bidirectional,
            });
        }
        self.departures.sort_unstable();
        Ok(())
    }

    fn name_islands(&mut self, islands: &mut Islands, which: usize) {
        for (index, triangle) in (0..).zip(&mut self.triangles) {
            triangle.islands[which] = islands.find(index);
        }
    }
}

/// Disjoint sets of triangles, each named for its lowest member.
struct Islands(Vec<u32>);

impl Islands {
    fn find(&mut self, mut triangle: u32) -> u32 {
        while self.0[triangle as usize] != triangle {
            let grandparent = self.0[self.0[triangle as usize] as usize];
            self.0[triangle as usize] = grandparent;
            triangle = grandparent;
        }
        triangle
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
