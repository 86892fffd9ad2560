//! The commands that the contest's players would give.

use sim_core::{Observer, TurnScheduler};

use crate::{Command, Event, Game, Phase, Skill};

const SECOND: u32 = 1000;

/// A contest's numbers, in milliseconds. The limits keep each within a `u32`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Model {
    pub(super) start: Game,
    pub(super) max_turns: u64,
    /// What each team's skills take off a card when its first player explains, and its second.
    skills: Vec<[u32; 2]>,
    complexities: Vec<u32>,
}

impl Model {
    pub(super) fn new(start: Game, teams: &[[Skill; 2]], complexities: &[u32]) -> Self {
        let pair = |explainer: Skill, partner: Skill| {
            (explainer.explaining() + partner.understanding()) * SECOND
        };
        let mut model = Self {
            start,
            max_turns: 0,
            skills: teams
                .iter()
                .map(|&[a, b]| [pair(a, b), pair(b, a)])
                .collect(),
            complexities: complexities.iter().map(|c| c * SECOND).collect(),
        };
        model.max_turns = model.bound_turns();
        model
    }

    /// A turn that wins no card is spent whole on one, which needed more than a turn.
    fn bound_turns(&self) -> u64 {
        let turn = self.start.rules().turn_ms() as u32;
        let mut turns = self.complexities.len() as u64;
        for &[first, second] in &self.skills {
            for complexity in &self.complexities {
                turns += u64::from(complexity.saturating_sub(first.min(second) + 1) / turn);
            }
        }
        turns
    }

    /// Plays `game`, which has not begun, to its end. `spent` is working memory.
    pub(super) fn play(
        &self,
        game: &mut Game,
        spent: &mut Vec<u32>,
        observer: &mut impl Observer<Event>,
    ) {
        let teams = self.skills.len();
        spent.clear();
        spent.resize(teams * self.complexities.len(), 0);
        while game.phase() != Phase::Over {
            let seat = game.seats.current();
            let skill = self.skills[seat.team()][seat.player()];
            give(game, Command::StartTurn, observer);
            while let Some(ticket) = game.ticket() {
                let card = ticket.card().index();
                let spent = &mut spent[card * teams + seat.team()];
                let need = self.complexities[card].saturating_sub(skill + *spent);
                let (need, left) = (u64::from(need.max(SECOND)), game.active().time_left_ms());
                if need <= left {
                    give(game, Command::GuessAfter(ticket, need), observer);
                } else {
                    *spent += left as u32;
                    give(game, Command::Tick(left), observer);
                    break;
                }
            }
        }
    }
}

#[inline(always)]
fn give(game: &mut Game, command: Command, observer: &mut impl Observer<Event>) {
    let result = game.apply(command, observer);
    result.expect("the model gives only legal commands");
}
