//! The contest played the slow, plain way: a second at a time, with nothing of the engine's.

use std::collections::HashMap;

#[derive(Clone, Debug)]
pub(crate) struct Plain {
    pub(crate) seconds: i64,
    /// a1, b1, a2, b2.
    pub(crate) teams: Vec<[i64; 4]>,
    pub(crate) complexities: Vec<i64>,
}

#[derive(Debug)]
pub(crate) struct Ending {
    pub(crate) won: Vec<Vec<usize>>,
    pub(crate) turns: u64,
    pub(crate) seconds: u64,
}

impl Plain {
    /// In the contest's format, with card `k` as the word `wk`.
    pub(crate) fn input(&self) -> String {
        let mut text = format!("{} {}\n", self.teams.len(), self.seconds);
        for [a1, b1, a2, b2] in &self.teams {
            text += &format!("{a1} {b1} {a2} {b2}\n");
        }
        text += &format!("{}\n", self.complexities.len());
        for (card, complexity) in self.complexities.iter().enumerate() {
            text += &format!("w{card}\n{complexity}\n");
        }
        text
    }

    pub(crate) fn play(&self, mut deck: Vec<usize>, first: usize) -> Ending {
        let count = self.teams.len();
        let mut spent: HashMap<(usize, usize), i64> = HashMap::new();
        let (mut won, mut turns, mut seconds) = (vec![vec![]; count], 0, 0);
        while !deck.is_empty() {
            let team = (first + turns) % count;
            let [a1, b1, a2, b2] = self.teams[team];
            let skill = [a1 + b2, a2 + b1][turns / count % 2];
            let mut in_hand = None;
            for _ in 0..self.seconds {
                if in_hand.is_none() && deck.is_empty() {
                    break;
                }
                let card = *in_hand.get_or_insert_with(|| deck.remove(0));
                let spent = spent.entry((team, card)).or_default();
                *spent += 1;
                seconds += 1;
                if *spent + skill >= self.complexities[card] {
                    won[team].extend(in_hand.take());
                }
            }
            deck.extend(in_hand);
            turns += 1;
        }
        let turns = turns as u64;
        Ending {
            won,
            turns,
            seconds,
        }
    }
}

impl Ending {
    pub(crate) fn output(&self) -> String {
        let line = |cards: &Vec<usize>| {
            let words: String = cards.iter().map(|card| format!(" w{card}")).collect();
            format!("{}{words}\n", cards.len())
        };
        self.won.iter().map(line).collect()
    }

    pub(crate) fn winners(&self) -> Vec<usize> {
        let most = self.won.iter().map(Vec::len).max().unwrap();
        (0..self.won.len())
            .filter(|&team| self.won[team].len() == most)
            .collect()
    }
}
