//! Picks the order of the men in which a section compresses best. The worst takes twice the bytes.

use std::ops::Range;

use fourmen_kernel::layout::Executor;
use fourmen_rules::Piece;

use super::coding::{Alphabet, EXCERPT, estimate, spread};
use super::numbering::Numbering;
use super::order::Order;
use super::sheet::Sheet;

/// The excerpts by which an order is judged.
const EXCERPTS: usize = 256;

/// A sheet, the alphabet of its wishes, and positions that it has in any of the orders.
type Sample<'a> = (&'a Sheet, Alphabet, Range<usize>);

/// One of the `orders`, and about how many bits the sample would take in it.
///
/// It settles one man at a time: the one that varies fastest, the next, and then the slowest.
pub(super) fn choose(
    mut orders: Vec<Order>,
    file: u8,
    sample: Sample,
    executor: &Executor,
) -> (Order, u64) {
    let kinds = orders[0].by_pace().len();
    let mut best: Option<(Order, u64)> = None;
    for pace in [0, 1, kinds - 1] {
        let man = |order: &Order| order.by_pace()[pace];
        let mut tried = Vec::<Piece>::from_iter(best.iter().map(|(order, _)| man(order)));
        let rivals = orders.iter().filter(|order| {
            let is_new = !tried.contains(&man(order));
            tried.push(man(order));
            is_new
        });
        let judge = |order: &Order| (order.clone(), bits(order, file, &sample, executor));
        let judged = executor.workers.map(rivals, judge);
        best = best.into_iter().chain(judged).min_by_key(|(_, bits)| *bits);
        orders.retain(|order| best.iter().any(|(best, _)| man(order) == man(best)));
    }
    best.expect("every ending has an order")
}

fn bits(order: &Order, file: u8, (sheet, alphabet, range): &Sample, executor: &Executor) -> u64 {
    let numbering = Numbering::new(order, file);
    let (walk, len) = (sheet.walk(&numbering, false), range.len());
    let excerpt = |first: usize| {
        let mut wishes = vec![0; EXCERPT.min(len - first)];
        sheet.gather(&walk, range.start + first, &mut wishes, executor.simd);
        wishes
    };
    let excerpts = Vec::from_iter(spread(len).take(EXCERPTS).map(excerpt));
    let excerpts = Vec::from_iter(excerpts.iter().map(Vec::as_slice));
    estimate(&excerpts, len, *alphabet, &executor.alone())
}
