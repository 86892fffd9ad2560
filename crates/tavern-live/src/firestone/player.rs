//! One player of the input: the board, the hero, the hand, the counters and the passives.

use serde_json::Value;
use tavern_engine::{Board, MAX_MINIONS, Minion};

use super::minion::SCRIPT_NUMBERS;
use super::node::{Node, Read};
use super::{Game, Reader};
use crate::{Status, Unsupported};

const INFO: [&str; 6] = ["info", "info2", "info3", "info4", "info5", "info6"];

/// A hero power, trinket, secret or quest reward, with the fields that usually hold its numbers.
struct Held<'a> {
    id: String,
    node: Node<'a>,
    number_keys: &'static [&'static str],
}

impl Reader<'_> {
    pub(super) fn board(&mut self, side: Node<'_>, game: &Game<'_>) -> Read<Board> {
        let side = side.object()?;
        let player = side.get("player").object_or_null()?;
        let row = side.get("board");
        let nodes = row.objects()?;
        if row.is_null() {
            return Err(row.expected("a list of minions"));
        } else if nodes.len() > MAX_MINIONS {
            let found = nodes.len();
            return Err(row.error(format!(
                "expected at most {MAX_MINIONS} minions, found {found}"
            )));
        }
        let minions = nodes.iter().map(|node| self.minion(node));
        let mut board = minions.collect::<Read<Board>>()?;

        if let Some(level) = player.get("tavernTier").positive()? {
            board = board.with_level(level.unsigned_abs());
        }
        // A ghost has no health, so no damage to it is lethal.
        let health = player.get("hpLeft").integer()?;
        let is_ghost = health.is_some_and(|health| health <= 0);
        if let Some(health) = health.filter(|_| !is_ghost) {
            board = board.with_health(health.unsigned_abs());
        }
        if let Some(cap) = game.damage_cap {
            board = board.with_damage_cap(cap);
        }
        if !game.tribes.is_empty() {
            let lobby = self
                .set
                .cards()
                .with_lobby(board, game.tribes.iter().copied());
            board = lobby.map_err(|error| side.error(error))?;
        }
        let other_card = self.set.data.mapping.other_hand_card.as_ref();
        let other_card = other_card.and_then(|name| self.set.cards().minion(name).ok());
        let mut hand = Vec::new();
        for card in player.get("hand").objects()? {
            hand.extend(self.card_off_board(&card)?.or(other_card));
        }
        board = self.counters(board.with_hand(hand), &player, game)?;
        self.check_quests(&player)?;

        let old_power = old_hero_power(&player);
        for held in passives(&side, &player, &old_power)? {
            if !(is_ghost && self.set.data.mapping.fields(&held.id).not_for_ghosts) {
                board = self.passive(board, &held, &nodes)?;
            }
        }
        Ok(board)
    }

    fn counters(&mut self, mut board: Board, player: &Node<'_>, game: &Game<'_>) -> Read<Board> {
        let info = player.get("globalInfo").object_or_null()?;
        let mapping = &self.set.data.mapping;
        for (key, counter) in &mapping.counters {
            let node = if key == "currentTurn" {
                game.turn.clone()
            } else {
                info.get(key)
            };
            if let Some(value) = node.positive()? {
                let counted = self.set.cards().with_counter(board, counter, value);
                board = counted.map_err(|error| node.error(error))?;
            }
        }
        for key in &mapping.unmodelled_counters {
            if info.get(key).positive()?.is_some() {
                self.findings.add(Unsupported::counter(key));
            }
        }
        Ok(board)
    }

    /// No quest is modelled. One matters if combat can finish it and its reward acts there.
    fn check_quests(&mut self, player: &Node<'_>) -> Read<()> {
        for quest in player.get("questEntities").objects()? {
            let reward = quest.get("rewardDbfId").id()?;
            let is_harmless = reward.is_some_and(|id| self.set.status(&id) == Status::Inert);
            if let Some(id) = quest.get("cardId").id()?.filter(|_| !is_harmless) {
                self.check(&id);
            }
        }
        Ok(())
    }

    fn passive(&mut self, mut board: Board, held: &Held<'_>, row: &[Node<'_>]) -> Read<Board> {
        let Held {
            id,
            node,
            number_keys,
        } = held;
        let (set, cards) = (self.set, self.set.cards());
        let id = set
            .data
            .entities
            .find(id)
            .map_or(id.as_str(), |entity| entity.id);
        let fields = set.data.mapping.fields(id);
        let is_armed = fields
            .needs
            .as_ref()
            .map_or(Ok(true), |key| node.get(key).flag())?;
        let status = set.status(id);
        if !is_armed || status == Status::Inert {
            return Ok(board);
        }
        let entry = cards
            .hero_powers()
            .iter()
            .find(|entry| entry.id() == Some(id));
        let Some(entry) = entry.filter(|_| status == Status::Modelled) else {
            self.findings.add(set.blank(id));
            return Ok(board);
        };

        let mut passive = cards
            .passive(entry.name())
            .map_err(|error| node.error(error))?;
        let names = entry.numbers().map(|(name, _)| name);
        for (name, value) in self.numbers(id, names, number_keys, |key| node.get(key))? {
            let numbered = cards.with_passive_number(passive, name, value);
            passive = numbered.map_err(|error| node.error(error))?;
        }
        if let Some(key) = &fields.remember {
            passive = passive.with_remembered(self.remembered(&node.get(key))?);
        }
        if let Some(key) = &fields.aim
            && let Some(target) = node.get(key).positive()?
        {
            for (minion, node) in board.minions_mut().iter_mut().zip(row) {
                *minion = minion.with_aim(node.get("entityId").integer()? == Some(target));
            }
        }
        Ok(board.with_passive(passive))
    }

    fn remembered(&mut self, node: &Node<'_>) -> Read<Option<Minion>> {
        if node.value().is_object() {
            return self.card_off_board(node);
        }
        Ok(node.id()?.map(|id| self.printed(&id)))
    }
}

