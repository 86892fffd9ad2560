//! Card files of version 1, made at random from the whole of that language.
//!
//! Every file is valid by construction. Asking the loader which ones it takes would tie the battles
//! to what it refuses, and it refuses less as the language grows.

use tavern_engine::sim_core::{RandomSource, Seeded};

/// The kind of trigger that an ability has, which decides what else it may say.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    Summon,
    Hit,
    Kill,
    Death,
    Aura,
    HeroStart,
    HeroAura,
}

/// The choices for `<symbol>`, parted by bars.
fn choices(symbol: &str, kind: Kind) -> &'static str {
    use Kind::{Aura, Death, HeroAura, HeroStart, Hit, Kill, Start, Summon};
    match (symbol, kind) {
        ("ability", Aura | HeroAura) => "{on='aura',<aura>}",
        ("ability", HeroStart) => "{on='start',<action><times>}",
        ("ability", _) => "{<trigger><if>,<action><times>}",

        ("trigger", Start) => "on='start'",
        ("trigger", Summon) => "on='summon'<of>",
        ("trigger", Hit) => {
            "on='attack'<of>|on='after-attack'<of>|on='attacked'<of>|on='damaged'<of>|on='shield-lost'<of>"
        }
        ("trigger", Kill) => "on='kill'<of>|on='attack-kill'<of>|on='overkill'<of>",
        ("trigger", Death) => {
            "on='death'|on='death'|on='death'<of>|on='death'<of>|on='after-death',of='friend'|on='after-death',of='neighbour'"
        }
        ("of", _) => "||,of='friend'|,of='ally'|,of='neighbour'",
        ("if", Death) => "||||,if=<lasting-filter>",
        ("if", _) => "||||,if=<filter>",
        ("times", _) => "|||||||,times=2",

        ("action", _) => {
            "<damage>|<damage>|<damage>|<buff>|<buff>|<summon>|<summon>|<summon>|<other><twice>|<other><twice>|<other><twice>|<other><twice>"
        }
        ("damage", _) => {
            "<target>,damage=<amount><doubled>|<target>,damage=<amount><twice>|<target>,damage=<amount>,overkill=true"
        }
        ("buff", _) => {
            "<target>,buff=[<change>,<change-or-0>]<doubled>|<target>,buff=[<change-or-0>,<change>]<twice>|<target>,buff=[<change>,0],gain='<keyword>'"
        }
        ("summon", _) => "summon=<tokens><count><arrival><golden-summon>",
        ("other", _) => {
            "<target>,gain='<keyword>'|<target>,lose='<keyword>'|<target>,destroy=true|<target>,attack-now=true|<target>,trigger-death=true|<target>,attach='<attachment>'|<target>,action='meddle'|<target>,action='survey'"
        }
        ("twice" | "doubled" | "golden-summon", HeroStart | HeroAura) => "",
        ("twice", _) => "||,golden='twice'",
        ("doubled", _) => "|,golden='doubled'",
        ("golden-summon", _) => "<twice>|<doubled>|,golden='golden-tokens'",

        ("tokens", _) => {
            "'<card>'|'<card>'|'t'|'t'|'golden t'|{random=<lasting-filter>}|{random={},golden=true}|{dead='red'}|{dead={}}|{dead={tier=2},golden=true}"
        }
        ("count", _) => "||,count=2|,count=<amount>",
        ("arrival", _) => {
            "||||,gain='<keyword>'|,attack-now=true|,for-enemy=true|,for-enemy=true,attack-now=true"
        }
        ("card", _) => "c0|c1|c2|c3|c4|c5|golden c0",
        ("attachment", _) => "a|a|golden a|b",

        ("target", _) => "<targets>|<targets>|<targets>,only=<filter>",
        ("targets", _) => {
            "target='<group>'|target='<group>'|target='random-<group>'|target='random-<group>'|target='random-<group>',count=2|target='<end>-<row>'|target='<end>-<row>',count=2|target='outermost-<row>'"
        }
        ("end", _) => "leftmost|rightmost",
        ("group", _) => "<row>|<row>|<row>|<row>|others|all",
        ("row", HeroStart | HeroAura) => "friends|allies|enemies",
        ("row", Death) => "neighbours|friends|allies|enemies|enemies",
        ("row", Start | Aura) => "self|neighbours|friends|allies|enemies",
        ("row", Summon) => "self|subject|subject|neighbours|friends|allies|enemies",
        ("row", Hit | Kill) => {
            "self|subject|opponent|opponent-neighbours|neighbours|friends|allies|enemies"
        }

        ("amount", HeroStart) => "1|2|3|<head-count>",
        ("amount", Kill) => "1|2|'excess'|'excess'|'attack'|<head-count>",
        ("amount", _) => "1|1|1|2|2|3|<large>|'attack'|'health'|<head-count>|<head-count>",
        ("large", _) => "5|9|{amount=2,per='attack'}|2000000000",
        ("head-count", _) => "{per='<group>'}|{per='<group>',only=<lasting-filter>}",
        ("change", Aura | HeroAura) => "1|1|2|-1|-2|<head-count>|{amount=-1,per='<group>'}",
        ("change", _) => "1|2|-1|-2|<amount>|<amount>|{amount=-1,per='<group>'}",
        ("change-or-0", _) => "0|<change>",

        ("aura", Aura) => {
            "<gift>|<gift>|<gift>|<gift>|copy-summons=1<doubled>|repeat-deaths=1<doubled>"
        }
        ("aura", _) => "<gift>",
        ("gift", _) => {
            "<under>,buff=[<change>,<change-or-0>]<doubled>|<under>,buff=[<change-or-0>,<change>]|<under>,gain='<lasting-keyword>'"
        }
        ("under", _) => "target='<group>'|target='<group>',only=<lasting-filter>",

        ("filter", _) => "<lasting-filter>|<lasting-filter>|<lasting-filter>|{alive=true}",
        ("lasting-filter", _) => {
            "'red'|'blue'|{has='<keyword>'}|{lacks='<keyword>'}|{tier=2}|{cost=1}|{legendary=false}|{other-name=true}|{death-ability=true}|{death-ability=false}|{tribe='red',lacks='taunt'}"
        }
        ("keyword", _) => "divine shield|reborn|<lasting-keyword>|<lasting-keyword>",
        ("lasting-keyword", _) => {
            "taunt|taunt|poisonous|windfury|mega-windfury|cleave|cannot attack|targets weakest"
        }

        ("figures", _) => {
            "attack=<attack>\nhealth=<health>\ntier=<tier>\ntribe=<tribe>\nkeywords=<keywords>\n<extra>"
        }
        ("attack", _) => "0|1|1|2|2|3|5",
        ("health", _) => "1|2|3|4|6",
        ("tier", _) => "1|2|2|3|6",
        ("tribe", _) => "[]|'red'|'red'|'blue'|'all'|['red','blue']",
        ("keywords", _) => "[]|[]|'<keyword>'|['<lasting-keyword>','reborn']|'magnetic'",
        ("extra", _) => {
            "|pool=true\n|pool=true\ncost=1\n|pool=true\nlegendary=true\n|golden-keywords='<keyword>'\n"
        }
        _ => panic!("the grammar has no <{symbol}> here"),
    }
}

