//! Checks the engine by random play, on one thread: `cargo run --release --example random_play SECONDS SEED`

use std::time::Duration;

use engine::{Engine, Technique, check, search};

fn main() {
    let number = |place| std::env::args().nth(place).and_then(|word| word.parse().ok());
    let (time, seed) = (Duration::from_secs(number(1).unwrap_or(10)), number(2).unwrap_or(0));
    let check = check(4).seed(seed).cases(1 << 40).time(time).threads(1);
    println!("{}", check.run_fresh(|| Engine::new(&Technique::ALL), search).unwrap());
}
