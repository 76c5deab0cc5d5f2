//! Plans as mapf-visualizer reads them: a line for each time, such as `0:(1,3),(1,1),`.

use std::fmt::Write;
use std::io::BufRead;

use grid_core::Position;

use crate::ghosts::Solution;
use crate::input::{InputError, Lines};

impl Solution {
    /// The plan as a file for mapf-visualizer. A path that ends early stays at its end.
    pub fn to_plan(&self) -> String {
        let mut file = String::new();
        for time in 0..=self.makespan() as usize {
            // Writing to a string cannot fail.
            _ = write!(file, "{time}:");
            for place in self.paths().iter().filter_map(|path| path.get(time).or(path.last())) {
                _ = write!(file, "({},{}),", place.x, place.y);
            }
            file.push('\n');
        }
        file
    }

    /// Reads a file for mapf-visualizer, without verifying the plan.
    ///
    /// Lines that do not start with a time and a colon, such as a planner's `key=value` header,
    /// are ignored. Spaces are allowed, and the last comma may be left out.
    ///
    /// ```
    /// use solvers::ghosts::Solution;
    ///
    /// let plan = Solution::from_plan("solver=mine\n0:(1,3),(1,1),\n1:(1,2),(1,1),\n".as_bytes())?;
    /// assert_eq!((plan.paths().len(), plan.makespan()), (2, 1));
    /// # Ok::<(), solvers::InputError>(())
    /// ```
    pub fn from_plan(source: impl BufRead) -> Result<Self, InputError> {
        let mut lines = Lines::new(source);
        let mut paths: Vec<Vec<Position>> = Vec::new();
        while lines.advance()? {
            let Some((label, _)) = lines.text().split_once(':') else { continue };
            let Ok(time) = label.trim().parse::<usize>() else { continue };
            let expected = paths.first().map_or(0, Vec::len);
            if time != expected {
                let cause = format!("time {time} stands where time {expected} should be");
                let error = lines.error(0..label.len(), cause);
                return Err(error.with_remedy("give one plan, with a line for each time from 0"));
            }
            let places = Step { line: &lines, read: label.len() + 1 }.places()?;
            if time == 0 {
                paths.resize(places.len(), Vec::new());
            } else if places.len() != paths.len() {
                let (here, first) = (places.len(), paths.len());
                let cause = format!("the count of positions is {here} here, but {first} at time 0");
                return Err(lines.error(0..lines.text().len(), cause));
            }
            paths.iter_mut().zip(places).for_each(|(path, place)| path.push(place));
        }
        if paths.is_empty() {
            let error = lines.error(0..0, "there is no plan");
            return Err(error.with_remedy("a plan has a line for each time, as `0:(1,3),(1,1),`"));
        }
        Ok(Self::new(paths))
    }
}

/// The positions on one line, of which `read` bytes are behind us.
struct Step<'a> {
    line: &'a Lines<'a>,
    read: usize,
}

impl<'a> Step<'a> {
    /// At least one position.
    fn places(mut self) -> Result<Vec<Position>, InputError> {
        let mut places = Vec::new();
        while places.is_empty() || !self.rest().is_empty() {
            self.expect('(')?;
            let x = self.coordinate()?;
            self.expect(',')?;
            places.push(Position::new(x, self.coordinate()?));
            self.expect(')')?;
            if !self.rest().is_empty() {
                self.expect(',')?;
            }
        }
        Ok(places)
    }

    /// Skips white space, and gives what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.line.text()[self.read..].trim_start();
        self.read = self.line.text().len() - rest.len();
        rest
    }

    fn expect(&mut self, mark: char) -> Result<(), InputError> {
        if !self.rest().starts_with(mark) {
            return Err(self.error(&format!("`{mark}`")));
        }
        self.read += 1;
        Ok(())
    }

    fn coordinate(&mut self) -> Result<u32, InputError> {
        let rest = self.rest();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..digits].parse().map_err(|_| self.error("a column or a row, from 0"))?;
        self.read += digits;
        Ok(number)
    }

    fn error(&mut self, expected: &str) -> InputError {
        let found = self.rest().chars().next().map_or(0, char::len_utf8);
        let error = self.line.error(self.read..self.read + found, format!("expected {expected}"));
        error.with_remedy("write each position as `(x,y),`")
    }
}
