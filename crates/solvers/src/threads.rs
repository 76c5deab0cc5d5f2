//! Running work on several threads.

/// Runs `work` on up to `threads` threads, this one among them, and gives each its number.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let work = &work;
        // A thread that the system refuses leaves its share to the others.
        let spawn = |number| std::thread::Builder::new().spawn_scoped(scope, move || work(number));
        let others: Vec<_> = (1..threads).map_while(|number| spawn(number).ok()).collect();
        let own = work(0);
        let others = others.into_iter().map(|other| other.join());
        let others = others.map(|ended| ended.unwrap_or_else(|why| std::panic::resume_unwind(why)));
        std::iter::once(own).chain(others).collect()
    })
}
