//! The Rust side of `batch.py`: the fastest way that the library has to fight many small runs.
//!
//! It takes a file of matchups, a number of battles and a number of threads. For each line of its
//! input it fights them all, and prints how many battles were won.

use std::error::Error;
use std::{env, fs, io};

use tavern_engine::notation::parse_matchups;
use tavern_engine::sim_core::{Sampler, sample_range};
use tavern_engine::{BattleTally, CardSet, Verdict};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, battles, threads] = &Vec::from_iter(env::args())[..] else {
        return Err("expected a file, a number of battles and a number of threads".into());
    };
    let scenarios = parse_matchups(&fs::read_to_string(file)?, &CardSet::classic())?;
    let (battles, sampler) = (
        battles.parse()?,
        Sampler::new().with_threads(threads.parse()?)?,
    );
    for line in io::stdin().lines() {
        line?;
        let wins = sampler.map(&scenarios, |scenario| {
            let mut tally = BattleTally::default();
            sample_range(scenario.matchup(), 0, 0..battles, &mut tally);
            tally.count(Verdict::Win)
        });
        println!("{}", wins.iter().sum::<u64>());
    }
    Ok(())
}
