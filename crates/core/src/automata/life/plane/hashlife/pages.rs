//! Lists whose memory goes back to the system when they are dropped or shrunk, so that the tiles
//! can have it. glibc keeps a freed block for the thread that asked for it, unless it has pages of
//! its own. It always gives those to a block of 32 MiB, which keeps them when it is resized.

const ALWAYS_OWN_PAGES: usize = 32 << 20;
/// It does not matter if the allocator keeps the memory of smaller lists.
const LEAST_BYTES: usize = 64 << 10;

/// The capacity that gives a list of this length pages of its own, where it needs that.
fn roomy_capacity<T>(length: usize) -> Option<usize> {
    let needs_it = (LEAST_BYTES..ALWAYS_OWN_PAGES).contains(&(length * size_of::<T>()));
    (cfg!(target_env = "gnu") && cfg!(unix) && needs_it)
        .then(|| ALWAYS_OWN_PAGES.div_ceil(size_of::<T>()))
}

pub(super) fn move_to_own_pages<T>(list: &mut Vec<T>) {
    if let Some(roomy) = roomy_capacity::<T>(list.len()) {
        let capacity = list.capacity();
        list.reserve_exact(roomy - list.len());
        list.shrink_to(capacity);
    }
}

pub(super) fn filled(value: u32, length: usize) -> Vec<u32> {
    let Some(roomy) = roomy_capacity::<u32>(length) else { return vec![value; length] };
    let mut list = Vec::with_capacity(roomy);
    list.resize(length, value);
    list.shrink_to_fit();
    list
}
