//! A replay as a transcript.

use std::fmt;

use sim_core::Side;
use sim_core::text::printable;

use super::Replay;
use super::narrator::{self, Narrator, SIDE_NAMES};

/// The transcript: both boards, and then a line for each event, marked with the side that it is
/// about. Names are made safe for a terminal.
impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let matchup = self.matchup();
        writeln!(f, "{}", narrator::origin(self))?;
        let start = matchup.battle();
        for side in Side::BOTH {
            write!(f, "\nThe {} board", SIDE_NAMES[side])?;
            match narrator::hero(matchup, side).as_str() {
                "" => writeln!(f)?,
                hero => writeln!(f, " ({})", printable(hero))?,
            }
            for minion in start.minions(side) {
                writeln!(f, "  {}", printable(&narrator::describe(matchup, &minion)))?;
            }
        }

        let mut narrator = Narrator::new(matchup);
        for (number, frame) in (1u64..).zip(self.frames()) {
            writeln!(f, "\nStep {number}")?;
            for line in frame
                .events()
                .iter()
                .filter_map(|event| narrator.tell(event))
            {
                let text = printable(&line.text);
                match line.side {
                    Some(side) => writeln!(f, "  {:<8}{text}", SIDE_NAMES[side])?,
                    None => write!(f, "\n{text}")?,
                }
            }
        }
        Ok(())
    }
}
