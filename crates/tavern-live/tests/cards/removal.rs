//! Takes away each entity's abilities in turn, to prove that another test would notice.

use tavern_engine::CardSet;
use tavern_engine::sim_core::Sampler;
use tavern_live::LiveSet;

use crate::{cases, vectors};

struct Entity<'a> {
    /// Its table in a card file.
    table: &'static str,
    name: &'a str,
    id: Option<&'a str>,
}

impl Entity<'_> {
    fn blanked_in(&self, live: &LiveSet) -> LiveSet {
        let Self { table, name, .. } = self;
        let mut edit = format!("[[{table}]]\nname = {name:?}\nedit = true\nabilities = []\n");
        if *table == "card" {
            edit += "golden-abilities = []";
        }
        live.with_cards(live.cards().load(&edit).unwrap())
    }
}

fn entities_with_abilities(set: &CardSet) -> Vec<Entity<'_>> {
    let entity = |table, name, id| Entity { table, name, id };
    let cards = (set.cards().iter())
        .filter(|card| !card.to_golden().abilities().is_empty())
        .map(|card| entity("card", card.name(), card.id()));
    let passives = (set.hero_powers().iter())
        .filter(|passive| !passive.abilities().is_empty())
        .map(|passive| entity("passive", passive.name(), passive.id()));
    let attachments = (set.attachments().iter())
        .filter(|attachment| !attachment.abilities().is_empty())
        .map(|attachment| entity("attachment", attachment.name(), attachment.id()));
    cards.chain(passives).chain(attachments).collect()
}

#[test]
fn every_entity_has_a_test_that_fails_without_its_abilities() {
    let live = LiveSet::latest();
    let (vectors, _) = vectors::read(vectors::CARDS);
    let cases = cases::all();
    let entities = entities_with_abilities(live.cards());
    assert!(
        entities.len() > 250,
        "only {} entities have abilities",
        entities.len()
    );
    let untested = Sampler::new().map(&entities, |entity| {
        let blanked = entity.blanked_in(&live);
        let mut cases = cases
            .iter()
            .filter(|case| case.shows.iter().any(|name| name == entity.name));
        let mut vectors = vectors.iter().filter(|vector| {
            let plain_id = vector.card.as_deref().map(|id| id.trim_end_matches("_G"));
            plain_id == entity.id
        });
        let is_noticed = cases.any(|case| case.play(blanked.cards()).is_err())
            || vectors.any(|vector| vector.compare(&blanked).is_err());
        (!is_noticed).then_some(entity.name)
    });
    let untested = Vec::from_iter(untested.into_iter().flatten());
    assert!(
        untested.is_empty(),
        "no test needs the abilities of {untested:#?}"
    );
}
