//! What the screen says. Everything that users wrote passes through `printable` here.

use boom_engine::{Game, Phase, Player, Team};
use sim_core::text::printable;

use super::referee::Referee;
use crate::{clock, counted};

const BAR_CELLS: u64 = 30;

/// A line of the screen.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) bold: bool,
}

fn plain(text: impl Into<String>) -> Line {
    let text = text.into();
    Line { text, bold: false }
}

fn bold(text: impl Into<String>) -> Line {
    let text = text.into();
    Line { text, bold: true }
}

/// The screen for a terminal of this height. The scores come last, as what can best be spared.
pub(super) fn lines(referee: &Referee, rows: usize) -> Vec<Line> {
    let game = referee.game();
    let (round, rounds) = (game.round(), game.rules().rounds());
    let cards = counted(game.remaining().len() as u64, "card");
    let mut lines = vec![
        plain(format!("Boom   round {round} of {rounds}   {cards} left")),
        plain(""),
    ];
    match game.team().zip(game.explainer()) {
        Some((team, explainer)) => lines.extend(turn(referee, team, explainer)),
        None => lines.extend([plain("Game over."), plain(""), bold(result(game))]),
    }
    let notice = printable(referee.notice()).to_string();
    lines.extend([plain(""), plain(notice), plain(keys(referee)), plain("")]);
    let room = rows.saturating_sub(lines.len());
    lines.extend(scores(game, room).into_iter().map(plain));
    lines
}

fn turn(referee: &Referee, team: &Team, explainer: &Player) -> [Line; 4] {
    let game = referee.game();
    let view = game.view(explainer.id());
    let (name, explainer) = (printable(team.name()), printable(explainer.name()));
    let left = view.time_left_ms();
    let bar = "#".repeat((left * BAR_CELLS).div_ceil(team.turn_ms()) as usize);
    let (time, cells) = (clock(left.div_ceil(1000)), BAR_CELLS as usize);
    let centre = match (referee.typing(), view.word(), view.phase()) {
        (Some(typed), _, _) => format!("New player for {name}: {}_", printable(typed)),
        (_, Some(word), _) => format!(">> {} <<", printable(word)),
        (_, _, Phase::Paused) => "Paused.".to_owned(),
        _ => format!("Pass the screen to {explainer}."),
    };
    [
        plain(format!("{name}: {explainer} explains")),
        plain(format!("{time}  [{bar:cells$}]")),
        plain(""),
        bold(format!("    {centre}")),
    ]
}

fn keys(referee: &Referee) -> String {
    let game = referee.game();
    match game.phase() {
        _ if referee.typing().is_some() => "enter: add   esc: cancel".into(),
        Phase::Waiting => {
            "enter: start   u: undo   a: add a player   r: remove this player   q: quit".into()
        }
        Phase::Running => {
            let left = game.skips_left().map(|left| format!(" ({left})"));
            let left = left.unwrap_or_default();
            format!("space: guessed   s: skip{left}   p: pause   u: undo   e: end turn   q: quit")
        }
        Phase::Paused => "enter: go on   u: undo   e: end turn   q: quit".into(),
        _ => "u: undo   q: quit".into(),
    }
}

/// A line for each team, for as many of the best as there is room for.
pub(super) fn scores(game: &Game, room: usize) -> Vec<String> {
    let mut teams: Vec<_> = game.teams().iter().collect();
    teams.sort_by_key(|team| -team.score());
    let line = |team: &Team| {
        let players: Vec<_> = team.players().iter().map(Player::name).collect();
        let text = format!(
            "{:>4}  {} ({})",
            team.score(),
            team.name(),
            players.join(", ")
        );
        printable(&text).to_string()
    };
    teams.into_iter().take(room).map(line).collect()
}

/// Who has won a game that is over.
pub(super) fn result(game: &Game) -> String {
    let names: Vec<_> = game.leaders().map(Team::name).collect();
    let text = match names.as_slice() {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last} tie.", others.join(", "))
        }
        _ => format!("{} wins.", names.concat()),
    };
    printable(&text).to_string()
}
