//! The rounds in which the engine loads, factorizes and packs each front.
//!
//! The engine keeps a list of active fronts, at first the leaves. In each round every front emits its tasks, and then
//! the list is examined from first to last. A front that has finished *offers* its block, which appends its parent to
//! the list. A round later it packs the block and *leaves*, and the last front of the list takes its place. A parent
//! starts once it is examined with no child left, so its place in the list can cost it a round.
//!
//! Only offering and leaving change the list. They are the only events here, so a waiting front takes no time.

use std::collections::BTreeMap;

use super::FrontTree;

/// Rounds, from 0.
#[derive(Debug, Clone, Copy, Default)]
pub struct Turns {
    pub load: usize,
    pub first_launch: usize,
    pub pack: usize,
}

pub struct Timetable {
    /// By front.
    pub turns: Vec<Turns>,
    pub rounds: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unlisted,
    Waiting,
    Offers { round: usize },
    Leaves { round: usize },
    Gone,
}

struct Engine<'a> {
    tree: &'a FrontTree<'a>,
    launches: &'a [u32],
    turns: Vec<Turns>,
    states: Vec<State>,
    children_left: Vec<u32>,
    list: Vec<u32>,
    /// By front: its index in the list.
    positions: Vec<u32>,
    /// By round: the fronts that offer or leave in it.
    events: BTreeMap<usize, Vec<u32>>,
}

impl Timetable {
    /// `launches` are those that each front would take alone.
    pub fn new(tree: &FrontTree<'_>, launches: &[u32]) -> Self {
        let mut engine = Engine {
            tree,
            launches,
            turns: vec![Turns::default(); tree.len()],
            states: vec![State::Unlisted; tree.len()],
            children_left: (0..tree.len()).map(|index| tree.children(index).len() as u32).collect(),
            list: Vec::new(),
            positions: vec![0; tree.len()],
            events: BTreeMap::new(),
        };
        for leaf in tree.leaves() {
            engine.append(leaf as usize, 0);
            engine.start(leaf as usize, 1);
        }
        let mut rounds = 0;
        while let Some((round, mut due)) = engine.events.pop_first() {
            due.sort_unstable_by_key(|&front| engine.positions[front as usize]);
            for front in due {
                let mut next = Some(front as usize);
                while let Some(front) = next {
                    next = engine.examine(front, round);
                }
            }
            rounds = round + 1;
        }
        Self { turns: engine.turns, rounds }
    }
}

impl Engine<'_> {
    fn append(&mut self, front: usize, load: usize) {
        (self.states[front], self.positions[front]) = (State::Waiting, self.list.len() as u32);
        self.turns[front].load = load;
        self.list.push(front as u32);
    }

    fn start(&mut self, front: usize, first_launch: usize) {
        // A tiled front spends a round finding that it has finished.
        let round = first_launch + self.launches[front] as usize + usize::from(!self.tree[front].is_small());
        (self.turns[front].first_launch, self.turns[front].pack) = (first_launch, round + 1);
        self.states[front] = State::Offers { round };
        self.events.entry(round).or_default().push(front as u32);
    }

    /// Gives the front that has moved into this one's place, which is the next to be examined.
    fn examine(&mut self, front: usize, round: usize) -> Option<usize> {
        let parent = self.tree.parent(front);
        if self.states[front] == (State::Offers { round }) {
            self.states[front] = State::Leaves { round: round + 1 };
            self.events.entry(round + 1).or_default().push(front as u32);
            if let Some(parent) = parent.filter(|&parent| self.states[parent] == State::Unlisted) {
                self.append(parent, round + 1);
            }
        }
        if self.states[front] != (State::Leaves { round }) {
            return None;
        }
        let position = self.positions[front];
        self.states[front] = State::Gone;
        self.list.swap_remove(position as usize);
        let moved = self.list.get(position as usize).map(|&moved| moved as usize);
        if let Some(moved) = moved {
            self.positions[moved] = position;
        }
        if let Some(parent) = parent {
            self.children_left[parent] -= 1;
            if self.children_left[parent] == 0 {
                let was_examined_already = self.positions[parent] < position;
                self.start(parent, round + 1 + usize::from(was_examined_already));
            }
        }
        moved
    }
}
