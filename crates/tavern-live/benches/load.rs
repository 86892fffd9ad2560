//! How long the newest set takes to load. A set loads once in a process, so this starts many.

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use tavern_live::LiveSet;

const RUNS: usize = 51;

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().any(|argument| argument == "--once") {
        let start = Instant::now();
        black_box(LiveSet::latest());
        print!("{}", start.elapsed().as_secs_f64() * 1e3);
        return Ok(());
    }
    let mut times = Vec::<f64>::new();
    for _ in 0..RUNS {
        let output = Command::new(env::current_exe()?).arg("--once").output()?;
        times.push(String::from_utf8(output.stdout)?.parse()?);
    }
    times.sort_by(f64::total_cmp);
    let (least, median) = (times[0], times[RUNS / 2]);
    println!("loading the set: {median:.1} ms, the median of {RUNS} processes (least {least:.1})");
    Ok(())
}
