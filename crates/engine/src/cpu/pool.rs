//! Shares each of a step's hundreds of small tasks among the cores.
//!
//! A task lasts some tens of microseconds. Between tasks rayon's threads yield, which on a busy machine gives their
//! core away for milliseconds, and candle's pool waits for every thread even if it is not running. Here the caller
//! works too, and waits only for a helper that has taken an item.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError, RwLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// Longer than the usual gap between two tasks.
const SPIN: Duration = Duration::from_micros(300);

/// Helpers hold a read lock while they work, so the task cannot be withdrawn under them.
static TASK: RwLock<Option<&(dyn Fn() + Sync)>> = RwLock::new(None);
static GIVES_WAY: AtomicBool = AtomicBool::new(false);
static TASKS_POSTED: AtomicUsize = AtomicUsize::new(0);
static HELPERS: LazyLock<Mutex<Vec<Thread>>> = LazyLock::new(|| {
    let start = |number| thread::Builder::new().name(format!("engine-{number}")).spawn(help);
    Mutex::new((1..threads()).flat_map(start).map(|helper| helper.thread().clone()).collect())
});

/// A thread for each physical core that the process may use, unless `RAYON_NUM_THREADS` asks for fewer.
pub fn threads() -> usize {
    static THREADS: LazyLock<usize> = LazyLock::new(|| {
        candle_core::utils::get_num_threads().min(thread::available_parallelism().map_or(1, usize::from))
    });
    *THREADS
}

/// From now on, this thread and the helpers get only the time that others leave. It cannot be undone.
pub fn give_way() {
    GIVES_WAY.store(true, Ordering::Relaxed);
    _ = thread_priority::set_current_thread_priority(thread_priority::ThreadPriority::Min);
}

/// Calls `work` on each item, in any order. While another call has the helpers, the caller works alone.
pub fn for_each<T>(items: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    if items.len() < 2 {
        return items.for_each(work);
    }
    let items = Mutex::new(items);
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    together(&|| std::iter::from_fn(next).for_each(&work));
}

fn together(work: &(dyn Fn() + Sync)) {
    let Ok(helpers) = HELPERS.try_lock() else { return work() };
    let has_panicked = AtomicBool::new(false);
    let task = || _ = has_panicked.fetch_or(catch_unwind(AssertUnwindSafe(work)).is_err(), Ordering::Relaxed);
    // SAFETY: nothing unwinds before the task is withdrawn below, which waits for every helper that is running it.
    #[allow(unsafe_code)]
    post(Some(unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(&task) }));
    TASKS_POSTED.fetch_add(1, Ordering::Release);
    helpers.iter().for_each(Thread::unpark);
    task();
    post(None);
    drop(helpers);
    assert!(!has_panicked.into_inner(), "a thread of the engine panicked");
}

fn post(task: Option<&'static (dyn Fn() + Sync)>) {
    *spin(|| TASK.try_write().ok()).unwrap_or_else(|| TASK.write().unwrap_or_else(PoisonError::into_inner)) = task;
}

fn help() {
    let (mut seen, mut gives_way) = (0, false);
    loop {
        let Some(posted) = spin(|| Some(TASKS_POSTED.load(Ordering::Acquire)).filter(|&posted| posted != seen)) else {
            thread::park();
            continue;
        };
        seen = posted;
        if !gives_way && GIVES_WAY.load(Ordering::Relaxed) {
            give_way();
            gives_way = true;
        }
        if let Ok(task) = TASK.try_read() {
            task.iter().for_each(|task| task());
        }
    }
}

fn spin<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    attempt().or_else(|| {
        let start = Instant::now();
        let attempts = std::iter::repeat_with(|| {
            std::hint::spin_loop();
            attempt()
        });
        attempts.take_while(|result| result.is_some() || start.elapsed() < SPIN).flatten().next()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_done_once_among_callers_and_after_a_panic() {
        assert!(catch_unwind(|| for_each(0..9, |item| assert_ne!(item, 5))).is_err());
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    let mut counts = [0; 7];
                    (0..2000).for_each(|_| for_each(counts.iter_mut(), |count| *count += 1));
                    assert_eq!(counts, [2000; 7]);
                });
            }
        });
    }
}
