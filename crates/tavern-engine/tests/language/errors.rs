//! What a faulty card file is told. Each snapshot shows the file, the error, and the text at fault.

use tavern_engine::CardSet;
use tavern_engine::cards::{Ability, Action, Buff, Card, CardErrorKind, Group, Target, Trigger};

use crate::support::with_ability;

/// Loads each line of `cases` on top of the classic set, as `file` makes a file of it.
fn report(cases: &str, file: impl Fn(&str) -> String) -> String {
    let entry = |case: &str| {
        let text = file(case);
        match CardSet::classic().load(&text) {
            Ok(_) => format!("{case}\n  THIS LOADED\n"),
            Err(error) => format!("{case}\n  {error}\n  at: {}\n", &text[error.span()]),
        }
    };
    cases.trim().lines().map(str::trim).map(entry).collect()
}

fn lines(case: &str) -> String {
    case.replace("; ", "\n")
}

#[test]
fn a_fault_in_the_file_says_where_and_what() {
    let cases = r#"
        version = 2; spells = []
        version = 0
        version = "1"
        [[cards]]
        [[card]]; name = Keg
        [[card]]; name = "Keg
        [[card]]; attack = 1; attack = 2
        [[card]]; attack = 1; Attack = 2
        [[card]]; name = "Keg"; attack = 1
        card = "Keg"
        tribes = ["elf", "Elf"]
        tribes = ["elf", "all"]
        tribes = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r"]
        [[card]]; name = "Keg"; attack = 1; health = 1; [[card]]; name = "KEG"; attack = 1; health = 1
        [[card]]; name = "?"; attack = 1; health = 1
        [[card]]; name = "BOT_606"; attack = 1; health = 1
        [[card]]; name = "Alleycat"; id = "BOT_606"; attack = 1; health = 1
        [[card]]; name = "Keg"; id = "Imp"; attack = 1; health = 1
        [[card]]; name = "Plants"; keywords = "magnetic"; attack = 1; health = 1
        [[attachment]]; name = "Annoy-o-Module"; abilities = []
        [[attachment]]; name = "charm"; numbers = [1, 2, 3]
        [[attachment]]; name = "charm"; [[attachment.abilities]]; on = "death"; summon = "Plnt"
        [[hero-power]]; name = "H"; aliases = ["Hero", "Wingmen"]; abilities = []
        [[hero-power]]; name = "Illidan Stormrage"; abilities = []
        [[card]]; name = Frog
        [[card]]; name = "Keg"; pool = True
        [[card]]; name = "Kabom Bot"; edit = true; attack = 3
        [[card]]; id = "BOT_606"; edit = true; health = 0
        keywords = ["frozen", "Taunt"]
        counters = ["souls", "attack"]
        counters = ["souls"]; minion-counters = ["Souls"]
        signals = ["death"]
        [rules]; target = "weakest"
        [rules]; step-limit = 10001
        [rules]; strike-back = false
        [[script]]; name = "s"; do = [{ buff = [1, 1] }, { summon = "Imq" }]
        [[script]]; name = "s"; numbers = { n = 1 }; do = { add = { n = 1 } }
        [[script]]; name = "s"; do = { on = "start", buff = [1, 1] }
        counters = ["souls"]; [[passive]]; name = "p"; abilities = { on = "aura", add = { souls = "souls" } }
    "#;
    insta::assert_snapshot!(report(cases, lines));
}

#[test]
fn a_fault_in_a_card_says_where_and_what() {
    let cases = r#"
        attack = 1; helth = 1
        attack = 1; health = 1; flavour = "Boom."
        attack = 1; health = 0
        attack = -1; health = 1
        attack = 1.5; health = 1
        attack = "2"; health = 1
        attack = 2147483648; health = 1
        attack = 1; health = 1; tier = 11
        attack = 1; health = 1; tier = -1
        attack = 1; health = 1; cost = 16
        attack = 1; health = 1; pool = "yes"
        attack = 1; health = 1; tribe = ["mech", "murlock"]
        attack = 1; health = 1; tribe = "quilboar"
        attack = 1; health = 1; keywords = ["taunt", "poison"]
        attack = 1; health = 1; keywords = "lifesteal"
        attack = 1; health = 1; abilities = ["deathrattle"]
        attack = 1; health = 1; numbers = { health = 1 }
        attack = 1; health = 1; numbers = { charge = 1 }; golden-numbers = { charges = 2 }
        attack = 1; health = 1; levels = 5
        attack = 1; health = 1; levels = [{ health = 0 }]
        attack = 1; health = 1; levels = [{}, { abilities = { on = "death", summon = "Imq" } }]
        attack = 1; health = 1; golden-abilities = [{ on = "aura", buff = [1, 1] }, { on = "death", summon = "Imq" }]
        attack = 1; health = 1; golden-abilities = []; abilities = { on = "aura", buff = [1, 1], golden = "doubled" }
    "#;
    let file = |case: &str| format!("[[card]]\nname = \"X\"\n{}", lines(case));
    insta::assert_snapshot!(report(cases, file));
}

