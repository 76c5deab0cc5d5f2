//! Routes on a graph of roads, with lengths in kilometres as `f64`.
//!
//! ```text
//! cargo run --release -p state-space --example roads
//! ```

use std::collections::HashMap;

use state_space::{AStar, Budget, Dijkstra, Distances, Space, Verdict};

type Town = &'static str;

/// Each town with its place, in kilometres east and north.
const TOWNS: [(Town, [f64; 2]); 7] = [
    ("Ashby", [0.0, 0.0]),
    ("Brook", [8.0, 6.0]),
    ("Crewe", [9.0, -5.0]),
    ("Derry", [18.0, 1.0]),
    ("Elgin", [17.0, 12.0]),
    ("Frome", [29.0, 4.0]),
    ("Goole", [22.0, -11.0]),
];

/// Roads go both ways.
const ROADS: [(Town, Town, f64); 9] = [
    ("Ashby", "Brook", 10.4),
    ("Ashby", "Crewe", 11.1),
    ("Brook", "Derry", 12.3),
    ("Brook", "Elgin", 11.2),
    ("Crewe", "Derry", 11.6),
    ("Crewe", "Goole", 15.0),
    ("Derry", "Frome", 11.9),
    ("Elgin", "Frome", 16.5),
    ("Frome", "Goole", 17.8),
];

struct Atlas {
    places: HashMap<Town, [f64; 2]>,
    roads: HashMap<Town, Vec<(Town, f64)>>,
}

impl Space<f64> for Atlas {
    type State = Town;

    fn successors(&self, town: &Town, mut visit: impl FnMut(Town, f64)) {
        self.roads[town].iter().for_each(|&(next, length)| visit(next, length));
    }
}

impl Atlas {
    fn new() -> Self {
        let mut roads: HashMap<_, Vec<_>> = HashMap::new();
        for (one, other, length) in ROADS {
            roads.entry(one).or_default().push((other, length));
            roads.entry(other).or_default().push((one, length));
        }
        Self { places: TOWNS.into(), roads }
    }

    /// No road is shorter than the straight line, which is therefore an admissible bound.
    fn towards(&self, goal: Town) -> impl Space<f64, State = Town> {
        let [east, north] = self.places[goal];
        self.with_goal(move |&town| town == goal).with_bound(move |town| {
            let [x, y] = self.places[town];
            f64::hypot(x - east, y - north)
        })
    }

    fn within(&self, range: f64, home: Town) -> Distances<Town, f64> {
        let outcome = Dijkstra::new().explore(&self.with_cap(range), [home], &Budget::unlimited());
        outcome.into_optimal().expect("there is no limit to stop it")
    }
}

fn main() {
    let (atlas, budget, mut astar) = (Atlas::new(), Budget::unlimited(), AStar::new());

    for range in [30.0, 40.0] {
        print!("Ashby to Frome in {range} km: ");
        let trip = atlas.towards("Frome").with_cap(range);
        match astar.search(&trip, ["Ashby"], &budget).into_verdict() {
            Verdict::Optimal(route) => println!("{:.1} km, {:?}", route.cost(), route.states()),
            Verdict::Stopped { lower_bound, .. } => println!("it takes {lower_bound:.1} or more"),
            Verdict::Unsolvable(_) => println!("no road leads there"),
        }
    }

    if let Some(all) = astar.search_all(&atlas.towards("Frome"), ["Ashby"], &budget).optimal() {
        println!("On some shortest route: {:?}", Vec::from_iter(all.states()));
    }

    for (town, length) in atlas.within(22.0, "Ashby").iter() {
        println!("{town} is {length:.1} km from Ashby");
    }
}
