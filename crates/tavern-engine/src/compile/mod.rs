//! From a card set to the [`Program`] that battles run on: check, lower, and sum up.

mod amounts;
mod catalogue;
mod check;
mod lower;
mod on_demand;
mod operands;
mod reach;
mod summary;

pub(crate) use catalogue::Catalogue;
pub(crate) use reach::{Brought, each_brought};

use self::lower::{Holder, Lowering, Owner};
use crate::cards::card::{MAX_LEVEL, Numbers, numbers_with};
use crate::cards::error::Item;
use crate::cards::{Ability, Attachment, Card, CardSetBuilder, HeroPower, Presence, Trigger};
use crate::ir::{
    AbilitySet, Alerts, Always, Features, Kind, KindId, MAX_CARRIED, MAX_NUMBERS, Program,
    Relation, Traits, Unit,
};
use crate::{CardError, Keywords};

/// These leave a board room for passives of its own.
const MAX_ALWAYS: usize = 8;

type Compiled<T> = Result<T, CardError>;

struct Compiler<'a> {
    source: &'a CardSetBuilder,
    lowering: Lowering<'a>,
    kinds: Vec<Kind>,
}

pub(crate) fn compile(source: &CardSetBuilder, catalogue: &Catalogue) -> Compiled<Program> {
    let mut compiler = Compiler {
        source,
        lowering: Lowering::new(source, catalogue),
        kinds: Vec::new(),
    };
    let cards: Vec<&Card> = catalogue.all_cards(source).collect();
    let others = source.hero_powers.items.len() + 2 * catalogue.attachables.len();
    compiler
        .kinds
        .reserve(usize::from(MAX_LEVEL) * cards.len() + others);

    check_always(source)?;
    compiler.lowering.on_demand = on_demand::counter_uses(source, catalogue)?;
    let scripts = compiler.lowering.scripts()?;
    for card in &cards {
        (compiler.add_card(card)).map_err(|e| e.in_item(Item::Card, card.name()))?;
    }
    let first_passive = compiler.kinds.len() as u16;
    for power in &source.hero_powers.items {
        (compiler.add_passive(power)).map_err(|e| e.in_item(Item::HeroPower, power.name()))?;
    }
    let passives = first_passive..compiler.kinds.len() as u16;
    for attachment in &source.attachments.items {
        (compiler.add_attachment(attachment))
            .map_err(|e| e.in_item(Item::Attachment, attachment.name()))?;
    }
    for card in catalogue.attachables.iter().filter_map(|entry| entry.card) {
        for level in [0, 1] {
            let kind = &compiler.kinds[usize::from(KindId::of_card(card).0) + level];
            compiler.kinds.push(kind.clone());
        }
    }

    let powers = source.hero_powers.items.iter().zip(passives.clone());
    let mut uses = compiler.lowering.on_demand.iter().enumerate();
    let always = powers.filter_map(|(power, kind)| {
        let demand = match power.presence {
            Presence::Stated => return None,
            Presence::Always => None,
            Presence::WhenNeeded => uses.next().map(|(number, used)| used.demand(number)),
        };
        Some(Always {
            kind: KindId(kind),
            demand,
        })
    });
    let mut program = Program {
        kinds: compiler.kinds,
        blank: KindId::of_card(cards.len() - 1),
        always: always.collect(),
        passives,
        scripts,
        actions: source.actions.items.clone(),
        tribes: source.tribes.items.len(),
        has_ordinary_turns: source.rules.has_ordinary_turns() && !source.without_fast_paths,
        alerts: standing_alerts(source),
        ..Program::default()
    };
    compiler.lowering.finish(&mut program);
    reach::spread(&mut program, &compiler.lowering.script_reach);
    Ok(program)
}

