//! Rule sets: the few points on which the supported games differ.

/// The rules that a battle runs under. A [`CardSet`](crate::CardSet) carries one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The side with more minions attacks first, and a coin decides only between equals.
    pub(crate) larger_board_starts: bool,
    /// Minions with no attack still take their turn.
    pub(crate) zero_attack_attacks: bool,
    /// Removals and summons move the attack cursor along with the minions.
    pub(crate) cursor_follows: bool,
    /// The dying all leave at once and a coin orders the sides. Otherwise each side loses one at a
    /// time, and the attacker's goes first.
    pub(crate) deaths_together: bool,
    /// A dying minion still copies summons.
    pub(crate) dying_copy_summons: bool,
    /// A dead minion's next summon goes right of the copies of its last, and not among them.
    pub(crate) summons_keep_order: bool,
    pub(crate) step_limit: u32,
}

impl Rules {
    /// Combat in Hearthstone Battlegrounds. The default.
    pub const BATTLEGROUNDS: Rules = Rules {
        larger_board_starts: true,
        zero_attack_attacks: false,
        cursor_follows: true,
        deaths_together: true,
        dying_copy_summons: true,
        summons_keep_order: true,
        step_limit: 2_000,
    };

    /// The contest, as its published explanation has it.
    pub const DESCRIBED: Rules = Rules {
        larger_board_starts: false,
        zero_attack_attacks: true,
        deaths_together: false,
        dying_copy_summons: false,
        ..Rules::BATTLEGROUNDS
    };

    /// The contest, as its published program plays it.
    pub const REFERENCE: Rules = Rules {
        cursor_follows: false,
        dying_copy_summons: true,
        summons_keep_order: false,
        ..Rules::DESCRIBED
    };

    /// Sets how many steps a battle may take before it counts as unfinished. A step is one attack
    /// or one start-of-combat effect, and the presets allow 2,000.
    #[must_use]
    pub const fn with_step_limit(mut self, steps: u32) -> Self {
        self.step_limit = steps;
        self
    }

    /// How many steps a battle may take.
    pub const fn step_limit(&self) -> u32 {
        self.step_limit
    }
}

impl Default for Rules {
    fn default() -> Self {
        Rules::BATTLEGROUNDS
    }
}
