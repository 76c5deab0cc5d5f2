//! The memory limit, which is for the whole process, and how much of it is taken.

mod machine;

use std::sync::{LazyLock, OnceLock};

pub const MIB: u64 = 1 << 20;

/// The program and a small input get this much whatever the limit.
const FLOOR: u64 = 16 * MIB;

/// What `ulimit` allows. It counts addresses, used or not.
static ADDRESS_SPACE: LazyLock<Option<u64>> = LazyLock::new(machine::address_space);
static LIMIT: OnceLock<Limit> = OnceLock::new();

struct Limit {
    bytes: u64,
    /// More was asked for than `ulimit` leaves.
    is_capped: bool,
}

/// Call it before any thread starts.
pub fn start() {
    if let Some(bytes) = *ADDRESS_SPACE {
        machine::fit_arenas(bytes);
    }
}

/// Fixes the limit for good, at `asked` or else at half of what the machine allows.
pub fn set_limit(asked: Option<u64>) -> u64 {
    fixed(asked).bytes
}

pub fn limit() -> u64 {
    fixed(None).bytes
}

fn fixed(asked: Option<u64>) -> &'static Limit {
    LIMIT.get_or_init(|| {
        let addresses = ADDRESS_SPACE.unwrap_or(u64::MAX);
        let wanted = asked.unwrap_or_else(|| machine::memory().min(addresses) / 2);
        // The libraries, and the gaps between allocations, take addresses too.
        let bytes = wanted.min((addresses / 4 * 3).saturating_sub(FLOOR).max(addresses / 2));
        machine::fit_allocator(bytes);
        Limit { bytes, is_capped: bytes < wanted }
    })
}

/// The bytes that the process holds now; 0 where the system does not say.
pub fn resident() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// How many more bytes the input may take.
pub fn room() -> u64 {
    let (resident, mapped) = memory_stats::memory_stats()
        .map_or((0, 0), |stats| (stats.physical_mem as u64, stats.virtual_mem as u64));
    // A list that doubles needs addresses for what it does not yet hold.
    let addresses = ADDRESS_SPACE.map_or(u64::MAX, |bytes| (bytes / 2).saturating_sub(mapped));
    (limit() / 8 * 7).max(FLOOR).saturating_sub(resident).min(addresses)
}

/// The bytes for each of the things that wait beside the searches: cases read ahead, results
/// held back, and maps kept for later.
pub fn allowance() -> usize {
    usize::try_from(limit() / 64).unwrap_or(usize::MAX).max(256 << 10)
}

/// A limit as messages give it: in MiB, to two places.
pub fn mebibytes(bytes: u64) -> f64 {
    (bytes as f64 / MIB as f64 * 100.0).round() / 100.0
}

/// Says that the limit was reached, and how to raise it.
pub fn exceeded() -> String {
    let Limit { bytes, is_capped } = fixed(None);
    let mib = mebibytes(*bytes);
    let means = match *ADDRESS_SPACE {
        Some(_) if *is_capped => "ulimit",
        Some(_) => "--memory-limit or ulimit",
        None => "--memory-limit",
    };
    format!("the memory limit of {mib} MiB was reached; raise it with {means}")
}
