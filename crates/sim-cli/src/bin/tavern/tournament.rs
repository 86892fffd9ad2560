//! `tavern tournament`: every board against every other.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use sim_cli::Failure;
use sim_core::Estimate;
use sim_core::text::printable;
use tavern_engine::notation::parse_boards;
use tavern_engine::{Board, Method, Odds, Standing, Tournament};

use crate::args::{self, CardArgs, OddsArgs};
use crate::json::{self, OddsJson};
use crate::text::{interval, progress, write_table};

/// The matrix is printed in blocks of this many opponents, to fit a terminal.
const BLOCK: usize = 8;
const LONGEST_LABEL: usize = 40;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// 2 to 256 boards, between lines of ==== [default: standard input]
    file: Option<PathBuf>,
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
    let cards = args.cards.load()?;
    let source = args::read(args.file.as_deref())?;
    let entries = source.parse(|text| parse_boards(text, &cards))?;
    let boards: Vec<Board> = entries.iter().map(|entry| entry.board().clone()).collect();
    let played = Tournament::play_watched(&cards, &boards, &options, progress("fighting"))
        .map_err(|error| Failure::input(format_args!("{}: {error}", source.name())))?;
    let Some(tournament) = played else {
        return Ok(());
    };
    let report = Report {
        tournament,
        labels: entries.iter().map(|entry| entry.label()).collect(),
    };
    if args.json {
        json::write_line(out, &report.json())
    } else if args.csv {
        Ok(out.write_all(&report.csv()?)?)
    } else {
        Ok(report.write(out)?)
    }
}

struct Report<'a> {
    tournament: Tournament,
    labels: Vec<Option<&'a str>>,
}

#[derive(Serialize)]
struct TournamentJson<'a> {
    ranking: Vec<StandingJson<'a>>,
    matrix: Vec<Vec<Option<OddsJson>>>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    rank: usize,
    board: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    score: f64,
    score_interval: [f64; 2],
    win: f64,
    tie: f64,
    loss: f64,
    unfinished: f64,
}

impl Report<'_> {
    fn row(&self, board: usize) -> impl Iterator<Item = Option<&Odds>> {
        (0..self.labels.len()).map(move |enemy| self.tournament.odds(board, enemy))
    }

    fn name(&self, board: usize) -> String {
        match self.labels[board] {
            Some(label) => printable(label).to_string(),
            None => format!("Board {}", board + 1),
        }
    }

    fn json(&self) -> TournamentJson<'_> {
        let standing = |standing: &Standing| StandingJson {
            rank: standing.rank(),
            board: standing.board() + 1,
            label: self.labels[standing.board()],
            score: standing.score(),
            score_interval: standing.score_interval().into_inner().into(),
            win: standing.win(),
            tie: standing.tie(),
            loss: standing.loss(),
            unfinished: standing.unfinished(),
        };
        let row = |board| self.row(board).map(|odds| odds.map(Into::into)).collect();
        TournamentJson {
            ranking: self.tournament.ranking().iter().map(standing).collect(),
            matrix: (0..self.labels.len()).map(row).collect(),
        }
    }

    /// Rows are in the file's order, as the columns are, so the matrix is square.
    fn csv(&self) -> io::Result<Vec<u8>> {
        let mut csv = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::new());
        let mut header = Vec::from(CSV_COLUMNS.map(str::to_owned));
        header.extend((1..=self.labels.len()).map(|board| format!("win_vs_{board}")));
        csv.write_record(header)?;
        let mut standings: Vec<_> = self.tournament.ranking().iter().collect();
        standings.sort_by_key(|standing| standing.board());
        for s in standings {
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
            let wins = self.row(s.board()).map(|odds| Some(odds?.win().value()));
            let label = as_text(self.name(s.board()));
            csv.serialize((
                s.board() + 1,
                label,
                s.rank(),
                figures,
                Vec::from_iter(wins),
            ))?;
        }
        csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_methods(out)?;
        let boards: Vec<usize> = (0..self.labels.len()).collect();
        writeln!(out, "\nThe chance that each row beats each column:")?;
        for enemies in boards.chunks(BLOCK) {
            let mut header = vec!["board".to_owned()];
            header.extend(enemies.iter().map(|enemy| format!("vs {}", enemy + 1)));
            let rows = boards.iter().map(|&board| {
                let cell = |&enemy| match self.tournament.odds(board, enemy) {
                    Some(odds) => odds.win().to_string(),
                    None => "-".to_owned(),
                };
                let name = self.numbered(board);
                [name].into_iter().chain(enemies.iter().map(cell)).collect()
            });
            writeln!(out)?;
            write_table(out, 1, [header].into_iter().chain(rows))?;
        }

        writeln!(out, "\nThe ranking, by wins and half of ties:\n")?;
        let header = ["rank", "board", "score", ""].map(str::to_owned).into();
        let rows = self.tournament.ranking().iter().map(|standing| {
            let (low, high) = standing.score_interval().into_inner();
            // Only a score with no interval around it may print as 0% or 100%.
            let score = Estimate::proven(standing.score(), high - low, 1.0 - standing.score());
            let reach = (low < high).then(|| interval(low * 100.0, high * 100.0, 1));
            vec![
                standing.rank().to_string(),
                self.numbered(standing.board()),
                score.to_string(),
                reach.unwrap_or_default(),
            ]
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
        if pairs().any(|odds| odds.unfinished() > 1e-12) {
            writeln!(
                out,
                "Some battles were unfinished. They score nothing, and widen the intervals."
            )?;
        }
        Ok(())
    }

    fn numbered(&self, board: usize) -> String {
        let mut name = self.name(board);
        if let Some((end, _)) = name.char_indices().nth(LONGEST_LABEL) {
            name.replace_range(end.., "…");
        }
        format!("{} {name}", board + 1)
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

/// A leading apostrophe keeps a spreadsheet from reading a label as a formula or a number.
fn as_text(label: String) -> String {
    let start = label.trim_start();
    if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || start.parse::<f64>().is_ok()
    {
        format!("'{label}")
    } else {
        label
    }
}
