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
    items.enumerate().map(move |(index, item)| {
        let (start, length) = STRETCH.get();
        STRETCH.set((start + length * share * index as f64, length * share));
        let result = work(item);
        report(1.0);
        STRETCH.set((start, length));
        result
    })
}