#[test]
fn a_fault_in_an_ability_says_where_and_what() {
    let cases = r#"
        buff = [1, 1]
        on = "start"
        on = "deth", summon = "Imp"
        on = "battlecry", summon = "Imp"
        on = "death", sumon = "Imp"
        on = "death", summon = "Kabom Bot"
        on = "death", summon = "golden Kabom Bot"
        on = "death", summon = 3
        on = "death", summon = {}
        on = "death", summon = { random = "mech", dead = "mech" }
        on = "death", summon = { random = { tribe = "mec" } }
        on = "death", summon = { random = { tier = 0 } }
        on = "death", summon = { dead = { alive = true } }
        on = "death", summon = "Imp", count = 0
        on = "death", summon = "Imp", target = "enemies"
        on = "death", summon = "Imp", damage = 1
        on = "death", damage = 1
        on = "death", buff = [1, 1]
        on = "death", of = "friend", target = "subject", buff = [1, 1]
        on = "death", of = "freind", summon = "Imp"
        on = "death", of = "hand", summon = "Imp"
        on = "death", if = { alive = true }, summon = "Imp"
        on = "death", target = "opponent", destroy = true
        on = "after-death", summon = "Imp"
        on = "start", of = "friend", summon = "Imp"
        on = "start", target = "random-enemey", damage = 1
        on = "start", target = "hero", damage = 1
        on = "start", target = "leftmost-minion", damage = 1
        on = "start", target = "enemies", count = 2, damage = 1
        on = "start", target = "random-enemy", count = 15, damage = 1
        on = "start", target = "enemies", damage = 0
        on = "start", target = "enemies", damage = "excess"
        on = "start", target = "enemies", damage = "atack"
        on = "start", target = "enemies", damage = [1]
        on = "start", target = "enemies", damage = { amount = 2 }
        on = "start", target = "enemies", damage = { per = "dragon" }
        on = "start", target = "enemies", damage = { per = "attack", only = "mech" }
        on = "start", target = "enemies", damage = 1, times = 101
        on = "start", target = "enemies", destroy = false
        on = "start", target = "enemies", destroy = true, golden = "doubled"
        on = "start", target = "enemies", only = "!mech", damage = 1
        on = "start", target = "enemies", only = 3, damage = 1
        on = "start", target = "enemies", only = { keyword = "taunt" }, damage = 1
        on = "start", target = "enemies", only = { has = "taunt", lacks = "taunt" }, damage = 1
        on = "start", target = "enemies", only = { alive = false }, damage = 1
        on = "start", buff = 1
        on = "start", buff = [0, 0]
        on = "start", buff = ["!attack", 0]
        on = "start", buff = [1, 1], overkill = true
        on = "start", buff = [1, 1], golden = "double"
        on = "start", buff = [1, 1], golden = "golden-tokens"
        on = "start", gain = "taunt", lose = "taunt"
        on = "start", attach = "plant"
        on = "start", attach = "Annoy-o-Module"
        on = "start", action = "swap"
        on = "start", copy-summons = 1
        on = "aura", repeat-deaths = 17
        on = "aura", summon = "Imp"
        on = "aura", buff = [1, 1], times = 2
        on = "aura", buff = [1, 1], golden = "twice"
        on = "aura", buff = [1, 1], if = "mech"
        on = "aura", buff = [1, 1], target = "random-friend"
        on = "aura", buff = [1, 1], only = { alive = true }
        on = "aura", buff = ["health", 0]
        on = "aura", buff = [{ per = "friend", only = { alive = true } }, 0]
        on = "aura", lose = "taunt"
        on = "aura", gain = "reborn"
    "#;
    insta::assert_snapshot!(report(cases, with_ability));
}

