//! Shares work among the threads of the pool.

use rayon::prelude::*;

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// What `work` makes of each item, in order.
///
/// The jobs are boxed so that rayon's scheduler is compiled once, not for each caller and game.
pub fn in_parallel<I: Send, O: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> O + Sync,
) -> Vec<O> {
    let (items, mut results): (Vec<I>, Vec<Option<O>>) =
        items.into_iter().map(|item| (item, None)).unzip();
    let work = &work;
    let jobs = items.into_iter().zip(&mut results);
    run(jobs.map(|(item, result)| Box::new(move || *result = Some(work(item))) as Job).collect());
    results.into_iter().flatten().collect()
}

fn run(jobs: Vec<Job>) {
    jobs.into_par_iter().with_max_len(1).for_each(|job| job());
}
