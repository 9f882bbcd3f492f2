//! A net with one hidden layer, in whole numbers, so that every machine gets the same result.

#![expect(clippy::inline_always, reason = "only what is inlined into a kernel gets its instruction set")]

use pulp::{Arch, Simd, WithSimd};
use serde::{Deserialize, Serialize};

use super::features::{Feature, WHOLE};

/// Hidden units come in blocks of so many, which fit a processor's registers.
pub const BLOCK: usize = 64;
/// What stands for 1 in the weights of each layer, and in an output.
pub const HIDDEN_ONE: i32 = 1 << 10;
pub const OUTPUT_ONE: i32 = 1 << 12;
pub const ONE: i64 = HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
/// What stands for a certain win.
pub const CERTAIN: i64 = 1 << 30;
/// A unit that is below 0 is shifted down by so many bits.
pub const LEAK: u32 = 4;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Net {
    /// How many hidden units it has.
    pub width: usize,
    /// By row, the weight of each unit.
    pub hidden: Vec<i16>,
    /// By output, the same.
    pub output: Vec<i16>,
    /// By output.
    pub biases: Vec<i32>,
}

/// Work that is compiled for each instruction set. All that it calls must be inlined.
pub trait Kernel {
    fn run(self);
}

/// Runs a kernel with the widest vectors that the processor has.
pub fn vectorized(kernel: impl Kernel) {
    struct Dispatched<K>(K);
    impl<K: Kernel> WithSimd for Dispatched<K> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: Simd>(self, _vectors: S) {
            self.0.run();
        }
    }
    Arch::new().dispatch(Dispatched(kernel));
}

struct Forward<'a>(&'a Net, &'a [Feature], &'a mut [i64]);

impl Kernel for Forward<'_> {
    #[inline(always)]
    fn run(self) {
        let Self(net, features, outputs) = self;
        let (hidden, output, blocks) =
            (net.hidden.as_chunks::<BLOCK>().0, net.output.as_chunks::<BLOCK>().0, net.width / BLOCK);
        for block in 0..blocks {
            let mut units = [0_i32; BLOCK];
            for &Feature { row, amount } in features {
                let weights = &hidden[usize::from(row) * blocks + block];
                for at in 0..BLOCK {
                    units[at] = units[at].wrapping_add(i32::from(weights[at]) * i32::from(amount));
                }
            }
            for unit in &mut units {
                *unit >>= WHOLE.ilog2();
                *unit = (*unit).max(*unit >> LEAK);
            }
            for (place, sum) in outputs.iter_mut().enumerate() {
                let weights = &output[place * blocks + block];
                let mut part = 0;
                for at in 0..BLOCK {
                    part += i64::from(units[at]) * i64::from(weights[at]);
                }
                *sum += part;
            }
        }
    }
}

impl Net {
    /// Fills in the outputs, in units of [`ONE`].
    pub fn forward(&self, features: &[Feature], outputs: &mut [i64]) {
        outputs.iter_mut().zip(&self.biases).for_each(|(output, &bias)| *output = bias.into());
        vectorized(Forward(self, features, outputs));
    }

    /// Whether it has these sizes.
    pub fn fits(&self, rows: usize, outputs: usize) -> bool {
        let has = |weights: &[i16], count: usize| Some(weights.len()) == count.checked_mul(self.width);
        self.width.is_multiple_of(BLOCK)
            && has(&self.hidden, rows)
            && has(&self.output, outputs)
            && self.biases.len() == outputs
    }
}

/// The chance that an output stands for, out of [`CERTAIN`]: each 1 doubles the odds.
#[inline]
pub fn chance(output: i64) -> i64 {
    /// A parabola with this slope at 0 is within 0.3% of 2 to the power of a fraction.
    const SLOPE: i64 = ONE * 672 / 1024;
    const MOST_DOUBLINGS: i64 = 24;
    let doublings = output.abs().min(MOST_DOUBLINGS * ONE);
    let fraction = doublings % ONE;
    let odds = (ONE + fraction * (SLOPE + fraction * (ONE - SLOPE) / ONE) / ONE) << (doublings / ONE);
    let lesser = CERTAIN * ONE / (ONE + odds);
    if output < 0 { lesser } else { CERTAIN - lesser }
}