#[test]
fn a_fault_in_a_step_a_guard_or_an_amount_says_where_and_what() {
    let cases = r#"
        on = "start", do = [{ buff = [1, 1] }, { do = [{ target = "enemies", damage = 0 }] }]
        on = "start", do = [{ target = "picked", damage = 1 }]
        on = "start", one-of = []
        on = "start", buff = [1, 1], chance = 0
        on = "start", buff = [1, 1], chance = 0.5
        on = "start", buff = [1, 1], every = 0
        on = "start", buff = [1, 1], left = "n1"
        on = "start", buff = [1, 1], once = true, charges = 2
        on = "start", buff = [1, 1], phase = 16
        on = "attack", buff = [1, 1], phase = 1
        on = "attack", buff = [1, 1], in-hand = true
        on = "start", buff = [1, 1], standing = true
        on = "start", buff = [1, 1], when = "attack = 1"
        on = "start", buff = [1, 1], when = "1 < attack < 3"
        on = "start", buff = [1, 1], when = "(attack + 1"
        on = "start", buff = [1, 1], when = "attack-health"
        on = "start", buff = [1, 1], when = "it.attack"
        on = "start", buff = [1, 1], when = "enemys.attack"
        on = "start", buff = [1, 1], when = "enemies.atack"
        on = "start", buff = [1, 1], when = "damage"
        on = "start", buff = [1, 1], when = "2147483648"
        on = "start", buff = [1, 1], when = "souls"
        on = "start", buff = [1, 1], when = "summoned"
        on = "start", buff = [{ sum = "attack" }, 0]
        on = "start", target = "killer", damage = 1
        on = "start", target = "hand", damage = 1
        on = "start", target = "enemies", only = { card = "Imq" }, damage = 1
        on = "start", summon = "Imp", at = "original"
        on = "start", summon = "Imp", wait = true, attack-now = true
        on = "start", summon = "Imp", stats = [1, 0]
        on = "start", summon = { copy = "self", golden = true }
        on = "start", attach = "plants", numbers = [1]
        on = "start", attach = "plants", turns = 0
        on = "start", add = {}
        on = "start", signal = "rally"
        on = "start", call = "zap"
        on = "start", trigger = "aura"
        on = "start", armour = 1
        on = "aura", buff = [1, 1], once = true
        on = "aura", buff = ["hand", 0]
    "#;
    insta::assert_snapshot!(report(cases, with_ability));
}

#[test]
fn a_suggestion_never_changes_the_meaning() {
    let hint = |keys: &str| {
        let error = CardSet::classic().load(&with_ability(keys)).unwrap_err();
        error.to_string()
    };
    let weakest = hint("on = 'start', target = 'weakest-enemy', damage = 1");
    let choice = r#"(say by what: "lowest-attack-enemy" or "lowest-health-enemy")"#;
    assert!(weakest.ends_with(choice), "{weakest}");
    for keys in [
        "on = 'start', target = 'nearest-enemy', damage = 1",
        "on = 'start', target = 'highest-cost-enemy', damage = 1",
        "on = 'start', target = 'lowest-min-health-enemy', damage = 1",
        "on = 'after-attacked', buff = [1, 1]",
        "on = 'undamaged', buff = [1, 1]",
        "on = 'turn-start', buff = [1, 1]",
        "on = 'start', gain = 'can attack'",
        "on = 'start', gain = 'nonvenomous'",
        "on = 'start', buff = ['min-health', 0]",
        "on = 'start', buff = ['damage-dealt', 0]",
        "on = 'start', buff = ['it.max-attack', 0]",
    ] {
        assert!(!hint(keys).contains("did you mean"), "{}", hint(keys));
    }
}

#[test]
fn a_program_can_tell_faults_apart_by_their_kind() {
    let built = |file: &str| {
        let set = CardSet::classic().to_builder().load(file).unwrap();
        set.build().unwrap_err().kind()
    };
    let card = |keys: &str| format!("card = {{ attack = 1, health = 1, {keys} }}");
    for (keys, kind) in [
        ("name = 'X', tribe = 'elf'", CardErrorKind::UnknownName),
        ("name = 'X', id = 'Imp'", CardErrorKind::NameTaken),
        ("name = '?'", CardErrorKind::BadName),
        ("name = 'X', tier = 11", CardErrorKind::OutOfRange),
        (
            "name = 'X', numbers = [1, 2, 3, 4, 5, 6, 7]",
            CardErrorKind::TooMany,
        ),
        (
            "name = 'X', abilities = { on = 'aura', destroy = true, target = 'all' }",
            CardErrorKind::Mismatch,
        ),
    ] {
        assert_eq!(built(&card(keys)), kind, "{keys}");
    }
    let stray = crate::support::props().minion("Imp").unwrap();
    let error = CardSet::classic().attach(stray, "plants").unwrap_err();
    assert_eq!(error.kind(), CardErrorKind::OtherSet);
}

#[test]
fn a_fault_in_a_hero_power_says_where_and_what() {
    let cases = r#"
        on = "death", of = "neighbour", summon = "Imp"
        on = "start", if = "mech", summon = "Imp"
        on = "start", buff = [1, 1]
        on = "start", target = "enemies", damage = "attack"
        on = "start", summon = "Imp", golden = "twice"
        on = "start", in-hand = true, summon = "Imp"
    "#;
    let file = |case: &str| format!("[[hero-power]]\nname = \"H\"\nabilities = [{{ {case} }}]");
    insta::assert_snapshot!(report(cases, file));
}

