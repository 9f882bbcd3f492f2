//! The sequence of glibc's `srandom` and `random`, on every platform.

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
const WARM_UP: usize = 310;

/// An additive generator: each word is the sum of those 31 and 3 places before it.
#[derive(Debug, Clone)]
pub struct Libc {
    words: [u32; LONG_LAG],
    oldest: usize,
}

impl Libc {
    /// As `srandom(seed)`.
    pub fn new(seed: u32) -> Self {
        let mut words = [seed.max(1); LONG_LAG];
        for i in 1..LONG_LAG {
            // glibc holds the seed as a signed word, which matters from 2^31 on.
            let previous = i64::from(words[i - 1] as i32);
            words[i] = (16_807 * previous).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut generator = Self { words, oldest: SHORT_LAG };
        for _ in 0..WARM_UP {
            generator.random();
        }
        generator
    }

    /// As `random()`.
    pub fn random(&mut self) -> u32 {
        let recent = self.words[(self.oldest + LONG_LAG - SHORT_LAG) % LONG_LAG];
        let word = self.words[self.oldest].wrapping_add(recent);
        self.words[self.oldest] = word;
        self.oldest = (self.oldest + 1) % LONG_LAG;
        word >> 1
    }

    /// Rolls a die as C programs do.
    pub fn roll(&mut self, sides: u32) -> u32 {
        self.random() % sides + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(seed: u32, count: usize) -> Vec<u32> {
        let mut generator = Libc::new(seed);
        (0..count).map(|_| generator.random()).collect()
    }

    #[test]
    fn the_values_for_a_seed_are_fixed() {
        assert_eq!(first(2022, 3), [1_341_262_422, 470_018_536, 1_999_695_688]);
        assert_eq!(first(u32::MAX, 3), [254_925_627, 1_205_188_300, 366_127_624]);
        assert_eq!(first(0, 3), first(1, 3));
        let mut dice = Libc::new(2022);
        assert_eq!([(); 12].map(|()| dice.roll(7)), [4, 2, 5, 4, 2, 3, 7, 7, 4, 3, 4, 5]);
    }

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[test]
    fn it_matches_the_systems_own_random() {
        unsafe extern "C" {
            safe fn srandom(seed: std::ffi::c_uint);
            safe fn random() -> std::ffi::c_long;
        }
        let edges = [0, 1, 127_773, (1 << 31) - 1, 1 << 31, (1 << 31) + 1, u32::MAX - 1, u32::MAX];
        for seed in edges.into_iter().chain((0..2000u32).map(|i| i.wrapping_mul(2_654_435_761))) {
            srandom(seed);
            let system: Vec<u32> = (0..100).map(|_| random() as u32).collect();
            assert_eq!(first(seed, 100), system, "seed {seed}");
        }
    }
}
