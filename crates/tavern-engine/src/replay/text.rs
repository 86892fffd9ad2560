//! A replay as a transcript.

use std::fmt;

use sim_core::Side;
use sim_core::text::printable;

use super::Replay;
use super::entry::{Entry, deployed};
use super::narrator::{self, Heading, Narrator, SIDE_NAMES};

/// The transcript: both boards, and then a line for each event, marked with the side that it is
/// about. Names are made safe for a terminal.
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_transcript(f, &self.heading(), self.steps())
    }
}

pub(super) fn write_transcript(
    f: &mut fmt::Formatter<'_>,
    heading: &Heading,
    steps: impl Iterator<Item = impl AsRef<[Entry]>>,
) -> fmt::Result {
    let mut steps = steps.peekable();
    let first_step = steps.peek().map_or(&[][..], AsRef::as_ref);
    writeln!(f, "{}", narrator::origin(&heading.origin))?;
    for side in Side::BOTH {
        let hero = narrator::in_brackets(&heading.heroes[side]);
        writeln!(f, "\nThe {} board{}", SIDE_NAMES[side], printable(&hero))?;
        for (minion, carries) in deployed(first_step, side) {
            writeln!(f, "  {}", printable(&narrator::describe(minion, carries)))?;
        }
    }

    let mut narrator = Narrator::default();
    let mut has_ended = false;
    for (number, step) in (1u64..).zip(steps) {
        let step = step.as_ref();
        has_ended = matches!(step.last(), Some(Entry::Ended { .. }));
        writeln!(f, "\nStep {number}")?;
        for line in step.iter().filter_map(|entry| narrator.tell(entry)) {
            let text = printable(&line.text);
            match line.side {
                Some(side) => writeln!(f, "  {:<8}{text}", SIDE_NAMES[side])?,
                None => write!(f, "\n{text}")?,
            }
        }
    }
    if !has_ended {
        let ending = narrator::ending(heading.ending);
        write!(f, "\n{}\n\n{ending}", narrator::cut_short(heading))?;
    }
    Ok(())
}
