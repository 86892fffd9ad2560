//! `boom host`: referees a live game in the terminal.

mod referee;
mod screen;
mod setup;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use boom_engine::limits::MAX_SAVE_BYTES;
use boom_engine::{Phase, Undoable};
use sim_cli::{Failure, Source, write_atomically};
use sim_core::text::printable;

use referee::Referee;
pub(crate) use setup::Args;
use terminal::{Input, Terminal};

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    // The save is read even under `--new`: a file that is not a sound save is never overwritten.
    let saved = read_save(&args.save)?;
    let mut referee = match saved.filter(|saved| !args.new && saved.game().phase() != Phase::Over) {
        Some(saved) => Referee::resuming(saved),
        None => Referee::new(Undoable::new(args.new_game()?)),
    };
    if !io::stdout().is_terminal() || !(io::stdin().is_terminal() || args.reads_stdin()) {
        return Err(Failure::usage(
            "boom host needs a terminal for its keys and its screen",
        ));
    }

    write_atomically(&args.save, referee.save().as_bytes())?;
    referee_until_quit(&mut referee, &args.save)?;

    for line in screen::scores(referee.game(), usize::MAX) {
        writeln!(out, "{line}")?;
    }
    if referee.game().phase() == Phase::Over {
        writeln!(out, "{}", screen::result(referee.game()))?;
    } else {
        let path = args.save.to_string_lossy();
        writeln!(
            out,
            "Saved in {}. Run the same command to go on.",
            printable(&path)
        )?;
    }
    Ok(())
}

fn read_save(path: &Path) -> Result<Option<Undoable>, Failure> {
    if path == Path::new("-") || (path.exists() && !path.is_file()) {
        let path = path.display();
        return Err(Failure::usage(format_args!(
            "expected a file to save in, found {path}"
        )));
    }
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    let saved = Source::read(Some(path), MAX_SAVE_BYTES).and_then(|s| s.parse(Undoable::load));
    saved.map(Some).map_err(|failure| {
        failure.with_hint("the file is untouched: mend it, move it, or name another with --save")
    })
}

fn referee_until_quit(referee: &mut Referee, save: &Path) -> Result<(), Failure> {
    let broken = |error| Failure::input(format_args!("cannot use the terminal: {error}"));
    let mut terminal = Terminal::open().map_err(broken)?;
    let mut counted_to = Instant::now();
    while !referee.has_quit() {
        terminal
            .draw(|rows| screen::lines(referee, rows))
            .map_err(broken)?;
        if referee.take_bell() {
            terminal.ring().map_err(broken)?;
        }
        let input = terminal.wait(referee.next_change()).map_err(broken)?;

        // Only whole milliseconds are counted off, so the rest is not lost and the clock is true.
        let ms = counted_to.elapsed().as_millis() as u64;
        counted_to += Duration::from_millis(ms);
        referee.tick(ms);
        match input {
            Input::Key(key) => referee.press(key),
            Input::Quit => referee.quit(),
            Input::Redraw => {}
        }
        // Saving comes before drawing, so a crash loses nothing that anybody has seen.
        if referee.take_changed() {
            write_atomically(save, referee.save().as_bytes())?;
        }
    }
    Ok(())
}
