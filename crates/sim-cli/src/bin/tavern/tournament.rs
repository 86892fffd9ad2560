//! `tavern tournament`: every board against every other.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use tavern_engine::data::OddsData;
use tavern_engine::{Board, Method, Odds, Standing, Tournament};

use crate::args::OddsArgs;
use crate::input::{Blanks, BoardFile};
use crate::json;
use crate::sets::CardArgs;
use crate::text::{
    as_text, board_name, chance_cells, csv_table, numbered, progress, write_caveats, write_table,
};

/// The matrix is printed in blocks of this many opponents, to fit a terminal.
const BLOCK: usize = 8;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// 2 to 256 boards, between lines of ==== or as JSON [default: standard input]
    file: Option<PathBuf>,
    /// Play what a live set does not model as a blank, and list it
    #[arg(long)]
    lenient: bool,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    odds: OddsArgs,
    /// Print one CSV table: a row a board, with its rank and its chance of beating each other
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print one JSON object, with the ranking and the full odds of every pair
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<(), Failure> {
    let options = args.odds.options()?;
    let source = BoardFile::read(args.file.as_deref())?;
    let set = args.cards.load_for(source.written_for())?;
    let (entries, blanks) = source.boards(&set, args.lenient)?;
    let boards: Vec<Board> = entries.iter().map(|entry| entry.board().clone()).collect();
    let played = Tournament::play_watched(set.cards(), &boards, &options, progress("fighting"))
        .map_err(|error| Failure::input(format_args!("{}: {error}", source.name())))?;
    let Some(tournament) = played else {
        return Ok(());
    };
    let report = Report {
        tournament,
        labels: entries.iter().map(|entry| entry.label()).collect(),
        blanks: Blanks::gathered(args.lenient, blanks),
    };
    if args.json {
        json::write_line(out, &report.json())
    } else if args.csv {
        if let Some(blanks) = report.blanks.sentence() {
            Failure::input(blanks).warn();
        }
        Ok(out.write_all(&report.csv()?)?)
    } else {
        Ok(report.write(out)?)
    }
}

struct Report<'a> {
    tournament: Tournament,
    labels: Vec<Option<&'a str>>,
    blanks: Blanks,
}

#[derive(Serialize)]
struct TournamentJson<'a> {
    ranking: Vec<StandingJson<'a>>,
    matrix: Vec<Vec<Option<OddsData>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsupported: Option<Vec<String>>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    rank: usize,
    board: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    score: ScoreJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<ScoreJson>,
}

#[derive(Serialize)]
struct ScoreJson {
    score: f64,
    score_interval: [f64; 2],
    win: f64,
    tie: f64,
    loss: f64,
    unfinished: f64,
}

impl From<&Standing> for ScoreJson {
    fn from(standing: &Standing) -> Self {
        Self {
            score: standing.score(),
            score_interval: standing.score_interval().into_inner().into(),
            win: standing.win(),
            tie: standing.tie(),
            loss: standing.loss(),
            unfinished: standing.unfinished(),
        }
    }
}

