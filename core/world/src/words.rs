//! Moves table rows a machine word at a time.
//!
//! A row that is lent is moved to the stack and back. The compiler drops that round trip for each
//! word that the closure leaves alone, but only if it sees words: it does not see through a block copy.

use std::mem::MaybeUninit;

type Word = MaybeUninit<usize>;

/// The bytes of a `T`, its padding included, so that a word with padding in it can stay as it was.
pub(crate) struct Words<T>(MaybeUninit<T>);

impl<T> Words<T> {
    /// # Safety
    /// `from` must be valid for reads.
    #[inline(always)]
    pub(crate) unsafe fn read(from: *const T) -> Self {
        let mut words = Self(MaybeUninit::uninit());
        // SAFETY: the caller vouches for `from`.
        unsafe { copy_by_words(from, words.as_mut_ptr()) };
        words
    }

    /// # Safety
    /// The bytes must be those of a `T` that nothing else goes on owning.
    #[inline(always)]
    pub(crate) unsafe fn take(&mut self) -> T {
        // SAFETY: the caller's word.
        unsafe { self.0.assume_init_read() }
    }

    #[inline(always)]
    pub(crate) fn as_mut_ptr(&mut self) -> *mut T {
        self.0.as_mut_ptr()
    }

    /// # Safety
    /// `to` must be valid for writes.
    #[inline(always)]
    pub(crate) unsafe fn write(&self, to: *mut T) {
        // SAFETY: the caller vouches for `to`.
        unsafe { copy_by_words(self.0.as_ptr(), to) };
    }
}

/// Like [`std::ptr::copy_nonoverlapping`] of one value.
///
/// # Safety
/// As for that function.
#[inline(always)]
unsafe fn copy_by_words<T>(from: *const T, to: *mut T) {
    // Spelt out, because the compiler would turn a loop back into a block copy.
    macro_rules! copy {
        ($($word:literal)*) => {{
            $(if const { size_of::<T>() >= ($word + 1) * size_of::<Word>() } {
                // SAFETY: the word lies within the value, and a `Word` may hold any bytes.
                unsafe {
                    let word = from.cast::<Word>().add($word).read_unaligned();
                    to.cast::<Word>().add($word).write_unaligned(word);
                }
            })*
            [$($word),*].len()
        }};
    }
    let most = copy!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    let done = most.min(size_of::<T>() / size_of::<Word>()) * size_of::<Word>();
    let (from, to) = (from.cast::<u8>(), to.cast::<u8>());
    // SAFETY: the rest of the value.
    unsafe {
        from.add(done)
            .copy_to_nonoverlapping(to.add(done), size_of::<T>() - done)
    };
}
