//! An allocator that counts only when asked. Counting slows every allocation, and on several
//! threads makes them fight for the counter, so no timed run is counted.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

static COUNTER: PeakMemAlloc<System> = PeakMemAlloc::system();
static COUNTING: AtomicBool = AtomicBool::new(false);

#[global_allocator]
static HEAP: Heap = Heap;

struct Heap;

macro_rules! forward {
    ($($method:ident($($name:ident: $type:ty),+) -> $result:ty;)+) => {$(
        unsafe fn $method(&self, $($name: $type),+) -> $result {
            // SAFETY: the caller keeps the contract, which is the same for both.
            unsafe {
                if COUNTING.load(Relaxed) { COUNTER.$method($($name),+) } else { System.$method($($name),+) }
            }
        }
    )+};
}

#[expect(unsafe_code, reason = "an allocator cannot be written without")]
// SAFETY: either way a call reaches `System`, so one may free what the other allocated.
unsafe impl GlobalAlloc for Heap {
    forward! {
        alloc(layout: Layout) -> *mut u8;
        alloc_zeroed(layout: Layout) -> *mut u8;
        realloc(block: *mut u8, layout: Layout, size: usize) -> *mut u8;
        dealloc(block: *mut u8, layout: Layout) -> ();
    }
}

/// What `work` returns, and the most bytes that it held.
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    COUNTER.reset_peak_memory();
    COUNTING.store(true, Relaxed);
    let result = work();
    COUNTING.store(false, Relaxed);
    (result, COUNTER.get_peak_memory())
}
