//! Breadth-first search with a path, where successors are costly: in one call, or on threads.

use std::fmt::Debug;
use std::hash::Hash;

use state_space::{Bfs, Budget, Path, Space, moves};

use crate::race::{Race, Random, race, race_by_wall};

fn race_bfs<S: Clone + Eq + Hash + Send + Sync + Debug>(
    threads: usize,
    starts: &[S],
    successors: impl Fn(usize, &S) -> Vec<S> + Sync,
    is_goal: impl Fn(&S) -> bool + Sync,
) -> Race {
    let ours = |(case, start): (usize, &S)| {
        let next = |state: &S| successors(case, state);
        if threads == 1 {
            return state_space::bfs(start, next, &is_goal);
        }
        let (space, budget) =
            (moves(next).with_goal(&is_goal), Budget::unlimited().with_threads(threads));
        let outcome = Bfs::new().par_search(&space, [start.clone()], &budget);
        outcome.into_optimal().map(Path::into_states)
    };
    let theirs = |(case, start): (usize, &S)| {
        pathfinding::prelude::bfs(start, |state| successors(case, state), &is_goal)
    };
    let ours = || starts.iter().enumerate().map(ours).collect::<Vec<_>>();
    let theirs = || starts.iter().enumerate().map(theirs).collect();
    if threads == 1 { race(ours, theirs) } else { race_by_wall(ours, theirs) }
}

const CARS: usize = 12;

/// For each car, how far along its lane it stands.
type Jam = [u8; CARS];

/// A car on a 6×6 board: its squares at the start of its lane, as bits, and the shift of one step.
#[derive(Clone, Copy)]
struct Car {
    squares: u64,
    stride: u8,
    last: u8,
}

impl Car {
    fn new(across: bool, lane: usize, length: usize) -> Self {
        let (stride, first) = if across { (1, 6 * lane) } else { (6, lane) };
        let squares = (0..length).map(|step| 1 << (first + step * stride)).sum();
        Self { squares, stride: stride as u8, last: 6 - length as u8 }
    }

    fn at(self, place: u8) -> u64 {
        self.squares << (place * self.stride)
    }
}

fn random_jam(random: &mut Random) -> ([Car; CARS], Jam) {
    let (mut cars, mut jam) = ([Car::new(true, 2, 2); CARS], [0; CARS]);
    let (mut taken, mut placed) = (cars[0].at(0), 1);
    for _ in 0..1000 {
        let car = Car::new(random.below(2) == 0, random.below(6), 2 + random.below(5) / 4);
        let place = random.below(usize::from(car.last) + 1) as u8;
        if placed < CARS && taken & car.at(place) == 0 {
            (cars[placed], jam[placed], taken) = (car, place, taken | car.at(place));
            placed += 1;
        }
    }
    if placed == CARS { (cars, jam) } else { random_jam(random) }
}

/// Rush Hour: 500 random boards of 12 cars, a square a move.
pub fn blocks(threads: usize) -> Race {
    let mut random = Random::new();
    let (boards, jams): (Vec<_>, Vec<_>) = (0..500).map(|_| random_jam(&mut random)).unzip();
    let successors = |board: usize, jam: &Jam| {
        let cars = boards[board].iter().zip(*jam);
        let taken: u64 = cars.clone().map(|(car, place)| car.at(place)).sum();
        let mut next = Vec::with_capacity(16);
        for (index, (car, place)) in cars.enumerate() {
            for to in [place.wrapping_sub(1), place + 1] {
                if to <= car.last && (taken ^ car.at(place)) & car.at(to) == 0 {
                    let mut moved = *jam;
                    moved[index] = to;
                    next.push(moved);
                }
            }
        }
        next
    };
    race_bfs(threads, &jams, successors, |jam| jam[0] == 4)
}

const LEVEL: &str = "\
#########\
#   #   #\
# $   $ #\
#  .#.  #\
# $ @ $ #\
#  .#.  #\
#########";

/// Sokoban with four boxes, a step a move. A state is the player and a sorted `Vec` of boxes.
pub fn sokoban(threads: usize) -> Race {
    let find =
        |marker: char| LEVEL.match_indices(marker).map(|(at, _)| at as u8).collect::<Vec<_>>();
    let (targets, is_floor) =
        (find('.'), |square: u8| LEVEL.as_bytes()[usize::from(square)] != b'#');
    let successors = |_, (player, boxes): &(u8, Vec<u8>)| {
        let step = |shift: i8| {
            let to = Some(player.wrapping_add_signed(shift)).filter(|&to| is_floor(to))?;
            let Ok(pushed) = boxes.binary_search(&to) else { return Some((to, boxes.clone())) };
            let beyond = to.wrapping_add_signed(shift);
            (is_floor(beyond) && !boxes.contains(&beyond)).then(|| {
                let mut boxes = boxes.clone();
                boxes[pushed] = beyond;
                boxes.sort_unstable();
                (to, boxes)
            })
        };
        [-9, -1, 1, 9].into_iter().filter_map(step).collect()
    };
    race_bfs(threads, &[(find('@')[0], find('$'))], successors, |(_, boxes)| *boxes == targets)
}
