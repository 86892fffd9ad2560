//! The actions other than damage, buffs and summons. The loader, the checks and the wording all
//! work from this table.

use super::{Amount, Group, Token, Trigger};

/// What is written after a verb's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// `true`.
    Switch,
    Amount,
    /// Attack and health.
    Stats,
    Token,
    Group,
    Trigger,
    Tribe,
    Attachment,
    /// A table of names and amounts.
    Counters,
    Signal,
    Script,
    /// The name of a Rust function.
    Function,
}

/// Which minions a verb affects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Affects {
    /// It takes no target.
    Nobody,
    /// Minions on the board.
    Board,
    /// Minions on the board, or a hero.
    BoardOrHero,
    /// Minions on the board or off it, as in the hand.
    Anywhere,
    /// It only reads its targets, so they may have died, and it can do without one.
    Reads,
}

/// The abilities in which a verb works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Works {
    Triggered,
    InAura,
    Both,
}

pub(crate) struct VerbFacts {
    pub(crate) key: &'static str,
    pub(crate) shape: Shape,
    /// The keys that may stand beside it, apart from those of a target.
    pub(crate) options: &'static [&'static str],
    pub(crate) affects: Affects,
    pub(crate) works: Works,
    /// Whether `golden = "doubled"` doubles its amounts.
    pub(crate) doubles: bool,
    /// With `{targets}`, and `{}` for what is written after its key.
    pub(crate) wording: &'static str,
}

macro_rules! verbs {
    ($($variant:ident $key:literal $shape:ident $options:tt $affects:ident $works:ident
        $doubles:literal $wording:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb {
            $($variant,)*
        }

        impl Verb {
            pub(crate) const ALL: &[Verb] = &[$(Verb::$variant,)*];

            pub(crate) const fn facts(self) -> &'static VerbFacts {
                match self {
                    $(Verb::$variant => &VerbFacts {
                        key: $key,
                        shape: Shape::$shape,
                        options: &$options,
                        affects: Affects::$affects,
                        works: Works::$works,
                        doubles: $doubles,
                        wording: $wording,
                    },)*
                }
            }
        }
    };
}

verbs! {
    Destroy "destroy" Switch [] Board Triggered false "destroy {targets}";
    AttackNow "attack-now" Switch ["keeps-turn"] Board Triggered false "make {targets} attack immediately";
    TriggerDeath "trigger-death" Switch [] Board Triggered false
        "set off the death abilities of {targets}";
    Attach "attach" Attachment ["numbers", "turns"] BoardOrHero Triggered false
        "attach {} to {targets}";
    CopySummons "copy-summons" Amount [] Nobody InAura true "each friendly summon comes with {}";
    RepeatDeaths "repeat-deaths" Amount ["stacks"] Nobody InAura true
        "friendly death abilities run {}";
    Custom "action" Function [] Board Triggered false "do {} to {targets}";
    Heal "heal" Amount [] Board Triggered true "heal {targets} by {}";
    SetAttack "set-attack" Amount [] Anywhere Triggered true "set the attack of {targets} to {}";
    SetHealth "set-health" Amount [] Anywhere Triggered true "set the health of {targets} to {}";
    Scale "scale" Stats [] Anywhere Triggered false "multiply the stats of {targets} by {}";
    Share "share" Stats [] Board Triggered true "split {} in stats among {targets}";
    SetLevel "set-level" Amount [] Board Triggered false "bring {targets} to level {}";
    Transform "transform" Token [] Board Triggered false "transform {targets} into {}";
    GainTribe "gain-tribe" Tribe [] Board Triggered false "add {} to the tribes of {targets}";
    Detach "detach" Attachment [] BoardOrHero Triggered false "take {} off {targets}";
    CopyDeaths "copy-deaths" Group [] Board Triggered false
        "give {targets} the death abilities of {}";
    Trigger "trigger" Trigger [] Board Triggered false "set off the {} abilities of {targets}";
    Remember "remember" Switch [] Reads Triggered false "remember {targets}";
    Discard "discard" Switch [] Anywhere Triggered false "discard {targets}";
    ToHand "to-hand" Token ["count"] Nobody Triggered true "put {} in the hand";
    Add "add" Counters ["for-enemy"] Anywhere Both true "add {}";
    Set "set" Counters ["for-enemy"] Anywhere Triggered true "set {}";
    Signal "signal" Signal ["value"] Reads Triggered true "signal {} for {targets}";
    Call "call" Script ["value"] Reads Triggered true "use {} on {targets}";
    HoldCount "hold-count" Switch [] Nobody Triggered false
        "count the boards now for who attacks first, unless that count is held already";
    Recount "recount" Switch [] Nobody Triggered false "count the boards anew for who attacks first";
    Armour "armour" Amount [] Board InAura true "{targets} takes {} less damage from each hit";
    ShieldHits "shield-hits" Amount [] Board InAura true
        "the divine shield of {targets} takes {} hits to break";
    RepeatAttacks "repeat-attacks" Amount [] Nobody InAura true
        "friendly abilities on their own attack run {}";
    RebornWhole "reborn-whole" Switch [] Nobody InAura false
        "this is reborn with its stats, keywords and attachments";
    RepeatBuffs "repeat-buffs" Amount [] Board InAura true "buffs to {targets} count {}";
}

/// What a verb is given. Each [`Shape`] uses a part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Operand {
    /// Of a tribe, an attachment, a signal, a script or a function.
    pub(crate) name: String,
    /// The amount, the stats, an attachment's numbers, a signal's value or a token's count.
    pub(crate) amounts: Vec<Amount>,
    pub(crate) counters: Vec<(String, Amount)>,
    pub(crate) token: Option<Box<Token>>,
    pub(crate) group: Option<Group>,
    pub(crate) trigger: Option<Trigger>,
    pub(crate) turns: Option<u32>,
    pub(crate) stacks: bool,
    pub(crate) for_enemy: bool,
    /// Whether a hero's order to attack leaves its side the turn that it would have had.
    pub(crate) keeps_turn: bool,
}
