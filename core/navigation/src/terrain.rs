//! The mesh as one query sees it: which triangles are open, and at what price.

use crate::data::AREAS;
use crate::mesh::ArchivedLanding;
use crate::{ArchivedNavMesh, NavMeshQueryOptions};

/// A set of small numbers that is emptied in constant time, so that no query pays for the size of the mesh.
#[derive(Default)]
pub(crate) struct SparseSet {
    places: Vec<u32>,
    members: Vec<u32>,
}

impl SparseSet {
    /// Empties it, and makes room for the numbers below `limit`.
    pub(crate) fn reset(&mut self, limit: usize) {
        if self.places.len() < limit {
            self.places = vec![0; limit];
        }
        self.members.clear();
    }

    /// How many were added before `number`, if it is a member.
    pub(crate) fn place(&self, number: u32) -> Option<usize> {
        let place = self.places[number as usize] as usize;
        (self.members.get(place) == Some(&number)).then_some(place)
    }

    /// Adds a number that is not a member.
    pub(crate) fn add(&mut self, number: u32) {
        self.places[number as usize] = self.members.len() as u32;
        self.members.push(number);
    }
}

pub(crate) struct Terrain<'a> {
    pub(crate) mesh: &'a ArchivedNavMesh,
    pub(crate) layers: u32,
    pub(crate) uses_links: bool,
    /// No unit of length costs less.
    pub(crate) cheapest: f32,
    prices: [f32; AREAS as usize + 1],
    closed: &'a SparseSet,
}

impl<'a> Terrain<'a> {
    pub(crate) fn new(
        mesh: &'a ArchivedNavMesh,
        options: &NavMeshQueryOptions,
        closed: &'a mut SparseSet,
    ) -> Self {
        closed.reset(mesh.triangles.len());
        for obstacle in &options.obstacles {
            mesh.near(obstacle.extent(), &mut |triangle| {
                if closed.place(triangle).is_none() && obstacle.overlaps(mesh.corners(triangle)) {
                    closed.add(triangle);
                }
            });
        }
        let mut prices = [1.0; AREAS as usize + 1];
        for cost in options.area_costs.iter().filter(|it| it.is_valid()) {
            prices[usize::from(cost.area)] = cost.multiplier;
        }
        let uses_links = options.use_off_mesh_links;
        let by_link = if uses_links {
            mesh.cheapest_link.into()
        } else {
            1.0
        };
        let cheapest = prices.into_iter().fold(by_link, f32::min);
        Self {
            mesh,
            layers: options.path.layers.0,
            uses_links,
            cheapest,
            prices,
            closed,
        }
    }

    /// What a unit of length costs in a triangle, if it is open.
    pub(crate) fn price(&self, triangle: u32) -> Option<f32> {
        let stored = self.mesh.triangle(triangle);
        let price = self.prices[usize::from(stored.area)];
        let is_open = stored.layers & self.layers != 0 && self.closed.place(triangle).is_none();
        (is_open && price.is_finite()).then_some(price)
    }

    /// The landing of a link's end on the query's layers, and its index.
    pub(crate) fn landing(&self, end: u32) -> Option<(u32, &'a ArchivedLanding)> {
        let all = &self.mesh.landings;
        let first = all.partition_point(|it| it.end < end);
        let mut own = (first as u32..)
            .zip(&all[first..])
            .take_while(|(_, it)| it.end == end);
        own.find(|(_, it)| self.mesh.triangle(it.triangle.into()).layers & self.layers != 0)
    }
}