fn check_always(source: &CardSetBuilder) -> Compiled<()> {
    let mut always =
        (source.hero_powers.items.iter()).filter(|power| power.presence != Presence::Stated);
    always.nth(MAX_ALWAYS).map_or(Ok(()), |extra| {
        let error = CardError::too_many(MAX_ALWAYS, "passives that every board has");
        Err(error
            .at_key("always")
            .in_item(Item::HeroPower, extra.name()))
    })
}

/// What every battle looks out for. With the fast paths off, that is everything.
fn standing_alerts(source: &CardSetBuilder) -> Alerts {
    // Hits are ordinary with these keywords. With any other they are played by the full rules.
    let ordinary = Keywords::TAUNT
        | Keywords::DIVINE_SHIELD
        | Keywords::POISONOUS
        | Keywords::WINDFURY
        | Keywords::MEGA_WINDFURY
        | Keywords::REBORN
        | Keywords::CLEAVE
        | Keywords::MAGNETIC
        | Keywords::CANNOT_ATTACK
        | Keywords::TARGETS_WEAKEST;
    let mut alerts = Alerts {
        attacks: Traits::ANSWERS_TURNS,
        deaths: Traits::ACTS_ON_DEATH | Traits::AURA_SOURCE,
        ..Alerts::default()
    };
    alerts.watch_hits(Traits::ANSWERS_HITS | Traits::KEYWORDS.without(Traits::of(ordinary)));
    if source.without_fast_paths {
        alerts |= &Alerts {
            features: Features::EVERYTHING,
            watched: u32::MAX,
            watched_across: u32::MAX,
            attacks: Traits::MINION,
            hits: Traits::MINION,
            deaths: Traits::MINION,
            counted: Traits::MINION,
            aura_counters: u64::MAX,
        };
    }
    alerts
}

fn starting_values(numbers: &Numbers) -> [i32; MAX_NUMBERS] {
    std::array::from_fn(|at| numbers.get(at).map_or(0, |&(_, value)| value))
}

