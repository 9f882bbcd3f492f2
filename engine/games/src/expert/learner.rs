//! Fits the net to samples, in floating point. Lanes never mix but in a fixed order, and nothing is fused, so every
//! instruction set gives the same bits.

#![expect(clippy::inline_always, reason = "only what is inlined into a kernel gets its instruction set")]

use std::ops::Range;

use dicecup_rules::dice::ChaCha;

use super::features::{Encoder, Feature, Ramp, WHOLE};
use super::net::{CERTAIN, HIDDEN_ONE, Kernel, LEAK, Net, ONE, OUTPUT_ONE, chance, vectorized};

/// The hidden units.
const WIDTH: usize = 128;
const SLOPE_BELOW_0: f32 = 1.0 / (1 << LEAK) as f32;
/// How much of a row's mean squared gradient is kept at each step.
const MEMORY: f32 = 0.99;

/// The largest first weights: of a row, of a ramp's highest knot, and of an output.
const FIRST_WEIGHTS: [f32; 3] = [0.1, 0.2, 0.05];
/// Beside the step of one row: that of a knot with all above it, of a whole ramp's slope, and of an output.
const UPWARD_RATE: f32 = 0.3;
const SLOPE_RATE: f32 = 1.0;
const OUTPUT_RATE: f32 = 0.1;

/// A position with what its outputs should be.
pub struct Sample {
    pub features: Box<[Feature]>,
    pub targets: Box<[f32]>,
}

impl Sample {
    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.features.len() + self.targets.len()
    }
}

/// A number for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

impl Row {
    const ZERO: Self = Self([0.0; WIDTH]);

    fn random(generator: &mut ChaCha, size: f32) -> Self {
        Self(std::array::from_fn(|_| size * (generator.roll(2001) as f32 - 1001.0) / 1000.0))
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, times: f32) {
        for at in 0..WIDTH {
            self.0[at] += other.0[at] * times;
        }
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        const LANES: usize = 16;
        let mut sums = [0.0; LANES];
        for part in 0..WIDTH / LANES {
            #[expect(
                clippy::needless_range_loop,
                reason = "several arrays go in step, and this form becomes vector code"
            )]
            for lane in 0..LANES {
                sums[lane] += self.0[part * LANES + lane] * other.0[part * LANES + lane];
            }
        }
        for half in [8, 4, 2, 1] {
            for lane in 0..half {
                sums[lane] += sums[lane + half];
            }
        }
        sums[0]
    }
}

/// The usual size of one direction's gradient, by which its steps are divided.
#[derive(Clone, Copy, Default)]
struct Scale {
    mean_square: f32,
    weight: f32,
}

impl Scale {
    /// Takes a gradient's mean square, and gives what that gradient is to be multiplied by.
    #[inline(always)]
    fn take(&mut self, square: f32) -> f32 {
        self.mean_square = MEMORY * self.mean_square + square;
        self.weight = MEMORY * self.weight + 1.0;
        -(self.weight / (self.mean_square + 1e-12)).sqrt()
    }

    #[inline(always)]
    fn take_row(&mut self, gradient: &Row) -> f32 {
        self.take(gradient.dot(gradient) / WIDTH as f32)
    }
}

/// Weights, with the gradient of the samples since the last step.
struct Layer {
    weights: Vec<Row>,
    gradients: Vec<Row>,
    scales: Vec<Scale>,
}

impl Layer {
    fn new(weights: Vec<Row>) -> Self {
        Self { gradients: vec![Row::ZERO; weights.len()], scales: vec![Scale::default(); weights.len()], weights }
    }

    #[inline(always)]
    fn step(&mut self, row: usize, rate: f32) {
        let times = rate * self.scales[row].take_row(&self.gradients[row]);
        self.weights[row].add(&self.gradients[row], times);
        self.gradients[row] = Row::ZERO;
    }

    fn rounded(&self, one: i32) -> Vec<i16> {
        struct Rounding<'a>(&'a [Row], &'a mut [i16], f32);
        impl Kernel for Rounding<'_> {
            #[inline(always)]
            fn run(self) {
                // Adding this leaves the nearest whole number in the lowest bits, which `as` would take far longer for.
                const SHIFT: f32 = (3 << 22) as f32;
                for (row, whole) in self.0.iter().zip(self.1.as_chunks_mut::<WIDTH>().0) {
                    #[expect(
                        clippy::needless_range_loop,
                        reason = "several arrays go in step, and this form becomes vector code"
                    )]
                    for at in 0..WIDTH {
                        whole[at] = ((row.0[at] * self.2).clamp(-32767.0, 32767.0) + SHIFT).to_bits() as i16;
                    }
                }
            }
        }
        let mut whole = vec![0; self.weights.len() * WIDTH];
        vectorized(Rounding(&self.weights, &mut whole, one as f32));
        whole
    }
}

pub struct Learner {
    hidden: Layer,
    output: Layer,
    /// Each with its gradient.
    biases: Vec<(f32, f32, Scale)>,
    /// By output, how much its error counts.
    importance: Vec<f32>,
    /// By hidden row, whether it has a gradient.
    is_touched: Vec<bool>,
    ramps: Vec<(Range<usize>, Scale)>,
    /// By hidden row, for the step that moves it and all above it on its ramp.
    upward: Vec<Scale>,
}

