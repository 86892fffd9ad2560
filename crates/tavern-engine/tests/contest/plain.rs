//! The contest's rules, written for plainness and sharing nothing with the engine.

const EGG: u8 = 0;
const DRAGON: u8 = 1;
const APPRENTICE: u8 = 2;
const KADGAR: u8 = 3;

#[derive(Clone, Copy)]
struct Minion {
    card: u8,
    attack: i32,
    health: i32,
}

struct Player {
    described: bool,
    minions: Vec<Minion>,
    cursor: usize,
    dead_mechs: Vec<u8>,
}

fn fresh(card: u8, described: bool) -> Minion {
    let (attack, health) = match card {
        EGG => (0, 5),
        DRAGON => (8, 8),
        KADGAR if !described => (0, 0),
        _ => (2, 2),
    };
    Minion {
        card,
        attack,
        health,
    }
}

impl Player {
    fn attacker(&mut self) -> usize {
        let len = self.minions.len();
        if self.cursor >= len {
            self.cursor = if self.described { 0 } else { self.cursor % len };
        }
        let mut lap = (0..len).map(|step| (self.cursor + step) % len);
        let attacker = lap
            .find(|&at| self.minions[at].health > 0)
            .unwrap_or(self.cursor);
        self.cursor = if self.described {
            attacker + 1
        } else {
            (attacker + 1) % len
        };
        attacker
    }

    /// Returns how many came.
    fn summon(&mut self, card: u8, at: usize) -> usize {
        let counts =
            |minion: &&Minion| minion.card == KADGAR && (minion.health > 0 || !self.described);
        let kadgars = self.minions.iter().filter(counts).count();
        let copies = (1 << kadgars).min(7 - self.minions.len());
        for _ in 0..copies {
            self.minions.insert(at, fresh(card, self.described));
            if self.described && at < self.cursor {
                self.cursor += 1;
            }
        }
        copies
    }

    fn clean_up(&mut self) {
        while let Some(mut at) = self.minions.iter().position(|minion| minion.health <= 0) {
            let card = self.minions.remove(at).card;
            if self.described && at < self.cursor {
                self.cursor -= 1;
            }
            if card == EGG || card == DRAGON {
                self.dead_mechs.push(card);
            }
            let summons = match card {
                EGG => vec![DRAGON],
                APPRENTICE => self.dead_mechs.iter().copied().take(2).collect(),
                _ => Vec::new(),
            };
            for card in summons {
                let copies = self.summon(card, at);
                at += if self.described { copies } else { 1 };
            }
        }
    }
}

/// Wins, losses, stalemates, and the generator's final state.
pub(crate) fn run(seed: u32, rows: &[Vec<u8>; 2], described: bool) -> (u64, u64, u64, u32) {
    let mut state = seed;
    let mut rnd = |m: usize| {
        state = ((u64::from(state) * 22_695_477 + 1) % (1 << 32)) as u32;
        state as usize % m
    };
    let (mut wins, mut losses, mut stalemates) = (0, 0, 0);
    for _ in 0..10_000 {
        let mut players = rows.each_ref().map(|row| Player {
            described,
            minions: row.iter().map(|&card| fresh(card, described)).collect(),
            cursor: 0,
            dead_mechs: Vec::new(),
        });
        let mut active = rnd(2);
        while players.iter().all(|player| !player.minions.is_empty()) {
            let mut everyone = players.iter().flat_map(|player| &player.minions);
            if everyone.all(|minion| minion.attack == 0 && minion.health > 0) {
                stalemates += 1;
                break;
            }
            let other = 1 - active;
            let attacker = players[active].attacker();
            let target = rnd(players[other].minions.len());
            players[active].minions[attacker].health -= players[other].minions[target].attack;
            players[other].minions[target].health -= players[active].minions[attacker].attack;
            players[active].clean_up();
            players[other].clean_up();
            active = other;
        }
        match players.map(|player| player.minions.is_empty()) {
            [false, true] => wins += 1,
            [true, false] => losses += 1,
            _ => {}
        }
    }
    (wins, losses, stalemates, state)
}
