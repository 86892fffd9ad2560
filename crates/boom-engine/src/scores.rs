//! How a team's score divides among the rounds.

/// `None` stands for what a version 1 save did not record.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoundScores {
    /// The points of each round before the present one.
    ended: Vec<Option<i64>>,
    /// The team's score as the present round began.
    opening_score: Option<i64>,
}

impl RoundScores {
    pub(crate) fn new() -> Self {
        Self {
            ended: Vec::new(),
            opening_score: Some(0),
        }
    }

    /// The reverse of [`list`](Self::list).
    pub(crate) fn from_list(mut list: Vec<Option<i64>>, score: i64) -> Self {
        let present = list.pop().flatten();
        Self {
            ended: list,
            opening_score: present.map(|points| score - points),
        }
    }

    /// The points of each round up to the present one, for a team with this score in all.
    pub(crate) fn list(&self, score: i64) -> Vec<Option<i64>> {
        [&self.ended[..], &[self.present(score)]].concat()
    }

    fn present(&self, score: i64) -> Option<i64> {
        Some(score - self.opening_score?)
    }

    pub(crate) fn end_round(&mut self, score: i64) {
        self.ended.push(self.present(score));
        self.opening_score = Some(score);
    }

    pub(crate) fn correct_last_ended(&mut self, points: i64) {
        let last = self.ended.last_mut().and_then(Option::as_mut);
        for score in last.into_iter().chain(&mut self.opening_score) {
            *score += points;
        }
    }
}
