//! From a whole card set to a program.

use super::lower::Lowering;
use super::{Bundle, Catalogue, Effect, Features, Kind, Op, Program, Reach, Source, Traits, check};
use crate::CardError;
use crate::battle::Unit;
use crate::cards::error::Item;
use crate::cards::{Ability, Card, CardSetBuilder};

const MAX_REACH_PASSES: usize = 16;

/// Whose abilities are being compiled.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    /// The golden form, derived from the plain abilities.
    Gilded,
    /// The golden form, from a list of its own.
    Golden,
    Hero,
}

struct Compiler<'a> {
    catalogue: &'a Catalogue,
    lowering: Lowering<'a>,
    program: Program,
}

impl Program {
    pub(crate) fn compile(
        source: &CardSetBuilder,
        catalogue: &Catalogue,
    ) -> Result<Self, CardError> {
        let mut compiler = Compiler {
            catalogue,
            lowering: Lowering::new(source, catalogue),
            program: Program::default(),
        };
        let kinds = 2 * source.cards.items.len() + 1 + source.hero_powers.items.len();
        compiler.program.kinds.reserve_exact(kinds);
        for card in &source.cards.items {
            (compiler.add_card(card)).map_err(|e| e.in_item(Item::Card, card.name()))?;
        }
        compiler.program.powerless_hero = compiler.program.kinds.len() as u16;
        compiler.add_kind(Unit::default(), Bundle::default());
        for power in &source.hero_powers.items {
            let bundle = compiler.bundle(power.abilities(), Form::Hero);
            let bundle = bundle.map_err(|e| e.in_item(Item::HeroPower, power.name()))?;
            // No rule about minions may mistake a hero for one.
            let traits = bundle.traits.without(Traits::AURA_SOURCE);
            compiler.add_kind(Unit::default(), Bundle { traits, ..bundle });
        }
        for attachment in &source.attachments.items {
            for form in [Form::Plain, Form::Gilded] {
                let bundle = compiler.bundle(attachment.abilities(), form);
                let bundle = bundle.map_err(|e| e.in_item(Item::Attachment, attachment.name()))?;
                compiler.program.attachments.push(bundle);
            }
        }

        let Compiler {
            lowering,
            mut program,
            ..
        } = compiler;
        for card in catalogue.attachables.iter().filter_map(|entry| entry.card) {
            let forms = [0, 1].map(|golden| program.kind(2 * card + golden).abilities.clone());
            program.attachments.extend(forms);
        }
        program.pools = vec![Vec::new(); lowering.pools.len()];
        for (test, number) in lowering.pools {
            let in_pool = (0..)
                .step_by(2)
                .zip(&source.cards.items)
                .filter(|(_, card)| card.pool);
            let kinds = in_pool.map(|(kind, _)| kind);
            let admitted = kinds.filter(|&kind| test.admits(program.kind(kind).unit.traits));
            program.pools[usize::from(number)] = admitted.collect();
        }
        program.memories[..lowering.memories.len()].copy_from_slice(&lowering.memories);
        program.actions = source.actions.items.clone();
        program.spread_reach();
        Ok(program)
    }

