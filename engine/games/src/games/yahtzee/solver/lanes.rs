//! Arithmetic on eight values at once, with the widest vectors that the processor has.
//!
//! Lanes never mix and nothing is fused, so every path gives the same bits.

use pulp::bytemuck::{Pod, cast};
use pulp::{Arch, Simd, WithSimd};

pub const LANES: usize = 8;

/// One value for each of eight positions: a cache line.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    /// Below every value, for a choice that a position does not have.
    pub const NEVER: Self = Self::all(f64::NEG_INFINITY);

    #[inline(always)]
    pub const fn all(value: f64) -> Self {
        Self([value; LANES])
    }
}

/// The operations of one instruction set.
pub trait Vectors: Copy {
    fn add(self, a: Lanes, b: Lanes) -> Lanes;
    fn mul(self, a: Lanes, b: Lanes) -> Lanes;
    fn max(self, a: Lanes, b: Lanes) -> Lanes;
}

/// An instruction set that needs `N` registers for eight values.
#[derive(Clone, Copy)]
struct Registers<S, const N: usize>(S);

macro_rules! lanewise {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Lanes, b: Lanes) -> Lanes {
            let (mut a, b): ([S::f64s; N], [S::f64s; N]) = (cast(a.0), cast(b.0));
            // A test build would call a range's `next`, and take several times as long.
            let mut register = 0;
            while register < N {
                a[register] = self.0.$operation(a[register], b[register]);
                register += 1;
            }
            Lanes(cast(a))
        }
    )*};
}

impl<S: Simd, const N: usize> Vectors for Registers<S, N>
where
    [S::f64s; N]: Pod,
{
    lanewise!(add: add_f64s, mul: mul_f64s, max: max_f64s);
}

/// Compiles `body` once for each small width, as a constant width unrolls the loop over it.
macro_rules! with_width {
    ($value:expr, $width:ident => $body:expr) => {
        with_width!($value, $width => $body, 1 2 3 4 5 6)
    };
    ($value:expr, $width:ident => $body:expr, $($small:literal)*) => {
        match $value {
            $($small => {
                let $width = $small;
                $body
            })*
            $width => $body,
        }
    };
}
pub(super) use with_width;

/// Work that is compiled once for each instruction set. All that uses the vectors must be inlined
/// into `run`, or it is compiled without them.
pub trait Kernel {
    fn run(self, vectors: impl Vectors);
}

struct Dispatch<K>(K);

impl<K: Kernel> WithSimd for Dispatch<K> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // Constant conditions keep the three shapes that do not fit from being compiled.
        if const { S::F64_LANES == 8 } {
            self.0.run(Registers::<S, 1>(simd));
        } else if const { S::F64_LANES == 4 } {
            self.0.run(Registers::<S, 2>(simd));
        } else if const { S::F64_LANES == 2 } {
            self.0.run(Registers::<S, 4>(simd));
        } else {
            self.0.run(Registers::<S, LANES>(simd));
        }
    }
}

/// An instruction set that this processor has.
#[derive(Debug, Clone, Copy)]
pub enum Path {
    Native(Arch),
    /// The shape of the AVX-512 path in plain arithmetic, for processors that cannot run it.
    #[cfg(test)]
    Emulated512,
}

impl Path {
    pub fn fastest() -> Self {
        Self::Native(Arch::new())
    }

    /// Every path that can run here, the portable one first.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let mut paths = vec![Self::Native(Arch::Scalar), Self::Emulated512, Self::fastest()];
        #[cfg(target_arch = "x86_64")]
        paths.extend(pulp::x86::V3::try_new().map(Arch::V3).map(Self::Native));
        paths
    }

    pub fn run(self, kernel: impl Kernel) {
        match self {
            Self::Native(arch) => arch.dispatch(Dispatch(kernel)),
            #[cfg(test)]
            Self::Emulated512 => pulp::Scalar512b.vectorize(Dispatch(kernel)),
        }
    }
}
