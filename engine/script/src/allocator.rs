//! The allocator by which a program limits the memory of scripts. The library does not install it.

use std::alloc::{GlobalAlloc, Layout, System};

use super::meter::count_bytes;

/// What the system adds to each block, roughly. Scripts take mostly small ones.
const OVERHEAD_BYTES: isize = 16;

/// The system's allocator, with a count for each thread.
#[derive(Debug)]
pub struct CountingAllocator;

// Its methods are not `#[inline]`, since a test build would then compile them in the unoptimized program.
// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.alloc(layout) }, cost(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.alloc_zeroed(layout) }, cost(layout))
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.realloc(block, layout, size) }, size as isize - layout.size() as isize)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count_bytes(-cost(layout));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn cost(layout: Layout) -> isize {
    (layout.size() as isize).saturating_add(OVERHEAD_BYTES)
}

#[inline]
fn counted(block: *mut u8, bytes: isize) -> *mut u8 {
    if !block.is_null() {
        count_bytes(bytes);
    }
    block
}
