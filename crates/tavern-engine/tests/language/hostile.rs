//! The worst card files that we can write. Each is refused, or its battles end as unfinished with
//! the limit named, on a small stack.

use tavern_engine::{Limit, OddsOptions, Strategy};

use crate::support::{matchup, props};

/// The limits that stop battles of the 1/1000 card `X`, whose entry goes on with `rest`.
fn limits_hit(rest: &str, boards: &str) -> Vec<Limit> {
    let file = format!(
        "rules.step-limit = 40\nsignals = ['ping']\ncounters = ['souls']\n[[card]]\nname = 'X'\nattack = 1\nhealth = 1000\n{rest}"
    );
    let matchup = matchup(&props().load(&file).unwrap(), boards);
    let play = || {
        matchup
            .battle()
            .finish(&mut tavern_engine::sim_core::Seeded::new(0, 0), &mut ())
    };
    let outcome = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        thread.spawn_scoped(scope, play).unwrap().join().unwrap()
    });
    assert_eq!(outcome, None, "{rest}");
    let sampler = tavern_engine::sim_core::Sampler::new()
        .with_trials(1)
        .unwrap();
    let options = OddsOptions::new()
        .with_strategy(Strategy::Sample)
        .with_sampler(sampler);
    matchup
        .odds_with(&options)
        .limits()
        .map(|(limit, _)| limit)
        .collect()
}

fn repeated(count: usize, item: &str) -> String {
    format!("[{}]", vec![item; count].join(","))
}

const SEVENS: &str = "X; X; X; X; X; X; X vs X; X; X; X; X; X; X";

#[test]
fn whatever_sets_itself_off_is_stopped() {
    let script = |steps: &str| {
        format!("abilities = {{ on = 'start', call = 's' }}\n[[script]]\nname = 's'\ndo = {steps}")
    };
    let ability = |keys: &str| {
        format!(
            "abilities = [{{ on = 'start', signal = 'ping', target = 'all' }}, {{ on = 'start', buff = [1, 1] }}, {{ {keys} }}]"
        )
    };
    let wrapped = |step: &str| format!("{}{step}{}", "{ one-of = ".repeat(6), " }".repeat(6));
    let cases = [
        (script("{ call = 's' }"), Limit::Depth),
        (
            script(&wrapped("{ when = 'health', chance = 100, call = 's' }")),
            Limit::Depth,
        ),
        (
            script("{ target = 'all', times = 100, call = 's' }"),
            Limit::Depth,
        ),
        (ability("on = 'ping', signal = 'ping'"), Limit::Depth),
        (ability("on = 'buffed', buff = [1, 1]"), Limit::Work),
        (
            ability("on = 'buffed', of = 'any', target = 'all', buff = [1, 1]"),
            Limit::Waiting,
        ),
        (ability("on = 'start', trigger = 'start'"), Limit::Work),
        (
            ability("on = 'ping', times = 100, attack-now = true"),
            Limit::ImmediateAttacks,
        ),
        (
            ability("on = 'ping', times = 100, remember = true"),
            Limit::Stored,
        ),
        (
            ability("on = 'ping', times = 100, summon = 'X', count = 7, wait = true"),
            Limit::Stored,
        ),
        (
            ability("on = 'turn-end', target = 'all', heal = 9"),
            Limit::Steps,
        ),
    ];
    for (rest, limit) in cases {
        assert_eq!(limits_hit(&rest, "X vs X"), [limit], "{rest}");
    }
}

#[test]
fn minions_and_cards_that_replace_themselves_are_stopped() {
    let cases = [
        "[{ on = 'space', summon = 'Twig' }, { on = 'summon', of = 'friend', target = 'subject', destroy = true }]",
        "[{ on = 'start', to-hand = 'X' }, { on = 'get', do = [{ target = 'hand', discard = true }, { to-hand = { copy = 'self' } }] }]",
        "[{ on = 'start', target = 'self', destroy = true }, { on = 'death', do = [{ summon = { copy = 'self' } }, { target = 'summoned', destroy = true }] }]",
        "[{ on = 'start', trigger-death = true }, { on = 'death', target = 'all', trigger-death = true }]",
    ];
    for abilities in cases {
        let limits = limits_hit(&format!("abilities = {abilities}"), "X vs X");
        assert!(
            matches!(limits[..], [Limit::Work | Limit::Depth | Limit::Waiting]),
            "{abilities}: {limits:?}"
        );
    }
}

