//! Cut and corrupted files get a result or a message: no panic, and no memory to a header's order.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use overtone_formats::{Missing, Options};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{built, with};

thread_local!(static LARGEST: Cell<usize> = const { Cell::new(0) });

/// Notes each thread's largest allocation.
struct Watchful;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

fn assert_survives(reader: &str, bytes: &[u8]) {
    LARGEST.set(0);
    let options = Options {
        missing: Some(Missing::Fill),
        ..Options::default()
    };
    if let Err(problem) = with(options, bytes).dataset {
        assert!(problem.file.is_some(), "{reader}: {problem}");
    }
    assert!(
        LARGEST.get() < 2_000_000,
        "{reader} took {} bytes at once",
        LARGEST.get()
    );
}

#[test]
fn the_files_are_valid_before_they_are_harmed() {
    for (reader, bytes) in built::all() {
        assert!(with(Options::default(), bytes).dataset.is_ok(), "{reader}");
    }
}

#[test]
fn a_file_may_be_cut_anywhere() {
    for (reader, bytes) in built::all() {
        (0..bytes.len()).for_each(|end| assert_survives(reader, &bytes[..end]));
    }
}

#[test]
fn any_field_may_be_enormous() {
    for (reader, bytes) in built::all() {
        for at in (0..bytes.len() - 4).step_by(2) {
            for number in [0x7FFF_FFFF, 0x000F_0000] {
                assert_survives(reader, &built::File(bytes.clone()).u32(at, number).0);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_may_change(changes in prop::collection::vec(any::<(Index, u8)>(), 1..12)) {
        for (reader, mut bytes) in built::all() {
            for (place, byte) in &changes {
                *place.get_mut(&mut bytes) = *byte;
            }
            assert_survives(reader, &bytes);
        }
    }
}
