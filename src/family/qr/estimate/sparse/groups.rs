//! Lists of indices, held end to end.

use std::ops::{Index, Range};

/// There are fewer than 2^32 members in all.
#[derive(Debug, Clone)]
pub struct Groups {
    /// Where each group starts, and then where the last one ends.
    pub starts: Vec<u32>,
    pub members: Vec<u32>,
}

impl Groups {
    /// With no group yet.
    pub fn with_capacity(groups: usize, members: usize) -> Self {
        let mut starts = Vec::with_capacity(groups + 1);
        starts.push(0);
        Self { starts, members: Vec::with_capacity(members) }
    }

    /// Deals out pairs of a group and a member. Each group keeps the order in which its members came.
    pub fn deal(groups: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // A group's start is counted one place to the right, and moves up to its end as the group is filled.
        let mut starts = vec![0; groups + 2];
        pairs.clone().for_each(|(group, _)| starts[group as usize + 2] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut members = vec![0; starts.pop().unwrap_or(0) as usize];
        pairs.for_each(|(group, member)| {
            let next = &mut starts[group as usize + 1];
            members[*next as usize] = member;
            *next += 1;
        });
        Self { starts, members }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where the members of some neighbouring groups lie.
    #[inline]
    pub fn span(&self, groups: Range<usize>) -> Range<usize> {
        self.starts[groups.start] as usize..self.starts[groups.end] as usize
    }

    /// For each index below `members`, the groups that hold it.
    pub fn transposed(&self, members: usize) -> Self {
        Self::deal(members, (0..self.len()).flat_map(|group| self[group].iter().map(move |&at| (at, group as u32))))
    }

    /// Where each group holds a node's children and the last holds the roots: the nodes, each after its children.
    pub fn postorder(&self) -> Vec<u32> {
        // The reverse of a walk that takes each node before its children, and the last child first.
        let (mut order, mut waiting) = (Vec::with_capacity(self.members.len()), self[self.len() - 1].to_vec());
        while let Some(node) = waiting.pop() {
            order.push(node);
            waiting.extend(&self[node as usize]);
        }
        order.reverse();
        order
    }
}

impl Index<usize> for Groups {
    type Output = [u32];

    #[inline]
    fn index(&self, group: usize) -> &[u32] {
        &self.members[self.span(group..group + 1)]
    }
}
