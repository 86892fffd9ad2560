//! What the screen says, and what gives way when it is small.

use boom_engine::{Game, Phase, Player, Review, Team};
use sim_core::text::printable;

use super::layout::{Line, Section, Size, stack};
use super::referee::{Mode, Referee};
use crate::{clock, counted};

const BAR_CELLS: usize = 30;
const ALL: usize = usize::MAX;

pub(super) fn lines(referee: &Referee, size: Size) -> Vec<Line> {
    let game = referee.game();
    let [who, timer, centre] = match (referee.mode(), game.review()) {
        (&Mode::Reviewing(cursor), Some(review)) => {
            return reviewing(referee, review, cursor, size);
        }
        _ => match game.team().zip(game.explainer()) {
            Some((team, explainer)) => turn(referee, team, explainer, size),
            None => [
                size.wrap("Game over."),
                Vec::new(),
                size.wrap(&result(game)),
            ],
        },
    };
    let [mut who, mut timer] = [who, timer].map(Section::new);
    let mut centre = Section::new(centre).bold();
    let mut round = Section::new(size.wrap(&round(game, size)));
    let mut notice = Section::new(size.wrap(referee.notice()));
    let mut keys = Section::new(size.pack(keys(referee)));

    // Rows go first to what the explainer cannot play without.
    let mut room = size.rows;
    for section in [&mut centre, &mut timer, &mut keys] {
        section.grow(1, &mut room);
    }
    centre.grow(ALL, &mut room);
    for section in [&mut who, &mut round, &mut notice] {
        section.grow(1, &mut room);
    }
    let mut for_scores = room.min(1);
    room -= for_scores;
    for section in [&mut keys, &mut notice, &mut who, &mut round] {
        section.grow(ALL, &mut room);
    }
    for_scores += room;
    let mut scores = Section::new(scoreboard(game, for_scores, size));
    scores.grow(ALL, &mut for_scores);

    let groups = vec![
        vec![round],
        vec![who, timer],
        vec![centre],
        vec![notice, keys],
        vec![scores],
    ];
    stack(groups, for_scores, size)
}

fn round(game: &Game, size: Size) -> String {
    let (round, rounds) = (game.round(), game.rules().rounds());
    let name = game.rules().round_name(round);
    let name = name.map(|name| format!(": {name}")).unwrap_or_default();
    let cards = counted(game.remaining().len() as u64, "card");
    size.choose(
        format!("Boom   round {round} of {rounds}{name}   {cards} left"),
        format!("Round {round}/{rounds}{name}  {cards} left"),
    )
}

fn turn(referee: &Referee, team: &Team, explainer: &Player, size: Size) -> [Vec<String>; 3] {
    let view = referee.game().view(explainer.id());
    let (name, explainer, left) = (team.name(), explainer.name(), view.time_left_ms());
    let time = clock(left.div_ceil(1000));
    let cells = BAR_CELLS.min(size.columns.saturating_sub(time.len() + "  []".len()));
    let bar = "#".repeat((left * cells as u64).div_ceil(team.turn_ms()) as usize);
    let centre = match (referee.mode(), view.word(), view.phase()) {
        (Mode::Naming(typed), _, _) => format!("New player for {name}: {typed}_"),
        (_, Some(word), _) => format!(">> {word} <<"),
        (_, _, Phase::Paused) => "Paused.".to_owned(),
        _ => format!("Pass the screen to {explainer}."),
    };
    [
        size.wrap(&format!("{name}: {explainer} explains")),
        vec![size.clip(&format!("{time}  [{bar:cells$}]"))],
        size.wrap(&size.choose(format!("    {centre}"), centre)),
    ]
}

