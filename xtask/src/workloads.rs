//! Benchmark inputs, made from a seed.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// The workloads. Each name starts with that of its problem.
pub const NAMES: &[&str] = &[
    "ghosts-mazes",
    "ghosts-loops",
    "ghosts-corridors",
    "book-9",
    "book-30",
    "book-100",
    "book-1000",
    "book-10000",
    "book-inverted",
    "book-local",
    "password",
    "password-1e9",
    "password-1e12",
    "password-1e15",
];

/// The judge file of this name, the same for the same seed.
pub fn make(name: &str, seed: u64) -> Option<String> {
    let dice = &mut Dice(Pcg64Mcg::seed_from_u64(seed));
    Some(match name {
        "ghosts-mazes" => ghosts(dice, Maze::tree),
        "ghosts-loops" => ghosts(dice, Maze::with_loops),
        "ghosts-corridors" => ghosts(dice, Maze::corridor),
        "book-9" => book(dice, shuffled, &[(200, 9, 1)]),
        "book-30" => book(dice, shuffled, &[(1000, 30, 1)]),
        "book-100" => book(dice, shuffled, &[(500, 100, 1)]),
        "book-1000" => book(dice, shuffled, &[(30, 1000, 1)]),
        "book-10000" => book(dice, shuffled, &[(1, 10_000, 1)]),
        "book-inverted" => book(dice, inverted, &[(10, 37, 4), (10, 100, 3), (10, 300, 10)]),
        "book-local" => book(dice, moved_locally, &[(10, 200, 200), (10, 1000, 500)]),
        "password" => small_passwords(dice),
        "password-1e9" => large_passwords(dice, 9, 10),
        "password-1e12" => large_passwords(dice, 12, 5),
        "password-1e15" => large_passwords(dice, 15, 1),
        _ => return None,
    })
}

struct Dice(Pcg64Mcg);

impl Dice {
    /// The bias of the remainder is below one in ten thousand for the widest range used here.
    fn roll(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.0.next_u64() % (range.end() - range.start() + 1)
    }

    fn index(&mut self, count: usize) -> usize {
        self.roll(0..=count as u64 - 1) as usize
    }

    /// `count` of `items`, in random order.
    fn sample<T>(&mut self, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (0..count).map(|_| items.swap_remove(self.index(items.len()))).collect()
    }
}

const SIDE: usize = 16;

/// Which squares of a walled map are open, in reading order.
#[derive(Clone)]
struct Maze([bool; SIDE * SIDE]);

fn ghosts(dice: &mut Dice, make: fn(&mut Dice) -> Maze) -> String {
    let mut file = String::new();
    for _ in 0..30 {
        let maze = make(dice);
        let mut squares = maze.0.map(|open| if open { ' ' } else { '#' });
        for (square, letter) in dice.sample(maze.cells(), 6).into_iter().zip("abcABC".chars()) {
            squares[square] = letter;
        }
        file += &format!("{SIDE} {SIDE} 3\n");
        file.extend(squares.chunks(SIDE).flat_map(|row| row.iter().chain(&['\n'])));
    }
    file + "0 0 0\n"
}

impl Maze {
    const SOLID: Self = Self([false; SIDE * SIDE]);

    /// A bushy tree, grown at random until nothing can be added.
    fn tree(dice: &mut Dice) -> Self {
        let mut maze = Self::SOLID;
        maze.0[dice.sample(Self::inside(), 1)[0]] = true;
        while maze.dig(dice, Self::inside(), |maze, square| maze.exits(square) == 1).is_some() {}
        maze
    }

    /// A tree with walls knocked through, though never so as to open a 2×2 room.
    fn with_loops(dice: &mut Dice) -> Self {
        let mut maze = Self::tree(dice);
        for _ in 0..dice.roll(7..=17) {
            maze.dig(dice, Self::inside(), |maze, at| maze.exits(at) > 1 && !maze.makes_room(at));
        }
        maze
    }

    /// One passage of about a hundred cells, with two niches in which to pass.
    fn corridor(dice: &mut Dice) -> Self {
        let walks = (0..3000).map(|_| Self::walk(dice));
        let mut maze = walks.max_by_key(|walk| walk.cells().count()).expect("there are walks");
        for _ in 0..2 {
            maze.dig(dice, Self::inside(), |maze, square| maze.exits(square) == 1);
        }
        maze
    }

    /// A random walk that never touches itself, until it is stuck.
    fn walk(dice: &mut Dice) -> Self {
        let mut maze = Self::SOLID;
        let mut head = dice.sample(Self::inside(), 1).pop();
        while let Some(square) = head {
            maze.0[square] = true;
            let ahead = Self::beside(square).into_iter().filter(|&next| Self::is_inside(next));
            head = maze.dig(dice, ahead, |maze, next| maze.exits(next) == 1);
        }
        maze
    }

