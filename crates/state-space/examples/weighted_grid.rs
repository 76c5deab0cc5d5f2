//! Finds the cheapest way over terrain, by A* and by Dijkstra's search, and draws it.
//!
//! ```text
//! cargo run --release -p state-space --example weighted_grid
//! ```

use state_space::{AStar, Budget, Dijkstra, Space, weighted_moves};

/// A digit is the cost of entering that square, and `#` is a wall.
const TERRAIN: [&str; 8] = [
    "111111111111111111111111",
    "111199999111111#11111111",
    "111199999911111#11555511",
    "111119999911111#15555551",
    "1111119991111###11555511",
    "11#######1111#1111155111",
    "1111111111333#1111111111",
    "111111111133333111111111",
];
const WIDTH: usize = TERRAIN[0].len();
const START: Square = (0, 3);
const GOAL: Square = (23, 3);

type Square = (usize, usize);

/// The cost of entering a square, unless it is a wall or off the map.
fn cost((x, y): Square) -> Option<u64> {
    char::from(*TERRAIN.get(y)?.as_bytes().get(x)?).to_digit(10).map(u64::from)
}

fn main() {
    let steps = |&(x, y): &Square| {
        let sides = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        sides.into_iter().filter_map(|side| Some((side, cost(side)?)))
    };
    let terrain = weighted_moves(steps)
        .with_goal(|&square| square == GOAL)
        // No step costs less than 1.
        .with_bound(|&(x, y)| (x.abs_diff(GOAL.0) + y.abs_diff(GOAL.1)) as u64)
        .with_ranking(WIDTH * TERRAIN.len(), |&(x, y)| y * WIDTH + x);

    let budget = Budget::unlimited();
    let guided = AStar::new().search(&terrain, [START], &budget);
    let blind = Dijkstra::new().search(&terrain, [START], &budget);
    let Some(path) = guided.optimal() else { return println!("the goal is out of reach") };

    for (y, row) in TERRAIN.iter().enumerate() {
        let draw = |(x, square)| if path.states().contains(&(x, y)) { '.' } else { square };
        println!("{}", row.chars().enumerate().map(draw).collect::<String>());
    }
    println!("cost {}", path.cost());
    println!("A* expanded {} squares", guided.counters().expanded);
    println!("Dijkstra expanded {}", blind.counters().expanded);
}
