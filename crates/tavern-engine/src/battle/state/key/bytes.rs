//! The numbers that a key is made of.

use sim_core::{BySide, Side};

use crate::battle::board::{Row, Slot};

pub(crate) struct KeyWriter<'k>(pub(super) &'k mut Vec<u8>);

pub(crate) struct KeyReader<'k>(pub(super) std::slice::Iter<'k, u8>);

/// Positions are below this, which stands for the hero, and for a minion that is not on the row.
const HERO: u8 = 7;

impl KeyWriter<'_> {
    /// Seven bits a byte, lowest first.
    #[inline]
    pub(crate) fn wide(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl Into<u32>) {
        self.wide(number.into().into());
    }

    #[inline]
    pub(crate) fn stat(&mut self, stat: i32) {
        self.number(stat as u32);
    }

    #[inline]
    pub(crate) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.number(bits(flags));
    }

    /// At most 64 numbers, of which most are 0.
    pub(crate) fn sparse(&mut self, numbers: &[i32]) {
        self.wide(
            numbers
                .iter()
                .rev()
                .fold(0, |mask, &number| mask << 1 | u64::from(number != 0)),
        );
        numbers
            .iter()
            .filter(|&&number| number != 0)
            .for_each(|&number| self.stat(number));
    }

    /// Where a hero or a minion stands, since its slot is not part of the state.
    pub(crate) fn place(&mut self, rows: &BySide<Row>, slot: Slot) {
        let position = rows[slot.side()].position_of(slot);
        // The first hero stands for any minion that has gone.
        let side = if position.is_some() || slot.is_hero() {
            slot.side()
        } else {
            Side::First
        };
        self.number(position.unwrap_or(HERO) << 1 | side as u8);
    }
}

/// The flags as bits, the first lowest.
#[inline]
pub(super) fn bits<const N: usize>(flags: [bool; N]) -> u32 {
    flags
        .iter()
        .rev()
        .fold(0, |bits, &flag| bits << 1 | u32::from(flag))
}

#[inline]
pub(super) fn flags<const N: usize>(bits: u32) -> [bool; N] {
    std::array::from_fn(|at| bits >> at & 1 == 1)
}

impl KeyReader<'_> {
    #[inline]
    pub(crate) fn wide(&mut self) -> u64 {
        let mut number = 0;
        for (shift, &byte) in (0..).step_by(7).zip(&mut self.0) {
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    #[inline]
    pub(crate) fn number(&mut self) -> u32 {
        self.wide() as u32
    }

    #[inline]
    pub(crate) fn stat(&mut self) -> i32 {
        self.wide() as i32
    }

    #[inline]
    pub(crate) fn flags<const N: usize>(&mut self) -> [bool; N] {
        flags(self.number())
    }

    pub(crate) fn sparse<const N: usize>(&mut self) -> [i32; N] {
        let mask = self.wide();
        std::array::from_fn(|at| if mask >> at & 1 == 1 { self.stat() } else { 0 })
    }

    pub(crate) fn place(&mut self, rows: &BySide<Row>) -> Slot {
        let place = self.number() as u8;
        let side = Side::BOTH[usize::from(place % 2)];
        match place / 2 {
            HERO => Slot::hero(side),
            position => rows[side].order.at(position),
        }
    }
}