    /// Opens one of the walls among `squares` that `allows` does.
    fn dig(
        &mut self,
        dice: &mut Dice,
        squares: impl Iterator<Item = usize>,
        allows: impl Fn(&Self, usize) -> bool,
    ) -> Option<usize> {
        let walls: Vec<_> = squares.filter(|&at| !self.0[at] && allows(self, at)).collect();
        let square = (!walls.is_empty()).then(|| walls[dice.index(walls.len())])?;
        self.0[square] = true;
        Some(square)
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        Self::inside().filter(|&square| self.0[square])
    }

    fn exits(&self, square: usize) -> usize {
        Self::beside(square).into_iter().filter(|&next| self.0[next]).count()
    }

    fn makes_room(&self, square: usize) -> bool {
        let [up, left, right, down] = Self::beside(square);
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        corners.into_iter().any(|(a, b)| self.0[a] && self.0[b] && self.0[a + b - square])
    }

    fn beside(square: usize) -> [usize; 4] {
        [square - SIDE, square - 1, square + 1, square + SIDE]
    }

    fn inside() -> impl Iterator<Item = usize> {
        (0..SIDE * SIDE).filter(|&square| Self::is_inside(square))
    }

    fn is_inside(square: usize) -> bool {
        [square % SIDE, square / SIDE].iter().all(|line| (1..SIDE - 1).contains(line))
    }
}

/// Each group is a number of cases, of items, and of times that `disturb` is applied.
fn book(
    dice: &mut Dice,
    disturb: fn(&mut Dice, &mut [usize]),
    groups: &[(usize, usize, usize)],
) -> String {
    let mut file = String::new();
    for &(cases, items, times) in groups {
        for _ in 0..cases {
            let mut order: Vec<usize> = (1..=items).collect();
            (0..times).for_each(|_| disturb(dice, &mut order));
            file += &format!("{items}\n{}\n", spaced(&order));
        }
    }
    file + "0\n"
}

fn shuffled(dice: &mut Dice, order: &mut [usize]) {
    order.copy_from_slice(&dice.sample(order.to_vec(), order.len()));
}

fn inverted(dice: &mut Dice, order: &mut [usize]) {
    let mut cuts = dice.sample(0..=order.len(), 2);
    cuts.sort_unstable();
    order[cuts[0]..cuts[1]].reverse();
}

/// One move within a window of ten items.
fn moved_locally(dice: &mut Dice, order: &mut [usize]) {
    let start = dice.index(order.len() - 9);
    let mut cuts = dice.sample(start..=start + 10, 3);
    cuts.sort_unstable();
    order[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
}

/// Cases of the judge's size, most with few digits, which make the longest searches.
fn small_passwords(dice: &mut Dice) -> String {
    let cases = (0..5000).map(|_| {
        let (modulus, base) = (dice.roll(1..=5000), dice.roll(2..=16));
        let count = [1, 2, 2, 2, 3, 3, 4, 6, 16][dice.index(9)].min(base as usize);
        password(modulus, base, &dice.sample("0123456789ABCDEF".chars().take(base as usize), count))
    });
    counted(cases.collect())
}

/// Moduli from 10 to the `power` up to twice that, `each` for each of six digit sets.
fn large_passwords(dice: &mut Dice, power: u32, each: usize) -> String {
    let sets = [(10, "01"), (10, "37"), (10, "012"), (10, "019"), (10, "0159"), (16, "ABC")];
    let least = 10u64.pow(power);
    let mut cases = Vec::new();
    for (base, digits) in sets.into_iter().flat_map(|set| std::iter::repeat_n(set, each)) {
        // Without a 0, a factor shared with the base mostly leaves no answer to search for.
        let shares_a_factor = |n: u64| [2, 5].iter().any(|p| base % p == 0 && n.is_multiple_of(*p));
        let mut moduli = std::iter::repeat_with(|| dice.roll(least..=2 * least));
        let modulus = moduli.find(|&n| digits.starts_with('0') || !shares_a_factor(n));
        cases.push(password(
            modulus.expect("the moduli are endless"),
            base,
            &Vec::from_iter(digits.chars()),
        ));
    }
    counted(cases)
}

fn password(modulus: u64, base: u64, digits: &[char]) -> String {
    format!("{modulus} {base}\n{}\n{}\n", digits.len(), spaced(digits))
}

fn counted(cases: Vec<String>) -> String {
    format!("{}\n{}", cases.len(), cases.join("\n"))
}

fn spaced(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
