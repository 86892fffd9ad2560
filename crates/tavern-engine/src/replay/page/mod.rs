//! A replay as one self-contained web page.
//!
//! Every step is written out as HTML, and the script only chooses which one shows. So no data
//! passes through the script, and without it the page is still a whole transcript.

mod forecast;
mod tiles;

use std::collections::BTreeSet;
use std::fmt;

use sim_core::{BySide, Sampler, Side};

pub(super) use self::forecast::Forecast;
use self::tiles::Tiles;
use super::Replay;
use super::entry::Entry;
use super::narrator::{self, Heading, Narrator, SIDE_NAMES};
use crate::Event;
use crate::cards::Ability;
use crate::html::Escaped;

/// A loop of abilities can make tens of thousands of events in one step.
const MAX_LINES_PER_STEP: usize = 200;

impl Replay {
    /// A web page that shows both boards and the odds at each step, and loads nothing else.
    ///
    /// The odds cost about as much as calling [`Battle::odds`](crate::Battle::odds) at each step.
    /// For long or busy battles they come from fewer samples, and at no more than 100 steps.
    pub fn to_html(&self, title: &str) -> String {
        self.to_html_with(title, &Sampler::new())
    }

    /// As [`to_html`](Self::to_html), sampling the odds with this sampler's seed and threads. The
    /// page sets the number of battles.
    pub fn to_html_with(&self, title: &str, sampler: &Sampler) -> String {
        let page = Page {
            title,
            heading: self.heading(),
            steps: || self.steps(),
            forecast: Forecast::new(self, sampler),
            glossary: self.glossary(),
        };
        page.to_string()
    }

    /// Each card and passive of the battle that has abilities, with their wording.
    fn glossary(&self) -> Vec<(String, Vec<String>)> {
        let (matchup, cards) = (self.matchup(), self.matchup().cards());
        let events = self.shown_frames().flat_map(|frame| frame.events);
        let seen = BTreeSet::from_iter(events.filter_map(|event| match event {
            Event::Deployed { minion, .. }
            | Event::Summoned { minion, .. }
            | Event::Changed { minion } => Some(minion.card()),
            _ => None,
        }));
        let boards = Side::BOTH.map(|side| matchup.board(side));
        let teammates = boards.into_iter().filter_map(|board| board.teammate());
        let passives = (boards.into_iter().chain(teammates)).flat_map(|board| board.passives());
        let passives = BTreeSet::from_iter(passives.map(|passive| passive.id()));

        let worded =
            |abilities: &[Ability]| Vec::from_iter(abilities.iter().map(Ability::to_string));
        let minions = seen.into_iter().filter_map(|id| {
            let card = cards.card(id)?.to_level(id.level());
            Some((
                narrator::card_name(card.name(), id.level()),
                worded(card.abilities()),
            ))
        });
        let passives = passives.into_iter().filter_map(|id| cards.hero_power(id));
        let passives = passives.map(|power| (power.name().to_owned(), worded(power.abilities())));
        (minions
            .chain(passives)
            .filter(|(_, abilities)| !abilities.is_empty()))
        .collect()
    }
}

pub(super) struct Page<'a, Steps> {
    pub(super) title: &'a str,
    pub(super) heading: Heading,
    /// Gives each step's events.
    pub(super) steps: Steps,
    pub(super) forecast: Forecast,
    /// Names, each with what it does.
    pub(super) glossary: Vec<(String, Vec<String>)>,
}

impl<Steps, I> fmt::Display for Page<'_, Steps>
where
    Steps: Fn() -> I,
    I: Iterator<Item: AsRef<[Entry]>>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (heading, forecast) = (&self.heading, &self.forecast);
        write!(
            f,
            include_str!("head.html"),
            title = Escaped(self.title),
            style = include_str!("page.css"),
            origin = narrator::origin(&heading.origin),
            ending = narrator::ending(heading.ending),
            chart = forecast.chart(),
            last = forecast.steps(),
        )?;

        let mut steps = (self.steps)().peekable();
        let mut tiles = Tiles::new(steps.peek().map_or(&[], AsRef::as_ref));
        let (mut narrator, mut heroes) = (Narrator::default(), heading.heroes.clone());
        write_step(f, &heroes, 0, &tiles, forecast)?;
        writeln!(
            f,
            "<p class=\"log\">The boards before the battle.</p></section>"
        )?;
        for (step, events) in (1..).zip(steps) {
            let events = events.as_ref();
            for event in events {
                if let Entry::TeammateEntered { side, hero } = event {
                    heroes[Side::from(*side)] = format!("teammate{}", narrator::in_brackets(hero));
                }
            }
            tiles.follow(events);
            write_step(f, &heroes, step, &tiles, forecast)?;
            write_log(f, &mut narrator, events)?;
            writeln!(f, "</section>")?;
        }
        if forecast.is_cut_short() {
            writeln!(f, "<p class=\"log\">{}</p>", narrator::cut_short(heading))?;
        }
        write_glossary(f, &self.glossary)?;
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
    heroes: &BySide<String>,
    step: usize,
    tiles: &Tiles,
    forecast: &Forecast,
) -> fmt::Result {
    let last = forecast.steps();
    write!(f, "<section class=\"step\"><h2>Step {step} of {last}</h2>")?;
    forecast.write_odds(f, step)?;
    // The first board sits nearest its player, as in the game.
    for side in [Side::Second, Side::First] {
        let (name, hero) = (SIDE_NAMES[side], Escaped(&heroes[side]));
        write!(
            f,
            "<div class=\"board {name}\"><h3>The {name} board <small>{hero}</small></h3>"
        )?;
        tiles.write(f, side)?;
        f.write_str("</div>")?;
    }
    Ok(())
}

fn write_log(f: &mut fmt::Formatter<'_>, narrator: &mut Narrator, events: &[Entry]) -> fmt::Result {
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

fn write_glossary(f: &mut fmt::Formatter<'_>, glossary: &[(String, Vec<String>)]) -> fmt::Result {
    if glossary.is_empty() {
        return Ok(());
    }
    f.write_str("<details><summary>What the cards do</summary><dl>")?;
    for (name, abilities) in glossary {
        write!(f, "<dt>{}</dt>", Escaped(name))?;
        for ability in abilities {
            write!(f, "<dd>{}</dd>", Escaped(ability))?;
        }
    }
    writeln!(f, "</dl></details>")
}
