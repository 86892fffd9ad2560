//! The search for a battle that makes a record's attacks.
//!
//! A node is a state between steps, with how many of the attacks led to it. Equal nodes are merged.
//! A wrong random summon may show only many attacks later, so a depth-first search could spend its
//! whole budget under one. This one sweeps the depths again and again, and tries a few branches of
//! one node at each. If it runs out of nodes, it has tried every battle.

use std::collections::{BTreeSet, HashSet};
use std::mem;
use std::rc::Rc;

use sim_core::{RandomSource, Scripted, Seeded, Simulation, Solvable, Step};

use super::branches::Branches;
use super::climb::Climber;
use super::follow::{Branch, play};
use super::{Departure, Finding, Record};
use crate::Matchup;
use crate::battle::Scratch;
use crate::replay::Replay;

/// A unit of work is an event, or about two bytes that are kept.
const WORK_PER_STATE: u64 = 120;
const WORK_PER_NODE: u64 = 64;

const BRANCHES_PER_VISIT: u32 = 8;
/// A listing changes its first choices last. So from this many visits on, a node also gets branches
/// that are drawn afresh.
const VISITS_BEFORE_SAMPLING: u32 = 8;

struct Node {
    /// The packed state, and then `followed`.
    key: Rc<[u8]>,
    parent: usize,
    /// The choices of the step that led here.
    choices: Box<[u32]>,
}

const FOLLOWED_BYTES: usize = size_of::<usize>();

/// A node with branches still to try.
struct Open {
    node: usize,
    followed: usize,
    branches: Branches,
    visits: u32,
}

struct Search<'a> {
    matchup: &'a Matchup,
    record: &'a Record,
    /// The matchup, as if it began at the node being visited.
    from_node: Matchup,
    scratch: Scratch,
    dice: Seeded,
    nodes: Vec<Node>,
    seen: HashSet<Rc<[u8]>>,
    /// By the number of steps taken.
    open: Vec<Vec<Open>>,
    furthest: Option<Departure>,
    hit_a_limit: bool,
    work: u64,
}

/// The choices of a battle that agrees with the record, up to the record's end.
struct Found(Vec<u32>);

pub(super) fn search(matchup: &Matchup, record: &Record, max_states: usize) -> Finding {
    let mut search = Search {
        matchup,
        record,
        from_node: matchup.clone(),
        scratch: Scratch::default(),
        dice: Seeded::new(0, 0),
        nodes: Vec::new(),
        seen: HashSet::new(),
        open: Vec::new(),
        furthest: None,
        hit_a_limit: false,
        work: 0,
    };
    let mut key = Vec::new();
    matchup.pack(&matchup.start(), &mut key);
    search.add_node(key, 0, 0, 0, Vec::new());

    let budget = (max_states as u64).saturating_mul(WORK_PER_STATE);
    search.decide(budget).unwrap_or_else(|Found(choices)| {
        Finding::Possible(Box::new(Replay::continued(matchup, choices)))
    })
}