#[test]
fn steps_that_multiply_are_stopped() {
    let nested = format!(
        "{}{{ buff = [1, 1] }}{}",
        "{ times = 100, do = ".repeat(7),
        " }".repeat(7)
    );
    let rest = format!("abilities = {{ on = 'start', do = {nested} }}");
    assert_eq!(limits_hit(&rest, SEVENS), [Limit::Work]);

    // Each script calls the next 16 times.
    let script = |n: usize| {
        let call = if n < 15 {
            format!("{{ call = 's{}' }}", n + 1)
        } else {
            "{ buff = [1, 1] }".into()
        };
        format!("[[script]]\nname = 's{n}'\ndo = {}\n", repeated(16, &call))
    };
    let scripts = String::from_iter((0..16).map(script));
    let rest = format!("abilities = {{ on = 'start', call = 's0' }}\n{scripts}");
    assert_eq!(limits_hit(&rest, SEVENS), [Limit::Work]);
}

#[test]
fn a_stack_of_attachments_that_doubles_is_stopped() {
    let rest = "abilities = { on = 'start', attach = 'a' }\n[[attachment]]\nname = 'a'\nabilities = { on = 'attack', attach = 'a' }";
    let limits = limits_hit(rest, "X vs X");
    assert!(
        matches!(limits[..], [Limit::Work | Limit::Attachments]),
        "{limits:?}"
    );

    // Each keeps a count of its own, so they cannot stack.
    let rest = "abilities = { on = 'attack', attach = 'a' }\n[[attachment]]\nname = 'a'\nabilities = { on = 'kill', once = true, buff = [1, 1] }";
    assert_eq!(limits_hit(rest, "X vs X"), [Limit::Attachments]);
}

/// An amount that counts all minions, by a filter of `width` tests that each look at them all.
fn search(width: usize) -> String {
    let test = format!("{{ where = '{}1' }}", "all.tier + it.cost + ".repeat(4));
    format!(
        "{{ per = 'all', only = {{ all = {} }} }}",
        repeated(width, &test)
    )
}

#[test]
fn large_auras_count_as_work() {
    let auras = |action: &str| {
        let aura = format!("{{ on = 'aura', target = 'all', {action} }}");
        format!("abilities = {}", repeated(16, &aura))
    };
    for action in [
        format!("when = 'damage-taken + 1', buff = [0, {}]", search(3)),
        format!("armour = {}", search(3)),
    ] {
        assert_eq!(
            limits_hit(&auras(&action), SEVENS),
            [Limit::Work],
            "{action}"
        );
    }
    // Each read of the counter reads every aura.
    let boost = format!("{{ on = 'aura', add = {{ souls = {} }} }}", search(3));
    let reader = "{ on = 'start', target = 'all', buff = [0, { per = 'all', only = { where = 'souls + it.tier' } }] }";
    let rest = format!("abilities = [{reader}, {reader}, {boost}, {boost}]");
    assert_eq!(limits_hit(&rest, SEVENS), [Limit::Work]);

    let waits = format!(
        "{{ on = 'space', when = {{ add = [{}, '0 - all'] }}, summon = 'X' }}",
        search(40)
    );
    let rest = format!("abilities = {}", repeated(16, &waits));
    assert_eq!(limits_hit(&rest, "X; X; X vs X; X; X"), [Limit::Work]);
}

#[test]
fn an_amount_that_looks_at_too_much_is_refused_at_its_place() {
    for keys in [
        format!(
            "on = 'start', target = 'all', only = {{ where = 'it.tier' }}, buff = [1, {}]",
            search(800)
        ),
        format!("on = 'aura', armour = {}", search(40)),
    ] {
        let error = props()
            .load(&crate::support::with_ability(&keys))
            .unwrap_err();
        assert!(error.message().contains("look at no more than"), "{error}");
        assert_eq!(error.line(), 5);
    }
}
