//! Breadth-first search over the cells of three ghosts, of which the missing ones stand apart.

pub fn run(input: &str, mistake: &str) {
    let mut lines = input.lines();
    loop {
        let header: Vec<usize> =
            lines.next().unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
        let [mut width @ (1..), mut height, _] = header[..] else { return };
        if mistake == "reads-the-height-first" {
            (width, height) = (height, width);
        }
        let map: Vec<u8> = lines.by_ref().take(height).flat_map(str::bytes).collect();
        let cells: Vec<usize> = (0..map.len()).filter(|&square| map[square] != b'#').collect();
        assert!(mistake != "has-room-for-100-cells" || cells.len() <= 100);
        let number = |square| cells.binary_search(&square).ok();
        let waits = usize::from(mistake != "never-waits");
        let moves_from = |&at: &usize| {
            let squares = [at - 1, at + 1, at - width, at + width, at];
            squares.into_iter().take(4 + waits).filter_map(number).collect()
        };
        let mut moves: Vec<Vec<usize>> = cells.iter().map(moves_from).collect();
        moves.extend((cells.len()..cells.len() + 3).map(|apart| vec![apart]));
        let find = |first: u8| {
            [0, 1, 2].map(|ghost| {
                let square = map.iter().position(|&c| c == first + ghost);
                square.and_then(number).unwrap_or(cells.len() + usize::from(ghost))
            })
        };
        let steps = fewest_steps(&moves, find(b'a'), find(b'A'), mistake);
        println!("{}", if mistake == "counts-in-a-char" { i32::from(steps as i8) } else { steps });
    }
}

fn fewest_steps(moves: &[Vec<usize>], start: [usize; 3], goal: [usize; 3], mistake: &str) -> i32 {
    let (allows_swaps, forbids_following) = (mistake == "swaps", mistake == "forbids-following");
    let collide = |[from, to]: [usize; 2], [other_from, other_to]: [usize; 2]| {
        let follows = [to == other_from, other_to == from];
        to == other_to
            || (follows == [true; 2] && !allows_swaps)
            || (follows != [false; 2] && forbids_following)
    };
    let room = if mistake == "queues-a-million" { 1_000_000 } else { usize::MAX };
    let mut seen = vec![false; 1 << 21];
    let mut queue = vec![(start.map(|cell| cell as u8), 0)];
    for done in 0.. {
        let Some(&(state, steps)) = queue.get(done) else { break };
        let [a, b, c] = state.map(usize::from);
        if [a, b, c] == goal {
            return steps;
        }
        for &x in &moves[a] {
            for &y in moves[b].iter().filter(|&&y| !collide([a, x], [b, y])) {
                for &z in &moves[c] {
                    let index = x << 14 | y << 7 | z;
                    if !seen[index] && !collide([a, x], [c, z]) && !collide([b, y], [c, z]) {
                        seen[index] = true;
                        queue.push(([x as u8, y as u8, z as u8], steps + 1));
                    }
                }
            }
        }
        assert!(queue.len() <= room);
    }
    -1
}
