//! The core of a party-game server, with a script in place of the network and the clock.
//!
//! Run it with `cargo run --example boom_server`.

use std::error::Error;

use boom_engine::{Command, CommandError, Deck, Event, Game, Lineup, PlayerId, Rules, Undoable};

/// One game, and the time up to which it has been run.
struct Room {
    table: Undoable,
    now_ms: u64,
}

impl Room {
    /// Brings the game up to the time of a request, and then carries the request out.
    fn handle(&mut self, at_ms: u64, command: Command) -> Result<(), CommandError> {
        self.wake(at_ms)?;
        self.table.apply(command, &mut log(at_ms))
    }

    /// A server also calls this at the game's next deadline.
    fn wake(&mut self, at_ms: u64) -> Result<(), CommandError> {
        let passed = at_ms - std::mem::replace(&mut self.now_ms, at_ms);
        self.table.apply(Command::Tick(passed), &mut log(at_ms))
    }
}

fn log(at_ms: u64) -> impl FnMut(Event) {
    move |event| println!("{at_ms:>6} ms  {event:?}")
}

fn main() -> Result<(), Box<dyn Error>> {
    let teams = [
        Lineup::new("Parents", ["Ann", "Bo"]),
        Lineup::new("Children", ["Cy", "Di", "Ed"]).with_handicap_ms(15_000),
    ];
    let rules = Rules::new().with_turn_ms(30_000).with_skip_limit(1);
    let game = Game::new(Deck::english().draw(20, 7), teams, rules)?;
    let mut room = Room {
        table: Undoable::new(game),
        now_ms: 0,
    };
    let (ann, bo) = (PlayerId::new(0), PlayerId::new(1));

    room.handle(1_000, Command::StartTurn)?;
    let view = room.table.game().view(ann);
    println!("Ann sees {:?}", view.word());
    println!("Bo sees {:?}", room.table.game().view(bo).word());

    let guess = Command::Guess(view.ticket().ok_or("Ann should be explaining")?);
    room.handle(9_000, guess.clone())?;
    println!("A double tap gets {:?}", room.handle(9_050, guess));

    // The server restarts in mid-turn.
    room.table = Undoable::load(&room.table.save())?;
    while let Some(wait_ms) = room.table.game().next_deadline_ms() {
        room.wake(room.now_ms + wait_ms)?;
    }

    println!("After the buzzer, undo takes back {:?}", room.table.undo()?);
    let view = room.table.game().view(ann);
    println!(
        "Ann sees {:?}, with {} ms left",
        view.word(),
        view.time_left_ms()
    );
    Ok(())
}