impl Compiler<'_> {
    fn tribes(&self, names: &[String]) -> Compiled<Traits> {
        let add = |all, name: &String| Ok(all | self.source.tribe(name)?);
        (names.iter().try_fold(Traits::NONE, add)).map_err(|e: CardError| e.at_key("tribe"))
    }

    fn add_card(&mut self, card: &Card) -> Compiled<()> {
        check::card(card)?;
        let flag = |holds, flag| if holds { flag } else { Traits::NONE };
        let traits = Traits::MINION
            | Traits::tier(card.tier)
            | self.tribes(&card.tribes)?
            | flag(card.legendary, Traits::LEGENDARY)
            | flag(card.duos_only, Traits::DUOS_ONLY);
        for level in 1..=card.levels() as u8 {
            let numbers = card.numbers_at(level);
            check::numbers(&numbers, MAX_NUMBERS, self.source)?;
            let traits = traits | flag(level > 1, Traits::GOLDEN);
            let (list, stated_at) = card.abilities_at(level);
            // A magnetic card's abilities may come to be any minion's.
            let fixed = (!card.keywords.contains(Keywords::MAGNETIC)).then_some(traits);
            let mut holder = Holder::new(Owner::Minion(fixed), &numbers);
            holder.level = Some(level);
            let mut abilities = self.abilities(list, holder, level, stated_at)?;
            let (attack, health, keywords) = card.body_at(level);
            if keywords.contains(Keywords::STEALTH) {
                abilities.alerts.features |= Features::STEALTH;
            }
            let mut unit = Unit {
                traits: traits | abilities.traits,
                attack,
                health,
                max_health: health,
                own_triggers: abilities.own_triggers,
                starts: abilities.starts,
                kind: KindId(self.kinds.len() as u16),
                tier: card.tier as u8,
                ..Unit::default()
            };
            unit.set_keywords(keywords);
            self.kinds.push(Kind {
                unit,
                lanes: abilities.lanes | unit.lanes(),
                abilities,
                numbers: starting_values(&numbers),
                cost: card.cost as u8,
                levels: card.levels() as u8,
                ..Kind::default()
            });
        }
        let end = self.kinds.len().next_multiple_of(MAX_LEVEL.into());
        self.kinds.resize_with(end, Kind::default);
        Ok(())
    }

    fn add_passive(&mut self, power: &HeroPower) -> Compiled<()> {
        check::numbers(&power.numbers, MAX_NUMBERS, self.source)?;
        let holder = Holder::new(Owner::Hero, &power.numbers);
        let abilities = self.abilities(&power.abilities, holder, 1, 1)?;
        self.kinds.push(Kind {
            abilities,
            numbers: starting_values(&power.numbers),
            ..Kind::default()
        });
        Ok(())
    }

    fn add_attachment(&mut self, attachment: &Attachment) -> Compiled<()> {
        for (level, changes) in [(1, &Numbers::new()), (2, &attachment.golden_numbers)] {
            let numbers = numbers_with(&attachment.numbers, changes);
            check::numbers(&numbers, MAX_CARRIED, self.source)?;
            let holder = Holder::new(Owner::Minion(None), &numbers);
            let mut abilities = self.abilities(&attachment.abilities, holder, level, 1)?;
            abilities.traits |= self.tribes(&attachment.tribes)?;
            self.kinds.push(Kind {
                abilities,
                numbers: starting_values(&numbers),
                adds_up: !numbers.is_empty(),
                passes_on: attachment.passes_on,
                ..Kind::default()
            });
        }
        Ok(())
    }

    /// Compiles a list at `level`. It is the list that level `stated_at` states.
    fn abilities(
        &mut self,
        list: &[Ability],
        holder: Holder,
        level: u8,
        stated_at: u8,
    ) -> Compiled<AbilitySet> {
        let key = ["abilities", "golden-abilities", "levels", "levels"][usize::from(stated_at) - 1];
        check::in_range(key, list.len(), 0..=check::MAX_ABILITIES)?;
        let mut set = AbilitySet::default();
        let mut compiled = Vec::with_capacity(list.len());
        let owner = holder.owner;
        self.lowering.holder = holder;
        for (number, ability) in list.iter().enumerate() {
            let lowered = check::ability(ability, owner).and_then(|()| match level {
                1 => self.lowering.ability(ability),
                _ => self.lowering.ability(&ability.at_level(level)),
            });
            let (ability, reads) = lowered.map_err(|e| e.in_ability(number, stated_at))?;
            summary::add(&mut set, &ability, &reads, owner);
            compiled.push(ability);
        }
        set.side_aura = operands::side_aura(&compiled);
        set.list = compiled.into();
        Ok(set)
    }
}

/// Gives each kind with death abilities a twin that has only those, for `copy-deaths` to attach.
fn add_deaths_only(program: &mut Program) {
    for at in 0..program.kinds.len() {
        let kind = &program.kinds[at];
        if !kind.abilities.traits.has(Traits::DEATH_ABILITY) {
            continue;
        }
        let own = kind
            .abilities
            .list
            .iter()
            .filter(|a| a.hears(Trigger::Death.into(), Relation::ITSELF));
        let for_itself = |ability: &crate::ir::Ability| crate::ir::Ability {
            relations: Relation::ITSELF,
            ..ability.clone()
        };
        let twin = KindId(program.kinds.len() as u16);
        let abilities = AbilitySet {
            list: own.map(for_itself).collect(),
            traits: Traits::DEATH_ABILITY,
            lanes: 0,
            triggers: Trigger::Death.bit(),
            own_triggers: Trigger::Death.bit(),
            starts: 0,
            ..kind.abilities.clone()
        };
        let kind = Kind {
            abilities,
            numbers: kind.numbers,
            deaths_only: Some(twin),
            ..Kind::default()
        };
        program.kinds[at].deaths_only = Some(twin);
        program.kinds.push(kind);
    }
}
