//! The instances, grouped by all that one draw call has in common.
//!
//! A batch's instances lie together, in an order that depends only on the order of the calls.

use crate::materials::Coat;
use crate::rows::Instance;
use crate::store::{Full, Pool, span};
use perro_gpu::Gpu;
use perro_ids::MeshID;
use std::collections::BTreeMap;
use std::ops::Range;

/// The order of the fields is that of drawing, which keeps changes of state few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchKey {
    /// The bits of its sub-view's ID.
    pub(crate) world: u64,
    pub(crate) coat: Coat,
    /// Whether bones or morph targets change its shape.
    pub(crate) is_bent: bool,
    pub(crate) casts: bool,
    /// The bits of a [`MeshID`].
    pub(crate) mesh: u64,
    pub(crate) surface: u32,
    /// The finest and the coarsest level of detail allowed, where 0 is the full mesh.
    pub(crate) levels: [u8; 2],
    pub(crate) is_mirrored: bool,
    /// Whether each instance stands for a run of copies, of which it names the first.
    pub(crate) is_multi: bool,
}

impl BatchKey {
    pub(crate) fn mesh(&self) -> MeshID {
        MeshID(self.mesh)
    }
}

/// Whose an instance is.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(crate) slot: u32,
    /// Which of the node's places names it.
    pub(crate) place: u32,
    /// How many copies it stands for.
    pub(crate) copies: u32,
}

pub(crate) struct Batch {
    pub(crate) key: BatchKey,
    /// Its room among the instances. The first are its members'.
    pub(crate) room: Range<u32>,
    pub(crate) members: Vec<Member>,
}

pub(crate) struct Batches {
    pub(crate) instances: Pool<Instance>,
    /// The number of each batch that has members.
    pub(crate) numbers: BTreeMap<BatchKey, u32>,
    pub(crate) all: Vec<Batch>,
    unused: Vec<u32>,
}

impl Batches {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self {
            instances: Pool::new(gpu, "instances"),
            numbers: BTreeMap::new(),
            all: Vec::new(),
            unused: Vec::new(),
        }
    }

    /// Adds an instance, and gives the number of its batch and its place there.
    pub(crate) fn add(
        &mut self,
        key: BatchKey,
        member: Member,
        instance: Instance,
    ) -> Result<(u32, u32), Full> {
        let number = match self.numbers.get(&key) {
            Some(&number) => number,
            None => self.open(key)?,
        };
        let batch = &mut self.all[number as usize];
        let index = batch.members.len() as u32;
        if batch.members.len() == batch.room.len() {
            let room = self.instances.take(2 * batch.room.len())?;
            let old = std::mem::replace(&mut batch.room, room.clone());
            (self.instances.rows).copy_within(span(&old), room.start as usize);
            self.instances.edit(room.start..room.start + index);
            self.instances.give_back(old);
        }
        batch.members.push(member);
        self.instances.set(batch.room.start + index, instance);
        Ok((number, index))
    }

    /// Removes an instance, and gives the member that has moved to its place.
    pub(crate) fn remove(&mut self, number: u32, index: u32) -> Option<Member> {
        let batch = &mut self.all[number as usize];
        batch.members.swap_remove(index as usize);
        if batch.members.is_empty() {
            self.numbers.remove(&batch.key);
            self.instances.give_back(std::mem::take(&mut batch.room));
            self.unused.push(number);
        }
        let moved = *batch.members.get(index as usize)?;
        let last = self.instances.rows[batch.room.start as usize + batch.members.len()];
        self.instances.set(batch.room.start + index, last);
        Some(moved)
    }

    fn open(&mut self, key: BatchKey) -> Result<u32, Full> {
        let batch = Batch {
            key,
            room: self.instances.take(4)?,
            members: Vec::new(),
        };
        let number = self.unused.pop().unwrap_or(self.all.len() as u32);
        match self.all.get_mut(number as usize) {
            Some(unused) => *unused = batch,
            None => self.all.push(batch),
        }
        self.numbers.insert(key, number);
        Ok(number)
    }
}