impl Learner {
    /// `importance` has an item for each output.
    pub fn new(encoder: &Encoder, importance: Vec<f32>, generator: &mut ChaCha) -> Self {
        let [size, slope_size, output_size] = FIRST_WEIGHTS;
        let mut hidden: Vec<Row> = (0..encoder.rows).map(|_| Row::random(generator, size)).collect();
        let ramps: Vec<Range<usize>> = encoder.ramps().map(Ramp::rows).filter(|rows| rows.len() > 1).collect();
        for rows in &ramps {
            let slope = Row::random(generator, slope_size);
            for (row, step) in rows.clone().zip(1..) {
                hidden[row] = Row::ZERO;
                hidden[row].add(&slope, step as f32 / rows.len() as f32);
            }
        }
        Self {
            is_touched: vec![false; hidden.len()],
            upward: vec![Scale::default(); hidden.len()],
            hidden: Layer::new(hidden),
            output: Layer::new(importance.iter().map(|_| Row::random(generator, output_size)).collect()),
            biases: vec![Default::default(); importance.len()],
            ramps: ramps.into_iter().map(|rows| (rows, Scale::default())).collect(),
            importance,
        }
    }

    /// Takes one step toward some samples, and gives its work in the steps of [`dicecup_rules::solve::Size`].
    pub fn learn(&mut self, samples: &[&Sample], rate: f32) -> usize {
        struct Learning<'a>(&'a mut Learner, &'a [&'a Sample], f32);
        impl Kernel for Learning<'_> {
            #[inline(always)]
            fn run(self) {
                for sample in self.1 {
                    self.0.add_gradient(sample);
                }
                self.0.step(self.2);
            }
        }
        vectorized(Learning(self, samples, rate));
        samples.iter().map(|sample| 150 + sample.size() * WIDTH / 12).sum::<usize>() + self.is_touched.len() * WIDTH / 3
    }

    /// The net as it stands.
    pub fn net(&self) -> Net {
        Net {
            width: WIDTH,
            hidden: self.hidden.rounded(HIDDEN_ONE),
            output: self.output.rounded(OUTPUT_ONE),
            biases: self.biases.iter().map(|&(bias, ..)| (bias * ONE as f32) as i32).collect(),
        }
    }

    #[inline(always)]
    fn add_gradient(&mut self, Sample { features, targets }: &Sample) {
        let (mut units, mut slopes, mut blame) = (Row::ZERO, Row::ZERO, Row::ZERO);
        for feature in features {
            units.add(&self.hidden.weights[usize::from(feature.row)], f32::from(feature.amount) / f32::from(WHOLE));
        }
        for at in 0..WIDTH {
            slopes.0[at] = if units.0[at] > 0.0 { 1.0 } else { SLOPE_BELOW_0 };
            units.0[at] *= slopes.0[at];
        }
        for (place, &target) in targets.iter().enumerate() {
            let mut output = self.biases[place].0 + units.dot(&self.output.weights[place]);
            if place < targets.len() / 2 {
                output = chance((output * ONE as f32) as i64) as f32 / CERTAIN as f32;
            }
            let error = (output - target).clamp(-2.0, 2.0) * self.importance[place];
            self.biases[place].1 += error;
            self.output.gradients[place].add(&units, error);
            blame.add(&self.output.weights[place], error);
        }
        for at in 0..WIDTH {
            blame.0[at] *= slopes.0[at];
        }
        for feature in features {
            self.hidden.gradients[usize::from(feature.row)].add(&blame, f32::from(feature.amount) / f32::from(WHOLE));
            self.is_touched[usize::from(feature.row)] = true;
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        let [up, linear, out] = [UPWARD_RATE, SLOPE_RATE, OUTPUT_RATE].map(|part| part * rate);
        // What is learned of one knot carries over to its neighbours.
        for (rows, scale) in &mut self.ramps {
            let Some(highest) = rows.clone().rfind(|&row| self.is_touched[row]) else { continue };
            let (mut above, mut slope) = (Row::ZERO, Row::ZERO);
            for (row, step) in (rows.start..=highest).zip(1..) {
                above.add(&self.hidden.gradients[row], 1.0);
                slope.add(&self.hidden.gradients[row], step as f32);
            }
            let times = linear * scale.take_row(&slope) / rows.len() as f32;
            let mut change = Row::ZERO;
            for row in rows.clone() {
                change.add(&slope, times);
                if row <= highest {
                    change.add(&above, up * self.upward[row].take_row(&above));
                    above.add(&self.hidden.gradients[row], -1.0);
                }
                self.hidden.weights[row].add(&change, 1.0);
            }
        }
        for row in 0..self.is_touched.len() {
            if std::mem::take(&mut self.is_touched[row]) {
                self.hidden.step(row, rate);
            }
        }
        for (place, (bias, gradient, scale)) in self.biases.iter_mut().enumerate() {
            self.output.step(place, out);
            *bias += out * scale.take(*gradient * *gradient) * std::mem::take(gradient);
        }
    }
}