impl Search<'_> {
    /// Most fights take a short sweep. Any other gets half the budget for climbing, and then the
    /// sweep goes on.
    fn decide(mut self, budget: u64) -> Result<Finding, Found> {
        let mut climber = Climber::new(self.record);
        let mut is_complete = self.sweep(budget / 20)?;
        if !is_complete {
            if let Some(choices) = climber.climb(self.matchup, budget / 2) {
                return Err(Found(choices));
            }
            is_complete = self.sweep(budget / 2)?;
        }
        Ok(match self.furthest {
            Some(departure) if is_complete && !self.hit_a_limit => Finding::Departs(departure),
            other => Finding::Undecided(other.map_or(0, |at| at.followed).max(climber.furthest)),
        })
    }

    /// Gives whether every branch was tried within the budget.
    fn sweep(&mut self, budget: u64) -> Result<bool, Found> {
        // No node is ever added above the shallowest open one.
        let mut shallowest = 0;
        while let Some(empty) = (self.open[shallowest..].iter()).position(|at| !at.is_empty()) {
            shallowest += empty;
            let mut depth = shallowest;
            while depth < self.open.len() {
                if self.work > budget {
                    return Ok(false);
                }
                self.work += 1;
                self.visit(depth)?;
                depth += 1;
            }
        }
        Ok(true)
    }

    /// Tries a few branches of one node at this depth: the newest, or any.
    fn visit(&mut self, depth: usize) -> Result<(), Found> {
        let Some(newest) = self.open[depth].len().checked_sub(1) else {
            return Ok(());
        };
        let at = match self.dice.choose(2) {
            0 => newest,
            _ => self.dice.choose(newest as u32 + 1) as usize,
        };
        let mut open = self.open[depth].swap_remove(at);
        let key = &self.nodes[open.node].key;
        let state = &key[..key.len() - FOLLOWED_BYTES];
        self.matchup.unpack(state, &mut self.from_node.start);

        let mut branches = mem::take(&mut open.branches);
        for _ in 0..BRANCHES_PER_VISIT {
            if open.visits >= VISITS_BEFORE_SAMPLING {
                self.try_branch(&open, depth, &mut Branches::default())?;
            }
            self.try_branch(&open, depth, &mut branches)?;
            if !branches.advance() {
                return Ok(());
            }
        }
        (open.branches, open.visits) = (branches, open.visits.saturating_add(1));
        self.open[depth].push(open);
        Ok(())
    }

    fn try_branch(
        &mut self,
        from: &Open,
        depth: usize,
        branches: &mut Branches,
    ) -> Result<(), Found> {
        let (battle, dice) = (&mut self.from_node.battle(), &mut self.dice);
        let branch = play(battle, self.record, from.followed, branches, &[], dice);
        self.work += branch.work;
        if branch.agrees {
            return Err(self.retrace(from.node, branch.choices));
        }
        if branch.other_attack.is_some() || branch.score.is_some() {
            self.note_departure(branch);
        } else if branch.step == Step::Continue && depth + 1 < self.matchup.step_limit() as usize {
            // A battle does not show its state, so the step is played again to get it.
            let (mut state, mut key) = (self.from_node.start(), Vec::new());
            let mut script: &mut dyn RandomSource = &mut Scripted::new(branch.choices.as_slice());
            let _ = (self.matchup).step(&mut state, &mut self.scratch, &mut script);
            self.matchup.pack(&state, &mut key);
            self.work += branch.work / 2;
            self.add_node(key, branch.followed, depth + 1, from.node, branch.choices);
        } else {
            self.hit_a_limit = true;
            self.note_departure(branch);
        }
        Ok(())
    }

    fn add_node(
        &mut self,
        mut key: Vec<u8>,
        followed: usize,
        depth: usize,
        parent: usize,
        choices: Vec<u32>,
    ) {
        key.extend(followed.to_le_bytes());
        if self.seen.contains(key.as_slice()) {
            return;
        }
        self.work += WORK_PER_NODE + (key.len() / 2 + choices.len() * 8) as u64;
        let key = Rc::<[u8]>::from(key);
        self.seen.insert(Rc::clone(&key));
        if self.open.len() == depth {
            self.open.push(Vec::new());
        }
        self.open[depth].push(Open {
            node: self.nodes.len(),
            followed,
            branches: Branches::default(),
            visits: 0,
        });
        self.nodes.push(Node {
            key,
            parent,
            choices: choices.into(),
        });
    }

    /// Keeps what a battle did in place of the record's next attack, unless another got further.
    fn note_departure(&mut self, branch: Branch) {
        let followed = branch.followed;
        self.furthest.take_if(|known| known.followed < followed);
        let furthest = self.furthest.get_or_insert_with(|| Departure {
            followed,
            attacks: BTreeSet::new(),
            scores: BTreeSet::new(),
            boards: branch.boards,
        });
        if furthest.followed == followed {
            furthest.attacks.extend(branch.other_attack);
            furthest.scores.extend(branch.score);
        }
    }

    fn retrace(&self, mut node: usize, last_step: Vec<u32>) -> Found {
        let mut steps = vec![last_step.as_slice()];
        while node > 0 {
            steps.push(&self.nodes[node].choices);
            node = self.nodes[node].parent;
        }
        steps.reverse();
        Found(steps.concat())
    }
}
