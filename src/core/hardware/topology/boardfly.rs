//! Boardfly, built from Google's counts under an assumed wiring, and measured by search.
//!
//! Published: a board has 4 chips and 16 external links, of which 11 join it in copper to the other
//! 7 boards of its group; up to 36 groups are joined by optical switches. Assumed: a board is a ring;
//! its ports are dealt to its chips in turn; the 4 spare copper links go to the two nearest boards on
//! each side; and a group's 40 optical links are dealt to the other groups in turn, nearest first.

pub const BOARD: u32 = 4;
const BOARDS: u32 = 8;
pub const GROUP: u32 = BOARD * BOARDS;
pub(super) const MOST_GROUPS: u32 = 36;
const PORTS: u32 = 16;
/// For each copper port, how many boards on its far end is, and the port that it lands on.
const COPPER: [(u32, u32); 11] =
    [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 1), (7, 0), (1, 10), (2, 9), (6, 8), (7, 7)];
const FIRST_OPTICAL: u32 = COPPER.len() as u32;
const SLOTS: usize = (BOARDS * (PORTS - FIRST_OPTICAL)) as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Board,
    Copper,
    Optical,
}

impl LinkKind {
    pub fn between(a: u32, b: u32) -> Self {
        match (a / GROUP == b / GROUP, a / BOARD == b / BOARD) {
            (false, _) => Self::Optical,
            (true, false) => Self::Copper,
            (true, true) => Self::Board,
        }
    }
}

/// Between the first half of the groups and the rest. Within one group, of the boards; within a board, of the chips.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cut {
    /// The chips on the first side.
    pub chips: u32,
    pub links: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boardfly {
    pub chips: u32,
    /// For each optical slot of a group, how many groups on its far end is, and the slot that it lands on.
    optical: [(u8, u8); SLOTS],
    pub diameter: u32,
    pub mean_hops: f64,
    pub farthest_pair: [u32; 2],
    pub cut: Cut,
    /// The links in use on the chip that has fewest.
    pub inlets: u32,
}

fn deal_optical(groups: u32) -> [(u8, u8); SLOTS] {
    let mut slots = [(0, 0); SLOTS];
    let (groups, mut at) = (groups as u8, 0);
    for offset in (1..=groups / 2).cycle() {
        let slot = at as u8;
        match SLOTS - at {
            0 => break,
            // The group opposite is as far one way as the other, so its link takes one slot and not two.
            left if left == 1 || 2 * offset == groups => {
                slots[at] = (groups / 2, slot);
                at += 1;
            }
            _ => {
                slots[at..at + 2].copy_from_slice(&[(offset, slot + 1), (groups - offset, slot)]);
                at += 2;
            }
        }
    }
    slots
}

impl Boardfly {
    pub(super) fn new(chips: u32) -> Self {
        let optical = deal_optical(chips / GROUP);
        let (cut, farthest_pair) = Default::default();
        let mut graph =
            Self { chips, optical, diameter: 0, mean_hops: 0.0, farthest_pair, cut, inlets: u32::MAX };
        // Every group is wired alike, so the first stands for all.
        let sources = chips.min(GROUP);
        for from in 0..sources {
            for (to, hops) in (0..).zip(graph.hops_from(from)) {
                graph.mean_hops += f64::from(hops) / f64::from(sources * (chips - 1).max(1));
                if hops > graph.diameter {
                    (graph.diameter, graph.farthest_pair) = (hops, [from, to]);
                }
            }
            graph.inlets = graph.inlets.min(graph.neighbours(from).count() as u32);
        }
        let unit = [GROUP, BOARD].into_iter().find(|&unit| chips > unit).unwrap_or(1);
        let half = chips / unit / 2 * unit;
        let links = (0..half).flat_map(|chip| graph.neighbours(chip)).filter(|&other| other >= half).count();
        Self { cut: Cut { chips: half, links: links as u32 }, ..graph }
    }

    pub fn groups(&self) -> u32 {
        self.chips.div_ceil(GROUP)
    }

    /// One for each link of `chip`.
    pub fn neighbours(&self, chip: u32) -> impl Iterator<Item = u32> {
        let (group, board, seat) = (chip / GROUP, chip % GROUP / BOARD, chip % BOARD);
        let at = |group: u32, board: u32, port: u32| group * GROUP + board % BOARDS * BOARD + port % BOARD;
        let external =
            (seat..PORTS).step_by(BOARD as usize).filter_map(move |port| match COPPER.get(port as usize) {
                Some(&(offset, landing)) => Some(at(group, board + offset, landing)),
                None => {
                    let (offset, slot) = self.optical[((port - FIRST_OPTICAL) * BOARDS + board) as usize];
                    let (far, slot) = ((group + u32::from(offset)) % self.groups(), u32::from(slot));
                    (offset > 0).then(|| at(far, slot, FIRST_OPTICAL + slot / BOARDS))
                }
            });
        let ring = [seat + 1, seat + BOARD - 1].map(|seat| at(group, board, seat));
        ring.into_iter().chain(external).filter(|&other| other < self.chips)
    }

    /// To each chip, by breadth-first search.
    fn hops_from(&self, start: u32) -> Vec<u32> {
        let mut hops = vec![u32::MAX; self.chips as usize];
        hops[start as usize] = 0;
        let (mut queue, mut next) = (vec![start], 0);
        while let Some(&chip) = queue.get(next) {
            for other in self.neighbours(chip) {
                if hops[other as usize] == u32::MAX {
                    hops[other as usize] = hops[chip as usize] + 1;
                    queue.push(other);
                }
            }
            next += 1;
        }
        hops
    }

    pub(super) fn route(&self, from: u32, to: u32) -> Vec<u32> {
        let hops = self.hops_from(to);
        let nearer =
            |&chip: &u32| self.neighbours(chip).find(|&other| hops[other as usize] < hops[chip as usize]);
        std::iter::successors(Some(from), nearer).collect()
    }
}