pub(crate) fn among<T: Copy>(options: &[T], dice: &mut Seeded) -> T {
    options[dice.choose(options.len() as u32) as usize]
}

fn expand(pattern: &str, kind: Kind, dice: &mut Seeded) -> String {
    let Some((before, rest)) = pattern.split_once('<') else {
        return pattern.to_owned();
    };
    let (symbol, after) = rest.split_once('>').unwrap();
    let choice = among(&Vec::from_iter(choices(symbol, kind).split('|')), dice);
    let middle = expand(choice, kind, dice);
    format!("{before}{middle}{}", expand(after, kind, dice))
}

fn abilities(counts: &[u32], kinds: &[Kind], dice: &mut Seeded) -> String {
    let count = among(counts, dice);
    let ability = |_| format!("\n  {},", expand("<ability>", among(kinds, dice), dice));
    format!("[{}\n]", String::from_iter((0..count).map(ability)))
}

/// A file with the cards `c0` to `c5`, the token `t`, the attachments `a` and `b`, and the hero
/// powers `h` and `i`. It calls the actions `meddle` and `survey`.
pub(crate) fn card_file(dice: &mut Seeded) -> String {
    use Kind::{Aura, Death, HeroAura, HeroStart, Hit, Kill, Start, Summon};
    let kinds = [
        Start, Summon, Hit, Hit, Hit, Kill, Death, Death, Death, Aura, Aura,
    ];
    let mut file = String::from("version=1\ntribes=['red','blue']\n");
    file += "[[card]]\nname='t'\nattack=1\nhealth=1\ntribe='red'\npool=true\n";
    for number in 0..6 {
        let figures = expand("<figures>", Start, dice);
        let list = abilities(&[0, 1, 1, 1, 2, 3], &kinds, dice);
        file += &format!("[[card]]\nname='c{number}'\n{figures}abilities={list}\n");
        if !list.contains("golden=") && dice.choose(3) == 0 {
            file += "golden-abilities={on='death',target='random-enemy',damage=2}\n";
        }
    }
    for name in ["a", "b"] {
        let list = abilities(&[1, 1, 2], &kinds, dice);
        file += &format!("[[attachment]]\nname='{name}'\nabilities={list}\n");
    }
    for name in ["h", "i"] {
        let list = abilities(&[1, 1, 2], &[HeroStart, HeroStart, HeroAura], dice);
        file += &format!("[[hero-power]]\nname='{name}'\nabilities={list}\n");
    }
    file
}