impl Report<'_> {
    fn row(&self, board: usize) -> impl Iterator<Item = Option<&Odds>> {
        (0..self.labels.len()).map(move |enemy| self.tournament.odds(board, enemy))
    }

    fn json(&self) -> TournamentJson<'_> {
        let standing = |standing: &Standing| StandingJson {
            rank: standing.rank(),
            board: standing.board() + 1,
            label: self.labels[standing.board()],
            score: standing.into(),
            estimate: standing.sampled_estimate().map(Into::into),
        };
        let row = |board| self.row(board).map(|odds| odds.map(Into::into)).collect();
        TournamentJson {
            ranking: self.tournament.ranking().iter().map(standing).collect(),
            matrix: (0..self.labels.len()).map(row).collect(),
            unsupported: self.blanks.ids(),
        }
    }

    /// Rows are in the file's order, as the columns are, so the matrix is square.
    fn csv(&self) -> io::Result<Vec<u8>> {
        let mut header = Vec::from(CSV_COLUMNS.map(str::to_owned));
        let each_board = |name| (1..=self.labels.len()).map(move |n| format!("{name}_vs_{n}"));
        header.extend(each_board("win"));
        if self.tournament.ranking()[0].sampled_estimate().is_some() {
            header.extend(ESTIMATE_COLUMNS.map(str::to_owned));
            header.extend(each_board("estimate_win"));
        }
        let mut standings: Vec<_> = self.tournament.ranking().iter().collect();
        standings.sort_by_key(|standing| standing.board());
        let rows = standings.into_iter().map(|s| {
            let (low, high) = s.score_interval().into_inner();
            let figures = [
                s.score(),
                low,
                high,
                s.win(),
                s.tie(),
                s.loss(),
                s.unfinished(),
            ];
            let wins = |pick: fn(&Odds) -> &Odds| {
                (self.row(s.board())).map(move |odds| Some(pick(odds?).win().value()))
            };
            let mut rest = Vec::from_iter(wins(|odds| odds));
            if let Some(estimate) = s.sampled_estimate() {
                let (low, high) = estimate.score_interval().into_inner();
                rest.extend([estimate.score(), low, high].map(Some));
                rest.extend(wins(Odds::headline));
            }
            let label = as_text(board_name(s.board(), self.labels[s.board()]));
            (s.board() + 1, label, s.rank(), figures, rest)
        });
        csv_table(header, rows)
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.blanks.write(out)?;
        self.write_methods(out)?;
        let boards: Vec<usize> = (0..self.labels.len()).collect();
        writeln!(out, "\nThe chance that each row beats each column:")?;
        for enemies in boards.chunks(BLOCK) {
            let mut header = vec!["board".to_owned()];
            header.extend(enemies.iter().map(|enemy| format!("vs {}", enemy + 1)));
            let rows = boards.iter().map(|&board| {
                let cell = |&enemy| match self.tournament.odds(board, enemy) {
                    Some(odds) => odds.headline().win().to_string(),
                    None => "-".to_owned(),
                };
                let name = numbered(board, self.labels[board]);
                [name].into_iter().chain(enemies.iter().map(cell)).collect()
            });
            writeln!(out)?;
            write_table(out, 1, [header].into_iter().chain(rows))?;
        }

        writeln!(out, "\nThe ranking, by wins and half of ties:\n")?;
        let header = ["rank", "board", "score", ""].map(str::to_owned).into();
        let rows = self.tournament.ranking().iter().map(|standing| {
            let name = numbered(standing.board(), self.labels[standing.board()]);
            let names = [standing.rank().to_string(), name];
            [names, chance_cells(standing.headline().score_estimate())].concat()
        });
        write_table(out, 2, [header].into_iter().chain(rows))
    }

    fn write_methods(&self, out: &mut dyn Write) -> io::Result<()> {
        let pairs = || {
            let later = |board| self.row(board).skip(board).flatten();
            (0..self.labels.len()).flat_map(later)
        };
        let count = |method| pairs().filter(|odds| odds.method() == method).count();
        write!(
            out,
            "{} boards. Pairs: {} exact",
            self.labels.len(),
            count(Method::Exact)
        )?;
        if let bounded @ 1.. = count(Method::Bounded) {
            write!(out, ", {bounded} bounded")?;
        }
        if let Some(seed) = pairs().find_map(Odds::seed) {
            let battles: u64 = pairs().filter_map(Odds::battles).sum();
            let sampled = count(Method::Sampled);
            write!(
                out,
                ", {sampled} sampled ({battles} battles in all, seed {seed})"
            )?;
        }
        writeln!(out, ".")?;
        write_caveats(out, &Vec::from_iter(pairs()))
    }
}

const CSV_COLUMNS: [&str; 10] = [
    "board",
    "label",
    "rank",
    "score",
    "score_low",
    "score_high",
    "win",
    "tie",
    "loss",
    "unfinished",
];

/// They follow the others if any pair is bounded.
const ESTIMATE_COLUMNS: [&str; 3] = ["estimate", "estimate_low", "estimate_high"];
