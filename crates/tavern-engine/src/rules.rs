//! Rule sets: the few points on which the supported games differ.

/// Which of a side's able minions takes its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AttackerRule {
    InTurn,
    Front,
    Back,
    Random,
}

/// Which enemy is attacked, of those that taunt and stealth leave. The front is the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TargetRule {
    Random,
    Front,
    Back,
    /// The nearest, with both boards centred.
    Opposite,
    /// One of least health.
    Weakest,
}

/// The rules that a battle runs under. A [`CardSet`](crate::CardSet) carries one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The side with more minions attacks first, and a coin decides only between equals.
    pub(crate) larger_board_starts: bool,
    /// Minions with no attack still take their turn.
    pub(crate) zero_attack_attacks: bool,
    /// Removals and summons move the attack cursor along with the minions.
    pub(crate) cursor_follows: bool,
    /// What a passed minion summons waits for the next lap.
    pub(crate) passed_tokens_wait: bool,
    /// A summon that attacks immediately does so as it lands, and a hero power's attacks use up
    /// its side's turn.
    pub(crate) tokens_attack_on_landing: bool,
    /// The dying all leave at once, and are settled oldest first. Otherwise each side loses one at
    /// a time, and the attacker's goes first.
    pub(crate) deaths_together: bool,
    /// A dying minion still copies summons.
    pub(crate) dying_copy_summons: bool,
    /// A dead minion's next summon goes right of the copies of its last, and not among them.
    pub(crate) summons_keep_order: bool,
    pub(crate) attacker: AttackerRule,
    pub(crate) target: TargetRule,
    /// The target of an attack hits its attacker.
    pub(crate) strikes_back: bool,
    /// In each phase of the start a side runs all its effects before the other. Otherwise they
    /// take turns.
    pub(crate) start_by_side: bool,
    /// Who attacks first is settled when the start is over, and not before it.
    pub(crate) counts_after_start: bool,
    /// An attacker's friends answer its attack before it does.
    pub(crate) watchers_first: bool,
    /// After a death, the minions of its side answer before the passives.
    pub(crate) passives_avenge_last: bool,
    /// An attack's hits land even if the attacker or its target is dying by then.
    pub(crate) dying_trade_hits: bool,
    /// Every immediate attack has as many swings as a turn.
    pub(crate) immediate_windfury: bool,
    pub(crate) step_limit: u32,
}

impl Rules {
    /// Combat in Hearthstone Battlegrounds. The default.
    pub const BATTLEGROUNDS: Rules = Rules {
        larger_board_starts: true,
        zero_attack_attacks: false,
        cursor_follows: true,
        passed_tokens_wait: true,
        tokens_attack_on_landing: true,
        deaths_together: true,
        dying_copy_summons: true,
        summons_keep_order: true,
        attacker: AttackerRule::InTurn,
        target: TargetRule::Random,
        strikes_back: true,
        start_by_side: false,
        counts_after_start: false,
        watchers_first: false,
        passives_avenge_last: false,
        dying_trade_hits: true,
        immediate_windfury: false,
        step_limit: 2_000,
    };

    /// The contest, as its published explanation has it.
    pub const DESCRIBED: Rules = Rules {
        larger_board_starts: false,
        zero_attack_attacks: true,
        passed_tokens_wait: false,
        tokens_attack_on_landing: false,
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

    /// Whether a turn is the next minion trading hits with a random enemy.
    pub(crate) fn has_ordinary_turns(&self) -> bool {
        self.attacker == AttackerRule::InTurn
            && self.target == TargetRule::Random
            && self.strikes_back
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
