//! A replay as one self-contained web page.
//!
//! Every step is written out as HTML, and the script only chooses which one shows. So no data
//! passes through the script, and without it the page is still a whole transcript.

mod forecast;
mod tiles;

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use sim_core::text::printable;
use sim_core::{Sampler, Side};

use self::forecast::Forecast;
use self::tiles::Tiles;
use super::Replay;
use super::narrator::{self, Narrator, SIDE_NAMES};
use crate::{CardId, Event, Fighter, Matchup};

/// A loop of abilities can make tens of thousands of events in one step.
const MAX_LINES_PER_STEP: usize = 200;

impl Replay {
    /// A web page that shows both boards and the odds at each step, and loads nothing else.
    ///
    /// The odds cost about as much as calling [`Battle::odds`](crate::Battle::odds) at each step.
    /// For long battles they come from fewer samples, and at no more than 100 steps.
    pub fn to_html(&self, title: &str) -> String {
        self.to_html_with(title, &Sampler::new())
    }

    /// As [`to_html`](Self::to_html), sampling the odds with this sampler's seed and threads. The
    /// page sets the number of battles.
    pub fn to_html_with(&self, title: &str, sampler: &Sampler) -> String {
        let page = Page {
            replay: self,
            title,
            forecast: Forecast::new(self, sampler),
        };
        page.to_string()
    }
}

/// Users' text, made safe between tags and in a quoted attribute.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0).to_string();
        text.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            _ => f.write_char(c),
        })
    }
}

struct Page<'a> {
    replay: &'a Replay,
    title: &'a str,
    forecast: Forecast,
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (replay, matchup) = (self.replay, self.replay.matchup());
        let forecast = &self.forecast;
        write!(
            f,
            include_str!("head.html"),
            title = Escaped(self.title),
            style = include_str!("page.css"),
            origin = narrator::origin(replay),
            ending = narrator::ending(matchup, replay.outcome()),
            chart = forecast.chart(),
            last = forecast.steps(),
        )?;

        let mut narrator = Narrator::new(matchup);
        let mut tiles = Tiles::new(&matchup.battle());
        let mut cards = BTreeMap::new();
        write_step(f, matchup, 0, &tiles, forecast)?;
        writeln!(
            f,
            "<p class=\"log\">The boards before the battle.</p></section>"
        )?;
        for (step, frame) in (1..).zip(replay.frames()) {
            tiles.follow(frame.events());
            write_step(f, matchup, step, &tiles, forecast)?;
            write_log(f, &mut narrator, frame.events())?;
            writeln!(f, "</section>")?;
            for event in frame.events() {
                if let Event::Deployed { minion, .. } | Event::Summoned { minion, .. } = *event {
                    cards.insert(minion.card(), minion);
                }
            }
        }
        write_abilities(f, matchup, &cards)?;
        let script = include_str!("page.js");
        writeln!(
            f,
            "</main>\n<script type=\"module\">\n{script}</script>\n</body>\n</html>"
        )
    }
}

/// Opens a step's section, and writes all of it but the log.
fn write_step(
    f: &mut fmt::Formatter<'_>,
    matchup: &Matchup,
    step: usize,
    tiles: &Tiles,
    forecast: &Forecast,
) -> fmt::Result {
    let last = forecast.steps();
    write!(f, "<section class=\"step\"><h2>Step {step} of {last}</h2>")?;
    forecast.write_odds(f, step)?;
    // The first board sits nearest its player, as in the game.
    for side in [Side::Second, Side::First] {
        let (name, hero) = (SIDE_NAMES[side], narrator::hero(matchup, side));
        write!(
            f,
            "<div class=\"board {name}\"><h3>The {name} board <small>{}</small></h3>",
            Escaped(&hero)
        )?;
        tiles.write(f, matchup, side)?;
        f.write_str("</div>")?;
    }
    Ok(())
}

fn write_log(
    f: &mut fmt::Formatter<'_>,
    narrator: &mut Narrator<'_>,
    events: &[Event],
) -> fmt::Result {
    f.write_str("<ol class=\"log\">")?;
    let mut lines = events.iter().filter_map(|event| narrator.tell(event));
    for line in lines.by_ref().take(MAX_LINES_PER_STEP) {
        let class = line.side.map_or("ending", |side| SIDE_NAMES[side]);
        write!(f, "<li class=\"{class}\">{}</li>", Escaped(&line.text))?;
    }
    match lines.count() {
        0 => {}
        more => write!(f, "<li>The text replay has the other {more} events.</li>")?,
    }
    f.write_str("</ol>")
}

/// What each card of the battle does.
fn write_abilities(
    f: &mut fmt::Formatter<'_>,
    matchup: &Matchup,
    cards: &BTreeMap<CardId, Fighter>,
) -> fmt::Result {
    let mut list = String::new();
    for (id, minion) in cards {
        let plain = narrator::card(matchup, minion);
        let golden = id.is_golden().then(|| plain.to_golden());
        let abilities = golden.as_ref().unwrap_or(plain).abilities();
        if !abilities.is_empty() {
            let name = narrator::card_name(matchup, minion);
            write!(list, "<dt>{}</dt>", Escaped(&name))?;
        }
        for ability in abilities {
            write!(list, "<dd>{}</dd>", Escaped(&ability.to_string()))?;
        }
    }
    if list.is_empty() {
        return Ok(());
    }
    writeln!(
        f,
        "<details><summary>What the cards do</summary><dl>{list}</dl></details>"
    )
}
