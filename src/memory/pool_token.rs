//! What stands for one of the runtime's autorelease pools.
//!
//! A token names a height of the thread's stack rather than an entry, so it can be popped twice.
//! Its other fields only serve to catch a wrong token. From the top bit down, it holds the height,
//! the number of pools below it, a tag for the thread, and a set bit that no Foundation's pool has.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Token(pub usize);

const DEPTH_SHIFT: u32 = 1 + usize::BITS / 8;
const HEIGHT_SHIFT: u32 = usize::BITS - (usize::BITS / 4 + 16);
const ONE_LEVEL: usize = 1 << DEPTH_SHIFT;
const THREAD_BITS: usize = ONE_LEVEL - 1;

impl Token {
    pub const MAX_HEIGHT: usize = usize::MAX >> HEIGHT_SHIFT;

    /// The token of a thread's outermost pool, with no height.
    pub fn outermost(thread_number: usize) -> Self {
        Self((thread_number << 1 | 1) & THREAD_BITS)
    }

    pub fn at_depth_zero(self) -> Self {
        Self(self.0 & THREAD_BITS)
    }

    /// For a token with no height.
    #[inline(always)]
    pub fn is_outermost(self) -> bool {
        self.0 < ONE_LEVEL
    }

    pub fn depth(self) -> usize {
        self.without_height().0 >> DEPTH_SHIFT
    }

    /// For a token with no height. Each exception that leaves a pool adds a level, so the depth
    /// has no bound of its own, and stops growing when its field is full.
    #[inline(always)]
    pub fn one_deeper(self) -> Self {
        if self.0 < (1 << HEIGHT_SHIFT) - ONE_LEVEL { Self(self.0 + ONE_LEVEL) } else { self }
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        self.0 >> HEIGHT_SHIFT
    }

    #[inline(always)]
    pub fn with_height(self, height: usize) -> Self {
        Self(self.0 | height << HEIGHT_SHIFT)
    }

    #[inline(always)]
    pub fn without_height(self) -> Self {
        Self(self.0 & ((1 << HEIGHT_SHIFT) - 1))
    }

    /// Whether this pool is of the same thread as `next`, which has no height, and is no deeper.
    #[inline(always)]
    pub fn encloses(self, next: Self) -> bool {
        (self.0 ^ next.0) & THREAD_BITS == 0 && self.without_height().0 <= next.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_do_not_overlap() {
        let outermost = Token::outermost(usize::MAX);
        let token = outermost.one_deeper().with_height(Token::MAX_HEIGHT);
        assert_eq!((token.height(), token.depth(), token.0 & 1), (Token::MAX_HEIGHT, 1, 1));
        assert!(token.at_depth_zero() == outermost && outermost.is_outermost());
    }

    #[test]
    fn a_full_depth_never_carries_into_the_height() {
        let deepest = Token(usize::MAX).without_height();
        assert_eq!(Token(deepest.0 - ONE_LEVEL).one_deeper(), deepest);
        assert_eq!(deepest.one_deeper(), deepest);
    }

    #[test]
    fn a_pool_encloses_only_the_later_ones_of_its_thread() {
        let (outer, inner) = (Token::outermost(3), Token::outermost(3).one_deeper());
        assert!(outer.with_height(9).encloses(inner) && inner.encloses(inner));
        assert!(!inner.encloses(outer) && !Token::outermost(2).encloses(inner));
        assert!(!Token(outer.0 - 1).encloses(inner));
    }
}
