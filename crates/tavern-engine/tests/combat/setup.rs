//! Two boards, in a form that both the engine and the oracle can be built from.

use std::fmt;

use tavern_engine::{Board, CardSet, Keywords, Matchup};

use crate::oracle::Game;
use crate::oracle::table::{Card, keyword};

pub(crate) const HERO_POWERS: [&str; 9] = [
    "Nefarian",
    "Ragnaros",
    "Patches",
    "The Lich King",
    "Giantfin",
    "Putricide",
    "Deathwing",
    "Al'Akir",
    "Illidan",
];

pub(crate) const ATTACHMENTS: [&str; 8] = [
    "microbots",
    "golden microbots",
    "plants",
    "scout",
    "Replicating Menace",
    "golden Replicating Menace",
    "Annoy-o-Module",
    "golden Annoy-o-Module",
];

/// A minion. Its stats leave out auras and attachments, and its keywords the printed ones.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) card: Card,
    pub(crate) attack: i32,
    pub(crate) health: i32,
    pub(crate) keywords: Keywords,
    pub(crate) attachments: Vec<&'static str>,
    pub(crate) aimed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Team {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) hero_power: Option<&'static str>,
    pub(crate) older: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Setup(pub(crate) [Team; 2]);

fn stats(word: &str) -> Option<(i32, i32)> {
    let (attack, health) = word.split_once('/')?;
    Some((attack.parse().ok()?, health.parse().ok()?))
}

fn known(names: &[&'static str], name: &str) -> &'static str {
    let found = names.iter().find(|&&known| known == name);
    found.unwrap_or_else(|| panic!("{name:?} is not among {names:?}"))
}

impl Piece {
    pub(crate) fn new(card: Card) -> Piece {
        let (attack, health) = card.stats();
        Piece {
            card,
            attack,
            health,
            keywords: Keywords::NONE,
            attachments: Vec::new(),
            aimed: false,
        }
    }

    /// Reads `[attack/health] [golden] [name][, buff]...`, and says whether stats were written.
    /// With no name it is a tier 1 minion of no tribe and no ability.
    fn parse(text: &str) -> (Piece, bool) {
        let (word, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
        let written = stats(word);
        let text = if written.is_some() { rest.trim() } else { text };
        let golden = text.starts_with("golden ");
        let text = text.trim_start_matches("golden ");
        let named = Card::all().filter(|card| text.starts_with(card.name()));
        let longest = named.max_by_key(|card| card.name().len());
        let name = longest.map_or("", Card::name);
        let card = longest.unwrap_or_else(|| Card::named("Finkle Einhorn", false));

        let mut piece = Piece::new(Card { golden, ..card });
        (piece.attack, piece.health) = written.unwrap_or((piece.attack, piece.health));
        for buff in text[name.len()..].split(", ").filter(|b| !b.is_empty()) {
            if let Some((attack, health)) = stats(buff) {
                piece.attack += attack;
                piece.health += health;
            } else if let Some(keyword) = keyword(buff) {
                piece.keywords = piece.keywords | keyword;
            } else if buff == "aimed" {
                piece.aimed = true;
            } else {
                piece.attachments.push(known(&ATTACHMENTS, buff));
            }
        }
        (piece, written.is_some())
    }
}

impl Team {
    /// Reads minions between semicolons, with stats that leave out auras, `hp NAME` and `older`.
    pub(crate) fn parse(text: &str) -> Team {
        let mut team = Team::default();
        for part in text.split_terminator(';').map(str::trim) {
            match part.strip_prefix("hp ") {
                Some(name) => team.hero_power = Some(known(&HERO_POWERS, name)),
                None if part == "older" => team.older = true,
                None => team.pieces.push(Piece::parse(part).0),
            }
        }
        team
    }

    pub(crate) fn board(&self, cards: &CardSet) -> Board {
        let minion = |piece: &Piece| {
            let fresh = if piece.card.golden {
                cards.golden_minion(piece.card.name())
            } else {
                cards.minion(piece.card.name())
            };
            let minion = fresh.unwrap().with_stats(piece.attack, piece.health);
            let minion = minion.with_aim(piece.aimed);
            let attach = |minion, name: &&str| cards.attach(minion, name).unwrap();
            (piece.attachments.iter()).fold(minion.with_keywords(piece.keywords), attach)
        };
        let board = Board::new(self.pieces.iter().map(minion)).with_older(self.older);
        match self.hero_power {
            Some(name) => board.with_hero_power(cards.hero_power_id(name).unwrap()),
            None => board,
        }
    }
}

impl Setup {
    pub(crate) fn parse(first: &str, second: &str) -> Setup {
        Setup([first, second].map(Team::parse))
    }

    /// Reads each side's minions as a board file has them: written stats include auras.
    pub(crate) fn from_screen(sides: [Vec<&str>; 2]) -> Setup {
        let read = sides.map(|side| Vec::from_iter(side.into_iter().map(Piece::parse)));
        let mut setup = Setup(read.each_ref().map(|side| Team {
            pieces: side.iter().map(|(piece, _)| piece.clone()).collect(),
            ..Team::default()
        }));
        let game = Game::new(&setup);
        for (side, team) in setup.0.iter_mut().enumerate() {
            for (at, id) in game.board(side).into_iter().enumerate() {
                if read[side][at].1 {
                    team.pieces[at].attack -= game.auras_on(id).0;
                    team.pieces[at].health -= game.auras_on(id).1;
                }
            }
        }
        setup
    }

    pub(crate) fn matchup(&self, cards: &CardSet) -> Matchup {
        Matchup::new(cards, &self.0[0].board(cards), &self.0[1].board(cards)).unwrap()
    }
}

/// As [`Team::parse`] reads it.
impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piece = |piece: &Piece| {
            let golden = if piece.card.golden { "golden " } else { "" };
            let name = piece.card.name();
            let head = format!("{}/{} {golden}{name}", piece.attack, piece.health);
            let buffs = (piece.keywords.names()).chain(piece.attachments.iter().copied());
            let buffs = buffs.chain(piece.aimed.then_some("aimed"));
            buffs.fold(head, |text, buff| text + ", " + buff)
        };
        let hero = self.hero_power.map(|name| format!("hp {name}"));
        let older = self.older.then(|| String::from("older"));
        let parts = hero
            .into_iter()
            .chain(older)
            .chain(self.pieces.iter().map(piece));
        f.write_str(&parts.collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" vs \"{}\"", self.0[0], self.0[1])
    }
}
