//! `--against`: single boards, and the field that they face.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use sim_cli::Failure;
use tavern_engine::data::OddsData;
use tavern_engine::notation::LabelledBoard;
use tavern_engine::{Field, Odds};
use tavern_live::{NamedSet, Unsupported};

use crate::input::{Blanks, BoardFile, InputArgs, blanks_of};
use crate::text::{numbered, write_heading, write_table};

/// A larger field's table would bury the result, so only the JSON lists its opponents.
const MOST_ROWS: usize = 16;

pub(crate) struct Against {
    /// The boards of FILE.
    pub(crate) boards: Vec<LabelledBoard>,
    pub(crate) field: Field,
    pub(crate) set: NamedSet,
    lenient: bool,
    field_blanks: Vec<Unsupported>,
    /// The boards of FIELD that have any weight, each after its place in that file.
    opponents: Vec<(usize, LabelledBoard)>,
}

#[derive(Serialize)]
pub(crate) struct OpponentJson<'a> {
    board: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    share: f64,
    #[serde(flatten)]
    odds: OddsData,
}

impl Against {
    pub(crate) fn read(input: &InputArgs, field: &Path) -> Result<Self, Failure> {
        let file = input.file();
        let stdin = Path::new("-");
        if field == stdin && file.is_none_or(|file| file == stdin) {
            return Err(Failure::usage(
                "FILE and FIELD cannot both be standard input",
            ));
        }
        let (source, own) = (BoardFile::read(Some(field))?, BoardFile::read(file)?);
        let set =
            (input.cards).load_for([&own, &source].into_iter().flat_map(BoardFile::written_for))?;
        let (opponents, field_blanks) = match source.is_empty() {
            true => Default::default(),
            false => source.boards(&set, input.lenient)?,
        };
        let weighted = opponents
            .iter()
            .map(|one| (one.board().clone(), one.weight()));
        let field = Field::new(set.cards(), weighted)
            .map_err(|error| Failure::input(format_args!("{}: {error}", source.name())))?;
        let opponents = opponents.into_iter().enumerate();
        Ok(Self {
            boards: own.boards(&set, input.lenient)?.0,
            lenient: input.lenient,
            field_blanks,
            set,
            field,
            opponents: opponents.filter(|(_, one)| one.weight() > 0.0).collect(),
        })
    }

    /// What one board of FILE and the field play as blanks.
    pub(crate) fn blanks(&self, board: &LabelledBoard) -> Blanks {
        let own = blanks_of(&self.set, board.board());
        Blanks::gathered(self.lenient, [&own[..], &self.field_blanks].concat())
    }

    /// Begins the report on one board of FILE.
    pub(crate) fn write_title(&self, out: &mut dyn Write, index: usize) -> io::Result<()> {
        let board = &self.boards[index];
        write_heading(out, board.label(), "Board", index, self.boards.len())?;
        self.blanks(board).write(out)
    }

    pub(crate) fn opponents_json(&self, odds: &Odds) -> Vec<OpponentJson<'_>> {
        let each = self.opponents.iter().zip(odds.opponents());
        Vec::from_iter(each.map(|((place, opponent), (share, odds))| OpponentJson {
            board: place + 1,
            label: opponent.label(),
            share,
            odds: odds.into(),
        }))
    }

    pub(crate) fn write_opponents(&self, out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
        if !(2..=MOST_ROWS).contains(&self.opponents.len()) {
            return Ok(());
        }
        let header = ["opponent", "share", "win", "tie", "loss"].map(str::to_owned);
        let each = self.opponents.iter().zip(odds.headline().opponents());
        let rows = each.map(|((place, opponent), (share, odds))| {
            let mut row = vec![
                numbered(*place, opponent.label()),
                format!("{:.1}%", share * 100.0),
            ];
            row.extend([odds.win(), odds.tie(), odds.loss()].map(|chance| chance.to_string()));
            row
        });
        writeln!(out)?;
        write_table(out, 1, [header.into()].into_iter().chain(rows))
    }
}
