//! Packed states, each held once.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// The room that the budget allows a key, on average.
const KEY_BYTES: usize = 128;

struct Entry<V> {
    /// Where the key ends in the arena. It starts where the one before ends.
    end: usize,
    value: V,
}

/// A map from keys to values that keeps its keys end to end, in the order that they came.
///
/// That order, and not the hash, decides every later sum, so results repeat on any machine.
pub(super) struct Table<V> {
    arena: Vec<u8>,
    entries: Vec<Entry<V>>,
    /// Each entry's index and hash. With the hash at hand, growing reads no key.
    index: HashTable<(u32, u32)>,
    capacity: usize,
}

#[inline]
fn hash(key: &[u8]) -> u32 {
    FixedState::default().hash_one(key) as u32
}

/// The table takes its bucket from a hash's low bits and its tag from the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

fn key_at<'a, V>(arena: &'a [u8], entries: &[Entry<V>], at: usize) -> &'a [u8] {
    let start = at.checked_sub(1).map_or(0, |before| entries[before].end);
    &arena[start..entries[at].end]
}

impl<V: Copy> Table<V> {
    /// An empty table that is over its budget beyond `capacity` states.
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            arena: Vec::new(),
            entries: Vec::new(),
            index: HashTable::new(),
            capacity,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn is_over_budget(&self) -> bool {
        let too_long = self.len() > 1 && self.arena.len() / KEY_BYTES > self.capacity;
        self.len() > self.capacity || too_long
    }

    pub(super) fn key(&self, at: usize) -> &[u8] {
        key_at(&self.arena, &self.entries, at)
    }

    pub(super) fn value(&self, at: usize) -> V {
        self.entries[at].value
    }

    pub(super) fn values(&self) -> impl Iterator<Item = V> {
        self.entries.iter().map(|entry| entry.value)
    }

    pub(super) fn contains(&self, key: &[u8]) -> bool {
        self.find(hash(key), key).is_some()
    }

    /// Adds the key that `pack` appends, unless it is there already: then returns its old value.
    pub(super) fn insert(&mut self, pack: impl FnOnce(&mut Vec<u8>), value: V) -> Option<&mut V> {
        let held = self.len();
        let at = self.number(pack, value);
        (at < held).then(|| &mut self.entries[at].value)
    }

    /// The place of the key that `pack` appends. If it is new, it is added with `value`.
    #[inline]
    pub(super) fn number(&mut self, pack: impl FnOnce(&mut Vec<u8>), value: V) -> usize {
        let start = self.arena.len();
        pack(&mut self.arena);
        let key = &self.arena[start..];
        let hash = hash(key);
        if let Some(at) = self.find(hash, key) {
            self.arena.truncate(start);
            return at;
        }
        self.enter(hash, self.arena.len(), value);
        self.len() - 1
    }

    #[inline]
    fn find(&self, hash: u32, key: &[u8]) -> Option<usize> {
        let same = |&(at, other): &(u32, u32)| {
            other == hash && key_at(&self.arena, &self.entries, at as usize) == key
        };
        (self.index.find(widen(hash), same)).map(|&(at, _)| at as usize)
    }

    #[inline]
    fn enter(&mut self, hash: u32, end: usize, value: V) {
        let slot = (self.entries.len() as u32, hash);
        (self.index).insert_unique(widen(hash), slot, |&(_, hash)| widen(hash));
        self.entries.push(Entry { end, value });
    }

    /// Drops the states whose value fails `keep`, and closes the gaps.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(V) -> bool) {
        self.index.clear();
        let (mut read, mut write) = (0, 0);
        for Entry { end, value } in std::mem::take(&mut self.entries) {
            if keep(value) {
                let key = write..write + end - read;
                self.arena.copy_within(read..end, write);
                write = key.end;
                self.enter(hash(&self.arena[key]), write, value);
            }
            read = end;
        }
        self.arena.truncate(write);
    }

    pub(super) fn clear(&mut self) {
        self.arena.clear();
        self.entries.clear();
        self.index.clear();
    }
}
