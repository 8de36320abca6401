//! Which keys open which locks.

use pixelstep::Id;

/// Each lock, once for each way to open it, with the keys that that way takes.
#[derive(Clone, Default)]
pub(crate) struct Locks(pub Vec<(Id, Vec<Id>)>);

impl Locks {
    pub(crate) fn all(&self) -> impl Iterator<Item = Id> {
        self.0.iter().map(|&(lock, _)| lock)
    }

    pub(crate) fn opened_by(&self, held: &[Id]) -> Vec<Id> {
        let is_enough = |keys: &[Id]| !keys.is_empty() && keys.iter().all(|it| held.contains(it));
        let open = self.0.iter().filter(|(_, keys)| is_enough(keys));
        open.map(|&(lock, _)| lock).collect()
    }

    /// The keys that are not `held`, of the locks that are not `open`.
    pub(crate) fn wanted(&self, held: &[Id], open: &[Id]) -> Vec<Id> {
        let mut wanted = Vec::new();
        for (_, keys) in self.0.iter().filter(|(lock, _)| !open.contains(lock)) {
            for key in keys {
                if !held.contains(key) && !wanted.contains(key) {
                    wanted.push(*key);
                }
            }
        }
        wanted
    }

    pub(crate) fn fits(&self, key: Id, lock: Id) -> bool {
        (self.0.iter()).any(|(it, keys)| *it == lock && keys.contains(&key))
    }
}
