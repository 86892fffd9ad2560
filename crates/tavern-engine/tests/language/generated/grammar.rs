//! The whole card language as a grammar. It also makes much that the loader refuses, which the
//! caller throws away, so that whatever loads gets played.

use tavern_engine::sim_core::{RandomSource, Seeded};

/// Each symbol with its choices, which bars part. `<symbol>` in a choice stands for one of its own.
#[rustfmt::skip]
pub(super) const GRAMMAR: &[(&str, &str)] = &[
    ("ability", "{<trigger><guards>,<step><golden>}|{<trigger><guards>,<step><golden>}|{<trigger>,<step>}|{on='aura',<aura><when><golden>}"),
    ("trigger", "on='start'|on='start'|on='start',phase=<small>|on='start',in-hand=true|on='healed',of='any'|on='space'|on='space',phase=1,charges=2|on='death'|on='death'|on='<event>'|on='<event>'|on='<event>'|on='<event>',of='<of>'|on='<event>',of='<of>'|on='<event>',of='<of>'|on='<event>',of='<of>'|on='<event>',of='<of>',if=<filter>"),
    ("event", "summon|after-summon|attack|targeted|after-attack|attacked|damaged|deal-damage|shield-lost|kill|attack-kill|overkill|death|after-death|death-ability|reborn|buffed|healed|turn-end|get|ping|pong"),
    ("of", "friend|ally|ally|neighbour|enemy|other|any"),
    ("guards", "<when>|<when>|,once=true|,charges=2|,charges=<amount>|,every=2|,every=<amount>,left='n1'|,chance=50|,times=2|,times=<amount>"),
    ("when", "||,when='<condition>'"),
    ("golden", "|||||,golden='doubled'|,golden='twice'|,golden='golden-tokens'"),

    ("step", "<deed>|<deed>|<deed>|<deed>|<deed>|<steps>"),
    ("steps", "do=[{<inner>},{<inner>}]|<target>,do=[{<inner>},{<affect>}]|one-of=[{<inner>},{<inner>}]|<target>,one-of=[{<affect>},{<inner>}]|do=[{<summon>},{target='summoned',<affect>}]|do=[{<target>,remember=true},{summon={copy='remembered'}}]|do=[]"),
    ("inner", "<step>|<step>|<step>|<step>,when='<condition>'|<step>,chance=30|<step>,times=<amount>"),
    ("deed", "<target>,<affect>|<target>,<affect>|<target>,<affect>|<target>,<affect>|<target>,<affect>|<summon>|<summon>|<other>"),
    ("affect", "damage=<amount>|damage=<amount>|damage=1,overkill=true|buff=[<change>,<change>]|buff=[<change>,<change>]|gain='<keyword>'|lose='<keyword>'|destroy=true|attack-now=true|attack-now=true,keeps-turn=true|trigger-death=true|<attach>|<attach>|detach='<attachment>'|action='meddle'|heal=<amount>|set-attack=<amount>|set-health=<amount>|scale=[<small>,<amount>]|share=[<amount>,<small>]|set-level=<amount>|transform=<token>|gain-tribe='<tribe>'|copy-deaths='<group>'|trigger='<event>'|remember=true|discard=true|add={<counter>=<change>}|set={<counter>=<amount>}|signal='ping'|signal='pong',value=<amount>|call='s0'|call='s1',value=<amount>"),
    ("attach", "attach='<attachment>'|attach='<attachment>',turns=<small>|attach='a1',numbers=[<amount>]"),
    ("other", "to-hand=<token>|to-hand=<token>,count=2|add={<counter>=1}|add={souls=<change>},for-enemy=true|set={<counter>=0,gold=<change>}|signal='ping'|call='s0'|hold-count=true|recount=true|target='all',heal=1|target='allies',heal=1|target='<hero>',<attach>|target='<hero>',detach='<attachment>'|target='<side>',buff=[<change>,<change>],standing=true|target='<side>',only='<tribe>',gain='<keyword>',standing=true"),
    ("hero", "hero|enemy-hero"),
    ("side", "allies|enemies"),
    ("summon", "summon=<token><arrival>|summon=<token><arrival><arrival>"),
    ("token", "'<card>'|'t'|'t'|'golden <card>'|{random=<filter>}|{random={},golden=true}|{dead='red'}|{dead={}}|{copy='<pick><group>'}|{copy='random-<group>',only=<filter>,count=2}|{fresh='<pick><group>'}"),
    ("arrival", "||,count=2|,count=<amount>|,gain='<keyword>'|,attack-now=true|,attack-now='opponent'|,for-enemy=true|,stats=[<amount>,<amount>]|,wait=true,count=7|,at='right'|,at='subject'|,at='original'"),
    ("aura", "<under>,buff=[<change>,<change>]|<under>,buff=[<change>,<change>]|<under>,buff=[<change>,<change>]|buff=[<change>,0]|<under>,gain='<keyword>'|copy-summons=<amount>|repeat-deaths=<amount>|repeat-deaths=1,stacks=true|repeat-attacks=<amount>|<under>,repeat-buffs=<amount>|<under>,armour=<amount>|<under>,shield-hits=<amount>|add={souls=<change>}|add={gold=1},for-enemy=true|reborn-whole=true"),
    ("under", "target='<group>'|target='<group>'|target='<group>',only=<filter>"),

    ("target", "target='<pick><group>'|target='<pick><group>'|target='<pick><group>',only=<filter>|target='<pick><group>',count=<amount>|target='leftmost-friend',aimed=true"),
    ("pick", "|||||random-|random-|leftmost-|rightmost-|outermost-|one-per-tribe-|<end>-<rank>-"),
    ("end", "highest|lowest"),
    ("rank", "attack|health|max-health|tier"),
    ("group", "<common>|<common>|<rare>"),
    ("common", "self|subject|opponent|friends|allies|enemies|enemies|others|all|neighbours"),
    ("rare", "minions|any|opponent-neighbours|subject-neighbours|killer|left|right|opposite|picked|summoned|hand|dead|remembered|teammates"),
    ("filter", "'<tribe>'|{<test>}|{<test>}|{<test>}|{<test>,<test>}"),
    ("test", "tribe='<tribe>'|tribe='none'|tribe='commonest'|has='<keyword>'|lacks='<keyword>'|tier=2|cost=1|legendary=false|death-ability=<switch>|alive=true|other-name=true|card=['<card>','<card>']|golden=<switch>|ability='<event>'|attached='<attachment>'|is='<group>'|where='<condition>'|any=[<filter>,<filter>]|all=[<filter>,<filter>]|not=<filter>"),

    ("amount", "1|1|1|2|2|3|<huge>|'<term>'|'<term>'|'<expression>'|<total>"),
    ("change", "0|1|2|-1|-2|<amount>|<amount>|<amount>|'-<term>'"),
    ("small", "1|2|3"),
    ("huge", "5|9|2000000000|2147483647"),
    ("total", "{per='<group>'}|{per='<group>',only=<filter>,amount=<change>}|{sum='<stat>',of='<group>'}|{highest='<stat>',of='<group>',only=<filter>}|{lowest='<stat>',of='<group>'}|{add=[<amount>,<amount>]}"),
    ("expression", "<term> + <term>|it.<stat> + <group>.<stat>|<term> - <term>|<term> * <term>|<term> / <term>|min(<term>, <term>)|max(<term>, (<term> - 1))"),
    ("condition", "<term>|<term> <compare> <term>|<term> <compare> <small>|not <term>|<term> and <term>|<term> or <term>"),
    ("compare", "<|<=|==|!=|>=|>"),
    ("term", "<small>|<stat>|<stat>|it.<stat>|<group>.<stat>|<group>|<counter>|<counter>|enemy.souls|printed.n1|excess|damage|value|hero-level|hero-health"),
    ("stat", "attack|health|max-health|damage-taken|tier|cost|level|position|rage"),
    ("counter", "n1|souls|gold|rage"),

    ("card", "c0|c1|c2|c3|c4"),
    ("attachment", "a0|a1|golden a0"),
    ("tribe", "red|blue|all"),
    ("switch", "true|false"),
    ("keyword", "taunt|divine shield|divine shield|poisonous|windfury|mega-windfury|reborn|reborn|cleave|magnetic|cannot attack|targets weakest|venomous|stealth|immune while attacking|frozen"),
    ("figures", "attack=<attack>\nhealth=<health>\ntier=<small>\nnumbers=[<small>]\n<tribes><keywords><more>"),
    ("attack", "0|1|1|2|2|3|5"),
    ("health", "1|2|3|4|6"),
    ("tribes", "|tribe='<tribe>'\n|tribe='<tribe>'\n|tribe=['red','blue']\n"),
    ("keywords", "||keywords='<keyword>'\n|keywords=['<keyword>','<keyword>']\n"),
    ("more", "|pool=true\ncost=1\n|pool=true\nlegendary=true\n|pool='duos'\n|golden-keywords='<keyword>'\ngolden-numbers=[4]\n|golden-attack=1\ngolden-health=1\n|levels=4\n|levels={attack=0,keywords='taunt',abilities={on='death',summon='t'}}\n"),
    ("attachment-keys", "||tribe='blue'\n|passes-on=true\n"),
    ("passive-keys", "|kind='trinket'\n|always=true\n"),
    ("rule", "first='coin'|first='larger'|first='larger-after-start'|attacker='in-turn'|attacker='front'|attacker='back'|attacker='random'|target='random'|target='front'|target='back'|target='opposite'|target='lowest-health'|strikes-back=false|start='alternate'|start='by-side'|watchers-first=true|dying-trade-hits=false|immediate-windfury=true|passives-avenge-last=true"),
];

/// A choice of a symbol.
pub(super) type Choice = (&'static str, &'static str);

pub(super) fn among<T: Copy>(options: &[T], dice: &mut Seeded) -> T {
    options[dice.choose(options.len() as u32) as usize]
}

/// Writes `pattern` with each symbol expanded, and notes the choices that it makes.
pub(super) fn expand(pattern: &str, dice: &mut Seeded, made: &mut Vec<Choice>) -> String {
    let Some((before, (name, after))) =
        (pattern.split_once('<')).and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
    else {
        return pattern.to_owned();
    };
    let &(symbol, choices) = (GRAMMAR.iter().find(|(symbol, _)| *symbol == name))
        .unwrap_or_else(|| panic!("the grammar has no <{name}>"));
    let choice = among(&Vec::from_iter(choices.split('|')), dice);
    made.push((symbol, choice));
    let middle = expand(choice, dice, made);
    format!("{before}{middle}{}", expand(after, dice, made))
}