#[test]
fn each_limit_of_a_set_is_an_error_one_past_it() {
    let empty = CardSet::builder().build().unwrap();
    let check = |most: usize, file: &dyn Fn(usize) -> String| {
        empty.load(&file(most)).unwrap();
        let error = empty.load(&file(most + 1)).unwrap_err();
        assert!(error.message().contains(&most.to_string()), "{error}");
        assert!(!error.span().is_empty(), "{error}");
    };
    let join =
        |count, item: &dyn Fn(usize) -> String| Vec::from_iter((0..count).map(item)).join(",");
    let card = |name: &str, abilities: String| {
        format!("{{ name = '{name}', attack = 1, health = 1, abilities = [{abilities}] }}")
    };
    let named = |n| format!("{{ name = 'n{n}', abilities = [] }}");
    let recall = |n| format!("{{ on = 'death', summon = {{ dead = {{ cost = {n} }} }} }}");
    let draw = |n: usize| {
        let has = [
            "taunt",
            "reborn",
            "cleave",
            "windfury",
            "poisonous",
            "magnetic",
            "divine shield",
        ];
        let (cost, tier, has) = (n % 16, n / 16 % 10 + 1, has[n / 160]);
        let filter = format!("{{ cost = {cost}, tier = {tier}, has = '{has}' }}");
        card(
            &format!("n{n}"),
            format!("{{ on = 'death', summon = {{ random = {filter} }} }}"),
        )
    };
    check(24, &|n| {
        format!("tribes = [{}]", join(n, &|n| format!("'t{n}'")))
    });
    check(2048, &|n| format!("attachment = [{}]", join(n, &named)));
    check(4096, &|n| format!("hero-power = [{}]", join(n, &named)));
    check(1024, &|n| format!("card = [{}]", join(n, &draw)));
    check(100, &|n| {
        format!("card = {}", card(&"é".repeat(n), String::new()))
    });
    check(16, &|n| {
        format!("card = {}", card("X", join(n, &|_| recall(0))))
    });
    check(4, &|n| format!("card = {}", card("X", join(n, &recall))));
    for (most, key) in [
        (16, "keywords"),
        (64, "counters"),
        (8, "minion-counters"),
        (64, "signals"),
    ] {
        check(most, &|n| {
            format!("{key} = [{}]", join(n, &|n| format!("'t{n}'")))
        });
    }
    check(1024, &|n| {
        format!(
            "script = [{}]",
            join(n, &|n| format!("{{ name = 's{n}' }}"))
        )
    });
    let always = |n| format!("{{ name = 'p{n}', always = true }}");
    check(8, &|n| format!("passive = [{}]", join(n, &always)));
    let once = |_| "{ on = 'attack', once = true, buff = [1, 1] }".to_owned();
    check(5, &|n| format!("card = {}", card("X", join(n, &once))));
    let start = |keys: String| {
        format!(
            "card = {}",
            card("X", format!("{{ on = 'start', {keys} }}"))
        )
    };
    check(16, &|n| {
        start(format!(
            "do = [{}]",
            join(n, &|_| "{ buff = [1, 1] }".into())
        ))
    });
    check(8, &|n| {
        start(format!(
            "{}buff = [1, 1]{}",
            "do = { ".repeat(n),
            " }".repeat(n)
        ))
    });
    check(100, &|n| {
        start(format!("buff = ['{}1', 1]", "- ".repeat(n - 1)))
    });
}

#[test]
fn a_card_with_no_health_is_refused_even_on_the_set_that_has_one() {
    let reference = CardSet::built_in(tavern_engine::Rules::REFERENCE);
    let error = reference.load("card = { name = 'Kadgar', attack = 0, health = 0 }");
    let expected = "expected `health` from 1 to 2147483647, found 0";
    assert_eq!(error.unwrap_err().message(), expected);
}

#[test]
fn a_fault_in_a_built_set_names_the_card_and_the_ability() {
    let fine = Ability::new(Trigger::Start, Buff::new(1, 1));
    let enemies = Target::each(Group::Enemies);
    let faults = [
        (
            Ability::new(Trigger::Aura, Action::CopySummons(1)).with_target(enemies.clone()),
            "this action takes no target",
        ),
        (
            fine.clone().with_target(enemies.with_count(2)),
            "`count` goes with a summon, or a random, leftmost, rightmost, highest or lowest target",
        ),
        (
            Ability::new(Trigger::Start, Action::Attach("plant".into())),
            "unknown attachment \"plant\" (did you mean \"plants\"?)",
        ),
    ];
    for (faulty, message) in faults {
        let card = Card::new("X", 1, 1).with_ability(fine.clone());
        let set = CardSet::classic().to_builder();
        let error = set
            .with_card(card.with_ability(faulty))
            .build()
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("card \"X\", ability 2: {message}")
        );
    }
}
