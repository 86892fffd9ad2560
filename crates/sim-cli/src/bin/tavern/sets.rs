//! Choosing the card set: `--rules`, a file's `rules` line, and the flags about cards.

use std::ops::Range;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sim_cli::{Failure, Source};
use sim_core::text::ParseError;
use tavern_engine::CardSet;
use tavern_engine::notation::rules_name;
use tavern_live::NamedSet;

use crate::args;

/// Runs a parser of the notation. A name of another set is answered with that set's flag.
pub(crate) fn parse<T>(
    set: &NamedSet,
    source: &Source,
    parse: impl Fn(&str, &CardSet) -> Result<T, ParseError>,
) -> Result<T, Failure> {
    source.parse(|text| {
        parse(text, set.cards()).map_err(|error| {
            match set.other_for_notation(text, &error, &parse) {
                Some(name) => error.with_hint(other_set_hint(name)),
                None => error,
            }
        })
    })
}

/// A file's `rules` line or key.
pub(crate) struct WrittenFor<'a> {
    pub(crate) source: &'a Source,
    pub(crate) name: &'a str,
    pub(crate) span: Range<usize>,
}

impl<'a> WrittenFor<'a> {
    pub(crate) fn of_notation(source: &'a Source) -> Option<Self> {
        rules_name(source.text()).map(|(name, span)| Self { source, name, span })
    }
}

pub(crate) fn other_set_hint(name: &str) -> String {
    format!("that is in another set, which `--rules {name}` selects")
}

/// `--rules`, `--cards` and `--no-built-in-cards`.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct CardArgs {
    /// The rule set, with its cards [default: the input's own, or else battlegrounds]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(NamedSet::names()).try_map(|name| NamedSet::named(&name)))]
    rules: Option<NamedSet>,
    /// Add or replace cards from a TOML file; may be repeated
    #[arg(long, value_name = "FILE")]
    cards: Vec<PathBuf>,
    /// Keep the set's rules, but have only the cards of --cards
    #[arg(long)]
    no_built_in_cards: bool,
}

impl CardArgs {
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.cards
    }

    /// The same, with these files in place of `--cards`.
    pub(crate) fn with_files(&self, files: &[PathBuf]) -> Self {
        let mut other = self.clone();
        other.cards = files.to_vec();
        other
    }

    /// The set of `--rules`, before any card file.
    pub(crate) fn flagged(&self) -> Option<&NamedSet> {
        self.rules.as_ref()
    }

    /// The set of `--rules`, or else the classic one.
    pub(crate) fn load(&self) -> Result<NamedSet, Failure> {
        self.load_onto(self.rules.clone().unwrap_or_default())
    }

    /// Fails if the flags leave no live set for Firestone's input.
    pub(crate) fn check_live(&self) -> Result<(), Failure> {
        if self.no_built_in_cards {
            let problem = "Firestone's input names the live set's cards, which --no-built-in-cards leaves out";
            return Err(Failure::usage(problem));
        }
        match &self.rules {
            Some(set) if set.live().is_none() => Err(Failure::usage(format_args!(
                "expected a live set for Firestone's input, found --rules {}",
                set.name()
            ))
            .with_hint("`--rules live` selects the newest")),
            _ => Ok(()),
        }
    }

    /// The set of `--rules`, or else the one that board files say they are written for.
    pub(crate) fn load_for<'a>(
        &self,
        written: impl IntoIterator<Item = WrittenFor<'a>>,
    ) -> Result<NamedSet, Failure> {
        let mut chosen = self.rules.clone();
        for WrittenFor { source, name, span } in written {
            let fault =
                |message| source.error(&ParseError::new(source.text(), span.clone(), message));
            match (NamedSet::named(name), chosen.as_ref().map(NamedSet::name)) {
                (Ok(written), Some(used)) if written.name() == used => {}
                (_, Some(used)) if self.rules.is_some() => {
                    fault(format!("the file is for another set than --rules {used}")).warn();
                }
                (Err(unknown), _) => return Err(fault(unknown.to_string())),
                (Ok(written), Some(used)) => {
                    return Err(fault(format!(
                        "expected {used}, as the boards before have, found {}",
                        written.name()
                    )));
                }
                (Ok(written), None) => chosen = Some(written),
            }
        }
        self.load_onto(chosen.unwrap_or_default())
    }

    /// Applies `--no-built-in-cards` and `--cards` to a built-in set.
    pub(crate) fn load_onto(&self, set: NamedSet) -> Result<NamedSet, Failure> {
        let set = match self.no_built_in_cards {
            true => set.without_cards().map_err(Failure::input)?,
            false => set,
        };
        self.cards.iter().try_fold(set, |set, path| {
            let source = args::read(Some(path))?;
            let (cards, warnings) = source.parse(|text| set.cards().load_with_warnings(text))?;
            source.warn(&warnings);
            Ok(set.with_cards(cards))
        })
    }
}