    /// Adds to each bundle's reach that of everything it can summon or attach.
    fn spread_reach(&mut self) {
        for _ in 0..MAX_REACH_PASSES {
            let mut changed = false;
            let of_card = |program: &Self, kind: u16| {
                program.kind(kind).abilities.reach | program.kind(kind ^ 1).abilities.reach
            };
            let of_pool = |pool: &Vec<u16>| {
                (pool.iter()).fold(Reach::default(), |reach, &kind| reach | of_card(self, kind))
            };
            let pools: Vec<Reach> = self.pools.iter().map(of_pool).collect();
            let onward = |program: &Self, effect: &Effect| match effect.op {
                Op::Summon(spawn, _) => match spawn.source {
                    Source::Kind(kind) => of_card(program, kind),
                    Source::Pool { number, .. } => pools[usize::from(number)],
                    // Whatever died was within the starting boards' reach already.
                    Source::Memory(_) => Reach::default(),
                },
                Op::Attach(code) => program.attachment(code).reach,
                _ => Reach::default(),
            };
            let kinds = self.kinds.len();
            for at in 0..kinds + self.attachments.len() {
                let bundle = match self.kinds.get(at) {
                    Some(kind) => &kind.abilities,
                    None => &self.attachments[at - kinds],
                };
                let effects = bundle.effects.iter();
                let reach =
                    effects.fold(bundle.reach, |reach, effect| reach | onward(self, effect));
                changed |= reach != bundle.reach;
                match self.kinds.get_mut(at) {
                    Some(kind) => kind.abilities.reach = reach,
                    None => self.attachments[at - kinds].reach = reach,
                }
            }
            if !changed {
                return;
            }
        }
        // A reach that is too wide costs only speed, and a long chain of summons would take a pass
        // for each link.
        let own = self.kinds.iter_mut().map(|kind| &mut kind.abilities);
        for bundle in own.chain(&mut self.attachments) {
            if !bundle.effects.is_empty() {
                bundle.reach |= Reach::EVERYTHING;
            }
        }
    }
}

impl Compiler<'_> {
    fn add_card(&mut self, card: &Card) -> Result<(), CardError> {
        check::card(card)?;
        let mut traits = Traits::MINION | Traits::tier(card.tier) | Traits::cost(card.cost);
        if card.legendary {
            traits |= Traits::LEGENDARY;
        }
        for tribe in &card.tribes {
            traits |= self.catalogue.tribe(tribe).map_err(|e| e.at_key("tribe"))?;
        }

        let plain = self.bundle(&card.abilities, Form::Plain)?;
        let unit = Unit::new(
            card.attack,
            card.health,
            traits.with_keywords(card.keywords),
        );
        self.add_kind(unit, plain);

        let bundle = match &card.golden_abilities {
            Some(abilities) => self.bundle(abilities, Form::Golden)?,
            None => self.bundle(&card.abilities, Form::Gilded)?,
        };
        let (attack, health, keywords) = card.golden_body();
        let unit = Unit::new(attack, health, traits.with_keywords(keywords));
        self.add_kind(unit, bundle);
        Ok(())
    }

    fn add_kind(&mut self, mut unit: Unit, abilities: Bundle) {
        unit.kind = self.program.kinds.len() as u16;
        unit.traits |= abilities.traits;
        let lanes = abilities.lanes | unit.lanes();
        self.program.kinds.push(Kind {
            unit,
            lanes,
            sole_effect: abilities.sole_effect(),
            hatches: abilities.hatches(),
            abilities,
        });
    }

    fn bundle(&mut self, abilities: &[Ability], form: Form) -> Result<Bundle, CardError> {
        let key = if form == Form::Golden {
            "golden-abilities"
        } else {
            "abilities"
        };
        check::in_range(key, abilities.len(), 0..=check::MAX_ABILITIES)?;
        let mut bundle = Bundle::default();
        bundle.effects.reserve_exact(abilities.len());
        for (number, ability) in abilities.iter().enumerate() {
            let id = self.program.effects.len() as u32;
            let effect = check::ability(ability, form == Form::Hero)
                .and_then(|()| match form {
                    Form::Gilded | Form::Golden => self.lowering.effect(&ability.gilded(), id),
                    Form::Plain | Form::Hero => self.lowering.effect(ability, id),
                })
                .map_err(|e| e.in_ability(number, form == Form::Golden))?;
            bundle.add(effect);
            self.program.effects.push(effect);
        }
        if form == Form::Hero && bundle.alerts.features.has(Features::AURA) {
            bundle.alerts.features |= Features::AURA_OF_HERO;
        }
        Ok(bundle)
    }
}
