//! The cycles of a ring, and the bound of Bafna and Pevzner (1998).

use super::Ring;

const UNSEEN: u32 = u32::MAX;

/// Cycles are numbered in the order of their first breakpoints.
#[derive(Clone, Debug, Default)]
pub struct Cycles {
    /// For each breakpoint, its cycle and its index in `members`.
    places: Vec<(u32, u32)>,
    /// The breakpoints, cycle after cycle, each from its first breakpoint along its links.
    members: Vec<u32>,
    starts: Vec<u32>,
    pub even: usize,
}

impl Cycles {
    /// The most memory that a breakpoint needs.
    pub const BYTES_EACH: usize = 4 * size_of::<u32>();

    pub fn of(ring: &Ring) -> Self {
        let mut cycles = Self::default();
        cycles.find(ring);
        cycles
    }

    pub fn find(&mut self, ring: &Ring) {
        self.trace(ring.len(), |breakpoint| ring.links[breakpoint] as usize);
    }

    /// Finds the cycles of `size` breakpoints. `next` is asked once for each, along its cycle.
    pub fn trace(&mut self, size: usize, mut next: impl FnMut(usize) -> usize) {
        self.places.clear();
        self.places.resize(size, (UNSEEN, 0));
        self.members.resize(size, 0);
        self.starts.clear();
        self.even = 0;
        let (mut first, mut count) = (0, 0);
        while count < size {
            while self.places[first].0 != UNSEEN {
                first += 1;
            }
            let (cycle, start, mut breakpoint) = (self.starts.len() as u32, count, first);
            loop {
                self.places[breakpoint] = (cycle, count as u32);
                self.members[count] = breakpoint as u32;
                count += 1;
                breakpoint = next(breakpoint);
                if breakpoint == first {
                    break;
                }
            }
            self.starts.push(start as u32);
            self.even += (count - start + 1) % 2;
        }
        self.starts.push(size as u32);
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> usize {
        (2 * self.places.capacity() + self.members.capacity() + self.starts.capacity())
            * size_of::<u32>()
    }

    /// How many breakpoints there are.
    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn all_odd(&self) -> bool {
        self.even == 0
    }

    /// A sorted ring has as many odd cycles as breakpoints, and a move gains at most two.
    pub fn bound(&self) -> u32 {
        (self.members.len() + self.even - self.count()) as u32 / 2
    }

    /// The most reversals that a solution with so much slack can hold: one for each even cycle, and
    /// two for each move beyond the bound.
    pub fn room_for_reversals(&self, slack: u32) -> u32 {
        self.even as u32 + 2 * slack
    }

    pub fn cycle_of(&self, breakpoint: u32) -> u32 {
        self.places[breakpoint as usize].0
    }

    pub fn breakpoints(&self, cycle: u32) -> &[u32] {
        &self.members
            [self.starts[cycle as usize] as usize..self.starts[cycle as usize + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.count() as u32).map(|cycle| self.breakpoints(cycle))
    }

    /// The breakpoints of the cycle that holds `breakpoint`, and its index among them.
    pub fn around(&self, breakpoint: u32) -> (&[u32], usize) {
        let (cycle, index) = self.places[breakpoint as usize];
        (self.breakpoints(cycle), (index - self.starts[cycle as usize]) as usize)
    }

    /// The breakpoint so many links on in its cycle, which must be longer than that.
    pub fn along(&self, breakpoint: u32, links: usize) -> u32 {
        let (members, index) = self.around(breakpoint);
        members[(index + links).min((index + links).wrapping_sub(members.len()))]
    }

    pub fn is_even(&self, breakpoint: u32) -> bool {
        self.length(breakpoint).is_multiple_of(2)
    }

    /// The slack that the transposition at `a < b < c` uses up: 0 if it gains two odd cycles, 1 if
    /// it gains none, and 2 if it loses two. The ring must be unsigned.
    pub fn cost(&self, [a, b, c]: [u32; 3]) -> u32 {
        let odd = |lengths: &[u32]| lengths.iter().map(|length| length % 2).sum::<u32>();
        let cost = |before: &[u32], after: &[u32]| (2 + odd(before) - odd(after)) / 2;
        // Two cuts in one cycle hand the piece between them to the cycle of the third.
        let hand_over = |first, second, third| {
            let (own, other) = (self.length(first), self.length(third));
            let kept = self.links_between(second, first);
            cost(&[own, other], &[kept, own + other - kept])
        };
        let [in_a, in_b, in_c] = [a, b, c].map(|breakpoint| self.cycle_of(breakpoint));
        if in_a == in_b && in_b == in_c {
            let (whole, to_c, to_b) =
                (self.length(a), self.links_between(a, c), self.links_between(a, b));
            if to_c < to_b { cost(&[whole], &[to_c, to_b - to_c, whole - to_b]) } else { 1 }
        } else if in_a == in_b {
            hand_over(a, b, c)
        } else if in_b == in_c {
            hand_over(b, c, a)
        } else if in_c == in_a {
            hand_over(c, a, b)
        } else {
            let lengths = [a, b, c].map(|breakpoint| self.length(breakpoint));
            cost(&lengths, &[lengths.iter().sum()])
        }
    }

    pub fn length(&self, breakpoint: u32) -> u32 {
        let cycle = self.cycle_of(breakpoint) as usize;
        self.starts[cycle + 1] - self.starts[cycle]
    }

    /// For two breakpoints of one cycle.
    pub fn links_between(&self, from: u32, to: u32) -> u32 {
        let (start, end) = (self.places[from as usize].1, self.places[to as usize].1);
        if start <= end { end - start } else { end + self.length(from) - start }
    }
}