/// The last turn's cards, scrolled so that the one under the cursor is in sight.
fn reviewing(referee: &Referee, review: Review, cursor: usize, size: Size) -> Vec<Line> {
    let (team, deck) = (review.team(), referee.game().deck());
    let title = format!("Review: {}, score {}", team.name(), team.score());
    let mut title = Section::new(vec![size.clip(&title)]).bold();
    let mut notice = Section::new(vec![size.clip(referee.notice())]);
    let mut keys = Section::new(size.pack(keys(referee)));
    let mut room = size.rows.saturating_sub(1);
    for section in [&mut title, &mut keys, &mut notice] {
        section.grow(ALL, &mut room);
    }
    room += 1;

    let first = (cursor + 1).saturating_sub(room);
    let in_sight = review.cards().enumerate().skip(first).take(room);
    let rows = in_sight.map(|(place, (ticket, counts))| {
        let pointer = if place == cursor { '>' } else { ' ' };
        let mark = if counts { 'x' } else { ' ' };
        let word = deck.get(ticket.card()).unwrap_or_default();
        size.clip(&format!("{pointer} [{mark}] {word}"))
    });
    let mut cards = Section::new(rows.collect());
    cards.grow(ALL, &mut room);
    stack(
        vec![vec![title], vec![cards], vec![notice, keys]],
        room,
        size,
    )
}

fn keys(referee: &Referee) -> Vec<String> {
    let game = referee.game();
    let credit = referee
        .card_to_credit()
        .map_or("", |_| "c: credit last card");
    let review = game.review().map_or("", |_| "v: review");
    let skips = game.skips_left().map(|left| format!(" ({left})"));
    let skip = format!("s: skip{}", skips.unwrap_or_default());
    let keys: &[&str] = match (referee.mode(), game.phase()) {
        (Mode::Naming(_), _) => &["enter: add", "esc: cancel"],
        (Mode::Reviewing(_), _) => &[
            "up, down: choose",
            "enter: done",
            "space: credit or take back",
        ],
        (_, Phase::Waiting) => &[
            "enter: start",
            credit,
            review,
            "u: undo",
            "a: add a player",
            "r: remove this player",
            "q: quit",
        ],
        (_, Phase::Running) => &[
            "space: guessed",
            &skip,
            "p: pause",
            "u: undo",
            "e: end turn",
            "q: quit",
        ],
        (_, Phase::Paused) => &["enter: go on", "u: undo", "e: end turn", "q: quit"],
        _ => &[credit, review, "u: undo", "q: quit"],
    };
    let keys = keys.iter().filter(|key| !key.is_empty());
    keys.map(|&key| key.to_owned()).collect()
}

fn ranked(game: &Game) -> Vec<&Team> {
    let mut teams: Vec<_> = game.teams().iter().collect();
    teams.sort_by_key(|team| -team.score());
    teams
}

/// A row for each team if there is room, and otherwise the teams side by side.
fn scoreboard(game: &Game, room: usize, size: Size) -> Vec<String> {
    let teams = ranked(game).into_iter();
    if teams.len() > room {
        return size.pack(teams.map(|team| format!("{} {}", team.score(), team.name())));
    }
    let row = |team| size.clip(&size.choose(score(team, true), score(team, false)));
    teams.map(row).collect()
}

/// A team's score and name, and from the second round on what each round gave.
fn score(team: &Team, with_players: bool) -> String {
    let mut text = format!("{:>4}  {}", team.score(), team.name());
    if with_players {
        let players: Vec<_> = team.players().iter().map(Player::name).collect();
        text += &format!(" ({})", players.join(", "));
    }
    let shown = |points: Option<i64>| points.map_or("?".to_owned(), |points| points.to_string());
    let rounds = Vec::from_iter(team.round_scores().into_iter().map(shown));
    if rounds.len() > 1 {
        text += &format!("  {}", rounds.join(" + "));
    }
    text
}

/// A line for each team, the best first, to print on leaving.
pub(super) fn scores(game: &Game) -> impl Iterator<Item = String> {
    let teams = ranked(game).into_iter();
    teams.map(|team| printable(&score(team, true)).to_string())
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
