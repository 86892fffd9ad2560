//! `boom host`: referees a live game in the terminal.

mod layout;
mod referee;
mod save;
mod screen;
mod setup;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use boom_engine::{Phase, Undoable};
use sim_cli::Failure;

use referee::Referee;
use save::{SaveFile, how_to_resume};
pub(crate) use setup::Args;
use terminal::{Input, Terminal};

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    // The save is read even under `--new`: a file that is not a sound save is never overwritten.
    let (mut save, unfinished) = SaveFile::open(&args.save)?;
    let (mut referee, replaced) = match unfinished {
        Some(table) if !args.starts_afresh(table.game()) => (Referee::resuming(table), None),
        replaced => {
            let (game, warning) = args.new_game()?;
            let mut referee = Referee::new(Undoable::new(game));
            // The game's screen hides standard error until the host quits.
            referee.tell(warning.unwrap_or_default());
            (referee, replaced)
        }
    };
    if !io::stdout().is_terminal() || !(io::stdin().is_terminal() || args.reads_stdin()) {
        return Err(Failure::usage(
            "boom host needs a terminal for its keys and its screen",
        ));
    }

    if let Some(replaced) = replaced {
        let kept = save.keep(&replaced)?;
        writeln!(out, "The unfinished game is kept. {}", how_to_resume(&kept))?;
        out.flush()?;
        referee.tell(format!("The old game is kept in {}.", kept.display()));
    }
    save.start(referee.table())?;
    referee_until_quit(&mut referee, &mut save)?;

    for line in screen::scores(referee.game()) {
        writeln!(out, "{line}")?;
    }
    if referee.game().phase() == Phase::Over {
        writeln!(out, "{}", screen::result(referee.game()))?;
    } else {
        writeln!(out, "Saved. {}", how_to_resume(&args.save))?;
    }
    Ok(())
}

fn referee_until_quit(referee: &mut Referee, save: &mut SaveFile) -> Result<(), Failure> {
    let broken = |error| Failure::input(format_args!("cannot use the terminal: {error}"));
    let mut terminal = Terminal::open().map_err(broken)?;
    let mut counted_to = Instant::now();
    while !referee.has_quit() {
        terminal
            .draw(|size| screen::lines(referee, size))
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
            save.update(referee.table())?;
        }
    }
    Ok(())
}