/// A player's passives, in the order in which they act.
fn passives<'a>(side: &Node<'a>, player: &Node<'a>, old_power: &'a Value) -> Read<Vec<Held<'a>>> {
    let mut all = held(
        player.get("questRewardEntities").objects()?,
        &SCRIPT_NUMBERS,
    )?;
    let named = player.get("questRewards");
    for node in if named.value().is_string() {
        vec![named]
    } else {
        named.items()?
    } {
        if let Some(id) = node
            .id()?
            .filter(|id| all.iter().all(|known| known.id != *id))
        {
            all.push(Held {
                id,
                node,
                number_keys: &[],
            });
        }
    }

    let mut trinkets = player.get("trinkets").objects()?;
    trinkets.sort_by_key(|trinket| trinket.get("entityId").value().as_i64());
    all.extend(held(trinkets, &SCRIPT_NUMBERS)?);

    let mut powers = player.get("heroPowers").objects()?;
    if powers.is_empty() {
        powers.push(player.with_value(old_power));
    }
    // A trinket or a reward that took the hero power's place is listed as both.
    let mut powers = held(powers, &INFO)?;
    powers.retain(|power| all.iter().all(|known| known.id != power.id));
    all.extend(powers);

    let secrets = player.get("secrets").or(side.get("secrets"));
    all.extend(held(secrets.objects()?, &SCRIPT_NUMBERS)?);
    Ok(all)
}

/// Those of `nodes` that have a card id. An empty slot has none.
fn held<'a>(nodes: Vec<Node<'a>>, number_keys: &'static [&'static str]) -> Read<Vec<Held<'a>>> {
    let mut all = Vec::new();
    for node in nodes {
        all.extend(node.get("cardId").id()?.map(|id| Held {
            id,
            node,
            number_keys,
        }));
    }
    Ok(all)
}

/// The one hero power of an older input, in today's shape.
fn old_hero_power(player: &Node<'_>) -> Value {
    let keys = [
        ("cardId", "heroPowerId"),
        ("used", "heroPowerUsed"),
        ("info", "heroPowerInfo"),
        ("info2", "heroPowerInfo2"),
    ];
    Value::from_iter(keys.map(|(new, old)| (new, player.get(old).value().clone())))
}
