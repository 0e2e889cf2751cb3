//! How a long task tells whoever runs it how far it has come.

use std::cell::Cell;

thread_local! {
    static LISTENER: Cell<fn(f64)> = const { Cell::new(|_| ()) };
    /// The start and the length of the stretch of the task that is running.
    static STRETCH: Cell<(f64, f64)> = const { Cell::new((0.0, 1.0)) };
}

/// Sends this thread's reports to `listener`, which may be called very often.
pub fn listen(listener: fn(f64)) {
    LISTENER.set(listener);
}

/// Says that this share, from 0 to 1, of the work at hand is done.
pub fn report(fraction: f64) {
    let (start, length) = STRETCH.get();
    LISTENER.get()(start + length * fraction);
}

/// Runs `work` on each item as an equal share of the work at hand.
pub fn each<T, U>(
    items: impl ExactSizeIterator<Item = T>,
    mut work: impl FnMut(T) -> U,
) -> impl Iterator<Item = U> {
    let share = 1.0 / items.len() as f64;
    items
        .enumerate()
        .map(move |(index, item)| within(share * index as f64, share, || work(item)))
}

/// Runs `work` as that `share` of the work at hand, of which `done` is done already.
pub fn within<T>(done: f64, share: f64, work: impl FnOnce() -> T) -> T {
    let (start, length) = STRETCH.get();
    STRETCH.set((start + length * done, length * share));
    let result = work();
    report(1.0);
    STRETCH.set((start, length));
    result
}

/// Runs `work` that is too small a part of the work at hand for its reports to count.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let listener = LISTENER.replace(|_| ());
    let result = work();
    LISTENER.set(listener);
    result
}
