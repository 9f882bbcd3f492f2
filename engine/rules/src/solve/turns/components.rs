//! Orders positions so that each group which can return to itself comes after all that it leads to.
//!
//! This is Tarjan's algorithm. The crates that have it recurse, or need every link a second time.

use std::ops::Range;

use super::starts::TurnStarts;

const UNSEEN: u32 = u32::MAX;

/// The strongly connected components of a starts.
pub struct Components {
    /// All positions, component by component.
    pub order: Vec<u32>,
    /// By position, its place in `order`.
    pub places: Vec<u32>,
    /// Each component as a part of `order`. Those of a level lead only to earlier levels.
    pub levels: Vec<Vec<Range<u32>>>,
}

/// A position whose links are being followed.
struct Visit {
    position: usize,
    next_link: usize,
    /// The earliest place on the stack that it can get back to.
    lowest: u32,
}

impl Components {
    pub fn of(starts: &TurnStarts) -> Self {
        let count = starts.positions.len();
        let mut found = Self { order: Vec::with_capacity(count), places: vec![UNSEEN; count], levels: Vec::new() };
        let (mut depths, mut level_of, mut stack) = (vec![UNSEEN; count], vec![0; count], vec![0]);
        let mut visits = vec![Visit { position: 0, next_link: 0, lowest: 0 }];
        depths[0] = 0;
        while let Some(visit) = visits.last_mut() {
            if let Some(link) = starts.links(visit.position).get(visit.next_link) {
                visit.next_link += 1;
                let Some(position) = link.position().filter(|&next| found.places[next] == UNSEEN) else { continue };
                if depths[position] == UNSEEN {
                    depths[position] = stack.len() as u32;
                    stack.push(position as u32);
                    visits.push(Visit { position, next_link: 0, lowest: depths[position] });
                } else {
                    visit.lowest = visit.lowest.min(depths[position]);
                }
                continue;
            }
            let Visit { position, lowest, .. } = *visit;
            visits.pop();
            match visits.last_mut() {
                Some(caller) if lowest < depths[position] => caller.lowest = caller.lowest.min(lowest),
                _ => found.add(starts, stack.drain(lowest as usize..).rev(), &mut level_of),
            }
        }
        found
    }

    /// The positions of one.
    pub fn members(&self, part: &Range<u32>) -> impl Iterator<Item = usize> + use<'_> {
        self.order[part.start as usize..part.end as usize].iter().map(|&member| member as usize)
    }

    /// `level_of` counts from 1, and so has 0 for the members.
    fn add(&mut self, starts: &TurnStarts, members: impl Iterator<Item = u32>, level_of: &mut [u32]) {
        let first = self.order.len();
        self.order.extend(members);
        let members = &self.order[first..];
        let links = members.iter().flat_map(|&member| starts.links(member as usize));
        let level = links.filter_map(|link| link.position()).map(|next| level_of[next]).max().unwrap_or(0);
        for (&member, place) in members.iter().zip(first..) {
            (self.places[member as usize], level_of[member as usize]) = (place as u32, level + 1);
        }
        self.levels.resize(self.levels.len().max(level as usize + 1), Vec::new());
        self.levels[level as usize].push(first as u32..self.order.len() as u32);
    }
}
