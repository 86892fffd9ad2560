//! Card sets made at random from the whole language, in battles made at random.

use proptest::prelude::*;
use tavern_engine::sim_core::conformance::{self, Violation};
use tavern_engine::sim_core::{BySide, RandomSource, Seeded, Solver, Step};
use tavern_engine::{Board, CardSet, Fighter, Matchup, Rules, Side};

use crate::follow::follow;
use crate::support::seeded;

/// A grammar. Bars part the choices, in which a capital letter stands for one of its own.
fn choices(letter: char) -> &'static str {
    match letter {
        'T' => {
            "start|start|summon|attack|after-attack|attacked|damaged|shield-lost|kill|attack-kill|overkill|death|death|after-death|aura|aura|aura"
        }
        'G' => {
            "self|subject|opponent|opponent-neighbours|neighbours|friends|allies|enemies|others|all"
        }
        'P' => "|||random-|random-|leftmost-|rightmost-|outermost-",
        'K' => {
            "taunt|divine shield|poisonous|windfury|mega-windfury|reborn|cleave|cannot attack|targets weakest"
        }
        'F' => {
            "'red'|'blue'|{has='K'}|{lacks='K'}|{tier=2}|{alive=true}|{other-name=true}|{death-ability=true}|{death-ability=false}"
        }
        'N' => "1|1|2|3|2000000000|'attack'|'health'|'excess'|{per='G'}|{per='G',only=F}",
        'B' => "0|0|1|2|-1|-2|N|{amount=-1,per='G'}",
        'C' => "c0|c1|c2|c3|c4|golden c0",
        'S' => "'C'|'C'|{random=F}|{random={}}|{dead='red'}|{dead={}}",
        'W' => "target='PG'|target='PG'|target='PG',only=F|target='random-G',count=2",
        'X' => "|||,count=N|,gain='K'|,attack-now=true|,for-enemy=true",
        'D' => {
            "W,damage=N|W,damage=N,overkill=true|W,buff=[B,B]|W,buff=[B,B]|W,gain='K'|W,lose='K'|summon=SX|summon=SX|W,destroy=true|W,attack-now=true|W,trigger-death=true|W,attach='a'|copy-summons=1|repeat-deaths=1|W,action='meddle'"
        }
        'O' => "|||,of='friend'|,of='ally'|,of='neighbour'",
        'Y' => "||||,if=F|,times=2|,golden='doubled'|,golden='twice'|,golden='golden-tokens'",
        'A' => "{on='T'O,DY}",
        'I' => "0|1|1|2|3|5",
        'H' => "1|2|3|4|6",
        'E' => "tier=H\nattack=I\nhealth=H\npool=true\ntribe=R\nkeywords=L",
        'R' => "[]|'red'|'blue'|'all'",
        'L' => "[]|[]|'K'|['K','K']",
        _ => "",
    }
}

fn expand(pattern: &str, chance: &mut Seeded) -> String {
    let mut text = String::new();
    for c in pattern.chars() {
        if c.is_ascii_uppercase() {
            let choices: Vec<&str> = choices(c).split('|').collect();
            let choice = choices[chance.choose(choices.len() as u32) as usize];
            text += &expand(choice, chance);
        } else {
            text.push(c);
        }
    }
    text
}

fn base(rules: Rules) -> CardSet {
    let cards = CardSet::builder().with_rules(rules.with_step_limit(80));
    let cards = cards.with_action("meddle", |context| {
        for minion in context.targets() {
            match context.choose(3) {
                0 => context.summon(minion.card()),
                1 => context.damage(minion.id(), 1),
                _ => context.attack_now(minion.id()),
            }
        }
    });
    let plain = (0..5).map(|n| format!("{{name='c{n}',attack=1,health=1}}"));
    let plain = plain.collect::<Vec<_>>().join(",");
    let file =
        format!("tribes=['red','blue']\ncard=[{plain}]\nattachment={{name='a',abilities=[]}}");
    cards.build().unwrap().load(&file).unwrap()
}

/// A file that loads on top of `base`.
fn card_file(base: &CardSet, chance: &mut Seeded) -> String {
    let cards = (0..5).map(|n| format!("[[card]]\nname='c{n}'\nE\n"));
    let others = ["[[attachment]]\nname='a'\n", "[[hero-power]]\nname='h'\n"];
    let mut file = String::new();
    for head in cards.chain(others.map(str::to_owned)) {
        let head = expand(&head, chance);
        let count = chance.choose(3) as usize;
        let loads = |ability: &String| base.load(&format!("{head}abilities={ability}")).is_ok();
        let abilities = std::iter::repeat_with(|| expand("A", chance)).filter(loads);
        let abilities = abilities.take(count).collect::<Vec<_>>().join(",\n  ");
        file += &format!("{head}abilities=[{abilities}]\n");
    }
    file
}

fn board(cards: &CardSet, chance: &mut Seeded) -> Board {
    let size = [1, 2, 2, 3, 4, 7][chance.choose(6) as usize];
    let mut minion = || {
        let name = format!("c{}", chance.choose(5));
        match chance.choose(8) {
            0 => cards.golden_minion(&name),
            1 => cards.attach(cards.minion(&name)?, "a"),
            _ => cards.minion(&name),
        }
    };
    let board: Board = (0..size).map(|_| minion().unwrap()).collect();
    match chance.choose(4) {
        0 => board.with_hero_power(cards.hero_power_id("h").unwrap()),
        _ => board,
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_set_that_loads_plays_soundly_or_ends_unfinished(seed: u64) {
        let chance = &mut Seeded::new(seed, 0);
        let presets = [Rules::BATTLEGROUNDS, Rules::BATTLEGROUNDS, Rules::DESCRIBED, Rules::REFERENCE];
        let rules = presets[chance.choose(4) as usize];
        let base = base(rules);
        let file = card_file(&base, chance);
        let cards = base.load(&file).unwrap();
        for ability in cards.cards().iter().flat_map(|card| card.abilities()) {
            let wording = ability.to_string();
            prop_assert!(wording.ends_with('.') && !wording.contains("  "), "{}", wording);
        }
        let matchup = Matchup::new(&cards, &board(&cards, chance), &board(&cards, chance)).unwrap();
        let case = format!("{rules:?}\n{file}\n{matchup}");

        for _ in 0..10 {
            let (mut battle, mut boards) = (matchup.battle(), BySide::new(vec![], vec![]));
            while battle.step(chance, &mut |event| follow(&mut boards, event)) == Step::Continue {
                for side in Side::BOTH {
                    let minions: Vec<Fighter> = battle.minions(side).collect();
                    prop_assert_eq!(&minions, &boards[side], "{}", case);
                    let is_sound = |m: &Fighter| m.attack() >= 0 && (1..=m.max_health()).contains(&m.health());
                    prop_assert!(minions.len() <= 7 && minions.iter().all(is_sound), "{:?}\n{}", minions, case);
                }
            }
        }

        match conformance::check(&matchup) {
            Err(Violation::Unfinished { .. }) => return Ok(()),
            checked => prop_assert_eq!(checked, Ok(()), "{}", case),
        }
        let quick = Solver::new().with_max_states(2_000).with_max_branches(20_000);
        if quick.try_solve(&matchup).is_some_and(|solution| solution.unfinished() == 0.0) {
            prop_assert_eq!(conformance::check_exact(&matchup), Ok(()), "{}", case);
        }
    }
}
