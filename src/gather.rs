//! Collecting and sorting, in forms that keep the download small.

pub trait Gather: Iterator + Sized {
    /// `collect` compiles its growing loop anew for each kind of iterator. This does so once for each kind of item.
    fn gather(mut self) -> Vec<Self::Item> {
        drain(&mut || self.next())
    }
}

impl<I: Iterator> Gather for I {}

#[inline(never)]
fn drain<T>(next: &mut dyn FnMut() -> Option<T>) -> Vec<T> {
    let mut items = Vec::new();
    while let Some(item) = next() {
        items.push(item);
    }
    items
}

/// A heap's sort is a tenth of the code of a slice's, and one key type serves every caller.
pub fn sorted(keys: Vec<u128>) -> Vec<u128> {
    std::collections::BinaryHeap::from(keys).into_sorted_vec()
}
