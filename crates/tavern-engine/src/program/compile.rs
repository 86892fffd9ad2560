//! From a whole card set to a program.

use super::lower::Lowering;
use super::{
    Bundle, Catalogue, Effect, Features, Kind, Lane, Op, Program, Reach, Source, Test, Traits,
    Value, check,
};
use crate::battle::Unit;
use crate::cards::error::Item;
use crate::cards::{Ability, Card, CardSetBuilder, Group, Trigger};
use crate::{CardError, Keywords};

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
        for card in &source.cards.items {
            (compiler.add_card(card)).map_err(|e| e.in_item(Item::Card, card.name()))?;
        }
        compiler.program.powerless_hero = compiler.program.kinds.len() as u16;
        compiler.add_kind(Unit::default(), Bundle::default());
        for power in &source.hero_powers.items {
            let bundle = compiler.bundle(power.abilities(), Form::Hero);
            let bundle = bundle.map_err(|e| e.in_item(Item::HeroPower, power.name()))?;
            compiler.add_kind(Unit::default(), bundle);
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
        program.memories = lowering.memories;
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
                let effects = self.effects_in(bundle).iter();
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
        let mut traits = Traits::tier(card.tier) | Traits::cost(card.cost);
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
        let golden = card.to_golden();
        let unit = Unit::new(
            golden.attack,
            golden.health,
            traits.with_keywords(golden.keywords),
        );
        self.add_kind(unit, bundle);
        Ok(())
    }

    fn add_kind(&mut self, mut unit: Unit, abilities: Bundle) {
        unit.kind = self.program.kinds.len() as u16;
        unit.traits |= abilities.traits;
        self.program.kinds.push(Kind { unit, abilities });
    }

    fn bundle(&mut self, abilities: &[Ability], form: Form) -> Result<Bundle, CardError> {
        let key = if form == Form::Golden {
            "golden-abilities"
        } else {
            "abilities"
        };
        check::in_range(key, abilities.len(), 0..=check::MAX_ABILITIES)?;
        let start = self.program.effects.len() as u32;
        let mut bundle = Bundle {
            effects: start..start + abilities.len() as u32,
            ..Bundle::default()
        };
        for (number, ability) in abilities.iter().enumerate() {
            let id = start + number as u32;
            let effect = check::ability(ability, form == Form::Hero)
                .and_then(|()| match form {
                    Form::Gilded | Form::Golden => self.lowering.effect(&ability.gilded(), id),
                    Form::Plain | Form::Hero => self.lowering.effect(ability, id),
                })
                .map_err(|e| e.in_ability(number, form == Form::Golden))?;
            bundle.note(&effect);
            self.program.effects.push(effect);
        }
        if form == Form::Hero && bundle.features.has(Features::AURA) {
            bundle.features |= Features::AURA_OF_HERO;
        }
        Ok(bundle)
    }
}

impl Bundle {
    /// Records what a board must look out for because of `effect`.
    fn note(&mut self, effect: &Effect) {
        let trigger = effect.trigger;
        match effect.op {
            Op::CopySummons(_) => return self.note_multiplier(Features::COPIES_SUMMONS),
            Op::RepeatDeaths(_) => return self.note_multiplier(Features::REPEATS_DEATHS),
            Op::Buff(attack, health, ..) if trigger == Trigger::Aura => {
                return self.note_aura(effect, [attack, health]);
            }
            Op::Summon(spawn, _) => {
                self.reach |= Reach::SUMMONS;
                if let Source::Memory(number) = spawn.source {
                    self.reach |= Reach::memory(number.into());
                }
            }
            Op::Buff(_, _, gain, _) if gain.contains(Keywords::REBORN) => {
                self.reach |= Reach::SUMMONS;
            }
            Op::Custom(_) => self.reach |= Reach::EVERYTHING,
            _ => {}
        }
        if effect.answers_own(trigger) {
            self.traits |= Traits::own(trigger);
        }
        if effect.subjects != Group::This {
            self.lanes |= Lane::watching(trigger).bit();
            self.features |= Features::watched(trigger);
        }
        if trigger == Trigger::Summon && !effect.op.is_quiet() {
            self.features |= Features::LOUD_SUMMONS;
        }
    }

    fn note_multiplier(&mut self, feature: Features) {
        self.lanes |= Lane::Multiplier.bit();
        self.features |= feature;
    }

    fn note_aura(&mut self, effect: &Effect, [attack, health]: [Value; 2]) {
        self.lanes |= Lane::Aura.bit();
        self.features |= Features::AURA;
        let covered = effect.selector.group;
        self.note_aura_group(covered, effect.selector.test);
        for value in [attack, health] {
            if let Value::Count(_, counted, test) = value {
                self.note_aura_group(counted, test);
                self.features |= match covered {
                    Group::This => Features::AURA_COUNTS,
                    _ => Features::AURA_SHIFTS,
                };
            }
        }
        if !matches!(health, Value::Fixed(0)) {
            self.reach |= Reach::READS_MAX_HEALTH;
        }
    }

    fn note_aura_group(&mut self, group: Group, test: Test) {
        match group {
            Group::Enemies | Group::Others | Group::All => self.features |= Features::AURA_ACROSS,
            Group::Neighbours => self.features |= Features::AURA_SHIFTS,
            _ => {}
        }
        if test.asked.has(Traits::KEYWORDS) {
            self.features |= Features::AURA_READS_KEYWORDS;
        }
    }
}
