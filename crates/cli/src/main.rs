//! The `fewest` binary.

fn main() {
    cli::main()
}
