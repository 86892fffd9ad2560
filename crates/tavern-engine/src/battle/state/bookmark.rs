//! A battle between two steps, kept small, to go on from there any number of times.

use sim_core::{BySide, Side};

use super::extra::{Counts, Player};
use super::graves::Graves;
use super::{Attachments, Core, Standing, State, Zone};
use crate::battle::board::mask::Bits;
use crate::battle::board::{Fallen, Slot};
use crate::ir::{MAX_COUNTERS, MAX_MEMORIES, MAX_MINION_COUNTERS, Numbers, Traits, Unit};

/// All in which a [`State`] can differ from its battle's start.
pub(crate) struct Bookmark {
    core: Core,
    fallen: BySide<Fallen>,
    units: Box<[Unit]>,
    /// Most classic battles have none of it.
    rest: Option<Box<Rest>>,
}

struct Rest {
    touched: u32,
    hero_attachments: BySide<[u16; 32]>,
    graves: [BySide<Graves>; MAX_MEMORIES],
    /// That of each touched slot, and then of each stored minion.
    luggage: Luggage,
    players: Option<Box<BySide<PlayerMark>>>,
}

struct PlayerMark {
    counters: [i32; MAX_COUNTERS],
    level: i32,
    health: i32,
    lobby: Traits,
    has_reserve: bool,
    standing: Box<[Standing]>,
    /// `None` if the store is as it was at the start.
    stored: Option<Box<[(Zone, Unit)]>>,
}

/// What some units carry, end to end, without the room that they do not use.
#[derive(Default)]
struct Luggage {
    bags: Vec<(Attachments, [i32; MAX_MINION_COUNTERS], i32)>,
    numbers: Vec<Numbers>,
}

impl Luggage {
    fn add(&mut self, unit: &Unit, attachments: &Attachments, counts: Option<&Counts>) {
        let Counts {
            counters,
            shield_hits,
            numbers,
        } = counts.unwrap_or(&Counts::NONE);
        self.bags.push((*attachments, *counters, *shield_hits));
        self.numbers.extend(&numbers[..=unit.attached.into()]);
    }

    /// Each call gives the next unit what it carried.
    #[inline]
    fn unpacker(&self) -> impl FnMut(&Unit, &mut Attachments, Option<&mut Counts>) {
        let (mut bags, mut numbers) = (self.bags.iter(), &self.numbers[..]);
        move |unit, attachments, counts| {
            let (held, counters, shield_hits) = bags.next().expect("each unit has a bag");
            let own;
            (own, numbers) = numbers.split_at(usize::from(unit.attached) + 1);
            *attachments = *held;
            if let Some(counts) = counts {
                (counts.counters, counts.shield_hits) = (*counters, *shield_hits);
                counts.numbers[..own.len()].copy_from_slice(own);
            }
        }
    }
}

impl PlayerMark {
    fn new(player: &Player, luggage: &mut Luggage) -> Self {
        let Player {
            counters,
            level,
            health,
            lobby,
            has_reserve,
            standing,
            stored,
        } = player;
        let stored = stored.is_touched().then(|| {
            Box::from_iter(stored.iter().map(|minion| {
                luggage.add(&minion.unit, &minion.attachments, Some(&minion.counts));
                (minion.zone, minion.unit)
            }))
        });
        Self {
            counters: *counters,
            level: *level,
            health: *health,
            lobby: *lobby,
            has_reserve: *has_reserve,
            standing: standing[..].into(),
            stored,
        }
    }
}

impl Bookmark {
    /// The memory that it holds beyond its own size.
    pub(crate) fn heap_bytes(&self) -> usize {
        let of_player = |player: &PlayerMark| {
            size_of::<PlayerMark>()
                + size_of_val(&*player.standing)
                + player.stored.as_deref().map_or(0, size_of_val)
        };
        let of_rest = |rest: &Rest| {
            let both = |players: &BySide<_>| Side::BOTH.map(|side| of_player(&players[side]));
            size_of::<Rest>()
                + size_of_val(&*rest.luggage.bags)
                + size_of_val(&*rest.luggage.numbers)
                + rest.players.as_deref().map_or(0, |p| both(p).iter().sum())
        };
        size_of_val(&*self.units) + self.rest.as_deref().map_or(0, of_rest)
    }
}

impl State {
    /// Marks a battle that has been [restarted](Self::restart) or [resumed](Self::resume), and is
    /// now between steps.
    pub(crate) fn bookmark(&self) -> Bookmark {
        let State {
            core,
            units,
            touched,
            attachments,
            hero_attachments,
            fallen,
            graves,
            extra,
        } = self;
        let rest = self.uses_the_rest().then(|| {
            let (touched, mut luggage) = (touched & core.slots_in_use(), Luggage::default());
            for slot in Bits(touched).map(|slot| Slot::new(slot.into())) {
                luggage.add(&units[slot], &attachments[slot], self.counts(slot.into()));
            }
            let players = extra.as_deref().map(|extra| {
                let mark = |side| PlayerMark::new(&extra.players[side], &mut luggage);
                Box::new(BySide::from_fn(mark))
            });
            luggage.bags.shrink_to_fit();
            luggage.numbers.shrink_to_fit();
            Box::new(Rest {
                touched,
                hero_attachments: *hero_attachments,
                graves: *graves,
                luggage,
                players,
            })
        });
        Bookmark {
            core: *core,
            fallen: *fallen,
            units: units.0[..core.end_of_slots()].into(),
            rest,
        }
    }

    /// Goes to a bookmark. It and this are later states of `start`.
    #[inline]
    pub(crate) fn resume(&mut self, start: &State, mark: &Bookmark) {
        match &mark.rest {
            Some(rest) => self.resume_the_rest(start, &mark.units, rest),
            None if self.touched != 0 => self.restart_slots(start),
            None => {}
        }
        (self.core, self.fallen) = (mark.core, mark.fallen);
        self.units.0[..mark.units.len()].copy_from_slice(&mark.units);
    }

    fn resume_the_rest(&mut self, start: &State, units: &[Unit], rest: &Rest) {
        self.touched &= !rest.touched;
        self.restart_slots(start);
        (self.touched, self.graves) = (rest.touched, rest.graves);
        if rest.touched & 3 != 0 {
            self.hero_attachments = rest.hero_attachments;
        }
        let mut unpack = rest.luggage.unpacker();
        for at in Bits(rest.touched) {
            let slot = Slot::new(at.into());
            let counts = (self.extra.as_deref_mut()).map(|extra| &mut extra.counts[slot]);
            unpack(&units[usize::from(at)], &mut self.attachments[slot], counts);
        }
        let (Some(extra), Some(start), Some(marks)) =
            (&mut self.extra, &start.extra, &rest.players)
        else {
            return;
        };
        for side in Side::BOTH {
            let (own, mark) = (&mut extra.players[side], &marks[side]);
            (own.counters, own.level, own.health) = (mark.counters, mark.level, mark.health);
            (own.lobby, own.has_reserve) = (mark.lobby, mark.has_reserve);
            own.standing.clear();
            own.standing.extend(mark.standing.iter().copied());
            let Some(stored) = &mark.stored else {
                own.stored.restart(&start.players[side].stored);
                continue;
            };
            own.stored.clear();
            for (zone, unit) in stored {
                let place = own.stored.add(*zone, unit).expect("it had room before");
                unpack(unit, &mut place.attachments, Some(&mut place.counts));
            }
        }
    }
}
