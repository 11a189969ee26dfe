//! The allocator of a profiled game.
//!
//! Each block has a header that points to its origin, so a free on any thread, at any later time,
//! finds where the block came from, and no table can overflow.

use crate::spots::ROOT;
use crate::stacks;
use crate::thread::LOCAL;
use std::alloc::{GlobalAlloc, Layout};
use std::ops::AddAssign;
use std::ptr;
use std::sync::atomic::{AtomicI64, AtomicPtr, AtomicU64, Ordering};

/// What threads do outside any span, and what the pool's do there while it is lent.
pub static UNSCOPED: SharedTraffic = SharedTraffic::new();
pub static LENT: SharedTraffic = SharedTraffic::new();
pub static LENT_TO: Borrower = Borrower(AtomicPtr::new(ptr::null_mut()));

#[derive(Clone, Copy)]
enum Operation {
    Alloc = 0,
    Realloc = 2,
    Free = 4,
}

/// The figures of [`Traffic::NAMES`].
#[derive(Clone, Copy, Default)]
pub struct Traffic(pub [u64; 6]);

impl Traffic {
    pub const NAMES: [&str; 6] = [
        "alloc_count",
        "alloc_bytes",
        "realloc_count",
        "realloc_bytes",
        "free_count",
        "free_bytes",
    ];

    pub fn is_none(&self) -> bool {
        self.0 == [0; 6]
    }
}

impl AddAssign for Traffic {
    fn add_assign(&mut self, more: Self) {
        self.0 = std::array::from_fn(|index| self.0[index] + more.0[index]);
    }
}

pub struct SharedTraffic([AtomicU64; 6]);

impl SharedTraffic {
    const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 6])
    }

    pub fn take(&self) -> Traffic {
        Traffic(self.0.each_ref().map(|it| it.swap(0, Ordering::Relaxed)))
    }
}

pub struct Borrower(AtomicPtr<Origin>);

impl Borrower {
    pub fn set(&self, origin: Option<&'static Origin>) {
        let pointer = origin.map_or(ptr::null(), ptr::from_ref);
        self.0.store(pointer.cast_mut(), Ordering::Release);
    }

    fn get(&self) -> Option<&'static Origin> {
        // SAFETY: `set` stores only null or a reference that lives for ever.
        unsafe { self.0.load(Ordering::Acquire).as_ref() }
    }
}

/// What is still held of the blocks that one place allocated.
pub struct Origin {
    blocks: AtomicI64,
    bytes: AtomicI64,
}

impl Origin {
    pub const fn new() -> Self {
        Self {
            blocks: AtomicI64::new(0),
            bytes: AtomicI64::new(0),
        }
    }

    /// Blocks and bytes.
    pub fn held(&self) -> [i64; 2] {
        [&self.blocks, &self.bytes].map(|it| it.load(Ordering::Relaxed))
    }

    fn add(&self, blocks: i64, bytes: i64) {
        self.blocks.fetch_add(blocks, Ordering::Relaxed);
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
    }
}

/// `None` in a block of the profiler's own.
type Header = Option<&'static Origin>;

/// Counts an operation where the thread now is, and gives the origin of a new block.
#[inline]
fn count(operation: Operation, bytes: usize) -> Header {
    let (at, bytes) = (operation as usize, bytes as u64);
    let (node, is_unseen) = LOCAL.with(|local| (local.current.get(), local.is_unseen.get()));
    if is_unseen {
        return None;
    }
    let Some(node) = node else {
        let borrower = LENT_TO.get().filter(|_| perro_jobs::is_frame_thread());
        let traffic = borrower.map_or(&UNSCOPED, |_| &LENT);
        traffic.0[at].fetch_add(1, Ordering::Relaxed);
        traffic.0[at + 1].fetch_add(bytes, Ordering::Relaxed);
        return borrower.or(Some(&ROOT.origin));
    };
    let mut traffic = node.traffic.get();
    traffic.0[at] += 1;
    traffic.0[at + 1] += bytes;
    node.traffic.set(traffic);
    let is_new = matches!(operation, Operation::Alloc) && stacks::are_wanted();
    is_new
        .then(|| stacks::origin(node.spot, bytes))
        .flatten()
        .or(Some(&node.spot.origin))
}

/// Counts what the allocator `A` is asked for.
pub struct Counted<A: 'static>(pub &'static A);

/// The room before a block, which keeps its alignment, and the layout of the two together.
fn with_header(size: usize, align: usize) -> Option<(usize, Layout)> {
    let room = align.max(16);
    let whole = Layout::from_size_align(size.checked_add(room)?, align.max(align_of::<Header>()));
    Some((room, whole.ok()?))
}

impl<A> Counted<A> {
    /// # Safety
    /// `allocate` gives null, or a new block of the layout that it is given.
    #[inline]
    unsafe fn begin(layout: Layout, allocate: impl FnOnce(Layout) -> *mut u8) -> *mut u8 {
        let whole = with_header(layout.size(), layout.align()).map(|it| (it.0, allocate(it.1)));
        let Some((room, whole)) = whole.filter(|it| !it.1.is_null()) else {
            return ptr::null_mut();
        };
        let origin = count(Operation::Alloc, layout.size());
        origin.inspect(|it| it.add(1, layout.size() as i64));
        // SAFETY: the whole starts with `room` bytes, aligned for a header and no fewer than it needs.
        unsafe {
            whole.cast::<Header>().write(origin);
            whole.add(room)
        }
    }

    /// The whole that `block` is part of, its layout and its header.
    ///
    /// # Safety
    /// `block` is a live block of `layout` from this allocator.
    #[inline]
    unsafe fn whole(block: *mut u8, layout: Layout) -> (*mut u8, Layout, Header) {
        // SAFETY: such a block was made with this very room before it, and its header written.
        unsafe {
            let (room, outer) = with_header(layout.size(), layout.align()).unwrap_unchecked();
            let whole = block.sub(room);
            (whole, outer, whole.cast::<Header>().read())
        }
    }
}

// SAFETY: each block lies within a larger one of `A`, at an offset that keeps its alignment and
// that its layout alone decides. Nothing here unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counted<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the whole is not empty.
        unsafe { Self::begin(layout, |whole| self.0.alloc(whole)) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the whole is not empty.
        unsafe { Self::begin(layout, |whole| self.0.alloc_zeroed(whole)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the trait's contract.
        let (whole, outer, origin) = unsafe { Self::whole(block, layout) };
        if let Some(origin) = origin {
            origin.add(-1, -(layout.size() as i64));
            count(Operation::Free, layout.size());
        }
        // SAFETY: `A` gave the whole, for that layout.
        unsafe { self.0.dealloc(whole, outer) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let Some((room, larger)) = with_header(size, layout.align()) else {
            return ptr::null_mut();
        };
        // SAFETY: the trait's contract.
        let (whole, outer, origin) = unsafe { Self::whole(block, layout) };
        // SAFETY: `A` gave the whole for `outer`, and the new size makes a valid layout.
        let whole = unsafe { self.0.realloc(whole, outer, larger.size()) };
        if whole.is_null() {
            return whole;
        }
        if let Some(origin) = origin {
            origin.add(0, size as i64 - layout.size() as i64);
            count(Operation::Realloc, size);
        }
        // SAFETY: the new whole has the same room, with the header copied into it.
        unsafe { whole.add(room) }
    }
}
